"""K1 to K6: lone models moving, shooting and in a melee."""

import pytest

from tests.modes.kill_team.steps import BLUES, REDS, gap, snipe
from tests.support.skirmish import by_unit, models


@pytest.mark.rule("K1")
def test_models_stand_alone_so_a_hit_falls_on_the_one_picked(start):
    play = start()
    play.do(".shoot", "gunner", target="boy-3", range=20, dice={"to_hit": [4] * 4, "to_wound": [2] * 4})
    assert {unit.id: unit.count for unit in play.state.of_side("blues")} == {
        "nob": 1,
        "boy": 1,
        "boy-2": 1,
        "boy-3": 0,
        "boy-4": 1,
    }


@pytest.mark.rule("K1", "M2")
@pytest.mark.parametrize(("inches", "rolls"), [(6, [(1, 5)]), (6.5, [])])
def test_wargear_reaches_friends_within_6_and_feel_no_pain_is_5_up(start, inches, rolls):
    play = start(blues=[*BLUES, models("Dok", aura=["feel no pain"])])
    snipe(play, near=[gap("dok", "boy", inches)], feel_no_pain=[5] * len(rolls))
    assert (play.rolls("feel_no_pain"), play["boy"].count) == (rolls, len(rolls))


@pytest.mark.rule("M2")
@pytest.mark.parametrize(("s", "rolled"), [(5, True), (6, False)])
def test_only_instant_death_beats_feel_no_pain(start, s, rolled):
    gun = {"name": "gun", "type": "assault", "range": 24, "s": s, "ap": 1}
    play = start([*REDS[:2], models("Guard", 3, gun)], [BLUES[0], models("Boy", 4, rules=["feel no pain"])])
    snipe(play, feel_no_pain=[5] * rolled)
    assert play["boy"].on_table == rolled


def test_a_lone_model_is_one_whatever_its_name(start):
    play = start([*REDS, models("Hicks")])
    assert play.refused("unit.rally", "hicks").detail == "Hicks is not fleeing."


@pytest.mark.rule("K1", "K2")
def test_wargear_reaches_all_in_a_building_with_no_distance_given(start):
    play = start(blues=[*BLUES, models("Dok", aura=["feel no pain"])])
    play.next()
    for id in ("boy", "dok"):
        play.do(".enter", id, building="bunker", capacity=2)
    play.next()
    snipe(play, feel_no_pain=[5])
    assert play["boy"].on_table


@pytest.mark.rule("K2")
def test_a_run_is_always_6(start):
    assert 'run 6"' in start().do("unit.move", "guard", how="run")


@pytest.mark.rule("K2")
@pytest.mark.parametrize(
    ("way", "face", "rolls"), [("down", 3, []), ("up", 4, []), ("down", 4, [(1, 3)]), ("across", 4, [(1, 3)])]
)
def test_a_failed_initiative_test_falls_for_the_inches_rounded_down_unless_it_was_upward(
    start, way, face, rolls
):
    play = start()
    assert play.refused(".climb", "guard", way=way, inches=6.5).rule == "K2"
    told = play.do(
        ".climb", "guard", way=way, inches=4.9, dice={"initiative": [face], "to_wound": [3] * len(rolls)}
    )
    assert (play.rolls("to_wound"), play["guard"].on_table, "passed" in told) == (rolls, not rolls, face == 3)


@pytest.mark.rule("K2")
def test_a_building_holds_so_many_and_they_share_its_hits(start):
    play = start()
    play.next()
    play.do(".enter", "boy", building="bunker", capacity=3)
    for id in ("boy-2", "boy-3"):
        play.do(".enter", id, building="bunker")
    assert play.refused(".enter", "nob", building="bunker").rule == "K2"
    play.do(".leave", "boy-3")
    play.next()
    play.do(".shoot", "gunner", target="boy-2", range=20, dice={"to_hit": [4] * 4, "to_wound": [2] * 4})
    assert [play[id].count for id in ("boy", "boy-2", "boy-3")] == [0, 0, 1]


@pytest.mark.rule("K3")
def test_friends_within_3_of_a_model_shot_dead_test_or_go_to_ground(start):
    play = start()
    near = [gap("boy", "boy-2", 3), gap("boy-3", "boy", 1), gap("boy", "boy-4", 3.5), gap("boy", "gunner", 1)]
    snipe(play, near=near, leadership=[4, 4, 3, 4])
    assert [id for id, unit in play.state.units.items() if "pinned" in unit.marks] == ["boy-2"]
    play.do(
        ".shoot",
        "guard-2",
        target="boy-2",
        range=20,
        cover=5,
        dice={"to_hit": [4], "to_wound": [4], "save": [4]},
    )
    assert play.rolls("save") == [(1, 4)]


@pytest.mark.rule("K3")
def test_a_death_in_close_combat_tests_nobodys_nerve(start):
    play = start()
    play.do("unit.charge", "guard", target="boy")
    dice = by_unit(guard={"to_hit": [4, 1], "to_wound": [4], "consolidate": [1]}, boy={"to_hit": [1]})
    play.do("unit.fight", "guard", near=[gap("boy", "boy-2", 1)], dice=dice)
    assert (play["boy"].place, play["boy-2"].marks) == ("destroyed", {})


@pytest.mark.rule("K4")
@pytest.mark.parametrize(("hits", "shares"), [(1, [1]), (2, [1, 1]), (4, [2, 1, 1])])
def test_suppressing_fire_gives_each_model_one_hit_before_any_has_two(start, hits, shares):
    play = start()
    others = [{"unit": "boy-2", "inches": 3}, {"unit": "boy-3", "inches": 1}]
    dice = {"to_hit": [4] * hits + [1] * (4 - hits), "to_wound": [1] * hits}
    told = play.do(".shoot", "gunner", target="boy", range=20, suppress=others, dice=dice)
    assert ([count for count, _ in play.rolls("to_wound")], "on Boy:" in told) == (shares, True)


@pytest.mark.rule("K4")
@pytest.mark.parametrize(("unit", "inches"), [("gunner", 3.5), ("guard", 1)])
def test_suppressing_fire_takes_several_shots_and_reaches_3(start, unit, inches):
    assert (
        start()
        .refused(".shoot", unit, target="boy", range=20, suppress=[{"unit": "nob", "inches": inches}])
        .rule
        == "K4"
    )


@pytest.mark.rule("K5")
def test_a_counter_charge_is_within_3_of_a_charger_and_on_one_leadership_test(start):
    play = start()
    assert play.refused(".counter_charge", "boy-2", target="guard", inches=1).rule == "K5"
    play.do("unit.charge", "guard", target="boy")
    assert play.refused(".counter_charge", "boy-2", target="guard", inches=3.5).rule == "K5"
    play.do(".counter_charge", "boy-2", target="guard", inches=3, dice={"leadership": [4, 4]})
    assert "has tried" in play.refused(".counter_charge", "boy-2", target="guard", inches=3).detail
    play.do(".counter_charge", "boy-3", target="guard", inches=3, dice={"leadership": [3, 4]})
    assert play["guard"].foes == ("boy", "boy-3")


@pytest.mark.rule("K5", "K6")
@pytest.mark.parametrize(("rules", "attacks"), [([], 1), (["counter-attack"], 2)])
def test_charging_counter_charging_and_outnumbering_each_count_a_wound(start, rules, attacks):
    play = start(blues=[BLUES[0], models("Boy", 4, rules=rules)])
    play.do("unit.charge", "guard", target="boy")
    play.do(".counter_charge", "boy-2", target="guard", inches=3, dice={"leadership": [1, 1]})
    dice = by_unit(
        guard={"to_hit": [1, 1], "leadership": [3, 3]}, boy={"to_hit": [1]}, boy_2={"to_hit": [1] * attacks}
    )
    told = play.do("unit.fight", "guard", dice=dice)
    assert "goes to Blues, 2 to 1. Guard: morale test passed, with 6 against 6." in told


@pytest.mark.rule("K6", "M1")
def test_a_fearless_loser_takes_no_wounds_for_it_here(start):
    play = start(blues=[BLUES[0], models("Boy", 4, rules=["fearless"])])
    play.do("unit.charge", "guard", target="boy")
    assert "goes to Reds, 1 to 0" in play.do(
        "unit.fight", "guard", dice=by_unit(guard={"to_hit": [1, 1]}, boy={"to_hit": [1]})
    )
    assert play["boy"].count == 1


@pytest.mark.rule("K3")
def test_a_kill_that_names_nobody_near_reminds_the_table_of_nerve(start):
    play = start()
    snipe(play)
    assert play.game.last.warnings == ['Any friend within 3" of Boy must test their nerve.']
    play.do(".nerve", "boy-2", dice={"leadership": [4, 4]})
    play.do(".nerve", "boy-3", dice={"leadership": [4, 4]}, near=[gap("boy-3", "nob", 6)])
    assert ["pinned" in play[id].marks for id in ("boy-2", "boy-3")] == [True, False]
    assert play.refused(".nerve", "boy-2").rule == "K3"
    for id, melee in ("boy-3", False), ("boy-4", True):
        play.do("unit.wound", id, by="gunner", melee=melee)
        assert bool(play.game.last.warnings) != melee


@pytest.mark.rule("K3")
def test_there_is_no_reminder_once_the_nearest_friend_has_been_measured(start):
    snipe(play := start(), near=[gap("boy", "boy-2", 4)])
    assert play.game.last.warnings == []
