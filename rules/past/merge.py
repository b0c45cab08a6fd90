"""A branch's own changes and play, applied to its parent's history: a three-way merge by action id."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from events.battles import BattleEnded, BattleStarted
from events.records import Entry, Request
from projections.state.campaign import Campaign
from projections.story import tell_all
from rules.past.changes import OnBranch, Step, set_aside
from rules.past.merged_dice import Disagreement, MergedDice, faces_changed
from rules.past.references import unnumbered, with_ids

_LACKED = "It is not on "


class BothChanged(Exception):
    """The actions that the parent and the branch have changed differently, each with its story."""

    def __init__(self, actions: dict[str, str]) -> None:
        super().__init__()
        self.actions = actions


@dataclass
class BranchMerge:
    """Three histories from where they part. `base` is the parent's, as it was when the branch was made.

    `met` gives the state that an action met on the branch.
    """

    base: Sequence[Entry]
    parent: Sequence[Entry]
    branch: Sequence[Entry]
    name: str
    met: Callable[[Entry], Campaign]

    def steps(self) -> list[Step]:
        histories = (self.base, self.parent, self.branch)
        base, parent, branch = ({entry.id: entry for entry in each} for each in histories)
        dice = MergedDice(histories, base.keys() & parent.keys() & branch.keys())
        steps, conflicts = [], {}
        for id in self._order():
            was, ours, theirs = base.get(id), parent.get(id), branch.get(id)
            if ours and theirs:
                try:
                    steps.append(self._of_both(was, ours, theirs, dice))
                except Disagreement:
                    conflicts[id] = _told(was or ours)
            elif theirs:
                steps.append(step := Step.of(theirs))
                step.entry, step.branch = None, self._version(theirs, taken=True, own=True)
                step.played = dice.into_one(theirs)
            elif ours:
                steps.append(step := Step.of(ours))
                step.played = dice.into_one(ours)
                if was and step.stood and not set_aside(was):
                    step.out, step.lacked = "skipped", f"{_LACKED}{self.name}."
        if conflicts:
            raise BothChanged(conflicts)
        return steps

    def open_battle(self) -> list[str]:
        """The branch's play from the start of a battle that it has not ended."""
        known = {entry.id for entry in self.parent}
        last = max((place for place, entry in enumerate(self.branch) if entry.id in known), default=-1)
        starts: dict[str, int] = {}
        for place, entry in enumerate(self.branch[last + 1 :], last + 1):
            for event in (fact.event for fact in entry.facts):
                if isinstance(event, BattleStarted):
                    starts[event.battle] = place
                elif isinstance(event, BattleEnded):
                    starts.pop(event.battle, None)
        return [entry.id for entry in self.branch[min(starts.values()) :]] if starts else []

    def _order(self) -> list[str]:
        """The parent's order, in which the branch's play comes before the parent's.

        A battle that is still open comes last, or it would hold the clock and keep its survivors out
        of the parent's games.
        """
        parent, last = [entry.id for entry in self.parent], self.open_battle()
        known, placed = set(parent), set(last)
        before: dict[str, list[str]] = {}
        waiting: list[str] = []
        for entry in self.branch:
            if entry.id in known:
                before[entry.id], waiting = waiting, []
            elif entry.id not in placed:
                waiting.append(entry.id)
        old = {entry.id for entry in self.base} | before.keys()
        end = max((place + 1 for place, id in enumerate(parent) if id in old), default=0)
        shared = [each for id in parent[:end] for each in (*before.get(id, ()), id)]
        return [*shared, *waiting, *parent[end:], *last]

    def _of_both(self, was: Entry | None, ours: Entry, theirs: Entry, dice: MergedDice) -> Step:
        step, there = Step.of(ours), Step.of(theirs)
        if was:
            here, on_branch = _change(was, ours), _change(was, theirs)
            agree = here == on_branch or _yields(was, here, on_branch) or _yields(was, on_branch, here)
        else:
            # The same insert was made on both. Only a made-up id may have come out differently.
            on_branch, agree = {}, _unnumbered(step.request) == _unnumbered(there.request)
        if not agree:
            raise Disagreement
        played = theirs if "request" in on_branch else ours
        assert played.record and ours.record and theirs.record
        step.request = played.record.request
        old_out = Step.of(was).out if was else None
        if there.out != old_out and (step.out == old_out or there.out == "dropped"):
            step.out, step.retry = there.out, there.retry
            if step.stood and step.out == "skipped" and (aside := set_aside(theirs)):
                # It stands here, so it is decided again, unless the branch never had it to skip.
                step.lacked = aside.reason if aside.reason.startswith(_LACKED) else None
                step.out = "skipped" if step.lacked else None
        record = replace(played.record, forced=ours.record.forced or theirs.record.forced)
        step.played = replace(played, record=dice.into(record, was, ours, theirs))
        step.branch = self._version(theirs, taken=played is theirs, own=bool(on_branch))
        return step

    def _version(self, entry: Entry, *, taken: bool, own: bool) -> OnBranch:
        return OnBranch(entry, partial(self.met, entry), taken=taken, own=own)


def _change(was: Entry, now: Entry) -> dict[str, Any]:
    """What someone chose to change in an action. A skip, and a die rolled for want of one, merely follow."""
    old, new = Step.of(was), Step.of(now)
    if new.out == "dropped":
        return {} if old.out == "dropped" else {"dropped": True}
    change: dict[str, Any] = {"dropped": False} if old.out == "dropped" else {}
    if new.request != old.request:
        change["request"] = new.request
    if faces := faces_changed(was, now):
        change["dice"] = faces
    return change


def _yields(was: Entry, change: dict[str, Any], other: dict[str, Any]) -> bool:
    """Whether a change is none, or only follows a made-up id in a request that the other leaves alone."""
    if change.keys() != {"request"} or "request" in other:
        return not change
    return _unnumbered(change["request"]) == _unnumbered(Step.of(was).request)


def _unnumbered(request: Request) -> Request:
    for makes in (False, True):
        request = with_ids(request, lambda id: unnumbered(id.text), makes=makes)
    return request


def _told(entry: Entry) -> str:
    aside = set_aside(entry)
    return aside.was if aside else tell_all(entry.facts)
