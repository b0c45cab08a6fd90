"""The zombies' turn, which the tracker plays (H4 to H6)."""

from collections.abc import Generator, Sequence
from itertools import cycle
from typing import Literal, get_args

from events.base import Event
from events.figures import Profile
from modes.common.actions import UnitAction, own
from modes.common.events import UnitFielded, UnitPlaced
from modes.common.fighting import FIGHT_ROLLS, fight, melee_of
from modes.common.forces import Place, mob
from modes.common.movement import lock
from modes.common.scene import SCATTER_ROLLS, Scene
from modes.common.state import game_in
from modes.common.teams import next_unit
from modes.zombie_night import ID, ZOMBIES
from modes.zombie_night.events import EdgeUsed, PickDue, ZombiesShambled
from modes.zombie_night.state import Night
from rules.action import Events
from rules.mode import Rolls
from rules.refusals import Forbidden
from rules.table import Table

Entrance = Literal["start", "left", "opposite", "right", "centre"]

EMBARKING = 2
_RULES = ("fearless", "feel_no_pain", "rending")
PACK = mob("zombie", Profile(ws=2, bs=0, s=3, t=3, w=1, i=1, a=1, ld=5, save=None), 5, *_RULES)
BOSS = mob("Boss", Profile(ws=3, bs=0, s=4, t=4, w=3, i=2, a=3, ld=6, save=5), 1, *_RULES, "eternal_warrior")
_EDGES = {
    "start": "the starting edge",
    "left": "the edge to the left of the start",
    "opposite": "the edge opposite the start",
    "right": "the edge to the right of the start",
}
_NEAREST = ("nearest", "second nearest", "third nearest")

TURN_ROLLS: Rolls = {"respawn": 6, "shamble": 6, "boss": None, **SCATTER_ROLLS, **FIGHT_ROLLS}


def new_pack(scene: Scene, where: str = "", place: Place = "table") -> UnitFielded:
    return UnitFielded(
        scene.battle, *next_unit(scene, "zombies"), ZOMBIES, "zombies", (PACK,), place=place, where=where
    )


def _way_in(scene: Scene, entrance: Entrance) -> Generator[Event, None, str]:
    """H5: those who follow by one edge in a turn line up with the second nearest squad, and so on."""
    if entrance != "centre":
        game = scene.game
        free = sum(not squad.foes for squad in game.on_table("squad"))
        earlier = game.own(Night).edges_used(game).count(entrance) % max(1, free)
        nearest = _NEAREST[earlier] if earlier < len(_NEAREST) else f"{earlier + 1}th nearest"
        yield EdgeUsed(scene.battle, entrance)
        return f"in from {_EDGES[entrance]}, in line with the {nearest} unengaged squad"
    scatter = scene.scatter(3, "their arrival", always=True)
    return f"""{scatter.inches}" from the centre, towards {scatter.hour} o'clock"""


def take_turn(scene: Scene) -> Events:
    yield from _rise(scene)
    squads = scene.game.on_table("squad")
    only, ignored = (tuple(each.name for each in squads if mark in each.marks) for mark in ("bile", "shades"))
    inches = sum(scene.table.roll("shamble", 2, "for how far all the zombies move"))
    yield ZombiesShambled(scene.battle, inches, only, tuple(name for name in ignored if name not in only))
    yield from _bosses_charge(scene)


def _rise(scene: Scene) -> Events:
    """H5: each 6 in a turn goes to the next squad, counting from the back."""
    choosers = cycle(scene.game.own(Night).furthest_first(scene.game))
    while scene.game.pool >= PACK.count:
        yield scene.pool(-PACK.count)
        [face] = scene.table.roll("respawn", 1, "for where five of the dead return")
        if face < 6:
            yield new_pack(scene, (yield from _way_in(scene, get_args(Entrance)[face - 1])))
        elif chooser := next(choosers, None):
            yield (pack := new_pack(scene, place="reserve"))
            yield PickDue(scene.battle, pack.unit, pack.name, chooser.id, chooser.name)
        else:
            yield new_pack(scene, (yield from _way_in(scene, "start")))


def _bosses_charge(scene: Scene) -> Events:
    """A boss charges a squad that is in embarking range of its helicopter (H6)."""
    night = scene.game.own(Night)
    for helicopter, boss in enumerate(map(scene.find, night.bosses), 1):
        places = ((squad, night.position(squad.id)) for squad in scene.game.on_table("squad"))
        prey = [squad for squad, at in places if at.helicopter == helicopter and at.inches <= EMBARKING]
        if boss.on_table and not boss.foes and prey:
            face = 1
            if len(prey) > 1:
                chart = ", ".join(f"{face} {squad.name}" for face, squad in enumerate(prey, 1))
                [face] = scene.table.roll(
                    "boss", 1, f"for who {boss.name} charges ({chart})", sides=len(prey)
                )
            yield from lock(scene, boss, prey[face - 1])


def finish_turn(scene: Scene) -> Events:
    """The zombies fight wherever the table has not done it for them."""
    for pack in [unit for unit in scene.game.of_side(ZOMBIES) if unit.place == "reserve"]:
        scene.table.require_live(False, "H5", f"First pick the way in for {pack.name}, with “Pick entrance”.")
        yield scene.about(pack, UnitPlaced, "table", (yield from _way_in(scene, "start")))
    for id in [unit.id for unit in scene.game.of_side(ZOMBIES) if unit.foes]:
        if scene.find(id).foes and not any(
            "fought" in scene.find(each).marks for each in scene.game.melee(id)
        ):
            yield from fight(melee_of(scene, id))


@own(ID, "pick", rolls=SCATTER_ROLLS, example={"unit": "zombies-5", "entrance": "left"})
class PickEntrance(UnitAction):
    """After a 6 on the chart, the player whose pick it is says where these zombies return (H5)."""

    entrance: Entrance

    def players(self, table: Table) -> Sequence[str]:
        game = game_in(table.campaign, table.battle_id)
        if game and isinstance(game.extras, Night) and (squad := game.extras.picks.get(self.unit)):
            return game.players(squad)
        return super().players(table)

    def play(self, scene: Scene) -> Events:
        scene.require_play()
        if (pack := scene.find(self.unit)).place != "reserve":
            raise Forbidden("H5", f"{pack.does('is')} not waiting to return.")
        yield scene.about(pack, UnitPlaced, "table", (yield from _way_in(scene, self.entrance)))
