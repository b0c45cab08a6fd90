"""Rosters and archives in; stories, tables and archives out."""

from itertools import islice

from flask import Response

from app.files.archives.reading import MAX_ARCHIVE
from app.files.limits import MAX_FILE
from app.files.tables import TABLES
from app.files.text import LEGACY_ENCODINGS
from app.services import links
from app.services.tokens import Role
from app.web.asking import own_recruit
from app.web.forms.actions import choices_for
from app.web.page import BRANCH, Nav, Visit, page
from app.web.real_time import RealTime
from events.battles import BattleStarted
from events.survivors import SurvivorAdded
from projections.story import day_of

RECRUITINGS_SEARCHED = 50


@page(
    BRANCH + "/import",
    Role.PLAYER,
    nav=Nav("Import survivors", "upload", 152, "Files", "From a roster, a spreadsheet or pasted cells."),
)
def import_survivors(visit: Visit) -> Response:
    asking = not visit.is_a("gm")
    return visit.render(
        "tools/import.html",
        choices=choices_for(visit, visit.state),
        limit=MAX_FILE,
        encodings=LEGACY_ENCODINGS,
        receipts={} if asking else _recent_imports(visit),
        asking=asking,
        whose=own_recruit(visit) if asking else {},
    )


def _recent_imports(visit: Visit) -> dict[str, list[SurvivorAdded]]:
    """By action, newest first, whom each brought in. They come from the log, and so outlive the page."""
    recruitings = islice(visit.reader.actions(0, kind=SurvivorAdded, backwards=True), RECRUITINGS_SEARCHED)
    return {
        entry.id: [fact.event for fact in entry.facts if isinstance(fact.event, SurvivorAdded)]
        for entry in recruitings
        if entry.record and entry.record.request["type"] == "roster.import"
    }


@page(
    BRANCH + "/export",
    nav=Nav("Export and share", "download", 153, "Files", "The story, spreadsheets and the archive."),
)
def export(visit: Visit) -> Response:
    starts = visit.reader.events(BattleStarted, backwards=True)
    battles = {
        each.envelope.battle: f"{each.event.name} (day {day_of(each.fact.clock)})"
        for each in starts
        if isinstance(each.event, BattleStarted)
    }
    shared = links.listed(visit.tracker, visit.campaign) if visit.is_a("gm") else []
    return visit.render(
        "tools/export.html",
        battles=battles,
        chosen=visit.request.args.get("battle"),
        tables={name: rows.__doc__ for name, rows in TABLES.items()},
        links=[link for _, link in reversed(shared)],
        real=RealTime(visit.tracker.clock()),
    )


@page(
    "/archive",
    Role.OWNER,
    nav=Nav("Import a campaign", "box", 154, "Files", "From an archive, with all its what-ifs."),
)
def import_archive(visit: Visit) -> Response:
    return visit.render("tools/archive.html", limit=MAX_ARCHIVE)
