"""The results sheet, on which a game that was played on paper is entered, now or in its place in the past."""

from flask import Response

from app.web.forms.actions import choices_for
from app.web.forms.sheet import blank_sheet, free_to_play
from app.web.page import BRANCH, Nav, Visit, page
from app.web.party_filter import PartyFilter
from app.web.sheet_times import offered_times, sheet_time


@page(BRANCH + "/sheet", for_runner=True, nav=Nav("Sheet", "sheet", 30))
def sheet(visit: Visit) -> Response:
    asked = visit.request.args.get("when")
    when = sheet_time(visit.reader, asked or "now")
    shown = PartyFilter(free_to_play(when.state), visit.request.args.get("party"))
    return visit.render(
        "sheet.html",
        sheet=blank_sheet(choices_for(visit, when.state), shown.team),
        shown=shown,
        when=when,
        asked=asked,
        times=offered_times(visit.reader),
    )
