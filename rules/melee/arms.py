"""What a fighter has in hand, and what it is worth in close combat (C5, C6, W2, W9 to W11)."""

from collections.abc import Callable
from typing import NamedTuple

from events.figures import WeaponType
from projections.state.campaign import Campaign
from projections.state.models import Model, ZombieGroup
from rules.core.saves import shield_of
from rules.equipment.armoury import carried
from rules.melee.hands import free_hands
from rules.table import Table

UNARMED = -2
UNWIELDY = -1
CRAMPED = -1


class ArmsInHand(NamedTuple):
    """`weapon` is None for bare hands or teeth. One with `reach` is quicker against riders and fliers.

    `flame` is the Strength of the fire that it starts, where that is not the blow's.
    """

    weapon: str | None
    s: int
    ap: int | None = None
    power: bool = False
    to_hit: int = 0
    extra_attacks: int = 0
    reach: bool = False
    stuns: bool = False
    noisy: bool = False
    ignites: int | None = None
    flame: int | None = None
    poison: bool = False


def arms_of(
    table: Table,
    fighter: Model,
    name: str | None,
    worth: Callable[[ArmsInHand], int],
    *,
    one_handed: bool = False,
    confined: bool = False,
) -> ArmsInHand:
    """The named weapon, or else the one of most `worth`. Zombies always count as armed (Z1)."""
    campaign, zombie = table.campaign, isinstance(fighter, ZombieGroup)
    figures = {id: campaign.armoury[weapon.type] for id, weapon in fighter.weapons.items()}
    # An empty pistol is only something to club with.
    usable = [id for id in figures if _fit_to_fight(figures[id]) and fighter.weapons[id].status == "ready"]
    accessory = next((id for id in figures if "accessory" in figures[id].traits), None)
    hands = _hands(campaign, fighter)

    def wield(id: str | None) -> ArmsInHand:
        if id is None or id not in usable or not hands:
            armed = zombie or (accessory and hands)
            return ArmsInHand(id, fighter.profile.s, to_hit=0 if armed else UNARMED)
        both = "two_handed" in figures[id].traits and hands > 1 and not one_handed
        paired = hands > 1 and len(usable) > 1 and not both and not zombie
        return _arms(id, figures[id], fighter.profile.s, both, paired, confined)

    if name:
        return wield(carried(table, fighter, name))
    if zombie or not hands:
        return wield(None)
    if len(usable) < 2:
        return wield(usable[0] if usable else accessory)
    return max(map(wield, usable), key=lambda arms: (worth(arms), *_preference(figures[arms.weapon or ""])))


def shield_arms(campaign: Campaign, fighter: Model) -> ArmsInHand | None:
    """W9: a suppressor shield strikes at its own Strength, with no penalty."""
    if (id := shield_of(campaign, fighter)) is None:
        return None
    figures = campaign.armoury[fighter.weapons[id].type]
    power, noisy = "power" in figures.traits, "noisy" in figures.traits
    return ArmsInHand(
        id, figures.s or fighter.profile.s, figures.ap, power, noisy=noisy, ignites=figures.ignites
    )


def _hands(campaign: Campaign, fighter: Model) -> int:
    """Those that hold neither molotovs (W16) nor a shield."""
    return max(0, free_hands(campaign, fighter) - bool(shield_of(campaign, fighter)))


def _fit_to_fight(figures: WeaponType) -> bool:
    """W12: an axe or a knife that is made for throwing is a hand weapon too."""
    traits = figures.traits
    edged = "thrown" in traits and ("light_missile" in traits or "heavy_missile" in traits)
    return "melee" in traits or "pistol" in traits or edged


def _preference(figures: WeaponType) -> tuple[bool, bool]:
    return "power" in figures.traits, "melee" in figures.traits


def _arms(id: str, figures: WeaponType, s: int, both_hands: bool, paired: bool, confined: bool) -> ArmsInHand:
    traits = figures.traits
    if "melee" not in traits:
        # A pistol's own figures are for shooting, but a spurt of flame still burns (A7, F2).
        return ArmsInHand(id, s, extra_attacks=int(paired), ignites=figures.ignites, flame=figures.s)
    spear, clumsy = "spear" in traits, "unwieldy" in traits and not both_hands
    return ArmsInHand(
        id,
        max(s, figures.s or 0) + both_hands,
        figures.ap,
        power="power" in traits,
        to_hit=UNWIELDY * clumsy + CRAMPED * (spear and confined),
        extra_attacks=int(paired),
        reach=spear,
        stuns="stun" in traits,
        noisy="noisy" in traits,
        ignites=figures.ignites,
        poison="poison" in traits,
    )
