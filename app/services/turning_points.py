"""A battle's turning points, from the log. The write lock is not taken."""

from app.problems import Problem, not_found
from app.services.odds import within_limits
from app.services.records import BranchAt
from app.services.tracker import Tracker
from events.log import tags
from rules.odds.turning import search

MAX_EVENTS = 20_000


def turning_points(tracker: Tracker, moment: BranchAt, battle: str) -> search.Ranking:
    """The weightiest first. A battle that is still open at the moment is taken as far as it has got."""
    history, tag = moment.history, tags.in_battle(battle)
    if (first := next(moment.standing(tag), None)) is None:
        raise not_found("battle", battle)
    last = next(moment.standing(tag, backwards=True))
    # What else was played meanwhile is read too, since a change may reach the battle through it.
    if sum(span.last - span.first + 1 for span in history.spans(first.seq - 1, last.seq)) > MAX_EVENTS:
        detail = (
            f"Over {MAX_EVENTS:,} events passed while that battle was open. "
            "Give `at` to look at the first part of it."
        )
        raise Problem(413, "too_large", detail)
    entries = list(history.entries(first.seq - 1, last.seq))
    with within_limits():
        return search.turning_points(tracker.states.at(history, first.seq - 1), entries, battle)
