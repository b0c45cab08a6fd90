"""Taking actions."""

from collections.abc import Callable
from typing import Annotated

import msgspec
from flask import Response
from msgspec import Meta

from app.api.call import ApiCall, reply
from app.api.log_views import EventView, event_view
from app.api.route import B, route
from app.services import play
from app.services.long_writes import get_through
from app.services.tokens import Role
from events.log.branches import Branch
from events.records import Request, faces_of
from rules.pace import paced
from rules.past.changes import AnyAction

MAX_BATCH = 1000
# A longer batch is long work from the start.
SHORT_BATCH = 20

Warnings = Annotated[list[str], Meta(description="What was accepted, but is probably a slip.")]


class Preview(msgspec.Struct):
    preview: Annotated[bool, Meta(description="Answer 200 with what would happen, and write nothing.")] = (
        False
    )


class ActionQuery(Preview):
    seen: Annotated[
        Annotated[int, Meta(ge=1, le=2**53)] | None,
        Meta(description="The head that you last saw. 409 if this type of action has been taken since."),
    ] = None


class Batch(msgspec.Struct):
    actions: Annotated[list[AnyAction], Meta(min_length=1, max_length=MAX_BATCH)]


class ActionTaken(msgspec.Struct):
    """In a preview, `head` is the branch's head as it still is, and server dice are not kept."""

    action: str
    head: int
    events: list[EventView]
    unused_dice: dict[str, list[int]]
    warnings: Warnings


class BatchTaken(msgspec.Struct):
    """`unused_dice` has an entry for each action, in order."""

    actions: list[str]
    head: int
    events: list[EventView]
    unused_dice: list[dict[str, list[int]]]
    warnings: Warnings


def _batch_taken(played: play.Played, head: int | None = None) -> BatchTaken:
    return BatchTaken(
        [entry.id for entry in played.entries],
        head or played.events[-1].seq,
        [event_view(event) for event in paced(played.events)],
        [faces_of(spare) for spare in played.spare],
        played.warnings,
    )


def _action_taken(played: play.Played, head: int | None = None) -> ActionTaken:
    taken = _batch_taken(played, head)
    return ActionTaken(taken.actions[0], taken.head, taken.events, taken.unused_dice[0], taken.warnings)


def _take(
    call: ApiCall,
    requests: list[Request],
    view: Callable[[play.Played], object],
    *,
    within: str = "",
    seen: int | None = None,
) -> Response:
    tracker, dice = call.tracker, play.KeptDice(call.tracker.chance)
    long = len(requests) > SHORT_BATCH
    # A player who could be refused after a roll, for what it led to, could roll again.
    if long or not call.caller.runs(call.branch):
        call.pace.admit(place=long)

    def attempt(branch: Branch) -> Response:
        call.check_head(branch)
        decided = play.Decided(tracker, call.caller, branch, requests, within=within, seen=seen, dice=dice)
        if tracker.db.writing:
            return call.commit(lambda: view(decided.store()), on=branch)
        # Telling the events takes as long as deciding them.
        told = msgspec.Raw(msgspec.json.encode(view(foreseen := decided.foreseen())))
        return call.commit(
            lambda: told if (played := decided.store()) == foreseen else view(played), on=branch
        )

    return get_through(tracker, call.branch, attempt, long=long)


@route(
    "POST",
    B + "/actions",
    Role.PLAYER,
    replies={201: ActionTaken, 200: ActionTaken},
    errors=(409,),
    writes=True,
    if_match=True,
)
def take_action(call: ApiCall, body: AnyAction, query: ActionQuery) -> Response:
    """Take an action. The reply comes once its events are on disk."""
    if query.preview:
        args = (call.tracker, call.caller, call.branch, [body])
        call.check_head(call.branch)
        return reply(_action_taken(play.preview(*args, seen=query.seen), call.branch.head))
    return _take(call, [body], _action_taken, seen=query.seen)


@route(
    "POST",
    B + "/batches",
    Role.PLAYER,
    replies={201: BatchTaken, 200: BatchTaken},
    errors=(409,),
    writes=True,
    if_match=True,
    example={
        "actions": [{"type": "survivor.bite", "survivor": "vex"}, {"type": "clock.advance", "hours": 1}]
    },
)
def take_actions(call: ApiCall, body: Batch, query: Preview) -> Response:
    """Take several actions in order: all of them, or none."""
    if query.preview:
        args = (call.tracker, call.caller, call.branch, body.actions)
        call.check_head(call.branch)
        return reply(_batch_taken(play.preview(*args, within="actions"), call.branch.head))
    return _take(call, body.actions, _batch_taken, within="actions")
