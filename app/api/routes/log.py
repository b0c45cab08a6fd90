"""The log itself: its events, and the actions that stand."""

from typing import Annotated

import msgspec
from msgspec import Meta

from app.api.call import ApiCall
from app.api.log_views import ActionView, EventView, action_view, event_view
from app.api.paging import Limit, Paged, Seq, page, pinned_seq
from app.api.route import B, route
from app.problems import invalid, not_found
from app.services.tokens import Role
from events.base import EVENT_TYPES
from events.fields import Slug
from events.log.stored import START
from rules.past.changes import set_aside


class EventFilter(msgspec.Struct):
    type: Annotated[str, Meta(max_length=2000, description="One type, or several with commas.")] | None = None
    subject: Annotated[Slug | None, Meta(description="The id of a model.")] = None
    battle: Annotated[Slug | None, Meta(description="The id of a battle.")] = None
    standing: Annotated[bool, Meta(description="Leave out what was rewound or set aside.")] = False
    after: Annotated[Seq, Meta(description="The seq of the last event that was read.")] = 0
    limit: Limit = 100


class ActionFilter(Paged, kw_only=True):
    set_aside: Annotated[bool, Meta(description="Also list the actions that are dropped or skipped.")] = False


class EventList(msgspec.Struct):
    """`next` is a seq. It is null on the last page, so a feed's reader goes on from the last item's."""

    items: list[EventView]
    next: int | None


class ActionList(msgspec.Struct):
    items: list[ActionView]
    next: str | None


@route("GET", B + "/events", Role.VIEWER, lists=("type",))
def list_events(call: ApiCall, query: EventFilter) -> EventList:
    """Read the log, in order. Every filter lets `timeline.rewound` through."""
    types = {name.strip() for name in query.type.split(",")} if query.type is not None else set()
    if unknown := sorted(types - EVENT_TYPES.keys()):
        raise invalid("type", f"There is no event type called {unknown[0]!r}.")
    found = call.reader.log(
        query.after, types=types, battle=query.battle, about=query.subject, standing=query.standing
    )
    events, cursor = page(found, Paged(limit=query.limit), lambda event: event.seq)
    return EventList([event_view(event) for event in events], int(cursor) if cursor else None)


@route("GET", B + "/actions", Role.VIEWER)
def list_actions(call: ApiCall, query: ActionFilter) -> ActionList:
    """List the actions that stand, in order, each with every die. `after` may also be a seq."""
    reader, pin = call.reader, pinned_seq(call, query)
    after = max(START, min(query.position, pin))
    # A seq inside an action counts as that action's end.
    while after < pin and not reader.ends_action(after):
        after += 1
    entries = reader.as_of(pin).actions(after) if pin and reader.ends_action(pin) else ()
    wanted = (entry for entry in entries if query.set_aside or not set_aside(entry))
    found, cursor = page(wanted, query, lambda entry: entry.last_seq, pin)
    return ActionList([action_view(entry) for entry in found], cursor)


@route("GET", B + "/actions/<action>", Role.VIEWER)
def get_action(call: ApiCall) -> ActionView:
    """Read one action, whether it stands or is set aside."""
    if (entry := call.reader.action(call.path["action"])) is None:
        raise not_found("action", call.path["action"])
    return action_view(entry)
