"""Where a GM chooses to see the campaign as someone else does."""

from flask import Response

from app.services import people
from app.services.tokens import Role
from app.web.page import BRANCH, Nav, Visit, page


@page(
    BRANCH + "/see-as",
    Role.GM,
    nav=Nav("See it as others do", "secret", 142, "The club", "A shared screen, or one player's pages."),
)
def see_as(visit: Visit) -> Response:
    known = people.everyone(visit.tracker, visit.campaign.key, visit.names)
    players = [
        name
        for name, each in known.items()
        if not each.tokens or any(token.role == "player" for token in each.tokens)
    ]
    return visit.render("see_as.html", players=sorted(players, key=str.casefold))
