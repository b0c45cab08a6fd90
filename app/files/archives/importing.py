"""Checking an archive, by playing it into a scratch database with no lock held."""

import io
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

import msgspec

from app.files.archives.installing import CheckedArchive
from app.files.archives.lines import WITH_PICTURES, BranchLine, End, Head, Header, PictureLine
from app.files.archives.reading import Lines
from app.files.archives.replay import BranchCheck
from app.files.limits import temporary_files
from app.files.pictures.reading import read_kept
from app.services.campaigns import add_campaign
from app.services.pictures import Pictures
from app.services.tracker import Tracker
from events.log.branches import MAIN, Branch, CampaignRow, add_branch, branches
from events.log.stored import NO_HASH, START


@contextmanager
def staged(file: IO[bytes], done: Callable[[int], None] = lambda _: None) -> Iterator[CheckedArchive]:
    """Read and check an archive. `done` is told of the bytes as they are read."""
    # A request's stream is not buffered, and would be read for its lines a byte at a time.
    lines = Lines(io.BufferedReader(file) if isinstance(file, io.RawIOBase) else file, done)
    header = lines.header()
    with temporary_files():
        made = tempfile.TemporaryDirectory(prefix="infestation-import-")
    with made as folder, closing(Tracker(Path(folder, "scratch.db"))) as scratch:
        found = _read_branches(scratch, header, lines)
        yield CheckedArchive(header=header, digest=lines.digest.digest(), branches=found, scratch=scratch.db)


def _read_branches(scratch: Tracker, header: Header, lines: Lines) -> list[Branch]:
    campaign = add_campaign(scratch, header.id, header.name, header.created_at)
    known: dict[str | None, Branch] = {}
    while isinstance(line := lines.frame(), BranchLine):
        branch = _opened(scratch, campaign, line, known, lines)
        BranchCheck(scratch, branch, line, lines).run()
        known[line.id] = scratch.history(branch).branch
    while known and header.version == WITH_PICTURES and isinstance(line, PictureLine):
        _keep(Pictures(scratch.db, campaign.key), line, known[MAIN].head, lines)
        line = lines.frame()
    if not isinstance(line, End):
        raise lines.fault(f"Pictures come after every branch, in an archive of version {WITH_PICTURES}.")
    if not known or line.branches != [Head(each.id, each.head, each.hash) for each in known.values()]:
        raise lines.fault("The heads that it lists are not those of the branches above it.")
    lines.finish()
    return branches(scratch.db)


def _keep(pictures: Pictures, line: PictureLine, since: int, lines: Lines) -> None:
    if pictures.get(line.id):
        raise lines.fault("A picture must have an id of its own.")
    if (shrunk := read_kept(line.content)) is None:
        raise lines.fault("Its picture is damaged, too large, or holds more than a WebP's pixels.")
    pictures.add(shrunk, id=line.id, sender=line.sender, since=since, created_at=line.created_at)


def _opened(
    scratch: Tracker, campaign: CampaignRow, line: BranchLine, known: dict[str | None, Branch], lines: Lines
) -> Branch:
    parent_key, hash = None, NO_HASH
    if not known:
        if (line.id, line.parent, line.forked_at, line.base, line.hidden) != (MAIN, None, 0, 0, False):
            raise lines.fault("The first branch must be main, from its first event.")
    elif line.id in known or line.parent not in known:
        raise lines.fault("A branch must have an id of its own, and come after its parent.")
    else:
        parent = scratch.history(known[line.parent])
        if not (START <= line.forked_at <= line.base <= parent.head and parent.ends_action(line.forked_at)):
            raise lines.fault(f"The branch does not fork at the end of an action of {line.parent}.")
        parent_key, hash = parent.branch.key, parent.at(line.forked_at).hash
    if line.head < max(START, line.forked_at):
        raise lines.fault("The branch ends before it begins.")
    row = msgspec.structs.asdict(line)
    del row["check"], row["parent"]
    # An archive names owners as they are called at the end of main.
    row["owner_since"] = known[MAIN].head if known and line.owner else 0
    with scratch.db.write():
        return add_branch(scratch.db, Branch(**row, campaign=campaign.key, parent=parent_key, hash=hash))
