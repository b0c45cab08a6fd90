"""All that a club's link shows at one moment. It is built apart from any request, and serves every link."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import islice

import msgspec
from markupsafe import Markup

from app.files.calendar import calendar_file
from app.files.tables import csv_file
from app.services import links, records
from app.services.branch_reader import BranchReader
from app.services.memorial import memorial
from app.services.plans import upcoming
from app.services.seasons import season_standings
from app.web.rendering import environment
from events.battles import BattleEnded
from events.write_ups import BattleWrittenUp
from projections.views.battles import BattleRecord

PICTURE = "/club/picture"
# Each request puts its own in their place. No user's text can hold them, since its < is escaped.
KEY, HOST = "<key>", "<host>"
BATTLES, FALLEN = 5, 12


@dataclass(frozen=True)
class Edition:
    """`files` are by path. `pictures` are those on the page: an id, and whether it is the thumbnail."""

    files: dict[str, bytes]
    pictures: set[tuple[str, bool]]


def edition_of(reader: BranchReader, campaign: str, assets: str, overdue: Collection[str]) -> Edition:
    name, season, standings = reader.campaign_name, reader.state.season.number, season_standings(reader)
    shown = set()

    def picture_url(id: str | None, thumbnail: bool = True) -> Markup | None:
        if not (picture := reader.pictures.get(id)):
            return None
        shown.add((picture.id, thumbnail))
        return _relative(PICTURE) + f"&id={picture.id}{'&thumbnail' if thumbnail else ''}"

    html = (
        environment()
        .get_template("public.html")
        .render(
            name=name,
            state=reader.state,
            what_if=reader.branch.parent and reader.branch.id,
            standings=standings,
            plans=[each for each in upcoming(reader.state) if each.id not in overdue],
            battles=sorted(islice(_latest(reader), BATTLES), key=lambda each: -each.first_seq),
            fallen=list(islice(memorial(reader), FALLEN)),
            map_picture=reader.pictures.get(reader.state.world.map_picture),
            picture_url=picture_url,
            assets=assets,
            feeds={name: _relative(path) for name, path in links.FEEDS.items()},
            webcal=Markup(f"webcal://{HOST}/") + _relative(links.FEEDS["calendar"]),
        )
    )
    table = {"campaign": name, "season": season, "items": standings}
    files = {
        links.PAGES["club"]: html.encode(),
        links.FEEDS["standings_csv"]: csv_file(reader, "standings", "comma", season=season),
        links.FEEDS["standings_json"]: msgspec.json.encode(table),
        links.FEEDS["calendar"]: calendar_file(reader, campaign),
    }
    return Edition(files, shown)


def _relative(path: str) -> Markup:
    return Markup(links.address(path.lstrip("/"), KEY))


def _latest(reader: BranchReader) -> Iterator[BattleRecord]:
    """The battles that were last ended or written up."""
    told = set()
    news = (reader.events(kind, backwards=True) for kind in (BattleEnded, BattleWrittenUp))
    for each in merge(*news, key=lambda each: -each.seq):
        if (id := each.envelope.battle) and id not in told and (record := records.battle(reader, id)):
            told.add(id)
            yield record
