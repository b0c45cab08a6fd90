"""What molotovs leave of a model's hands (W16)."""

from math import ceil

from projections.state.campaign import Campaign
from projections.state.models import Model

HANDS = 2
TO_A_HAND = 3


def makeshift_weapons(campaign: Campaign, model: Model) -> int:
    return sum("makeshift" in campaign.armoury[weapon.type].traits for weapon in model.weapons.values())


def free_hands(campaign: Campaign, model: Model) -> int:
    return max(0, HANDS - ceil(makeshift_weapons(campaign, model) / TO_A_HAND))
