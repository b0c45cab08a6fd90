"""What a campaign has besides its survivors: stashes, zombies and locations."""

from flask import Response

from app.web.city.sites import sites_in
from app.web.forms.actions import action_form, choices_for
from app.web.forms.screens import is_possible
from app.web.page import BRANCH, Nav, Visit, page
from app.web.paging import searched
from app.web.shortlists import FEW, few_gone
from projections.state.models import Survivor, ZombieGroup
from rules.action import ACTIONS
from rules.campaign.locations import mix_at


@page(BRANCH + "/stash", nav=Nav("Stash", "box", 106, "The campaign", "What each party has put by."))
def stash(visit: Visit) -> Response:
    state = visit.state
    living, bodies = state.living(), few_gone(state, visit.lately_gone, _has_kit)
    more_bodies = len(bodies) == FEW
    if (found := state.survivors.get(visit.request.args.get("body", ""))) and not found.living:
        bodies = [found]
    # A stash outlives its party, and the fallen may still be stripped of their kit.
    members: dict[str, list[Survivor]] = {each.party or "": [] for each in living}
    members |= {party: [] for party in state.world.stashes}
    for each in (*living, *bodies):
        members.setdefault(each.party or "", []).append(each)
    form = action_form(ACTIONS["stash.add"], choices_for(visit, state), {})
    return visit.render(
        "stash.html",
        members=members or {"": []},
        anyone_lives=bool(living),
        more_bodies=more_bodies,
        body=found,
        find=form.by_name,
        possible=lambda request: is_possible(visit, state, request),
    )


def _has_kit(body: Survivor) -> bool:
    return bool(body.items or (body.status == "dead" and (body.weapons or body.profile.save)))


@page(
    BRANCH + "/zombies", nav=Nav("Zombies", "hand", 107, "The campaign", "Every group, and who has turned.")
)
def zombies(visit: Visit) -> Response:
    """The newest first, by the page. The address may keep to those `at` a place, or to one `id`."""
    places, args = visit.state.world.locations, visit.request.args
    at, id = args.get("at"), args.get("id")

    def text_of(group: ZombieGroup) -> str:
        return f"{group.name} {group.stage} {places[group.location].name if group.location else 'roaming'}"

    newest = reversed(visit.state.zombies.values())
    wanted = (each for each in newest if at in (None, each.location) and id in (None, each.id))
    found = searched(visit, wanted, text_of)
    groups = sorted(found.items, key=lambda each: (not each.was, -each.infected_at))
    by_place: dict[str | None, list[ZombieGroup]] = {id: [] for id in (*places, None)}
    for group in groups:
        by_place[group.location].append(group)
    return visit.render("zombies.html", by_place=by_place, places=places, found=found)


@page(BRANCH + "/locations", nav=Nav("The city", "flag", 108, "The campaign", "The map: who holds what."))
def locations(visit: Visit) -> Response:
    sites = sites_in(visit.state).values()
    return visit.render("locations.html", places=[(each, mix_at(visit.state, each.place)) for each in sites])
