"""The results sheet, on which a game that was played on paper is entered, now or in its place in the past."""

from flask import Response

from app.services.plans import upcoming
from app.services.tokens import Role
from app.web.asking import asking_for, mending
from app.web.forms.actions import choices_for
from app.web.forms.sheet import blank_sheet, free_to_play, proposed_sheet
from app.web.page import BRANCH, Nav, Visit, page
from app.web.party_filter import PartyFilter
from app.web.sheet_times import offered_times, sheet_time, time_asked


@page(BRANCH + "/sheet", Role.PLAYER, nav=Nav("Sheet", "sheet", 30))
def sheet(visit: Visit) -> Response:
    asked = visit.request.args.get("when")
    asking = mending(visit, "battle.report") or asking_for(visit, "battle.report")
    row = asking.row if asking else None
    when = sheet_time(visit.reader, asked or (time_asked(visit.reader, row.asked) if row else "now"))
    shown = PartyFilter(free_to_play(when.state), visit.request.args.get("party"))
    choices = choices_for(visit, when.state)
    plans = upcoming(when.state)
    plan = next((each for each in plans if each.id == visit.request.args.get("battle")), None)
    if asking and row:
        sheet = proposed_sheet(choices, asking.held)
    else:
        player = visit.caller.name if asking and not shown.party else None
        sheet = blank_sheet(choices, shown.team, player, plan)
    return visit.render(
        "sheet.html",
        sheet=sheet,
        plans=plans,
        asking=asking,
        shown=shown,
        when=when,
        asked=asked,
        times=offered_times(visit.reader),
    )
