"""Keeping proposals: whose they are, and what has become of them."""

import secrets
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from app.problems import Problem, not_found
from app.services import people
from app.services.branch_reader import BranchReader
from app.services.tokens import OWNER, Caller, Role
from app.services.tracker import Tracker
from events.fields import Text
from events.log.branches import Branch, branch_at
from events.log.tables import PlainTable, TableRow
from events.records import Request
from rules.fields import ActionId
from rules.past.changes import AnyAction, Minute
from rules.spelling import following_renames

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
    """Its names are those of the time when main's head was `main_seq`. It is handed out with today's.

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


def _read(tracker: Tracker, branch: Branch, where: str, *params: object) -> list[ProposalRow]:
    """With the renames since, so that nothing goes to someone who has taken an old name."""
    if not (rows := PROPOSALS.where(tracker.db, f"branch = ? AND {where}", branch.key, *params)):
        return rows
    book = people.name_book(tracker, branch.campaign)
    if not (book.state.people.renames or book.state.people.party_renames):
        return rows
    reader = BranchReader(tracker, branch_at(tracker.db, branch.key), OWNER)

    def as_today(row: ProposalRow) -> ProposalRow:
        asked = row.asked
        if row.status == "pending" and asked.before is None:
            place = reader if asked.time is None else reader.at_minute(asked.time)
            then = book.state_at(row.main_seq)
            asked = replace(
                asked, actions=[following_renames(each, place.state, then) for each in asked.actions]
            )
        return replace(row, author=book.now(row.author, row.main_seq), main_seq=book.seq, asked=asked)

    return [as_today(row) for row in rows]


def listed(
    tracker: Tracker,
    branch: Branch,
    caller: Caller,
    status: ProposalStatus | None = None,
    *,
    decided_since: str = "",
) -> list[ProposalRow]:
    """Oldest first: all of them for a GM, and their own for a player."""
    where = "status = coalesce(?, status) AND coalesce(decided_at, '') >= ?"
    rows = _read(tracker, branch, where, status, decided_since)
    return [row for row in rows if _may_see(tracker, caller, row)]


def waiting(tracker: Tracker, branch: Branch) -> list[ProposalRow]:
    return _read(tracker, branch, "status = 'pending'")


def find(tracker: Tracker, branch: Branch, caller: Caller, id: str) -> ProposalRow:
    """To another player, a proposal is not there at all."""
    row = next(iter(_read(tracker, branch, "id = ?", id)), None)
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
    today = {"author": row.author, "main_seq": row.main_seq, "asked": row.asked}
    PROPOSALS.update(tracker.db, row.key, **today | columns)
    return PROPOSALS.where(tracker.db, "key = ?", row.key)[0]


def close(tracker: Tracker, row: ProposalRow, status: ProposalStatus, by: str, **more: object) -> ProposalRow:
    return change(tracker, row, status=status, decided_by=by, decided_at=tracker.now(), **more)


def _may_see(tracker: Tracker, caller: Caller, row: ProposalRow) -> bool:
    return caller.role >= Role.GM or (caller.role is Role.PLAYER and author_of(tracker, row) == caller.name)
