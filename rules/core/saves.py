"""The one save that a model takes: the best of its armour, its cover and what is invulnerable (C5)."""

from projections.state.campaign import Campaign
from projections.state.models import Model, Survivor
from rules.conditions.holding import ride_of

SHIELD_IN_COMBAT = 5
SHIELD_FROM_THE_FRONT = 6
MESH_COVER = 6


def best_of(*saves: int | None) -> int | None:
    return min((save for save in saves if save), default=None)


def shield_of(campaign: Campaign, model: Model) -> str | None:
    """The id of the suppressor shield that a survivor carries (W9). No zombie has the wit for one."""
    carried = model.weapons.items() if isinstance(model, Survivor) else ()
    return next((id for id, weapon in carried if "shield" in campaign.armoury[weapon.type].traits), None)


def best_save(
    campaign: Campaign, target: Model, armour: int | None, *, melee: bool = False, front: bool = False
) -> int | None:
    """`armour` is the armour save that the attack leaves, and `front` that a shot comes from ahead."""
    shield = mesh = None
    if (melee or front) and shield_of(campaign, target):
        shield = SHIELD_IN_COMBAT if melee else SHIELD_FROM_THE_FRONT
    if (ride := ride_of(campaign, target)) and ride.mesh:
        mesh = max(2, armour - 1) if armour else MESH_COVER
    return best_of(armour, shield, mesh, target.profile.invulnerable)
