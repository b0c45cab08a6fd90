"""The order of play, and the passing of turns from side to side."""

from collections.abc import Sequence
from itertools import groupby

from events.battles import TurnStarted
from modes.common.actions import GameAction, shared
from modes.common.events import GameBegan, SideTurnStarted
from modes.common.forces import Side
from modes.common.scene import Scene
from projections.story import counted, listed
from rules.action import Events
from rules.mode import WithModeRolls
from rules.refusals import Forbidden

_MOST_TIES = 10


def roll_off(scene: Scene, sides: Sequence[Side], ties: int = 0) -> list[str]:
    """Highest first. Those who tie roll again, but not for ever: in the end the first to join wins."""
    if len(sides) < 2 or ties == _MOST_TIES:
        return [side.id for side in sides]
    purpose = f"for the roll-off, one each for {listed([side.name for side in sides])}"
    rolls = zip(scene.table.roll("roll_off", len(sides), purpose), sides, strict=True)
    tied = groupby(sorted(rolls, key=lambda each: -each[0]), lambda each: each[0])
    return [id for _, group in tied for id in roll_off(scene, [side for _, side in group], ties + 1)]


@shared(
    "game.begin",
    rolls=WithModeRolls({"roll_off": 6}, "begin"),
    example={"battle": "docks", "dice": {"roll_off": [5, 2]}},
)
class BeginGame(GameAction):
    """Finish setting up, settle the order of play, and start the first turn."""

    def play(self, scene: Scene) -> Events:
        scene.require_setup()
        least = scene.mode.least_teams
        teams = [side for side in scene.game.teams if scene.game.of_side(side.id)]
        if len(teams) < least:
            raise Forbidden(None, f"{scene.mode.name} needs {counted(least, 'team')}. Use “Add team” first.")
        yield from scene.mode.deploy(scene)
        order = scene.mode.order_of_play(scene)
        yield GameBegan(scene.battle, tuple(order), tuple(scene.game.sides[id].name for id in order))
        yield from _start_turn(scene, 1)


def pass_turn(scene: Scene) -> Events:
    """End one side's turn and start the next. A side with nothing left is passed over."""
    scene.require_play()
    yield from scene.clear_blasts()
    yield from scene.mode.end_turn(scene)
    yield from scene.mode.settle(scene)
    game = scene.game
    if game.won:
        return
    size = len(game.order)
    beats = range(game.beat + 1, game.beat + size + 1)
    beat = next((each for each in beats if scene.mode.plays(game, game.order[(each - 1) % size])), beats[0])
    if (turn := (beat - 1) // size + 1) > scene.table.battle.turn:
        if won := scene.mode.at_round_end(scene):
            yield won
            return
        yield TurnStarted(scene.battle, turn)
    yield from _start_turn(scene, beat)
    yield from scene.mode.settle(scene)


def _start_turn(scene: Scene, beat: int) -> Events:
    game = scene.game
    side = game.sides[game.order[(beat - 1) % len(game.order)]]
    yield SideTurnStarted(scene.battle, side.id, side.name, beat)
    yield from scene.mode.start_turn(scene, side)
