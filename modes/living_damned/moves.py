"""Charging, and reaching the far edge (N3, N8, N10)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from modes.common.actions import Order, harmful, own, require_mobile
from modes.common.events import UnitPlaced
from modes.common.fields import Gaps
from modes.common.forces import Unit
from modes.common.hits import line_of
from modes.common.melee import Melee
from modes.common.morale import passes
from modes.common.movement import MOVE_ROLLS, ChargeUnit, lock
from modes.common.scene import Scene
from modes.common.volleys import WOUND_ROLLS, attacked, hits_among, land, roll_to_hit
from modes.living_damned import ID
from modes.living_damned.state import scenery
from rules.action import Events

_REAR = 2


@own(
    ID,
    "charge",
    rolls=harmful({"leadership": 6, "to_hit": 6, **MOVE_ROLLS, **WOUND_ROLLS}),
    example={"unit": "horde-1", "target": "reds", "shrine": True},
    odds_panel=True,
)
class ChargeEnemy(ChargeUnit):
    """Charge a unit that is in no melee. A horde takes the nearest, if no shrine stops it (N3, N8)."""

    shrine: Annotated[bool, Meta(description="The target is touching a shrine.")] = False
    near: Gaps = []

    def obey(self, scene: Scene, unit: Unit) -> Events:
        target = self.aim(scene, unit)
        if unit.kind == "horde":
            self._require_nearest(scene, unit, target)
            if self.shrine:
                scene.table.require(scenery(scene.game).shrines, "N8", "There is no shrine on the table.")
                if not (yield from passes(scene, unit, "shrine", marks=("fell_short",))):
                    return
        yield from self.charge(scene, unit, target)

    def _require_nearest(self, scene: Scene, horde: Unit, target: Unit) -> None:
        away = scene.distances(horde.id)
        if (distance := away.get(target.id) if self.distance is None else self.distance) is None:
            return
        for other in scene.within(horde.id, distance):
            free = other.kind == "squad" and other.id != target.id and not (other.foes or other.inside)
            detail = f"{horde.name} must charge the nearest unit, which is {other.name}."
            scene.table.require(not free or away[other.id] == distance, "N3", detail)

    def make_contact(self, scene: Scene, unit: Unit, target: Unit) -> Events:
        """A transport locks nobody: the blows fall at once, on its rear."""
        if target.kind != "transport":
            yield from lock(scene, unit, target)
            return
        units = {
            unit.id: replace(unit, foes=(target.id,), marks=unit.marks | {"charged": None}),
            target.id: target,
        }
        melee = Melee(scene, units, bites=False)
        for strike in (strike for step in melee.steps() for strike in melee.strikes(units, step)):
            if line := line_of(scene.units(), [target.id]):
                hits = hits_among(strike, roll_to_hit(scene, strike))
                yield attacked(scene, strike, len(hits), ("charged",))
                yield from land(scene, strike._replace(hit=strike.hit._replace(facing=_REAR)), line, hits)


@own(ID, "escape", example={"unit": "reds"})
class ReachEdge(Order):
    """A unit has reached the Zombie Lord's edge, and wins (N10)."""

    KINDS = ("squad",)

    def obey(self, scene: Scene, unit: Unit) -> Events:
        require_mobile(scene, unit, "N10")
        yield scene.about(unit, UnitPlaced, "escaped", "at the Zombie Lord's edge")
