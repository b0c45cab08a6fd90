"""The games that are still to come, in the order of their real dates."""

import math
from datetime import datetime

from events.plans import BattlePlan
from projections.state.campaign import Campaign


def starts_at(plan: BattlePlan) -> float:
    """In seconds since 1970. One with no date comes after all others."""
    return datetime.fromisoformat(plan.scheduled_for).timestamp() if plan.scheduled_for else math.inf


def upcoming(campaign: Campaign) -> list[BattlePlan]:
    """The plans whose battles have not begun, soonest first."""
    return sorted(
        (each for each in campaign.plans.values() if each.id not in campaign.battles), key=starts_at
    )
