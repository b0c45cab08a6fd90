"""The log, and putting one of its entries right."""

from flask import Response

from app.api.log_views import action_view
from app.problems import not_found
from app.services import finding, past_corrections
from app.services.tokens import Role
from app.web.forms.actions import action_form, choices_for, offers
from app.web.log_filters import log_filters
from app.web.page import BRANCH, Nav, Visit, page
from app.web.replay_steps import dice_of
from rules.action import ACTIONS
from rules.past.changes import set_aside

ACTIONS_A_PAGE = 50


@page(BRANCH + "/log", nav=Nav("Log", "log", 120, "The past", "Find anything that happened, and correct it."))
def log(visit: Visit) -> Response:
    filters, until = log_filters(visit), visit.number("until")
    found, past = finding.actions(
        visit.reader,
        filters.search,
        past=0 if until is None else until + 1,
        backwards=True,
        limit=ACTIONS_A_PAGE,
    )
    shown = [(entry, action_view(entry), set_aside(entry)) for entry in found]
    return visit.render(
        "log.html",
        filters=filters,
        actors=sorted({visit.caller.name, *filters.players, *(entry.actor for entry in found)}),
        entries=[(entry, view, aside) for entry, view, aside in shown if view.text or aside],
        traces=past_corrections.traces(visit.reader, found),
        earlier=past and past - 1,
    )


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
