"""Something that falls due at a minute of campaign time."""

from collections.abc import Callable
from typing import NamedTuple

from rules.action import Events
from rules.table import Table


class Due(NamedTuple):
    """`happen` is given the minute. Its first event moves the clock there, and must end this due.

    It waits while its `subject` is a model in a paused battle.
    """

    minute: int
    subject: str
    happen: Callable[[Table, int], Events]
