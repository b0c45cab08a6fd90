"""Rolling a shot, from its number of dice to what it costs the weapon (C1, C2, A1, A4 to A10, W16)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from events.ammo.stoppages import WeaponJammed, WeaponOverheated
from events.ammo.supply import CanisterDrained
from events.equipment.weapons import WeaponUsedUp
from events.shooting import ShotFired, ShotLanded, ShotStrayed
from projections.state.vehicles import Vehicle
from rules.action import Events
from rules.ammo.rolls import check_ammo, run_out
from rules.ammo.stoppages import jam, recharge
from rules.conditions.holding import size
from rules.core.attacks import AttackDice, roll_to_harm
from rules.core.charts import HOPELESS, follow_up
from rules.core.wounds import harm
from rules.shooting.hits import area_of
from rules.shooting.impact import Impact, apply_impacts, leave_clouds, roll_impacts, webs_vehicles
from rules.shooting.shot import SEIZES_ON_ONES, Shot, Strike
from rules.table import Table
from rules.vehicles.armour import web_vehicle
from rules.zombies.splitting import single_out


@dataclass(slots=True)
class RolledShots:
    """How the dice fell. `naturals` are the faces to hit, and `extra` the hits from the classic rule."""

    shots: int
    naturals: list[int]
    hits: int
    duds: int
    extra: int = 0
    jams: int = 0

    @property
    def misses(self) -> int:
        return self.shots - self.hits - self.duds


def fire(table: Table, shot: Shot) -> Events:
    shooter, figures = shot.shooter, shot.figures
    fall = _roll(table, shot)
    impacts = roll_impacts(table, shooter, list(struck(shot, fall)))
    yield _fired(shot, fall, impacts)
    if fall.misses and area_of(figures):
        yield from _miss(shot, fall.misses)
    edge = (shot.target.id, shot.edge) if shot.target and shot.edge else None
    yield from apply_impacts(table, shooter, figures, impacts, edge)
    for _ in range(fall.hits):
        yield from leave_clouds(table, figures, shot.on_hit)
    for _ in range(fall.misses if _scatters(shot) and shot.on_miss is not None else 0):
        yield from leave_clouds(table, figures, shot.on_miss or ())
    # A zombie may have been under its own marker.
    if table.find(shooter.id, shooter.KIND):
        yield from wear(table, shot, fall)


def _roll(table: Table, shot: Shot) -> RolledShots:
    burst, jams = shot.burst, 0
    if burst.dice_first and not burst.sides:
        shots, jams = sustain(table, shot, burst.dice_first, "shots")
    else:
        shots = count_shots(table, shot)
    fall = roll_shots(table, shot, shots)
    fall.extra, fall.jams = sustain(table, shot, fall.hits, "extra hits") if burst.dice_after else (0, jams)
    return fall


def count_shots(table: Table, shot: Shot) -> int:
    """W8: the shots that were asked for, or fewer where a die decides."""
    burst = shot.burst
    if not burst.sides:
        return burst.shots
    [most] = table.roll("shots", 1, "for the number of shots", sides=burst.sides, who=shot.shooter.id)
    return min(burst.shots, most)


def sustain(table: Table, shot: Shot, dice: int, what: str) -> tuple[int, int]:
    """A10: the total of some sustained fire dice, and their jams."""
    chart = table.campaign.house_rules.sustained_fire_die
    faces = table.roll("sustained", dice, f"of sustained fire, for {what}", who=shot.shooter.id)
    results = [chart[face - 1] for face in faces]
    return sum(result for result in results if result != "jam"), results.count("jam")


def roll_shots(table: Table, shot: Shot, shots: int) -> RolledShots:
    who, need = shot.shooter.id, shot.need
    if need is None or need >= HOPELESS:
        first = 1 if need is None else 7
        dice = shots if shot.naturals_matter else 0
        faces = table.roll("to_hit", dice, "to hit, only to see how the weapon fares", who=who)
    else:
        first, purpose = min(6, need), f"to hit {shot.target.name if shot.target else 'the spot'}"
        faces = table.roll("to_hit", shots, purpose, who=who, need=first)
        if shot.rerolls:
            missed = sum(face < first for face in faces)
            again = iter(table.roll("reroll", missed, f"{purpose}, re-rolled", who=who, need=first))
            faces = [face if face >= first else next(again) for face in faces]
    duds = faces.count(6) if "dud" in shot.figures.traits else 0
    hits = max(0, (shots if need is None else sum(face >= first for face in faces)) - duds)
    if need and (second := follow_up(need)):
        seconds = table.roll("follow_up", hits, "to make each 6 a hit", who=who, need=second)
        hits = sum(face >= second for face in seconds)
    return RolledShots(shots, faces, hits, duds)


def struck(shot: Shot, fall: RolledShots) -> Iterator[tuple[Strike, int]]:
    """Each strike and how often it is made, in the order in which their dice are rolled."""
    # Under the Gorkamorka rule it is the hits themselves that are shared out, all but the first.
    free = max(0, fall.hits - 1) if shot.burst.dice_first else fall.extra
    shared = []
    for strike in shot.spread:
        share = min(free, strike.models)
        shared.append((replace(strike, models=1), share))
        free -= share
    moved = sum(share for _, share in shared) if shot.burst.dice_first else 0
    for strike in shot.on_hit:
        yield strike, fall.hits - moved
    if shot.extra and shot.burst.dice_after:
        yield shot.extra, free
    yield from shared
    for strike in shot.on_miss or ():
        yield strike, fall.misses


def _fired(shot: Shot, fall: RolledShots, impacts: list[Impact]) -> ShotFired:
    aimed = next((impact for impact in impacts if impact.strike.by is None), None)
    volley, traits = aimed.volley if aimed else None, shot.figures.traits
    harmless = aimed.strike.harmless if aimed else None
    return ShotFired(
        shooter=shot.shooter.id,
        weapon=shot.weapon,
        target=shot.target.id if shot.target else None,
        shots=fall.shots,
        need=shot.need,
        hits=fall.hits,
        wounds=volley.wounds if volley else 0,
        saved=volley.saved if volley else 0,
        ignored=volley.ignored if volley else 0,
        headshot=shot.headshot,
        harmless=harmless,
        round=shot.round,
        indirect=bool(area_of(shot.figures)) or bool(fall.hits and not volley and not harmless),
        duds=fall.duds,
        thrown="thrown" in traits,
        noisy="silent" not in traits and fall.shots > (fall.duds if "thrown" in traits else 0),
        explodes=area_of(shot.figures) == "marker" and fall.shots > fall.duds,
    )


def _sloughs_off(shot: Shot) -> Vehicle | None:
    """W7: a web that fails to hold a vehicle goes nowhere else."""
    return shot.target if isinstance(shot.target, Vehicle) and webs_vehicles(shot.figures) else None


def _scatters(shot: Shot) -> bool:
    """A gas shell that misses is simply lost, unless the table says who it falls on (W6)."""
    lost = "gas" in shot.figures.traits and not shot.on_miss
    return area_of(shot.figures) == "marker" and not lost and not _sloughs_off(shot)


def _miss(shot: Shot, misses: int) -> Events:
    if vehicle := _sloughs_off(shot):
        yield from web_vehicle(vehicle, hit=False)
    elif _scatters(shot) and shot.on_miss is None:
        yield ShotStrayed(shot.shooter.id, shot.figures.id, shot.round, misses)
    elif _scatters(shot):
        yield ShotLanded(shot.shooter.id)


def guns_fired(table: Table, shot: Shot, shots: int) -> int:
    """A group's shots are shared out, one to each model before any has two."""
    return max(1, min(shots, size(table.find(shot.shooter.id, shot.shooter.KIND))))


def wear(table: Table, shot: Shot, fall: RolledShots) -> Events:
    """What the shot costs the weapon, or some of a group's. One that is wrecked has no more to lose."""
    shooter, weapon, traits = shot.shooter, shot.weapon, shot.figures.traits
    guns = guns_fired(table, shot, fall.shots)
    if shot.burn and (hot := min(guns, overheats(shot, fall.naturals))):
        burnt = yield from single_out(table, shooter, hot)
        burn = AttackDice(burnt, burnt, hot, 0, shot.burn, going=[0] * hot)
        roll_to_harm(table, [burn])
        yield WeaponOverheated(burnt.id, weapon, hurt=bool(burn.going))
        yield from harm(table, burnt, len(burn.going))
        return
    if "makeshift" in traits:
        yield WeaponUsedUp((yield from single_out(table, shooter, guns)).id, weapon)
        return
    if "seizes" in traits and fall.naturals.count(1) >= SEIZES_ON_ONES:
        yield WeaponJammed((yield from single_out(table, shooter, 1)).id, weapon)
        return
    sixes = fall.naturals.count(6)
    if "grenade" in traits and sixes:
        dry = yield from single_out(table, shooter, min(guns, sixes))
        yield from run_out(table, dry, weapon, shot.round)
    elif "grenade" not in traits:
        due = (fall.shots if "unreliable" in traits else sixes) + (fall.jams if shot.burst.dice_first else 0)
        guns -= yield from check_ammo(table, shooter, weapon, due, guns)
    if not guns or table.campaign[shooter.id].weapons[weapon].status != "ready":
        return
    if "canister" in traits:
        yield CanisterDrained((yield from single_out(table, shooter, guns)).id, weapon)
    elif shot.burst.dice_after and fall.jams:
        yield from jam((yield from single_out(table, shooter, 1)), weapon, fall.jams)
    if "capacitor" in traits:
        yield from recharge(table, shooter, weapon)


def overheats(shot: Shot, naturals: list[int]) -> int:
    """A9: how many of the dice do."""
    last = len(shot.overheats_on) - 1
    return sum(face <= shot.overheats_on[min(index, last)] for index, face in enumerate(naturals))
