"""The log, and putting one of its entries right."""

from flask import Response

from app.api.log_views import action_view
from app.problems import not_found
from app.services.tokens import Role
from app.web.forms.actions import action_form, choices_for, offers
from app.web.page import BRANCH, Nav, Visit, page
from app.web.passages import passages
from app.web.replay_steps import dice_of
from rules.action import ACTIONS

EVENTS_A_PAGE = 100


@page(BRANCH + "/log", nav=Nav("Log", "log", 120, "The past", "All that happened. Undo or correct it here."))
def log(visit: Visit) -> Response:
    events = visit.reader.events(until=visit.number("until"), backwards=True)
    found, earlier = passages(events, EVENTS_A_PAGE)
    return visit.render("log.html", passages=found, earlier=earlier)


@page(BRANCH + "/log/<action>", Role.PLAYER)
def change_action(visit: Visit) -> Response:
    if (entry := visit.reader.action(visit.path["action"])) is None:
        raise not_found("action", visit.path["action"])
    assert entry.record
    request, then = entry.record.request, visit.reader.state_at(entry.first_seq - 1)
    kind = ACTIONS.get(request["type"])
    return visit.render(
        "change.html",
        action=action_view(entry),
        clock=entry.facts[0].clock,
        dice=[roll for rolls in dice_of(entry).values() for roll in rolls],
        form=kind and action_form(kind, choices_for(visit, then, entry.battle), request),
        offers=offers(visit, then.battles.get(entry.battle or "")),
    )
