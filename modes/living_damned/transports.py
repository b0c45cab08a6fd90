"""Riding in a wreck (N9)."""

from modes.common.actions import Order, harmful, own, require_free, require_outside
from modes.common.events import UnitEmbarked, UnitMoved
from modes.common.fields import UnitId
from modes.common.forces import Unit
from modes.common.hits import Cause
from modes.common.losses import wipe_out
from modes.common.scene import Scene, luck_of
from modes.living_damned import ID
from modes.living_damned.state import scenery
from rules.action import Events
from rules.refusals import Forbidden


@own(ID, "embark", example={"unit": "reds", "transport": "transport-1"})
class BoardWreck(Order):
    """Get into an empty transport. A model on a 40 mm base takes two places (N9)."""

    KINDS = ("squad",)

    transport: UnitId

    def obey(self, scene: Scene, unit: Unit) -> Events:
        transport, require = scene.unit(self.transport, "transport"), scene.table.require
        require_free(scene, unit, "shot")
        require_outside(scene, unit, "N9")
        taken = any(each.inside == transport.id for each in scene.game.units.values())
        require(not taken, "N9", f"{transport.name} is taken.")
        places = sum(each.places for each in unit.standing)
        room = scenery(scene.game).holds[transport.id].capacity
        require(
            places <= room, "N9", f"{unit.does('needs')} {places} places, and {transport.name} has {room}."
        )
        yield scene.about(unit, UnitEmbarked, transport.id, transport.name)


def _ride(scene: Scene, unit: Unit) -> Unit:
    if not unit.inside:
        raise Forbidden("N9", f"{unit.does('is')} in no transport.")
    return scene.unit(unit.inside)


@own(ID, "disembark", example={"unit": "reds"})
class LeaveWreck(Order):
    """Get out of a transport (N9)."""

    def obey(self, scene: Scene, unit: Unit) -> Events:
        _ride(scene, unit)
        yield scene.about(unit, UnitEmbarked)


@own(ID, "drive", rolls=harmful({"move": 6}), example={"unit": "reds", "dice": {"move": [4]}})
class DriveWreck(Order):
    """Drive a unit's transport D6". A 1 wrecks it, and they get out (N9)."""

    def obey(self, scene: Scene, unit: Unit) -> Events:
        transport = _ride(scene, unit)
        require_free(scene, unit, "shot")
        scene.table.require("moved" not in transport.marks, "N9", f"{transport.name} has moved this turn.")
        [inches] = scene.table.roll(
            "move", 1, f"for {transport.name} to keep going", who=luck_of(unit), need=2
        )
        if inches == 1:
            yield from wipe_out(scene, transport.id, Cause("other"))
        else:
            yield scene.about(transport, UnitMoved, "drive", inches, ("moved",))
            yield scene.about(unit, UnitMoved, "ride", inches, ("moved",))
