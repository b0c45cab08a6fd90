"""Taking actions: one or many, for real or as a preview."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from app.problems import Problem, not_allowed, not_found
from app.services import branches, people
from app.services.branch_reader import BranchReader
from app.services.permissions import Permissions
from app.services.proposals.lookalikes import lookalikes
from app.services.redoing import Overtaken
from app.services.repeats import refuse_repeat
from app.services.tokens import Caller, Role
from app.services.tracker import Tracker
from events.log.branches import Branch, branch_at
from events.log.history import History
from events.log.stored import Logged, chain
from events.records import Entry, Pool, Request
from projections.state.campaign import Campaign
from rules import engine
from rules.campaign.accounts import TABLE_DIE
from rules.campaign.effects import EFFECT_DIE
from rules.dice import Call, Chance
from rules.pace import paced
from rules.refusals import Refusal
from rules.secrets import told_by_spare

# These bound one request's memory, and how long others wait while it is stored.
MAX_EVENTS_PER_WRITE = engine.MAX_EVENTS
MAX_SERVER_DICE = 200_000


@dataclass(frozen=True)
class Played:
    """`events` and the `spare` dice of each action are as the caller may see them."""

    entries: list[Entry]
    events: list[Logged]
    state: Campaign
    warnings: list[str]
    spare: list[Pool]


class KeptDice:
    """The server's dice for one request. However often that is decided, each roll shows the same faces."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._faces: defaultdict[tuple[int, str, int], list[int]] = defaultdict(list)
        self._rolled = count(1)

    def of_action(self, index: int) -> Chance:
        used: Counter[tuple[int, str, int]] = Counter()

        def roll(call: Call) -> int:
            faces = self._faces[key := (index, call.name, call.sides)]
            if used[key] == len(faces):
                if next(self._rolled) > MAX_SERVER_DICE:
                    detail = f"One write rolls at most {MAX_SERVER_DICE:,} dice. Split it."
                    raise Problem(413, "too_large", detail)
                faces.append(self._chance(call))
            used[key] += 1
            return faces[used[key] - 1]

        return roll


class Decided:
    """Actions decided and hashed against `branch` as it is given, for which no lock is needed.

    `within` names their list in errors.
    """

    def __init__(
        self,
        tracker: Tracker,
        caller: Caller,
        branch: Branch,
        requests: Sequence[Request],
        *,
        within: str = "",
        seen: int | None = None,
        dice: KeptDice | None = None,
    ) -> None:
        self._tracker, self._reader = tracker, BranchReader(tracker, branch, caller)
        self._is_locked = tracker.db.writing
        if branch.hidden:
            raise not_found("branch", branch.id)
        branches.require_room(tracker, caller, branch)
        if seen:
            refuse_repeat(self._reader, requests[0], seen)
        # What really happens meets every secret. No refusal that a player can get depends on one.
        first, state = branches.start_of_play(tracker, self._reader, History(tracker.db, branch))
        self._entries, self._state, self._warnings = _decide(
            tracker, self._reader, state, requests, within, dice or KeptDice(tracker.chance)
        )
        self._chained = list(paced(chain([*first, *self._entries], branch.head, branch.hash)))
        self._events = [event for _, event in self._chained[len(first) :]]

    def foreseen(self) -> Played:
        """What `store` will give, unless the actions change what the caller may know."""
        return _played(self._reader, self._entries, self._events, self._state, self._warnings)

    def store(self) -> Played:
        """Inside a write."""
        tracker, branch, last = self._tracker, self._reader.branch, self._events[-1]
        if not self._is_locked and branch_at(tracker.db, branch.key) != branch:
            raise Overtaken
        tracker.append_chained(branch, self._chained, self._state)
        reader = BranchReader(tracker, replace(branch, head=last.seq, hash=last.hash), self._reader.caller)
        return _played(reader, self._entries, self._events, self._state, self._warnings)


def play(tracker: Tracker, caller: Caller, branch: Branch, requests: Sequence[Request]) -> Played:
    """Decide actions against the head and append them, all or none, where nobody else is waiting."""
    with tracker.db.write():
        return Decided(tracker, caller, branch_at(tracker.db, branch.key), requests).store()


def preview(
    tracker: Tracker,
    caller: Caller,
    branch: Branch,
    requests: Sequence[Request],
    *,
    within: str = "",
    seen: int | None = None,
) -> Played:
    """What `play` would do, with dice of its own, if there were no secret but those that the caller knows."""
    reader, dice = BranchReader(tracker, branch, caller), KeptDice(tracker.chance)
    if seen:
        refuse_repeat(reader, requests[0], seen)
    entries, state, warnings = _decide(tracker, reader, reader.state, requests, within, dice)
    events = [event for _, event in paced(chain(entries, branch.head, branch.hash))]
    return _played(reader, entries, events, state, warnings)


def _played(
    reader: BranchReader, entries: list[Entry], events: list[Logged], state: Campaign, warnings: list[str]
) -> Played:
    records = (reader.record_of(each) for each in events if each.envelope.record)
    spare = [record.spare for record in records if record]
    return Played(entries, [reader.as_written(each) for each in events], state, warnings, spare)


def _decide(
    tracker: Tracker,
    reader: BranchReader,
    state: Campaign,
    requests: Sequence[Request],
    within: str,
    dice: KeptDice,
) -> tuple[list[Entry], Campaign, list[str]]:
    caller, now = reader.caller, tracker.now()
    vet = Permissions(reader).vet
    entries, size, gm = [], 0, caller.role >= Role.GM
    spell = people.with_invited(tracker, reader.branch.campaign)
    warnings: list[str] = []
    for index, request in enumerate(requests):
        id, chance = tracker.new_action_id(), dice.of_action(index)
        try:
            outcome = engine.play(state, spell(request, state), chance, id, vet, gm=gm, spelt=True)
        except Refusal as refusal:
            refusal.within = within and f"{within}.{index}"
            raise
        if index < len(requests) - 1 and not caller.runs(reader.branch):
            _refuse_second_chance(outcome.record.dice)
        if (size := size + len(outcome.facts)) > MAX_EVENTS_PER_WRITE:
            raise Problem(
                413, "too_large", f"One write makes at most {MAX_EVENTS_PER_WRITE:,} events. Split it."
            )
        hinted = tuple(told_by_spare(outcome.record.spare, state.secrets.values()))
        entries.append(
            Entry(id, caller.name, now, outcome.facts, outcome.record, outcome.battle, secrets=hinted)
        )
        state = outcome.campaign
        warnings += outcome.warnings
    warnings += lookalikes(tracker, reader, requests, caller.name)
    return entries, state, list(dict.fromkeys(warnings))


def _refuse_second_chance(dice: Pool) -> None:
    """What follows in a batch could be chosen to fail on a bad roll, which would then never be stored."""
    if any(die.by == "server" for name in (TABLE_DIE, EFFECT_DIE) for die in dice.get(name, ())):
        raise not_allowed(
            "The server rolls for one of those, so it must come last. Send the rest afterwards."
        )
