"""A long redo holds little, and says how far it has got."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.services import traffic
from app.upkeep.checks import verify
from events.log import packed
from events.log.errors import StorageError
from projections.state.campaign import Campaign
from rules.pace import ON_PROGRESS
from rules.past.changes import Step
from rules.past.redo import Redo
from tests.support.club import seeded_chance
from tests.support.past import bite, drop, restore, status, wait


def test_a_story_comes_whole_out_of_its_packs(club, monkeypatch):
    monkeypatch.setattr(packed, "EVENTS_IN_A_PACK", 2)
    bitten = bite(club)
    wait(club, 1, 1, decay=1)
    for number in range(5):
        club.act("note", text=f"Night {number}")
    told = [each["text"] for each in club.all("actions")]
    club.correct(drop(bitten))
    assert status(club) == "alive"
    club.correct(restore(bitten))
    assert (status(club), [each["text"] for each in club.all("actions")]) == ("turned", told)


@pytest.mark.parametrize("cut_short", [False, True])
def test_a_long_what_if_is_stored_between_other_writes_and_shows_only_when_whole(
    club, tracker, monkeypatch, cut_short
):
    for name in ("EVENTS_IN_A_PACK", "EVENTS_IN_A_PART"):
        monkeypatch.setattr(packed, name, 2)
    notes = [club.act("note", text=f"Night {number}")["action"] for number in range(7)]
    parts, listed = packed.PackedEntries.parts, []

    def tap():
        club.act("note", text="Meanwhile")
        return [each["id"] for each in club.all(f"{club.c}/branches")]

    def between(*given, **named):
        for part in parts(*given, **named):
            yield part
            with ThreadPoolExecutor(1) as other:
                listed.append(other.submit(tap).result())
            if cut_short:
                raise StorageError("disk_full", "The disk is full.")

    asked = {"id": "long", "changes": [drop(notes[0])]}
    with monkeypatch.context() as patch:
        patch.setattr(packed.PackedEntries, "parts", between)
        assert (club.send("POST", f"{club.c}/branches", asked).status_code == 201) != cut_short
    assert listed[0] == listed[-1] == ["main"]
    assert verify(tracker) == []
    if cut_short:
        club.post(f"{club.c}/branches", asked)
    told = [
        each["data"]["text"] for each in club.on("long").all("events", standing="true", type="note.added")
    ]
    assert told == [f"Night {number}" for number in range(1, 7)] + ["Meanwhile"] * cut_short


def test_only_whoever_asked_for_a_redo_is_told_how_far_it_has_got(club, monkeypatch):
    notes = [club.act("note", text=f"Night {number}")["action"] for number in range(4)]
    ann, take, seen = club.as_("player", "Ann"), Redo._finish, []

    def asked():
        return [each.get(f"{club.c}/progress")["percent"] for each in (club, ann)]

    def watched(*given):
        with ThreadPoolExecutor(1) as other:
            seen.append(other.submit(asked).result())
        take(*given)

    for name in ("BRIEF", "LONG"):
        monkeypatch.setattr(traffic, name, 0)
    monkeypatch.setattr(Redo, "_finish", watched)
    club.correct(drop(notes[0]))
    assert seen == [[0, None], [25, None], [50, None], [75, None]]
    assert asked() == [None, None]


def test_play_that_is_taken_in_does_not_start_the_count_again():
    shares, note = [], {"type": "note", "text": "Night."}
    outer = ON_PROGRESS.set(shares.append)
    redo = Redo(Campaign(), seeded_chance(1), lambda entry: None)
    for ids in ("ab", "cd"):
        redo.run([Step(id, note) for id in ids])
    ON_PROGRESS.reset(outer)
    assert shares == [0, 0.5]
