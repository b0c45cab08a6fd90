"""A proposal as its author and the GMs are shown it."""

from datetime import timedelta
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from app.problems import Problem, problem_of
from app.services.branch_reader import BranchReader
from app.services.proposals import rows
from app.services.proposals.lookalikes import lookalikes
from app.services.proposals.rows import ProposalRow, ProposalStatus
from app.services.proposals.trial import try_out
from app.services.tokens import Role
from app.services.tracker import Tracker
from rules.past.changes import set_aside
from rules.refusals import Refusal

ANSWERS_SHOWN = 5
ANSWERS_SHOWN_FOR = timedelta(days=14)


class ProposalView(msgspec.Struct):
    """`text` says what it would do. While it is pending, `problem` says why it has become impossible.

    `reason` is why it was rejected. `entered` holds the ids of its actions that stand in the story.
    """

    id: str
    status: ProposalStatus
    by: str
    created_at: str
    actions: list[dict[str, Any]]
    time: int | None
    before: str | None
    note: str
    text: str
    warnings: list[str]
    problem: str | None
    edited_by: str | None
    decided_by: str | None
    decided_at: str | None
    reason: str
    entered: list[str]


def proposal_view(tracker: Tracker, reader: BranchReader, row: ProposalRow) -> ProposalView:
    """A pending one is tried again, on the branch as it now is."""
    author, text, warnings, problem = rows.author_of(tracker, row), row.text, [], None
    if row.status == "pending":
        warnings = lookalikes(tracker, reader, row.asked.actions, author, row.id)
        try:
            trial = try_out(reader, replace(row.asked, actions=row.asked.unasking))
            text, warnings = trial.text, trial.warnings + warnings
        except (Problem, Refusal) as error:
            problem = problem_of(error).detail
    entered = [id for id in row.entered if (entry := reader.action(id)) and not set_aside(entry)]
    return replace(stored_view(tracker, row), text=text, warnings=warnings, problem=problem, entered=entered)


def in_hand(tracker: Tracker, reader: BranchReader) -> list[ProposalView]:
    """What waits for a GM. For a player, their own that wait, and then the latest answers."""
    found = rows.listed(tracker, reader.branch, reader.caller, "pending")
    if reader.caller.role is Role.PLAYER:
        since = (tracker.clock() - ANSWERS_SHOWN_FOR).date().isoformat()
        answered = [
            row
            for row in rows.listed(tracker, reader.branch, reader.caller, decided_since=since)
            if row.status != "withdrawn"
        ]
        found += sorted(answered, key=lambda row: (row.decided_at, row.key), reverse=True)[:ANSWERS_SHOWN]
    return [proposal_view(tracker, reader, row) for row in found]


def stored_view(tracker: Tracker, row: ProposalRow) -> ProposalView:
    return ProposalView(
        **asdict(row.asked),
        id=row.id,
        status=row.status,
        by=rows.author_of(tracker, row),
        created_at=row.created_at,
        text=row.text,
        warnings=[],
        problem=None,
        edited_by=row.edited_by,
        decided_by=row.decided_by,
        decided_at=row.decided_at,
        reason=row.reason,
        entered=row.entered,
    )
