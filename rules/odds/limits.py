"""How much work a question may take. It is counted, not timed, so a refusal is the same on any machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rules.refusals import Refusal

MAX_ATTACKS = 200
MAX_STEPS = 1_500_000
STEPS_PER_CALL = 4

_glancing = ContextVar("glancing", default=False)


class TooLarge(Refusal):
    """Working it out would take more than a stated limit."""


@contextmanager
def at_a_glance() -> Iterator[None]:
    """Within it the limits are far lower, so that whatever is not refused is quick."""
    before = _glancing.set(True)
    try:
        yield
    finally:
        _glancing.reset(before)


def in_force(limit: int, glance: int) -> int:
    """At a glance, the limit is divided by `glance`."""
    return limit // glance if _glancing.get() else limit


def check_attacks(count: int, most: int = MAX_ATTACKS, what: str = "attacks") -> None:
    if count > in_force(most, 4):
        raise TooLarge(
            f"Exact odds are for up to {most} {what}, and that makes {count:,}. Ask for a forecast."
        )


class Budget:
    """A step is about one multiplication of a weight."""

    def __init__(self) -> None:
        self._left = in_force(MAX_STEPS, 100)

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooLarge(
                f"Those attacks hang together in too many ways: exact odds would take over {MAX_STEPS:,} "
                "steps. Ask about a part of them, or ask for a forecast."
            )
