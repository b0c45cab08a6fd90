"""Kill Team's own actions: suppressing fire, counter-charges, climbing and buildings."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from events.fields import Inches, Slug
from modes.common.actions import Order, UnitAction, harmful, own, require_free
from modes.common.events import UnitEmbarked, UnitTested
from modes.common.fields import MAX_UNITS, Cover, Gap, Gaps, Models, UnitId
from modes.common.forces import Unit
from modes.common.hits import Cause, Hit, UnitStrike, line_of
from modes.common.morale import passes
from modes.common.movement import enemy, lock
from modes.common.scene import Scene, luck_of
from modes.common.shooting import Shares, ShootUnit, Volley, cover_for, shooting_rolls
from modes.common.volleys import WOUND_ROLLS, land
from modes.kill_team import ID
from modes.kill_team.state import BuildingFound, Recon
from projections.story import spoken
from rules.action import Events
from rules.refusals import Forbidden, Invalid

SPREAD = 3
COUNTER_CHARGE = 3
HIGHEST = 6


class Secondary(msgspec.Struct):
    """A model near the primary target."""

    unit: UnitId
    inches: Annotated[Inches, Meta(description="From the primary target.")]
    cover: Cover = None


class Suppression(Volley):
    """K4: hits go round the targets in the order given, the primary first."""

    def share(self, strike: UnitStrike, hits: int) -> Shares:
        each, odd = divmod(hits, len(self.covers))
        return {id: each + (index < odd) for index, id in enumerate(self.covers)}


@own(
    ID,
    "shoot",
    rolls=shooting_rolls(),
    example={"unit": "gunner", "target": "boy", "range": 20, "suppress": [{"unit": "boy-2", "inches": 2}]},
    odds_panel=True,
)
class ShootModel(ShootUnit, kw_only=True):
    """Fire at a model. Its friends that `near` puts within 3" test their nerve if it dies (K3, K4)."""

    suppress: Annotated[
        list[Secondary], Meta(max_length=MAX_UNITS, description="Spread the hits over these models too (K4).")
    ] = []

    def gaps(self) -> list[Gap]:
        return [*self.near, *(Gap(self.target, each.unit, each.inches) for each in self.suppress)]

    def aim(self, scene: Scene, unit: Unit) -> Volley:
        volley, require = super().aim(scene, unit), scene.table.require
        if not self.suppress:
            return volley
        several = all(strike.dice > 1 and strike.need for strike in volley.strikes)
        require(several, "K4", "Suppressing fire takes a weapon with more than one shot.")
        for each in self.suppress:
            if not scene.goes_on_without(each.unit):
                other = enemy(scene, unit, each.unit, shooting=True)
                require(
                    each.inches <= SPREAD, "K4", f'{other.name} is over {SPREAD}" from the primary target.'
                )
                require(not other.foes, "K4", f"{other.name} is in a melee.")
                volley.covers.setdefault(other.id, cover_for(scene, other, each.cover))
        return Suppression(**vars(volley))


@own(ID, "counter_charge", rolls={"leadership": 6}, example={"unit": "boy", "target": "gunner", "inches": 2})
class CounterCharge(UnitAction):
    """In the enemy's turn, test Leadership to charge a model that has just charged (K5)."""

    target: UnitId
    inches: Inches
    near: Gaps = []

    def play(self, scene: Scene) -> Events:
        scene.require_play()
        unit, require = scene.unit(self.unit), scene.table.require
        target = enemy(scene, unit, self.target, shooting=False)
        require_free(scene, unit)
        require(not unit.inside, "K2", f"{unit.name} is inside a building.")
        require("charged" in target.marks, "K5", f"{target.name} has not charged this turn.")
        require("fought" not in target.marks, "K5", "That melee has been fought this turn.")
        require(self.inches <= COUNTER_CHARGE, "K5", f'A counter-charge reaches {COUNTER_CHARGE}".')
        if (yield from passes(scene, unit, "counter-charge", marks=("fell_short",))):
            yield from lock(scene, unit, target, counter=True)


@own(
    ID,
    "climb",
    rolls=harmful({"initiative": 6, **WOUND_ROLLS}),
    example={"unit": "gunner", "way": "down", "inches": 4.5},
)
class Climb(Order):
    """Climb or jump, on an Initiative test. A failure on the way up stays put, and any other falls (K2)."""

    way: Literal["up", "down", "across"]
    inches: Annotated[Inches, Meta(description="The height of the wall, or the width of the gap.")]
    drop: Annotated[Inches | None, Meta(description="How far it would fall, if that is not `inches`.")] = None

    def obey(self, scene: Scene, unit: Unit) -> Events:
        require_free(scene, unit, "shot", "stuck")
        scene.table.require(self.inches <= HIGHEST, "K2", f'Nobody climbs or jumps more than {HIGHEST}".')
        # As with any characteristic test, a 6 fails.
        need = min(5, unit.members[0].profile.i)
        [roll] = scene.table.roll(
            "initiative", 1, f"for {unit.name} to climb: {need} or under", who=luck_of(unit)
        )
        marks = ("climbed",) if roll <= need else ("moved", "stuck")
        yield scene.about(
            unit, UnitTested, test="climbing", need=need, roll=roll, passed=roll <= need, marks=marks
        )
        if roll > need and self.way != "up" and (s := int(self.inches if self.drop is None else self.drop)):
            fall = UnitStrike("the fall", Cause("other"), hit=Hit(s), target=unit.id, why=f'from a {s}" fall')
            yield from land(scene, fall, line_of({unit.id: unit}, [unit.id]), [0])


@own(ID, "enter", example={"unit": "gunner", "building": "bunker", "capacity": 10})
class EnterBuilding(Order):
    """Go into a building, or across into another. All who are in one are one unit (K2)."""

    building: Slug
    capacity: Annotated[Models | None, Meta(description="Needed the first time that it is entered.")] = None

    def obey(self, scene: Scene, unit: Unit) -> Events:
        require_free(scene, unit)
        name = f"the {spoken(self.building)}"
        if (capacity := scene.game.own(Recon).buildings.get(self.building)) is None:
            if (capacity := self.capacity) is None:
                raise Invalid("capacity", f"Say how many models {name} holds.")
            yield BuildingFound(scene.battle, self.building, capacity)
        inside = [
            each for each in scene.game.units.values() if each.inside == self.building and each.id != unit.id
        ]
        scene.table.require(all(each.side == unit.side for each in inside), "K2", f"The enemy holds {name}.")
        scene.table.require(len(inside) < capacity, "K2", f"There is no room left in {name}.")
        yield scene.about(unit, UnitEmbarked, self.building, name)


@own(ID, "leave", example={"unit": "gunner"})
class LeaveBuilding(Order):
    """Come out of a building, and be a unit of one again (K2)."""

    def obey(self, scene: Scene, unit: Unit) -> Events:
        if not unit.inside:
            raise Forbidden("K2", f"{unit.name} is in no building.")
        require_free(scene, unit)
        yield scene.about(unit, UnitEmbarked)
