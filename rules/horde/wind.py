"""The wind, and the scent that it carries (Z12)."""

from typing import Annotated, get_args

from msgspec import Meta

from events.core.positions import Point
from events.horde import Compass, Wind, WindChanged, WindStrength
from rules.action import Action, Events, Who, action
from rules.core.positions import COMPASS, ONE_POINT, bearing, degrees_of
from rules.fields import BattleId
from rules.mode import INFESTATION, Rolls
from rules.table import Table

SCENT: dict[WindStrength, float] = {"still": 0, "moderate": 12, "strong": 18}
WIND_ROLLS: Rolls = {"wind_direction": len(COMPASS), "wind_shift": 6, "wind": 6}
_SHIFTS = {1: -1, 6: 1}


def roll_direction(table: Table, name: str, purpose: str) -> Compass:
    [face] = table.roll(name, 1, f"{purpose} (1 north, then clockwise)", sides=len(COMPASS))
    return COMPASS[face - 1]


def blow(
    table: Table, *, asked: bool, towards: Compass | None = None, strength: WindStrength | None = None
) -> Events:
    """Settle this turn's wind, rolling for what is neither given nor already known."""
    battle = table.battle
    last = table.campaign.world.winds.get(battle.id)
    if last and last.turn == battle.turn:
        towards, strength = towards or last.towards, strength or last.strength
    elif last and not towards:
        [face] = table.roll("wind_shift", 1, "for a shift in the wind (1 anticlockwise, 6 clockwise)")
        towards = COMPASS[(COMPASS.index(last.towards) + _SHIFTS.get(face, 0)) % len(COMPASS)]
    towards = towards or roll_direction(table, "wind_direction", "for the way that the wind blows")
    if not strength:
        [face] = table.roll("wind", 1, "for the wind (1-2 still, 3-4 moderate, 5-6 strong)")
        strengths: tuple[WindStrength, ...] = get_args(WindStrength)
        strength = strengths[(face - 1) // 2]
    if (wind := Wind(towards, strength, battle.turn, asked)) != last:
        yield WindChanged(battle.id, wind, SCENT[strength])


def is_downwind(wind: Wind, prey: Point, zombies: Point) -> bool:
    """Ruling: within one point of the compass of the way that it blows."""
    return abs((bearing(prey, zombies) - degrees_of(wind.towards) + 180) % 360 - 180) <= ONE_POINT


def blow_each_turn(table: Table) -> Events:
    if (wind := table.campaign.world.winds.get(table.battle.id)) and wind.every_turn:
        yield from blow(table, asked=True)


@action(
    "wind.set",
    who=Who.TABLE,
    modes=INFESTATION,
    rolls=WIND_ROLLS,
    example={"battle": "docks", "towards": "NE", "dice": {"wind": [4]}},
)
class SetWind(Action, kw_only=True):
    """Set this turn's wind. What is left out is rolled, unless this turn already has it (Z12)."""

    battle: BattleId
    towards: Annotated[Compass | None, Meta(description="The way that it blows.")] = None
    strength: WindStrength | None = None
    every_turn: Annotated[bool, Meta(description="Whether turn.next rolls it from now on.")] = True

    def decide(self, table: Table) -> Events:
        yield from blow(table, asked=self.every_turn, towards=self.towards, strength=self.strength)
