"""A branch's own changes and play, applied to its parent's history: a three-way merge by action id."""

from collections.abc import Callable, Container, Iterator
from functools import partial

from msgspec.structs import replace

from events.battles import BattleEnded, BattlePaused, BattleResumed, BattleStarted
from events.campaign.course import ClockAdvanced
from events.records import Entry, Timing
from projections.state.campaign import Campaign
from projections.story import tell_all
from rules.pace import paced
from rules.past import timed
from rules.past.agreement import LACKED, changes_on_branch, why_lacked
from rules.past.by_id import ActionsById
from rules.past.changes import OnBranch, Step, set_aside
from rules.past.merged_dice import Disagreement, MergedDice
from rules.past.timed import timing_of


class BothChanged(Exception):
    """The actions that the parent and the branch have changed differently, each with its story."""

    def __init__(self, actions: dict[str, str]) -> None:
        super().__init__()
        self.actions = actions


class BranchMerge:
    """Three histories from where they part. `base` is the parent's, as it was when the branch was made.

    `met` gives the state that an action met on the branch. The `unseen` were secret from its maker.
    Its steps are made anew each time that they are gone through, but for those `planned`, which bear on
    one another or are `named`. It `lacks` if the branch leaves out an action that the parent has.
    """

    def __init__(
        self,
        base: ActionsById,
        parent: ActionsById,
        branch: ActionsById,
        *,
        name: str,
        met: Callable[[Entry], Campaign],
        unseen: Container[str],
        named: Container[str],
    ) -> None:
        self.base, self.parent, self.branch = base, parent, branch
        self._name, self._met, self._unseen = name, met, unseen
        self._dice = MergedDice(base, parent, branch)
        self._ids = self._order()
        self.planned: dict[str, Step] = {}
        self.lacks = False
        self._plan(named)

    def __iter__(self) -> Iterator[Step]:
        return (self.planned.get(id) or self._step(id, {}) for id in paced(self._ids))

    def _plan(self, named: Container[str]) -> None:
        conflicts = {}
        # A branch that has moved the clock moves the parent's later games anyway.
        on_time = _clock_after(self.branch) == _clock_after(self.base)
        inserts: dict[str, bool] = {}
        for id in paced(self._ids):
            try:
                step = self._step(id, inserts)
            except Disagreement:
                conflicts[id] = _told(self.base.get(id) or self.parent[id])
                continue
            if step.timed and not step.entry and on_time:
                inserts[id] = False
            if step.timed or timing_of(step.played) or id in named:
                self.planned[id] = step
            self.lacks |= bool(step.lacked)
        if conflicts:
            raise BothChanged(conflicts)
        timed.settle(list(self.planned.values()))

    def _step(self, id: str, inserts: dict[str, bool]) -> Step:
        ours, theirs = self.parent.get(id), self.branch.get(id)
        # What the parent has not written again is the base's too, and need not be read twice.
        was = ours if ours and ours.first_seq <= self.base.last_began else self.base.get(id)
        if ours and theirs:
            return self._of_both(was, ours, theirs)
        if theirs:
            step = Step.of(theirs)
            step.entry, step.branch = None, self._version(theirs, taken=True)
            step.played = self._dice.into_one(theirs)
            return step
        assert ours
        [ours] = timed.keep_ends([ours], {} if was else inserts)
        step = Step.of(ours)
        step.played = self._dice.into_one(ours)
        if was and step.stood and not set_aside(was) and id not in self._unseen:
            step.out, step.lacked = "skipped", f"{LACKED}{self._name}."
        return step

    def open_battle(self) -> list[str]:
        """The branch's play from the start of a battle that it has not ended.

        One that it found open, and leaves paused or resumed, counts from there.
        """
        ids = list(self.branch)
        last = max((place for place, id in enumerate(ids) if id in self.parent), default=-1)
        starts: dict[str, int] = {}
        switched: dict[str, int] = {}
        for place, id in enumerate(ids[last + 1 :], last + 1):
            for event in (fact.event for fact in self.branch[id].facts):
                if isinstance(event, BattleStarted):
                    starts[event.battle] = place
                elif isinstance(event, BattleEnded):
                    starts.pop(event.battle, None)
                    switched.pop(event.battle, None)
                elif isinstance(event, BattlePaused | BattleResumed) and switched.pop(event.battle, -1) < 0:
                    switched[event.battle] = place
        return ids[min([*starts.values(), *switched.values()], default=len(ids)) :]

    def _order(self) -> list[str]:
        """The parent's order, in which the branch's play comes before the parent's.

        A battle that is still open comes last, or it would hold the clock and keep its survivors out
        of the parent's games.
        """
        parent, last = list(self.parent), self.open_battle()
        placed = set(last)
        before: dict[str, list[str]] = {}
        waiting: list[str] = []
        for id in self.branch:
            if id not in self.parent and id not in placed:
                waiting.append(id)
            elif id in self.parent and waiting:
                before[id], waiting = waiting, []
        end = max((n for n, id in enumerate(parent, 1) if id in self.base or id in self.branch), default=0)
        shared = [each for id in parent[:end] for each in (*before.get(id, ()), id)]
        self._sort_cuts(shared)
        return [*shared, *waiting, *parent[end:], *last]

    def _sort_cuts(self, order: list[str]) -> None:
        """Where both have cut the same advance, what they put into it goes in the order of its minutes."""
        ours, theirs, start = self.parent, self.branch, 0
        for place, id in enumerate(order):
            if id in ours and id in theirs:
                if place - start > 1 and timing_of(ours[id]) and timing_of(theirs[id]):
                    order[start:place] = sorted(
                        order[start:place], key=lambda id: (ours.get(id) or theirs[id]).facts[-1].clock
                    )
                start = place + 1

    def _of_both(self, was: Entry | None, ours: Entry, theirs: Entry) -> Step:
        step = Step.of(ours)
        if (
            was
            and was.record == ours.record == theirs.record
            and not any(map(set_aside, (was, ours, theirs)))
        ):
            step.branch = self._version(theirs, taken=False)
            return step
        there, old = Step.of(theirs), Step.of(was) if was else None
        on_branch = changes_on_branch(was, ours, theirs)
        # Where neither has edited it, an insert at a minute may still have fixed an advance's end.
        taken = "request" in on_branch or bool(old and step.request == old.request != there.request)
        played = theirs if taken else ours
        assert played.record and ours.record and theirs.record
        step.request = played.record.request
        old_out = old.out if old else None
        if there.out != old_out and (step.out == old_out or there.out == "dropped"):
            step.out, step.retry = there.out, there.retry
        if step.out == "skipped":
            step.lacked = why_lacked(theirs) if step.stood else None
            # A skip is nobody's choice. What stands here, or was changed there, is decided again.
            if not step.lacked and (step.stood or (on_branch and not there.out)):
                step.out = None
        forced, timing = ours.record.forced or theirs.record.forced, _timing(ours, theirs)
        record = replace(played.record, forced=forced, timing=timing)
        step.played = replace(played, record=self._dice.into(record, was, ours, theirs))
        step.branch = self._version(theirs, taken=taken)
        return step

    def _version(self, entry: Entry, *, taken: bool) -> OnBranch:
        return OnBranch(entry, partial(self._met, entry), taken)


def _timing(ours: Entry, theirs: Entry) -> Timing | None:
    """An advance is tied to the inserts of both. `timed.settle` finds out which of the branch's stand."""
    here, there = timing_of(ours), timing_of(theirs)
    if there is None:
        return here
    inserts = dict.fromkeys(there.inserts, False) | (here.inserts if here else {})
    halves = tuple(dict.fromkeys((*(here.halves if here else ()), *there.halves)))
    return replace(here if here and here.holds else there, inserts=inserts, halves=halves)


def _clock_after(entries: ActionsById) -> int | None:
    facts = (fact for id in reversed(list(entries)) for fact in reversed(entries[id].facts))
    return next((fact.clock for fact in facts if isinstance(fact.event, ClockAdvanced)), None)


def _told(entry: Entry) -> str:
    aside = set_aside(entry)
    return aside.was if aside else tell_all(entry.facts)
