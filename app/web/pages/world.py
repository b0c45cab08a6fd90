"""What a campaign has besides its survivors: stashes, zombies and locations."""

from flask import Response

from app.web.city.sites import sites_in
from app.web.forms.actions import action_form, choices_for
from app.web.forms.screens import is_possible
from app.web.page import BRANCH, Nav, Visit, page
from projections.state.models import Survivor, ZombieGroup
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
        if each.living or each.items or (each.status == "dead" and (each.weapons or each.profile.save)):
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
    places = visit.state.world.locations
    by_place: dict[str | None, list[ZombieGroup]] = {id: [] for id in (*places, None)}
    for group in groups:
        by_place[group.location].append(group)
    return visit.render("zombies.html", by_place=by_place if groups else {}, places=places)


@page(BRANCH + "/locations", nav=Nav("The city", "flag", 108, "The campaign", "The map: who holds what."))
def locations(visit: Visit) -> Response:
    sites = sites_in(visit.state).values()
    return visit.render("locations.html", places=[(each, mix_at(visit.state, each.place)) for each in sites])
