"""The rules that a game of units has unless it says otherwise. A game overrides only what differs."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta

import modes.common.fighting
import modes.common.outcomes  # noqa: F401 - SHARED must be full before a game is declared
from modes.common.actions import SHARED, GameAction
from modes.common.checks import TeamReport
from modes.common.events import GameOpened, GameWon, UnitPlaced
from modes.common.forces import Arm, Side, Unit
from modes.common.hits import Damage, FeelNoPain, Line, Units, UnitStrike
from modes.common.losses import follow_survivors
from modes.common.movement import roll_inches
from modes.common.roster import Roster
from modes.common.scene import Loss, Scene
from modes.common.state import Game, game_in
from modes.common.teams import Team, field_squad
from modes.common.turns import pass_turn, roll_off
from rules.action import Action, Events
from rules.mode import Mode, ModeOptions, Victory, mode
from rules.table import Table


class SkirmishOptions(ModeOptions, frozen=True, kw_only=True):
    """What every game with zombies lets a battle choose."""

    bites: Annotated[bool, Meta(description="Its zombies bite, as in Infestation (M3, I1, I2).")] = False


class Skirmish(Mode):
    """A value that names a rule, such as `shoots_into_melee`, is None where the game has no such rule."""

    musters_everyone = False
    least_teams: ClassVar[int] = 1
    most_teams: ClassVar[int] = 20
    arms: ClassVar[Mapping[str, Arm]] = {}
    pain: ClassVar[FeelNoPain] = FeelNoPain()
    no_retreat: ClassVar[bool] = True
    shoots_into_melee: ClassVar[str | None] = None
    bars_deep_strike: ClassVar[str | None] = None
    # The items, if any, that are spent by themselves to re-roll a to-wound die and to ignore a wound.
    rerolls_wound: ClassVar[str] = ""
    ignores_wound: ClassVar[str] = ""

    # Setting up.

    @property
    def checks_teams(self) -> bool:
        return type(self).check_team is not Skirmish.check_team

    def check_team(self, roster: Roster) -> TeamReport | None:
        """How a roster stands with the game's limits, if it has any."""
        return None

    def set_table(self, scene: Scene) -> Events:
        """What is there as the battle starts."""
        yield from ()

    def field(self, scene: Scene, team: Team) -> Events:
        """Put a team on the table."""
        yield from field_squad(scene, team)

    def deploy(self, scene: Scene) -> Events:
        """What is placed once the teams are known."""
        yield from ()

    def order_of_play(self, scene: Scene) -> list[str]:
        """The teams roll off, and the zombies go last."""
        zombies = [side.id for side in scene.game.sides.values() if side.zombies]
        return [*roll_off(scene, scene.game.teams), *zombies]

    # Turns.

    def plays(self, game: Game, side: str) -> bool:
        return game.sides[side].zombies or any(unit.in_play for unit in game.of_side(side))

    def start_turn(self, scene: Scene, side: Side) -> Events:
        yield from ()

    def end_turn(self, scene: Scene) -> Events:
        yield from ()

    def at_round_end(self, scene: Scene) -> GameWon | None:
        """The result, where the game stops once every side has had this turn."""
        return None

    def winner(self, scene: Scene) -> GameWon | None:
        """The result, where what has just happened settles it."""
        return None

    # Moving.

    def require_able(self, scene: Scene, unit: Unit) -> None:
        """Refuse a unit that the game keeps from moving, shooting and charging."""

    def run(self, scene: Scene, unit: Unit) -> int:
        return roll_inches(scene, unit, 1)

    def charge_reach(self, scene: Scene, unit: Unit) -> int | None:
        """How far a unit charges, where the game has fixed that."""
        return None

    def after_falling_back(self, scene: Scene, unit: Unit, inches: int) -> Events:
        yield from ()

    def flee_to_edge(self, scene: Scene, unit: Unit) -> Events:
        yield scene.about(unit, UnitPlaced, "fled")

    # Attacking.

    def supported(self, scene: Scene, unit: Unit) -> Unit:
        """A unit with what its friends nearby lend it."""
        return unit

    def require_target(self, scene: Scene, unit: Unit, target: Unit, *, shooting: bool) -> None:
        """Refuse an attack that the game does not allow."""

    def at_peace(self, scene: Scene, unit: Unit, other: Unit) -> bool:
        """Whether one unit's blasts leave another unharmed."""
        return False

    def fire_points(self, scene: Scene, unit: Unit) -> int | None:
        """The most models that can shoot, if there is a limit."""
        return None

    def wield(self, unit: Unit, arm: Arm, target: Unit | None) -> Arm:
        """A weapon as it is in these hands against this target."""
        return arm

    def cover(self, unit: Unit, cover: int | None) -> int | None:
        return cover

    def victims(self, game: Game, units: Units, attacker: Unit, target: Unit, *, melee: bool) -> list[str]:
        """The units that the hits on a target fall on, in order."""
        return [target.id]

    def after_blows(self, scene: Scene, strike: UnitStrike, faces: Sequence[int]) -> Events:
        """What follows from a strike's dice to hit."""
        yield from ()

    def melee_edge(self, side: str, units: Sequence[Unit]) -> int:
        """What a side adds to its wounds in the result of a melee."""
        return 0

    def consolidation(self, unit: Unit) -> int:
        """The sides of the die that a winner consolidates with, or 0."""
        return 6

    def after_loss(self, scene: Scene, loss: Loss) -> Events:
        """What follows a loss, once the attack that caused it is over."""
        yield from ()

    # The same in every game.

    def fresh_toll(self, line: Line) -> Damage:
        unit, front = line[0]
        return Damage(
            0, front.wounds, unit.items.count(self.ignores_wound), unit.items.count(self.rerolls_wound)
        )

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
        yield from action.decide(table)
        if not isinstance(action, GameAction) and game_in(table.campaign, table.battle_id):
            scene = Scene(table)
            yield from follow_survivors(scene)
            yield from self.settle(scene)

    def to_play(self, table: Table) -> Sequence[str]:
        game = game_in(table.campaign, table.battle_id)
        return game.players(game.active) if game else ()

    def victory(self, table: Table) -> Victory | None:
        game = game_in(table.campaign, table.battle_id)
        won = game.won if game else None
        return Victory(won.result, won.players, won.survivors, won.points) if won else None


def victory_for(
    scene: Scene, side: str | None, result: str, points: Mapping[str, int] | None = None
) -> GameWon:
    """With no side, it is a draw."""
    game, scored = scene.game, dict(points or {})
    if side is None:
        return GameWon(scene.battle, result, points=scored)
    players = () if game.sides[side].automatic else tuple(game.players(side))
    survivors = [each.survivor for unit in game.of_side(side) for each in unit.members if each.survivor]
    return GameWon(scene.battle, result, (side,), players, tuple(survivors), scored)


S = TypeVar("S", bound=Skirmish)


def skirmish(cls: type[S]) -> type[S]:
    """Declare a game of units. It has every shared action but those that its `instead` replaces."""
    own = dict(cls.instead)
    cls.instead = {
        "shoot": own.get("unit.shoot", "unit.shoot"),
        "fight": own.get("unit.fight", "unit.fight"),
    } | own
    for name, games in SHARED.items():
        if name not in own:
            games.append(cls.id)
    return mode(cls)
