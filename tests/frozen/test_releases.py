"""What each release stored still opens whole, and what it offered is still there."""

import gzip
import json
from collections import defaultdict
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from app.factory import create_app
from app.services.tracker import Tracker
from app.settings import Settings
from app.upkeep.checks import verify
from tests.frozen.answers import answers, arrangements, losses, pictures
from tests.frozen.freeze import KEY, NOTE, OUTSIDER
from tests.frozen.surface import ApiBreaks, command_breaks, commands, names
from tests.support.club import OWNER_TOKEN, Club
from tests.support.past import restore, status
from tests.support.schemas import misfits, named

RELEASES = sorted(Path(__file__).parent.glob("release-*"))
releases = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@cache
def read(release, name):
    return gzip.decompress((release / f"{name}.gz").read_bytes())


def opens_whole(club, tracker, release, spec):
    expected = json.loads(read(release, "answers.json"))
    given = answers(club)
    assert list(losses(expected["campaign"], given)) == []
    # The first release had neither pictures nor secrets.
    if "pictures" in expected:
        assert pictures(club, expected["pictures"]) == expected["pictures"]
        assert list(losses(expected["outsider"], club.state(**OUTSIDER))) == []
    data = defaultdict(list)
    for event in (event for branch in given.values() for event in branch["events"]):
        data[event["type"]].append(event["data"])
    assert misfits(spec, [({"items": named(f"event.{type}")}, each) for type, each in data.items()]) == []
    assert verify(tracker) == []
    for branch in given:
        rewinds = [event["seq"] for event in club.on(branch).all("events", type="timeline.rewound")]
        assert [each["seq"] for each in club.on(branch).all("corrections")] == rewinds
    assert expected["bite"] in [
        line["action"] for each in club.all("corrections") for line in each["dropped"]
    ]
    # Every stored request can still be decided again, and a dropped bite still has its dice.
    for branch in expected["campaign"]:
        first = club.on(branch).get("actions", limit=1)["items"][0]
        change = {"op": "insert", "before": first["id"], "with": NOTE}
        shown = club.on(branch).post("corrections", {"changes": [change]}, 200, query={"preview": "true"})
        assert (shown["skipped"], shown["changed"], shown["differences"]) == ([], [], [])
    club.correct(restore(expected["bite"]), missing_dice="ask")
    assert status(club) == "turned"


@releases
def test_its_database_opens_whole(release, tmp_path, spec):
    (db := tmp_path / "old.db").write_bytes(read(release, "club.db"))
    with closing(Tracker(db)) as tracker:
        club = Club(create_app(Settings(db=db, owner_token=OWNER_TOKEN), tracker).test_client())
        expected = json.loads(read(release, "answers.json"))
        assert list(losses(expected["arrangements"], arrangements(club))) == []
        assert {tag[0] for (tag,) in tracker.db.rows("SELECT tag FROM tags")} >= set("abhst")
        opens_whole(club, tracker, release, spec)
        head = club.head
        assert club.post("actions", NOTE, headers=KEY)["head"] < head
        assert Club(club.client, expected["token"]).head == head
        for link in (expected["link"], *expected.get("public", ())):
            assert club.client.get(link).status_code == 200
        for pending in club.all("proposals", status="pending"):
            club.post(f"proposals/{pending['id']}/approve", {})
        head = club.head
        for cookie in expected["cookie"].items():
            club.client.set_cookie(*cookie)
        assert club.client.get(f"/api/v1{club.b}").json["head"] == head


@releases
def test_its_archive_opens_whole(release, app, tracker, spec):
    club = Club(app.test_client())
    club.post("/archives", data=read(release, "archive.jsonl"))
    opens_whole(club, tracker, release, spec)


@releases
def test_no_route_field_or_flag_is_removed_or_narrowed(release, spec):
    old = {file.stem: json.loads(file.read_bytes()) for file in release.glob("*.json")}
    assert ApiBreaks(old["openapi"], spec) == []
    assert list(command_breaks(old["commands"], commands())) == []
    assert set(old["names"]) - set(names()) == set()
