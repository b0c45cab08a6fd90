"""One move of groups that go together: how far, which way, and what an obstacle does to it (Z9, Z10)."""

from collections.abc import Callable, Generator, Sequence

from msgspec.structs import replace

from events.base import Event
from events.core.positions import Point
from events.horde import Blocked, Compass, Detour, Ground, ZombiesMoved, ZombiesParted
from projections.state.models import ZombieGroup
from rules.action import Events
from rules.core.positions import CONTACT, bearing, degrees_of, stepped
from rules.core.wording import does
from rules.horde.orders import Obstacle, Surroundings
from rules.horde.senses import Lead, Senses
from rules.horde.wind import roll_direction
from rules.table import Table
from rules.zombies.splitting import split_off

CRAWL = 1
_WORST_FIRST: tuple[Ground, ...] = ("very_difficult", "deep_water", "swamp", "difficult", "ladder", "open")
_BAFFLING = ("fence", "glass", "door")
_TURNS: dict[Detour, int] = {"left": -90, "right": 90}


Pace = Callable[[ZombieGroup], Sequence[int]]


def shamble(
    table: Table,
    ids: Sequence[str],
    told: Sequence[Surroundings],
    senses: Senses,
    dice: Pace,
) -> Events:
    groups = [table.campaign.zombies[id] for id in ids]
    lead = senses.lead(ids, told)
    baffled = next(filter(None, map(table.campaign.world.baffled.get, ids)), None)
    if baffled and baffled.obstacle == "door":
        baffled = None
    heading: Compass | None = None
    if not lead and not baffled:
        heading = _wander(table, groups[0])
    ground = _worst_ground(told)
    inches = _allowance(groups, ground, dice)

    obstacles = (around.obstacle for around in told if around.obstacle)
    obstacle = min(obstacles, key=lambda each: each.distance, default=None)
    if baffled:
        obstacle = Obstacle(baffled.obstacle, 0, baffled.head_on)
    ahead, blocked = _progress(inches, lead, obstacle, has_waited=bool(baffled))
    prey = lead.quarry.model if lead else None
    located = lead is not None and lead.quarry.sensed in ("sight", "wind", "smell")
    reaches = lead is not None and located and not blocked and lead.distance <= inches
    if lead and located and not blocked:
        ahead = max(0, min(ahead, lead.distance - CONTACT))
    degrees = degrees_of(heading) if heading else _bearing(lead)
    move = ZombiesMoved(
        tuple(ids), inches, ground, lead and lead.quarry, prey, heading, reaches=reaches, blocked=blocked
    )
    if not blocked or blocked.detour == "stops" or not blocked.head_on:
        yield _carried_out(table, move, degrees, ahead)
        return
    for side, half in (yield from _halves(table, groups)).items():
        turned = replace(move, groups=half, blocked=replace(blocked, detour=side))
        yield _carried_out(table, turned, degrees, ahead)


def blunder(
    table: Table, group: ZombieGroup, count: int, told: Sequence[Surroundings], dice: Pace
) -> ZombiesMoved:
    """F2: those of a group that are burning move at random, whatever is around them."""
    heading, ground = _wander(table, group), _worst_ground(told)
    move = ZombiesMoved((group.id,), _allowance([group], ground, dice), ground, heading=heading, burning=True)
    if count < group.count:
        return replace(move, some=count)
    return _carried_out(table, move, degrees_of(heading), move.inches)


def _wander(table: Table, group: ZombieGroup) -> Compass:
    return roll_direction(table, f"direction:{group.id}", f"for the way that {does(group, 'wanders')}")


def _worst_ground(told: Sequence[Surroundings]) -> Ground:
    return next((each for each in _WORST_FIRST if any(around.ground == each for around in told)), "open")


def _allowance(groups: Sequence[ZombieGroup], ground: Ground, dice: Pace) -> int:
    """Z9. Those who move as one go at the pace of the slowest."""
    if ground == "very_difficult":
        return CRAWL
    clumsy = ground == "ladder" and any(group.stage == "putrid" for group in groups)
    return (min if clumsy or ground in ("difficult", "swamp", "deep_water") else max)(dice(groups[0]))


def _progress(
    inches: float, lead: Lead | None, obstacle: Obstacle | None, *, has_waited: bool
) -> tuple[float, Blocked | None]:
    """Z10: how far they go straight ahead, and what then stands in their way."""
    ahead = min(inches, lead.distance) if lead else inches
    if obstacle is None or obstacle.distance > inches or (lead and lead.distance < obstacle.distance):
        return ahead, None
    if obstacle.kind in _BAFFLING and not has_waited:
        return obstacle.distance, Blocked(obstacle.kind, "stops", 0, obstacle.head_on)
    if left := round(inches - obstacle.distance, 2):
        return obstacle.distance, Blocked(obstacle.kind, "skirts", left, obstacle.head_on)
    return ahead, None


def _bearing(lead: Lead | None) -> float | None:
    return bearing(lead.start, lead.to) if lead and lead.start and lead.to else None


def _halves(
    table: Table, groups: Sequence[ZombieGroup]
) -> Generator[Event, None, dict[Detour, tuple[str, ...]]]:
    """Z10: half go each way. Ruling: the odd one goes left, and at most one group is cut in two."""
    total = sum(group.count for group in groups)
    if total == 1:
        purpose = f"for the way that {does(groups[0], 'turns')} (1 left, 2 right)"
        [face] = table.roll(f"side:{groups[0].id}", 1, purpose, sides=2)
        return {"left" if face == 1 else "right": (groups[0].id,)}
    left: list[str] = []
    right: list[str] = []
    room = total - total // 2
    for group in groups:
        (left if room > 0 else right).append(group.id)
        if 0 < room < group.count:
            right.append((yield from split_off(table, group.id, group.count - room)))
        room -= group.count
    if any(group.id in right for group in groups):
        yield ZombiesParted(tuple(right))
    return {"left": tuple(left), "right": tuple(right)}


def _carried_out(table: Table, move: ZombiesMoved, degrees: float | None, ahead: float) -> ZombiesMoved:
    """The move with its new positions, as far as they can be known, and with those who may then shoot."""
    campaign = table.campaign
    to: dict[str, Point] = {}
    for id in move.groups:
        if degrees is not None and (start := campaign.world.positions.get(id)):
            to[id] = stepped(start, degrees, ahead)
            if move.blocked and move.blocked.detour in _TURNS:
                to[id] = stepped(to[id], degrees + _TURNS[move.blocked.detour], move.blocked.left)
    sees = move.quarry is not None and move.quarry.sensed == "sight"
    return replace(move, to=to, armed=tuple(id for id in move.groups if sees and _is_armed(table, id)))


def _is_armed(table: Table, id: str) -> bool:
    """Z14: only fresh zombies shoot, and only with a gun that is ready."""
    group, armoury = table.campaign.zombies[id], table.campaign.armoury
    guns = (each for each in group.weapons.values() if each.status == "ready" and armoury[each.type].shoots)
    return group.stage == "fresh" and any(guns)
