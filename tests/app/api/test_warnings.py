"""What is accepted but probably a slip is said in the reply, and kept out of the log."""

import pytest

SHOT = {"type": "shoot", "shooter": "vex", "weapon": "autogun", "target": "mob", "range": 3}
MISS = SHOT | {"dice": {"to_hit": [1]}}
LOCKED = ["Vex is locked in close combat, and may not shoot."]


@pytest.fixture(autouse=True)
def locked(club):
    club.act("survivor.add", name="Vex", weapons=["autogun"])
    club.act("battle.start", battle="docks")
    club.act("zombies.add", battle="docks", id="mob", stage="necrotic")
    attacks = [{"attacker": "mob", "target": "vex"}]
    assert club.act("fight", attacks=attacks, dice={"to_hit:mob": [1]})["warnings"] == []


def test_an_action_a_batch_and_their_previews_warn(club):
    preview = {"preview": "true"}
    assert club.post("actions", MISS, 200, query=preview)["warnings"] == LOCKED
    assert club.post("batches", {"actions": [MISS, MISS]}, 200, query=preview)["warnings"] == LOCKED
    assert club.post("actions", MISS)["warnings"] == LOCKED
    assert club.post("batches", {"actions": [MISS]})["warnings"] == LOCKED
    assert LOCKED[0] not in str(club.all("events"))


def test_a_repeated_request_is_warned_again_and_lands_once(club):
    first, second = (club.post("actions", MISS, headers={"Idempotency-Key": "once"}) for _ in range(2))
    assert (second["warnings"], second["action"]) == (LOCKED, first["action"])


def test_a_correction_warns_of_the_action_that_it_gives_and_not_of_those_that_it_redoes(club):
    note = club.act("note", text="Dusk")["action"]
    shot = club.post("actions", MISS)["action"]
    assert club.post("corrections", {"changes": [{"op": "drop", "action": note}]})["warnings"] == []
    change = {"op": "replace", "action": shot, "with": MISS | {"range": 4}}
    assert club.post("corrections", {"changes": [change]})["warnings"] == LOCKED
