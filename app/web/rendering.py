"""From a template to a response, with the headers that every page carries."""

import zlib
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import msgspec
from flask import Response, request, url_for

from app.api.viewpoint import viewpoint_of
from app.files.pictures.reading import MAX_PICTURE
from app.markdown import markdown_html
from app.problems import Problem
from app.services.effect_words import effects_told
from app.web import words
from app.web.assets import asset
from app.web.city.drawing import draw_city
from app.web.real_time import as_planned, dated
from app.web.rewards import rewards_told
from app.web.secrets import told
from projections import story
from projections.battles.results import winners_told
from projections.state.roster import by_decay_date
from rules.action import ACTIONS
from rules.secrets import may_hold_a_secret

HEADERS = {
    # Firefox 115 and 128 load the icon sprite under default-src, and under nothing else.
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; frame-src 'none'; worker-src 'none'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


def as_json(value: object) -> str:
    """Plain text, so that it is escaped like any other on its way into an attribute."""
    return msgspec.json.encode(value).decode()


def asked_as(type: str) -> str:
    """What a proposal's action is called in the inbox."""
    plain = {"battle.report": "A game", "survivor.add": "A recruit", "roster.import": "Recruits"}
    return plain.get(type) or words.title_of(ACTIONS[type].__name__ if type in ACTIONS else type)


def pictures_api() -> str:
    """Where the pictures of the page's campaign are."""
    return url_for("add_picture", campaign=(request.view_args or {})["campaign"])


@cache
def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals["asset"] = asset
    templates.globals |= {"draw_city": draw_city, "by_decay_date": by_decay_date}
    templates.globals |= {"pictures_api": pictures_api, "MAX_PICTURE": MAX_PICTURE}
    templates.filters |= {
        "json": as_json,
        "markdown": markdown_html,
        "fingerprint": lambda value: zlib.crc32(as_json(value).encode()),
        "asked_as": asked_as,
        "when": story.when,
        "dated": dated,
        "as_planned": as_planned,
        "effects_told": effects_told,
        "rewards": rewards_told,
        "told": told,
        "asks_secrecy": may_hold_a_secret,
        "day": story.day_of,
        "counted": story.counted,
        "listed": story.listed,
        "winners_told": winners_told,
        "spoken": story.spoken,
        "title_of": words.title_of,
        "event_title": words.event_title,
        "for_players": words.for_players,
        "hour": words.hour_of,
        "span": words.span_of,
        "or_better": words.or_better,
        "percent": words.percent,
        "sentence": words.sentence,
    }
    return templates


def render(template: str | list[str], status: int = 200, /, **values: Any) -> Response:
    """A page, from the first template that exists.

    Without a `visit` among the values, it is one that needs nobody to be signed in.
    """
    names = [template] if isinstance(template, str) else template
    root, seen = request.script_root, viewpoint_of(request)
    always = {"visit": None, "root": root, "viewpoint": seen}
    if seen:
        query = request.query_string.decode(errors="replace")
        # Two slashes at its start would make it another site's address.
        path = root.removesuffix(seen.prefix) + "/" + quote(request.path.lstrip("/"))
        always["way_out"] = f"{path}?{query}" if query else path
    html = environment().get_or_select_template([*names]).render(always | values)
    return Response(html, status, HEADERS, mimetype="text/html")


def error_page(problem: Problem) -> Response:
    template = "signed_out.html" if problem.status == 401 else "error.html"
    return render(template, problem.status, problem=problem, phrase=HTTPStatus(problem.status).phrase)
