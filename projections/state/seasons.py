"""The season that is being played. Past ones are read from the log."""

from events.base import Value


class Season(Value, frozen=True):
    """`games` counts the battles that have ended in it."""

    number: int = 1
    games: int = 0
