"""Writing up a battle, or mending a write-up."""

from flask import Response

from app.problems import not_found
from app.services import records
from app.services.tokens import Role
from app.web.forms.actions import action_form
from app.web.forms.choices import Choices
from app.web.page import BRANCH, Visit, page
from events.fields import MAX_TEXT
from rules.battles.write_ups import WriteUpBattle


@page(BRANCH + "/battles/<battle>/write-up", Role.PLAYER)
def write_up(visit: Visit) -> Response:
    if (record := records.battle(visit.reader, visit.path["battle"])) is None:
        raise not_found("battle", visit.path["battle"])
    id = visit.request.args.get("write_up")
    earlier = next((each for each in record.write_ups if each.id == id), None)
    if id and not earlier:
        raise not_found("write-up", id)
    kept = [each for each in earlier.pictures if visit.pictures.get(each)] if earlier else []
    form = action_form(WriteUpBattle, Choices(visit.state), {"pictures": kept})
    return visit.render(
        "write_up.html", battle=record, earlier=earlier, pictures=form.by_name["pictures"], most=MAX_TEXT
    )
