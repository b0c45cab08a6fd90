"""The log."""

from flask import Response

from app.api.log_views import action_view
from app.services import finding, past_corrections
from app.web.log_filters import log_filters
from app.web.page import BRANCH, Nav, Visit, page
from rules.past.changes import set_aside
from rules.past.timed import is_half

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
    # The half of an advance that is whole again is nothing that anyone entered, or could restore.
    shown = [
        (entry, view, aside) for entry, view, aside in shown if (not is_half(entry) if aside else view.text)
    ]
    return visit.render(
        "log.html",
        filters=filters,
        actors=sorted({visit.caller.name, *filters.players, *(entry.actor for entry in found)}),
        entries=shown,
        traces=past_corrections.traces(visit.reader, found),
        earlier=past and past - 1,
    )
