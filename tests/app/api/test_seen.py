"""An action that was meant for the moment that its sender saw."""

import pytest

NEXT = {"type": "turn.next", "battle": "docks"}


@pytest.fixture(autouse=True)
def battle(club):
    club.act("battle.start", battle="docks", scribes=["Ann", "Bo"])


def turn(club):
    return club.state()["battles"]["docks"]["turn"]


def test_two_who_end_the_turn_together_end_one_turn(club):
    path = f"actions?seen={club.head}"
    club.as_("player", "Ann").post(path, NEXT)
    refusal = club.as_("player", "Bo").post(path, NEXT, 409)
    assert (refusal["code"], refusal["detail"][:12], turn(club)) == ("already_done", "Ann has done", 2)
    club.post(f"{path}&preview=true", NEXT, 409)
    club.post(f"actions?seen={club.head}", NEXT)
    assert turn(club) == 3


def test_other_play_and_other_battles_are_no_hindrance(club):
    seen = club.head
    club.act("note", battle="docks", text="Rain.")
    club.act("battle.start", battle="mall")
    club.act("turn.next", battle="mall")
    club.post(f"actions?seen={seen}", NEXT)
    assert turn(club) == 2


def test_a_turn_that_a_correction_wrote_out_again_or_dropped_is_no_repeat(club):
    note = club.act("note", battle="docks", text="Rain.")["action"]
    club.post("actions", NEXT)
    seen = club.head
    slip = club.post("actions", NEXT)["action"]
    club.correct({"op": "drop", "action": note}, {"op": "drop", "action": slip})
    club.post(f"actions?seen={seen}", NEXT)
    assert turn(club) == 3
