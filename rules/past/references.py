"""Where ids are made and where they are referred to, in requests and in events."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from msgspec import inspect

from events.base import Event
from events.battles import BattleStarted
from events.campaign.locations import LocationAdded
from events.conditions.clouds import CloudFormed
from events.equipment.weapons import WeaponAdded, WeaponGiven, WeaponMade
from events.plans import BattlePlanned
from events.records import Fact, Request
from events.secrets import GmNotesSet
from events.survivors import SurvivorAdded
from events.vehicles import VehicleAdded
from events.zombies import ZombiesAppeared, ZombiesSplit
from rules.action import ACTIONS

E = TypeVar("E", bound=Event)


class Id(NamedTuple):
    """A unit's id counts only `within` its battle, and a weapon's within its carrier."""

    kind: str
    text: str
    within: str = ""


class IdField(NamedTuple):
    """A place in a request that holds an id. In a `path`, None stands for each item of a list."""

    path: tuple[str | None, ...]
    kind: str
    makes: bool


_KINDS = {kind: kind for kind in ("battle", "location", "cloud", "unit", "weapon")} | dict.fromkeys(
    ("model", "survivor", "zombies", "vehicle", "target", "unit_model"), "model"
)
# A request names a weapon beside its carrier, who is in one of these fields.
_CARRIERS = ("shooter", "attacker", "survivor", "model")
_MADE: dict[type[Event], Callable[[Any], Id | None]] = {}


def makes(event: type[E], id: Callable[[E], Id | None]) -> None:
    """Declare the id that an event brings into play, so that a redo can follow it if it changes."""
    _MADE[event] = id


makes(BattleStarted, lambda event: Id("battle", event.battle))
makes(SurvivorAdded, lambda event: Id("model", event.survivor))
makes(VehicleAdded, lambda event: Id("model", event.vehicle))
makes(ZombiesAppeared, lambda event: None if event.was else Id("model", event.zombies))
makes(ZombiesSplit, lambda event: Id("model", event.into))
makes(LocationAdded, lambda event: Id("location", event.location.id))
makes(CloudFormed, lambda event: Id("cloud", event.cloud))
makes(WeaponAdded, lambda event: Id("weapon", event.weapon, event.carrier))
makes(WeaponMade, lambda event: Id("weapon", event.weapon, event.carrier))
makes(WeaponGiven, lambda event: Id("weapon", event.becomes, event.to))


def unnumbered(id: str) -> str:
    """An id without the numbers that tell it from others of its name."""
    return re.sub(r"(-[0-9]+)+$", "", id)


def follows_a_plan(facts: Sequence[Fact]) -> bool:
    """Whether an action's `battle` was no new id, but that of a plan which it changed or took up."""
    match facts[0].event if facts else None:
        case BattleStarted(planned=True) | BattlePlanned(changed=[_, *_]) | GmNotesSet(plan=str()):
            return True
    return False


def made_by(request: Request, facts: Sequence[Fact]) -> list[Id]:
    """The ids that an action brings into play, or would if it were not set aside."""
    in_events = (made(fact.event) for fact in facts if (made := _MADE.get(type(fact.event))))
    ids = dict.fromkeys([*(id for id, _ in new_ids(request)), *filter(None, in_events)])
    return [id for id in ids if not (id.kind == "battle" and follows_a_plan(facts))]


def new_ids(request: Request) -> list[tuple[Id, Request]]:
    """The ids that a request gives to new things, each with the part of the request that describes it."""
    fields = _fields_of(request["type"], makes=True)
    return [(id, part) for field in fields for id, part, _, _ in _found(request, field)]


def with_ids(request: Request, renamed: Callable[[Id], str], *, makes: bool = False) -> Request:
    """A request with other ids where it refers to things or, with `makes`, where it makes them."""
    changed: Request = _copy(request)
    found = [each for field in _fields_of(request["type"], makes) for each in _found(changed, field)]
    for id, _, holder, key in found:
        holder[key] = renamed(id)
    return changed


def _copy(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copy(inner) for key, inner in value.items()}
    return [_copy(inner) for inner in value] if isinstance(value, list | tuple) else value


def _found(request: Request, field: IdField) -> Iterator[tuple[Id, Request, Any, Any]]:
    """Each id in a field, with the object that it is part of, and the dict or list and key that hold it."""
    for part, holder, key in _along(field.path, request, request):
        within = ""
        if field.kind == "unit":
            within = request.get("battle") or ""
        elif field.kind == "weapon":
            within = next((part[name] for name in _CARRIERS if name in part), "")
        yield Id(field.kind, holder[key], within), part, holder, key


def _along(path: tuple[str | None, ...], value: Any, part: Request) -> Iterator[tuple[Request, Any, Any]]:
    keys: Iterable[Any] = ()
    if path[0] is None and isinstance(value, list):
        keys = range(len(value))
    elif isinstance(value, dict) and path[0] in value:
        keys, part = path[:1], value
    for key in keys:
        if path[1:]:
            yield from _along(path[1:], value[key], part)
        elif isinstance(value[key], str):
            yield part, value, key


@cache
def _fields_of(action: str, makes: bool) -> tuple[IdField, ...]:
    fields = _id_fields(inspect.type_info(ACTIONS[action]), ()) if action in ACTIONS else ()
    return tuple(dict.fromkeys(field for field in fields if field.makes == makes))


def _id_fields(kind: inspect.Type, path: tuple[str | None, ...]) -> Iterator[IdField]:
    match kind:
        case inspect.Metadata(extra={"makes": made}):
            yield IdField(path, made, makes=True)
        case inspect.Metadata(extra={"refers": referred}) if referred in _KINDS:
            yield IdField(path, _KINDS[referred], makes=False)
        case inspect.Metadata():
            yield from _id_fields(kind.type, path)
        case inspect.UnionType():
            for each in kind.types:
                yield from _id_fields(each, path)
        case inspect.CollectionType():
            yield from _id_fields(kind.item_type, (*path, None))
        case inspect.StructType():
            for field in kind.fields:
                yield from _id_fields(field.type, (*path, field.encode_name))
