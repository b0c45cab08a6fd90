"""The roster, and each survivor's life."""

from flask import Response

from app.problems import not_found
from app.services.seasons import awards
from app.web.asking import asking_for, own_recruit
from app.web.forms.actions import action_form, choices_for, offers
from app.web.forms.choices import Choices
from app.web.life_story import what_mattered
from app.web.page import BRANCH, Nav, Visit, page
from app.web.passages import TAGGED_A_PAGE, passages
from app.web.shortlists import few_gone
from projections.names import names_in
from projections.state.models import Survivor
from rules.action import ACTIONS
from rules.infection.bites import chance_of_turning


@page(BRANCH + "/party", nav=Nav("Party", "party", 40))
def party(visit: Visit) -> Response:
    living = visit.state.living()
    parties: dict[str, list[Survivor]] = {}
    for survivor in living:
        parties.setdefault(survivor.party or "", []).append(survivor)
    form, asking = None, asking_for(visit, "survivor.add")
    if asking or visit.may.take("survivor.add"):
        given = own_recruit(visit) if asking else {}
        form = action_form(ACTIONS["survivor.add"], choices_for(visit, visit.state), given)
    return visit.render(
        "party.html",
        party_names=names_in(visit.state, "party"),
        parties=parties,
        gone=few_gone(visit.state, visit.lately_gone),
        gone_count=len(visit.state.survivors) - len(living),
        form=form,
        asking=asking,
    )


@page(BRANCH + "/survivors/<survivor>")
def survivor(visit: Visit) -> Response:
    state, id = visit.state, visit.path["survivor"]
    if (found := state.survivors.get(id)) is None:
        raise not_found("survivor", id)
    life, earlier = passages(what_mattered(visit.reader, id, visit.number("until")), TAGGED_A_PAGE)
    battle = state.battles.get(found.battle or "")
    return visit.render(
        "survivor.html",
        survivor=found,
        arming=action_form(ACTIONS["weapon.add"], Choices(state), {}).by_name["weapon"],
        finding=action_form(ACTIONS["item.add"], Choices(state), {}).by_name["item"],
        zombie=state.zombies.get(id),
        chance=chance_of_turning(found, state.house_rules) if found.infection else None,
        awards=list(awards(visit.reader, survivor=id)),
        life=life,
        earlier=earlier,
        offers=offers(visit, battle, id),
    )
