"""Putting a proposal's actions into the log, as inserts by their author."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from app.problems import Problem
from app.services.proposals import rows
from app.services.proposals.rows import Proposal, ProposalRow
from app.services.redoing import Overtaken, PendingRedo, rework
from app.services.tokens import Caller
from app.services.tracker import Tracker
from events.fields import Text
from events.log.branches import Branch, branch_at
from events.past import TimelineRewound
from rules.past.changes import MAX_CHANGES, AnyChange, ChangeDice, Expect, Insert, NewDice
from rules.past.redo import OnConflict
from rules.refusals import Refusal


class ApprovalTerms(msgspec.Struct):
    """As in a correction."""

    reason: Text = ""
    on_conflict: OnConflict = "refuse"
    missing_dice: Literal["roll", "ask"] = "roll"
    changes: Annotated[
        list[ChangeDice], Meta(max_length=MAX_CHANGES, description="The table's own dice.")
    ] = []
    expect: Expect = None
    new_dice: NewDice = []


class Approval:
    """It is worked out when it is made, with no lock held. `by` is the name that its events carry."""

    def __init__(
        self,
        tracker: Tracker,
        caller: Caller,
        branch: Branch,
        asked: Proposal,
        *,
        author: str,
        by: str,
        terms: ApprovalTerms,
    ) -> None:
        self._tracker, self._caller, self._branch, self._asked = tracker, caller, branch, asked
        self._author, self._by, self._terms = author, by, terms
        inserts = [
            Insert(each, asked.before, asked.time, keep_times=bool(asked.before)) for each in asked.unasking
        ]
        self._changes: list[AnyChange] = [*inserts, *terms.changes]
        self.work = self._work_out()

    def get_ready(self) -> None:
        if not self._is_last:
            self.work.get_ready()

    def store(self, row: ProposalRow) -> ProposalRow:
        """Inside the write that found `row` pending, so that its events and its status land together."""
        if row.asked != self._asked:
            raise Overtaken
        if self._is_last and branch_at(self._tracker.db, self._branch.key).head != self.work.head:
            # It comes after whatever was played meanwhile, and that is quickly decided again.
            self.work = self._work_out()
        reason = self._terms.reason or f"{self._author} asked for this."
        rewound = TimelineRewound(self.work.to, reason, tuple(msgspec.to_builtins(self._changes)))
        self.work.append(self._caller, None if self._is_last else rewound)
        entered = [each.action for each in self.work.redo.consequences.added]
        return rows.close(self._tracker, row, "approved", self._by, entered=entered)

    @property
    def _is_last(self) -> bool:
        """Then it is play like any other, and no correction."""
        return self.work.to == self.work.head

    def _work_out(self) -> PendingRedo:
        terms = self._terms
        with _named_as_sent(len(self._asked.actions)):
            return rework(
                self._tracker,
                self._caller,
                branch_at(self._tracker.db, self._branch.key),
                self._changes,
                ask=terms.missing_dice == "ask",
                on_conflict=terms.on_conflict,
                expect=terms.expect,
                new_dice=terms.new_dice,
                actor=self._author,
                approved_by=self._by,
            )


@contextmanager
def _named_as_sent(inserts: int) -> Iterator[None]:
    """A refusal names the proposal's action or the approval's change, and not the redo's list of both."""

    def renamed(path: str) -> str:
        if not (found := re.fullmatch(r"changes\.(\d+)(?:\.with)?(.*)", path)):
            return path
        index, rest = int(found[1]), found[2]
        if index >= inserts:
            return f"changes.{index - inserts}{rest}"
        return rest[1:] if rest in (".time", ".before") else f"actions.{index}{rest}"

    try:
        yield
    except Refusal as refusal:
        refusal.within = refusal.within and renamed(refusal.within)
        raise
    except Problem as problem:
        if errors := problem.more.get("errors"):
            problem.more["errors"] = {renamed(path): said for path, said in errors.items()}
        raise
