"""A season as one HTML file that loads nothing else, laid out for printing."""

from functools import cache

from app.files.chronicle.page import policy_for
from app.files.limits import MIB
from app.services import records
from app.services.branch_reader import BranchReader
from app.services.memorial import memorial
from app.services.pictures import Pictures
from app.services.seasons import ends_of, season, season_standings
from app.web.assets import source
from app.web.rendering import environment
from app.web.seasons.moments import great_moments
from events.battles import BattleEnded
from projections.views.standings import by_kind
from rules.mode import MODES

MAX_PICTURE_BYTES = 16 * MIB


@cache
def _style() -> str:
    return "".join(source(f"css/{name}.css") for name in ("base", "city", "written", "seasons", "yearbook"))


def policy() -> str:
    return policy_for(style=_style())


def yearbook_file(reader: BranchReader, number: int) -> bytes:
    """It tells all that `reader` sees, so give it an outsider's."""
    record = season(reader, number)
    after, until = record.first_seq - 1, record.last_seq
    _, city = ends_of(reader, record)
    ends = reader.events(BattleEnded, after=after, until=until)
    battles = [found for end in ends if (found := records.battle(reader, end.envelope.battle or ""))]
    fallen = [*memorial(reader, after=after, until=until)][::-1]
    photos = [id for battle in battles for each in battle.write_ups for id in each.pictures]
    portraits = [each.picture for each in fallen if each.picture]
    rows = season_standings(reader, number)
    album = Album(reader.pictures)
    map_url = album.take(city.world.map_picture, thumbnail=False)
    small = {id: album.take(id, copies=portraits.count(id)) for id in dict.fromkeys(portraits)}
    template = environment().get_template("yearbook.html")
    return template.render(
        style=_style(),
        policy=policy(),
        campaign=reader.campaign_name,
        what_if=reader.branch.id if reader.branch.parent else None,
        season=record,
        city=city,
        map_picture=reader.pictures.get(city.world.map_picture) if map_url else None,
        map_url=map_url,
        tables=by_kind(row for row in rows if row.battles or row.points or row.kills or row.survivors_lost),
        moments=list(great_moments(reader, record, battles, fallen)),
        battles=battles,
        roster=reader.state.survivors,
        modes=MODES,
        fallen=fallen,
        portraits=small,
        photos=album.as_large_as_fit(photos),
        left_out=album.left_out,
    ).encode()


class Album:
    """Pictures as data URLs, for as long as there is room. One takes up room each time that it is shown."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures, self._room = pictures, MAX_PICTURE_BYTES
        self.left_out = 0

    def take(self, id: str | None, *, thumbnail: bool = True, copies: int = 1) -> str | None:
        url = self._pictures.data_url(id, thumbnail=thumbnail)
        if url and not self._fits(len(url) * copies):
            self.left_out += 1
            return None
        return url

    def as_large_as_fit(self, ids: list[str]) -> dict[str, str]:
        """Each as a thumbnail, and then in full until one is too large."""
        urls = {id: url for id in dict.fromkeys(ids) if (url := self.take(id, copies=ids.count(id)))}
        for id, small in urls.items():
            full = self._pictures.data_url(id, thumbnail=False) or small
            if not self._fits((len(full) - len(small)) * ids.count(id)):
                break
            urls[id] = full
        return urls

    def _fits(self, size: int) -> bool:
        if fits := size <= self._room:
            self._room -= size
        return fits
