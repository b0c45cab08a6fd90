"""Two branches compared."""

from typing import Annotated

import msgspec
from msgspec import Meta

from app.api.call import ApiCall
from app.api.route import C, route
from app.services.diff_story import Fate, Parting, diff_story
from app.services.tokens import Role
from events.fields import Slug
from projections.views.diff import Difference, differences

BranchId = Annotated[Slug, Meta(description="A branch's id.")]


class Pair(msgspec.Struct):
    a: BranchId
    b: BranchId


class Diff(msgspec.Struct):
    """`parted` is null where the same things happen on both. `story` tells it and `fates` in sentences."""

    differences: list[Difference]
    parted: Parting | None
    fates: list[Fate]
    story: list[str]


@route("GET", C + "/diff", Role.VIEWER, compares=("a", "b"))
def diff_branches(call: ApiCall, query: Pair) -> Diff:
    """Compare the states at two branches' heads, field by field and as a story."""
    a = call.reader_of(call.branch_named(query.a, "a"))
    b = call.reader_of(call.branch_named(query.b, "b"))
    story = diff_story(a, b)
    return Diff(differences(a.state, b.state), story.parted, story.fates, story.sentences)
