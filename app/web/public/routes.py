"""Answering whoever has a club's link. The link is looked up each time, so that revoking it is at once."""

from functools import partial

from flask import Flask, Response, request
from markupsafe import escape

from app.api.heavy import for_the_public
from app.api.shared_page import add_linked, opened
from app.context import context_of
from app.files import calendar, tables
from app.framing import let_be_framed
from app.problems import Problem
from app.services import links, pictures
from app.services.branch_reader import BranchReader
from app.web.assets import asset
from app.web.fixtures import gone_by
from app.web.public.edition import HOST, KEY, PICTURE, Edition, edition_of
from events.log.branches import campaigns

_HEADERS = {
    "Cache-Control": "private, no-cache",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "base-uri 'none'; form-action 'none'"
    ),
}
_FEED_TYPES = {
    "standings_csv": tables.MEDIA_TYPE,
    "standings_json": "application/json",
    "calendar": calendar.MEDIA_TYPE,
}


def add_public_page(app: Flask) -> None:
    add_linked(app, links.PAGES["club"], _page, _HEADERS)
    add_linked(app, PICTURE, _picture, _HEADERS)
    for name, path in links.FEEDS.items():
        feed = partial(_feed, path, _FEED_TYPES[name])
        add_linked(app, path, feed, _HEADERS | {"Access-Control-Allow-Origin": "*"})


def _page() -> Response:
    reader, _ = opened("club")
    # Before it is built, so that a frame that is told to wait asks again.
    let_be_framed()
    html = _edition(reader).files[links.PAGES["club"]].decode()
    html = html.replace(KEY, request.args["key"]).replace(HOST, escape(request.host + request.script_root))
    return _unless_unchanged(html.encode(), "text/html; charset=utf-8")


def _feed(path: str, media_type: str) -> Response:
    reader, _ = opened("club")
    return _unless_unchanged(_edition(reader).files[path], media_type)


def _picture() -> Response:
    reader, _ = opened("club")
    id, thumbnail = request.args.get("id"), "thumbnail" in request.args
    if (id, thumbnail) in _edition(reader).pictures and (
        content := reader.pictures.content(id, thumbnail=thumbnail)
    ):
        return _unless_unchanged(content, pictures.MEDIA_TYPE)
    raise Problem(404, "not_found", "The club's page shows no such picture.")


def _edition(reader: BranchReader) -> Edition:
    tracker = context_of().tracker
    [campaign] = campaigns(tracker.db, "key = ?", reader.branch.campaign)
    assets = asset("").removeprefix(f"{request.script_root}/")
    overdue = sorted(gone_by(reader.state, tracker.clock()))
    return for_the_public(edition_of, reader, campaign.id, assets, overdue)


def _unless_unchanged(content: bytes, media_type: str) -> Response:
    response = Response(content, content_type=media_type)
    response.add_etag()
    response.make_conditional(request)
    return response
