"""What a campaign has besides its survivors: stashes, zombies and locations."""

from flask import Response

from app.web.forms.actions import action_form, choices_for
from app.web.forms.screens import is_possible
from app.web.page import BRANCH, Nav, Visit, page
from projections.state.models import Survivor
from rules.action import ACTIONS
from rules.campaign.locations import mix_at


@page(BRANCH + "/stash", nav=Nav("Stash", "box", 106, "The campaign", "What each party has put by."))
def stash(visit: Visit) -> Response:
    state = visit.state
    living = [each for each in state.survivors.values() if each.living]
    # A stash outlives its party, and the fallen may still be stripped of their kit.
    members: dict[str, list[Survivor]] = {each.party or "": [] for each in living}
    members |= {party: [] for party in state.world.stashes}
    for each in state.survivors.values():
        if each.living or (each.status == "dead" and (each.weapons or each.profile.save)):
            members.setdefault(each.party or "", []).append(each)
    form = action_form(ACTIONS["stash.add"], choices_for(visit, state), {})
    return visit.render(
        "stash.html",
        members=members or {"": []},
        anyone_lives=bool(living),
        find=form.by_name,
        possible=lambda request: is_possible(visit, state, request),
    )


@page(
    BRANCH + "/zombies", nav=Nav("Zombies", "hand", 107, "The campaign", "Every group, and who has turned.")
)
def zombies(visit: Visit) -> Response:
    groups = sorted(visit.state.zombies.values(), key=lambda each: (not each.was, -each.infected_at))
    return visit.render("zombies.html", groups=groups)


@page(
    BRANCH + "/locations", nav=Nav("Locations", "flag", 108, "The campaign", "Places, and what lurks there.")
)
def locations(visit: Visit) -> Response:
    places = visit.state.world.locations.values()
    return visit.render("locations.html", places=[(each, mix_at(visit.state, each)) for each in places])
