"""A game as one action sees it: its units, the distances that came with it, and its dice."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import msgspec

from modes.common.events import BlastResolved, PoolChanged, Scatter, UnitMarked, UnitUnmarked
from modes.common.fields import Gap
from modes.common.forces import Member, Unit
from modes.common.hits import Loss
from modes.common.hooks import Hooks
from modes.common.state import Game, game_in
from rules.action import Events
from rules.fields import slug
from rules.mode import MODES, ModeOptions
from rules.refusals import Forbidden, Unknown
from rules.table import Table

P = ParamSpec("P")
E = TypeVar("E")
Options = TypeVar("Options", bound=ModeOptions)
Poor = Callable[[list[int]], bool]

SCATTER_ROLLS = {"scatter": 6, "distance": 6, "direction": 12}
_ON_TARGET = 2
_AVERAGE = 3.5


class Scene:
    def __init__(self, table: Table, gaps: Sequence[Gap] = ()) -> None:
        self.table = table
        self.battle = table.battle.id
        self.mode = cast("Hooks[Scene]", MODES[table.battle.mode])
        self.losses: list[Loss] = []
        self.gaps = [gap for gap in gaps if table.live or {gap.unit, gap.other} <= set(self.game.units)]
        for gap in self.gaps:
            self.find(gap.unit)
            self.find(gap.other)

    @property
    def game(self) -> Game:
        if game := game_in(self.table.campaign, self.battle):
            return game
        raise Forbidden(None, f"{self.table.battle.name} has no units.")

    def options(self, kind: type[Options]) -> Options:
        return msgspec.convert(self.table.battle.options, kind)

    def find(self, id: str) -> Unit:
        """A unit, wherever it is."""
        if unit := self.game.units.get(id):
            return unit
        units = [each for each in self.game.units.values() if each.in_play]
        alike = [each.id for each in units if each.id.startswith(id) or slug(each.name).startswith(id)]
        hint = f" Did you mean {' or '.join(alike[:3])}?" if alike else ""
        raise Unknown(id, f"{self.table.battle.name} has no unit called {id}.{hint}")

    def unit(self, id: str, *kinds: str) -> Unit:
        """A unit on the table, with whatever its friends lend it."""
        unit = self.find(id)
        if not unit.on_table:
            where = "in reserve" if unit.place == "reserve" else unit.place
            raise Forbidden(None, f"{unit.does('is')} not on the table: {where}.")
        if kinds and unit.kind not in kinds:
            raise Forbidden(None, f"{unit.does('is')} not of the kind that this takes: {' or '.join(kinds)}.")
        return self.mode.supported(self, unit)

    def units(self) -> dict[str, Unit]:
        """Every unit, with whatever its friends lend it."""
        if not self.gaps and not any(unit.inside for unit in self.game.units.values()):
            return self.game.units
        return {id: self.mode.supported(self, unit) for id, unit in self.game.units.items()}

    def goes_on_without(self, id: str) -> bool:
        """Whether this is a redo, in whose changed past the unit is not on the table."""
        return not self.table.live and not (id in self.game.units and self.game.units[id].on_table)

    def model(self, unit: Unit, id: str) -> Member:
        for member in unit.members:
            if member.id == id:
                return member
        raise Unknown(id, f"{unit.does('has')} no model called {id}.")

    def distances(self, id: str) -> dict[str, float]:
        """How far the action puts other units from one. The nearer counts, where it gives two."""
        gaps = sorted((gap for gap in self.gaps if id in (gap.unit, gap.other)), key=lambda gap: -gap.inches)
        return {other: gap.inches for gap in gaps for other in {gap.unit, gap.other} - {id}}

    def within(self, id: str, inches: float) -> list[Unit]:
        """The units on the table that the action puts this near to one."""
        near = {other for other, away in self.distances(id).items() if away <= inches}
        return [unit for unit in self.game.units.values() if unit.id in near and unit.on_table]

    def require_play(self) -> None:
        if won := self.game.won:
            raise Forbidden(None, f"The game is over. {won.result}.", code="game_over")
        if self.game.stage == "setup":
            raise Forbidden(None, "The game has not begun. Add the teams, then use “Begin game”.")

    def require_setup(self) -> None:
        if self.game.stage != "setup":
            raise Forbidden(None, "That is part of setting up, and the game has begun.")

    def require_turn(self, side: str | None, rule: str | None = None) -> None:
        self.require_play()
        game = self.game
        if side is None:
            raise Forbidden(rule, "That is on no side, and has no turn.")
        if side != game.active:
            theirs = game.sides[side].name
            detail = f"It is the turn of {game.sides[game.active or ''].name}, not of {theirs}."
            if not self.table.force:
                raise Forbidden(rule, detail, code="out_of_turn", can_force=True)
            self.table.require(False, rule, detail)

    def clear_blasts(self) -> Events:
        """Play waits for a blast. One that only a changed past has set off catches nobody."""
        for blast in self.game.blasts:
            self.table.require_live(
                False, "M2", f"First say who the {blast.name} catches, with “Resolve blast”."
            )
            yield BlastResolved(self.battle, blast.name)

    def about(
        self, unit: Unit, event: Callable[Concatenate[str, str, str, P], E], *args: P.args, **more: P.kwargs
    ) -> E:
        """An event about a unit."""
        return event(self.battle, unit.id, unit.name, *args, **more)

    def pool(self, by: int) -> PoolChanged:
        return PoolChanged(self.battle, by, self.game.pool + by)

    def mark(self, unit: Unit, mark: str, until: int | None = None) -> UnitMarked:
        return self.about(unit, UnitMarked, mark, until)

    def unmark(self, unit: Unit, *marks: str) -> Events:
        for mark in marks:
            if mark in self.find(unit.id).marks:
                yield self.about(unit, UnitUnmarked, mark)

    def passes(self, name: str, need: int, purpose: str, who: str | None = None) -> bool:
        """One die that needs a face."""
        return self.table.roll(name, 1, purpose, who=who, need=need)[0] >= need

    def attempts(
        self, name: str, count: int, need: int, purpose: str, who: str | None, *, again: bool = False
    ) -> list[int]:
        """Dice that each need a face. With `again`, those that fail are rolled once more."""
        faces = self.table.roll(name, count, purpose, who=who, need=need)
        if not again:
            return faces
        failed = sum(face < need for face in faces)
        rerolls = iter(self.reroll(name, failed, purpose, who=who, need=need))
        return [face if face >= need else next(rerolls) for face in faces]

    def roll_for(
        self, unit: Unit | None, name: str, count: int, purpose: str, *, poor: Poor, sides: int = 6
    ) -> list[int]:
        """Dice that are read together. A unit that re-rolls throws them all again if they are `poor`."""
        who = luck_of(unit) if unit else None
        faces = self.table.roll(name, count, purpose, sides=sides, who=who)
        if unit and unit.rerolls and poor(faces):
            return self.reroll(name, count, purpose, sides=sides, who=who)
        return faces

    def reroll(self, name: str, count: int, purpose: str, **more: Any) -> list[int]:
        _, colon, owner = name.partition(":")
        return self.table.roll(f"reroll{colon}{owner}", count, f"{purpose}, rolled again", **more)

    def scatter(
        self, dice: int, what: str, *, by: Unit | None = None, less: int = 0, always: bool = False
    ) -> Scatter:
        """The scatter die is a D6 whose 1 and 2 are its hits. Its arrow is read as an hour of the clock."""
        purpose = f"for the scatter of {what}"
        if not always and not _strays(
            self.roll_for(by, "scatter", 1, f"{purpose} (1-2 is a hit)", poor=_strays)
        ):
            return Scatter()
        faces = self.roll_for(by, "distance", dice, f"{purpose}, in inches", poor=over_average)
        if (inches := sum(faces) - less) <= 0:
            return Scatter()
        [hour] = self.table.roll("direction", 1, "for the direction, as an hour of the clock", sides=12)
        return Scatter(inches, hour)


def _strays(faces: list[int]) -> bool:
    return faces[0] > _ON_TARGET


def over_average(faces: list[int]) -> bool:
    """For D6 that are added up, where less is better."""
    return sum(faces) > _AVERAGE * len(faces)


def under_average(faces: list[int]) -> bool:
    """For D6 of which the highest counts, where more is better."""
    return max(faces) < _AVERAGE


def luck_of(unit: Unit, members: Iterable[Member] = ()) -> str | None:
    """Whose luck a roll is: one campaign survivor's, or else the player's."""
    survivors = {member.survivor for member in members or unit.standing}
    if len(survivors) == 1 and (survivor := survivors.pop()):
        return survivor
    return f"player:{unit.player}" if unit.player else None
