"""Every correction that has been made, and taking one back."""

from flask import Response

from app.api.heavy import once
from app.services import past_corrections
from app.web.page import BRANCH, Nav, Visit, page

CORRECTIONS_A_PAGE = 20


@page(
    BRANCH + "/corrections",
    nav=Nav("Corrections", "pencil", 121, "The past", "Who changed what, when and why. Take one back here."),
)
def corrections(visit: Visit) -> Response:
    until = visit.number("until")
    found, past = past_corrections.corrections(
        visit.reader, once, past=0 if until is None else until + 1, backwards=True, limit=CORRECTIONS_A_PAGE
    )
    taken_back = past_corrections.taken_back(visit.reader, found[-1].logged.seq) if found else {}
    return visit.render(
        "corrections.html", corrections=found, taken_back=taken_back, earlier=past and past - 1
    )
