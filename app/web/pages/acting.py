"""A form for every action. An everyday one has a screen of its own, named after it in templates/screens/."""

import re
from typing import Any

from flask import Response

from app.problems import not_found
from app.services.tokens import Role
from app.web.asking import Asking, asking_for, mending, own_recruit
from app.web.controls import narrowed, sifted
from app.web.dry_run import DryRun
from app.web.forms.actions import action_form, choices_for, live_form, offers
from app.web.forms.plans import taken_up
from app.web.forms.screens import NEEDS
from app.web.page import BRANCH, Nav, Visit, page
from rules.action import ACTIONS, Action
from rules.battles.sheets import Report
from rules.campaign.clock import Advance
from rules.survivors.roster import AddSurvivor

_IN_A_ROW = re.compile(r"(\w+)\.([0-9])\.(\w+)")
_A_PAGE = re.compile(r"[a-z0-9][a-z0-9/_-]*")


@page(
    BRANCH + "/act",
    Role.PLAYER,
    nav=Nav("All actions", "dice", 110, "The campaign", "Everything that can be done between battles."),
)
def actions(visit: Visit) -> Response:
    """With `battle` and `unit`, those of one unit in a further game."""
    battle = visit.state.battles.get(visit.request.args.get("battle", ""))
    units = battle.game.view()["units"] if battle and battle.game else {}
    id = visit.request.args.get("unit")
    found = offers(visit, battle, unit=id in units)
    if battle:
        found = sifted(DryRun(visit, battle), found, id if id in units else None)
    asked = {} if battle else offers(visit, None, asked=True)
    return visit.render(
        "actions.html", offers=found, asked=asked, battle=battle, unit=units.get(id), unit_id=id
    )


@page(BRANCH + "/act/<type>", Role.PLAYER)
def act(visit: Visit) -> Response:
    """The query string fills fields in. `back` is the page to return to, and `before` a past action."""
    if (kind := ACTIONS.get(visit.path["type"])) is None:
        raise not_found("action", visit.path["type"])
    given = visit.request.args.to_dict()
    back, before, state = given.pop("back", ""), given.pop("before", None), visit.state
    if kind is Report:
        when = f"before-{before}" if before else None
        kept = {name: given.get(name) for name in ("proposal", "part", "battle")}
        address = visit.url("sheet", branch=None, when=when, **kept)
        return Response(status=302, headers={"Location": address, "Cache-Control": "no-store"})
    if asking := mending(visit, kind.DECLARED.type):
        return _mend(visit, kind, asking)
    if before:
        if (entry := visit.reader.action(before)) is None:
            raise not_found("action", before)
        state, back = visit.reader.state_at(entry.first_seq - 1), "log"
    battle = state.battles.get(given.get("battle", ""))
    if not _A_PAGE.fullmatch(back):
        back = "battles/{battle}" if kind.DECLARED.opens_battle else f"battles/{battle.id}" if battle else ""
    choices, type = choices_for(visit, state, battle.id if battle else None), kind.DECLARED.type
    whose = given.get("survivor") if given.get("survivor") in visit.state.survivors else None
    if (asking := None if before else asking_for(visit, type, battle, whose)) and kind is AddSurvivor:
        given = own_recruit(visit) | given
    if kind.DECLARED.opens_battle:
        given = taken_up(state.plans.get(given.get("battle", ""))) | given
    cancel = visit.url("battles" if "{" in back else back)
    form = live_form(kind, choices, _nested(given))
    return visit.render(
        [f"screens/{type}.html", "act.html"],
        form=narrowed(DryRun(visit, battle), form) if battle and not before else form,
        choices=choices,
        state=state,
        battle=battle,
        then=visit.url(back),
        cancel=cancel,
        before=before,
        asking=asking,
        **(NEEDS[type](visit, choices, given) if type in NEEDS else {}),
    )


def _mend(visit: Visit, kind: type[Action], asking: Asking) -> Response:
    """A screen with choices of its own cannot show every request, so those give way to the plain form."""
    type, held = kind.DECLARED.type, asking.held
    has_screen = type not in NEEDS and kind is not Advance
    battle = visit.state.battles.get(held.get("battle") or "")
    choices = choices_for(visit, visit.state, battle.id if battle else None)
    return visit.render(
        [f"screens/{type}.html"] * has_screen + ["act.html"],
        form=action_form(kind, choices, held),
        choices=choices,
        state=visit.state,
        battle=battle,
        then=visit.url(),
        cancel=visit.url(),
        before=None,
        asking=asking,
    )


def _nested(given: dict[str, str]) -> dict[str, Any]:
    """attacks.0.target=mob fills a field in a list's first row."""
    values: dict[str, Any] = {}
    lists: dict[str, list[dict[str, str]]] = {}
    for name, value in given.items():
        if found := _IN_A_ROW.fullmatch(name):
            rows = lists.setdefault(found[1], [])
            rows += [{} for _ in range(int(found[2]) + 1 - len(rows))]
            rows[int(found[2])][found[3]] = value
        else:
            values[name] = value
    return values | lists
