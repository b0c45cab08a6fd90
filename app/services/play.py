"""Taking actions: one or many, for real or as a preview."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from app.problems import Problem
from app.services import people
from app.services.branch_reader import BranchReader
from app.services.permissions import Permissions
from app.services.proposals.lookalikes import lookalikes
from app.services.repeats import refuse_repeat
from app.services.tokens import Caller
from app.services.tracker import Tracker
from events.log.branches import Branch
from events.log.history import History
from events.log.stored import Logged, chain
from events.records import Entry, Request
from projections.state.campaign import Campaign
from rules import engine
from rules.dice import Call, Chance
from rules.refusals import Refusal

# Play is decided under the write lock, so these bound how long one request keeps others waiting.
MAX_EVENTS_PER_WRITE = engine.MAX_EVENTS
MAX_SERVER_DICE = 200_000


@dataclass(frozen=True)
class Played:
    entries: list[Entry]
    events: list[Logged]
    state: Campaign
    warnings: list[str]


def play(
    tracker: Tracker,
    caller: Caller,
    branch: Branch,
    requests: Sequence[Request],
    *,
    within: str = "",
    seen: int | None = None,
) -> Played:
    """Decide actions against the head and append them, all or none. `within` names their list in errors."""
    with tracker.db.write():
        history = tracker.history(branch)
        if seen:
            refuse_repeat(BranchReader(tracker, history.branch, caller), requests[0], seen)
        entries, state, warnings = _decide(tracker, caller, history, requests, within)
        return Played(entries, tracker.append(history.branch, entries, state), state, warnings)


def preview(
    tracker: Tracker,
    caller: Caller,
    branch: Branch,
    requests: Sequence[Request],
    *,
    within: str = "",
    seen: int | None = None,
) -> Played:
    """What `play` would do, with dice of its own."""
    if seen:
        refuse_repeat(BranchReader(tracker, branch, caller), requests[0], seen)
    entries, state, warnings = _decide(tracker, caller, History(tracker.db, branch), requests, within)
    return Played(entries, [event for _, event in chain(entries, branch.head, branch.hash)], state, warnings)


def _decide(
    tracker: Tracker, caller: Caller, history: History, requests: Sequence[Request], within: str
) -> tuple[list[Entry], Campaign, list[str]]:
    state, now = tracker.states.at(history), tracker.now()
    reader = BranchReader(tracker, history.branch, caller)
    vet = Permissions(reader).vet
    entries, size, chance = [], 0, _rationed(tracker.chance)
    spell = people.with_invited(tracker, history.branch.campaign)
    warnings: list[str] = []
    for index, request in enumerate(requests):
        id = tracker.new_action_id()
        try:
            outcome = engine.play(state, spell(request, state), chance, id, vet)
        except Refusal as refusal:
            refusal.within = within and f"{within}.{index}"
            raise
        if (size := size + len(outcome.facts)) > MAX_EVENTS_PER_WRITE:
            raise Problem(
                413, "too_large", f"One write makes at most {MAX_EVENTS_PER_WRITE:,} events. Split it."
            )
        entries.append(Entry(id, caller.name, now, outcome.facts, outcome.record, outcome.battle))
        state = outcome.campaign
        warnings += outcome.warnings
    warnings += lookalikes(tracker, reader, requests, caller.name)
    return entries, state, list(dict.fromkeys(warnings))


def _rationed(chance: Chance) -> Chance:
    rolled = count(1)

    def roll(call: Call) -> int:
        if next(rolled) > MAX_SERVER_DICE:
            raise Problem(413, "too_large", f"One write rolls at most {MAX_SERVER_DICE:,} dice. Split it.")
        return chance(call)

    return roll
