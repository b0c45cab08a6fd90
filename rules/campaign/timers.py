"""All that can fall due in campaign time, in the order in which it happens within one minute."""

from projections.state.campaign import Campaign
from rules.ammo.stoppages import repairs_due
from rules.campaign.due import Due
from rules.campaign.upkeep import midnights
from rules.decay.stages import decay_dates
from rules.infection.bites import hourly_tests

TIMERS = (repairs_due, hourly_tests, decay_dates, midnights)


def next_due(campaign: Campaign) -> list[Due]:
    """All that falls due in the earliest minute that has anything: by timer, and then by subject."""
    dues = [due for timer in TIMERS for due in sorted(timer(campaign), key=lambda due: due.subject)]
    dues = [due for due in dues if not campaign.is_paused(due.subject)]
    first = min((due.minute for due in dues), default=None)
    return [due for due in dues if due.minute == first]
