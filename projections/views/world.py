"""What there is besides the models, as the API shows it."""

import msgspec
from msgspec.structs import astuple

from events.campaign.locations import Location
from events.core.positions import Point
from events.equipment.stash import Goods, Suit
from events.horde import Barrier, Compass, Lure, WindStrength
from projections.state.world import World
from projections.views.models import WeaponView


class WindView(msgspec.Struct):
    towards: Compass
    strength: WindStrength


class SoundView(msgspec.Struct):
    kind: Lure
    by: str | None
    at: Point | None


class SceneView(msgspec.Struct):
    """`noises` wait for the zombies, who last moved in the turn `zombies_moved`."""

    location: str | None
    wind: WindView | None
    noises: list[SoundView]
    zombies_moved: int


class StashView(msgspec.Struct):
    """`ammo` counts reloads by weapon type, and `items` anything else by name."""

    weapons: dict[str, WeaponView]
    ammo: dict[str, int]
    armour: list[Suit]
    items: dict[str, int]


class PlaceView(Location, frozen=True, omit_defaults=False):
    """`x` and `y` run from 0 to 100, from the map's top left. `yields` go to its holder at each midnight."""


class WorldView(msgspec.Struct):
    """`stashes` is by party ("" for those in none) and `scenes` by open battle.

    Each of the `shambles` lists groups that move as one. `baffled` groups have stopped at an obstacle.
    """

    locations: dict[str, PlaceView]
    stashes: dict[str, StashView]
    scenes: dict[str, SceneView]
    positions: dict[str, Point]
    shambles: list[list[str]]
    baffled: dict[str, Barrier]
    map_picture: str | None


def _stash_view(stash: Goods) -> StashView:
    weapons = {id: WeaponView(w.type, w.status, w.spent, w.canisters) for id, w in stash.weapons.items()}
    return StashView(weapons, stash.ammo, list(stash.armour), stash.items)


def _scene_view(world: World, battle: str) -> SceneView:
    scene, wind = world.scene(battle), world.winds.get(battle)
    return SceneView(
        scene.location,
        WindView(wind.towards, wind.strength) if wind else None,
        [SoundView(sound.kind, sound.by, sound.at) for sound in scene.sounds],
        scene.zombies_moved,
    )


def world_view(world: World) -> WorldView:
    return WorldView(
        locations={id: PlaceView(*astuple(each)) for id, each in world.locations.items()},
        stashes={party: _stash_view(stash) for party, stash in world.stashes.items()},
        scenes={battle: _scene_view(world, battle) for battle in (*world.scenes, *world.winds)},
        positions=world.positions,
        shambles=[list(groups) for groups in world.shambles],
        baffled={id: blocked.obstacle for id, blocked in world.baffled.items()},
        map_picture=world.map_picture,
    )
