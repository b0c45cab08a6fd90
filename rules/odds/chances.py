"""Exact distributions. Weights are whole numbers over one total, which is far quicker than fractions."""

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)


@dataclass(frozen=True)
class Chances(Generic[T]):
    """Each value that can come up, with its weight. The weights add up to `total`."""

    weights: dict[T, int]
    total: int

    @staticmethod
    def of(chances: Iterable[tuple[U, Fraction]]) -> "Chances[U]":
        values, shares = zip(*(each for each in chances if each[1]), strict=True)
        weights = _added(zip(values, whole(shares), strict=True))
        return Chances(weights, sum(weights.values()))

    def __iter__(self) -> Iterator[tuple[T, Fraction]]:
        return ((value, Fraction(weight, self.total)) for value, weight in self.weights.items())

    def map(self, of: Callable[[T], U]) -> "Chances[U]":
        return Chances(_added((of(value), weight) for value, weight in self.weights.items()), self.total)

    def then(self, follows: Callable[[T], "Chances[U]"]) -> "Chances[U]":
        """What comes of further dice, which depend on this value."""
        return mixed((weight, follows(value)) for value, weight in self.weights.items())

    def join(self, other: "Chances[U]", combine: Callable[[T, U], V]) -> "Chances[V]":
        """This and something independent of it."""
        pairs = (
            (combine(mine, theirs), weight * times)
            for mine, weight in self.weights.items()
            for theirs, times in other.weights.items()
        )
        return Chances(_added(pairs), self.total * other.total)

    def followed_by(self, follows: Callable[[T], "Chances[U]"], combine: Callable[[T, U], V]) -> "Chances[V]":
        """This and something that depends on it."""
        parts = [(mine, weight, follows(mine)) for mine, weight in self.weights.items()]
        common = lcm(*{part.total for _, _, part in parts})
        pairs = (
            (combine(mine, theirs), weight * (common // part.total * times))
            for mine, weight, part in parts
            for theirs, times in part.weights.items()
        )
        return Chances(_added(pairs), self.total * common)

    def repeated(self, count: int, start: U, combine: Callable[[U, T], U]) -> "Chances[U]":
        """`count` independent tries, each folded into a running value. Cap that value to keep it quick."""
        running = sure(start)
        for _ in range(count):
            running = running.join(self, combine)
        return running


def sure(value: T) -> Chances[T]:
    return Chances({value: 1}, 1)


def die(sides: int = 6) -> Chances[int]:
    return Chances(dict.fromkeys(range(1, sides + 1), 1), sides)


def passes(need: int, sides: int = 6) -> Chances[bool]:
    """Whether a die shows `need` or more."""
    return die(sides).map(lambda face: face >= need)


def summed(count: int, each: Chances[int] | Chances[bool]) -> Chances[int]:
    """The total of `count` independent tries: of booleans, how many succeed."""
    return each.repeated(count, 0, operator.add)


def mean(chances: Chances[int]) -> Fraction:
    return Fraction(sum(value * weight for value, weight in chances.weights.items()), chances.total)


def mixed(parts: Iterable[tuple[int, Chances[T]]]) -> Chances[T]:
    """One of several distributions, picked in proportion to its weight."""
    parts = list(parts)
    common = lcm(*{part.total for _, part in parts})
    scaled = [(share * (common // part.total), part) for share, part in parts]
    weights = _added(
        (value, weight * scale) for scale, part in scaled for value, weight in part.weights.items()
    )
    divisor = gcd(*weights.values())
    weights = {value: weight // divisor for value, weight in weights.items()}
    return Chances(weights, sum(weights.values()))


def whole(shares: Iterable[Fraction]) -> list[int]:
    """Whole numbers in the same proportions."""
    shares = list(shares)
    common = lcm(*{share.denominator for share in shares})
    return [share.numerator * (common // share.denominator) for share in shares]


def _added(pairs: Iterable[tuple[T, int]]) -> dict[T, int]:
    weights: dict[T, int] = {}
    for value, weight in pairs:
        weights[value] = weights.get(value, 0) + weight
    return weights
