"""A battle's turning points, from the log. The write lock is not taken."""

from app.problems import Problem, not_found
from app.services.branch_reader import BranchReader
from app.services.masks import gapless
from app.services.odds import within_limits
from rules.odds.turning import search

MAX_EVENTS = 20_000


def turning_points(reader: BranchReader, battle: str) -> search.Ranking:
    """The weightiest first. A battle that is still open is taken as far as it has got."""
    if (first := next(reader.events(battle=battle), None)) is None:
        raise not_found("battle", battle)
    last = next(reader.events(battle=battle, backwards=True))
    # What else was played meanwhile is read too, since a change may reach the battle through it.
    if sum(map(len, reader.seqs(first.seq - 1, last.seq))) > MAX_EVENTS:
        detail = (
            f"Over {MAX_EVENTS:,} events passed while that battle was open. "
            "Look at it from an earlier moment."
        )
        raise Problem(413, "too_large", detail)
    entries = [gapless(entry) for entry in reader.actions(first.seq - 1, last.seq)]
    with within_limits():
        return search.turning_points(reader.state_at(first.seq - 1), entries, battle)
