"""What befell each survivor over a stretch of the story, found through the index."""

from dataclasses import dataclass, field
from heapq import merge

from app.services.branch_reader import BranchReader
from events.ammo.supply import RoundSpent, WeaponRanOut
from events.base import Event
from events.battles import BattleJoined, BattleStarted
from events.decay import ZombiesDecayed
from events.infection import SurvivorBitten, SurvivorRecovered, SurvivorTurned
from events.log.stored import Logged
from events.survivors import SurvivorAdded, SurvivorDied, SurvivorDowned, SurvivorRetired, SurvivorReturned
from events.zombies import ZombiesAppeared, ZombiesDestroyed, ZombiesRemoved

MARKS: dict[type[Event], str] = {
    SurvivorAdded: "joined",
    SurvivorBitten: "bitten",
    SurvivorRecovered: "recovered",
    SurvivorTurned: "turned",
    SurvivorDied: "dead",
    SurvivorRetired: "retired",
    SurvivorReturned: "returned",
    SurvivorDowned: "downed",
    WeaponRanOut: "dry",
    RoundSpent: "dry",
    ZombiesDecayed: "decayed",
    ZombiesDestroyed: "destroyed",
    ZombiesRemoved: "destroyed",
}
STAGES = ("fresh", "necrotic", "putrid")
_LEAVES = {"joined": "alive", "recovered": "alive", "returned": "alive", "turned": "fresh"}
_ENDS = ("dead", "retired", "destroyed")


@dataclass(frozen=True)
class LifeEvent:
    """`leaves` is how the survivor is afterwards."""

    kind: str
    logged: Logged
    leaves: str


@dataclass
class Life:
    """`opening` is how the survivor is as the stretch begins: "absent" if they have yet to join."""

    name: str
    opening: str = "absent"
    marks: list[LifeEvent] = field(default_factory=list)

    @property
    def ending(self) -> str:
        return self.marks[-1].leaves if self.marks else self.opening

    def add(self, kind: str, logged: Logged) -> None:
        leaves = kind if kind in _ENDS else _LEAVES.get(kind, self.ending)
        if kind == "bitten" and leaves == "alive":
            leaves = "infected"
        elif isinstance(logged.event, ZombiesDecayed):
            leaves = logged.event.stage
        self.marks.append(LifeEvent(kind, logged, leaves))


def lives(reader: BranchReader, first: int, last: int, battle: str | None = None) -> dict[str, Life]:
    """From one seq to another. Those already lost are left out, unless something more befalls them."""
    before = reader.state_at(first - 1)
    zombies = {group.id: group.was for group in before.zombies.values() if group.was}
    stages = {survivor: before.zombies[group].stage for group, survivor in zombies.items()}
    found = {}
    for each in before.survivors.values():
        living = "infected" if each.infection else "alive"
        lost = stages.get(each.id, "destroyed") if each.status == "turned" else each.status
        found[each.id] = Life(each.name, living if each.living else lost)
    kinds: list[type[Event]] = [*MARKS, ZombiesAppeared]
    streams = [reader.events(kind, after=first - 1, until=last) for kind in kinds]
    for logged in merge(*streams, key=lambda each: each.seq):
        event = logged.event
        if isinstance(event, SurvivorAdded):
            found[event.survivor] = Life(event.name)
        if isinstance(event, ZombiesAppeared):
            zombies[event.zombies] = event.was or ""
        elif life := _whose(reader, logged, found, zombies):
            life.add(MARKS[type(event)], logged)
    # Only for names. A new what-if has no snapshots yet, so a state in its middle would be a long fold.
    after = (reader.state_at(last) if battle else reader.state).survivors
    team = _team(reader, battle) if battle else {id for id, each in before.survivors.items() if each.living}
    return {
        id: Life(after[id].name, life.opening, life.marks)
        for id, life in found.items()
        if id in team or any(battle in (None, mark.logged.envelope.battle) for mark in life.marks)
    }


def _whose(
    reader: BranchReader, logged: Logged, found: dict[str, Life], zombies: dict[str, str]
) -> Life | None:
    """The life on which an event is a mark, if any."""
    event = logged.event
    if isinstance(event, ZombiesDecayed | ZombiesDestroyed | ZombiesRemoved):
        life = found.get(zombies.get(event.zombies, ""))
        if not life or life.ending not in STAGES:
            return None
        return life if isinstance(event, ZombiesDecayed) or not _in_exhibition(reader, logged) else None
    if isinstance(event, SurvivorReturned) and event.was == "out_of_action":
        return None
    return found.get(getattr(event, event.ABOUT[0]))


def _in_exhibition(reader: BranchReader, logged: Logged) -> bool:
    battle = reader.state_at(logged.seq).battles.get(logged.envelope.battle or "")
    return battle is not None and battle.stakes == "exhibition"


def _team(reader: BranchReader, battle: str) -> set[str]:
    arrivals = (each for kind in (BattleStarted, BattleJoined) for each in reader.events(kind, battle=battle))
    return {id for each in arrivals for id in each.envelope.names}
