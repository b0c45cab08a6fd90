from app.services import past_corrections
from tests.support.past import bite, drop, insert, replace, restore


def note(club, text):
    return club.act("note", text=text)["action"]


def told(club, **query):
    return [each["text"] for each in club.all("corrections", **query)]


def test_a_correction_stays_listed_after_an_older_entry_is_corrected(club):
    old, new = note(club, "Rain."), note(club, "Fog.")
    club.as_("gm", "Cas").correct(replace(new, "note", text="Smog."), reason="Misheard.")
    club.correct(drop(old), reason="Twice.")
    club.correct(restore(old))

    first, second, third = club.as_("viewer").all("corrections", limit=1)

    assert (first["actor"], first["reason"], first["recorded_at"][:10]) == ("Cas", "Misheard.", "2026-03-01")
    assert first["changed"] == [{"action": new, "before": "Note: Fog.", "after": "Note: Smog."}]
    assert told(club) == ["Was: Note: Fog. Now: Note: Smog.", "Taken out: Note: Rain.", "Put in: Note: Rain."]
    assert club.all("corrections", order="desc", limit=2) == [third, second, first]
    assert [first["seq"], second["seq"], third["seq"]] == [
        each["seq"] for each in club.all("events", type="timeline.rewound")
    ]


def test_it_tells_what_the_corrections_reply_told(club):
    bitten = bite(club)
    club.act("infection.treat", survivor="vex", modifier=1)
    reply = club.correct(replace(bitten, "survivor.bite", survivor="orla"), on_conflict="skip")
    [listed] = club.all("corrections")
    assert listed["skipped"][0]["reason"] == "Vex is not infected."
    assert all(listed[key] == reply[key] for key in ("changed", "skipped", "added", "dropped"))


def test_play_that_follows_is_no_part_of_a_correction(club):
    club.correct(insert(None, "note", text="Late."))
    note(club, "Next.")
    assert told(club) == ["Put in: Note: Late."]


def test_an_adoption_tells_the_branchs_changes_and_play(club):
    rain = note(club, "Rain.")
    other = club.fork("other", changes=[replace(rain, "note", text="Snow.")])
    note(other, "Thaw.")
    other.post("adopt", {})
    note(club, "Next.")
    other.send("DELETE", "")
    assert club.all("corrections")[0]["adopted"] == "other"
    assert told(club) == ["Put in: Note: Thaw. Was: Note: Rain. Now: Note: Snow."]


def test_a_page_ends_early_after_a_deep_correction(club, monkeypatch):
    monkeypatch.setattr(past_corrections, "MAX_COMPARED", 2)
    notes = [note(club, f"{n}.") for n in range(3)]
    club.correct(drop(notes[0]))
    club.correct(drop(notes[2]))
    assert len(club.get("corrections")["items"]) == 1
    assert told(club) == ["Taken out: Note: 0.", "Taken out: Note: 2."]
