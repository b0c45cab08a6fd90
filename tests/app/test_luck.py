import pytest

from app.services.states import LUCK
from events.log.branches import branch_at
from events.log.history import History
from tests.support.random_play import random_requests

SHOT = {"shooter": "vex", "weapon": "autogun", "target": "mob", "range": 20}


@pytest.fixture
def armed(club):
    club.act("survivor.add", id="vex", name="Vex", weapons=["autogun"], player="Ana")
    club.act("zombies.add", id="mob", stage="necrotic", count=9)
    return club


def main_of(tracker):
    [(key,)] = tracker.db.rows("SELECT key FROM branches")
    return History(tracker.db, branch_at(tracker.db, key))


def test_luck_is_passes_less_the_passes_expected_and_a_zombies_dice_are_nobodys(armed):
    armed.act("shoot", **SHOT, shots=2, dice={"to_hit": [4, 5], "to_wound": [5, 2], "save": [6]})

    luck = armed.as_("viewer").get("luck")

    # Two dice at 4+ and two at 5+.
    expected, variance = 2 / 2 + 2 / 3, 2 / 4 + 2 * 2 / 9
    assert luck["survivors"]["vex"]["table"] == {
        "dice": 4,
        "tests": 4,
        "passed": 3,
        "expected": pytest.approx(expected),
        "luck": pytest.approx(3 - expected),
        "sigmas": pytest.approx((3 - expected) / variance**0.5),
        "pips": 16,
        "expected_pips": 14,
        "faces": [0, 1, 0, 1, 2, 0],
    }
    assert luck["players"]["Ana"]["table"] == luck["survivors"]["vex"]["total"]
    assert list(luck["survivors"]) == ["vex"]


def test_table_and_server_dice_are_kept_apart(armed):
    armed.act("shoot", **SHOT, shots=2, dice={"to_hit": [1]})

    vex = armed.get("luck")["survivors"]["vex"]

    assert (vex["table"]["dice"], vex["table"]["luck"]) == (1, -0.5)
    assert vex["total"]["dice"] - 1 == vex["server"]["dice"] >= 1


def test_dice_stay_with_whoever_played_the_survivor_then(armed):
    armed.act("shoot", **SHOT, dice={"to_hit": [1]})
    armed.act("survivor.update", survivor="vex", player="Bo")
    armed.act("shoot", **SHOT, dice={"to_hit": [2]})

    players = armed.get("luck")["players"]

    assert {name: row["total"]["pips"] for name, row in players.items()} == {"Ana": 1, "Bo": 2}


def test_the_roll_that_turns_a_survivor_is_their_last(armed):
    armed.act("survivor.bite", survivor="vex")
    armed.act("clock.advance", hours=1, dice={"infection:vex": [1], "decay:vex": [6]})
    armed.act("survivor.add", id="orla", name="Orla")
    armed.act("shoot", **SHOT | {"target": "orla"}, dice={"to_hit": [2]})

    assert armed.get("luck")["survivors"]["vex"]["total"]["faces"] == [1, 0, 0, 0, 0, 0]


def test_luck_follows_corrections_and_can_be_read_in_the_past(armed):
    shot = armed.act("shoot", **SHOT, dice={"to_hit": [1]})
    armed.act("clock.advance", hours=1)
    armed.act("shoot", **SHOT, dice={"to_hit": [2]})
    armed.correct({"op": "dice", "action": shot["action"], "dice": {"to_hit": [3]}})

    def pips(**when):
        return armed.get("luck", **when)["survivors"]["vex"]["total"]["pips"]

    assert (pips(), pips(at=shot["head"]), pips(time=30)) == (5, 1, 3)


def test_luck_from_a_snapshot_is_that_of_a_plain_fold_without_the_earlier_events(club, tracker, monkeypatch):
    requests = random_requests(3, 120)
    club.post("batches", {"actions": requests[:80]})
    states, history = tracker.states_of(LUCK), main_of(tracker)
    with tracker.db.write():
        states.save(history.branch.key, history.head, LUCK.freeze(states.at(history)))
    club.post("batches", {"actions": requests[80:]})
    whole = states.plain(main_of(tracker), club.head)
    states.forget()
    read, logged = [], History.logged
    monkeypatch.setattr(History, "logged", lambda self, *span: read.append(span[0]) or logged(self, *span))

    assert states.at(main_of(tracker)) == whole
    assert whole.survivors and read == [history.head + 1]
    assert LUCK.thaw(b"damaged") is None
