"""Whole campaigns, out and in."""

import hashlib
import io
import json
import random

import pytest
from msgspec.structs import replace

from app.files.archives.lines import WITH_PICTURES
from events.campaign.course import ClockAdvanced, NoteAdded
from events.log.branches import append, branches
from events.past import TimelineRewound
from events.records import ActionRecord, Entry, Fact
from events.survivors import SurvivorDied, SurvivorUpdated
from rules.mode import MODES
from tests.support.club import Club
from tests.support.random_play import random_requests
from tests.support.rosters import SEEDS


def exported(club):
    response = club.send("GET", f"{club.c}/archive")
    assert response.status_code == 200
    assert "Content-Length" not in response.headers, "it is streamed"
    return response.data


def restore(club, data, expect=201, id="copy", **more):
    return club.post("/archives", expect=expect, data=data, query={"id": id}, **more)


def sha256(before, fields):
    text = json.dumps(fields, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256((before + text).encode()).hexdigest()


def campaigns(club):
    return [each["id"] for each in club.all("/campaigns")]


@pytest.fixture
def small(club):
    club.act("survivor.add", name="Vex", notes="Zoë's \u2028 friend", weapons=["autogun"])
    bite = club.act("survivor.bite", survivor="vex")["action"]
    club.fork("side").act("note", text="Meanwhile")
    club.correct({"op": "drop", "action": bite})
    return club


@pytest.mark.parametrize("mode", MODES)
def test_an_import_is_the_same_on_every_branch_and_takes_corrections_alike(club, mode):
    actions = club.post("batches", {"actions": random_requests(1, 60, mode)})["actions"]
    club.correct({"op": "drop", "action": actions[50]}, on_conflict="skip")
    club.fork("gone").act("note", text="Only here")
    club.on("gone").fork("orphan").act("note", text="And here")
    club.as_("player", "Zed").fork("what-if", changes=[{"op": "drop", "action": actions[40]}])
    club.fork("adopted").act("note", text="Taken in")
    club.on("adopted").post("adopt")
    club.fork("junk")
    for hidden in ("gone", "junk"):
        assert club.on(hidden).send("DELETE", "").status_code == 204

    data = exported(club)
    assert restore(club, data)["branches"] == ["main", "orphan", "what-if", "adopted"]
    copy = Club(club.client, campaign="copy")
    assert copy.all(f"{copy.c}/branches") == club.all(f"{club.c}/branches")
    for id in ("main", "orphan", "what-if", "adopted"):
        for path in ("events", "actions", "battles", "infections"):
            assert copy.on(id).all(path) == club.on(id).all(path)
        assert copy.on(id).state() == club.on(id).state()
    assert [each["id"] for each in json.loads(data.splitlines()[-1])["branches"]][:3] == [
        "main",
        "gone",
        "orphan",
    ]
    assert b'"junk"' not in data

    changes = [{"op": "drop", "action": actions[20]}, {"op": "restore", "action": actions[50]}]
    first = club.correct(*changes, on_conflict="skip")
    second = copy.correct(*changes, *first["new_dice"], on_conflict="skip", missing_dice="ask")
    assert (second["skipped"], second["changed"], copy.story()) == (
        first["skipped"],
        first["changed"],
        club.story(),
    )
    assert copy.on("adopted").post("adopt", expect=409)["code"] == "already_adopted"


def test_an_archive_holds_no_secret(small, tracker):
    secrets = [
        small.token,
        small.as_("gm").token,
        small.post(f"{small.c}/links", {})["url"].partition("=")[2],
    ]
    secrets += [
        hash for table in ("tokens", "links") for (hash,) in tracker.db.rows(f"SELECT hash FROM {table}")
    ]
    text = exported(small).decode()
    assert [secret for secret in secrets if secret in text] == []


def test_it_never_overwrites_and_a_repeat_gets_the_first_reply(small):
    data, key = exported(small), {"Idempotency-Key": "once"}
    assert small.post("/archives", expect=409, data=data)["code"] == "id_taken"
    assert restore(small, data, headers=key) == restore(small, data, headers=key)
    restore(small, data, 409)
    assert campaigns(small) == ["aerni", "copy"]


def test_what_a_tool_does_to_a_text_file_does_no_harm(small):
    data = exported(small)
    forms = {
        "windows": b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n",
        "unended": data.rstrip(),
        "respaced": "\n".join(json.dumps(json.loads(line)) for line in data.splitlines()).encode(),
        "form": {"file": (io.BytesIO(data), "a.jsonl")},
    }
    for id, form in forms.items():
        restore(small, form, id=id)
        assert exported(Club(small.client, campaign=id)).splitlines()[2] == data.splitlines()[2]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_edit_or_cut_is_refused_with_its_line_and_leaves_nothing(small, seed):
    lines, rng = exported(small).splitlines(keepends=True), random.Random(seed)
    for index, line in enumerate(lines):
        before, after = b"".join(lines[:index]), b"".join(lines[index + 1 :])
        at = rng.choice([at for at, byte in enumerate(line) if chr(byte).isalnum()])
        edited = line[:at] + (b"7" if line[at : at + 1] != b"7" else b"8") + line[at + 1 :]
        for data in (
            before + edited + after,
            before + after,
            before,
            before + line[: rng.randrange(1, len(line) - 1)],
        ):
            assert restore(small, data, 422)["line"] == index + 1
    assert restore(small, b"".join([*lines, lines[-1]]), 422)["line"] == len(lines) + 1
    assert campaigns(small) == ["aerni"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"name":"Aerni"', b'"name":"Other"'),
        (b'"hidden":false', b'"hidden":true'),
        (b'"owner":null', b'"owner":"Ann"'),
        (b'"parent":"main"', b'"parent":"main","colour":"red"'),
        (b'"text":"Meanwhile"', b'"text":"Later"'),
    ],
)
def test_a_plausible_edit_is_refused_too(small, old, new):
    data = exported(small)
    assert restore(small, data.replace(old, new, 1), 422)["line"] == data[: data.index(old)].count(b"\n") + 1


def test_an_archive_from_a_newer_release_says_so(small):
    data = exported(small).replace(b'"version":1,', b'"version":%d,"novelty":1,' % (WITH_PICTURES + 1), 1)
    problem = restore(small, data, 422)
    assert (problem["code"], problem["line"]) == ("newer_release", 1)


NOTE = Entry(
    "a", "gm", "2026-03-01T19:42:10Z", (Fact(NoteAdded("Hi"), 0),), ActionRecord(1, {"type": "note"})
)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"facts": (Fact(SurvivorDied("nobody"), 0, {"nobody": "Nobody"}),)}, "bad_archive"),
        ({"facts": (Fact(SurvivorDied("vex"), 0),)}, "bad_archive"),
        ({"facts": (Fact(SurvivorUpdated("vex", {"notes": 7}), 0, {"vex": "Vex"}),)}, "bad_archive"),
        ({"facts": (Fact(ClockAdvanced(5), 9),)}, "bad_archive"),
        ({"facts": (Fact(TimelineRewound(99), 0),), "record": None}, "bad_archive"),
        ({"record": None}, "bad_archive"),
        ({"recorded_at": "last night"}, "bad_archive"),
        ({"record": ActionRecord(99, {"type": "note"})}, "newer_release"),
    ],
)
def test_an_event_with_a_good_hash_that_cannot_have_happened_is_refused(club, tracker, changes, code):
    club.act("survivor.add", name="Vex")
    with tracker.db.write():
        append(tracker.db, branches(tracker.db)[0], [replace(NOTE, **changes)])
    problem = restore(club, exported(club), 422)
    assert (problem["code"], problem["line"], campaigns(club)) == (code, 5, ["aerni"])


@pytest.mark.parametrize(("table", "line"), [("campaigns", 1), ("branches", 2)])
@pytest.mark.parametrize("time", ["last night", "2026-03-01T19:42:10"])
def test_a_time_that_cannot_be_set_against_the_clock_is_refused(club, tracker, table, line, time):
    with tracker.db.write():
        tracker.db.execute(f"UPDATE {table} SET created_at = ?", (time,))
    problem = restore(club, exported(club), 422)
    assert (problem["line"], time in problem["detail"]) == (line, True)


def test_play_goes_on_while_an_archive_is_uploaded_or_downloaded(small, tracker):
    class Slow(io.BytesIO):
        def readinto(self, buffer):
            held.append(tracker.db.writing)
            return super().readinto(memoryview(buffer)[:500])

    download, head, held = small.send("GET", f"{small.c}/archive"), small.head, []
    small.act("note", text="Too late for the archive")
    reply = small.post("/archives", query={"id": "copy"}, input_stream=Slow(download.data))
    assert (reply["head"], len(held) > 5, any(held)) == (head, True, False)


def test_the_hashes_are_as_the_manual_says(small):
    check, hashes, previous = "", {}, "0" * 64
    for line in map(json.loads, exported(small).splitlines()):
        if "kind" in line:
            check = sha256(check, line | {"check": ""})
            assert line["check"] == check
            previous = hashes.get(line.get("forked_at"), "0" * 64)
        else:
            previous = sha256(previous, {key: value for key, value in line.items() if key != "hash"})
            assert line["hash"] == previous
            hashes.setdefault(line["seq"], previous)
