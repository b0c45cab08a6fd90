"""Like dice, one after another, where the request may already give the first faces of some rolls.

Each roll's dice pair with the last roll's successes in order. So taking one attack through all of its
rolls, and then the next with the faces that are left, uses the same faces as the table did.
"""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import Generic, TypeVar

from rules.dice import Chance, TableDice
from rules.odds.chances import Chances, sure
from rules.odds.exact import every_way
from rules.odds.limits import STEPS_PER_CALL, Budget
from rules.odds.network import Network, Node
from rules.table import Table

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

Left = tuple[tuple[str, tuple[int, ...]], ...]
"""The given faces that are still to be used, by roll. A roll with none is left out."""

Go = Callable[[Left], Chances[tuple[T, Left]]]
"""A few dice: what they come to, with the faces that they leave."""


def given_of(dice: Mapping[str, Sequence[int]], names: Container[str]) -> Left:
    return tuple((name, tuple(faces)) for name, faces in dice.items() if faces and name in names)


def scratch(table: Table, chance: Chance, left: Left = ()) -> Table:
    """A copy of the table, on which to try dice."""
    twin = Table(table.campaign.draft(), TableDice(dict(left), chance), table.origin, force=table.force)
    twin.battle_id = table.battle_id
    return twin


def left_on(table: Table, left: Left) -> Left:
    """What a scratch table has not used."""
    return tuple((name, rest) for name, faces in left if (rest := faces[len(table.used.get(name, ())) :]))


def go(table: Table, roll: Callable[[Table], T]) -> Go[T]:
    """The distribution of a few dice, by running the rule that rolls them."""

    def run(left: Left, chance: Chance) -> tuple[T, Left]:
        twin = scratch(table, chance, left)
        return roll(twin), left_on(twin, left)

    return cache(lambda left: every_way(lambda chance: run(left, chance)))


def most_used(given: Left, lefts: Iterable[Left]) -> dict[str, int]:
    """By roll, the most of the given faces that are used in any case."""
    rests = [dict(left) for left in lefts]
    return {name: len(faces) - min(len(rest.get(name, ())) for rest in rests) for name, faces in given}


class Repeated(Generic[T, U]):
    """The running result of any number of like goes. Each number is worked out from the one before."""

    def __init__(self, budget: Budget, each: Go[T], start: U, combine: Callable[[U, T], U]) -> None:
        self._budget = budget
        self._each = each
        self._start = start
        self._combine = combine
        self._after: dict[Left, list[Chances[tuple[U, Left]]]] = {}

    def __call__(self, count: int, left: Left = ()) -> Chances[tuple[U, Left]]:
        after = self._after.setdefault(left, [sure((self._start, left))])
        while len(after) <= count:
            after.append(after[-1].followed_by(self._go, self._added))
        return after[count]

    def _go(self, so_far: tuple[U, Left]) -> Chances[tuple[T, Left]]:
        more = self._each(so_far[1])
        self._budget.spend(STEPS_PER_CALL * len(more.weights))
        return more

    def _added(self, so_far: tuple[U, Left], more: tuple[T, Left]) -> tuple[U, Left]:
        return self._combine(so_far[0], more[0]), more[1]


class GivenFaces:
    """Some rolls' given faces in a network, where each run of goes leaves the rest to the next."""

    def __init__(self, net: Network, given: Left) -> None:
        self.given = given
        self._net = net
        self._left = net.fixed(given)

    def roll(self, goes: Repeated[T, U], count: Node[int]) -> Node[U]:
        net = self._net
        if self._left.values == ((),):
            return net.rolled(lambda count: goes(count).map(itemgetter(0)), count)
        both = net.rolled(goes, count, self._left)
        self._left = net.worked_out(itemgetter(1), both)
        return net.worked_out(itemgetter(0), both)

    def used(self) -> dict[str, int]:
        return most_used(self.given, self._net.possible(self._left))
