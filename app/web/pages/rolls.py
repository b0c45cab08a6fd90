"""After the game: the rolls that are owed, one after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from flask import Response

from app.services.effect_words import effect_told
from app.services.tokens import Role
from app.web.owed import DueRoll, Rollers, by_player, due_rolls, keeper_of, name_of
from app.web.page import BRANCH, Nav, Visit, page
from events.campaign.tables import RollOwed, TableRolled
from events.records import Entry
from projections.state.counters import Keeper
from rules.campaign.house_rules.results import dice_of, is_d66

MOST_READ = 120
EARLIER_SHOWN = 10


@dataclass(frozen=True)
class MadeRoll:
    """It is `fresh` if it was made while the page has been open."""

    entry: Entry
    event: TableRolled
    who: str
    fresh: bool


@page(
    BRANCH + "/rolls",
    Role.PLAYER,
    nav=Nav(
        "Rolls to make",
        "dice",
        96,
        "The campaign",
        "Injuries, advances, loot and the club's other tables.",
        wanted=lambda visit: bool(visit.state.house_rules.tables),
    ),
)
def rolls(visit: Visit) -> Response:
    """A GM may keep to one `player`. The fields of a roll put it first, and `since` is when they began."""
    state, everyones = visit.state, due_rolls(visit)
    player = visit.request.args.get("player") if visit.runs else visit.may.name
    due = [each for each in everyones if not player or player in each.players]
    made = list(_made(visit, player))
    fresh = [each for each in made if each.fresh]
    now = _chosen(visit, due) or _led_to(fresh[:1], due) or next(iter(due), None)
    rules = state.house_rules
    table = rules.tables[now.table] if now else None
    living = state.living() if visit.runs else []
    return visit.render(
        "rolls.html",
        player=player,
        due=due,
        waiting=by_player(everyones) if visit.runs else {},
        now=now,
        table=table,
        dice=table and (*dice_of(table.dice), is_d66(table.dice)),
        effects=lambda row: [part for each in row.effects for part in effect_told(each, visit.state)],
        fresh=fresh,
        earlier=made[len(fresh) :][:EARLIER_SHOWN],
        anyone={
            "survivor": {each.id: each.name for each in living},
            "party": {each.party: each.party for each in living if each.party},
        },
    )


def _made(visit: Visit, player: str | None) -> Iterator[MadeRoll]:
    """Newest first."""
    since, rollers = visit.number("since") or visit.reader.seq, Rollers(visit.state)
    for entry in islice(visit.reader.actions(0, kind=TableRolled, backwards=True), MOST_READ):
        event = next(each.event for each in entry.facts if isinstance(each.event, TableRolled))
        if not player or player in rollers.of(keeper_of(event)):
            yield MadeRoll(entry, event, name_of(visit.state, keeper_of(event)), entry.first_seq > since)


def _chosen(visit: Visit, due: Sequence[DueRoll]) -> DueRoll | None:
    """One that names a debt is only for as long as that is owed."""
    state, asked = visit.state, visit.request.args
    if (table := state.house_rules.tables.get(asked.get("table", ""))) is None:
        return None
    keeper = Keeper(asked.get("survivor"), asked.get("party"))
    alike = [each for each in due if (each.table, each.keeper) == (asked["table"], keeper)]
    if alike or "debt" in asked or not visit.runs:
        return next((each for each in alike if asked.get("debt") in (None, each.debt)), None)
    if keeper.kind != table.of or not (keeper.survivor in state.survivors or keeper.party in state.parties):
        return None
    return DueRoll(asked["table"], table.name or "", keeper, name_of(state, keeper), players=())


def _led_to(made: Sequence[MadeRoll], due: Sequence[DueRoll]) -> DueRoll | None:
    events = (fact.event for each in made for fact in each.entry.facts)
    owed = {(each.table, keeper_of(each), each.debt) for each in events if isinstance(each, RollOwed)}
    return next((each for each in due if (each.table, each.keeper, each.debt) in owed), None)
