"""Friends near a model that is shot dead test Leadership, or go to ground (K3)."""

from modes.common.actions import UnitAction, own
from modes.common.fields import Gaps
from modes.common.forces import Unit
from modes.common.hits import Loss
from modes.common.morale import passes, pin
from modes.common.scene import Scene
from modes.kill_team import ID
from rules.action import Events

NERVE = 3


def _is_steady(unit: Unit) -> bool:
    return bool(unit.fearless or unit.foes or {"pinned", "fleeing"} & set(unit.marks))


def _test(scene: Scene, unit: Unit) -> Events:
    if not (yield from passes(scene, unit, "nerve")):
        yield pin(scene, unit)


def after_death(scene: Scene, loss: Loss) -> Events:
    dead, how = loss.before, loss.cause.how
    friends = [unit for unit in scene.game.of_side(dead.side) if unit.on_table]
    measured = scene.distances(dead.id)
    # A wound that the enemy deals outside a melee, with no dice, was a shot too.
    shot = how == "shooting" or (how == "other" and loss.cause.unit and not dead.foes)
    if shot and not any(each.id in measured for each in friends) and not all(map(_is_steady, friends)):
        scene.table.warn(f'Any friend within {NERVE}" of {dead.name} must test their nerve.')
    for friend in scene.within(dead.id, NERVE) if how == "shooting" else ():
        if friend.side == dead.side and not _is_steady(friend := scene.unit(friend.id)):
            yield from _test(scene, friend)


@own(ID, "nerve", rolls={"leadership": 6}, example={"unit": "boy-2"})
class NerveTest(UnitAction):
    """Test the nerve of a model near a friend who was shot dead, where the shot did not name it (K3)."""

    near: Gaps = []

    def play(self, scene: Scene) -> Events:
        scene.require_play()
        unit = scene.unit(self.unit)
        detail = f"{unit.name} is Fearless, fighting, down or fleeing, and takes no such test."
        scene.table.require(not _is_steady(unit), "K3", detail)
        yield from _test(scene, unit)
