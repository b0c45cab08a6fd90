import pytest


def test_a_free_roll_is_logged_with_its_dice_and_can_be_corrected(club):
    player = club.as_("player", "Ann")
    reply = player.act("roll", expression="2d6 + 1", label="The pharmacy", dice={"roll": [3, 5]})
    assert reply["events"][0]["text"] == "The pharmacy: 9 on 2D6+1 (3, 5)."
    club.correct({"op": "dice", "action": reply["action"], "dice": {"roll": [6]}})
    assert [
        each["data"]["total"]
        for each in club.all("events", type="dice.rolled", standing="true")
        if "total" in each["data"]
    ] == [12]


def test_a_free_roll_asks_for_its_dice_and_checks_their_faces(club):
    needs = club.act("roll", expression="3D10", label="Loot", missing_dice="ask", expect=422)["needs"]
    assert (needs["roll"], needs["count"], needs["sides"]) == ("roll", 3, 10)
    assert (
        "dice.roll"
        in club.act("roll", expression="D3", label="Loot", dice={"roll": [4]}, expect=422)["errors"]
    )


@pytest.mark.parametrize(
    "expression", ["", "2D", "D1", "0D6", "21D6", "2D6+", "2D6*2", "D6\n", -1, 1.5, True]
)
def test_a_bad_dice_expression_names_its_field(club, expression):
    assert list(club.act("roll", expression=expression, label="Loot", expect=422)["errors"]) == ["expression"]


@pytest.mark.rule("Z8")
def test_locations_show_the_mix_that_holds_at_any_minute(club):
    club.act("location.add", name="The lab", shifts=[{"after_days": 2, "mix": {"putrid": 1}}])
    club.act("clock.advance", days=3)
    [before], [after] = club.all("locations", time=2879), club.all("locations", time=2880)
    assert (before["id"], before["mix_now"]) == ("the-lab", {"fresh": 1, "necrotic": 2, "putrid": 1})
    assert after["mix_now"] == {"putrid": 1}


def test_a_player_draws_on_the_stash_for_their_own_survivor_but_cannot_stock_it(club):
    club.act("survivor.add", name="Vex", player="Ann")
    club.act("stash.add", weapon="autogun")
    club.as_("player", "Bo").act("stash.take", survivor="vex", weapon="autogun", expect=403)
    ann = club.as_("player", "Ann")
    ann.act("stash.add", weapon="boltgun", expect=403)
    ann.act("stash.take", survivor="vex", weapon="autogun")
    assert list(club.state()["survivors"]["vex"]["weapons"]) == ["autogun"]


def test_a_wait_for_a_roll_that_a_correction_removes_leaves_the_clock_alone(club):
    club.act("survivor.add", name="Vex")
    club.act("zombies.add", id="mob", stage="fresh")
    bite = club.act("survivor.bite", survivor="vex")["action"]
    club.act("clock.advance", until="roll", dice={"infection:vex": [3]})
    club.correct({"op": "drop", "action": bite})
    assert (club.state()["clock"], club.state()["zombies"]["mob"]["stage"]) == (0, "fresh")


def test_a_zombies_turn_asks_for_each_die_and_its_moves_show_in_the_replay(club):
    club.act("survivor.add", name="Vex")
    club.act("battle.start", battle="docks")
    club.act("model.place", model="vex", at={"x": 0, "y": 20})
    club.act("zombies.add", battle="docks", id="mob", stage="necrotic", at={"x": 0, "y": 0})
    dice = {}
    for roll in ("wind_direction", "wind", "shamble:mob"):
        needs = club.act("zombies.turn", battle="docks", dice=dice, missing_dice="ask", expect=422)["needs"]
        assert needs["roll"] == roll
        dice[roll] = [4] * needs["count"]
    club.act("zombies.turn", battle="docks", dice=dice, missing_dice="ask")
    assert club.all("battles/docks/replay")[-1]["changes"] == [
        {"path": "/world/positions/mob/y", "a": 0, "b": 4}
    ]
