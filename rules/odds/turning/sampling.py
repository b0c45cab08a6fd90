"""Sampling that gives the same answer on any machine and in any release of Python."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from math import fsum
from typing import TypeVar

from rules.dice import Chance
from rules.odds.faces import with_classes_settled
from rules.odds.turning.effort import FINE

T = TypeVar("T")


def _seeded(*seed: int) -> float:
    """A number from 0 up to 1."""
    return int.from_bytes(hashlib.blake2b(repr(seed).encode(), digest_size=6).digest()) / 2**48


@lru_cache(maxsize=4096)
def _spread(seed: int, die: int) -> list[float]:
    """One die's luck in each sample. Over all of them, a D6 shows each face equally often."""
    order = sorted(range(FINE.samples), key=lambda sample: _seeded(seed, die, sample))
    offset = _seeded(seed, die)
    return [(rank + offset) / FINE.samples for rank in order]


def sampled(run: Callable[[Chance], T], seed: int, sample: int) -> T:
    def once() -> T:
        dealt = count()
        return run(lambda call: 1 + int(call.sides * _spread(seed, next(dealt))[sample]))

    return with_classes_settled(once)


def thinned(chances: dict[T, float], width: int, *seed: int) -> dict[T, float]:
    """At most `width` of them, by systematic sampling: on average, each keeps the chance that it had."""
    share = fsum(chances.values()) / width
    kept, reached = {}, _seeded(*seed)
    for each, p in chances.items():
        if picks := int(reached + p / share) - int(reached):
            kept[each] = picks * share
        reached += p / share
    return kept
