"""Where an alternative's state differs from that of the battle as played."""

import operator
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from projections.state.campaign import Campaign
from projections.state.models import Survivor
from projections.state.world import World
from rules.odds.turning.watched_state import Place, Touched, WatchedCampaign, changed, held_at
from rules.odds.turning.watched_survivor import (
    PARTS,
    WatchedField,
    parts_of,
    parts_written,
    rough_status,
    unwatched,
    watch,
)

# A face that has got into the state has to be told apart from its class.
_encode = msgspec.msgpack.Encoder(
    enc_hook=lambda held: held.read() if isinstance(held, WatchedField) else operator.index(held)
).encode


class StateDifference:
    """What one place holds that it did not as played: None for nothing, or a dict of some of its fields.

    It affects an action that touches any of the places `seen_at`.
    """

    __slots__ = ("place", "seen_at", "value")

    def __init__(self, place: Place, value: Any) -> None:
        self.place = place
        self.value = value
        self.seen_at = (place, place[:1]) if len(place) == 2 else (place,)


Differences = frozenset[StateDifference]


def affecting(differences: Differences, touched: Touched) -> Differences:
    """Those that can change an action which touches these places."""
    return frozenset([each for each in differences if not touched.isdisjoint(each.seen_at)])


def in_order(differences: Differences) -> list[StateDifference]:
    """So that nothing rests on the order of a set."""
    return sorted(differences, key=operator.attrgetter("place"))


def places_changed(state: Campaign, before: Campaign) -> set[Place]:
    """The fields, keys and survivors' parts that were written in a draft."""
    places = changed(state, before)
    for place in [place for place in places if place[0] == "survivors"]:
        now, was = held_at(state, place), held_at(before, place)
        places.update(parts_written(now, was) if now and was else parts_of(place[1]))
    return places


class Comparer:
    """Puts differences into states and finds them there. Equal ones are one object, for quick sets."""

    def __init__(self) -> None:
        self._known: dict[tuple[Place, bytes], StateDifference] = {}
        self._touched: set[Place] = set()

    def watched(self, played: Campaign, differences: Differences) -> WatchedCampaign:
        """A state with differences in it. All such states share one `touched`, which starts afresh."""
        self._touched.clear()
        state = WatchedCampaign.of(played, self._touched)
        for each in in_order(differences):
            _put(state, each)
        state.survivors = {id: watch(each, self._touched) for id, each in state.survivors.items()}
        return state

    def differences(
        self, state: Campaign, played: Campaign, places: Iterable[Place]
    ) -> Iterator[StateDifference]:
        """Those at some fields and keys. Scores decide nobody's fate, so they are left out."""
        for place in places:
            if len(place) > 2 or place[0] == "scores":
                continue
            for at, value in self._differing(place, held_at(state, place), held_at(played, place)):
                if (key := (at, _encode(value))) not in self._known:
                    self._known[key] = StateDifference(at, value)
                yield self._known[key]

    def _differing(self, place: Place, now: Any, was: Any) -> Iterable[tuple[Place, Any]]:
        if isinstance(now, Survivor):
            now = _without_tallies(unwatched(now), was)
            if was and rough_status(now) == rough_status(was):
                return _by_part(place, now, was).items() if now != was else ()
            # The whole survivor differs, so what comes of the action rests on all of them.
            self._touched |= parts_of(now.id)
        elif isinstance(now, World):
            now = _without_sounds(now, was)
        return [(place, now)] if now != was else ()


def _put(state: Campaign, difference: StateDifference) -> None:
    place, value = difference.place, difference.value
    if isinstance(value, dict):
        value = replace(held_at(state, place), **value)
    if len(place) > 1:
        held = getattr(state, place[0]) | {place[1]: value}
        if value is None:
            del held[place[1]]
        value = held
    setattr(state, place[0], value)


def _by_part(place: Place, now: Survivor, was: Survivor) -> dict[Place, dict[str, Any]]:
    parts: dict[Place, dict[str, Any]] = {}
    for field, ours, theirs in zip(Survivor.__struct_fields__, astuple(now), astuple(was), strict=True):
        if ours is not theirs and ours != theirs:
            parts.setdefault((*place, PARTS[field]) if field in PARTS else place, {})[field] = ours
    return parts


def _without_tallies(now: Survivor, was: Survivor | None) -> Survivor:
    """Kills and bites taken decide nobody's fate, and would keep like alternatives from being merged."""
    if was is None:
        return now
    # Which action gave a bite matters only to the hourly rolls, after the battle.
    origins = was.infection.origins if was.infection else ("",)
    infection = now.infection and replace(now.infection, origins=origins)
    return replace(now, kills=was.kills, bites_taken=was.bites_taken, infection=infection)


def _without_sounds(now: World, was: World) -> World:
    if now is was:
        return now
    scenes = {id: replace(each, sounds=was.scene(id).sounds) for id, each in now.scenes.items()}
    return replace(now, scenes=was.scenes | scenes)
