"""Notes that are passed to some, and the GM's own."""

import json

from tests.support.secrets import types


def knows(club, words="basement"):
    paths = ("state", "events", "actions?set_aside=true", "locations", "survivors", "corrections")
    return words in json.dumps([club.get(path) for path in paths])


def test_a_note_reaches_its_author_and_those_it_is_for(gm, ann, bo, viewer):
    cy = gm.as_("player", "Cy")
    ann.act("note", text="Try the basement.", secret=True, to=["cy"], survivor="vex")
    assert [knows(each) for each in (gm, ann, cy, bo, viewer)] == [True, True, True, False, False]
    assert types(cy.all("events", subject="vex"))[-1] == "note.added"
    gm.act("player.rename", player="Cy", to="Cyril")
    assert knows(cy)


def test_only_its_author_or_a_gm_makes_a_note_public(gm, ann, bo, viewer):
    note = ann.act("note", text="Try the basement.", to=["Bo"])["action"]
    bo.act("secret.reveal", action=note, expect=403)
    ann.act("secret.reveal", action=note)
    [reveal] = viewer.all("events", type="note.added")
    assert reveal["text"] == "A secret note comes out: Try the basement."
    assert viewer.get(f"actions/{note}")["text"] == "Note: Try the basement."
    gm.act("secret.reveal", action=note, expect=409)


def test_a_gms_notes_are_the_gms(gm, ann):
    gm.act("survivor.add", id="kell", name="Kell", player="Ann", gm_notes="Came from the basement.")
    gm.act("survivor.update", survivor="vex", gm_notes="Fears the basement.")
    gm.act("location.add", id="lab", name="The lab", gm_notes="The cure is in the basement.")
    gm.act("location.update", location="lab", notes="Dark.")
    assert gm.get("survivors/vex")["gm_notes"] == "Fears the basement."
    assert gm.all("locations")[0]["gm_notes"] == "The cure is in the basement."
    assert not knows(ann) and not knows(ann, "gm_notes")
    assert not knows(ann.fork("mine"))
    ann.act("survivor.update", survivor="vex", gm_notes="Mine now.", expect=403)


def test_a_note_that_is_taken_back_stays_secret(gm, bo):
    note = gm.act("note", text="Try the basement.", secret=True)["action"]
    gm.correct({"op": "drop", "action": note}, reason="Not the basement.")
    gm.correct(
        {"op": "replace", "action": note, "with": {"type": "note", "text": "basement", "secret": True}}
    )
    assert knows(gm) and not knows(bo)


def test_a_note_revealed_on_a_branch_is_still_secret_there(gm, bo):
    note = gm.act("note", text="Try the basement.", secret=True)["action"]
    gm.fork("other").act("secret.reveal", action=note)
    assert not knows(bo.on("other"))
