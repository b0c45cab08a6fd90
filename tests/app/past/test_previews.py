"""What a preview showed is what is stored."""

import pytest

from app.services.redoing import PendingRedo
from tests.support.past import bite, dice, drop, insert, preview, rolls_of, status, store, wait


@pytest.fixture
def forgotten(club):
    """A bite, after which the server has a day of rolls to make."""
    return insert(wait(club, 24), "survivor.bite", survivor="vex")


def rollers(club):
    return [roll["by"] for event in club.all("events", standing="true") for roll in event["dice"]]


def test_a_previews_dice_are_stored_and_count_as_the_servers(club, forgotten):
    shown = preview(club, forgotten)
    stored = store(club, shown, forgotten, missing_dice="ask")
    assert (stored["changed"], stored["new_dice"]) == (shown["changed"], shown["new_dice"])
    assert [face for _, face in rolls_of(club)] == shown["new_dice"][0]["dice"]["infection:vex"]
    assert set(rollers(club)) == {"server"}


def test_another_preview_and_a_what_if_keep_the_dice(club, forgotten):
    shown = preview(club, forgotten)
    assert [preview(club, forgotten, new_dice=shown["new_dice"]) for _ in range(5)] == [shown] * 5
    what_if = club.fork("same", changes=[forgotten], new_dice=shown["new_dice"], expect=shown["digest"])
    assert what_if.state() | {"seq": 0} == shown["state"] | {"seq": 0}
    refused = club.post(f"{club.c}/branches", {"changes": [forgotten], "expect": "other"}, 409)
    assert refused["code"] == "preview_stale"


def test_the_tables_dice_go_before_a_previews(club, forgotten):
    advance = forgotten["before"]
    changes = forgotten, dice(advance, {"infection:vex": [2]})
    store(club, preview(club, *changes, new_dice=[dice(advance, {"infection:vex": [5, 6]})]), *changes)
    assert (rolls_of(club), rollers(club)) == ([(60, 2), (120, 6)], ["table", "server"])


def test_new_dice_never_overrule_a_recorded_die(club):
    bitten = bite(club)
    advance = wait(club, 1, 1, decay=2)
    reply = club.correct(insert(bitten, "note", text="a"), new_dice=[dice(advance, {"infection:vex": [6]})])
    assert (reply["new_dice"], rolls_of(club)) == ([], [(60, 1)])


def test_a_face_that_the_die_lacks_is_not_taken_from_new_dice(club, forgotten):
    impossible = [dice(forgotten["before"], {"infection:vex": [7]})]
    assert (
        club.correct(forgotten, new_dice=impossible, missing_dice="ask", expect=422)["code"] == "dice_needed"
    )


def test_play_that_the_change_does_not_reach_makes_no_preview_stale(club):
    change = drop(bite(club))
    shown = preview(club, change)
    bite(club, "orla")
    played = club.act("zombies.destroy", zombies="mob", count=1, by="vex")
    assert store(club, shown, change)["head"] > played["head"]
    assert (status(club), status(club, "orla")) == ("alive", "infected")


@pytest.mark.parametrize("at_the_lock", [False, True])
def test_play_that_the_change_reaches_makes_its_preview_stale(club, monkeypatch, at_the_lock):
    change, get_ready = drop(bite(club)), PendingRedo.get_ready
    shown = preview(club, change)
    if at_the_lock:
        monkeypatch.setattr(PendingRedo, "get_ready", lambda work: (get_ready(work), wait(club, 1, 3)))
    else:
        wait(club, 1, 3)
    assert store(club, shown, change, status=409)["code"] == "preview_stale"
    assert status(club) == "infected"
