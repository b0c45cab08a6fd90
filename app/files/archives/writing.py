"""A campaign as an archive, a piece at a time."""

from collections.abc import Iterator

from msgspec.structs import asdict

from app.files.archives.lines import (
    FORMAT,
    WITH_PICTURES,
    WITHOUT_PICTURES,
    BranchLine,
    End,
    Head,
    Header,
    LineHashes,
    PictureLine,
    event_line,
)
from app.services import people
from app.services.name_book import NO_NAMES
from app.services.pictures import Pictures
from app.services.tracker import Tracker
from events.base import encode
from events.log.branches import Branch, CampaignRow, branches
from events.log.history import History

_PIECE = 100_000


class Archive:
    """It holds each branch as far as its head was when this was made, whatever is played meanwhile."""

    def __init__(self, tracker: Tracker, campaign: CampaignRow) -> None:
        self._db = db = tracker.db
        self._campaign = campaign
        self._branches = _needed(branches(db, "campaign = ?", campaign.key))
        owned = [each for each in self._branches if each.owner]
        self._pictures = Pictures(db, campaign.key)
        self._listed = self._pictures.all()
        self._book = book = people.name_book(tracker, campaign.key) if owned or self._listed else NO_NAMES
        self._owners = {each.key: book.now(each.owner or "", each.owner_since) for each in owned}
        self.lines = 2 + len(self._listed) + sum(1 + each.head - each.forked_at for each in self._branches)

    def __iter__(self) -> Iterator[bytes]:
        piece = bytearray()
        for line in self._lines():
            if len(piece) > _PIECE:
                yield bytes(piece)
                piece.clear()
            piece += f"{line}\n".encode()
        yield bytes(piece)

    def _lines(self) -> Iterator[str]:
        hashes, campaign = LineHashes(), self._campaign
        ids = {each.key: each.id for each in self._branches}
        version = WITH_PICTURES if self._listed else WITHOUT_PICTURES
        header = Header(FORMAT, version, id=campaign.id, name=campaign.name, created_at=campaign.created_at)
        yield encode(hashes.hashed(header))
        for each in self._branches:
            row = asdict(each)
            row["owner"] = self._owners.get(each.key)
            del row["key"], row["campaign"], row["hash"], row["parent"], row["owner_since"]
            yield encode(hashes.hashed(BranchLine(**row, parent=ids.get(each.parent or 0))))
            yield from map(event_line, History(self._db, each).stored(each.forked_at + 1, each.head))
        for picture in self._listed:
            if content := self._pictures.content(picture.id):
                sender = self._book.now(picture.sender, picture.since)
                yield encode(hashes.hashed(PictureLine(picture.id, sender, picture.created_at, content)))
        yield encode(hashes.hashed(End([Head(each.id, each.head, each.hash) for each in self._branches])))


def _needed(all: list[Branch]) -> list[Branch]:
    """A deleted branch is left out, unless one that is not deleted descends from it."""
    needed: set[int | None] = set()
    for each in reversed(all):
        if not each.hidden or each.key in needed:
            needed |= {each.key, each.parent}
    return [each for each in all if each.key in needed]
