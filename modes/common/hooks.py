"""What the common rules ask of a game of units. A game overrides only what differs."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from events.records import Request
from modes.common.checks import TeamReport
from modes.common.events import GameWon
from modes.common.forces import Arm, Side, Unit
from modes.common.hits import Damage, FeelNoPain, Line, Loss, Units, UnitStrike
from modes.common.roster import Roster, Team
from modes.common.state import Game
from rules.action import Events
from rules.mode import Mode

# Always a `Scene`, which holds its game's hooks and so cannot be imported here.
S = TypeVar("S")


class Hooks(Mode, Generic[S]):
    """A value that names a rule, such as `shoots_into_melee`, is None where the game has no such rule.

    A hook that has no default here has one in `Skirmish`.
    """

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
    ignores_wound: ClassVar[tuple[str, ...]] = ()
    # Other names for its weapons, which hold where a unit has none of that very name.
    also_called: ClassVar[Mapping[str, str]] = {}
    # Each action has a button on the console, under its title. This renames some, and None leaves one out.
    buttons: ClassVar[Mapping[str, str | None]] = {}

    def suggested(self, game: Game, type: str, unit: Unit) -> Request:
        """What the form of a unit's action opens with, from the console."""
        return {}

    # Setting up.

    @property
    def checks_teams(self) -> bool:
        return type(self).check_team is not Hooks.check_team

    def check_team(self, roster: Roster) -> TeamReport | None:
        """How a roster stands with the game's limits, if it has any."""
        return None

    def set_table(self, scene: S) -> Events:
        """What is there as the battle starts."""
        yield from ()

    def field(self, scene: S, team: Team) -> Events:
        """Put a team on the table."""
        raise NotImplementedError

    def deploy(self, scene: S) -> Events:
        """What is placed once the teams are known."""
        yield from ()

    def order_of_play(self, scene: S) -> list[str]:
        """The sides' ids, in the order in which they take turns."""
        raise NotImplementedError

    # Turns.

    def plays(self, game: Game, side: str) -> bool:
        return game.sides[side].zombies or any(unit.in_play for unit in game.of_side(side))

    def start_turn(self, scene: S, side: Side) -> Events:
        yield from ()

    def end_turn(self, scene: S) -> Events:
        yield from ()

    def at_round_end(self, scene: S) -> GameWon | None:
        """The result, where the game stops once every side has had this turn."""
        return None

    def winner(self, scene: S) -> GameWon | None:
        """The result, where what has just happened settles it."""
        return None

    def if_stopped(self, scene: S) -> GameWon | None:
        """The result if play stopped now, where the game keeps a score."""
        return None

    # Moving.

    def require_able(self, scene: S, unit: Unit) -> None:
        """Refuse a unit that the game keeps from moving, shooting and charging."""

    def run(self, scene: S, unit: Unit) -> int:
        """How many inches a unit runs."""
        raise NotImplementedError

    def charge_reach(self, scene: S, unit: Unit) -> int | None:
        """How far a unit charges, where the game has fixed that."""
        return None

    def after_falling_back(self, scene: S, unit: Unit, inches: int) -> Events:
        yield from ()

    def flee_to_edge(self, scene: S, unit: Unit) -> Events:
        raise NotImplementedError

    # Attacking.

    def supported(self, scene: S, unit: Unit) -> Unit:
        """A unit with what its friends nearby lend it."""
        return unit

    def require_target(self, scene: S, unit: Unit, target: Unit, *, shooting: bool) -> None:
        """Refuse an attack that the game does not allow."""

    def at_peace(self, scene: S, unit: Unit, other: Unit) -> bool:
        """Whether one unit's blasts leave another unharmed."""
        return False

    def fire_points(self, scene: S, unit: Unit) -> int | None:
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

    def after_blows(self, scene: S, strike: UnitStrike, faces: Sequence[int]) -> Events:
        """What follows from a strike's dice to hit."""
        yield from ()

    def melee_edge(self, side: str, units: Sequence[Unit]) -> int:
        """What a side adds to its wounds in the result of a melee."""
        return 0

    def consolidation(self, unit: Unit) -> int:
        """The sides of the die that a winner consolidates with, or 0."""
        return 6

    def after_loss(self, scene: S, loss: Loss) -> Events:
        """What follows a loss, once the attack that caused it is over."""
        yield from ()

    # The same in every game.

    def no_damage(self, line: Line) -> Damage:
        unit, front = line[0]
        return Damage(0, front.wounds, len(self.packs_of(unit)), unit.items.count(self.rerolls_wound))

    def packs_of(self, unit: Unit) -> list[str]:
        """Its items that each ignore a wound, in the order in which they are spent."""
        return [kind for kind in self.ignores_wound for item in unit.items if item == kind]

    def settle(self, scene: S) -> Events:
        """Deal with the action's losses, and look for a winner."""
        raise NotImplementedError
