"""Pages for the printer."""

from flask import Response

from app.web.forms.choices import Choices
from app.web.forms.house_rules import house_rule_fields
from app.web.page import BRANCH, Nav, Visit, page
from app.web.party_filter import PartyFilter
from rules.core import charts
from rules.equipment.armoury import profiles_in_force


def _for_party(visit: Visit, template: str) -> Response:
    """Paper gets left on the table, so it has no secret unless the address asks with `secrets`."""
    known = visit.state.living()
    asked = "yes" if visit.request.args.get("secrets") == "yes" else None
    living = known if asked else visit.reader.as_outsider().state.living()
    return visit.render(
        template,
        shown=PartyFilter(living, visit.request.args.get("party")),
        secrets=asked,
        knows_secrets=any(each.gm_notes or (each.infection and each.infection.secret) for each in known),
    )


@page(BRANCH + "/print/cards", nav=Nav("Survivor cards", "print", 160, "Print", "A card for each survivor."))
def cards(visit: Visit) -> Response:
    return _for_party(visit, "paper/cards.html")


@page(BRANCH + "/print/sheet", nav=Nav("Blank sheet", "print", 161, "Print", "For a game played on paper."))
def blank_sheet(visit: Visit) -> Response:
    return _for_party(visit, "paper/sheet.html")


@page(
    BRANCH + "/print/reference",
    nav=Nav("Reference", "print", 162, "Print", "The rules on one page, and your weapons."),
)
def reference(visit: Visit) -> Response:
    state, profiles = visit.state, profiles_in_force(visit.state)
    held = [
        *(model.weapons for model in state.living()),
        *(group.weapons for group in state.zombies.values()),
        *(stash.weapons for stash in state.world.stashes.values()),
    ]
    return visit.render(
        "paper/reference.html",
        charts=charts,
        rules=house_rule_fields(Choices(state)),
        zombies={stage: profiles[f"{stage}-zombie"] for stage in ("fresh", "necrotic", "putrid")},
        weapons=sorted({weapon.type for weapons in held for weapon in weapons.values()}),
    )
