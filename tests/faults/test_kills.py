"""The server is killed while it writes, corrects, imports, approves, stores pictures, backs up and migrates.

INFESTATION_KILLS=1000 runs it at length; with -s it prints what the kills interrupted.
"""

import gzip
import io
import itertools
import os
import random
import re
import shutil
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from pathlib import Path

import pytest
from PIL import Image

from app.backups.copying import PARTIAL, first_fault
from app.factory import create_app
from app.services import branches, campaigns
from app.services.pictures import Pictures
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from app.settings import Settings
from app.upkeep.checks import verify
from projections.story import tell_all
from tests.support.club import OWNER_TOKEN, Club
from tests.support.photos import halves, saved
from tests.support.processes import ROOT, Server, eventually

MAIN = "/campaigns/club/branches/main"
KILLS = int(os.environ.get("INFESTATION_KILLS", "4"))
PER_FILE = 12
NEVER = -1
KINDS = ("picture", "proposal", "roster", "correction", "batch", "archive")


class Writer:
    """Sends one kind of write over and over. Each leaves its mark three times, or not at all."""

    def __init__(self, kind, archive):
        self.kind, self._archive = kind, archive
        self._numbers = itertools.count(1)
        self.acknowledged, self.unanswered = [], None

    def write_until_killed(self, server):
        while True:
            try:
                self.write(server)
            except (OSError, HTTPException):
                return

    def write(self, server):
        # What got no answer is sent again under the same key, as a phone would.
        mark = self.unanswered = self.unanswered or f"{self.kind}-{next(self._numbers)}-mark"
        server.send("POST", *self._request(server, mark), {"Idempotency-Key": mark})
        self.acknowledged.append(mark)
        self.unanswered = None

    def _request(self, server, mark):
        notes = [{"type": "note", "text": mark}] * 3
        if self.kind == "picture":
            return "/campaigns/club/pictures", saved(halves((int(mark.split("-")[1]), 8)))
        if self.kind == "proposal":
            key = {"Idempotency-Key": f"{mark}-asked"}
            asked = server.api("POST", f"{MAIN}/proposals", {"actions": notes, "note": mark}, key)
            return f"{MAIN}/proposals/{asked['id']}/approve", {}
        return {
            "batch": (f"{MAIN}/batches", {"actions": notes}),
            "correction": (
                f"{MAIN}/corrections",
                {"changes": [{"op": "insert", "with": note} for note in notes]},
            ),
            "roster": (f"{MAIN}/imports/roster", ("Name\n" + f"{mark}\n" * 3).encode()),
            "archive": (f"/archives?id={mark}", self._archive),
        }[self.kind]


def marks_in(tracker):
    marks = Counter()
    for campaign in campaigns.visible(tracker, OWNER):
        history = tracker.history(branches.find(tracker, campaign))
        story = " ".join(tell_all(entry.facts) for entry in history.entries())
        if campaign.id == "club":
            marks.update(
                re.findall(r"Note: (\S+-mark)", story) + re.findall(r"(\S+-mark)(?: \d)? joins", story)
            )
            marks.update(f"picture-{width}-mark" for width in widths(Pictures(tracker.db, campaign.key)))
        elif campaign.id != "seed":
            marks[campaign.id] = story.count("Seed.")
    return marks


def widths(pictures):
    """A picture's mark is its width: in its row, its file and its thumbnail."""
    for picture in pictures.all():
        yield picture.width
        for thumbnail in (False, True):
            yield Image.open(io.BytesIO(pictures.content(picture.id, thumbnail=thumbnail))).convert().width


def check(db, writers):
    """Gives the writes that were stored but not answered."""
    with closing(Tracker(db)) as tracker:
        marks = marks_in(tracker)
        approved = tracker.db.rows("SELECT asked ->> 'note' FROM proposals WHERE status = 'approved'")
        assert verify(tracker) == []
    acknowledged = {mark for writer in writers for mark in writer.acknowledged}
    assert set(marks.values()) <= {3}
    assert acknowledged <= marks.keys() <= acknowledged | {writer.unanswered for writer in writers}
    assert sorted(mark for (mark,) in approved) == sorted(mark for mark in marks if "proposal" in mark)
    return marks.keys() - acknowledged


def start_club(server):
    for id in ("club", "seed"):
        server.api("POST", "/campaigns", {"id": id, "name": id})
    server.api(
        "POST", "/campaigns/seed/branches/main/batches", {"actions": [{"type": "note", "text": "Seed."}] * 3}
    )
    server.api("POST", f"{MAIN}/batches", {"actions": [{"type": "note", "text": "Rain."}] * 500})
    return server.send("GET", "/campaigns/seed/archive")


def kill_while_writing(db, writers, seconds):
    """So many seconds after a write of the first writer's has been acknowledged."""
    acknowledged = writers[0].acknowledged
    before = len(acknowledged)
    with ThreadPoolExecutor(len(writers)) as pool, Server(db) as server:
        writing = [pool.submit(writer.write_until_killed, server) for writer in writers]
        eventually(lambda: len(acknowledged) > before or any(each.done() for each in writing))
        time.sleep(seconds)
    for each in writing:
        each.result()
    assert len(acknowledged) > before


@pytest.mark.parametrize("file", range(-(-KILLS // PER_FILE)))
def test_every_acknowledged_write_is_there_once_and_none_in_part(tmp_path, file):
    db, rng, interrupted = tmp_path / "club.db", random.Random(file), Counter()
    with Server(db) as server:
        archive = start_club(server)
    writers = [Writer(kind, archive) for kind in KINDS]
    for _ in range(min(KILLS, PER_FILE)):
        with closing(Tracker(db)) as tracker, tracker.db.write():
            # So that a backup and snapshots are under way as soon as it starts.
            tracker.db.execute("DELETE FROM jobs")
            tracker.db.execute("DELETE FROM snapshots")
        partials = set(tmp_path.glob(f"backups/*{PARTIAL}*"))
        kill_while_writing(db, writers, rng.uniform(0, 0.15))
        writers.append(writers.pop(0))

        interrupted.update(f"{mark.split('-')[0]} stored but unanswered" for mark in check(db, writers))
        interrupted["backups"] += bool(set(tmp_path.glob(f"backups/*{PARTIAL}*")) - partials)
    for backup in tmp_path.glob("backups/*.db"):
        assert PARTIAL in backup.name or first_fault(backup) is None
    print("\nacknowledged", {each.kind: len(each.acknowledged) for each in writers}, dict(interrupted))


class DyingServer(Server):
    """`DyingServer(db, first, step)` kills itself inside a transaction: see dying.py."""

    SCRIPT = Path(__file__).with_name("dying.py")

    def steps(self):
        """A chance kill seldom falls inside a short transaction. These do, and a long run tries every one."""
        steps = range(self.output.count("Step: "))
        assert len(steps) > 1, self.output
        chosen = sorted(random.Random(0).sample(steps[1:], min(KILLS // 4, len(steps) - 1)))
        print(f"\n{len(chosen)} kills inside {len(steps)} steps")
        return chosen


@pytest.mark.parametrize(
    ("kind", "first"), [("proposal", "INSERT INTO events"), ("picture", 'INSERT INTO "pictures"')]
)
def test_a_write_that_is_killed_half_way_leaves_nothing_and_can_be_sent_again(tmp_path, kind, first):
    db, writer = tmp_path / "club.db", Writer(kind, None)
    with closing(Tracker(db)) as tracker:
        Club(create_app(Settings(db=db, owner_token=OWNER_TOKEN), tracker).test_client()).new_campaign("club")
    with DyingServer(db, first, NEVER) as server:
        writer.write(server)
        steps = server.steps()
    for step in steps:
        with DyingServer(db, first, step) as server:
            writer.write_until_killed(server)
        assert check(db, [writer]) == set()
    with Server(db) as server:
        writer.write(server)
    assert (check(db, [writer]), len(writer.acknowledged)) == (set(), 2)


def dump(db):
    with closing(sqlite3.connect(db)) as connection:
        return list(connection.iterdump())


def test_a_migration_that_is_killed_leaves_the_first_releases_file_as_it_was(tmp_path):
    db, first = tmp_path / "club.db", "CREATE TABLE proposals"
    db.write_bytes(gzip.decompress((ROOT / "tests/frozen/release-1/club.db.gz").read_bytes()))
    with closing(sqlite3.connect(db)) as connection:
        # A real server would send to it.
        connection.executescript("UPDATE webhooks SET stopped = 1")
    before = dump(db)
    with DyingServer(shutil.copy(db, tmp_path / "trial.db"), first, NEVER) as server:
        steps = server.steps()
    for step in steps:
        assert DyingServer(db, first, step).wait() != 0
        assert dump(db) == before
    with closing(Tracker(db)) as tracker:
        assert verify(tracker) == []
