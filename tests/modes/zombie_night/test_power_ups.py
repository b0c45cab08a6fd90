"""H8 and H9: the chart, and the choice of the last squad."""

from fractions import Fraction

import pytest

from tests.modes.zombie_night.steps import GUARD, STILL, earn, place, zombies_turn
from tests.support.odds import odds
from tests.support.skirmish import Skirmish, by_unit, models


@pytest.mark.rule("H8")
def test_only_the_last_model_of_a_squad_or_the_boss_earns_a_roll(play):
    play.do("unit.wound", "zombies-1", wounds=4, by="blues")
    for unit, wounds in (("zombies-1", 1), ("boss-1", 3), ("blues", 2)):
        play.do("unit.wound", unit, wounds=wounds, by="reds", dice={"power_up": [3, 4]})
    assert play["reds"].items == ("medpack",) * 3


@pytest.mark.rule("H8")
@pytest.mark.parametrize(
    ("roll", "order"), [(2, "towards Reds."), (11, "towards the nearest squad, ignoring Reds.")]
)
def test_bile_and_shades_steer_the_next_shamble_only(play, roll, order):
    earn(play, roll)
    assert zombies_turn(play).endswith(order)
    assert play.next(3, **STILL).endswith("towards the nearest squad.")


@pytest.mark.rule("H8")
def test_a_banana_peel_is_difficult_ground_next_turn(play):
    earn(play, 3)
    assert 'move 6"' in play.do("unit.move", "reds")
    zombies_turn(play)
    play.next()
    assert 'move 2"' in play.do("unit.move", "reds", dice={"move": [1, 2]})


@pytest.mark.rule("H8")
def test_an_ork_boy_joins_with_a_pistol_and_a_choppa(play):
    earn(play, 4)
    assert [arm.kind for arm in play["reds"].members[2].arms] == ["pistol", "melee"]


@pytest.mark.rule("H8")
@pytest.mark.parametrize(("boost", "shots", "attacks"), [("shot", 3, 1), ("attack", 2, 2)])
def test_duct_tape_gives_one_model_an_attack_or_a_shot(play, boost, shots, attacks):
    earn(play, 5)
    play.do(".use", "reds", power_up="duct-tape", model="guard", boost=boost)
    play.do("unit.shoot", "reds", target="zombies-1", range=20, dice={"to_hit": [1] * shots})
    assert [each.profile.a for each in play["reds"].members] == [attacks, 1]


@pytest.mark.rule("H8")
def test_duct_tape_gives_a_blast_weapon_a_second_marker(game):
    play = Skirmish(game, "zombie-night", models("Gunner", 1, "frag missile"))
    earn(play, 5, pack="zombies-2")
    play.do(".use", "reds", power_up="duct-tape", boost="shot")
    play.do("unit.shoot", "reds", target="zombies-1", range=20, dice={"scatter": [1, 1]})
    assert len(play.state.blasts) == 2


@pytest.mark.rule("H8")
@pytest.mark.parametrize(
    ("faces", "left", "weapons"), [([2, 2], 1, ["chainsaw", "laspistol"]), ([2, 1], 2, ["laspistol"])]
)
def test_a_chainsaw_hits_on_2_for_a_sure_wound_and_a_one_ends_it(game, faces, left, weapons):
    play = Skirmish(game, "zombie-night", models("Ace", 1, "laspistol"))
    earn(play, 6, pack="zombies-1")
    play.do(".use", "reds", power_up="chainsaw")
    play.do("unit.charge", "reds", target="boss-1")
    play.do(
        "unit.fight",
        "reds",
        dice=by_unit(reds={"to_hit": faces, "save": [5] * (3 - left)}, boss_1={"to_hit": [1] * 3}),
    )
    assert (play["boss-1"].members[0].wounds, play.view["units"]["reds"]["weapons"]) == (left, weapons)


@pytest.mark.rule("H8")
def test_each_medpack_ignores_one_wound(play):
    earn(play, 7, "blues")
    place(play, blues=10)
    dice = {"to_hit": [4, 4, 1, 1], "to_wound": [4, 4], "leadership": [1, 1]}
    play.do("unit.shoot", "reds", target="blues", range=10, dice=dice)
    assert (play["blues"].count, play["blues"].items) == (1, ())


@pytest.mark.rule("H8")
def test_the_shotgun_needs_no_bs_and_takes_a_wound_off_a_zombie_within_6(game):
    play = Skirmish(game, "zombie-night", models(profile={"bs": 0}))
    earn(play, 8, pack="zombies-2")
    play.do(".use", "reds", power_up="shotgun")
    assert '6"' in play.refused("unit.shoot", "reds", target="zombies-1", range=7).detail
    play.do("unit.shoot", "reds", target="zombies-1", range=6, cover=5, dice={"to_hit": [2]})
    assert play["zombies-1"].count == 4


@pytest.mark.rule("H8")
def test_the_shotgun_is_an_ordinary_one_against_players(play):
    earn(play, 8)
    play.do(".use", "reds", power_up="shotgun", model="guard")
    place(play, blues=10)
    play.do(
        "unit.shoot",
        "reds",
        target="blues",
        range=12,
        weapon="zombie-shotgun",
        dice={"to_hit": [4, 3], "to_wound": [3]},
    )
    assert (play.rolls("to_hit"), play.rolls("to_wound")) == ([(2, 4)], [(1, 4)])


@pytest.mark.rule("H8")
def test_one_speed_pack_is_held_and_adds_1_to_moves_and_initiative_for_a_turn(game):
    play = Skirmish(game, "zombie-night", models(profile={"i": 1, "s": 6}), zombie_squads=3)
    earn(play, 9, pack="zombies-2")
    earn(play, 9, pack="zombies-3")
    play.do(".use", "reds", power_up="speed-pack")
    assert (play["reds"].items, 'move 7"' in play.do("unit.move", "reds")) == ((), True)
    play.do("unit.charge", "reds", target="zombies-1", distance=7)
    reds = {"to_hit": [3, 1], "to_wound": [2], "feel_no_pain": [4]}
    play.do("unit.fight", "reds", dice=by_unit(reds=reds, zombies_1={"to_hit": [1] * 4}))
    play.next(respawn=[1, 1], **STILL)
    assert "hasted" not in play["reds"].marks


@pytest.mark.rule("H8")
def test_a_defibrillator_is_a_medpack_or_brings_a_model_back_with_one_wound(game):
    play = Skirmish(game.survivor("vex", profile={"w": 3}), "zombie-night", [models(), {"survivor": "vex"}])
    play.do("unit.wound", "reds", wounds=3)
    earn(play, 10, pack="zombies-1")
    earn(play, 10, pack="zombies-2")
    assert play.refused(".use", "reds", power_up="defibrillator", model="guard").rule == "H8"
    play.do(".use", "reds", power_up="defibrillator", model="vex")
    play.do(".use", "reds", power_up="defibrillator")
    assert (play["reds"].members[1].wounds, play["reds"].items) == (1, ("medpack",))
    assert (game["vex"].status, game["vex"].wounds) == ("alive", 1)


@pytest.mark.rule("H8")
@pytest.mark.parametrize(("wounds", "left"), [(1, 2), (2, 1), (3, 0)])
def test_a_medpack_ignores_a_wound_that_is_recorded_without_its_dice(play, wounds, left):
    earn(play, 7)
    play.do("unit.wound", "reds", wounds=wounds)
    assert (play["reds"].count, play["reds"].items) == (left, ())


@pytest.mark.rule("H9")
@pytest.mark.parametrize(("roll", "items", "marks"), [(6, ("medpack",), []), (12, (), ["rerolling"])])
def test_the_last_player_may_add_1_after_rolling_and_13_is_12(play, roll, items, marks):
    place(play, blues=50)
    earn(play, roll)
    play.do(".choose", "reds", choice="add_one")
    assert (play["reds"].items, list(play["reds"].marks)) == (items, marks)


@pytest.mark.rule("H9")
def test_only_the_last_player_has_the_choice_and_an_unmade_one_stands_as_rolled(play):
    place(play, blues=50)
    earn(play, 6, "blues")
    assert play.refused(".choose", "blues", choice="add_one").rule == "H9"
    earn(play, 8, pack="zombies-1")
    play.next()
    assert (play["blues"].items, play["reds"].items) == (("chainsaw",), ("shotgun",))


@pytest.mark.rule("H9")
def test_the_blue_shell_pulls_the_leader_and_its_melee_back_d6(game):
    play = Skirmish(game, "zombie-night", GUARD, GUARD, GUARD)
    place(play, reds=10, blues=11)
    play.do("unit.charge", "reds", target="blues")
    earn(play, 7, "greens")
    play.do(".choose", "greens", choice="blue_shell", dice={"blue_shell": [4]})
    assert [at["inches"] for at in play.view["positions"].values()] == [14, 15, 72]
    assert play["greens"].items == ()


@pytest.mark.rule("H8")
def test_a_defibrillator_stops_a_wound_once_the_medpacks_are_gone(play):
    earn(play, 10)
    earn(play, 7, pack="zombies-3")
    play.do("unit.wound", "reds")
    assert (play["reds"].count, play["reds"].items) == (2, ("defibrillator",))
    place(play, reds=10)
    play.next()
    shot = {"type": "unit.shoot", "unit": "blues", "target": "reds", "range": 20}
    # Each of two shots wounds 1 time in 4, and the first wound is stopped.
    assert odds(play.game.campaign, shot)["reds"][1] == Fraction(1, 16)
    play.do("unit.shoot", "blues", target="reds", range=20, dice={"to_hit": [4, 1], "to_wound": [4]})
    assert (play["reds"].count, play["reds"].items) == (2, ())


@pytest.mark.rule("H8")
@pytest.mark.parametrize(("carried", "dice"), [("lasgun", (1, 2)), ("shotgun", (2, 4))])
def test_shotgun_names_the_power_up_unless_the_squad_brought_its_own(game, carried, dice):
    play = Skirmish(game, "zombie-night", models("Guard", 1, carried))
    earn(play, 8, pack="zombies-2")
    play.do(".use", "reds", power_up="shotgun")
    play.do(
        "unit.shoot", "reds", target="zombies-1", range=6, weapon="shotgun", dice={"to_hit": [1] * dice[0]}
    )
    assert play.rolls("to_hit") == [dice]
