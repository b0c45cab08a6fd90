"""Choosing a campaign, starting one, and the list of everything else."""

from flask import Response

from app.api.auth import browser_callers
from app.services import branches, campaigns, people
from app.services.branch_reader import BranchReader
from app.services.tokens import Role
from app.web.forms.choices import Choices
from app.web.forms.house_rules import house_rule_fields
from app.web.notices import notices
from app.web.page import BRANCH, Link, Nav, Visit, page
from projections.state.campaign import Campaign


@page("/")
def all_campaigns(visit: Visit) -> Response:
    tracker = visit.tracker
    rows = {
        row.key: (row, caller)
        for caller in browser_callers(visit.context, visit.request)
        if not visit.viewpoint
        for row in campaigns.visible(tracker, caller)
    } or {row.key: (row, visit.caller) for row in campaigns.visible(tracker, visit.caller)}
    found = [
        (row, BranchReader(tracker, branches.find(tracker, row), people.as_today(tracker, caller)).state)
        for _, (row, caller) in sorted(rows.items(), reverse=True)
    ]
    return visit.render("campaigns.html", campaigns=found, notices=notices(visit), sections=_sections(visit))


@page("/new", Role.OWNER)
def new_campaign(visit: Visit) -> Response:
    return visit.render("new_campaign.html", rules=house_rule_fields(Choices(Campaign())))


@page(BRANCH + "/more", nav=Nav("More", "more", 60))
def more(visit: Visit) -> Response:
    return visit.render("more.html", sections=_sections(visit))


def _sections(visit: Visit) -> dict[str, list[Link]]:
    sections: dict[str, list[Link]] = {}
    for link in visit.menu():
        if link.nav.section:
            sections.setdefault(link.nav.section, []).append(link)
    return sections
