"""The zombies' turn in words: what the GM is to do with each group, and why."""

from collections.abc import Sequence

from events.horde import (
    Blocked,
    FlamerTried,
    NoiseMade,
    Quarry,
    TaskTried,
    WindChanged,
    ZombiesHeld,
    ZombiesMerged,
    ZombiesMoved,
    ZombiesParted,
    ZombiesTurnBegan,
)
from projections.story import Names, listed, says, spoken, tells

_POINTS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_LURES = {
    "gunfire": "gunfire",
    "explosion": "an explosion",
    "chain_weapon": "a chain weapon",
    "voices": "voices",
    "door": "a breaking door",
    "fire": "a fire",
    "flash": "a flash",
}
_SENSES = {"sight": "in sight", "wind": "smelled on the wind", "smell": "smelled in hiding"}
_GROUNDS = {
    "open": "",
    "difficult": " over difficult ground",
    "very_difficult": " over very difficult ground",
    "swamp": " into the swamp",
    "ladder": " by the ladder",
    "deep_water": " under the water",
}
_UNDER_WATER = (
    "walk on the bottom until there is a way out, and may attack swimmers, waders and any boat in reach"
)
_HOLDS = {
    "fighting": "in close combat",
    "feeding": "feeding",
    "webbed": "webbed",
    "knocked_down": "knocked down",
    "fleeing": "already running from the fire",
}


def compass_words(point: str) -> str:
    return "-".join(_POINTS[letter] for letter in point)


def _who(ids: Sequence[str], names: Names) -> str:
    return listed([names[id] for id in ids])


def _lure(kind: str, by: str | None, names: Names) -> str:
    return _LURES[kind] + (
        f" {'near' if kind in ('explosion', 'flash', 'fire') else 'from'} {names[by]}" if by else ""
    )


def _goal(quarry: Quarry, names: Names) -> str:
    away = "" if quarry.distance is None else f', {quarry.distance:g}" away'
    if quarry.sensed in _SENSES:
        return f"towards {names[quarry.model or '']} ({_SENSES[quarry.sensed]}{away})"
    how = "seen" if quarry.sensed in ("fire", "flash") else "heard"
    return f"towards {_lure(quarry.sensed, quarry.model, names)} ({how}{away})"


def _at_the_obstacle(blocked: Blocked) -> str:
    if blocked.obstacle == "door":
        return "At the door they wait if prey is coming closer, and break it down if prey is leaving."
    if blocked.detour == "stops":
        return f"The {blocked.obstacle} baffles them: they stop at it for this turn."
    rest = f'for {blocked.left:g}"'
    if blocked.detour != "skirts":
        return f"They meet the {blocked.obstacle} head-on, and turn {blocked.detour} {rest}."
    way = "round" if blocked.obstacle in ("fire", "hole") else "along"
    return f"Take them {way} the {blocked.obstacle} {rest}, as near to their heading as it allows."


says(NoiseMade, lambda event, names: f"The zombies may notice {_lure(event.kind, event.by, names)}.")
says(ZombiesMerged, lambda event, names: f"{_who(event.groups, names)} merge, and move as one.")
says(ZombiesParted, lambda event, names: f"{names.all_do(event.groups, 'parts')} from the rest.")


@tells(ZombiesMoved)
def _moved(event: ZombiesMoved, names: Names) -> str:
    if event.quarry:
        where = _goal(event.quarry, names)
    else:
        way = f"to the {compass_words(event.heading)}" if event.heading else "onward"
        where = f"{way} ({'on fire' if event.burning else 'no prey sensed'})"
    shamble = names.all_do(event.groups, "shambles")
    if event.some:
        shamble = f"{event.some} of {_who(event.groups, names)} shamble{'s' * (event.some == 1)}"
    lines = [f'{shamble} {event.inches:g}"{_GROUNDS[event.ground]} {where}.']
    if event.blocked:
        lines.append(_at_the_obstacle(event.blocked))
    if event.ground == "swamp":
        lines.append("Make any hazard rolls for the swamp.")
    if event.ground == "deep_water":
        lines.append(f"They {_UNDER_WATER}.")
    elif event.blocked and event.blocked.obstacle == "water":
        lines.append(f"Any that end up in deep water {_UNDER_WATER}.")
    if event.reaches:
        lines.append(f"They reach {names[event.prey or '']}, and can attack.")
    if event.armed:
        lines.append(f"{_who(event.armed, names)} can still shoot.")
    return " ".join(lines)


@tells(ZombiesHeld)
def _held(event: ZombiesHeld, names: Names) -> str:
    who = f"{event.some} of {names[event.zombies]}" if event.some else names[event.zombies]
    return f"No move for {who}: {_HOLDS[event.why]}."


@tells(ZombiesTurnBegan)
def _began(event: ZombiesTurnBegan, names: Names) -> str:
    noises = [f'{_lure(each.kind, each.by, names)} within {each.reach:g}"' for each in event.noises]
    if not noises:
        return "The zombies stir."
    return f"The zombies stir. Those that see no prey notice {listed(list(dict.fromkeys(noises)))}."


@tells(WindChanged)
def _wind(event: WindChanged, _: Names) -> str:
    way = compass_words(event.wind.towards)
    if not event.scent:
        return f"The air is still. The prevailing wind is towards the {way}."
    return (
        f"A {event.wind.strength} wind blows towards the {way}: zombies downwind smell people at "
        f'{event.scent:g}", unless rain, fire or terrain is in the way.'
    )


@tells(TaskTried)
def _task(event: TaskTried, names: Names) -> str:
    how = "manages" if event.passed else "fails"
    return f"{names.does(event.zombies, how)} to {event.task} ({event.roll})."


@tells(FlamerTried)
def _flamer(event: FlamerTried, names: Names) -> str:
    how = "dares to fire" if event.passed else "takes fright at"
    roll = f"{event.roll} against " if event.roll else ""
    return f"{names.does(event.zombies, how)} the {spoken(event.weapon)} ({roll}Ld {event.ld})."
