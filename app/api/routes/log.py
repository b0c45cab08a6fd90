"""The log itself: its events, and the actions that stand."""

from collections.abc import Container
from typing import Annotated

import msgspec
from msgspec import Meta

from app.api.call import ApiCall
from app.api.log_views import ActionView, EventView, action_view, event_view
from app.api.paging import Limit, Order, Paged, Seq, page, pinned_seq
from app.api.route import B, route
from app.problems import invalid, not_found
from app.services import finding
from app.services.finding import ActionSearch
from app.services.tokens import Role
from events.base import EVENT_TYPES
from events.fields import Slug
from events.log.stored import START
from events.past import TimelineRewound
from rules.action import ACTIONS

Types = Annotated[str, Meta(max_length=2000, description="One type, or several with commas.")]


class EventFilter(msgspec.Struct):
    type: Types | None = None
    subject: Annotated[Slug | None, Meta(description="The id of a model.")] = None
    battle: Annotated[Slug | None, Meta(description="The id of a battle.")] = None
    standing: Annotated[bool, Meta(description="Leave out what was rewound or set aside.")] = False
    after: Annotated[Seq, Meta(description="The seq of the last event that was read.")] = 0
    limit: Limit = 100
    order: Order = "asc"


class ActionFilter(Paged, kw_only=True):
    set_aside: Annotated[bool, Meta(description="Also list the actions that are dropped or skipped.")] = False
    q: Annotated[
        str, Meta(max_length=finding.MAX_WORDS, description="Words that must all be in its `text`.")
    ] = ""
    type: Types | None = None
    subject: Annotated[Slug | None, Meta(description="The id of a model.")] = None
    battle: Annotated[Slug | None, Meta(description="The id of a battle.")] = None
    actor: Annotated[str, Meta(max_length=200, description="Who entered it.")] = ""
    order: Order = "asc"


class EventList(msgspec.Struct):
    """`next` is a seq. It is null on the last page, so a feed's reader goes on from the last item's."""

    items: list[EventView]
    next: int | None


class ActionList(msgspec.Struct):
    """A long search may give a short page, or an empty one: go on until `next` is null."""

    items: list[ActionView]
    next: str | None


@route("GET", B + "/events", Role.VIEWER, lists=("type",))
def list_events(call: ApiCall, query: EventFilter) -> EventList:
    """Read the log, in order. Every filter lets `timeline.rewound` through."""
    reader, backwards = call.reader, query.order == "desc"
    # What stood at the last event read is what stood for the first page, whatever was corrected since.
    # A rewind is listed even where it does not stand, so it cannot tell that.
    if backwards and 0 < query.after <= reader.seq:
        last = reader.event(query.after)
        reader = reader if isinstance(last.event, TimelineRewound) else reader.as_of(last.seq)
    found = reader.log(
        query.after,
        types=_types(query.type, EVENT_TYPES, "event"),
        battle=query.battle,
        about=query.subject,
        standing=query.standing,
        backwards=backwards,
    )
    events, cursor = page(found, Paged(limit=query.limit), lambda event: event.seq)
    return EventList([event_view(event) for event in events], int(cursor) if cursor else None)


@route("GET", B + "/actions", Role.VIEWER, lists=("type",))
def list_actions(call: ApiCall, query: ActionFilter) -> ActionList:
    """List or search the actions that stand, in order, each with every die. `after` may also be a seq."""
    reader, pin, backwards = call.reader, pinned_seq(call, query), query.order == "desc"
    search = ActionSearch(
        words=query.q,
        types=_types(query.type, ACTIONS, "action"),
        subject=query.subject,
        battle=query.battle,
        actor=query.actor,
        set_aside=query.set_aside,
    )
    if not (pin and reader.ends_action(pin)):
        return ActionList([], None)
    # A seq inside an action counts as that action's far end.
    if backwards:
        past = query.position if query.position <= pin else 0
        while past > START and not reader.ends_action(past - 1):
            past -= 1
    else:
        past = max(START, min(query.position, pin))
        while past < pin and not reader.ends_action(past):
            past += 1
    found, more = finding.actions(
        reader.as_of(pin), search, past=past, backwards=backwards, limit=query.limit
    )
    return ActionList([action_view(entry) for entry in found], None if more is None else f"{pin}.{more}")


@route("GET", B + "/actions/<action>", Role.VIEWER)
def get_action(call: ApiCall) -> ActionView:
    """Read one action, whether it stands or is set aside."""
    if (entry := call.reader.action(call.path["action"])) is None:
        raise not_found("action", call.path["action"])
    return action_view(entry)


def _types(asked: str | None, known: Container[str], of: str) -> set[str]:
    types = {name.strip() for name in asked.split(",")} if asked is not None else set()
    if unknown := sorted(name for name in types if name not in known):
        raise invalid("type", f"There is no {of} type called {unknown[0]!r}.")
    return types
