"""Taking actions: one or many, for real or as a preview."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from app.problems import Problem, not_allowed
from app.services import people
from app.services.branch_reader import BranchReader
from app.services.branches import go_on_without
from app.services.permissions import Permissions
from app.services.proposals.lookalikes import lookalikes
from app.services.repeats import refuse_repeat
from app.services.sight import Sight
from app.services.tokens import Caller, Role
from app.services.tracker import Tracker
from events.log.branches import Branch
from events.log.stored import Logged, chain
from events.records import Entry, Pool, Request
from projections.state.campaign import Campaign
from rules import engine
from rules.campaign.accounts import TABLE_DIE
from rules.campaign.effects import EFFECT_DIE
from rules.dice import Call, Chance
from rules.refusals import Refusal
from rules.secrets import told_by_spare

# Play is decided under the write lock, so these bound how long one request keeps others waiting.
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
        reader = BranchReader(tracker, history.branch, caller)
        if seen:
            refuse_repeat(reader, requests[0], seen)
        if (
            caller.role is Role.PLAYER
            and caller.runs(branch)
            and reader.state is not tracker.states.at(history)
        ):
            # Someone else has brought a secret to their branch, where it must not act.
            unknown = Sight(tracker, history.branch, caller).unknown_from(history.head)
            history = tracker.history(go_on_without(tracker, caller, history.branch, unknown))
        # What really happens meets every secret. No refusal that a player can get depends on one.
        entries, state, warnings = _decide(tracker, reader, tracker.states.at(history), requests, within)
        events = tracker.append(history.branch, entries, state)
        if any(each.envelope.secrets for each in events):
            reader = BranchReader(tracker, tracker.history(branch).branch, caller)
        return _played(reader, entries, events, state, warnings)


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
    reader = BranchReader(tracker, branch, caller)
    if seen:
        refuse_repeat(reader, requests[0], seen)
    entries, state, warnings = _decide(tracker, reader, reader.state, requests, within)
    events = [event for _, event in chain(entries, branch.head, branch.hash)]
    return _played(reader, entries, events, state, warnings)


def _played(
    reader: BranchReader, entries: list[Entry], events: list[Logged], state: Campaign, warnings: list[str]
) -> Played:
    records = (reader.record_of(each) for each in events if each.envelope.record)
    spare = [record.spare for record in records if record]
    return Played(entries, [reader.as_written(each) for each in events], state, warnings, spare)


def _decide(
    tracker: Tracker, reader: BranchReader, state: Campaign, requests: Sequence[Request], within: str
) -> tuple[list[Entry], Campaign, list[str]]:
    caller, now = reader.caller, tracker.now()
    vet = Permissions(reader).vet
    entries, size, chance = [], 0, _rationed(tracker.chance)
    spell = people.with_invited(tracker, reader.branch.campaign)
    warnings: list[str] = []
    for index, request in enumerate(requests):
        id = tracker.new_action_id()
        try:
            outcome = engine.play(state, spell(request, state), chance, id, vet, gm=caller.role >= Role.GM)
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


def _rationed(chance: Chance) -> Chance:
    rolled = count(1)

    def roll(call: Call) -> int:
        if next(rolled) > MAX_SERVER_DICE:
            raise Problem(413, "too_large", f"One write rolls at most {MAX_SERVER_DICE:,} dice. Split it.")
        return chance(call)

    return roll
