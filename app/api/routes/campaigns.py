"""Campaigns, and who has access to them."""

from typing import Annotated, Literal

import msgspec
from flask import Response
from msgspec import Meta

from app.api.call import ApiCall
from app.api.paging import Paged, page
from app.api.route import C, route
from app.files.starter_set import with_starter_set
from app.services import branches, campaigns, people, tokens
from app.services.tokens import Role
from events.campaign.house_rules import HouseRules
from events.fields import Name, Slug
from events.log.branches import CampaignRow
from rules.fields import HouseRuleChanges

TokenRole = Literal["gm", "player", "viewer"]


class NewCampaign(msgspec.Struct):
    name: Name
    id: Annotated[Slug | None, Meta(description="Left out, it is made from the name.")] = None
    house_rules: HouseRuleChanges = {}
    starter_set: Annotated[
        bool,
        Meta(description="Add experience, injuries and supplies, which are no part of the published rules."),
    ] = False


class CampaignChange(msgspec.Struct):
    name: Name


class CampaignSummary(msgspec.Struct):
    """`imported_at` is set on a copy that came from an archive."""

    id: str
    name: str
    created_at: str
    imported_at: str | None


class CampaignView(CampaignSummary):
    """`head`, `clock` and `house_rules` are those of the branch main."""

    head: int
    clock: int
    house_rules: HouseRules


class CampaignList(msgspec.Struct):
    items: list[CampaignSummary]
    next: str | None


class NewToken(msgspec.Struct):
    role: TokenRole
    name: Annotated[Name, Meta(description="A player acts for each survivor with this name as `player`.")]


class TokenView(msgspec.Struct):
    """`name` is what its holder is called today."""

    id: str
    role: TokenRole
    name: str
    created_at: str


class Revoking(msgspec.Struct):
    everywhere: Annotated[bool, Meta(description="Revoke all its holder's other tokens too.")] = False


class IssuedToken(msgspec.Struct):
    """This is the only time that `token` is shown."""

    id: str
    token: str
    role: TokenRole
    name: str


class TokenList(msgspec.Struct):
    items: list[TokenView]
    next: str | None


def campaign_view(call: ApiCall, campaign: CampaignRow) -> CampaignView:
    main = call.reader_of(branches.find(call.tracker, campaign))
    return CampaignView(
        campaign.id,
        campaign.name,
        campaign.created_at,
        campaign.imported_at,
        head=main.seq,
        clock=main.state.clock,
        house_rules=main.state.house_rules,
    )


@route(
    "POST",
    "/campaigns",
    Role.OWNER,
    replies={201: CampaignView},
    writes=True,
    example={"id": "aerni", "name": "The fall of Aerni Prime", "house_rules": {"casualties": "dead"}},
)
def create_campaign(call: ApiCall, body: NewCampaign) -> Response:
    """Start a campaign, with its branch main."""
    rules = with_starter_set(body.house_rules) if body.starter_set else body.house_rules
    return call.commit(
        lambda: campaign_view(call, campaigns.create(call.tracker, call.caller, body.id, body.name, rules))
    )


@route("GET", "/campaigns", Role.VIEWER)
def list_campaigns(call: ApiCall, query: Paged) -> CampaignList:
    """List the campaigns that this token can see."""
    later = (each for each in campaigns.visible(call.tracker, call.caller) if each.key > query.position)
    rows, cursor = page(later, query, lambda row: row.key)
    return CampaignList(msgspec.convert(rows, list[CampaignSummary], from_attributes=True), cursor)


@route("GET", C, Role.VIEWER)
def get_campaign(call: ApiCall) -> CampaignView:
    """Read a campaign."""
    return campaign_view(call, call.campaign)


@route("PATCH", C, Role.GM, replies={200: CampaignView}, writes=True, example={"name": "Aerni, year two"})
def rename_campaign(call: ApiCall, body: CampaignChange) -> Response:
    """Rename a campaign. Its id, and so every address and token, stays the same."""
    return call.commit(
        lambda: campaign_view(call, campaigns.rename(call.tracker, call.campaign, body.name)), 200
    )


@route("DELETE", C, Role.OWNER, replies={204: None}, writes=True)
def delete_campaign(call: ApiCall) -> Response:
    """Hide a campaign, and erase its pictures. Its events stay in the database, and its id stays taken."""
    return call.commit(lambda: campaigns.hide(call.tracker, call.campaign), 204)


@route(
    "POST",
    C + "/tokens",
    Role.GM,
    replies={201: IssuedToken},
    writes=True,
    example={"role": "player", "name": "Ann"},
)
def issue_token(call: ApiCall, body: NewToken) -> Response:
    """Give someone access to this campaign."""

    def work() -> IssuedToken:
        holder = people.invite(call.tracker, call.campaign.key, Role[body.role.upper()], body.name)
        return IssuedToken(holder.id, holder.secret, body.role, holder.name)

    return call.commit(work, secret=True)


@route("GET", C + "/tokens", Role.GM)
def list_tokens(call: ApiCall, query: Paged) -> TokenList:
    """List who has access."""
    issued = tokens.issued(call.tracker, call.campaign.key, query.position)
    rows, cursor = page(issued, query, lambda token: token.key)
    rows = [msgspec.structs.replace(each, name=call.names.now(each.name, each.since)) for each in rows]
    return TokenList(msgspec.convert(rows, list[TokenView], from_attributes=True), cursor)


@route("DELETE", C + "/tokens/<token_id>", Role.GM, replies={204: None}, writes=True)
def revoke_token(call: ApiCall, query: Revoking) -> Response:
    """Revoke a token, which signs out every device that was invited with it."""
    revoke = people.remove if query.everywhere else tokens.revoke
    return call.commit(lambda: revoke(call.tracker, call.campaign.key, call.path["token_id"]), 204)
