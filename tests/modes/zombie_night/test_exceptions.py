"""Zombie Night's rules at their limits, and with more than one helicopter."""

import pytest
from msgspec.structs import astuple

from tests.modes.zombie_night.steps import GUARD, STILL, earn, place, zombies_turn
from tests.support.skirmish import Skirmish, by_unit, models

rule = pytest.mark.rule


@rule("H2", "H6")
def test_a_squad_at_another_helicopter_neither_holds_up_a_flight_nor_draws_its_boss(game):
    play = Skirmish(game, "zombie-night", begin=False, zombie_squads=0)
    for name in "abcdef":
        play.do("team.add", name=name, models=[GUARD])
    play.do("game.begin", dice={"roll_off": [6, 5, 4, 3, 2, 1]})
    play.do(".position", "a", inches=2, helicopter=2)
    play.next(6, **STILL)
    assert (play["boss-1"].foes, play["boss-2"].foes) == ((), ("a",))
    play.do("unit.wound", "boss-2", wounds=3)
    place(play, b=2)
    assert "Victory to a" in play.next()


@rule("H3")
def test_a_squad_near_the_helicopter_cannot_fire_first_at_one_that_is_not(play):
    place(play, reds=10)
    assert play.refused("unit.shoot", "reds", target="blues", range=20).rule == "H3"


@rule("H3")
def test_a_squad_keeps_its_own_cover_and_is_not_safe_from_its_own_blast(game):
    play = Skirmish(game, "zombie-night", models("Gunner", 9, "frag missile"), GUARD)
    play.do("unit.shoot", "reds", target="zombies-1", range=20, models=1, dice={"scatter": [1]})
    play.do("blast.resolve", caught=[{"unit": "reds", "cover": 4}], dice={"to_wound": [3], "save": [3]})
    assert (play.rolls("save"), play["reds"].count) == ([(1, 4)], 8)


@rule("H4")
def test_a_squad_charges_6_inches_however_far_the_zombies_went(play):
    play.next(2, shamble=[1, 1])
    play.next()
    play.do("unit.charge", "reds", target="zombies-1", distance=6)
    assert play["reds"].foes == ("zombies-1",)


@rule("H4")
def test_a_melee_that_the_table_has_fought_is_not_fought_again_as_the_zombies_turn_ends(play):
    play.next(2, **STILL)
    play.do("unit.charge", "zombies-1", target="reds")
    play.do("unit.fight", "reds", dice=by_unit(reds={"to_hit": [1, 1]}, zombies_1={"to_hit": [1] * 10}))
    play.next()
    assert (play.rolls("to_hit:zombies-1"), play["reds"].foes) == ([], ("zombies-1",))


@rule("H5", "H8")
def test_a_squad_that_the_zombies_kill_joins_no_pool_and_earns_them_no_power_up(play):
    play.do("unit.wound", "reds", wounds=2, by="zombies-1")
    assert (play.view["pool"], play["zombies-1"].items) == (0, ())


@rule("H6")
def test_a_boss_that_is_in_a_melee_charges_nobody_else(play):
    play.do("unit.charge", "reds", target="boss-1")
    play.next()
    place(play, blues=2)
    play.next(**STILL)
    assert play["boss-1"].foes == ("reds",)


@rule("H7")
def test_a_squad_that_is_on_the_table_does_not_respawn(play):
    assert play.refused(".respawn", "reds").rule == "H7"


@rule("H8")
def test_one_ork_boy_joins_with_his_codex_figures(play):
    earn(play, 4)
    [ork] = play["reds"].members[2:]
    assert astuple(ork.profile)[:9] == (4, 2, 3, 4, 1, 2, 2, 7, 6)


@rule("H8")
@pytest.mark.parametrize(("how", "dice", "told"), [("run", {"move": [3]}, 'run 4"'), ("jump", {}, '13"')])
def test_a_speed_pack_adds_1_to_a_run_and_a_jump(game, how, dice, told):
    play = Skirmish(game, "zombie-night", models(rules=["jump"]))
    earn(play, 9, pack="zombies-1")
    play.do(".use", "reds", power_up="speed-pack")
    assert told in play.do("unit.move", "reds", how=how, dice=dice)


@rule("H8")
def test_a_chainsaw_must_roll_to_wound_the_living_and_a_1_ends_no_other_weapon(game):
    play = Skirmish(game, "zombie-night", models("Ace"), models("Boy", 1, "choppa"))
    earn(play, 6)
    play.do(".use", "reds", power_up="chainsaw")
    place(play, blues=10)
    play.do("unit.charge", "reds", target="blues")
    dice = by_unit(reds={"to_hit": [2, 2], "to_wound": [1, 1]}, blues={"to_hit": [1]})
    play.do("unit.fight", "reds", dice=dice)
    assert (play["blues"].count, play.view["units"]["blues"]["weapons"]) == (1, ["choppa"])


@rule("H8")
def test_one_wound_spends_one_medpack(play):
    for pack in ("zombies-1", "zombies-2"):
        earn(play, 7, pack=pack)
    play.do("unit.wound", "reds")
    assert play["reds"].items == ("medpack",)
    earn(play, 7)
    play.next(2, respawn=[1] * 3, **STILL)
    play.do("unit.charge", "zombies-3", target="reds")
    blows = {"to_hit": [4] + [1] * 9, "to_wound": [4]}
    play.do("unit.fight", "reds", dice=by_unit(reds={"to_hit": [1, 1]}, zombies_3=blows))
    assert (play["reds"].count, play["reds"].items) == (2, ("medpack",))


@rule("H8")
def test_zombies_cannot_charge_a_squad_in_shades(play):
    earn(play, 11)
    zombies_turn(play)
    assert play.refused("unit.charge", "zombies-1", target="reds").rule == "H8"


@rule("H9")
def test_the_blue_shell_pulls_back_the_leader_of_several(game):
    play = Skirmish(game, "zombie-night", GUARD, GUARD, GUARD)
    place(play, blues=40, greens=30)
    earn(play, 7)
    play.do(".choose", "reds", choice="blue_shell", dice={"blue_shell": [4]})
    assert [at["inches"] for at in play.view["positions"].values()] == [72, 40, 34]


@rule("H8")
def test_a_defibrillator_brings_back_a_one_off_model(play):
    play.do("unit.wound", "reds")
    earn(play, 10)
    play.do(".use", "reds", power_up="defibrillator", model="guard-2")
    assert play["reds"].count == 2


@rule("H8")
def test_duct_tape_gives_a_flamer_a_second_template(game):
    play = Skirmish(game, "zombie-night", models("Burner", 1, "flamer"))
    earn(play, 5, pack="zombies-2")
    play.do(".use", "reds", power_up="duct-tape", boost="shot")
    play.do("unit.shoot", "reds", target="zombies-1", range=6, under=2, dice={"to_wound": [1] * 4})
    assert play.rolls("to_wound") == [(4, 3)]


@rule("H7", "M3")
@pytest.mark.parametrize(("stakes", "wounds"), [("campaign", 1), ("exhibition", 2)])
def test_a_survivor_respawns_with_the_wounds_that_the_stakes_leave(game, stakes, wounds):
    play = Skirmish(game.survivor(profile={"w": 2}), "zombie-night", {"survivor": "vex"}, stakes=stakes)
    play.do("unit.wound", "reds")
    play.do(".give_up", "reds")
    play.do(".respawn", "reds")
    assert (play["reds"].members[0].wounds, game["vex"].wounds) == (wounds, wounds)
