"""Each infection from its first bite to its end, read from the log."""

from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType

from events.infection import (
    InfectionTested,
    InfectionTreated,
    SurvivorBitten,
    SurvivorRecovered,
    SurvivorTurned,
    Verdict,
)
from events.records import Fact
from events.survivors import SurvivorDied, SurvivorRetired

Course = Literal["open", "recovered", "turned", "died", "retired"]
_ENDS: dict[type, Course] = {
    SurvivorRecovered: "recovered",
    SurvivorTurned: "turned",
    SurvivorDied: "died",
    SurvivorRetired: "retired",
}


class BiteRecord(msgspec.Struct):
    seq: int
    at: int
    by: str | None


class TreatmentRecord(msgspec.Struct):
    seq: int
    at: int
    modifier: int
    note: str


class InfectionTestRecord(msgspec.Struct):
    seq: int
    at: int
    roll: int
    modifier: int
    verdict: Verdict


class InfectionRecord(msgspec.Struct):
    """While it is open, `modifier` goes on its next roll and `chance_of_turning` is exact, as a fraction."""

    survivor: str
    name: str
    since: int
    status: Course = "open"
    ended_at: int | None = None
    next_test_at: int | None = None
    modifier: int | None = None
    chance_of_turning: str | None = None
    bites: list[BiteRecord] = []
    treatments: list[TreatmentRecord] = []
    tests: list[InfectionTestRecord] = []
    secret: bool | UnsetType = UNSET


def infection_record(survivor: str, facts: Iterable[tuple[int, Fact]]) -> InfectionRecord:
    """Fold a survivor's events from a first bite, reading no further than that infection's end."""
    record = None
    for seq, fact in facts:
        record = record or InfectionRecord(survivor, fact.names[survivor], fact.clock)
        event, at = fact.event, fact.clock
        if getattr(event, "survivor", None) != survivor:
            continue
        if isinstance(event, SurvivorBitten):
            record.bites.append(BiteRecord(seq, at, event.by))
            record.next_test_at = event.next_test_at
        elif isinstance(event, InfectionTreated):
            record.treatments.append(TreatmentRecord(seq, at, event.modifier, event.note))
        elif isinstance(event, InfectionTested):
            record.tests.append(InfectionTestRecord(seq, at, event.roll, event.modifier, event.verdict))
            record.next_test_at = event.next_test_at
        elif course := _ENDS.get(type(event)):
            record.status, record.ended_at, record.next_test_at = course, at, None
            break
    assert record, "an infection has at least its first bite"
    return record
