"""Putting dice in order, by how much their other faces would have changed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import fsum

from rules.odds.turning.alternatives import Alternatives
from rules.odds.turning.fates import WEIGHTS, FateMet
from rules.odds.turning.played import RolledDie

RANKED = 20


@dataclass(frozen=True)
class Ending:
    """The chance that each fate is otherwise by the battle's end."""

    changed: dict[FateMet, float]
    exact: bool

    @cached_property
    def impact(self) -> float:
        return round(fsum(WEIGHTS[met.fate] * p for met, p in self.changed.items()), 6)


@dataclass
class Candidate:
    """Other faces for a die of the action at `step`, and what comes of that action on them.

    `order` is the die's place among all that the action rolled.
    """

    step: int
    order: int
    die: RolledDie
    faces: list[int]
    alternatives: Alternatives

    @property
    def which(self) -> tuple[int, int]:
        return self.step, self.order


Weighed = tuple[Candidate, Ending]


def best(weighed: Iterable[Weighed]) -> list[Weighed]:
    """The dice that change anything, weightiest first, each on its weightiest faces."""

    def rank(pair: Weighed) -> tuple[float, ...]:
        each, ending = pair
        return -ending.impact, -len(each.faces) / each.die.call.sides, *each.which

    dice: dict[tuple[int, int], Weighed] = {}
    for each, ending in sorted(_merged(weighed), key=rank):
        if ending.impact:
            dice.setdefault(each.which, (each, ending))
    return list(dice.values())


def _merged(weighed: Iterable[Weighed]) -> Iterable[Weighed]:
    """A die's faces that lead to the same fates count together, though they get there by other ways."""
    alike: dict[object, Weighed] = {}
    for each, ending in weighed:
        key = each.which, frozenset((met, round(p, 6)) for met, p in ending.changed.items())
        if key in alike:
            first, its_ending = alike[key]
            each = replace(first, faces=first.faces + each.faces)
            ending = replace(ending, exact=ending.exact and its_ending.exact)
        alike[key] = each, ending
    return alike.values()
