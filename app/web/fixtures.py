"""The planned games as a page lists them. parts/plans.html draws them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from app.services.plans import starts_at, upcoming
from app.web.page import Visit
from events.plans import BattlePlan
from projections.state.campaign import Campaign

# A game is still the next one for this long after its time, since club nights start late.
GRACE_SECONDS = 12 * 3600


@dataclass(frozen=True)
class Fixtures:
    """`overdue` are the ids of those whose day has gone by with no result. They are listed last."""

    next: BattlePlan | None
    later: list[BattlePlan]
    overdue: set[str]


def gone_by(state: Campaign, now: datetime) -> set[str]:
    return {each.id for each in upcoming(state) if starts_at(each) < now.timestamp() - GRACE_SECONDS}


def fixtures(visit: Visit, parties: Collection[str | None] = ()) -> Fixtures:
    """With `parties`, the next game is the first that one of them can play in, if there is one."""
    plans, overdue = upcoming(visit.state), gone_by(visit.state, visit.tracker.clock())
    plans.sort(key=lambda each: each.id in overdue)

    def rank(plan: BattlePlan) -> tuple[bool, bool]:
        return plan.id in overdue, bool(parties and plan.parties) and set(parties).isdisjoint(plan.parties)

    first = min(plans, key=rank, default=None)
    return Fixtures(first, [each for each in plans if each is not first], overdue)
