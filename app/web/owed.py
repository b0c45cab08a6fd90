"""The rolls that are owed on a club's tables, as a visitor is to make them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from app.web.page import Visit
from events.campaign.tables import RollOwed, TableRolled
from events.records import Request
from projections.state.campaign import Campaign
from projections.state.counters import Keeper

NO_PLAYER = "The GM"


@dataclass(frozen=True)
class DueRoll:
    """`who` is the keeper's name, and any of `players` may roll. With no `debt`, it is a GM's own idea."""

    table: str
    name: str
    keeper: Keeper
    who: str
    players: tuple[str, ...]
    debt: str | None = None
    reason: str = ""

    @property
    def fields(self) -> Request:
        named = {"table": self.table, **self.keeper._asdict(), "debt": self.debt}
        return {name: value for name, value in named.items() if value}


class Rollers:
    """Whose roll it is: a survivor's player, or anyone who has a living survivor in the party."""

    def __init__(self, state: Campaign) -> None:
        self._state = state
        self._by_party: dict[str | None, tuple[str, ...]] = {}

    def of(self, keeper: Keeper) -> tuple[str, ...]:
        if keeper.survivor:
            return (self._state.survivors[keeper.survivor].player or NO_PLAYER,)
        if keeper.party not in self._by_party:
            players = {each.player or "" for each in self._state.living() if each.party == keeper.party}
            self._by_party[keeper.party] = tuple(sorted(players - {""})) or (NO_PLAYER,)
        return self._by_party[keeper.party]


def keeper_of(event: RollOwed | TableRolled) -> Keeper:
    return Keeper(event.survivor, event.party)


def name_of(state: Campaign, keeper: Keeper) -> str:
    return state.survivors[keeper.survivor].name if keeper.survivor else keeper.party or ""


def due_rolls(visit: Visit) -> list[DueRoll]:
    """The visitor's to make: a battle's first, since the dead need no advances, and a party's last."""
    state, rollers, due = visit.state, Rollers(visit.state), []
    for each in sorted(state.owed, key=lambda each: (not each.survivor, ":" in each.debt)):
        keeper = keeper_of(each)
        players, who = rollers.of(keeper), name_of(state, keeper)
        if visit.runs or (visit.is_a("player") and visit.may.name in players):
            due.append(DueRoll(each.table, each.name, keeper, who, players, each.debt, each.reason))
    return due


def by_player(due: Iterable[DueRoll]) -> dict[str, list[DueRoll]]:
    """A party's roll is under each of its players."""
    found = defaultdict(list)
    for each in due:
        for player in each.players:
            found[player].append(each)
    return dict(sorted(found.items()))
