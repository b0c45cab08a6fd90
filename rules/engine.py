"""Deciding one action, from its request to its facts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from events.base import encode
from events.campaign.course import NothingHappened
from events.records import REQUEST_VERSION, ActionRecord, Fact, Request
from projections.state.campaign import Campaign
from rules.action import Action, Declaration, read_action
from rules.battles.muster import battle_of, muster, present
from rules.battles.pauses import require_unpaused
from rules.dice import Chance, DiceSource, TableDice, as_declared
from rules.mode import conduct, mode_of
from rules.pace import paced
from rules.refusals import Invalid, Unknown
from rules.spelling import respelt
from rules.table import FirstPlay, Table

MAX_EVENTS = 100_000

Vet = Callable[[Action, Table], None]
"""Raises if the caller may not take the action. It runs once the battle is known, before any die or event."""


@dataclass(slots=True)
class Outcome:
    """What an action came to, and the state after it."""

    campaign: Campaign
    facts: tuple[Fact, ...]
    record: ActionRecord
    battle: str | None
    warnings: Sequence[str] = ()


def play(
    campaign: Campaign,
    request: Request,
    chance: Chance,
    id: str,
    vet: Vet | None = None,
    *,
    gm: bool = True,
    spelt: bool = False,
) -> Outcome:
    """Decide an action in live play, with the table's dice and `chance` for the rest."""
    action = read_action(request)
    check_dice(action.DECLARED, action.dice)
    stored = without_dice(request)
    if made_up := action.made_up(campaign):
        stored |= made_up
        action = read_action(request | made_up)
    supply = TableDice(action.dice, None if action.missing_dice == "ask" else chance, None if gm else chance)
    outcome = decide(campaign, action, stored, supply, id, vet=vet, spelt=spelt)
    if spare := supply.spare:
        check_owners(spare, campaign, outcome.campaign)
        outcome.record = replace(outcome.record, spare=spare)
    return outcome


def decide(
    campaign: Campaign,
    action: Action,
    request: Request,
    supply: DiceSource,
    id: str,
    *,
    redo: FirstPlay | None = None,
    forced: bool = False,
    vet: Vet | None = None,
    spelt: bool = False,
    draft: Campaign | None = None,
) -> Outcome:
    """Decide an action against a state, which is left as it was.

    A `spelt` one has been through `respelt`. `draft` is one of that state's, with nothing folded into it yet.
    """
    if changed := {} if spelt else respelt(request, campaign):
        request_as_read = read_action(request | changed)
        action = replace(action, **{field: getattr(request_as_read, field) for field in changed})
    table = Table(draft or campaign.draft(), supply, id, force=action.force or forced, redo=redo)
    if table.kinds:
        # Only whom the request names was meant as one kind. Any other model is what it now is.
        named = encode(request)
        table.kinds = {id: kind for id, kind in table.kinds.items() if f'"{id}"' in named}
    try:
        models = present(table, action)
        table.battle_id = battle_of(table, action, models)
        if vet:
            vet(action, table)
        if not action.DECLARED.opens_battle:
            require_unpaused(table, action)
            mode_of(table).admit(table, action)
        for event in muster(table, models):
            table.record(event)
        for event in paced(conduct(table, action)):
            table.record(event)
            if len(table.facts) > MAX_EVENTS:
                raise Invalid("type", f"One action makes at most {MAX_EVENTS:,} events. Split it.")
    except Unknown as unknown:
        raise Invalid(next(paths_to(unknown.id, request | changed), "type"), unknown.detail) from None
    if not table.facts:
        table.record(NothingHappened())
    if table.rolls:
        table.facts[-1] = replace(table.facts[-1], rolls=(*table.facts[-1].rolls, *table.rolls))
    dice = {name: tuple(used) for name, used in table.used.items()}
    record = ActionRecord(REQUEST_VERSION, request, dice, {}, table.kinds, tuple(table.waived), forced)
    return Outcome(table.campaign, tuple(table.facts), record, table.battle_id, table.warnings)


def without_dice(request: Request) -> Request:
    """A request as it is stored. Its dice are kept beside it, each with who rolled it."""
    return {field: value for field, value in request.items() if field not in ("dice", "missing_dice")}


def check_dice(declared: Declaration, dice: Mapping[str, Sequence[int]]) -> None:
    """Refuse a roll that the action does not declare, and a face that its die does not have."""
    for name, faces in dice.items():
        if (stem := as_declared(name)) not in declared.rolls:
            known = ", ".join(roll + "ID" if roll.endswith(":") else roll for roll in declared.rolls)
            detail = f"{declared.type} makes no roll called {name}. It rolls {known or 'no dice'}."
            raise Invalid(f"dice.{name}", detail)
        if (sides := declared.rolls[stem]) and faces and max(faces) > sides:
            raise Invalid(f"dice.{name}", f"A D{sides} cannot show {max(faces)}.")


def check_owners(spare: Iterable[str], before: Campaign, after: Campaign) -> None:
    """Refuse unused rolls for nobody, or a slip such as infection:vx would pass over the table's die."""
    for name in spare:
        if (id := name.partition(":")[2]) and not (_knows(before, id) or _knows(after, id)):
            raise Invalid(f"dice.{name}", f"There is no model called {id}.")


def _knows(campaign: Campaign, id: str) -> bool:
    games = (battle.game for battle in campaign.battles.values() if battle.game)
    return campaign.piece(id) is not None or any(game.knows(id) for game in games)


def paths_to(id: str, value: object, path: str = "") -> Iterator[str]:
    if value == id and path != "type":
        yield path
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_to(id, inner, f"{path}.{key}" if path else str(key))
