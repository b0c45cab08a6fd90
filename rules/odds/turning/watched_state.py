"""Which places in the state an action reads or writes, found by watching it being decided."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, astuple, replace

from projections.state.campaign import Campaign

Place = tuple[str, ...]
"""A field of the state; or that and a key in it; or those and one of a survivor's `PARTS`."""

Touched = frozenset[Place]

_KEYED = [field for field in Campaign.__struct_fields__ if type(getattr(Campaign(), field)) is dict]
_SELDOM_DIFFERS = ("armoury", "scores")


def _noting_key(method: Callable[..., Any], *, writes: bool) -> Callable[..., Any]:
    def noted(self: "_WatchedDict", key: str, *more: Any) -> Any:
        self.touched.add(place := (self.field, key))
        if writes:
            self.written.add(place)
        return method(self, key, *more)

    return noted


def _noting_all(method: Callable[..., Any], *, writes: bool) -> Callable[..., Any]:
    def noted(self: "_WatchedDict", *more: Any) -> Any:
        self.touched.add(place := (self.field,))
        if writes:
            self.written.add(place)
        return method(self, *more)

    return noted


class _WatchedDict(dict[str, Any]):
    __slots__ = ("field", "touched", "written")

    field: str
    touched: set[Place]
    written: set[Place]


for _name in ("get", "__getitem__", "__contains__"):
    setattr(_WatchedDict, _name, _noting_key(getattr(dict, _name), writes=False))
for _name in ("pop", "setdefault", "__setitem__", "__delitem__"):
    setattr(_WatchedDict, _name, _noting_key(getattr(dict, _name), writes=True))
for _name in ("keys", "values", "items", "copy", "__iter__", "__len__", "__or__"):
    setattr(_WatchedDict, _name, _noting_all(getattr(dict, _name), writes=False))
for _name in ("update", "clear", "__ior__"):
    setattr(_WatchedDict, _name, _noting_all(getattr(dict, _name), writes=True))


class WatchedCampaign(Campaign, kw_only=True):
    """Its drafts add to `touched` each place that is read or written. Each keeps its own `written`.

    Watching is slow, so a field that is empty or seldom differs is simply taken to be read whole.
    """

    watched: list[str]
    touched: set[Place]
    written: set[Place]

    @classmethod
    def of(cls, campaign: Campaign, touched: set[Place]) -> "WatchedCampaign":
        watched = [field for field in _KEYED if getattr(campaign, field) and field not in _SELDOM_DIFFERS]
        touched.update((field,) for field in Campaign.__struct_fields__ if field not in watched)
        return cls(**asdict(campaign), watched=watched, touched=touched, written=set())

    def draft(self) -> "WatchedCampaign":
        fields: dict[str, Any] = {}
        touched, written = self.touched, self.written.copy()
        for field in _KEYED:
            if field in self.watched:
                held = fields[field] = _WatchedDict(dict.items(getattr(self, field)))
                held.field, held.touched, held.written = field, touched, written
            else:
                fields[field] = getattr(self, field).copy()
        return replace(self, **fields, written=written)


def changed(state: Campaign, before: Campaign) -> set[Place]:
    """The fields and keys of a draft that differ from the state that it was taken from, or were written."""
    written = state.written if isinstance(state, WatchedCampaign) else set()
    places = {place for place in written if len(place) > 1}
    for field, ours, theirs in zip(Campaign.__struct_fields__, astuple(state), astuple(before), strict=False):
        if ours is theirs or ((field,) not in written if type(ours) is _WatchedDict else ours == theirs):
            continue
        if isinstance(ours, dict):
            keys = dict.keys(ours) | dict.keys(theirs)
            places.update([(field, key) for key in keys if dict.get(ours, key) is not dict.get(theirs, key)])
        else:
            places.add((field,))
    return places


def held_at(state: Campaign, place: Place) -> Any:
    """What a field or a key holds. Looking is not noted."""
    held = getattr(state, place[0])
    return dict.get(held, place[1]) if len(place) > 1 else held
