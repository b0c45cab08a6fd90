"""Keeping proposals: whose they are, and what has become of them."""

import secrets
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from app.problems import Problem, not_found
from app.services.tokens import Caller, Role
from app.services.tracker import Tracker
from events.fields import Text
from events.log.branches import Branch
from events.log.tables import PlainTable, TableRow
from events.records import Request
from rules.past.changes import ActionId, AnyAction, Minute

MAX_ACTIONS = 100
MAX_PENDING = 20

ProposalStatus = Literal["pending", "approved", "rejected", "withdrawn"]


class Proposal(msgspec.Struct, frozen=True):
    """`time` or `before` places the actions as in an insert. With neither, they happen when approved."""

    actions: Annotated[list[AnyAction], Meta(min_length=1, max_length=MAX_ACTIONS)]
    time: Minute | None = None
    before: ActionId | None = None
    note: Annotated[Text, Meta(description="For the GM.")] = ""

    @property
    def unasking(self) -> list[Request]:
        """Its actions once sent: whether missing dice are asked for is then the approver's choice."""
        return [
            {name: value for name, value in each.items() if name != "missing_dice"} for each in self.actions
        ]


class ProposalRow(TableRow, frozen=True):
    """`author` is the name that they had at `created_at`, when main's head was `main_seq`.

    `text` tells it as it stood when it was last sent. `entered` holds the ids of the approved actions.
    """

    key: int
    id: str
    branch: int
    author: str
    created_at: str
    main_seq: int
    asked: Proposal
    text: str
    status: ProposalStatus
    edited_by: str | None
    decided_by: str | None
    decided_at: str | None
    reason: str
    entered: list[str]


PROPOSALS = PlainTable("proposals", ProposalRow, json=("asked", "entered"))


def author_of(tracker: Tracker, row: ProposalRow) -> str:
    """Nothing else reads a row's `author`."""
    return row.author


def listed(
    tracker: Tracker, branch: Branch, caller: Caller, status: ProposalStatus | None = None
) -> list[ProposalRow]:
    """Oldest first: all of them for a GM, and their own for a player."""
    rows = PROPOSALS.where(tracker.db, "branch = ? AND status = coalesce(?, status)", branch.key, status)
    return [row for row in rows if _may_see(tracker, caller, row)]


def waiting(tracker: Tracker, branch: Branch) -> list[ProposalRow]:
    return PROPOSALS.where(tracker.db, "branch = ? AND status = 'pending'", branch.key)


def find(tracker: Tracker, branch: Branch, caller: Caller, id: str) -> ProposalRow:
    """To another player, a proposal is not there at all."""
    row = PROPOSALS.first(tracker.db, "branch = ? AND id = ?", branch.key, id)
    if row is None or not _may_see(tracker, caller, row):
        raise not_found("proposal", id)
    return row


def pending(tracker: Tracker, branch: Branch, caller: Caller, id: str) -> ProposalRow:
    row = find(tracker, branch, caller, id)
    if row.status != "pending":
        done = "turned down" if row.status == "rejected" else row.status
        raise Problem(409, "not_pending", f"That proposal has already been {done}, by {row.decided_by}.")
    return row


def add(tracker: Tracker, branch: Branch, caller: Caller, asked: Proposal, text: str) -> ProposalRow:
    with tracker.db.write():
        theirs = sum(author_of(tracker, row) == caller.name for row in waiting(tracker, branch))
        if theirs >= MAX_PENDING:
            detail = f"You have {MAX_PENDING} proposals waiting, which is the limit. Withdraw one, or wait."
            raise Problem(409, "too_many", detail)
        main = "SELECT head FROM branches WHERE campaign = ? AND parent IS NULL"
        return PROPOSALS.add(
            tracker.db,
            id=secrets.token_hex(8),
            branch=branch.key,
            author=caller.name,
            created_at=tracker.now(),
            main_seq=tracker.db.rows(main, (branch.campaign,))[0][0],
            asked=asked,
            text=text,
        )


def change(tracker: Tracker, row: ProposalRow, **columns: object) -> ProposalRow:
    """Inside the write that found it pending."""
    PROPOSALS.update(tracker.db, row.key, **columns)
    return PROPOSALS.where(tracker.db, "key = ?", row.key)[0]


def close(tracker: Tracker, row: ProposalRow, status: ProposalStatus, by: str, **more: object) -> ProposalRow:
    return change(tracker, row, status=status, decided_by=by, decided_at=tracker.now(), **more)


def _may_see(tracker: Tracker, caller: Caller, row: ProposalRow) -> bool:
    return caller.role >= Role.GM or (caller.role is Role.PLAYER and author_of(tracker, row) == caller.name)
