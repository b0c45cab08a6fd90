"""Inserting at a campaign minute."""

import pytest

from app.services.redoing import PendingRedo
from tests.support.past import (
    bite,
    dice,
    drop,
    insert,
    insert_at,
    preview,
    requests,
    restore,
    rolls_of,
    status,
    store,
    wait,
)

ASK = {"missing_dice": "ask"}


def note(minute, text="Forgotten"):
    return insert_at(minute, "note", text=text)


def course(club):
    """The notes, and the minutes at which the clock stopped, in order."""
    events = club.all("events", standing="true")
    kept = (each for each in events if each["type"] in ("note.added", "clock.advanced"))
    return [each["data"].get("text", each["clock"]) for each in kept]


def added(reply):
    [only] = reply["added"]
    return only["action"]


def test_an_advance_is_split_keeps_its_dice_and_is_whole_again_once_the_insert_is_dropped(club):
    bite(club)
    wait(club, 4, 2, 3, 4, 5)
    club.act("note", text="Later")
    original = club.story(), requests(club)
    for _ in range(2):
        reply = club.correct(note(150), **ASK)
        assert (course(club), reply["changed"]) == ([150, "Forgotten", 240, "Later"], [])
        assert rolls_of(club) == [(60, 2), (120, 3), (180, 4), (240, 5)]
        back = club.correct(drop(added(reply)), **ASK)
        assert (club.story(), requests(club)) == original
        assert (len(back["dropped"]), back["changed"]) == (1, [])
    club.correct(restore(added(reply)), **ASK)
    assert course(club) == [150, "Forgotten", 240, "Later"]


@pytest.mark.parametrize(
    ("minute", "expected"),
    [
        (0, ["Forgotten", 60, "a", 120, "b"]),
        (60, [60, "a", "Forgotten", 120, "b"]),
        (120, [60, "a", 120, "b", "Forgotten"]),
    ],
)
def test_it_comes_after_whatever_had_happened_by_that_minute(club, minute, expected):
    for text in "ab":
        wait(club, 1)
        club.act("note", text=text)
    club.correct(note(minute))
    assert course(club) == expected


def test_a_roll_at_that_very_minute_comes_first(club):
    bite(club)
    wait(club, 2, 6)
    assert (
        club.correct(insert_at(60, "infection.treat", survivor="vex", modifier=1), expect=409)["rule"] == "I4"
    )


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("order", ["abcd", "dbca", "badc"])
def test_several_inserts_in_one_advance_are_dropped_one_by_one(club, order, together):
    wait(club, 10)
    original, minutes = requests(club), {"a": 100, "b": 200, "c": 200, "d": 300}
    changes = [note(minutes[text], text) for text in order]
    for batch in [changes] if together else [[each] for each in changes]:
        club.correct(*batch)
    ids = {each["request"].get("text"): each["id"] for each in club.all("actions")}
    assert course(club) == [100, "a", 200, "b", "c", 300, "d", 600]
    for text, left in zip(
        "bdac", ([100, "a", 200, "c", 300, "d"], [100, "a", 200, "c"], [200, "c"], []), strict=True
    ):
        club.correct(drop(ids[text]))
        assert course(club) == [*left, 600]
    assert requests(club) == original


def test_an_insert_that_is_restored_finds_an_earlier_one_before_it(club):
    wait(club, 10)
    late = added(club.correct(note(300, "late")))
    club.correct(drop(late))
    club.correct(note(100, "early"))
    club.correct(restore(late))
    assert course(club) == [100, "early", 300, "late", 600]


def until_vex_recovers(club):
    club.act("clock.advance", until="change", dice={"infection:vex": [2, 3, 6]})


@pytest.mark.parametrize("meanwhile", [False, True])
def test_a_later_until_advance_ends_where_it_did(club, tracker, monkeypatch, meanwhile):
    get_ready = PendingRedo.get_ready
    wait(club, 1)
    bite(club)
    if meanwhile:
        monkeypatch.setattr(
            PendingRedo, "get_ready", lambda work: (until_vex_recovers(club), get_ready(work))
        )
    else:
        until_vex_recovers(club)
    # Orla recovers at minute 90, where that advance would now stop.
    change = insert_at(30, "survivor.bite", survivor="orla")
    monkeypatch.setattr(tracker, "chance", lambda _: 6)
    reply = club.correct(change)
    monkeypatch.undo()
    assert (course(club), rolls_of(club, "orla")) == ([30, 60, 240], [(90, 6)])
    club.correct(drop(added(reply)), **ASK)
    assert (course(club), requests(club)[-1]["until"]) == ([60, 240], "change")


@pytest.mark.parametrize(("keep_times", "ends"), [(True, 180), (False, 60)])
def test_an_insert_before_an_action_holds_later_advances_if_asked(
    club, tracker, monkeypatch, keep_times, ends
):
    first = bite(club)
    until_vex_recovers(club)
    monkeypatch.setattr(tracker, "chance", lambda _: 6)
    reply = club.correct(insert(first, "survivor.bite", survivor="orla") | {"keep_times": keep_times})
    assert course(club) == [ends]
    club.correct(drop(added(reply)), **ASK)
    assert (course(club), requests(club)[-1]["until"]) == ([180], "change")


@pytest.mark.parametrize(("minute", "cut"), [(30, [30]), (60, [])])
def test_an_adopted_insert_moves_no_game_that_the_parent_has_played_since(
    club, tracker, monkeypatch, minute, cut
):
    wait(club, 1)
    late = club.fork("late", changes=[insert_at(minute, "survivor.bite", survivor="orla")])
    bite(club)
    until_vex_recovers(club)
    # Orla recovers at her first roll, where that advance would now stop.
    monkeypatch.setattr(tracker, "chance", lambda _: 6)
    reply = late.post("adopt")
    assert (course(club), rolls_of(club, "orla")) == ([*cut, 60, 240], [(minute + 60, 6)])
    club.correct(drop(added(reply)), **ASK)
    assert (course(club), requests(club)[-1]["until"]) == ([60, 240], "change")


def test_an_adopted_branch_that_passed_time_loses_none_of_the_parents_advances(club):
    wait(club, 1)
    late = club.fork("late", changes=[note(30)])
    wait(late, 10)
    bite(club)
    until_vex_recovers(club)
    late.post("adopt")
    assert course(club) == [30, "Forgotten", 60, 660, 840]


def test_a_forgotten_game_is_previewed_takes_the_tables_dice_and_credits_only_those_named(club):
    advance = wait(club, 24)
    game = insert_at(
        600, "battle.report", result="victory", survivors=["vex"], rows=[{"survivor": "vex", "bites": 1}]
    )
    assert [each["action"] for each in preview(club, game)["new_dice"]] == [advance]
    changes = game, dice(advance, {"infection:vex": [3, 6]})
    store(club, preview(club, *changes), *changes)
    assert (rolls_of(club), status(club), club.state()["clock"]) == ([(660, 3), (720, 6)], "alive", 1440)
    assert club.all("battles")[0]["survivors"] == ["vex"]


def test_a_what_if_inserts_at_a_minute_and_its_adoption_can_be_dropped_whole(club):
    wait(club, 2)
    original = requests(club)
    inserted = added(club.post(f"{club.c}/branches", {"id": "late", "changes": [note(30)]}))
    club.on("late").post("adopt")
    assert course(club) == [30, "Forgotten", 120]
    club.correct(drop(inserted))
    assert requests(club) == original


def test_a_future_time_or_one_with_before_is_refused(club):
    advance = wait(club, 1)
    for change in (note(61), note(-1), note(30) | {"before": advance}):
        assert list(club.correct(change, expect=422)["errors"]) == ["changes.0.time"]
