"""A write that may be long: under the write lock while it is brief, and otherwise decided outside it."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import TypeVar

from app.services.redoing import Overtaken
from app.services.tracker import Tracker
from app.services.traffic import TooLong, giving_up
from events.log.branches import Branch, branch_at
from rules.pace import at_each_step

T = TypeVar("T")


def get_through(tracker: Tracker, branch: Branch, attempt: Callable[[Branch], T], *, long: bool = False) -> T:
    """`attempt` decides on the branch as it is given, and then writes, or raises `Overtaken`.

    Each try keeps out more than the one before, so that taps cannot put it off for ever.
    """
    db, traffic = tracker.db, tracker.traffic
    if not long:
        with suppress(TooLong), traffic.holding(branch), db.write(), at_each_step(giving_up()):
            return attempt(branch_at(db, branch.key))
    with suppress(Overtaken):
        return attempt(branch_at(db, branch.key))
    with traffic.holding(branch):
        with suppress(Overtaken):
            return attempt(branch_at(db, branch.key))
        # Only the write lock keeps other processes out. A player's own branch is not worth that.
        with nullcontext() if branch.owner else db.write():
            return attempt(branch_at(db, branch.key))
