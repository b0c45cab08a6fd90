"""Moves, turns, and finding an action's battle."""

import pytest

from tests.support.skirmish import Skirmish, models


@pytest.mark.rule("M2")
@pytest.mark.parametrize(
    ("rules", "fields", "dice", "told"),
    [
        ([], {}, [], 'move 6"'),
        ([], {"difficult": True}, [2, 5], 'move 5"'),
        (["slow and purposeful"], {}, [4, 1], 'move 4"'),
        (["jump"], {"how": "jump"}, [], 'jump 12"'),
        ([], {"how": "run"}, [3], 'run 3"'),
    ],
)
def test_a_move_goes_as_far_as_the_units_rules_and_dice_say(duel, rules, fields, dice, told):
    play = duel(models(rules=rules), models())
    assert told in play.do("unit.move", "reds", dice={"move": dice}, **fields)
    assert play.view["units"]["reds"]["models"]["guard"]["rules"] == [
        rule.replace(" ", "_") for rule in rules
    ]


@pytest.mark.rule("M2")
def test_only_the_fleet_charge_after_running(duel):
    play = duel(models(), models(rules=["fleet"]))
    play.do("unit.move", "reds", how="run", dice={"move": [1]})
    assert "Reds have run" in play.refused(".charge", "reds", target="blues").detail
    play.next()
    play.do("unit.move", "blues", how="run", dice={"move": [1]})
    assert 'falls short, at 6"' in play.do(".charge", "blues", target="reds", distance=6.5)


@pytest.mark.rule("M2")
def test_a_deep_strike_scatters_2d6_and_allows_no_charge(game):
    play = Skirmish(game, "zombie-night", models(rules=["deep strike"]))
    told = play.do(
        "unit.move", "reds", how="deep_strike", dice={"scatter": [6], "distance": [2, 6], "direction": [3]}
    )
    assert '8" off the mark' in told
    assert "only just arrived" in play.refused("unit.charge", "reds", target="zombies-1").detail


def test_an_action_out_of_turn_or_from_another_game_is_refused_with_the_reason(duel):
    play = duel(models(), models("B", 1, "lasgun"))
    play.game.survivor("vex", "autogun")
    early = play.refused("unit.shoot", "blues", target="reds", range=5)
    assert (early.code, early.detail) == ("out_of_turn", "It is the turn of Reds, not of Blues.")
    foreign = play.refused("kill-team.climb", "reds", way="up", inches=2)
    assert (foreign.code, "Night of the Living Damned" in foreign.detail) == ("wrong_mode", True)
    plain = play.refused("shoot", battle="b", shooter="vex", weapon="autogun", target="vex", range=1)
    assert "Use “Shoot unit” instead" in plain.detail
    assert "Use “Charge enemy” instead" in play.refused("unit.charge", "reds", target="blues").detail
    play.do("unit.shoot", "blues", target="reds", range=20, force=True, dice={"to_hit": [1]})
    assert play.game.last.record.waived == ("It is the turn of Reds, not of Blues.",)


def test_a_roll_off_is_rolled_again_by_those_who_tie(game):
    play = Skirmish(game, "living-damned", models(), models(), models(), begin=False)
    play.do("game.begin", dice={"roll_off": [2, 5, 2, 1, 6]})
    assert play.view["order"] == ["blues", "greens", "reds", "lord"]


def test_a_unit_names_its_battle_unless_two_could_be_meant(game):
    play = Skirmish(game, "zombie-night", models())
    game.do("battle.start", battle="other", mode="zombie-night")
    play.do("unit.move", "reds")
    assert game.last.battle == "b"
    assert game.refused("game.begin").field == "battle"
    assert play.refused("unit.shoot", "reds", target="nobody", range=1).field == "target"


@pytest.mark.parametrize("weapon", ["death ray", {"name": "death ray", "type": "heavy", "s": 9}])
def test_a_weapon_without_figures_is_refused_by_its_place_in_the_team(game, weapon):
    refusal = Skirmish(game, "zombie-night", begin=False).refused(
        "team.add", name="X", models=[models("A", 1, weapon)]
    )
    assert refusal.field.startswith("models.0.weapons.0")


@pytest.mark.rule("M2")
def test_a_unit_moves_at_the_pace_of_its_slowest(duel):
    assert 'move 5"' in duel([models("A"), models("Squat", profile={"move": 5})], models()).do(
        "unit.move", "reds"
    )


@pytest.mark.rule("M1")
def test_a_fleeing_unit_takes_no_test_under_fire_and_falls_back_once_in_its_turn(duel):
    play = duel(models("A", 1, "lasgun"), models("B", 4))
    shot = {"target": "blues", "range": 20}
    kills, breaks = {"to_hit": [4], "to_wound": [4]}, {"leadership": [6, 6], "fall_back": [1, 1]}
    play.do("unit.shoot", "reds", **shot, dice=kills | breaks)
    play.do("unit.shoot", "reds", **shot, force=True, dice=kills)
    play.next()
    assert play.refused(".escape", "blues").rule == "N10"
    play.do("unit.rally", "blues", dice=breaks)
    assert play.refused("unit.rally", "blues").rule == "M1"
