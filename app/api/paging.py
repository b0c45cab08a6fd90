"""Lists. A cursor holds the seq at which paging began, so a later write or correction cannot shift a page."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta

from app.api.call import ApiCall
from app.problems import invalid
from app.services.branch_reader import BranchReader
from projections.story import when

T = TypeVar("T")

Seq = Annotated[int, Meta(ge=0, le=2**53)]
At = Annotated[Seq | None, Meta(description="The state after this event.")]
Time = Annotated[Seq | None, Meta(description="The state at the end of this campaign minute.")]
Limit = Annotated[int, Meta(ge=1, le=1000, description="The most items in a page.")]
Order = Annotated[Literal["asc", "desc"], Meta(description="`desc` puts the newest first.")]
Cursor = Annotated[
    str,
    Meta(
        pattern=r"^[0-9]{1,15}(\.[0-9]{1,15})?$",
        description="The `next` of the page before.",
        extra={"hint": "Give the “next” of the page before."},
    ),
]


class Paged(msgspec.Struct, kw_only=True):
    """A cursor is `POSITION`, or `SEQ.POSITION` where the list is pinned."""

    after: Cursor | None = None
    limit: Limit = 100

    @property
    def position(self) -> int:
        return int((self.after or "0").rpartition(".")[2])

    @property
    def pinned(self) -> int | None:
        pinned = (self.after or "").rpartition(".")[0]
        return int(pinned) if pinned else None


class When(msgspec.Struct, kw_only=True):
    at: At = None
    time: Time = None


class PagedWhen(Paged, kw_only=True):
    # A struct can take fields from only one base.
    at: At = None
    time: Time = None


def pinned_seq(call: ApiCall, query: Paged) -> int:
    if query.pinned is None:
        return call.branch.head
    if query.pinned > call.branch.head:
        raise invalid("after", "That cursor is from another branch.")
    return query.pinned


def moment_of(call: ApiCall, query: When | PagedWhen) -> BranchReader:
    """The moment that a query asks for: its cursor's, its minute's, its event's, or the head."""
    reader = call.reader
    if query.at is not None and query.time is not None:
        raise invalid("time", "Give an event to stop at or a time, not both.")
    if isinstance(query, Paged) and query.pinned is not None:
        return reader.as_of(pinned_seq(call, query))
    if query.time is not None:
        if query.time > (clock := reader.state.clock):
            raise invalid("time", f"The campaign has only reached minute {clock} ({when(clock)}).")
        return reader.at_minute(query.time)
    if query.at is not None and query.at > reader.seq:
        raise invalid("at", f"The branch ends at event {reader.seq}.")
    return reader if query.at is None else reader.as_of(query.at)


def page(
    items: Iterable[T], query: Paged, place: Callable[[T], int], pin: int | None = None
) -> tuple[list[T], str | None]:
    """A page of items that start after the cursor, and the next cursor. `place` gives an item's position."""
    taken = list(islice(items, query.limit + 1))
    if len(taken) <= query.limit:
        return taken, None
    last = place(taken[query.limit - 1])
    return taken[: query.limit], str(last) if pin is None else f"{pin}.{last}"


def slice_of(items: Sequence[T], query: Paged, pin: int) -> tuple[list[T], str | None]:
    """A page of a list that is whole at the pinned seq."""
    end = query.position + query.limit
    return list(items[query.position : end]), f"{pin}.{end}" if end < len(items) else None
