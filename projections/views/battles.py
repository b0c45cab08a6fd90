"""Battles as the API shows them: open ones from the state, and every one's record from its events."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import msgspec

from events.ammo.supply import WeaponRanOut
from events.battles import BattleEnded, BattleStarted, ExhibitionNoted, Stakes, Tally, TeamRecord, TurnStarted
from events.campaign.locations import BattleLocated, LocationClaimed
from events.infection import SurvivorBitten
from events.plans import ObjectiveAchieved
from events.records import Fact
from events.survivors import KillsScored, SurvivorDied, SurvivorDowned
from events.zombies import ZombiesDestroyed
from projections.state.battle import Battle
from projections.state.models import Survivor
from projections.views.write_ups import WriteUp

RECORDED = (
    BattleStarted,
    BattleLocated,
    TurnStarted,
    ObjectiveAchieved,
    LocationClaimed,
    BattleEnded,
    ZombiesDestroyed,
    KillsScored,
    ExhibitionNoted,
    SurvivorBitten,
    SurvivorDied,
    SurvivorDowned,
    WeaponRanOut,
)


class OpenBattle(msgspec.Struct):
    """`game` is the state that the battle's mode keeps, if it keeps any."""

    id: str
    name: str
    mode: str
    started_at: int
    turn: int
    survivors: list[str]
    scribes: list[str]
    game: dict[str, Any] | None
    stakes: Stakes
    options: dict[str, Any]
    players: list[str]
    paused: bool


def open_battle(battle: Battle) -> OpenBattle:
    return OpenBattle(
        id=battle.id,
        name=battle.name,
        mode=battle.mode,
        started_at=battle.started_at,
        turn=battle.turn,
        survivors=list(battle.survivors),
        scribes=list(battle.scribes),
        game=battle.game.view() if battle.game else None,
        stakes=battle.stakes,
        options=battle.options,
        players=list(battle.players),
        paused=battle.paused,
    )


class BattleRecord(msgspec.Struct):
    """A battle so far. `kills` and `bites` are by survivor, and `ran_out` lists weapons by carrier.

    `winners` are survivors. `victors` are those of the `players` who won, and `won_by` names the parties
    or players who did. `teams` are the sides of a further game. `objectives` says who achieved each, by id,
    and `achieved` tells them in full. Their points are in `points`. `season` is the one in which it ended.
    """

    id: str
    name: str
    mode: str
    started_at: int
    first_seq: int
    survivors: list[str]
    scribes: list[str]
    status: Literal["open", "ended"] = "open"
    last_seq: int | None = None
    turn: int = 1
    result: str | None = None
    winners: list[str] = []
    points: dict[str, int] = {}
    report: str = ""
    played_on: str | None = None
    kills: dict[str, int] = {}
    bites: dict[str, int] = {}
    dead: list[str] = []
    out_of_action: list[str] = []
    ran_out: dict[str, list[str]] = {}
    stakes: Stakes = "campaign"
    options: dict[str, Any] = {}
    players: list[str] = []
    victors: list[str] = []
    won_by: list[str] = []
    teams: list[TeamRecord] = []
    paused: bool = False
    location: str | None = None
    location_name: str | None = None
    objectives: dict[str, str] = {}
    achieved: list[ObjectiveAchieved] = []
    claimed_by: str | None = None
    write_ups: list[WriteUp] = []
    season: int = 1

    @property
    def totals(self) -> Tally:
        """The kills, bites and dead of all who were not zombies."""
        own = Tally(sum(self.kills.values()), sum(self.bites.values()), len(self.dead))
        return sum((team.extra for team in self.teams if not team.zombies), own)

    def winners_named(self, roster: Mapping[str, Survivor]) -> list[str]:
        """An ending that the first release stored has no `won_by`."""
        return self.won_by or self.victors or [roster[id].name for id in self.winners]


def battle_record(facts: Iterable[tuple[int, Fact]], still_open: Battle | None) -> BattleRecord | None:
    """Fold one battle's events, each with its seq."""
    record = None
    for seq, fact in facts:
        if isinstance(event := fact.event, BattleStarted):
            record = BattleRecord(
                id=event.battle,
                name=event.name,
                mode=event.mode,
                started_at=fact.clock,
                first_seq=seq,
                survivors=list(event.survivors),
                scribes=list(event.scribes),
                stakes=event.stakes,
                options=event.options,
                players=list(event.players),
            )
        elif record:
            _note(record, seq, fact)
    if record and still_open:
        record.survivors, record.players = list(still_open.survivors), list(still_open.players)
        record.paused = still_open.paused
        record.teams = list(still_open.game.team_records()) if still_open.game else []
    return record


def _note(record: BattleRecord, seq: int, fact: Fact) -> None:
    match fact.event:
        case BattleLocated(location=id, name=name):
            record.location, record.location_name = id, name
        case ObjectiveAchieved() as achieved:
            record.objectives[achieved.objective] = achieved.by
            record.achieved.append(achieved)
        case LocationClaimed(party=party):
            record.claimed_by = party
        case TurnStarted(turn=turn):
            record.turn = turn
        case ZombiesDestroyed(by=str(id), count=kills, scored=True) | KillsScored(survivor=id, kills=kills):
            record.kills[id] = record.kills.get(id, 0) + kills
        case SurvivorBitten(survivor=id):
            record.bites[id] = record.bites.get(id, 0) + 1
        case ExhibitionNoted(survivor=id, kills=kills, bites=bites):
            tally = record.bites if bites else record.kills
            tally[id] = tally.get(id, 0) + kills + bites
        case SurvivorDied(survivor=id):
            record.dead.append(id)
        case SurvivorDowned(survivor=id):
            record.out_of_action.append(id)
        case WeaponRanOut(carrier=id, weapon=weapon):
            record.ran_out.setdefault(id, []).append(weapon)
        case BattleEnded() as end:
            record.status, record.last_seq, record.survivors = "ended", seq, list(end.survivors)
            record.result, record.winners, record.points = end.result, list(end.winners), end.points
            record.report, record.played_on = end.report, end.played_on
            record.players, record.victors = list(end.players), list(end.victors)
            record.won_by, record.teams = list(end.won_by), list(end.teams)
