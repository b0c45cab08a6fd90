"""The standings of each season and of all time, and a season's yearbook."""

from flask import Response

from app.api.heavy import once
from app.api.uploads import download
from app.files.chronicle.page import MEDIA_TYPE, headers
from app.services.seasons import seasons, standings_by_kind
from app.web.page import BRANCH, Nav, Visit, page
from app.web.seasons.yearbook import policy, yearbook_file

AT_A_GLANCE = 20
ROWS_A_PAGE = 100


def _season_asked(visit: Visit) -> int:
    number = visit.number("season")
    return visit.state.season.number if number is None else number


@page(
    BRANCH + "/standings",
    nav=Nav(
        "Standings", "flag", 100, "The campaign", "Points, kills and luck; seasons, awards and yearbooks."
    ),
)
def standings(visit: Visit) -> Response:
    """`season` is a number, or "all". With `kind`, it is that one table, from its row `skip`."""
    args = visit.request.args
    number = None if args.get("season") == "all" else _season_asked(visit)
    tables, every = standings_by_kind(visit.reader, number), seasons(visit.reader)
    kind = args.get("kind") if args.get("kind") in tables else None
    return visit.render(
        "standings.html",
        seasons=every,
        season=every[number - 1] if number else None,
        tables={kind: tables[kind]} if kind else tables,
        skip=(visit.number("skip") or 0) if kind else 0,
        most=ROWS_A_PAGE if kind else AT_A_GLANCE,
        luck=None if kind else visit.reader.luck(briefly=True),
    )


@page(BRANCH + "/yearbook")
def yearbook(visit: Visit) -> Response:
    """With `download`, it is saved rather than shown."""
    number = _season_asked(visit)
    content = once(yearbook_file, visit.reader.as_outsider(), number)
    response = download(content, MEDIA_TYPE, f"{visit.campaign.id}-season-{number}.html")
    if "download" not in visit.request.args:
        del response.headers["Content-Disposition"]
    response.headers.update(headers(policy()) | {"Cache-Control": "private, no-cache"})
    return response
