"""The buttons of both consoles, and which of them a visitor is offered."""

from collections.abc import Iterable
from functools import cache

import msgspec

from app.web.page import Visit
from events.records import Request
from projections.state.battle import Battle
from rules.action import ACTIONS


class Control(msgspec.Struct, frozen=True):
    """A request, with its `label`. One with an `icon` is a tap, sent at once; any other opens its form.

    `told` names a tap while it waits. `aimed` lists the fields that take the ticked target. `sample`
    stands in for what is chosen later, where that bears on who may send it.
    """

    label: str
    type: str
    fields: Request = {}
    icon: str = ""
    told: str = ""
    aimed: str = ""
    possible: bool = True
    sample: Request = {}
    battle: str = ""

    @property
    def request(self) -> Request:
        # Naming the battle has a tap that waited past its end refused, not entered as if it came later.
        return {"type": self.type, **self.fields, "battle": self.battle}

    @property
    def completed(self) -> Request:
        """The request as it might be sent."""
        return required_of(self.type) | self.request | self.sample


def offered(visit: Visit, battle: Battle, controls: Iterable[Control]) -> list[Control]:
    """Those whose request this visitor may send."""
    placed = (msgspec.structs.replace(each, battle=battle.id) for each in controls)
    return [each for each in placed if visit.may.send(each.completed)]


@cache
def required_of(type: str) -> Request:
    """The fields that an action cannot do without, as its example fills them."""
    kind = ACTIONS[type]
    names = (each.encode_name for each in msgspec.structs.fields(kind) if each.required)
    return {name: kind.DECLARED.example[name] for name in names}
