"""What one hit from a weapon is worth against one target (Z3 to Z7, W4, W6)."""

from events.conditions.clouds import CloudKind
from events.equipment.traits import Trait
from events.figures import WeaponType
from events.shooting import Harmless, Reach
from projections.state.campaign import Campaign
from projections.state.models import Model, ZombieGroup
from projections.state.vehicles import Vehicle
from rules.conditions.clouds import breathes_gas
from rules.core.charts import Blow, blow
from rules.core.saves import best_save
from rules.shooting.shot import Strike, Target

HEAVY_ARMOUR = 4
CLOUDS: tuple[CloudKind, ...] = ("smoke", "blind", "stumm", "knockdown", "gas")

_PAYLOADS: frozenset[Trait] = frozenset(("web", "flash", "smoke", "blind", "stumm", "knockdown"))
_HEAVY_ARMOUR_SAVES: dict[Trait, int] = {"light_missile": 2, "heavy_missile": 3}


def has_marker(figures: WeaponType) -> bool:
    return figures.radius is not None or "blast" in figures.traits


def area_of(figures: WeaponType) -> Reach | None:
    """What it hits with in place of aimed shots, if anything."""
    return "template" if "template" in figures.traits else "marker" if has_marker(figures) else None


def clouds_of(figures: WeaponType) -> list[CloudKind]:
    return [kind for kind in CLOUDS if kind in figures.traits]


def wounds(figures: WeaponType) -> bool:
    """Whether it rolls to wound at all."""
    return "fire_only" not in figures.traits and (
        figures.s is not None or _PAYLOADS.isdisjoint(figures.traits)
    )


def strength(shooter: Model, figures: WeaponType) -> int:
    """W12: a weapon with no Strength of its own has its user's."""
    return figures.s or shooter.profile.s


def strike(
    campaign: Campaign,
    shooter: Model,
    figures: WeaponType,
    target: Target,
    *,
    headshot: bool = False,
    front: bool = False,
) -> Strike:
    """One hit on one model. A vehicle has no blow to take: its armour is tested instead (V1)."""
    if isinstance(target, Vehicle) or not wounds(figures):
        return Strike(target, None)
    if harmless := _harmless(campaign, figures, target, headshot):
        return Strike(target, None, harmless=harmless)
    traits = figures.traits
    hit = blow(target, strength(shooter, figures), figures.ap, power="power" in traits, headshot=headshot)
    save = None if "gas" in traits else best_save(campaign, target, _armour(hit.save, figures), front=front)
    sure = headshot and campaign.house_rules.headshot_auto_wounds
    return Strike(target, Blow(None if sure else hit.to_wound, save, hit.ignore, hit.slays))


def _harmless(campaign: Campaign, figures: WeaponType, target: Model, headshot: bool) -> Harmless | None:
    if "gas" in figures.traits and not breathes_gas(campaign, target):
        return "immune"
    if "poison" in figures.traits and isinstance(target, ZombieGroup):
        return "immune"
    if "stone" in figures.traits and _is_heavy(target.profile.save):
        return "armour"
    if "headshot_only" in figures.traits and isinstance(target, ZombieGroup) and not headshot:
        return "body_shot"
    return None


def _is_heavy(save: int | None) -> bool:
    return save is not None and save <= HEAVY_ARMOUR


def _armour(save: int | None, figures: WeaponType) -> int | None:
    """W4: heavy armour is better still against what is shot from a bow or thrown."""
    if save is None or not _is_heavy(save):
        return save
    return min([save, *(better for trait, better in _HEAVY_ARMOUR_SAVES.items() if trait in figures.traits)])
