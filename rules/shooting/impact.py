"""Hits coming home: their wounds first, and then all else that the weapon does (W6, W7, W14 to W16)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from events.figures import WeaponType
from events.shooting import ShotCaught
from projections.state.models import Model
from projections.state.vehicles import Vehicle
from rules.action import Events
from rules.conditions.clouds import place_cloud
from rules.conditions.effects import EFFECT_ROLLS
from rules.conditions.falls import HEAVY_HIT, knock_down, roll_at_edge
from rules.conditions.fire import set_alight
from rules.conditions.flashes import flash
from rules.conditions.holding import size
from rules.conditions.nerve import fear_fire
from rules.conditions.webs import entangle
from rules.core.attacks import AttackDice, roll_to_harm
from rules.core.wounds import harm
from rules.mode import Rolls
from rules.shooting.hits import clouds_of, has_marker, strength, wounds
from rules.shooting.shot import PARTLY_COVERED_ON, Strike, Target
from rules.table import Table
from rules.vehicles.armour import strike_vehicle, web_vehicle

IMPACT_ROLLS: Rolls = dict.fromkeys(("partly", "to_wound", "save", "ignore"), 6) | EFFECT_ROLLS


@dataclass(slots=True)
class Impact:
    """A strike as it fell. `volley` holds its dice, where it could wound."""

    strike: Strike
    hits: int
    volley: AttackDice | None = None


def roll_impacts(table: Table, shooter: Model, struck: Sequence[tuple[Strike, int]]) -> list[Impact]:
    """Roll for strikes, each made so many times: for the partly covered, and then to harm."""
    impacts = []
    for strike, times in struck:
        if not times or not (strike.models or strike.partly):
            continue
        impact, target = Impact(strike, strike.models * times), strike.target
        if strike.partly:
            impact.hits += catch(table, shooter, target, strike.partly * times)
        if strike.blow and not isinstance(target, Vehicle):
            impact.volley = AttackDice(shooter, target, impact.hits, 0, strike.blow, going=[0] * impact.hits)
        impacts.append(impact)
    roll_to_harm(table, [impact.volley for impact in impacts if impact.volley])
    return impacts


def catch(table: Table, shooter: Model, target: Target, dice: int) -> int:
    """How many of some partly covered models are hit."""
    purpose = f"to catch {target.name}, partly covered"
    faces = table.roll("partly", dice, purpose, who=shooter.id, need=PARTLY_COVERED_ON)
    return sum(face >= PARTLY_COVERED_ON for face in faces)


def apply_impacts(
    table: Table,
    shooter: Model,
    figures: WeaponType,
    impacts: Sequence[Impact],
    edge: tuple[str, float] | None = None,
) -> Events:
    """Carry the impacts out. `edge` names a target that stands beside a drop, and its height (F3)."""
    # Of a group, those who were killed are taken to be among those who were hit.
    standing: dict[str, int] = defaultdict(int)
    rocked: dict[str, int] = defaultdict(int)
    for impact in impacts:
        target, volley, by = impact.strike.target, impact.volley, impact.strike.by
        if by and (wounds(figures) or not clouds_of(figures)):
            caught = ShotCaught(shooter.id, target.id, by, impact.hits, harmless=impact.strike.harmless)
            yield (
                replace(caught, wounds=volley.wounds, saved=volley.saved, ignored=volley.ignored)
                if volley
                else caught
            )
        left = impact.hits
        if volley and volley.going:
            left -= size(table.find(target.id, volley.target.KIND))
            slays = bool(volley.blow and volley.blow.slays)
            yield from harm(table, volley.target, len(volley.going), shooter, slays=slays)
            left += size(table.find(target.id, volley.target.KIND))
        standing[target.id] += left
        rocked[target.id] += left if by != "scatter" else 0
    targets = {each.strike.target.id: each.strike.target for each in impacts if each.hits}
    for target in targets.values():
        count = standing[target.id]
        if isinstance(target, Vehicle):
            yield from _on_vehicle(table, shooter, figures, target, count)
            if "flash" in figures.traits:
                for rider in _models(table, target):
                    yield from flash(table, rider, int(rider.id not in targets))
            continue
        if "knock_back" in figures.traits:
            yield from knock_down(table, target, rocked[target.id])
        if edge and edge[0] == target.id:
            before = size(table.find(target.id, target.KIND))
            yield from roll_at_edge(
                table, target, edge[1], count, hard=hits_hard(shooter, figures), by=shooter
            )
            count -= before - size(table.find(target.id, target.KIND))
        yield from _on_model(table, shooter, figures, target, count)


def hits_hard(shooter: Model, figures: WeaponType) -> bool:
    """F3: a shotgun, or S7 or more, makes it harder to stay on an edge."""
    return "knock_back" in figures.traits or strength(shooter, figures) >= HEAVY_HIT


def _on_model(table: Table, shooter: Model, figures: WeaponType, target: Model, count: int) -> Events:
    if "web" in figures.traits:
        yield from entangle(table, target, count, by=shooter)
    if "flash" in figures.traits:
        yield from flash(table, target, count)
    if figures.ignites:
        yield from set_alight(
            table, target, strength(shooter, figures), count, need=figures.ignites, by=shooter
        )
        yield from fear_fire(table, target)


def _on_vehicle(table: Table, shooter: Model, figures: WeaponType, vehicle: Vehicle, hits: int) -> Events:
    if vehicle.status == "destroyed":
        return
    if (wounds(figures) or figures.ignites) and "gas" not in figures.traits:
        yield from strike_vehicle(table, vehicle, strength(shooter, figures), hits, blast=has_marker(figures))
    if webs_vehicles(figures):
        yield from web_vehicle(vehicle, hit=True)


def webs_vehicles(figures: WeaponType) -> bool:
    """W7: only a webber with a marker has enough web."""
    return "web" in figures.traits and has_marker(figures)


def leave_clouds(table: Table, figures: WeaponType, strikes: Sequence[Strike]) -> Events:
    """W6 and W15: the clouds of one marker, over those whom it strikes."""
    for kind in clouds_of(figures):
        inside = [model for each in strikes if each.models for model in _models(table, each.target)]
        yield from place_cloud(
            table, kind, [model for model in inside if size(table.find(model.id, model.KIND))]
        )


def _models(table: Table, target: Target) -> list[Model]:
    return [table.campaign[id] for id in target.occupants] if isinstance(target, Vehicle) else [target]
