"""Where a weapon's special rule stops: whom it spares, and when it does not apply."""

import pytest

from events.shooting import ShotStrayed
from tests.support.firing import (
    aimed,
    needs,
    next_turn,
    refusal,
    rolled,
    shoot,
    start_battle,
    status,
    trial,
    under,
)
from tests.support.game import Game

rule = pytest.mark.rule
FLAMER = {"survivor": "vex", "weapon": "hand-flamer"}


@rule("C1")
def test_nobody_shoots_with_no_ballistic_skill(game):
    assert refusal(game.survivor("vex", "autogun", profile={"bs": 0}).zombies(), "autogun") == "C1"


@rule("C1", "V1")
@pytest.mark.parametrize("weapon", ["stub-gun", "krak-grenade"])
def test_any_weapon_but_a_heavy_webber_hits_a_vehicle_by_ballistic_skill(game, weapon):
    game.survivor("vex", weapon).do("vehicle.add", id="car")
    missed = trial(game, weapon, target="car")
    strays = any(isinstance(fact.event, ShotStrayed) for fact in missed.last.facts)
    assert (missed.shot.need, strays) == (4, weapon == "krak-grenade")


@rule("W1")
@pytest.mark.parametrize("field", ["covered", "scattered"])
def test_a_bullet_covers_nobody(game, field):
    game.survivor("vex", "autogun").survivor("orla").zombies()
    assert refusal(game, "autogun", **{field: [under("orla")]}) == "W1"


@rule("C2", "A4")
def test_a_hopeless_throw_misses_on_a_6_and_is_still_the_last_grenade(game):
    game.survivor("vex", "frag-grenade").zombies()
    shot = shoot(game, "frag-grenade", {"to_hit": [6]}, modifier=-6)
    assert (shot.need, shot.hits, status(game, "frag-grenade")) == (10, 0, "empty")


@rule("A6")
def test_an_improvised_flamer_rolls_no_die_to_hit(game):
    game.survivor("vex", "improvised-flamer").zombies()
    assert "to_hit" not in rolled(trial(game, "improvised-flamer"))


@rule("A7")
def test_an_empty_hand_flamer_with_no_spare_is_refilled_only_between_battles(game):
    start_battle(game.survivor("vex", "hand-flamer"))
    shoot(game, "hand-flamer", {"to_hit": [1]}, target=None)
    next_turn(game)
    assert "no spare" in game.refused("weapon.reload", model="vex", weapon="hand-flamer").detail
    game.do("battle.end", battle="docks")
    game.do("weapon.resupply", **FLAMER, found=True)
    assert status(game, "hand-flamer") == "ready"


@rule("A7")
def test_canisters_come_from_the_comrades_weapon_that_has_them(game):
    game.survivor("vex", "hand-flamer").survivor("orla", "knife")
    game.do("weapon.add", survivor="orla", weapon="hand-flamer", canisters=3)
    game.do("weapon.resupply", **FLAMER, **{"from": "orla"}, canisters=2)
    assert [game[id].weapons["hand-flamer"].canisters for id in ("vex", "orla")] == [2, 1]


@rule("A2")
def test_a_gun_that_failed_in_an_earlier_battle_can_be_refilled_in_this_one(game):
    game.survivor("vex", "autogun").do("weapon.run_out", survivor="vex", weapon="autogun")
    start_battle(game)
    game.do("weapon.resupply", survivor="vex", weapon="autogun", found=True)
    assert status(game, "autogun") == "ready"


@rule("A4")
def test_a_comrades_launcher_is_no_help_if_it_lacks_the_same_round(game):
    for id in ("vex", "orla"):
        game.survivor(id, "grenade-launcher")
        game.do("weapon.run_out", survivor=id, weapon="grenade-launcher", round="frag")
    asked = {"survivor": "vex", "weapon": "grenade-launcher", "from": "orla"}
    assert game.refused("weapon.resupply", **asked).rule == "A4"


@rule("A8")
def test_the_die_for_a_repair_has_three_sides(game):
    sides = []
    game.chance = lambda call: sides.append(call.sides) or 1
    game.survivor("vex", "assault-cannon")
    for type in ("weapon.jam", "weapon.repair"):
        game.do(type, survivor="vex", weapon="assault-cannon")
    assert sides == [3]


@rule("A10")
def test_a_short_burst_rolls_no_classic_dice_and_a_rifle_has_none():
    game = Game(sustained_fire="classic").survivor("vex", "storm-bolter", "autogun").zombies()
    assert shoot(game, "storm-bolter", {"to_hit": [3], "to_wound": [1]}, sustained_dice=0).hits == 1
    assert "no sustained fire" in game.refused("shoot", **aimed("autogun"), sustained_dice=1).detail


@rule("A10", "W16")
def test_a_phase_that_goes_on_a_molotov_clears_no_jam_and_no_armourer_does_either():
    game = Game(sustained_fire="classic").survivor("vex", "storm-bolter").zombies()
    start_battle(game)
    shoot(game, "storm-bolter", {"to_hit": [3], "sustained": [6], "to_wound": [1]})
    assert "needs no armourer" in game.refused("weapon.repair", survivor="vex", weapon="storm-bolter").detail
    next_turn(game)
    game.do("weapon.make", survivor="vex")
    next_turn(game)
    assert status(game, "storm-bolter") == "jammed"


@rule("W6")
def test_s5_is_strong_enough_for_a_ripper_gun(game):
    game.survivor("vex", "ripper-gun", profile={"s": 4}).zombies()
    assert refusal(game, "ripper-gun") == "W6"
    game.do("survivor.update", survivor="vex", profile={"s": 5})
    assert needs(game, "ripper-gun") == 2


@rule("W6")
def test_an_executioner_shell_that_just_hits_is_not_rolled_again(game):
    game.survivor("vex", "arbites-shotgun").zombies()
    need = needs(game, "arbites-shotgun", round="executioner")
    hit = trial(game, "arbites-shotgun", dice={"to_hit": [need]}, round="executioner")
    assert (hit.shot.hits, "reroll" in rolled(hit)) == (1, False)


@rule("W6")
def test_scatter_shot_takes_in_the_partly_covered_with_no_roll(game):
    game.survivor("vex", "shotgun").survivor("orla").zombies()
    dice = {"to_hit": [5], "to_wound": [1, 4]}
    hit = trial(game, "shotgun", dice=dice, range="long", covered=[under("orla", 0, 1)])
    assert hit["orla"].status == "dead"


@rule("W6")
@pytest.mark.parametrize(("scattered", "clouds"), [(None, 0), ([under("mob")], 1)])
def test_a_gas_shell_that_misses_is_lost_unless_the_table_says_where_it_falls(game, scattered, clouds):
    missed = trial(game.survivor("vex", "shotgun").zombies(), "shotgun", round="gas", scattered=scattered)
    assert len(missed.campaign.clouds) == clouds
    assert not any(isinstance(fact.event, ShotStrayed) for fact in missed.last.facts)


@rule("W6", "W16", "V1")
@pytest.mark.parametrize(("weapon", "round", "need"), [("shotgun", "gas", None), ("molotov", None, 6)])
def test_fire_can_damage_a_vehicle_and_gas_cannot(game, weapon, round, need):
    game.survivor("vex", weapon).do("vehicle.add", id="car")
    hit = trial(game, weapon, dice={"to_hit": [5]}, target="car", round=round)
    assert (hit.shot.hits, rolled(hit).get("penetrate")) == (1, need)


@rule("V1")
@pytest.mark.parametrize("weapon", ["molotov", "heavy-webber"])
def test_neither_fire_nor_a_web_covers_one_who_is_shut_in_a_vehicle(game, weapon):
    game.survivor("vex", weapon).survivor("orla").zombies().do("vehicle.add", id="car", armoured=True)
    game.do("vehicle.board", vehicle="car", survivors=["orla"])
    assert refusal(game, weapon, covered=[under("orla")]) == "V1"


@rule("W8")
def test_a_cyclone_that_fires_one_missile_alone_rolls_no_d3(game):
    game.survivor("vex", "cyclone").zombies()
    assert list(rolled(trial(game, "cyclone", alone=True, shots=1))) == ["to_hit"]
    assert refusal(game, "cyclone", alone=True, moved=True) == "W8"


@rule("Z14")
def test_a_zombie_needs_no_nerve_to_throw_a_molotov(game):
    game.survivor().zombies(stage="fresh", weapons=["molotov"])
    assert list(rolled(trial(game, "molotov", shooter="mob", target="vex"))) == ["to_hit"]


@rule("Z1", "Z3")
def test_a_zombie_with_several_wounds_keeps_those_that_it_has_lost(game):
    game.do("rules.set", house_rules={"profiles": {"necrotic-zombie": {"w": 3}}})
    game.survivor("vex", "autogun").zombies(count=2)
    left = []
    for _ in range(3):
        shoot(game, "autogun", {"to_hit": [3], "to_wound": [5], "save": [1], "ignore": [1]})
        left.append((game["mob"].count, game["mob"].wounds))
    assert left == [(2, 2), (2, 1), (1, 3)]
