"""A campaign's home, which for a player is their own page."""

from itertools import filterfalse, islice

from flask import Response

from app.services.seasons import standings_by_kind
from app.services.tokens import Role
from app.web.charts import charts
from app.web.fixtures import fixtures
from app.web.news import MOST_READ, is_routine, news, remember_look
from app.web.notices import notices
from app.web.owed import due_rolls
from app.web.page import BRANCH, Nav, Visit, page
from app.web.passages import passages
from app.web.secrets import secret_notes
from app.web.shortlists import few_gone
from app.web.to_do import to_do
from projections.state.models import Survivor
from projections.state.roster import by_decay_date, sides_on
from projections.views.state import census
from rules.infection.bites import chance_of_turning

RECENT_EVENTS = 24
RECENT_NOTES = 3


@page(BRANCH, nav=Nav("Home", "home", 10))
def home(visit: Visit) -> Response:
    return overview(visit) if visit.runs or not visit.is_a("player") else own_page(visit)


def _own(visit: Visit) -> list[Survivor]:
    name = visit.may.name
    return [each for each in visit.state.survivors.values() if each.player == name]


@page(
    BRANCH + "/mine",
    Role.PLAYER,
    nav=Nav(
        "Your survivors",
        "party",
        95,
        "The campaign",
        "What needs you, and what is new.",
        wanted=lambda visit: visit.runs and visit.may.name in sides_on(visit.state.survivors, "player"),
    ),
)
def own_page(visit: Visit) -> Response:
    own = _own(visit)
    living, found = [each for each in own if each.living], news(visit, {each.id for each in own})
    response = visit.render(
        "own.html",
        owed=due_rolls(visit),
        notices=notices(visit),
        planned=fixtures(visit, {each.party for each in living}),
        living=living,
        gone=few_gone(visit.state, visit.lately_gone, lambda each: each.player == visit.may.name),
        gone_count=len(own) - len(living),
        to_do=to_do(visit, living),
        news=found,
        notes=list(islice(secret_notes(visit.reader), RECENT_NOTES)),
    )
    remember_look(visit, response, found.since)
    return response


@page(BRANCH + "/overview")
def overview(visit: Visit) -> Response:
    state = visit.state
    living = state.living()
    sick = sorted((each.infection.next_test_at, each.id) for each in living if each.infection)
    patients = [state.survivors[id] for _, id in sick]
    paused = {each.id for each in state.battles.values() if each.paused}
    latest = islice(visit.reader.events(backwards=True), MOST_READ)
    recent, _ = passages(filterfalse(is_routine, latest), RECENT_EVENTS)
    return visit.render(
        "home.html",
        owed=due_rolls(visit),
        notices=notices(visit),
        planned=fixtures(visit),
        living=living,
        notes=list(islice(secret_notes(visit.reader), RECENT_NOTES)),
        infected=[(each, chance_of_turning(each, state.house_rules)) for each in patients],
        dry=[(each, id, gun) for each in living for id, gun in each.weapons.items() if gun.status != "ready"],
        decaying=[each for each in by_decay_date(state.zombies) if each.battle not in paused],
        lost=sum(each.lost for each in state.survivors.values()),
        horde=sum(census(state).values()),
        standings=standings_by_kind(visit.reader, state.season.number),
        charts=charts(visit.reader),
        recent=[each for each in recent if each.is_story],
    )
