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

FacesLeft = tuple[tuple[str, tuple[int, ...]], ...]
"""The given faces that are still to be used, by roll. A roll with none is left out."""

FewDice = Callable[[FacesLeft], Chances[tuple[T, FacesLeft]]]
"""A few dice: what they come to, with the faces that they leave."""


def given_of(dice: Mapping[str, Sequence[int]], names: Container[str]) -> FacesLeft:
    return tuple((name, tuple(faces)) for name, faces in dice.items() if faces and name in names)


def scratch_table(table: Table, chance: Chance, left: FacesLeft = ()) -> Table:
    """A copy of the table, on which to try dice."""
    copy = Table(table.campaign.draft(), TableDice(dict(left), chance), table.origin, force=table.force)
    copy.battle_id = table.battle_id
    return copy


def left_on(table: Table, left: FacesLeft) -> FacesLeft:
    """What a scratch table has not used."""
    return tuple((name, rest) for name, faces in left if (rest := faces[len(table.used.get(name, ())) :]))


def chances_of(table: Table, roll: Callable[[Table], T]) -> FewDice[T]:
    """The distribution of a few dice, by running the rule that rolls them."""

    def run(left: FacesLeft, chance: Chance) -> tuple[T, FacesLeft]:
        copy = scratch_table(table, chance, left)
        return roll(copy), left_on(copy, left)

    return cache(lambda left: every_way(lambda chance: run(left, chance)))


def most_used(given: FacesLeft, lefts: Iterable[FacesLeft]) -> dict[str, int]:
    """By roll, the most of the given faces that are used in any case."""
    rests = [dict(left) for left in lefts]
    return {name: len(faces) - min(len(rest.get(name, ())) for rest in rests) for name, faces in given}


class Repeated(Generic[T, U]):
    """The running result of any number of like tries. Each number is worked out from the one before."""

    def __init__(self, budget: Budget, each: FewDice[T], start: U, combine: Callable[[U, T], U]) -> None:
        self._budget = budget
        self._each = each
        self._start = start
        self._combine = combine
        self._after: dict[FacesLeft, list[Chances[tuple[U, FacesLeft]]]] = {}

    def __call__(self, count: int, left: FacesLeft = ()) -> Chances[tuple[U, FacesLeft]]:
        after = self._after.setdefault(left, [sure((self._start, left))])
        while len(after) <= count:
            after.append(after[-1].followed_by(self._once_more, self._added))
        return after[count]

    def _once_more(self, so_far: tuple[U, FacesLeft]) -> Chances[tuple[T, FacesLeft]]:
        more = self._each(so_far[1])
        self._budget.spend(STEPS_PER_CALL * len(more.weights))
        return more

    def _added(self, so_far: tuple[U, FacesLeft], more: tuple[T, FacesLeft]) -> tuple[U, FacesLeft]:
        return self._combine(so_far[0], more[0]), more[1]


class GivenFaces:
    """Some rolls' given faces in a network, where each run of tries leaves the rest to the next."""

    def __init__(self, net: Network, given: FacesLeft) -> None:
        self.given = given
        self._net = net
        self._left = net.fixed(given)

    def roll(self, repeated: Repeated[T, U], count: Node[int]) -> Node[U]:
        net = self._net
        if self._left.values == ((),):
            return net.rolled(lambda count: repeated(count).map(itemgetter(0)), count)
        both = net.rolled(repeated, count, self._left)
        self._left = net.worked_out(itemgetter(1), both)
        return net.worked_out(itemgetter(0), both)

    def used(self) -> dict[str, int]:
        return most_used(self.given, self._net.possible(self._left))
