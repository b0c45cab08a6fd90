"""A planned game's briefing, which prints."""

from flask import Response

from app.problems import Problem
from app.web.page import BRANCH, Visit, page
from rules.mode import MODES


@page(BRANCH + "/plans/<plan>")
def briefing(visit: Visit) -> Response:
    """Once the game has been played, its address leads to its record."""
    id = visit.path["plan"]
    if plan := visit.state.plans.get(id):
        secrets = visit.request.args.get("secrets") == "yes"
        return visit.render("paper/briefing.html", plan=plan, modes=MODES, secrets=secrets)
    if not visit.state.has_had_battle(id):
        raise Problem(404, "not_found", "That game is not planned. It may have been called off.")
    return Response(status=302, headers={"Location": visit.url(f"battles/{id}"), "Cache-Control": "no-store"})
