"""Corrections and undo: their trace, and their refusals."""

import pytest

from app.services import planning
from tests.support.past import bite, dice, drop, insert, replace, restore, status, wait


def texts(club):
    return [action["request"].get("text") for action in club.all("actions")[3:]]


def test_a_correction_appends_a_rewind_and_the_redone_events_with_their_actors(club):
    kept = club.head
    bitten = bite(club)
    later = club.as_("player", "Bo").act("survivor.wound", survivor="orla")
    before = club.all("events")
    club.correct(drop(bitten), reason="Wrong survivor.")

    events = club.all("events")
    assert events[: len(before)] == before
    rewind, aside, *redone = events[len(before) :]
    assert (rewind["type"], rewind["data"]["to"], rewind["actor"]) == ("timeline.rewound", kept, "owner")
    assert "Wrong survivor." in rewind["text"] and aside["text"] == "Taken back: Vex is bitten."
    assert [(each["redo_of"], each["actor"], each["action"]) for each in redone] == [
        (event["seq"], "Bo", later["action"]) for event in later["events"]
    ]
    assert club.all("events", standing="true") == [*before[:kept], rewind, *redone]
    assert club.all("events", type="note.added", battle="none") == [rewind]
    assert club.state(at=kept + 1)["survivors"]["vex"]["status"] == "infected"
    assert club.state(time=0)["survivors"]["vex"]["status"] == "alive"


def test_an_undo_can_be_undone_and_comes_back_in_its_old_place(club):
    ids = [club.act("note", text=text)["action"] for text in "abc"]
    club.correct(drop(ids[1]))
    club.correct(drop(ids[0]), insert(ids[1], "note", text="x"), insert(None, "note", text="z"))
    assert texts(club) == ["x", "c", "z"]
    club.correct(restore(ids[1]), restore(ids[0]))
    assert texts(club) == ["a", "x", "b", "c", "z"]


def test_a_fork_may_start_after_a_rewound_or_a_redone_action(club):
    bitten = club.act("survivor.bite", survivor="vex")
    club.act("note", text="a")
    club.act("note", text="b")
    club.correct(drop(bitten["action"]))
    old, new = club.fork("old", at=bitten["head"]), club.fork("new", at=club.all("actions")[-2]["last_seq"])
    assert (status(old), texts(old)) == ("infected", [None])
    assert (status(new), texts(new)) == ("alive", ["a"])


def test_paging_repeats_and_drops_nothing_across_a_correction(club):
    ids = [action["id"] for action in club.all("actions")]
    actions, survivors = club.get("actions", limit=2), club.get("survivors", limit=1)
    club.correct(drop(ids[0]))
    assert [each["id"] for each in actions["items"] + club.all("actions", after=actions["next"])] == ids
    assert [each["id"] for each in club.all("survivors", after=survivors["next"])] == ["orla"]


def test_a_what_if_stores_only_what_follows_and_leaves_its_parent_alone(club):
    bite(club)
    kept = club.head
    advance = wait(club, 1, 1, decay=1)
    before = club.all("events")
    made = club.post(
        f"{club.c}/branches",
        {"id": "lucky", "from": "main", "changes": [dice(advance, {"infection:vex": [6]})]},
    )
    assert (made["forked_at"], made["base"]) == (kept, len(before))
    assert "turned" in made["changed"][0]["before"] and "recovered" in made["changed"][0]["after"]
    assert (status(club.on("lucky")), club.all("events")) == ("alive", before)


@pytest.mark.parametrize(
    ("make", "code", "field"),
    [
        (lambda _: drop("nosuch"), 422, "changes.0.action"),
        (lambda _: insert("nosuch", "note", text="a"), 422, "changes.0.before"),
        (lambda _: {"op": "erase"}, 422, "changes.0.op"),
        (lambda id: dice(id, {"to_hit": [1]}), 422, "changes.0.dice.to_hit"),
        (lambda id: replace(id, "survivor.bite", survivor="vx"), 422, "changes.0.with.survivor"),
        (lambda id: insert(id, "infection.treat", survivor="vex", modifier=1), 409, None),
        (restore, 409, None),
    ],
)
def test_a_bad_change_is_refused_and_writes_nothing(club, make, code, field):
    change, head = make(bite(club)), club.head
    for path in ("corrections", f"{club.c}/branches"):
        assert list(club.post(path, {"changes": [change]}, code).get("errors", [None])) == [field]
    assert (club.head, len(club.all(f"{club.c}/branches"))) == (head, 1)


def test_the_campaigns_start_cannot_be_dropped(club):
    club.correct(drop(club.all("events")[0]["action"]), expect=422)


def test_a_redo_past_the_limit_is_refused(club, monkeypatch):
    monkeypatch.setattr(planning, "MAX_REDONE_EVENTS", 2)
    assert club.correct(drop(club.all("actions")[0]["id"]), expect=413)["code"] == "too_far_back"


@pytest.mark.parametrize(
    ("change", "field"),
    [
        (lambda id: dice(id, {"infection:vx": [6]}), "changes.1.dice.infection:vx"),
        (lambda id: dice(id, {"decay:vex": [7]}), "changes.1.dice.decay:vex"),
        (
            lambda id: replace(id, "clock.advance", hours=1, dice={"infection:vx": [6]}),
            "changes.1.with.dice.infection:vx",
        ),
        (
            lambda id: insert(id, "clock.advance", hours=1, dice={"infection:vx": [6]}),
            "changes.1.with.dice.infection:vx",
        ),
    ],
)
def test_a_change_with_a_die_for_nobody_or_an_impossible_face_is_named(club, change, field):
    bite(club)
    advance, head = wait(club, 1, 1, decay=1), club.head
    problem = club.correct(insert(advance, "note", text="Fine"), change(advance), expect=422)
    assert (list(problem["errors"]), club.head) == ([field], head)
