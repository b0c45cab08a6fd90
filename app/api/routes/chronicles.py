"""Stories, and read-only links to them and to the club's public page."""

from typing import Annotated, Literal

import msgspec
from flask import Response
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from app.addresses import address_for_others
from app.api.call import ApiCall
from app.api.heavy import once
from app.api.paging import Paged, When, moment_of, page
from app.api.route import B, C, route
from app.api.uploads import download
from app.files.chronicle import markdown
from app.files.chronicle import page as html
from app.files.chronicle.telling import chronicle_file
from app.services import branches, links
from app.services.links import ChronicleLink, LinkKind
from app.services.tokens import Role
from events.fields import Slug
from events.log.branches import MAIN

_STORY = {200: ("text/markdown", "text/html")}


class Telling(When, kw_only=True):
    format: Annotated[
        Literal["markdown", "html"], Meta(description="The HTML is one file, with its replay.")
    ] = "markdown"


class CampaignTelling(Telling, kw_only=True):
    from_day: Annotated[int, Meta(ge=1, le=10**9, description="The day that the story starts on.")] = 1


class NewLink(msgspec.Struct):
    branch: Slug = MAIN
    battle: Annotated[Slug | None, Meta(description="Left out, it shows the whole campaign.")] = None
    kind: Annotated[LinkKind, Meta(description="The story, or the club's public page.")] = "chronicle"


class ClubFeeds(msgspec.Struct):
    """Addresses that need no token: this season's standings, and the planned games as iCalendar."""

    standings_csv: str
    standings_json: str
    calendar: str


class IssuedLink(ChronicleLink):
    """This is the only time that `url` is shown. Anyone who has it can read it. A club's link has `feeds`."""

    url: str
    feeds: ClubFeeds | UnsetType = UNSET


class LinkList(msgspec.Struct):
    items: list[ChronicleLink]
    next: str | None


def _file(content: bytes, query: Telling, name: str) -> Response:
    if query.format == "markdown":
        return download(content, markdown.MEDIA_TYPE, f"{name}.md")
    response = download(content, html.MEDIA_TYPE, f"{name}.html")
    response.headers.update(html.headers())
    return response


@route("GET", B + "/chronicle", Role.VIEWER, replies=_STORY, errors=(413, 429), beyond_log=True)
def get_chronicle(call: ApiCall, query: CampaignTelling) -> Response:
    """Download the campaign as a story."""
    content = once(chronicle_file, moment_of(call, query), query.format, None, query.from_day)
    return _file(content, query, call.campaign.id)


@route(
    "GET", B + "/battles/<battle>/chronicle", Role.VIEWER, replies=_STORY, errors=(413, 429), beyond_log=True
)
def get_battle_chronicle(call: ApiCall, query: Telling) -> Response:
    """Download a battle as a story."""
    id = call.path["battle"]
    content = once(chronicle_file, moment_of(call, query), query.format, id)
    return _file(content, query, f"{call.campaign.id}-{id}")


@route("POST", C + "/links", Role.GM, replies={201: IssuedLink}, writes=True, example={"branch": "main"})
def make_link(call: ApiCall, body: NewLink) -> Response:
    """Make a read-only link to the chronicle of a campaign or a battle, or to the club's public page."""

    def work() -> IssuedLink:
        branch = branches.find(call.tracker, call.campaign, body.branch, "branch")
        link, secret = links.make(call.tracker, branch, body.battle, body.kind)
        root = address_for_others(call.request)
        url = links.address(root + links.PAGES[link.kind], secret)
        feeds = ClubFeeds(**{name: links.address(root + path, secret) for name, path in links.FEEDS.items()})
        return IssuedLink(**asdict(link), url=url, feeds=feeds if link.kind == "club" else UNSET)

    return call.commit(work, secret=True)


@route("GET", C + "/links", Role.GM)
def list_links(call: ApiCall, query: Paged) -> LinkList:
    """List the read-only links that are in force."""
    rows, cursor = page(links.listed(call.tracker, call.campaign, query.position), query, lambda row: row[0])
    return LinkList([link for _, link in rows], cursor)


@route("DELETE", C + "/links/<link>", Role.GM, replies={204: None}, writes=True)
def revoke_link(call: ApiCall) -> Response:
    """Revoke a read-only link, by its id."""
    return call.commit(lambda: links.revoke(call.tracker, call.campaign, call.path["link"]), 204)
