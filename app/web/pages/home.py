"""A campaign's home, and its standings."""

from flask import Response

from app.web.charts import charts
from app.web.notices import notices
from app.web.page import BRANCH, Nav, Visit, page
from app.web.passages import passages
from projections.state.campaign import Campaign
from projections.views.standings import Standing, standings
from rules.infection.bites import chance_of_turning

RECENT_EVENTS = 24


@page(BRANCH, nav=Nav("Home", "home", 10))
def home(visit: Visit) -> Response:
    state = visit.state
    living = [each for each in state.survivors.values() if each.living]
    sick = sorted((each.infection.next_test_at, each.id) for each in living if each.infection)
    patients = [state.survivors[id] for _, id in sick]
    in_time = (each for each in state.zombies.values() if not state.is_paused(each.id))
    rotting = sorted((change[1], each.id) for each in in_time if (change := each.next_change))
    recent, _ = passages(visit.reader.events(backwards=True), RECENT_EVENTS)
    return visit.render(
        "home.html",
        notices=notices(visit),
        living=living,
        infected=[(each, chance_of_turning(each, state.house_rules)) for each in patients],
        dry=[(each, id, gun) for each in living for id, gun in each.weapons.items() if gun.status != "ready"],
        decaying=[state.zombies[id] for _, id in rotting],
        standings=_tables(state),
        charts=charts(visit.reader),
        recent=[each for each in recent if each.is_story],
    )


@page(BRANCH + "/standings", nav=Nav("Standings", "flag", 100, "The campaign", "Points, kills and luck."))
def all_standings(visit: Visit) -> Response:
    return visit.render("standings.html", standings=_tables(visit.state), luck=visit.reader.luck())


def _tables(state: Campaign) -> dict[str, list[Standing]]:
    """By kind. Parties or players come first, whichever the points went to, and survivors last."""
    tables: dict[str, list[Standing]] = {}
    for row in sorted(standings(state), key=lambda each: each.kind == "survivor"):
        tables.setdefault(row.kind, []).append(row)
    return tables
