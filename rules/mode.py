"""What a game adds to a battle. A mode overrides only what differs, and the core names none of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

import msgspec

from events.battles import Tally
from rules.action import Action, Events, titled
from rules.battles.exhibitions import at_stake
from rules.refusals import Forbidden, Invalid, misfit
from rules.table import Table

DEFAULT_MODE = "infestation"
INFESTATION = (DEFAULT_MODE,)

Rolls = dict[str, int | None]
# When a game makes rolls of its own: as a battle starts, as play begins, as a turn passes,
# after any harm, and as the battle ends.
Occasion = Literal["start", "begin", "turn", "harm", "end"]


class ModeOptions(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What can be chosen for one battle. Every option has a default."""


class Victory(NamedTuple):
    """How a game came out by its own rules: in words, who won, and points by player.

    One that is not `settled` is the score in a game that could go on.
    """

    result: str
    players: tuple[str, ...] = ()
    survivors: tuple[str, ...] = ()
    points: Mapping[str, int] = {}
    settled: bool = True


class Mode:
    """`instead` names, for an action of another game, the one that does its job in this game."""

    id: ClassVar[str]
    name: ClassVar[str]
    options: ClassVar[type[ModeOptions]] = ModeOptions
    instead: ClassVar[Mapping[str, str]] = {}
    rolls: ClassVar[Mapping[Occasion, Mapping[str, int | None]]] = {}
    musters_everyone: ClassVar[bool] = True

    def read_options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """A battle's options with their defaults filled in, so that a later default cannot change it."""
        known = self.options.__struct_fields__
        for name in given:
            if name not in known:
                choices = f"It has {', '.join(known)}." if known else "It has none."
                raise Invalid(f"options.{name}", f"{self.name} has no option called {name}. {choices}")
        try:
            return dict(msgspec.json.decode(msgspec.json.encode(msgspec.convert(given, self.options))))
        except msgspec.ValidationError as error:
            raise misfit(error, within="options") from None

    def admit(self, table: Table, action: Action) -> None:
        """Refuse an action that has no place in this game now."""
        declared = action.DECLARED
        if declared.modes and self.id not in declared.modes:
            where = f"{table.battle.name} is played as" if table.battle_id else "outside a battle the game is"
            instead = self.instead.get(declared.type)
            hint = f" Use {titled(instead)} instead." if instead else ""
            detail = f"{titled(declared.type)} belongs to another game: {where} {self.name}.{hint}"
            raise Forbidden(None, detail, code="wrong_mode")

    def conduct(self, table: Table, action: Action) -> Events:
        """An action's events, and whatever this game makes of them."""
        return action.decide(table)

    def to_play(self, table: Table) -> Sequence[str]:
        """The players who may end the present turn, besides the scribes."""
        return ()

    def victory(self, table: Table) -> Victory | None:
        """The result, where the game's own rules give one."""
        return None

    def credits(self, table: Table) -> dict[str, Tally]:
        """What the game adds to the standings, as `BattleEnded` holds it."""
        return {}

    def begin(self, table: Table) -> Events:
        """What follows the start of a battle."""
        yield from ()

    def next_turn(self, table: Table) -> Events:
        raise NotImplementedError

    def finish(self, table: Table) -> Events:
        """What comes just before the end of a battle."""
        yield from ()


M = TypeVar("M", bound=Mode)
MODES: dict[str, Mode] = {}


def mode(cls: type[M]) -> type[M]:
    """Declare a game. The main one is listed first, and the rest by id."""
    MODES[cls.id] = cls()
    for id in sorted(MODES.keys() - {DEFAULT_MODE}):
        MODES[id] = MODES.pop(id)
    return cls


class WithModeRolls(Mapping[str, int | None]):
    """An action's own rolls, and then those that each game declares for these occasions."""

    def __init__(self, own: Mapping[str, int | None], *occasions: Occasion) -> None:
        self._own, self._occasions = own, occasions

    def _all(self) -> Rolls:
        rolls = dict(self._own)
        for game in MODES.values():
            for occasion in self._occasions:
                rolls.update(game.rolls.get(occasion, {}))
        return rolls

    def __getitem__(self, name: str) -> int | None:
        return self._own[name] if name in self._own else self._all()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())


def mode_named(id: str) -> Mode:
    if id not in MODES:
        raise Invalid("mode", f"There is no mode called {id}. Choose from {', '.join(MODES)}.")
    return MODES[id]


def mode_of(table: Table) -> Mode:
    battle = table.campaign.battles.get(table.battle_id or "")
    return MODES[battle.mode if battle else DEFAULT_MODE]


def conduct(table: Table, action: Action) -> Events:
    """What an action comes to in its battle's game, and for its battle's stakes."""
    return at_stake(table, mode_of(table).conduct(table, action))
