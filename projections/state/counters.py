"""Those who keep counters and owe rolls."""

from typing import NamedTuple

from events.base import Value


class Party(Value, frozen=True):
    """`gained` has all that was ever gained of each counter that has changed."""

    counters: dict[str, int] = {}
    gained: dict[str, int] = {}


class Keeper(NamedTuple):
    """A survivor, by id, or else a party."""

    survivor: str | None = None
    party: str | None = None

    @property
    def kind(self) -> str:
        return "survivor" if self.survivor else "party"
