"""Changing a branch's past in place."""

from collections.abc import Callable
from typing import Annotated, Literal

import msgspec
from flask import Response
from msgspec import Meta

from app.api.call import ApiCall, reply
from app.api.examples import ACTION_ID
from app.api.route import B, C, route
from app.api.routes.play import Preview
from app.services import adoption, branches
from app.services.permissions import Permissions
from app.services.redoing import Overtaken, PendingRedo, rework
from app.services.tokens import Role
from events.fields import Text
from events.log.branches import branch_at
from events.past import TimelineRewound
from projections.views.diff import Difference
from projections.views.state import StateView, state_view
from rules.past.changes import MAX_CHANGES, ChangeDice, Changes, Expect, NewDice
from rules.past.consequences import Consequences
from rules.past.redo import OnConflict

ATTEMPTS = 3

Conflicts = Annotated[OnConflict, Meta(description="What becomes of actions that turn out impossible.")]


class Correction(msgspec.Struct):
    changes: Changes
    reason: Text = ""
    on_conflict: Conflicts = "refuse"
    missing_dice: Literal["roll", "ask"] = "roll"
    expect: Expect = None
    new_dice: NewDice = []


class Adoption(msgspec.Struct):
    on_conflict: Conflicts = "refuse"
    changes: Annotated[
        list[ChangeDice], Meta(max_length=MAX_CHANGES, description="The table's own dice.")
    ] = []
    reason: Text = ""
    missing_dice: Literal["roll", "ask"] = "roll"
    expect: Expect = None
    new_dice: NewDice = []


class Corrected(Consequences, kw_only=True):
    """`differences` compares the state before (`a`) and after (`b`). `rewound_to` is the last seq kept."""

    head: int
    rewound_to: int
    differences: list[Difference]


class CorrectionPreview(Corrected, kw_only=True):
    """`head` is the branch's head as it still is, and `state` what the correction would lead to.

    To store just what is shown, send `digest` back as `expect`, with `new_dice`.
    `secret_actions` lists any whose outcome, old or new, holds a secret.
    """

    state: StateView
    digest: str
    secret_actions: list[str] | msgspec.UnsetType = msgspec.UNSET


def corrected(work: PendingRedo, head: int) -> Corrected:
    consequences = msgspec.structs.asdict(work.redo.consequences)
    return Corrected(**consequences, head=head, rewound_to=work.to, differences=work.differences())


def previewed(work: PendingRedo) -> Response:
    shown = msgspec.structs.asdict(corrected(work, work.head))
    state = state_view(work.state, work.head)
    digest, secret = work.redo.consequences.as_digest(), work.secret_actions() or msgspec.UNSET
    return reply(CorrectionPreview(**shown, state=state, digest=digest, secret_actions=secret))


def again_if_overtaken(attempt: Callable[[], Response]) -> Response:
    for _ in range(ATTEMPTS - 1):
        try:
            return attempt()
        except Overtaken:
            continue
    return attempt()


@route(
    "POST",
    B + "/corrections",
    Role.PLAYER,
    replies={201: Corrected, 200: CorrectionPreview},
    writes=True,
    if_match=True,
    example={"changes": [{"op": "drop", "action": ACTION_ID}], "reason": "Entered twice."},
)
def correct(call: ApiCall, body: Correction, query: Preview) -> Response:
    """Change the past, and decide again what followed. Undo is one `drop`. Nothing is erased.

    A preview lists what would be skipped, whatever `on_conflict` says.
    """
    return again_if_overtaken(lambda: _correct(call, body, query))


def _correct(call: ApiCall, body: Correction, query: Preview) -> Response:
    tracker, caller = call.tracker, call.caller
    branch = branch_at(tracker.db, call.branch.key)
    call.check_head(branch)
    branches.require_room(tracker, caller, branch)
    permissions = Permissions(call.reader_of(branch))
    permissions.vet_correction(body.changes, body.on_conflict)
    work = rework(
        tracker,
        caller,
        branch,
        body.changes,
        ask=body.missing_dice == "ask",
        on_conflict=body.on_conflict,
        expect=body.expect,
        new_dice=body.new_dice,
    )
    work.vet = permissions.vet_redo
    if query.preview:
        work.vet(work.redo)
        return previewed(work)
    work.get_ready()
    rewound = TimelineRewound(work.to, body.reason, tuple(msgspec.to_builtins(body.changes)))

    def append() -> Corrected:
        # Play may have moved on since the action that a player is taking back.
        now = call.reader_of(branch_at(tracker.db, branch.key))
        Permissions(now).vet_correction(body.changes, body.on_conflict)
        return corrected(work, work.append(caller, rewound))

    return call.commit(append, on=call.branch)


@route(
    "POST",
    B + "/adopt",
    Role.PLAYER,
    replies={201: Corrected, 200: CorrectionPreview},
    writes=True,
    if_match=True,
    example={"on_conflict": "skip"},
)
def adopt(call: ApiCall, body: Adoption, query: Preview) -> Response:
    """Apply this branch's changes and play to its parent as it is now. The `head` given is the parent's."""
    return again_if_overtaken(lambda: _adopt(call, body, query))


def _adopt(call: ApiCall, body: Adoption, query: Preview) -> Response:
    branch = branch_at(call.tracker.db, call.branch.key)
    call.check_head(branch)
    branches.require_room(call.tracker, call.caller, branch)
    work = adoption.prepare(
        call.tracker,
        call.caller,
        branch,
        on_conflict=body.on_conflict,
        changes=body.changes,
        ask=body.missing_dice == "ask",
        expect=body.expect,
        new_dice=body.new_dice,
    )
    if query.preview:
        return previewed(work)
    work.get_ready()
    rewound = TimelineRewound(work.to, body.reason, tuple(msgspec.to_builtins(body.changes)), branch.id)
    return call.commit(lambda: corrected(work, adoption.adopt(call.caller, branch, work, rewound)), on=branch)


class RedoProgress(msgspec.Struct):
    """The share of its actions that have been decided again, or null where none is being decided."""

    percent: int | None


@route("GET", C + "/progress", Role.VIEWER)
def redo_progress(call: ApiCall) -> RedoProgress:
    """Say how far this token's newest long what-if, correction, adoption or preview has got."""
    shares = [each.done for each in call.tracker.traffic.placed if each.asker == call.pace.asker]
    return RedoProgress(None if not shares or shares[-1] is None else int(shares[-1] * 100))
