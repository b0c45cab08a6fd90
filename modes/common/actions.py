"""What the actions of units have in common: finding their battle, whose they are, and when."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from events.records import Request
from modes.common.fields import Gap, UnitId
from modes.common.forces import Unit
from modes.common.hooks import Hooks
from modes.common.scene import Scene
from modes.common.state import game_in
from projections.state.campaign import Campaign
from rules.action import Action, Events, Who, action
from rules.mode import MODES, WithModeRolls
from rules.refusals import Invalid
from rules.table import Table

A = TypeVar("A", bound=Action)


class GamesSharing(Collection[str]):
    """The ids of the games of units that have no action of their own in place of this one."""

    def __init__(self, type_name: str) -> None:
        self._type = type_name

    def __contains__(self, id: object) -> bool:
        game = MODES.get(str(id))
        return isinstance(game, Hooks) and self._type not in game.instead

    def __iter__(self) -> Iterator[str]:
        return (id for id in MODES if id in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def harmful(rolls: Mapping[str, int | None]) -> WithModeRolls:
    """The rolls of an action that can cause a loss: its own, and those that games make after harm."""
    return WithModeRolls(rolls, "harm")


def shared(type_name: str, *, example: Request, **more: Any) -> Callable[[type[A]], type[A]]:
    """Declare an action for every game of units that has none of its own for the job."""
    return action(type_name, who=Who.OWN | Who.TABLE, example=example, modes=GamesSharing(type_name), **more)


def own(mode: str, name: str, *, example: Request, **more: Any) -> Callable[[type[A]], type[A]]:
    """Declare an action of one game. Its type starts with the game's id."""
    return action(f"{mode}.{name}", who=Who.OWN | Who.TABLE, example=example, modes=(mode,), **more)


def players_of(table: Table, side: str | None = None) -> Sequence[str]:
    """Those who command a side of the action's game, or any side. Another game may not have that side."""
    game = game_in(table.campaign, table.battle_id)
    return game.players(side) if game and (side is None or side in game.sides) else ()


class GameAction(Action):
    """An action in a game of units. Afterwards the game deals with any losses, and looks for a winner."""

    def play(self, scene: Scene) -> Events:
        raise NotImplementedError

    def gaps(self) -> Sequence[Gap]:
        """The distances that came with it, which are in `near` if it has such a field."""
        return getattr(self, "near", ())

    def decide(self, table: Table) -> Events:
        scene = Scene(table, self.gaps())
        yield from self.play(scene)
        yield from scene.mode.settle(scene)

    def players(self, table: Table) -> Sequence[str]:
        return players_of(table)

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        if self.battle:
            return {}
        games = {id: game for id in campaign.battles if (game := game_in(campaign, id))}
        suited = [id for id in games if campaign.battles[id].mode in self.DECLARED.modes] or list(games)
        unit = getattr(self, "unit", "")
        found = [id for id in suited if games[id].knows(unit)] or suited
        found = [id for id in found if not campaign.battles[id].paused] or found
        if len(found) > 1:
            raise Invalid("battle", f"Name the battle: it could be {' or '.join(found)}.")
        return {"battle": found[0]} if found else {}


class UnitAction(GameAction):
    """An action by one unit, which its own player may take."""

    unit: UnitId

    def players(self, table: Table) -> Sequence[str]:
        if (game := game_in(table.campaign, table.battle_id)) is None:
            return ()
        return game.commanders(Scene(table).find(self.unit))


class Order(UnitAction):
    """What a unit on the table does in its own side's turn. `KINDS` limits which units can."""

    KINDS: ClassVar[tuple[str, ...]] = ()

    def obey(self, scene: Scene, unit: Unit) -> Events:
        raise NotImplementedError

    def play(self, scene: Scene) -> Events:
        scene.require_turn(scene.find(self.unit).side)
        unit = scene.unit(self.unit, *self.KINDS)
        yield from scene.clear_blasts()
        yield from self.obey(scene, unit)


_BUSY = {
    "pinned": "has gone to ground",
    "fleeing": "is fleeing",
    "moved": "has moved this turn",
    "ran": "has run this turn",
    "shot": "has no shooting left this turn",
    "braced": "has fired a Rapid Fire or Heavy weapon this turn",
    "charged": "has charged this turn",
    "fell_short": "has tried to charge this turn",
    "fought": "has fought this turn",
    "landed": "has only just arrived",
    "stuck": "has failed a climb this turn",
    "held": "can do nothing more this turn",
}


def require_free(scene: Scene, unit: Unit, *marks: str) -> None:
    """Refuse a unit that is locked, down, fleeing or past its charge, or that has any of these marks."""
    scene.table.require(not unit.foes, "M1", f"{unit.does('is')} locked in a melee.")
    for mark in ("pinned", "fleeing", "held", "charged", "fell_short", "fought", *marks):
        scene.table.require(mark not in unit.marks, "M2", f"{unit.does(_BUSY[mark])}.")
    scene.mode.require_able(scene, unit)


def require_mobile(scene: Scene, unit: Unit, rule: str) -> None:
    """For reaching a place, which a unit may report at any point of its turn."""
    stopped = unit.foes or {"pinned", "fleeing"} & set(unit.marks)
    scene.table.require(not stopped, rule, f"{unit.name} cannot move there while locked, down or fleeing.")


def require_outside(scene: Scene, unit: Unit, rule: str | None = None) -> None:
    scene.table.require(not unit.inside, rule, f"{unit.name} must get out first.")
