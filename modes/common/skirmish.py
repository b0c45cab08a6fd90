"""How a game of units is declared, and how it takes its place in a battle."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta

from events.battles import Tally
from modes.common.actions import GameAction
from modes.common.events import GameOpened, GameWon, UnitPlaced
from modes.common.forces import Unit
from modes.common.hooks import Hooks
from modes.common.losses import follow_figures, follow_survivors
from modes.common.movement import roll_inches
from modes.common.roster import Team
from modes.common.scene import Scene
from modes.common.state import game_in
from modes.common.tallies import credits_of
from modes.common.teams import field_squad
from modes.common.turns import pass_turn, roll_off
from rules.action import Action, Events
from rules.mode import ModeOptions, Victory, mode
from rules.table import Table


class SkirmishOptions(ModeOptions, frozen=True, kw_only=True):
    """What every game with zombies lets a battle choose."""

    bites: Annotated[bool, Meta(description="Its zombies bite, as in Infestation (M3, I1, I2).")] = False


class Skirmish(Hooks[Scene]):
    """A game of units. These are the defaults that need the common rules, and `Hooks` has the rest."""

    def field(self, scene: Scene, team: Team) -> Events:
        return field_squad(scene, team)

    def order_of_play(self, scene: Scene) -> list[str]:
        """The teams roll off, and the zombies go last."""
        zombies = [side.id for side in scene.game.sides.values() if side.zombies]
        return [*roll_off(scene, scene.game.teams), *zombies]

    def run(self, scene: Scene, unit: Unit) -> int:
        return roll_inches(scene, unit, 1)

    def flee_to_edge(self, scene: Scene, unit: Unit) -> Events:
        yield scene.about(unit, UnitPlaced, "fled")

    def settle(self, scene: Scene) -> Events:
        while scene.losses and scene.game.stage == "play":
            yield from self.after_loss(scene, scene.losses.pop(0))
        if scene.game.stage == "play" and (won := self.winner(scene)):
            yield won

    def begin(self, table: Table) -> Events:
        yield GameOpened(table.battle.id)
        yield from self.set_table(Scene(table))

    def next_turn(self, table: Table) -> Events:
        return pass_turn(Scene(table))

    def conduct(self, table: Table, action: Action) -> Events:
        if game_in(table.campaign, table.battle_id):
            # The campaign's clock belongs to no battle, and may have turned somebody since the last action.
            yield from follow_survivors(Scene(table))
        if isinstance(action, GameAction):
            yield from action.decide(table)
            return
        before = {id: table.campaign.survivors[id].profile for id in table.battle.survivors}
        yield from action.decide(table)
        if game_in(table.campaign, table.battle_id):
            scene = Scene(table)
            yield from follow_figures(scene, before)
            yield from follow_survivors(scene)
            yield from self.settle(scene)

    def to_play(self, table: Table) -> Sequence[str]:
        game = game_in(table.campaign, table.battle_id)
        return game.players(game.active) if game else ()

    def victory(self, table: Table) -> Victory | None:
        game = game_in(table.campaign, table.battle_id)
        if game is None or game.stage == "setup":
            return None
        won = game.won or self.if_stopped(Scene(table))
        return Victory(won.result, won.players, won.survivors, won.points, bool(game.won)) if won else None

    def credits(self, table: Table) -> dict[str, Tally]:
        game = game_in(table.campaign, table.battle_id)
        return credits_of(table.campaign, game) if game else {}


def victory_for(
    scene: Scene, side: str | None, result: str, points: Mapping[str, int] | None = None
) -> GameWon:
    """With no side, it is a draw."""
    game, scored = scene.game, dict(points or {})
    if side is None:
        return GameWon(scene.battle, result, points=scored)
    players = () if game.sides[side].automatic else tuple(game.players(side))
    survivors = [each.survivor for unit in game.of_side(side) for each in unit.members if each.survivor]
    return GameWon(
        scene.battle, result, sides=(side,), players=players, survivors=tuple(survivors), points=scored
    )


S = TypeVar("S", bound=Skirmish)


def skirmish(cls: type[S]) -> type[S]:
    """Declare a game of units. It has every shared action but those that its `instead` replaces."""
    own = dict(cls.instead)
    cls.instead = {
        "shoot": own.get("unit.shoot", "unit.shoot"),
        "fight": own.get("unit.fight", "unit.fight"),
    } | own
    return mode(cls)
