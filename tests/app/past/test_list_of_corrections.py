from app.services import past_corrections
from tests.support.past import bite, dice, drop, insert, insert_at, replace, restore, take_back, wait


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


def test_a_deep_correction_is_compared_once_while_play_goes_on(club, monkeypatch):
    notes = [note(club, f"{n}.") for n in range(6)]
    club.correct(drop(notes[0]))
    club.correct(drop(note(club, "Late.")))
    compared, both_stories = [], past_corrections.both_stories
    monkeypatch.setattr(past_corrections, "DEEP", 4)
    monkeypatch.setattr(
        past_corrections, "both_stories", lambda *args: compared.append(args[1].seq) or both_stories(*args)
    )
    for _ in range(2):
        assert told(club) == ["Taken out: Note: 0.", "Taken out: Note: Late."]
        note(club, "Next.")
    deep, shallow = compared[:2]
    assert compared == [deep, shallow, shallow]


def test_an_advance_that_is_cut_or_joined_up_is_listed_as_its_reply_told_it(club):
    bite(club)
    wait(club, 4, 2, 3, 4, 5)
    replies = [club.correct(insert_at(150, "note", text="Hail."))]
    replies.append(club.correct(insert_at(70, "survivor.update", survivor="vex", name="Vera")))
    replies.append(club.correct(drop(replies[0]["added"][0]["action"])))
    replies.append(club.correct(take_back(club)))
    listed = club.all("corrections")
    assert listed[0]["text"] == "Put in: Note: Hail."
    assert [len(each["added"] + each["dropped"]) for each in listed] == [1, 1, 1, 1]
    for made, reply in zip(listed, replies, strict=True):
        assert all(made[key] == reply[key] for key in ("changed", "skipped", "added", "dropped"))


def test_a_long_entry_is_also_told_by_what_differs_in_it(club):
    bite(club)
    night = wait(club, 6, 2, 3, 4, 5, 2, 3)
    [line] = club.correct(dice(night, {"infection:vex": [2, 3, 4, 4]}))["changed"]
    brief = "Vex rolls 2 {0} … Vex rolls {1} {0} … The clock moves on to day 1, 06:00."
    assert [line["brief_before"], line["brief_after"]] == [
        brief.format("against the infection: no change.", face) for face in (5, 4)
    ]
    assert line["after"].count("Vex rolls") == 6
