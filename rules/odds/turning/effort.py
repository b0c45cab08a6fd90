"""How closely an alternative is followed, and how much work a search may take."""

from typing import NamedTuple

DEPTH = 6
"""The most dice, never rolled before, that are weighed exactly in one action."""

ALIKE_DICE = 3
"""Of dice that were rolled together and came up alike, only so many are tried."""


class Effort(NamedTuple):
    """An action's new dice are weighed along up to `paths` paths, or else by `samples` samples.

    Up to `alternatives` go on to the next action, and a pass at this effort has `steps` to spend.
    """

    paths: int
    samples: int
    alternatives: int
    steps: int


ROUGH = Effort(paths=12, samples=3, alternatives=2, steps=120_000)
FINE = Effort(paths=32, samples=24, alternatives=24, steps=40_000)


def steps_of(events: int, dice: int) -> int:
    """The work of deciding one action. It is counted, not timed, so that an answer never varies."""
    return 4 + events + dice
