"""Skipped actions that come back, and corrections that are taken back whole."""

import pytest
from msgspec.structs import replace as changed

from events.past import ActionSetAside
from rules.past import redo
from tests.support.past import (
    bite,
    dice,
    drop,
    insert,
    insert_at,
    replace,
    requests,
    restore,
    take_back,
    wait,
)

ASK = {"missing_dice": "ask"}
SKIP = {"on_conflict": "skip"}


def standing(club, action):
    return club.get(f"actions/{action}")["status"] == "standing"


def whole(club):
    """The story, with every die and who rolled it."""
    events = club.all("events", standing="true", limit=1000)
    told = [(each["text"], each["dice"]) for each in events if each["type"] != "timeline.rewound"]
    return club.story(), told, [(each["id"], each["forced"]) for each in club.all("actions")]


@pytest.fixture
def treated(club):
    return bite(club), club.act("infection.treat", survivor="vex", modifier=1)["action"]


def test_restoring_an_action_brings_back_those_that_were_skipped_for_want_of_it(club, treated):
    bitten, treatment = treated
    original = club.story()
    club.correct(drop(bitten), **SKIP)
    reply = club.correct(restore(bitten))
    assert [[each["action"] for each in reply[part]] for part in ("added", "restored")] == [
        [bitten],
        [treatment],
    ]
    assert club.story() == original
    club.correct(insert(bitten, "note", text="Decided again"))
    again = club.correct(restore(treatment))
    assert (again["added"], again["restored"], again["differences"]) == ([], [], [])
    assert club.correct(restore(bitten), expect=409)["code"] == "already_standing"


@pytest.mark.parametrize("on_conflict", ["refuse", "force"])
def test_one_that_is_still_impossible_is_no_new_conflict(club, treated, on_conflict):
    bitten, treatment = treated
    club.correct(drop(bitten), **SKIP)
    reply = club.correct(insert(bitten, "note", text="a"), on_conflict=on_conflict)
    assert (reply["skipped"], reply["restored"], reply["can_keep_as_played"]) == ([], [], False)
    assert club.correct(restore(treatment), expect=409)["code"] == "would_skip"
    club.correct(restore(bitten))
    assert standing(club, treatment)


@pytest.mark.parametrize("how", ["dropped", "lacked", "by the first release"])
def test_what_stays_out_until_it_is_restored(club, monkeypatch, treated, how):
    bitten, treatment = treated
    if how == "lacked":
        club.fork("short", at=club.get(f"actions/{bitten}")["last_seq"]).post("adopt", SKIP)
    with monkeypatch.context() as patch:
        if how == "by the first release":
            append = redo.Redo._entry

            def as_released(self, step, facts, *rest):
                if isinstance(facts[0].event, ActionSetAside):
                    facts = (changed(facts[0], event=changed(facts[0].event, retry=False)),)
                return append(self, step, facts, *rest)

            patch.setattr(redo.Redo, "_entry", as_released)
        club.correct(drop(bitten), **SKIP)
    if how == "dropped":
        club.correct(drop(treatment))
    assert (club.correct(restore(bitten))["restored"], standing(club, treatment)) == ([], False)
    club.correct(restore(treatment))
    assert standing(club, treatment)


def test_what_an_adopted_what_if_skipped_comes_back(club, treated):
    bitten, treatment = treated
    club.fork("unbitten", changes=[drop(bitten)]).post("adopt", SKIP)
    club.correct(restore(bitten))
    assert standing(club, treatment)


@pytest.mark.parametrize("on_conflict", ["skip", "force"])
@pytest.mark.parametrize(
    "make",
    [
        lambda ids: [drop(ids["bite"])],
        lambda ids: [dice(ids["wait"], {"infection:vex": [1]})],
        lambda ids: [dice(ids["wait"], {"infection:vex": []}), dice(ids["shot"], {"to_hit": [1]})],
        lambda ids: [replace(ids["bite"], "survivor.bite", survivor="orla")],
        lambda ids: [insert_at(30, "survivor.kill", survivor="vex"), drop(ids["shot"])],
    ],
)
def test_a_correction_is_taken_back_whole_and_so_is_that(club, tracker, monkeypatch, make, on_conflict):
    monkeypatch.setattr(tracker, "chance", lambda call: call.sides)
    ids = {"bite": bite(club), "wait": club.act("clock.advance", hours=2)["action"]}
    ids["shot"] = club.act("shoot", shooter="vex", weapon="autogun", target="mob", range=5)["action"]
    original = whole(club)
    monkeypatch.setattr(tracker, "chance", lambda call: 2)
    club.correct(*make(ids), on_conflict=on_conflict)
    corrected = whole(club)
    club.correct(take_back(club), **ASK)
    assert whole(club) == original != corrected
    club.correct(take_back(club), **ASK, **SKIP)
    assert whole(club) == corrected


def test_a_request_that_stood_only_with_its_count_cut_down_is_put_back(club):
    kills = club.act("zombies.destroy", zombies="mob", count=4, by="vex")["action"]
    club.correct(insert(kills, "zombies.destroy", zombies="mob", count=3, by="orla"))
    original = whole(club)
    club.correct(replace(kills, "note", text="Never mind"))
    club.correct(take_back(club))
    assert whole(club) == original


def test_later_play_and_later_corrections_stay(club):
    first, second = (club.act("note", text=text)["action"] for text in "ab")
    club.correct(replace(first, "note", text="A"), insert(None, "note", text="c"))
    change = take_back(club)
    club.act("note", text="d")
    club.correct(replace(second, "note", text="B"))
    for _ in range(2):
        club.correct(change)
        assert [each["text"] for each in requests(club)[3:]] == ["a", "B", "d"]


def test_an_adoption_is_taken_back_with_the_branchs_changes_and_play(club):
    bite(club)
    advance = wait(club, 1, 1, decay=2)
    what_if = club.fork("lucky", changes=[dice(advance, {"infection:vex": [6]})])
    what_if.act("battle.report", rows=[{"survivor": "vex", "kills": 2}])
    club.act("battle.report", rows=[{"survivor": "orla", "kills": 1}])
    original = whole(club)
    what_if.post("adopt")
    club.correct(take_back(club), **ASK)
    assert whole(club) == original


def test_only_a_correction_that_changed_something_can_be_taken_back_and_only_by_a_gm(club):
    club.correct(replace(bite(club), "survivor.bite", survivor="vex"))
    for seq in (2, club.head + 1, take_back(club)["correction"]):
        problem = club.correct({"op": "take_back", "correction": seq}, expect=422)
        assert list(problem["errors"]) == ["changes.0.correction"]
    club.as_("player", "Ann").correct(take_back(club), expect=403)
