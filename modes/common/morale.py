"""Leadership: pinning, falling back and rallying (M1, M2)."""

from collections.abc import Generator
from typing import Annotated

from msgspec import Meta

from events.base import Event
from modes.common.actions import UnitAction, shared
from modes.common.events import UnitMoved, UnitTested
from modes.common.fields import Gaps
from modes.common.forces import Unit
from modes.common.scene import Scene, over_average
from rules.action import Events
from rules.refusals import Forbidden

MORALE_ROLLS = dict.fromkeys(("leadership", "fall_back", "reroll"), 6)
ALWAYS_PASSES = 2
HEAVY_LOSSES = 4


def leadership_need(unit: Unit, margin: int = 0) -> int:
    """A double 1 passes, however badly a melee was lost."""
    return max(ALWAYS_PASSES, unit.leadership - margin)


def passes(
    scene: Scene, unit: Unit, test: str, margin: int = 0, *, suffix: str = "", marks: tuple[str, ...] = ()
) -> Generator[Event, None, bool]:
    """A Leadership test. `marks` are set if it fails."""
    need = leadership_need(unit, margin)
    purpose = f"for the {test} test of {unit.name}: {need} or under"
    roll = sum(scene.roll_for(unit, f"leadership{suffix}", 2, purpose, poor=lambda faces: sum(faces) > need))
    yield scene.about(
        unit, UnitTested, test, need, roll, passed=roll <= need, marks=() if roll <= need else marks
    )
    return roll <= need


def pin(scene: Scene, unit: Unit) -> Event:
    """It stays down to the end of its next turn."""
    return scene.mark(unit, "pinned", scene.game.next_beat(unit.side))


def fall_back(scene: Scene, unit: Unit, suffix: str = "") -> Events:
    purpose = f"for how far {unit.does('falls')} back"
    inches = sum(scene.roll_for(unit, f"fall_back{suffix}", 2, purpose, poor=over_average))
    yield from scene.unmark(unit, "pinned")
    if "fleeing" not in unit.marks:
        yield scene.mark(unit, "fleeing")
    yield scene.about(unit, UnitMoved, "fall_back", inches, ("moved",))
    yield from scene.mode.after_falling_back(scene, unit, inches)


def under_fire(scene: Scene) -> Events:
    """A quarter lost to shooting tests morale, and a pinning wound tests pinning. A melee heeds neither."""
    for loss in scene.losses:
        if loss.cause.how != "shooting" or not scene.find(loss.before.id).on_table:
            continue
        unit = scene.unit(loss.before.id)
        if unit.fearless or loss.before.foes or "fleeing" in unit.marks:
            continue
        if loss.pinning and "pinned" not in unit.marks and not (yield from passes(scene, unit, "pinning")):
            yield pin(scene, unit)
        if loss.killed * HEAVY_LOSSES >= loss.before.count and not (yield from passes(scene, unit, "morale")):
            yield from fall_back(scene, unit)


@shared("unit.rally", rolls=MORALE_ROLLS, example={"unit": "reds"})
class RallyUnit(UnitAction):
    """A fleeing unit tests Leadership in its turn, and falls back again if it fails."""

    at_edge: Annotated[bool, Meta(description="It has reached its table edge, in anyone's turn.")] = False
    near: Gaps = []

    def play(self, scene: Scene) -> Events:
        scene.require_play()
        unit = scene.unit(self.unit)
        if "fleeing" not in unit.marks:
            raise Forbidden("M1", f"{unit.does('is')} not fleeing.")
        if self.at_edge:
            yield from scene.mode.flee_to_edge(scene, unit)
            return
        scene.require_turn(unit.side)
        scene.table.require("moved" not in unit.marks, "M1", f"{unit.does('has')} fallen back this turn.")
        if (yield from passes(scene, unit, "rally")):
            yield from scene.unmark(unit, "fleeing")
        else:
            yield from fall_back(scene, unit)
