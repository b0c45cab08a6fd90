"""What mattered in a survivor's life, found through the index."""

from collections.abc import Iterator
from heapq import merge

from app.services.branch_reader import BranchReader
from events.base import Event
from events.campaign.course import NoteAdded
from events.campaign.seasons import AwardGiven
from events.campaign.tables import TableRolled
from events.infection import InfectionTested, SurvivorBitten, SurvivorRecovered, SurvivorTurned
from events.log.stored import Logged
from events.marks import MarkAdded, MarkRemoved
from events.secrets import SecretRevealed
from events.survivors import (
    KillsScored,
    RulingMade,
    SurvivorAdded,
    SurvivorDied,
    SurvivorDowned,
    SurvivorRetired,
    SurvivorReturned,
)
from events.zombies import ZombiesDestroyed

GREAT_KILL = 3

_KINDS: tuple[type[Event], ...] = (
    *(SurvivorAdded, SurvivorDowned, SurvivorDied, SurvivorRetired, SurvivorReturned),
    *(SurvivorBitten, InfectionTested, SurvivorRecovered, SurvivorTurned, SecretRevealed),
    *(TableRolled, MarkAdded, MarkRemoved, KillsScored, ZombiesDestroyed, RulingMade, NoteAdded),
    AwardGiven,
)


def what_mattered(reader: BranchReader, survivor: str, until: int | None) -> Iterator[Logged]:
    """Newest first."""
    streams = (reader.events(kind, about=survivor, until=until, backwards=True) for kind in _KINDS)
    return (each for each in merge(*streams, key=lambda each: -each.seq) if _matters(each.event, reader))


def _matters(event: Event, reader: BranchReader) -> bool:
    match event:
        case ZombiesDestroyed():
            return event.count >= GREAT_KILL or event.zombies in reader.state.survivors
        case KillsScored():
            return event.kills >= GREAT_KILL
        case InfectionTested():
            return event.verdict != "holds"
        case SurvivorReturned():
            return event.was != "out_of_action"
    return True
