"""Driving into a mob, and starting again once it has halted the vehicle (V4)."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from events.fields import Count, Inches
from events.vehicles import BrokeThrough, RankRammed, VehicleDriven, VehicleHalted, VehicleMobbed
from projections.state.models import Survivor
from projections.state.vehicles import Vehicle
from projections.story import counted
from rules.action import Events, Who, action
from rules.conditions.holding import held, turn_of
from rules.core.attacks import AttackDice, roll_to_harm
from rules.core.charts import AUTOMATIC, blow
from rules.core.saves import best_of
from rules.core.wording import does
from rules.core.wounds import harm
from rules.fields import MAX_DICE, ZombiesId
from rules.mode import INFESTATION
from rules.refusals import Forbidden, Invalid
from rules.table import Table
from rules.vehicles.armour import strike_vehicle
from rules.vehicles.driving import DriverAction, blockers, pull_away, require_unmoved

HARDEST = 10
HALTED_BY = 2
_ROLLS = dict.fromkeys(("to_wound", "save", "ignore", "penetrate"), 6)


class Crowd(msgspec.Struct):
    """Zombies near a vehicle's path. They form ranks in the order given."""

    zombies: ZombiesId
    models: Annotated[Count | None, Meta(description="How many of the group. Left out, the rest.")] = None
    range: Annotated[Inches, Meta(description="How far they are from its path.")] = 0


Mob = Annotated[list[Crowd], Meta(max_length=100)]
Width = Annotated[int, Meta(ge=1, le=20, description="Zombies to a rank: as many as the vehicle is wide.")]


def impact(speed: float, av: int) -> int:
    """The Strength at which a vehicle hits, before any excess is turned back on it."""
    return max(1, int(speed * av / 10))


def _gather(table: Table, mob: Sequence[Crowd]) -> list[tuple[Crowd, int]]:
    listed: Counter[str] = Counter()
    crowds = []
    for crowd in mob:
        if not table.goes_on_without(crowd.zombies, "zombies"):
            group = table.zombies(crowd.zombies)
            # Those who cannot move are in the way only if they already stand there.
            able = group.count - (held(group, "webbed", "burning", "knocked_down") if crowd.range else 0)
            left = max(0, able - listed[group.id])
            detail = f"{does(group, 'has')} only {counted(left, 'model')} to put in the way."
            crowds.append((crowd, table.cap(crowd.models or left, left, "V4", detail)))
            listed[group.id] += crowds[-1][1]
    if listed.total() > MAX_DICE:
        raise Invalid("mob", f"A mob holds at most {MAX_DICE} zombies.")
    return crowds


def _contest(
    table: Table,
    vehicle: Vehicle,
    driver: Survivor | None,
    crowds: list[tuple[Crowd, int]],
    width: int,
    reach: int | None = None,
) -> Events:
    phalanx = [crowd.zombies for crowd, count in crowds if crowd.range <= (reach or 1) for _ in range(count)]
    ranks = [phalanx[start : start + width] for start in range(0, len(phalanx), width)]
    force, met = impact(vehicle.speed, vehicle.av), tuple(dict.fromkeys(phalanx))
    strength = min(HARDEST, force)
    yield VehicleMobbed(
        vehicle.id, met, len(phalanx), len(ranks), strength, reach, driver=driver.id if driver else None
    )
    if not ranks:
        return
    if force > HARDEST:
        yield from strike_vehicle(table, vehicle, force - HARDEST, 1, shot=False)
    withstood = 0
    for number, rank in enumerate(ranks, 1):
        volleys = [_run_down(table, id, count, strength, driver) for id, count in Counter(rank).items()]
        roll_to_harm(table, volleys)
        for each in volleys:
            yield RankRammed(
                vehicle.id, each.target.id, number, each.dice, each.wounds, each.saved, each.ignored
            )
            yield from harm(table, each.target, len(each.going), driver)
            withstood += each.dice - each.wounds
        if withstood >= HALTED_BY:
            yield VehicleHalted(vehicle.id, tuple(id for id in met if id in table.campaign.zombies))
            return
    yield from pull_away(table, vehicle)
    yield BrokeThrough(vehicle.id)


def _run_down(table: Table, id: str, count: int, strength: int, driver: Survivor | None) -> AttackDice:
    group = table.zombies(id)
    hit = blow(group, strength, None)
    hit = hit._replace(save=best_of(hit.save, group.profile.invulnerable))
    return AttackDice(driver or group, group, count, AUTOMATIC, hit, going=[AUTOMATIC] * count, hits=count)


@action(
    "vehicle.ram",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls={"mobbing": 6} | _ROLLS,
    example={"vehicle": "van", "mob": [{"zombies": "mob", "range": 3}]},
)
class Ram(DriverAction):
    """Meet the zombies in or near a vehicle's path, at the speed of its move (V4). The driver scores."""

    mob: Annotated[Mob, Meta(min_length=1)]
    width: Width = 3

    def participants(self) -> Sequence[str]:
        return [self.vehicle, *(crowd.zombies for crowd in self.mob)]

    def decide(self, table: Table) -> Events:
        vehicle, driver = self.at_the_wheel(table)
        table.require(vehicle.speed, "V4", f"{vehicle.name} is not moving. Drive it, or restart it.")
        crowds, reach = _gather(table, self.mob), None
        if not crowds:
            raise Forbidden(None, "No zombies are left to meet.")
        if any(count and 1 < crowd.range <= 6 for crowd, count in crowds):
            reach = max(table.roll("mobbing", 2, "for how far off the zombies can close in"))
        yield from _contest(table, vehicle, driver, crowds, self.width, reach)


@action(
    "vehicle.restart",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls={"accelerate": 6} | _ROLLS,
    example={"vehicle": "van"},
)
class Restart(DriverAction):
    """Try to drive a halted vehicle on through the mob, at a speed of D6 (V4)."""

    mob: Annotated[Mob, Meta(description="Those in front of it. Left out, the groups that halted it.")] = []
    width: Width = 3

    def participants(self) -> Sequence[str]:
        return [self.vehicle, *(crowd.zombies for crowd in self.mob)]

    def decide(self, table: Table) -> Events:
        vehicle, driver = self.at_the_wheel(table)
        table.require(vehicle.status == "halted", "V4", f"No mob has halted {vehicle.name}. Drive it.")
        require_unmoved(table, vehicle)
        crowds = _gather(table, self.mob or [Crowd(id) for id in blockers(table, vehicle)])
        [face] = table.roll("accelerate", 1, f"for the speed at which {vehicle.name} starts")
        speed = float(min(face, vehicle.top_speed))
        yield VehicleDriven(vehicle.id, turn_of(table), speed, speed, restarting=True)
        yield from _contest(table, table.vehicle(vehicle.id), driver, crowds, self.width)
