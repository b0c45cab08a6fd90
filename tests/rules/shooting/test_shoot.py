from fractions import Fraction

import pytest

from tests.support.enumerate import chances
from tests.support.firing import needs, refusal, request, rolled, shoot, told, trial

rule = pytest.mark.rule


def kills(outcome):
    return "mob" not in outcome.campaign.zombies


@rule("C1")
@pytest.mark.parametrize(("bs", "need"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2), (6, 2), (10, 2)])
def test_a_shot_needs_seven_less_ballistic_skill(game, bs, need):
    game.survivor("vex", "autogun", profile={"bs": bs}).zombies()
    assert needs(game, "autogun", range="long") == need


@rule("C1")
@pytest.mark.parametrize(
    ("fields", "need"),
    [
        ({"cover": "soft"}, 5),
        ({"cover": "hard"}, 6),
        ({"modifier": 1}, 3),
        ({"modifier": 1, "cover": "hard"}, 5),
    ],
)
def test_cover_and_modifiers_go_on_the_die(game, fields, need):
    game.survivor("vex", "autogun").zombies()
    assert needs(game, "autogun", range="long", **fields) == need


@rule("C1")
def test_skill_past_five_does_not_soak_up_a_penalty(game):
    game.survivor("vex", "autogun", profile={"bs": 7}).zombies()
    assert needs(game, "autogun", range="long", cover="soft") == 3


@rule("C1")
def test_a_natural_one_misses(game):
    game.survivor("vex", "autogun").zombies()
    assert shoot(game, "autogun", {"to_hit": [1, 2], "to_wound": [1]}, shots=2, modifier=10).hits == 1


@rule("C1")
def test_shots_are_limited_by_the_weapon_and_by_moving(game):
    game.survivor("vex", "autogun", "heavy-bolter", "storm-bolter").zombies()
    assert refusal(game, "autogun", shots=3) == "C1"
    assert refusal(game, "autogun", shots=2, moved=True) == "C1"
    assert refusal(game, "heavy-bolter", moved=True) == "C1"
    assert trial(game, "autogun", moved=True).shot.shots == 1
    assert trial(game, "storm-bolter", shots=2, moved=True).shot.shots == 2


@rule("C1")
def test_a_scatter_laser_rolls_for_its_shots(game):
    game.survivor("vex", "scatter-laser").zombies()
    assert shoot(game, "scatter-laser", {"shots": [4], "to_hit": [1, 1, 2, 2]}).shots == 4


@rule("C2")
@pytest.mark.parametrize(("need", "chance"), [(6, "1/6"), (7, "1/12"), (8, "1/18"), (9, "1/36"), (10, "0")])
def test_past_six_a_hit_takes_a_six_and_a_second_die(game, need, chance):
    game.survivor("vex", "autogun").zombies()
    shot = request("autogun", range="long", modifier=4 - need, dice={"to_wound": [1], "ammo": [6]})
    found = chances(game.campaign, shot, lambda outcome: outcome.facts[0].event.hits)
    assert found.get(1, 0) == Fraction(chance)


@rule("C2", "A1")
def test_only_the_first_six_calls_for_an_ammo_roll(game):
    game.survivor("vex", "autogun").zombies()
    dice = {"to_hit": [6], "follow_up": [6], "to_wound": [1], "ammo": [4]}
    assert shoot(game, "autogun", dice, range="long", modifier=-5).hits == 1
    assert shoot(game, "autogun", {"to_hit": [6], "ammo": [3]}, range="long", modifier=-6).hits == 0
    assert game["vex"].weapons["autogun"].status == "empty"


@rule("C4")
@pytest.mark.parametrize(("t", "need"), [(1, 2), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (10, 6)])
def test_wounding_steps_with_strength_against_toughness(game, t, need):
    game.survivor("vex", "boltgun").survivor("orla", profile={"t": t, "w": 3})
    shot = shoot(game, "boltgun", {"to_hit": [4, 4], "to_wound": [need - 1, need]}, target="orla", shots=2)
    assert (shot.wounds, game["orla"].wounds) == (1, 2)


@rule("C5")
@pytest.mark.parametrize(("save", "rolls"), [(4, True), (5, False), (6, False), (None, False)])
def test_ap_beats_a_save_that_is_no_better(game, save, rolls):
    game.survivor("vex", "boltgun").survivor("orla", profile={"save": save})
    dice = {"to_hit": [4], "to_wound": [4]} | ({"save": [4]} if rolls else {})
    shoot(game, "boltgun", dice, target="orla")
    assert game["orla"].status == ("alive" if rolls else "dead")


@rule("C5", "W9")
def test_a_model_takes_its_one_best_save(game):
    game.survivor("vex", "boltgun", "autogun").survivor("orla", "suppressor-shield", profile="trooper")
    assert rolled(trial(game, "autogun", 5, target="orla", front=True))["save"] == 5
    assert rolled(trial(game, "boltgun", 5, target="orla", front=True))["save"] == 6
    assert "save" not in rolled(trial(game, "boltgun", 5, target="orla"))


@rule("Z3")
def test_a_zombie_ignores_an_unsaved_wound_on_four(game):
    game.survivor("vex", "autogun").zombies(count=3)
    dice = {"to_hit": [3, 3], "to_wound": [5, 5], "save": [4, 4], "ignore": [3, 4]}
    assert shoot(game, "autogun", dice, shots=2).ignored == 1
    assert (game["mob"].count, game["vex"].kills) == (2, 1)


@rule("Z3", "Z5", "W13")
def test_twice_its_toughness_cannot_be_ignored_even_from_a_marker(game):
    game.survivor("vex", "missile-launcher", "cap-plasma-gun").zombies(count=2)
    assert "ignore" in rolled(trial(game, "cap-plasma-gun", 5))
    shoot(game, "missile-launcher", {"to_hit": [4], "to_wound": [2]}, round="super-krak")
    assert game["mob"].count == 1


@rule("C1", "C4", "Z3", "Z4")
@pytest.mark.parametrize(("headshot", "chance"), [(False, Fraction(1, 18)), (True, Fraction(2, 27))])
def test_the_known_chances_of_killing_a_necrotic_zombie(game, headshot, chance):
    game.survivor("vex", "autogun").zombies()
    shot = request("autogun", range="long", headshot=headshot, dice={"ammo": [6]})
    assert chances(game.campaign, shot, kills)[True] == chance


@rule("Z4")
def test_a_headshot_that_misses_by_one_is_a_miss(game):
    game.survivor("vex", "autogun").zombies()
    shot = shoot(game, "autogun", {"to_hit": [4]}, range="long", headshot=True)
    assert (shot.need, shot.hits) == (5, 0)


@rule("Z4")
def test_a_headshot_can_be_saved_but_else_kills_whatever_the_wounds(game):
    game.do("rules.set", house_rules={"profiles": {"necrotic-zombie": {"w": 3}}})
    game.survivor("vex", "autogun").zombies(count=2)
    shoot(game, "autogun", {"to_hit": [5, 5], "to_wound": [5, 5], "save": [5, 4]}, shots=2, headshot=True)
    assert (game["mob"].count, game["mob"].wounds) == (1, 3)


@rule("Z4")
def test_a_house_rule_spares_headshots_the_roll_to_wound(game):
    game.do("rules.set", house_rules={"headshot_auto_wounds": True})
    game.survivor("vex", "autogun").zombies()
    assert "to_wound" in rolled(trial(game, "autogun", 5))
    shoot(game, "autogun", {"to_hit": [5], "save": [4]}, headshot=True)
    assert game["mob"] is None


@rule("Z4")
def test_headshots_are_for_zombies(game):
    game.survivor("vex", "autogun").survivor("orla")
    assert refusal(game, "autogun", target="orla", headshot=True) == "Z4"


@rule("Z5")
@pytest.mark.parametrize("weapon", ["flamer", "frag-grenade", "krak-grenade", "hot-plasma-cannon"])
def test_templates_and_markers_make_no_headshots(game, weapon):
    game.survivor("vex", weapon).zombies()
    assert refusal(game, weapon, headshot=True) == "Z5"


@rule("Z6")
@pytest.mark.parametrize(
    "weapon", ["bow", "crossbow", "handbow", "musket", "spear", "antique-pistol", "sling", "stub-gun"]
)
def test_primitive_weapons_kill_zombies_only_through_the_head(game, weapon):
    game.survivor("vex", weapon).zombies().survivor("orla")
    assert shoot(game, weapon, {"to_hit": [5]}).hits == 1
    assert "only a headshot would kill" in told(game)
    shoot(game, weapon, {"to_hit": [5], "to_wound": [5], "save": [1]}, headshot=True, modifier=1)
    shoot(game, weapon, {"to_hit": [5], "to_wound": [5]}, target="orla")
    assert (game["mob"], game["orla"].status) == (None, "dead")


@rule("Z6")
def test_a_wasted_body_shot_still_rolls_for_ammo(game):
    game.survivor("vex", "stub-gun").zombies()
    shoot(game, "stub-gun", {"to_hit": [6], "ammo": [3]})
    assert game["vex"].weapons["stub-gun"].status == "empty"


@rule("W1", "Z4")
@pytest.mark.parametrize(("range", "need"), [(0, 3), (8, 3), ("short", 3), (8.5, 6), (16, 6), ("long", 6)])
def test_a_laspistol_headshot_by_range(game, range, need):
    game.survivor("vex", "laspistol").zombies()
    assert needs(game, "laspistol", range=range, headshot=True) == need


@rule("W1")
def test_nothing_shoots_past_its_range_and_a_knife_not_at_all(game):
    game.survivor("vex", "laspistol", "knife").zombies()
    assert refusal(game, "laspistol", range=16.1) == "W1"
    assert refusal(game, "knife") == "W1"


@rule("W1")
def test_the_range_follows_from_positions_unless_it_is_given(game):
    game.survivor("vex", "laspistol").zombies()
    game.do("battle.start", battle="docks")
    assert refusal(game, "laspistol", range=None) == "range"
    game.do("model.place", model="vex", at={"x": 0, "y": 0})
    game.do("model.place", model="mob", at={"x": 6, "y": 8}, battle="docks")
    assert (needs(game, "laspistol", range=None), needs(game, "laspistol", range=8)) == (5, 2)


@rule("W5")
@pytest.mark.parametrize("weapon", ["stub-gun", "antique-pistol"])
def test_single_shot_pistols_fire_once_moving_or_not(game, weapon):
    game.survivor("vex", weapon).zombies()
    assert refusal(game, weapon, shots=2) == "W5"
    assert trial(game, weapon, moved=True).shot.shots == 1


@rule("W5")
def test_a_handbow_needs_one_hand_and_is_no_use_in_close_combat(game):
    game.survivor("vex", "handbow", "crossbow", "molotov").zombies()
    assert trial(game, "handbow").shot.shots == 1
    assert refusal(game, "crossbow") == "W16"
    [struck] = game.do(
        "fight", attacks=[{"attacker": "vex", "target": "mob", "weapon": "handbow"}], dice={"to_hit:vex": [1]}
    )[:1]
    assert struck.need == 5


def test_a_shot_needs_another_model_to_aim_at(game):
    game.survivor("vex", "autogun").zombies()
    assert {refusal(game, "autogun", target=target) for target in (None, "vex", "nobody")} == {"target"}


def test_a_shot_in_words(game):
    game.survivor("vex", "autogun").zombies(count=2)
    shoot(game, "autogun", {"to_hit": [4, 5], "to_wound": [5, 6], "save": [5, 1], "ignore": [4]}, shots=2)
    assert told(game) == (
        "Vex fires 2 shots at Mob with the autogun, needing 3+: 2 hits, 2 wounds, 1 saved, 1 ignored."
    )
