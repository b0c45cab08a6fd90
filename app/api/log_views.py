"""Events and actions as the API shows them."""

from typing import Any, Literal

import msgspec
from msgspec import UNSET, UnsetType

from events.log.stored import Logged
from events.records import Entry, Roll, faces_of
from projections.story import tell, tell_all
from rules.action import ACTIONS
from rules.dice import as_declared
from rules.past.changes import set_aside

# These tie dice to infections inside a redo, and would make equal stories look different.
_OF_A_REDO = ("origin", "origins")
# And these are how secrets are kept.
HIDDEN_FIELDS = (*_OF_A_REDO, "secret", "openly", "without")


class EventView(msgspec.Struct):
    """The schema `event.TYPE` describes each type's `data`. `dice` are those rolled for this event.

    `redo_of` is the seq that a redone event stands for. Where force set refusals aside, the action's
    first event is `forced`, and lists them in `waived`. `approved_by` is on those of a proposal.
    `secret` marks one that others may not read.
    """

    seq: int
    type: str
    version: int
    action: str
    actor: str
    clock: int
    recorded_at: str
    battle: str | None
    subjects: list[str]
    data: dict[str, Any]
    dice: list[Roll]
    text: str
    hash: str
    redo_of: int | UnsetType = UNSET
    forced: bool | UnsetType = UNSET
    waived: list[str] | UnsetType = UNSET
    approved_by: str | UnsetType = UNSET
    secret: bool | UnsetType = UNSET


class ActionView(msgspec.Struct):
    """`request` holds every die. `waived` lists the refusals that force set aside.

    `secret` marks one of which others may read only a part, or nothing.
    """

    id: str
    request: dict[str, Any]
    first_seq: int
    last_seq: int
    actor: str
    recorded_at: str
    battle: str | None
    text: str
    status: Literal["standing", "dropped", "skipped"]
    forced: bool
    waived: list[str]
    approved_by: str | UnsetType = UNSET
    secret: bool | UnsetType = UNSET


def event_view(logged: Logged) -> EventView:
    event, envelope = logged.event, logged.envelope
    fields = msgspec.structs.asdict(event).items()
    data = {name: value for name, value in fields if name not in HIDDEN_FIELDS and value is not UNSET}
    if logged.carried:
        data["events"] = [event_view(each) for each in logged.carried]
    waived = envelope.record.waived if envelope.record else ()
    return EventView(
        seq=logged.seq,
        type=event.TYPE,
        version=event.VERSION,
        action=envelope.action,
        actor=envelope.actor,
        clock=logged.clock,
        recorded_at=envelope.recorded_at,
        battle=envelope.battle,
        subjects=list(envelope.names),
        data=data,
        dice=list(envelope.rolls),
        text=tell(logged.fact),
        hash=logged.hash,
        redo_of=envelope.redo_of or UNSET,
        forced=bool(waived) or UNSET,
        waived=list(waived) or UNSET,
        approved_by=envelope.approved_by or UNSET,
        secret=bool(envelope.secret) or UNSET,
    )


def action_view(entry: Entry) -> ActionView:
    record, aside = entry.record, set_aside(entry)
    assert record
    request, kind = record.request, ACTIONS.get(record.request["type"])
    # A replaced action may still hold dice of a roll that its new type never makes.
    dice = {
        name: faces
        for name, faces in faces_of(record.dice, record.spare).items()
        if kind is None or as_declared(name) in kind.DECLARED.rolls
    }
    return ActionView(
        id=entry.id,
        request=request | {"dice": dice} if dice else request,
        first_seq=entry.first_seq,
        last_seq=entry.last_seq,
        actor=entry.actor,
        recorded_at=entry.recorded_at,
        battle=entry.battle,
        text=aside.was if aside else tell_all(entry.facts),
        status=aside.why if aside else "standing",
        forced=record.forced or bool(request.get("force")),
        waived=list(record.waived),
        approved_by=entry.approved_by or UNSET,
        secret=bool(entry.secrets) or UNSET,
    )
