"""Sending a proposal in, for the first time or again."""

from msgspec.structs import replace

from app.problems import Problem
from app.services.branch_reader import BranchReader
from app.services.proposals import rows, trust
from app.services.proposals.approval import Approval, ApprovalTerms
from app.services.proposals.lookalikes import lookalikes
from app.services.proposals.rows import Proposal, ProposalRow
from app.services.proposals.trial import try_out
from app.services.proposals.views import ProposalView, stored_view
from app.services.redoing import Overtaken
from app.services.tracker import Tracker
from rules.refusals import Refusal


class Sending:
    """It is checked when it is made, with no lock held. `id` names the proposal that it replaces."""

    def __init__(
        self, tracker: Tracker, reader: BranchReader, asked: Proposal, id: str | None = None
    ) -> None:
        self._tracker, self._reader, self._asked, self._id = tracker, reader, asked, id
        old = rows.pending(tracker, reader.branch, reader.caller, id) if id else None
        self._author = rows.author_of(tracker, old) if old else reader.caller.name
        self._trial = try_out(reader, asked)
        self._warnings = self._trial.warnings + lookalikes(tracker, reader, asked.actions, self._author, id)
        self._approval = self._trusted()
        self._text = self._trial.text if reader.caller.name == self._author else self._public_text()

    def store(self) -> ProposalView:
        return replace(stored_view(self._tracker, self._store()), warnings=self._warnings)

    def _store(self) -> ProposalRow:
        tracker, branch, caller = self._tracker, self._reader.branch, self._reader.caller
        with tracker.db.write():
            if self._id:
                row = rows.pending(tracker, branch, caller, self._id)
                row = rows.change(tracker, row, asked=self._asked, text=self._text, edited_by=caller.name)
            else:
                row = rows.add(tracker, branch, caller, self._asked, self._text)
            if not self._approval:
                return row
            try:
                row = self._approval.store(row)
            except Refusal as refusal:
                raise Overtaken from refusal
            # Play that arrived meanwhile may be reached by it. Nothing is stored, and it is judged again.
            if trust.reaches_later_play(self._approval.work.redo.consequences):
                raise Overtaken
            return row

    def _public_text(self) -> str:
        """Its author reads what is stored, and must learn nothing from a GM's having edited it."""
        try:
            return try_out(self._reader.as_outsider(), self._asked).text
        except (Problem, Refusal):
            return ""

    def _trusted(self) -> Approval | None:
        reader, trial = self._reader, self._trial
        if not (
            reader.state.house_rules.trust_players
            and reader.caller.name == self._author
            and len(trial.outcomes) == len(self._asked.actions)
            and trust.is_their_own(trial, self._author)
        ):
            return None
        try:
            approval = Approval(
                self._tracker,
                reader.caller,
                reader.branch,
                self._asked,
                author=self._author,
                by=trust.APPROVER,
                terms=ApprovalTerms(on_conflict="skip"),
            )
        except (Problem, Refusal):
            # It passed on what its author can see, so the reason is for a GM to look into.
            return None
        return None if trust.reaches_later_play(approval.work.redo.consequences) else approval
