"""Whether a model can use a weapon now, and what it risks (Z14, A9, W6, W16)."""

from collections.abc import Generator

from events.ammo.supply import RoundChanged
from events.base import Event
from events.equipment.traits import Trait
from events.figures import WeaponType
from projections.shooting.phase import phase_of
from projections.state.campaign import Campaign
from projections.state.models import Model, ZombieGroup
from projections.story import spoken
from rules.conditions.holding import has, ride_of
from rules.core.charts import IGNORES_ON, Blow
from rules.core.saves import best_of
from rules.core.wording import does, whose
from rules.melee.hands import HANDS, free_hands
from rules.shooting.rounds import choose_round
from rules.shooting.shot import Shot
from rules.table import Table
from rules.zombies.wits import dares_fire, manages

OGRYN_STRENGTH = 5

_ONE_HANDED: frozenset[Trait] = frozenset(("pistol", "one_handed", "thrown"))


def round_in(campaign: Campaign, model: Model, weapon: str) -> str | None:
    """What a weapon fires unless told otherwise: its usual round, or the one that a zombie has loaded."""
    held = model.weapons[weapon]
    figures = campaign.armoury[held.type]
    if (
        held.loaded
        and isinstance(model, ZombieGroup)
        and any(held.loaded == each.id for each in figures.rounds)
    ):
        return held.loaded
    return choose_round(figures, None)


def require_grip(table: Table, shooter: Model, figures: WeaponType, *, mounted: bool) -> None:
    """W6 and W16: the size and the hands that a weapon needs, unless a vehicle bears it."""
    campaign, name = table.campaign, spoken(figures.id)
    if mounted:
        table.require(
            ride_of(campaign, shooter), "V1", f"{does(shooter, 'is')} in no vehicle to mount the {name} on."
        )
        return
    if "bulky" in figures.traits:
        big = has(campaign, shooter, "ogryn") or shooter.profile.s >= OGRYN_STRENGTH
        table.require(big, "W6", f"The {name} needs an ogryn, or a vehicle to be mounted on.")
    if "makeshift" not in figures.traits and (free := free_hands(campaign, shooter)) < HANDS:
        enough = free and not _ONE_HANDED.isdisjoint(figures.traits)
        table.require(enough, "W16", f"{whose(shooter)} hands are too full of molotovs to use the {name}.")


def lacks_mount(campaign: Campaign, shot: Shot) -> bool:
    """W8 and A8. It is the GM's to forbid, so this holds only for the turn's first shot."""
    shooter = shot.shooter
    if "mount_only" not in shot.figures.traits or shot.weapon in phase_of(campaign, shooter.id).shots:
        return False
    return not (ride_of(campaign, shooter) or has(campaign, shooter, "terminator_armour"))


def run_hot(campaign: Campaign, shot: Shot, models: int) -> None:
    """A9: each model's first shot of the turn overheats on a 1, and any later one on a 1 or a 2."""
    shooter = shot.shooter
    firsts = max(0, models - phase_of(campaign, shooter.id).shots.get(shot.weapon, 0))
    shot.overheats_on = (*[1] * firsts, 2)
    save = best_of(shooter.profile.save, shooter.profile.invulnerable)
    shot.burn = Blow(None, save, IGNORES_ON if isinstance(shooter, ZombieGroup) else None)


def gets_ready(table: Table, shot: Shot) -> Generator[Event, None, bool]:
    """Z14: a zombie must first manage any change of round, and dare to fire a flamer."""
    shooter, figures = shot.shooter, shot.figures
    if not isinstance(shooter, ZombieGroup):
        return True
    if shot.round and shot.round != round_in(table.campaign, shooter, shot.weapon):
        if not (yield from manages(table, shooter, f"change to {spoken(shot.round)}")):
            return False
        yield RoundChanged(shooter.id, shot.weapon, shot.round)
    if figures.ignites and "template" in figures.traits:
        return (yield from dares_fire(table, shooter, shot.weapon))
    return True
