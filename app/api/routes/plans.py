"""The games that are planned."""

import msgspec
from msgspec import UNSET, UnsetType

from app.api.call import ApiCall
from app.api.paging import PagedWhen, moment_of, slice_of
from app.api.route import B, route
from app.services.plans import upcoming
from app.services.tokens import Role
from events.plans import Objective


class PlanView(msgspec.Struct):
    """Send `battle`, which is its `id`, to start or report it. `revision` rises with each change."""

    id: str
    battle: str
    name: str
    scheduled_for: str | None
    location: str | None
    mode: str | None
    parties: tuple[str, ...]
    briefing: str
    objectives: tuple[Objective, ...]
    revision: int
    gm_notes: str | UnsetType = UNSET


class PlanList(msgspec.Struct):
    items: list[PlanView]
    next: str | None


@route("GET", B + "/plans", Role.VIEWER)
def list_plans(call: ApiCall, query: PagedWhen) -> PlanList:
    """List the games that are planned and have not begun: the soonest first, and those with no date last."""
    moment = moment_of(call, query)
    found, cursor = slice_of(upcoming(moment.state), query, moment.seq)
    return PlanList([PlanView(battle=each.id, **msgspec.structs.asdict(each)) for each in found], cursor)
