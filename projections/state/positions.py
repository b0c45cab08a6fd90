"""Where a model is, if anyone has said."""

from events.core.positions import Point
from projections.state.campaign import Campaign


def position(campaign: Campaign, id: str | None) -> Point | None:
    """Those who are aboard a vehicle are wherever it is."""
    survivor = campaign.survivors.get(id or "")
    return campaign.world.positions.get((survivor and survivor.aboard) or id or "")
