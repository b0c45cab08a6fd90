"""A parent takes a branch's history."""

from itertools import permutations

import pytest

from tests.app.past.test_meanwhile import meanwhile
from tests.support.past import (
    bite,
    dice,
    drop,
    insert,
    preview_adoption,
    replace,
    restore,
    rolls_of,
    status,
    wait,
)


def texts(club):
    return [action["request"].get("text") for action in club.all("actions")[3:]]


def test_what_the_parent_has_played_since_is_redone_on_top(club):
    bite(club)
    advance = wait(club, 1, 1, decay=1)
    lucky = club.fork("lucky", changes=[dice(advance, {"infection:vex": [6]})])
    lucky.act("note", text="on the branch")
    later = club.act("clock.advance", days=9)["action"]
    before = club.all("events")

    reply = lucky.post("adopt")

    assert (reply["head"], [each["action"] for each in reply["changed"]]) == (club.head, [advance, later])
    assert (status(club), club.state()["clock"], texts(club)[2]) == ("alive", 60 + 9 * 1440, "on the branch")
    assert club.all("events")[: len(before)] == before
    assert lucky.post("adopt", expect=409)["code"] == "already_adopted"


def test_main_has_no_parent(club):
    assert club.post("adopt", expect=409)["code"] == "no_parent"


def test_actions_that_an_early_fork_lacks_need_skip_and_can_be_restored(club):
    at = club.act("note", text="a")["head"]
    lacked = club.act("note", text="b")["action"]
    fork = club.fork("early", at=at)
    fork.act("note", text="c")
    for on_conflict in ("refuse", "force"):
        problem = fork.post("adopt", {"on_conflict": on_conflict}, 409)
        assert [each["action"] for each in problem["skipped"]] == [lacked]
    fork.post("adopt", {"on_conflict": "skip"})
    assert texts(club) == ["a", "c"]
    club.correct(restore(lacked))
    assert texts(club) == ["a", "b", "c"]


def test_what_a_what_if_dropped_is_no_conflict_but_what_it_skipped_is(club):
    bitten = bite(club)
    treated = club.act("infection.treat", survivor="vex", modifier=1)["action"]
    fork = club.fork("clean", changes=[drop(bitten)])
    assert [each["action"] for each in fork.post("adopt", expect=409)["skipped"]] == [treated]


def test_a_branch_that_corrected_the_shared_past_is_adopted_whole(club):
    ids = [club.act("note", text=text)["action"] for text in "abc"]
    club.correct(drop(ids[2]))
    fork = club.fork("other")
    fork.correct(drop(ids[0]))
    club.act("note", text="d")
    fork.post("adopt")
    assert texts(club) == ["b", "d"]
    club.correct(restore(ids[2]), restore(ids[0]))
    assert texts(club) == ["a", "b", "c", "d"]


def test_an_adoption_tells_what_the_branch_changes_in_the_parent(club):
    kept, gone, undone = (club.act("note", text=text)["action"] for text in "abc")
    fork_at = club.head
    club.correct(drop(undone))
    fork = club.fork("other", at=fork_at)
    fork.correct(replace(kept, "note", text="A"), drop(gone))
    new = fork.act("note", text="d")["action"]

    reply = fork.post("adopt")

    assert reply["changed"] == [{"action": kept, "before": "Note: a", "after": "Note: A"}]
    assert reply["dropped"] == [{"action": gone, "before": "Note: b", "after": ""}]
    assert [each["action"] for each in reply["added"]] == [undone, new]


def test_an_undo_on_the_parent_stays_undone(club):
    slip = club.act("note", text="slip")["action"]
    fork = club.fork("other")
    fork.act("note", text="on the branch")
    club.correct(drop(slip))
    club.correct(drop(club.act("note", text="another slip")["action"]))
    reply = fork.post("adopt")
    assert (texts(club), reply["skipped"], reply["dropped"]) == (["on the branch"], [], [])


def test_the_corrections_of_both_are_kept_and_so_is_another_adoption(club):
    a, b, c, d = (club.act("note", text=text)["action"] for text in "abcd")
    one = club.fork("one", changes=[replace(b, "note", text="B"), insert(d, "note", text="x"), drop(c)])
    two = club.fork("two", changes=[replace(d, "note", text="D"), drop(c)])
    club.correct(replace(a, "note", text="A"), insert(b, "note", text="y"))
    one.post("adopt")
    reply = two.post("adopt", {"reason": "Agreed."})
    assert texts(club) == ["A", "y", "B", "x", "D"]
    assert ([each["action"] for each in reply["changed"]], reply["dropped"]) == ([d], [])
    assert club.all("events", type="timeline.rewound")[-1]["data"]["reason"] == "Agreed."


def test_the_same_change_on_both_is_made_once(club):
    a, b = (club.act("note", text=text)["action"] for text in "ab")
    changes = [replace(a, "note", text="A"), insert(b, "note", text="x")]
    fork = club.fork("other", changes=changes)
    club.correct(*changes)
    assert fork.post("adopt")["differences"] == []
    assert texts(club) == ["A", "x", "b"]


@pytest.mark.parametrize(("ours", "theirs"), [*permutations(["die", "other die", "request", "drop"], 2)])
def test_an_action_that_both_have_changed_differently_is_named(club, ours, theirs):
    bite(club)
    advance = wait(club, 1, 3)
    changes = {
        "die": dice(advance, {"infection:vex": [4]}),
        "other die": dice(advance, {"infection:vex": [5]}),
        "request": replace(advance, "clock.advance", minutes=61),
        "drop": drop(advance),
    }
    fork = club.fork("other", changes=[changes[theirs]])
    club.correct(changes[ours])
    problem = fork.post("adopt", expect=409)
    assert (problem["code"], [each["action"] for each in problem["actions"]]) == (
        "parent_corrected",
        [advance],
    )
    assert advance in problem["detail"]


def test_a_change_that_was_taken_back_is_no_change(club):
    note = club.act("note", text="a")["action"]
    fork = club.fork("other", changes=[replace(note, "note", text="A")])
    club.correct(drop(note))
    club.correct(restore(note))
    fork.post("adopt")
    assert texts(club) == ["A"]


def test_dice_that_the_server_rolled_on_both_are_no_conflict_and_none_is_rolled_again(club):
    advance = club.act("clock.advance", hours=1)["action"]
    fork = club.fork("other", changes=[insert(advance, "survivor.bite", survivor="vex")])
    club.correct(insert(advance, "survivor.bite", survivor="orla"))
    rolled = rolls_of(fork), rolls_of(club, "orla")
    fork.post("adopt", {"missing_dice": "ask"})
    assert (rolls_of(club), rolls_of(club, "orla")) == rolled


def test_a_die_that_the_branch_changed_is_found_where_the_parent_has_moved_it(club):
    bite(club)
    first = wait(club, 2, 2, 3)
    wait(club, 1, 4)
    fork = club.fork("other", changes=[dice(first, {"infection:vex": [2, 5]})])
    club.correct(insert(first, "clock.advance", hours=2))
    fork.post("adopt")
    assert [face for _, face in rolls_of(club)][:3] == [2, 5, 4]


def test_the_branchs_play_that_the_parent_has_made_impossible_is_a_conflict(club):
    bitten = bite(club)
    fork = club.fork("other")
    treated = fork.act("infection.treat", survivor="vex", modifier=1)["action"]
    club.correct(drop(bitten))
    [skipped] = fork.post("adopt", expect=409)["skipped"]
    assert (skipped["action"], skipped["reason"]) == (treated, "Vex is not infected.")
    assert "Vex" in skipped["was"]


def test_a_battle_that_is_still_open_comes_after_the_parents_games(club):
    fork = club.fork("other")
    fork.act("battle.start", name="Maybe")
    fork.act("zombies.destroy", zombies="mob", count=1, by="vex")
    club.act("battle.report", name="Real", rows=[{"survivor": "vex", "kills": 3}])
    club.act("clock.advance", days=1)
    reply = fork.post("adopt")
    assert (reply["skipped"], reply["changed"]) == ([], [])
    assert (club.get("battles/real")["kills"], club.get("survivors/vex")["kills"]) == ({"vex": 3}, 4)
    assert (list(club.state()["battles"]), club.state()["clock"]) == (["maybe"], 1440)


@pytest.mark.parametrize("sheet", [{"rows": [{"survivor": "vex", "kills": 3}]}, {"survivors": ["vex"]}, {}])
def test_a_sheet_is_never_emptied_by_a_battle_that_the_branch_left_open(club, sheet):
    club.act("battle.start", battle="docks")
    end = club.act("battle.end", battle="docks")["action"]
    fork = club.fork("other", changes=[drop(end)])
    real = club.act("battle.report", name="Real", **sheet)["action"]
    assert [each["action"] for each in fork.post("adopt", expect=409)["skipped"]] == [real]


def test_force_keeps_such_a_sheet_whole(club):
    club.act("battle.start", battle="docks")
    fork = club.fork("other", changes=[drop(club.act("battle.end", battle="docks")["action"])])
    real = club.act("battle.report", name="Real", rows=[{"survivor": "vex", "kills": 3}])["action"]
    assert fork.post("adopt", {"on_conflict": "force"})["forced"] == [real]
    assert club.get("battles/real")["kills"] == {"vex": 3}


@pytest.fixture
def bitten(club):
    """A branch on which Vex is bitten, while a day passes on main."""
    fork = club.fork("bitten")
    bite(fork)
    club.act("clock.advance", days=1)
    return fork


def test_an_adoption_stores_the_dice_that_its_preview_showed(club, bitten):
    preview, accepted = preview_adoption(bitten)
    club.act("note", text="Play that it does not reach")
    reply = bitten.post("adopt", accepted)
    assert preview["new_dice"] and (reply["new_dice"], reply["changed"]) == (
        preview["new_dice"],
        preview["changed"],
    )
    assert club.state()["survivors"] == preview["state"]["survivors"]


@pytest.mark.parametrize("side", ["main", "bitten"])
def test_play_that_an_adoption_reaches_makes_its_preview_stale(club, bitten, side):
    advance = club.all("actions")[-1]["id"]
    _, accepted = preview_adoption(bitten, changes=[dice(advance, {"infection:vex": [1], "decay:vex": [6]})])
    club.on(side).act("survivor.wound", survivor="vex")
    head = club.head
    assert (bitten.post("adopt", accepted, 409)["code"], club.head) == ("preview_stale", head)


def test_an_adoption_asks_for_the_tables_dice_and_takes_them(club, bitten):
    needs = bitten.post("adopt", {"missing_dice": "ask"}, 422)["needs"]
    bitten.post("adopt", {"missing_dice": "ask", "changes": [dice(needs["action"], {needs["roll"]: [3, 6]})]})
    assert (rolls_of(club), status(club)) == ([(60, 3), (120, 6)], "alive")


def test_an_adoption_takes_no_other_change(club, bitten):
    bitten.post("adopt", {"changes": [drop(club.all("actions")[-1]["id"])]}, 422)
    assert list(bitten.post("adopt", {"changes": [dice("nothing", {})]}, 422)["errors"]) == [
        "changes.0.action"
    ]


@pytest.mark.parametrize("side", ["main", "other"])
def test_play_that_arrives_while_an_adoption_is_worked_out_is_not_dropped(club, monkeypatch, side):
    fork = club.fork("other")
    fork.act("battle.start", battle="maybe", survivors=["vex"])
    who = "vex" if side == "main" else "orla"
    sheet = {"battle": "real", "rows": [{"survivor": who, "kills": 2}]}
    meanwhile(monkeypatch, club, lambda other: other.on(side).act("battle.report", **sheet))
    fork.post("adopt")
    assert club.get("battles/real")["kills"] == {who: 2}


def test_what_the_branch_edited_is_not_lost_unseen_where_the_parent_has_skipped_it(club):
    bitten = bite(club)
    treated = club.act("infection.treat", survivor="vex", modifier=1)["action"]
    edited = club.fork("edited", changes=[replace(treated, "infection.treat", survivor="vex", modifier=2)])
    untouched = club.fork("untouched")
    club.correct(drop(bitten), on_conflict="skip")
    assert untouched.post("adopt")["skipped"] == []
    assert [each["action"] for each in edited.post("adopt", expect=409)["skipped"]] == [treated]


def test_what_an_adopted_branch_lacked_stays_out_of_later_adoptions(club):
    at = club.act("note", text="a")["head"]
    lacked = club.act("note", text="b")["action"]
    whole, edited = club.fork("whole"), club.fork("edited", changes=[replace(lacked, "note", text="B")])
    club.fork("early", at=at).post("adopt", {"on_conflict": "skip"})
    whole.post("adopt")
    assert (texts(club), edited.post("adopt", expect=409)["code"]) == (["a"], "parent_corrected")


def note_at(minute, text):
    return {"op": "insert", "time": minute, "with": {"type": "note", "text": text}}


@pytest.mark.parametrize(("ours", "theirs"), [(70, 130), (130, 70), (70, 70)])
def test_both_may_put_something_into_the_same_advance(club, ours, theirs):
    bite(club)
    wait(club, 3, 2, 3, 4)
    fork = club.fork("other", changes=[note_at(theirs, "theirs")])
    [added] = club.correct(note_at(ours, "ours"))["added"]
    fork.post("adopt", {"missing_dice": "ask"})
    notes = {event["text"]: event["clock"] for event in club.all("events", standing="true")}
    assert (notes["Note: ours"], notes["Note: theirs"]) == (ours, theirs)
    club.correct(drop(added["action"]), missing_dice="ask")
    assert (rolls_of(club), club.state()["clock"]) == ([(60, 2), (120, 3), (180, 4)], 180)


def test_an_advance_that_one_has_cut_takes_the_others_dice_but_not_a_new_length(club):
    bite(club)
    advance = wait(club, 3, 2, 3, 4)
    rolled = club.fork("rolled", changes=[dice(advance, {"infection:vex": [5, 3, 5]})])
    shorter = club.fork("shorter", changes=[replace(advance, "clock.advance", hours=2)])
    club.correct(note_at(70, "ours"))
    assert shorter.post("adopt", expect=409)["code"] == "parent_corrected"
    rolled.post("adopt", {"missing_dice": "ask"})
    assert rolls_of(club) == [(60, 5), (120, 3), (180, 5)]
