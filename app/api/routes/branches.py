"""Branches: forks and what-ifs."""

from typing import Annotated, Literal

import msgspec
from flask import Response
from msgspec import Meta

from app.api.call import ApiCall
from app.api.paging import Paged, page
from app.api.route import B, C, route
from app.problems import invalid
from app.services import branches
from app.services.redoing import open_what_if, rework, store_ahead
from app.services.tokens import Role
from events.fields import Slug
from events.log.branches import MAIN, Branch, branch_at
from rules.past.changes import Changes, Expect, NewDice
from rules.past.consequences import Consequences


class NewBranch(msgspec.Struct):
    """With `changes` it is a what-if: they are made to the past, and what followed is decided again."""

    id: Slug | None = None
    parent: Slug = msgspec.field(default=MAIN, name="from")
    at: Annotated[
        Annotated[int, Meta(ge=1, le=2**53)] | None,
        Meta(description="Fork after this event, which must end an action. Left out, it is the head."),
    ] = None
    changes: Changes | None = None
    missing_dice: Literal["roll", "ask"] = "roll"
    on_conflict: Annotated[
        Literal["skip", "force"], Meta(description="What becomes of actions that turn out impossible.")
    ] = "skip"
    expect: Expect = None
    new_dice: NewDice = []


class BranchView(msgspec.Struct):
    """`base` is how far the parent had got at the branch's making. `owner` is its maker, if a player."""

    id: str
    parent: str | None
    forked_at: int | None
    base: int | None
    head: int
    owner: str | None
    adopted: bool
    created_at: str


# A class statement can take fields from only one base.
BranchMade = msgspec.defstruct(
    "BranchMade",
    [(field.name, field.type) for field in msgspec.structs.fields(BranchView)],
    bases=(Consequences,),
    namespace={"__doc__": "A new branch, and what its changes led to. For a plain fork the lists are empty."},
    kw_only=True,
)


class BranchList(msgspec.Struct):
    items: list[BranchView]
    next: str | None


def branch_view(call: ApiCall, branch: Branch) -> BranchView:
    parent = branch_at(call.tracker.db, branch.parent).id if branch.parent else None
    forked_at, base = (branch.forked_at, branch.base) if parent else (None, None)
    return BranchView(
        id=branch.id,
        parent=parent,
        forked_at=forked_at,
        base=base,
        head=branch.head,
        owner=branch.owner and call.names.now(branch.owner, branch.owner_since),
        adopted=branch.adopted,
        created_at=branch.created_at,
    )


def _made(call: ApiCall, branch: Branch, consequences: Consequences) -> msgspec.Struct:
    return BranchMade(
        **msgspec.structs.asdict(branch_view(call, branch)), **msgspec.structs.asdict(consequences)
    )


@route(
    "POST",
    C + "/branches",
    Role.PLAYER,
    replies={201: BranchMade},
    writes=True,
    if_match=True,
    example={"id": "another-way", "from": "main"},
)
def create_branch(call: ApiCall, body: NewBranch) -> Response:
    """Fork a branch, or open a what-if. If-Match is checked against the parent's head."""
    tracker, parent = call.tracker, call.branch_named(body.parent, "from")

    def fork() -> Branch:
        return branches.fork(tracker, call.caller, branch_at(tracker.db, parent.key), body.id, at=body.at)

    if body.changes is None:
        return call.commit(lambda: _made(call, fork(), Consequences()), on=parent)
    if body.at is not None:
        raise invalid("at", "Give an event to fork at or changes, not both.")
    # These are checked again under the lock. Here they save a long redo that could not be kept.
    call.check_head(parent)
    branches.new_id(tracker, parent.campaign, body.id, "what-if")
    branches.require_room(tracker, call.caller, parent, forking=True)
    ask = body.missing_dice == "ask"
    work = rework(
        tracker,
        call.caller,
        parent,
        body.changes,
        ask=ask,
        on_conflict=body.on_conflict,
        expect=body.expect,
        new_dice=body.new_dice,
    )
    call.check_head(branch_at(tracker.db, parent.key))
    stored = store_ahead(call.caller, work)
    return call.commit(
        lambda: _made(call, open_what_if(call.caller, work, body.id, stored), work.redo.consequences),
        on=parent,
    )


@route("GET", C + "/branches", Role.VIEWER)
def list_branches(call: ApiCall, query: Paged) -> BranchList:
    """List the branches, oldest first."""
    later = branches.visible(call.tracker, call.campaign, call.caller, query.position)
    found, cursor = page(later, query, lambda branch: branch.key)
    return BranchList([branch_view(call, branch) for branch in found], cursor)


@route("GET", B, Role.VIEWER)
def get_branch(call: ApiCall) -> BranchView:
    """Read a branch. This is cheap enough to poll for a new head."""
    return branch_view(call, call.branch)


@route("DELETE", B, Role.PLAYER, replies={204: None}, writes=True, if_match=True)
def delete_branch(call: ApiCall) -> Response:
    """Hide a branch. Its events stay, and so do its own forks."""
    return call.commit(lambda: branches.hide(call.tracker, call.caller, call.branch), 204, on=call.branch)
