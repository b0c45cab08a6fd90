"""The campaign's name, and the rules that it is played by."""

from flask import Response

from app.problems import invalid, not_found
from app.services.tokens import Role
from app.web.forms.actions import choices_for
from app.web.forms.house_rules import house_rule_fields, profile_form, weapon_form
from app.web.page import BRANCH, Nav, Visit, page
from rules.equipment.armoury import profiles_in_force, weapons_in_force


@page(
    BRANCH + "/campaign",
    Role.GM,
    nav=Nav("This campaign", "pencil", 145, "The club", "Rename it, or delete it."),
)
def this_campaign(visit: Visit) -> Response:
    return visit.render("campaign.html")


@page(
    BRANCH + "/rules",
    nav=Nav("House rules", "book", 150, "The club", "Settings, and the club's own weapons."),
)
def house_rules(visit: Visit) -> Response:
    rules = house_rule_fields(choices_for(visit, visit.state))
    return visit.render(
        "rules.html",
        rules=rules,
        weapons=sorted(weapons_in_force(visit.state)),
        profiles=profiles_in_force(visit.state),
    )


@page(BRANCH + "/rules/<figures>", for_runner=True)
def house_figures(visit: Visit) -> Response:
    """The weapon or the profile called `name`. One that is new starts from the figures of `like`."""
    args = visit.request.args
    if (make := {"weapons": weapon_form, "profiles": profile_form}.get(visit.path["figures"])) is None:
        raise not_found("page", visit.path["figures"])
    form = make(visit.state, args.get("name", ""), args.get("like", ""))
    if not form.id:
        raise invalid("name", "Give it a name with a Latin letter or a digit in it.")
    return visit.render("house_figures.html", form=form)
