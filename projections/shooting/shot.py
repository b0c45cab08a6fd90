"""Shots in words."""

import re

from events.shooting import PhaseSpent, ShotCaught, ShotFired, ShotLanded, ShotStrayed, WeaponUnmounted
from projections.story import Names, attack_result, counted, says, spoken, tells

_HARMLESS = {
    "body_shot": "only a headshot would kill",
    "armour": "the armour turns it",
    "immune": "it does nothing to them",
}
_REACH = {
    "marker": "The marker",
    "template": "The template",
    "scatter": "The scatter shot",
    "sustained": "Sustained fire",
}


says(ShotLanded, lambda event, names: f"{names.whose(event.shooter)} shot scatters, and comes down.")
says(
    PhaseSpent, lambda event, names: f"{names.does(event.model, 'spends')} the shooting phase {event.doing}."
)


@tells(ShotFired)
def _fired(event: ShotFired, names: Names) -> str:
    if not event.shots:
        return f"{names.does(event.shooter, 'gets')} no shot off with the {spoken(event.weapon)}."
    deed = names.does(event.shooter, _deed(event, names))
    if event.need is None and event.indirect and not event.duds:
        return f"{deed}."
    need = f", needing {event.need}+" if event.need else ""
    return f"{deed}{need}: {_result(event)}."


def _deed(event: ShotFired, names: Names) -> str:
    # The number that tells one molotov from the next is of no interest once it is in the air.
    id = re.sub(r"-\d+$", "", event.weapon) if event.thrown else event.weapon
    weapon = f"the {spoken(id)}" + (f" ({spoken(event.round)})" if event.round else "")
    at = f" at {names[event.target]}" if event.target else " at a chosen spot" * event.explodes
    times = f" {event.shots} times" if event.shots > 1 else ""
    if event.thrown:
        return f"throws {weapon}{times}{at}" + " for a headshot" * event.headshot
    if not event.headshot and (event.explodes or event.need is None):
        return f"fires {weapon}{times}{at}"
    return f"fires {counted(event.shots, 'headshot' if event.headshot else 'shot')}{at} with {weapon}"


def _result(event: ShotFired) -> str:
    hits = counted(event.hits, "hit") if event.hits else "no hits"
    if event.duds:
        return "a dud" if event.shots == 1 else f"{hits}, {counted(event.duds, 'dud')}"
    if event.explodes and event.shots == 1:
        return "on target" if event.hits else "a miss"
    if event.indirect:
        return hits
    if event.harmless and event.hits:
        return f"{hits}, but {_HARMLESS[event.harmless]}"
    return attack_result(event.hits, event.wounds, event.saved, event.ignored)


@tells(ShotCaught)
def _caught(event: ShotCaught, names: Names) -> str:
    if not event.hits:
        return f"{_REACH[event.how]} just misses {names[event.target]}."
    result = counted(event.hits, "hit")
    if event.harmless:
        result += f", but {_HARMLESS[event.harmless]}"
    elif event.wounds is not None:
        result = attack_result(event.hits, event.wounds, event.saved, event.ignored)
    return f"{_REACH[event.how]} catches {names[event.target]}: {result}."


@tells(WeaponUnmounted)
def _unmounted(event: WeaponUnmounted, names: Names) -> str:
    whose = f"{names.whose(event.carrier)} {spoken(event.weapon)}"
    return f"{whose} belongs on terminator armour or a vehicle: the GM rules on its use without either."


@tells(ShotStrayed)
def _strayed(event: ShotStrayed, _: Names) -> str:
    markers = "the marker" if event.markers == 1 else f"{event.markers} markers"
    return f"Scatter {markers} on the table, and record the landing if anyone is underneath."
