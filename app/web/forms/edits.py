"""Forms that change what is already there. They open with its present values, and send only what was changed.

An action is an edit if its type ends in .update or .set, or if any of its fields may be left unset. Its first
field names its subject, and each other field is the subject's attribute of the same name.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import msgspec
from msgspec import UNSET

from app.web.forms.field import Field
from app.web.forms.fields import plain
from projections.state.campaign import Campaign
from rules.action import Action
from rules.battles.plans import PlanBattle

_SUBJECTS: dict[str, Callable[[Campaign], Mapping[str, msgspec.Struct]]] = {
    "survivor": lambda state: state.survivors,
    "zombies": lambda state: state.zombies,
    "vehicle": lambda state: state.vehicles,
    "location": lambda state: state.world.locations,
}


def _wind(state: Campaign, battle: str) -> dict[str, Any]:
    wind = state.world.winds.get(battle)
    blowing = wind and battle in state.battles and wind.turn == state.battles[battle].turn
    return msgspec.structs.asdict(wind) if wind and blowing else {}


# Edits whose values are not attributes of their subject.
_KEPT_ELSEWHERE: dict[str, Callable[[Campaign, str], dict[str, Any]]] = {
    "wind.set": _wind,
    "map.set": lambda state, _: {"picture": state.world.map_picture},
    "battle.locate": lambda state, id: {"location": state.world.scene(id).location},
    "model.place": lambda state, id: {"at": state.world.positions.get(id)},
    "cloud.cover": lambda state, id: {"covered": state.clouds[id].inside} if id in state.clouds else {},
}


def is_edit(kind: type[Action]) -> bool:
    """A plan's screen makes one as well as changing it, so it opens its own fields: see plans.py."""
    if kind is PlanBattle:
        return False
    type = kind.DECLARED.type
    may_be_unset = any(each.default is UNSET for each in msgspec.structs.fields(kind))
    return may_be_unset or type.endswith((".update", ".set")) or type in _KEPT_ELSEWHERE


def present_values(kind: type[Action], state: Campaign, subject: Field | None) -> dict[str, Any]:
    """By field, what the action's subject has now. With none, the subject is the campaign."""
    if look_up := _KEPT_ELSEWHERE.get(kind.DECLARED.type):
        return dict(plain(look_up(state, subject.value if subject else "")))
    if not subject or (found := _SUBJECTS[subject.refers](state).get(subject.value)) is None:
        return {}
    # A subject's `battle` is where it is, which is not for an edit to change.
    names = (name for name in kind.__struct_fields__ if name != "battle" and hasattr(found, name))
    # Only a location's `gm_notes` can be unset.
    values = ((name, getattr(found, name)) for name in names)
    return dict(plain({name: "" if value is UNSET else value for name, value in values}))


def leaves_alone(kind: type[Action], name: str) -> bool:
    """Whether leaving a field out keeps what is there. Otherwise it is sent with any change."""
    return any(each.name == name and each.default in (UNSET, None) for each in msgspec.structs.fields(kind))


def opened(field: Field, was: Any, *, always_sent: bool = False) -> Field:
    """A field that knows what it held. A profile or the like is merged, so each of its figures does."""
    if field.merged and isinstance(was, dict):
        return replace(field, children=[opened(each, was.get(each.name, UNSET)) for each in field.children])
    if field.kind == "either" and field.children[field.chosen].merged:
        panes = [opened(pane, was) if at == field.chosen else pane for at, pane in enumerate(field.children)]
        return replace(field, children=panes)
    if was is UNSET:
        return field
    hint = "None" if field.clearable or was is None else field.hint
    return replace(field, was=was, always_sent=always_sent, clearable=False, hint=hint)
