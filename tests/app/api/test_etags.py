"""A read is answered 304 while its reply holds, and never once it has changed."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from app.api import etags
from app.api.route import ROUTES
from app.context import context_of
from app.services.tracker import Tracker
from events.log.database import Database
from tests.support.past import drop
from tests.support.photos import upload

BY_HEADS = [
    each
    for each in ROUTES
    if each.is_tagged and not each.beyond_log and (each.compares or "<branch>" in each.path)
]


def tag(club, path, **query):
    response = club.send("GET", path, query=query)
    assert response.status_code == 200, response.text
    return response.headers["ETag"]


def status(club, path, held, **query):
    return club.send("GET", path, headers={"If-None-Match": held}, query=query).status_code


@pytest.fixture
def club(club):
    club.act("survivor.add", name="Vex", player="Ann")
    club.act("battle.start", battle="docks", name="The docks", survivors=["vex"])
    return club


@pytest.mark.parametrize(
    "path", ["", "state", "events", "chronicle", "exports/events.csv", "/campaigns/aerni"]
)
def test_a_tag_holds_until_the_next_event(club, path):
    held = tag(club, path)
    again = club.send("GET", path, headers={"If-None-Match": f'"other", W/{held}'})
    assert (again.status_code, again.data, again.headers["ETag"]) == (304, b"", held)
    assert again.headers["Cache-Control"] == "private, no-cache"
    club.act("note", text="Rain.")
    assert status(club, path, held) == 200


def test_a_held_reply_is_not_made_again(club, monkeypatch):
    held = tag(club, "state")
    [route] = (each for each in ROUTES if each.path.endswith("/state"))
    monkeypatch.setattr(route, "handler", None)
    assert status(club, "state", held) == 304


def test_a_tag_is_for_one_reader_one_question_and_one_start(club, monkeypatch):
    tags = [tag(each, "state") for each in (club, club.as_("player", "Ann"), club.as_("viewer"))]
    tags += [tag(club, "state", at=1), tag(club, "state", **{"as": "Ann"}), tag(club, "zombies")]
    monkeypatch.setattr(etags, "_KEY", b"after an upgrade")
    assert len({*tags, tag(club, "state")}) == 7


def test_a_restored_file_that_reaches_the_same_head_has_another_tag(app, club, tracker, tmp_path):
    with closing(sqlite3.connect(tracker.db.path)) as live:
        live.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
    head = club.act("note", text="Rain.")["head"]
    held = tag(club, "events")
    with closing(Tracker(tmp_path / "backup.db")) as restored:
        app.extensions["infestation"] = replace(context_of(app), tracker=restored)
        assert club.act("note", text="Sun.")["head"] == head
        assert status(club, "events", held) == 200


def test_no_tag_gets_past_a_refusal(club):
    held = tag(club, "state")
    assert status(club, "survivors/nobody", "*") == 404
    club.token = "revoked"
    assert status(club, "state", held) == 401


def test_a_forks_tag_follows_a_rename_on_main(club):
    anns = club.as_("player", "Ann").fork("anns")
    held = tag(club.on("anns"), "")
    club.act("player.rename", player="Ann", to="Anna")
    assert (status(club.on("anns"), "", held), anns.get("")["owner"]) == (200, "Anna")


def test_a_diffs_tag_follows_both_heads(club):
    fork, pair = club.fork("other"), {"a": "main", "b": "other"}
    for side in (club, fork):
        held = tag(club, f"{club.c}/diff", **pair)
        assert status(club, f"{club.c}/diff", held, **pair) == 304
        side.act("note", text="Rain.")
        assert status(club, f"{club.c}/diff", held, **pair) == 200


def test_what_changes_with_no_event_is_never_stale(club):
    proposals, chronicle, head = tag(club, "proposals"), tag(club, "chronicle"), club.head
    club.as_("player", "Ann").post("proposals", {"actions": [{"type": "survivor.add", "name": "Orla"}]})
    club.send("PATCH", club.c, {"name": "Year two"})
    assert club.head == head
    assert (status(club, "proposals", proposals), status(club, "chronicle", chronicle)) == (200, 200)


def test_an_outsiders_tags_tell_nothing_of_what_the_gm_does_beside_the_log(club):
    viewer, paths = club.as_("viewer"), ("", "state", "chronicle")
    before = [tag(viewer, path) for path in paths]
    upload(club)
    club.as_("player", "Ann").post("proposals", {"actions": [{"type": "survivor.add", "name": "Orla"}]})
    assert [tag(viewer, path) for path in paths] == before


def test_a_route_that_is_tagged_by_heads_reads_only_the_log(club, monkeypatch):
    """One that fails here needs `beyond_log=True`."""
    club.correct(drop(club.act("note", text="Rain.")["action"]))
    parts = {"campaign": "aerni", "branch": "main", "survivor": "vex", "battle": "docks"}
    parts["action"] = club.act("note", text="Sun.")["action"]
    asked, rows = [], Database.rows

    def noting(db, sql, params=()):
        asked.append(sql)
        return rows(db, sql, params)

    monkeypatch.setattr(Database, "rows", noting)
    # Every heavy answer is kept under the campaign's name and its pictures, whether it uses them or not.
    monkeypatch.setattr("app.api.heavy._key", lambda question, reader: None)
    for route in BY_HEADS:
        path = re.sub(r"<(\w+)>", lambda name: parts[name[1]], route.path)
        query = dict.fromkeys(route.compares, "main")
        asked.clear()
        held = tag(club, path, **query)
        for_the_reply = set(asked)
        asked.clear()
        assert status(club, path, held, **query) == 304
        tables = set(re.findall(r"(?:FROM|JOIN) (\w+)", " ".join(for_the_reply - set(asked))))
        assert tables <= {"branches", "events", "rewinds", "snapshots", "tags"}, route.path


def test_a_tag_serves_for_if_match(club):
    note, headers = {"type": "note", "text": "Rain."}, {"If-Match": tag(club, "state")}
    club.post("actions", note, headers=headers)
    assert club.post("actions", note, expect=412, headers=headers)["code"] == "stale_head"


def test_the_document_tells_of_tags(spec):
    read = spec["paths"]["/api/v1/campaigns/{campaign}/branches/{branch}/state"]["get"]
    assert "If-None-Match" in [each["name"] for each in read["parameters"]]
    assert all("ETag" in read["responses"][status]["headers"] for status in ("200", "304"))
