"""Actions that a player asks a GM for."""

import hashlib

import msgspec
from flask import Response

from app.api.call import ApiCall, reply
from app.api.paging import Order, Paged, page
from app.api.route import B, route
from app.api.routes.corrections import Corrected, CorrectionPreview, again_if_overtaken, corrected, previewed
from app.api.routes.imports import ImportOptions, choices_in, list_in
from app.api.routes.play import Preview
from app.api.uploads import LIST_TYPES, uploaded
from app.files.limits import MAX_FILE
from app.problems import Problem
from app.services.branch_reader import BranchReader
from app.services.imports import ImportPlan, RosterImport
from app.services.proposals import rows
from app.services.proposals.approval import Approval, ApprovalTerms
from app.services.proposals.lookalikes import lookalikes
from app.services.proposals.rows import Proposal, ProposalRow, ProposalStatus
from app.services.proposals.sending import Sending
from app.services.proposals.trial import try_out
from app.services.proposals.views import ProposalView, proposal_view
from app.services.tokens import Role
from events.fields import Text
from events.log.branches import branch_at
from rules.refusals import Refusal

P = B + "/proposals/<proposal>"
_EXAMPLE = {
    "actions": [{"type": "battle.report", "survivors": [], "rows": [{"survivor": "vex", "kills": 3}]}],
    "note": "Played at home on Sunday.",
}


class ProposalFilter(Paged, kw_only=True):
    status: ProposalStatus | None = None
    order: Order = "asc"


class ProposalList(msgspec.Struct):
    items: list[ProposalView]
    next: str | None


class Rejection(msgspec.Struct):
    reason: Text = ""


def _now(call: ApiCall) -> BranchReader:
    return call.reader_of(branch_at(call.tracker.db, call.branch.key))


def _pending(call: ApiCall) -> ProposalRow:
    return rows.pending(call.tracker, call.branch, call.caller, call.path["proposal"])


def _send(call: ApiCall, asked: Proposal, id: str | None = None) -> Response:
    def attempt() -> Response:
        sending = Sending(call.tracker, _now(call), asked, id)
        return call.commit(lambda: sending.store(), 200 if id else 201)

    return again_if_overtaken(attempt)


@route(
    "POST",
    B + "/proposals",
    Role.PLAYER,
    replies={201: ProposalView},
    errors=(409,),
    writes=True,
    example=_EXAMPLE,
)
def propose(call: ApiCall, body: Proposal) -> Response:
    """Ask for actions that need a GM. They are checked at once, and nothing enters the log."""
    return _send(call, body)


@route(
    "POST",
    B + "/proposals/roster",
    Role.PLAYER,
    replies={201: ProposalView, 200: RosterImport},
    errors=(409,),
    writes=True,
    upload=LIST_TYPES,
    limit=MAX_FILE,
    lists=("only",),
    example="Name,BS,Save,Weapons\nSable,4,5+,autogun\n",
)
def propose_roster(call: ApiCall, query: ImportOptions) -> Response:
    """Ask for a roster or a sheet to be imported. It takes what an import takes."""
    data = uploaded(call)
    if repeat := call.take_key(lambda: hashlib.sha256(data).digest()):
        return repeat
    plan = ImportPlan(call.reader.state, list_in(call, data, query), choices_in(query))
    asked = Proposal([plan.request])
    if query.preview:
        return reply(plan.outcome(try_out(call.reader, asked).outcomes[0].campaign, None, call.branch.head))
    return _send(call, asked)


@route("GET", B + "/proposals", Role.PLAYER, beyond_log=True)
def list_proposals(call: ApiCall, query: ProposalFilter) -> ProposalList:
    """List proposals: all of them for a GM, and their own for a player."""
    found = rows.listed(call.tracker, call.branch, call.caller, query.status)
    if query.order == "desc":
        found = [row for row in reversed(found) if not query.position or row.key < query.position]
    else:
        found = [row for row in found if row.key > query.position]
    items, next = page(found, query, lambda row: row.key)
    return ProposalList([proposal_view(call.tracker, call.reader, row) for row in items], next)


@route("GET", P, Role.PLAYER, beyond_log=True)
def get_proposal(call: ApiCall) -> ProposalView:
    """Read a proposal, as its author or a GM."""
    row = rows.find(call.tracker, call.branch, call.caller, call.path["proposal"])
    return proposal_view(call.tracker, call.reader, row)


@route("PUT", P, Role.PLAYER, replies={200: ProposalView}, errors=(409,), writes=True, example=_EXAMPLE)
def edit_proposal(call: ApiCall, body: Proposal) -> Response:
    """Replace a pending proposal, as its author or a GM. It stays its author's."""
    return _send(call, body, call.path["proposal"])


@route("DELETE", P, Role.PLAYER, replies={204: None}, errors=(409,), writes=True)
def withdraw_proposal(call: ApiCall) -> Response:
    """Withdraw a pending proposal, as its author or a GM."""

    def withdraw() -> None:
        rows.close(call.tracker, _pending(call), "withdrawn", call.caller.name)

    return call.commit(withdraw, 204)


@route(
    "POST",
    P + "/approve",
    Role.GM,
    replies={201: Corrected, 200: CorrectionPreview},
    errors=(409,),
    writes=True,
    if_match=True,
    example={"on_conflict": "skip"},
)
def approve_proposal(call: ApiCall, body: ApprovalTerms, query: Preview) -> Response:
    """Enter a proposal's actions in their place, as their author's, and decide again what followed."""
    return again_if_overtaken(lambda: _approve(call, body, query))


def _approve(call: ApiCall, terms: ApprovalTerms, query: Preview) -> Response:
    tracker, reader, row = call.tracker, _now(call), _pending(call)
    call.check_head(reader.branch)
    author = rows.author_of(tracker, row)
    alike = lookalikes(tracker, reader, row.asked.actions, author, row.id)
    try:
        approval = Approval(
            tracker, call.caller, reader.branch, row.asked, author=author, by=call.caller.name, terms=terms
        )
        if query.preview:
            approval.work.redo.consequences.warnings += alike
            return previewed(approval.work)
        approval.get_ready()
    except (Problem, Refusal):
        # What stands in its way may be another GM's approval of it.
        _pending(call)
        raise

    def store() -> Corrected:
        approval.store(_pending(call))
        approval.work.redo.consequences.warnings += alike
        return corrected(approval.work, _now(call).seq)

    return call.commit(store, on=call.branch)


@route(
    "POST",
    P + "/reject",
    Role.GM,
    replies={200: ProposalView},
    errors=(409,),
    writes=True,
    example={"reason": "Bob has already sent this game in."},
)
def reject_proposal(call: ApiCall, body: Rejection) -> Response:
    """Turn a pending proposal down. Its author sees the reason."""

    def reject() -> ProposalView:
        row = rows.close(call.tracker, _pending(call), "rejected", call.caller.name, reason=body.reason)
        return proposal_view(call.tracker, call.reader, row)

    return call.commit(reject, 200)
