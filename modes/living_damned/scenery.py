"""What the Zombie Lord places, and the barrels going off (N2, N7)."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from events.fields import Amount, Name
from events.figures import Profile
from modes.common.actions import (
    GameAction,
    UnitAction,
    own,
    players_of,
)
from modes.common.events import Blast, BlastLanded, UnitFielded
from modes.common.fields import Models
from modes.common.forces import Member, Rank, Unit
from modes.common.scene import SCATTER_ROLLS, Scene
from modes.common.shooting import Firing
from modes.common.teams import HULL_POINTS, next_unit
from modes.living_damned import ID, LORD
from modes.living_damned.state import BarrelBurst, Hold, SceneryPlaced, scenery
from rules.action import Events
from rules.table import Table

MOST = {"barrels": 9, "shrines": 2, "transports": 3}
BARREL_S, BARREL_AP = 5, 4
_HULL = Profile(ws=0, bs=0, s=0, t=0, w=HULL_POINTS, i=0, a=0, ld=0, save=None)


class Wreck(msgspec.Struct):
    """A transport, with the armour that it had when new. Left as it is, it is a Rhino."""

    name: Name = "Rhino"
    armour: Annotated[
        list[Annotated[int, Meta(ge=2, le=20)]],
        Meta(min_length=3, max_length=3, description="Front, side, rear."),
    ] = msgspec.field(default_factory=lambda: [11, 10, 10])
    capacity: Models = 10
    fire_points: Amount = 2


@own(ID, "place", example={"barrels": 6, "shrines": 2, "transports": [{"name": "Rhino"}]})
class PlaceScenery(GameAction):
    """Before the game begins, the Zombie Lord places barrels, shrines and transports (N2, N9)."""

    barrels: Amount = 0
    shrines: Amount = 0
    transports: Annotated[list[Wreck], Meta(max_length=20)] = []
    no_room: Annotated[Amount, Meta(description="Hordes with no legal place, which wait in reserve.")] = 0

    def players(self, table: Table) -> Sequence[str]:
        return players_of(table, LORD)

    def play(self, scene: Scene) -> Events:
        scene.require_setup()
        was = scenery(scene.game)
        totals = (
            was.barrels + self.barrels,
            was.shrines + self.shrines,
            len(was.holds) + len(self.transports),
        )
        for (what, most), total in zip(MOST.items(), totals, strict=True):
            scene.table.require(total <= most, "N2", f"The Zombie Lord places at most {most} {what}.")
        holds = {}
        for wreck in self.transports:
            id, _ = next_unit(scene, "transport")
            front, side, rear = (value - 1 for value in wreck.armour)
            hull = Member("hull", wreck.name, _HULL, HULL_POINTS, armour=(front, side, rear))
            yield UnitFielded(
                scene.battle,
                id,
                f"{wreck.name} {id.rpartition('-')[2]}",
                side=None,
                kind="transport",
                ranks=(Rank(hull),),
            )
            holds[id] = Hold(wreck.capacity, wreck.fire_points)
        yield SceneryPlaced(scene.battle, self.barrels, self.shrines, holds, self.no_room)


def _burst(scene: Scene, by: str) -> Events:
    [radius] = scene.table.roll("radius", 1, "for how far the barrel's blast reaches")
    yield BarrelBurst(scene.battle, max(0, scenery(scene.game).barrels - 1))
    yield BlastLanded(scene.battle, Blast("barrel", BARREL_S, BARREL_AP, by, radius))


def _require_barrel(scene: Scene) -> None:
    scene.table.require(scenery(scene.game).barrels, "N7", "There is no barrel on the table.")


@own(
    ID,
    "shoot_barrel",
    rolls={"to_hit": 6, "radius": 6, **SCATTER_ROLLS},
    example={"unit": "reds", "range": 9},
)
class ShootBarrel(Firing, kw_only=True):
    """Shoot at a barrel. Any hit sets it off, for blast.resolve to finish (N7)."""

    def obey(self, scene: Scene, unit: Unit) -> Events:
        _require_barrel(scene)
        if (yield from self.fire_at_scenery(scene, unit, "a barrel")):
            yield from _burst(scene, unit.id)


@own(ID, "set_off", rolls={"radius": 6}, example={"unit": "reds"})
class SetOffBarrel(UnitAction):
    """A barrel has been caught by this unit's marker, template or blast, and goes off too (N7)."""

    def play(self, scene: Scene) -> Events:
        scene.require_turn(scene.find(self.unit).side)
        _require_barrel(scene)
        yield from _burst(scene, self.unit)
