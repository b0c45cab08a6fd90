"""The one interface through which dice come in, by name."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Protocol

import msgspec

from events.records import Die, Pool, Thread
from rules.refusals import Invalid, Refusal


class Call(msgspec.Struct):
    """A call for dice. `purpose` completes "4+ …"; `need` or more succeeds, where that makes sense.

    A `secret` roll is asked only of a GM.
    """

    name: str
    count: int
    sides: int
    purpose: str
    who: str | None = None
    need: int | None = None
    thread: Thread | None = None
    secret: bool = False

    @property
    def prompt(self) -> str:
        dice = f"{self.count} {'die' if self.count == 1 else 'dice'}"
        if self.sides != 6:
            dice = f"{self.count} D{self.sides}"
        return f"{dice}, {self.need}+ {self.purpose}" if self.need else f"{dice} {self.purpose}"


Chance = Callable[[Call], int]
"""Where a die that nobody has rolled yet comes from: the system, a seed, or a search over outcomes."""


class DiceNeeded(Refusal):
    """The request asked to be told of missing dice. `call.count` is how many must follow `have`."""

    def __init__(self, call: Call, have: Sequence[int], action: str | None = None) -> None:
        super().__init__(f"Roll {call.prompt}.")
        self.call = call
        self.have = list(have)
        self.action = action


class DiceSource(Protocol):
    """A supply of dice for one action."""

    def draw(self, call: Call) -> Sequence[Die]: ...


def as_declared(roll: str) -> str:
    """A roll's name without its model, as an action declares it: "to_hit:" for "to_hit:vex"."""
    return "".join(roll.partition(":")[:2])


def check_face(call: Call, face: int) -> None:
    if not 1 <= face <= call.sides:
        raise Invalid(f"dice.{call.name}", f"A D{call.sides} cannot show {face}.")


class TableDice:
    """The faces that came with a request, then `chance` for the rest; with no chance, it asks.

    It never asks for a secret roll that `in_secret` can make.
    """

    def __init__(
        self, given: Mapping[str, Sequence[int]], chance: Chance | None, in_secret: Chance | None = None
    ) -> None:
        self._in_secret = in_secret
        self._given = given
        self._left = {name: list(faces) for name, faces in given.items()}
        self._chance = chance

    def draw(self, call: Call) -> list[Die]:
        left = self._left.get(call.name, [])
        dice = [Die(face, call.sides, "table", call.thread) for face in left[: call.count]]
        del left[: call.count]
        for die in dice:
            check_face(call, die.face)
        if missing := call.count - len(dice):
            if (chance := self._chance or (self._in_secret if call.secret else None)) is None:
                raise DiceNeeded(msgspec.structs.replace(call, count=missing), self._given.get(call.name, ()))
            dice += [Die(chance(call), call.sides, "server", call.thread) for _ in range(missing)]
        return dice

    @property
    def spare(self) -> Pool:
        return {name: tuple(map(Die, faces)) for name, faces in self._left.items() if faces}


@lru_cache(maxsize=256)
def read_expression(expression: str | int) -> tuple[int, int, int]:
    """The count, sides and bonus of a valid `DiceExpression`. A plain number has no dice."""
    if found := re.fullmatch(r"(\d*)d(\d+)([+-]\d+)?", str(expression).lower().replace(" ", "")):
        return int(found[1] or 1), int(found[2]), int(found[3] or 0)
    return 0, 0, int(expression)
