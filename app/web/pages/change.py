"""Putting one of the log's entries right."""

from flask import Response

from app.api.log_views import action_view
from app.problems import not_found
from app.services.tokens import Role
from app.web.forms.actions import action_form, choices_for, offers
from app.web.forms.sheet import entered_sheet
from app.web.page import BRANCH, Visit, page
from app.web.replay_steps import dice_of
from app.web.secrets import reveals, with_other_secrecy
from rules.action import ACTIONS
from rules.battles.sheets import Report


@page(BRANCH + "/log/<action>", Role.PLAYER)
def change_action(visit: Visit) -> Response:
    if (entry := visit.reader.action(visit.path["action"])) is None:
        raise not_found("action", visit.path["action"])
    assert entry.record
    request, then = entry.record.request, visit.reader.state_at(entry.first_seq - 1)
    kind = ACTIONS.get(request["type"])
    # Nobody is yet in a battle that this action opens.
    battle = then.battles.get(entry.battle or "")
    choices = choices_for(visit, then, battle.id if battle else None)
    return visit.render(
        "change.html",
        action=action_view(entry),
        facts=entry.facts,
        reveals=reveals(visit.reader, entry),
        otherwise=with_other_secrecy(entry),
        clock=entry.facts[0].clock,
        dice=[roll for rolls in dice_of(entry).values() for roll in rolls],
        sheet=entered_sheet(choices, entry) if kind is Report else None,
        form=action_form(kind, choices, request) if kind and kind is not Report else None,
        offers=offers(visit, battle),
        battle=battle,
    )
