"""What is read from the log rather than the state: battles, infections and ammo rolls."""

from collections.abc import Iterable, Iterator
from itertools import islice

import msgspec

from app.services.branch_reader import BranchReader
from app.services.seasons import season_at
from app.services.write_ups import write_ups_among
from events.ammo.supply import AmmoRolled
from events.battles import BattleEnded, BattleStarted
from events.figures import WeaponStatus
from events.infection import SurvivorBitten
from events.log.stored import Logged
from events.records import Fact
from events.write_ups import WRITE_UP_EVENTS
from projections.fold import evolve
from projections.state.campaign import Campaign
from projections.state.models import Model
from projections.views.battles import RECORDED, BattleRecord, battle_record
from projections.views.diff import Difference, differences
from projections.views.infection import InfectionRecord, infection_record
from rules.ammo.rolls import ammo_need
from rules.infection.bites import chance_of_turning, infection_modifier

RECENT_AMMO_ROLLS = 100


class AmmoRoll(msgspec.Struct):
    seq: int
    at: int
    battle: str | None
    roll: int | None
    need: int
    passed: bool


class AmmoRecord(msgspec.Struct):
    """A carried gun. `need` passes its ammo roll, and `rolls` are among its carrier's latest 100."""

    carrier: str
    name: str
    weapon: str
    type: str
    status: WeaponStatus
    need: int | None
    rolls: list[AmmoRoll]


def _facts(events: Iterable[Logged]) -> Iterator[tuple[int, Fact]]:
    return ((event.seq, event.fact) for event in events)


def battle(reader: BranchReader, id: str) -> BattleRecord | None:
    wanted = [
        each for each in reader.events(battle=id) if isinstance(each.event, (RECORDED, WRITE_UP_EVENTS))
    ]
    if record := battle_record(_facts(wanted), reader.state.battles.get(id)):
        record.write_ups = write_ups_among(reader, wanted)
        record.season = season_at(reader, record.last_seq)
    return record


def battles(reader: BranchReader, after: int = 0) -> Iterator[BattleRecord]:
    for start in reader.events(BattleStarted, after=after):
        if record := battle(reader, start.envelope.battle or ""):
            yield record


def frames(reader: BranchReader, id: str, after: int) -> Iterator[tuple[Logged, list[Difference]]]:
    """A battle's events after a seq, each with what it changed."""
    state = reader.state_at(after).draft()
    for each in reader.events(after=after):
        earlier = state.draft() if each.envelope.battle == id else None
        evolve(state, (each.event,))
        if earlier:
            yield each, differences(earlier, state)
        if isinstance(each.event, BattleEnded) and each.event.battle == id:
            return


def infections(
    reader: BranchReader, after: int = 0, survivor: str | None = None, *, only_open: bool = False
) -> Iterator[InfectionRecord]:
    """Infections in the order of their first bites."""
    if only_open:
        sick = [
            id for id, each in reader.state.survivors.items() if each.infection and survivor in (None, id)
        ]
        latest = (next(_first_bites(reader, id, backwards=True)) for id in sick)
        firsts: Iterable[tuple[int, str]] = sorted(first for first in latest if first[0] > after)
    else:
        firsts = _first_bites(reader, survivor, after)
    for seq, id in firsts:
        record = infection_record(id, _facts(reader.events(about=id, after=seq - 1)))
        if record.status == "open":
            patient, rules = reader.state.survivors[id], reader.state.house_rules
            # A pause puts the roll off with no event about its survivor.
            record.next_test_at = patient.infection.next_test_at if patient.infection else None
            record.secret = bool(patient.infection and patient.infection.secret) or msgspec.UNSET
            record.modifier = infection_modifier(patient, rules)
            record.chance_of_turning = str(chance_of_turning(patient, rules))
        yield record


def _first_bites(
    reader: BranchReader, survivor: str | None, after: int = 0, *, backwards: bool = False
) -> Iterator[tuple[int, str]]:
    for each in reader.events(SurvivorBitten, about=survivor, after=after, backwards=backwards):
        if (
            isinstance(bite := each.event, SurvivorBitten)
            and bite.infects
            and survivor in (None, bite.survivor)
        ):
            yield each.seq, bite.survivor


def guns(campaign: Campaign) -> list[tuple[Model, str]]:
    """Each carrier and the id of each weapon of theirs that shoots."""
    carriers = {model.id: model for model in campaign.models()}
    return [
        (carrier, id)
        for carrier in carriers.values()
        for id, weapon in carrier.weapons.items()
        if campaign.armoury[weapon.type].shoots
    ]


def ammo(reader: BranchReader, carrier: Model, id: str) -> AmmoRecord:
    weapon = carrier.weapons[id]
    latest = reader.events(AmmoRolled, about=carrier.id, backwards=True)
    rolls = [
        AmmoRoll(
            each.seq, each.clock, each.envelope.battle, roll=roll.roll, need=roll.need, passed=roll.passed
        )
        for each in islice(latest, RECENT_AMMO_ROLLS)
        if isinstance(roll := each.event, AmmoRolled) and roll.weapon == id
    ]
    need = ammo_need(carrier, reader.state.armoury[weapon.type])
    return AmmoRecord(
        carrier.id,
        carrier.name,
        weapon=id,
        type=weapon.type,
        status=weapon.status,
        need=need,
        rolls=rolls[::-1],
    )
