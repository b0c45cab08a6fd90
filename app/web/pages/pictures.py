"""The pictures that a visitor may delete."""

from flask import Response

from app.files.limits import MIB
from app.services.pictures import MAX_TOTAL
from app.services.tokens import Role
from app.web.page import BRANCH, Nav, Visit, page

PICTURES_A_PAGE = 48


@page(
    BRANCH + "/pictures",
    Role.PLAYER,
    nav=Nav("Pictures", "upload", 165, "The campaign", "Those that were sent, and a way to delete one."),
)
def pictures(visit: Visit) -> Response:
    until = visit.number("until")
    found = [
        each
        for each in reversed(visit.pictures.all())
        if (until is None or each.key <= until) and each.may_be_deleted_by(visit.caller, visit.names)
    ]
    return visit.render(
        "pictures.html",
        pictures=found[:PICTURES_A_PAGE],
        earlier=found[PICTURES_A_PAGE].key if found[PICTURES_A_PAGE:] else None,
        taken=visit.pictures.total() / MIB,
        room=MAX_TOTAL // MIB,
    )
