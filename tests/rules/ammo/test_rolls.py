from fractions import Fraction

import pytest

from tests.support.enumerate import chances
from tests.support.firing import next_turn, refusal, request, shoot, start_battle, status, trial

rule = pytest.mark.rule


@rule("A1")
@pytest.mark.parametrize(("face", "left"), [(4, "ready"), (3, "empty")])
def test_a_natural_six_calls_for_an_ammo_roll(game, face, left):
    game.survivor("vex", "autogun").zombies()
    shoot(game, "autogun", {"to_hit": [5], "to_wound": [1]})
    shoot(game, "autogun", {"to_hit": [6], "to_wound": [1], "ammo": [face]})
    assert status(game, "autogun") == left


@rule("A1")
def test_each_six_rolls_until_one_fails_and_the_volley_still_lands(game):
    game.survivor("vex", "heavy-stubber").zombies(count=5)
    dice = {"to_hit": [6, 6, 6], "to_wound": [4] * 3, "save": [1] * 3, "ignore": [1] * 3, "ammo": [4, 3]}
    shoot(game, "heavy-stubber", dice, shots=3)
    assert (status(game, "heavy-stubber"), game["mob"].count) == ("empty", 2)


@rule("A1", "A3")
@pytest.mark.parametrize(("shooter", "chance"), [("vex", Fraction(1, 12)), ("mob", Fraction(1, 9))])
def test_the_known_chances_of_one_shot_emptying_a_gun(game, shooter, chance):
    game.survivor("vex", "autogun").survivor("orla").zombies(stage="fresh", weapons=["autogun"])
    shot = request("autogun", shooter=shooter, target="orla", dice={"to_wound": [1]})
    found = chances(game.campaign, shot, lambda outcome: outcome.campaign[shooter].weapons["autogun"].status)
    assert found["empty"] == chance


@rule("A3")
def test_a_zombies_boltgun_fails_with_no_roll(game):
    game.survivor("vex").zombies(stage="fresh", weapons=["boltgun"])
    shoot(game, "boltgun", {"to_hit": [6], "to_wound": [1]}, shooter="mob", target="vex")
    assert status(game, "boltgun", "mob") == "empty"


@rule("A2")
def test_a_failed_weapon_is_out_for_the_battle_and_after_it_until_resupplied(game):
    game.survivor("vex", "autogun").zombies()
    start_battle(game)
    game.do("weapon.run_out", survivor="vex", weapon="autogun")
    assert refusal(game, "autogun") == "A2"
    assert game.refused("weapon.resupply", survivor="vex", weapon="autogun", found=True).rule == "A2"
    game.do("battle.end", battle="docks")
    assert refusal(game, "autogun") == "A2"
    game.do("weapon.resupply", survivor="vex", weapon="autogun", found=True)
    assert status(game, "autogun") == "ready"
    assert game.refused("weapon.resupply", survivor="vex", weapon="autogun", found=True).rule == "A2"


@rule("A2")
def test_only_a_living_comrade_with_the_same_gun_loaded_can_share(game):
    for id in ("vex", "dry", "dead", "orla"):
        game.survivor(id, "autogun", party="Dockers")
    game.survivor("rival", "autogun", party="Wardens").survivor("other", "lasgun", party="Dockers")
    game.do("survivor.kill", survivor="dead")
    for id in ("vex", "dry"):
        game.do("weapon.run_out", survivor=id, weapon="autogun")
    fields = {"survivor": "vex", "weapon": "autogun"}
    for donor in ("dry", "dead", "rival", "other", "vex"):
        assert game.refused("weapon.resupply", **fields, **{"from": donor}).rule == "A2"
    assert game.refused("weapon.resupply", **fields).field == "from"
    game.do("weapon.resupply", **fields, **{"from": "orla"})
    assert (status(game, "autogun"), status(game, "autogun", "orla")) == ("ready", "ready")


@rule("A4")
def test_a_six_throws_the_last_grenade_with_no_ammo_roll(game):
    game.survivor("vex", "frag-grenade", "krak-grenade").zombies()
    shoot(game, "frag-grenade", {"to_hit": [5], "to_wound": [1]})
    shoot(game, "frag-grenade", {"to_hit": [6], "to_wound": [1]})
    assert refusal(game, "frag-grenade") == "A4"
    assert status(game, "krak-grenade") == "ready"


@rule("A4")
def test_a_launcher_runs_out_round_by_round(game):
    game.survivor("vex", "cyclone").zombies()
    shoot(game, "cyclone", {"to_hit": [6], "to_wound": [1]})
    assert (refusal(game, "cyclone"), status(game, "cyclone")) == ("A4", "ready")
    shoot(game, "cyclone", {"to_hit": [6], "to_wound": [1]}, round="super-krak")
    assert status(game, "cyclone") == "empty"


@rule("A4")
@pytest.mark.parametrize(
    ("comrade", "after"),
    [
        ("has some", "ready"),
        ("ran out", "empty"),
        ("died", "empty"),
        ("rival", "empty"),
        ("has krak", "empty"),
    ],
)
def test_grenades_are_shared_out_when_the_battle_ends(game, comrade, after):
    theirs = "krak-grenade" if comrade == "has krak" else "frag-grenade"
    game.survivor("vex", "frag-grenade", "autogun", party="A")
    game.survivor("orla", theirs, "autogun", party="B" if comrade == "rival" else "A")
    start_battle(game)
    for weapon in ("frag-grenade", "autogun"):
        game.do("weapon.run_out", survivor="vex", weapon=weapon)
    if comrade == "ran out":
        game.do("weapon.run_out", survivor="orla", weapon=theirs)
    if comrade == "died":
        game.do("survivor.kill", survivor="orla")
    game.do("battle.end", battle="docks")
    assert (status(game, "frag-grenade"), status(game, "autogun")) == (after, "empty")


@rule("A4")
def test_hand_grenades_reload_a_launcher_only_after_the_battle(game):
    game.survivor("vex", "grenade-launcher", "frag-grenade", "missile-launcher").zombies()
    start_battle(game)
    for weapon, round in [
        ("grenade-launcher", "frag"),
        ("grenade-launcher", "krak"),
        ("missile-launcher", "frag"),
    ]:
        game.do("weapon.run_out", survivor="vex", weapon=weapon, round=round)
    assert refusal(game, "grenade-launcher", round="frag") == "A4"
    assert (
        game.refused("weapon.resupply", survivor="vex", weapon="grenade-launcher", **{"from": "vex"}).rule
        == "A4"
    )
    game.do("battle.end", battle="docks")
    weapons = game["vex"].weapons
    assert (weapons["grenade-launcher"].spent, weapons["missile-launcher"].spent) == (("krak",), ("frag",))


@rule("A4")
def test_a_comrade_gives_an_empty_launcher_only_the_rounds_that_they_have(game):
    game.survivor("vex", "grenade-launcher").survivor("orla", "krak-grenade").survivor("kell").zombies()
    fields = {"survivor": "vex", "weapon": "grenade-launcher"}
    game.do("weapon.run_out", **fields)
    assert game.refused("weapon.resupply", **fields, **{"from": "kell"}).rule == "A4"
    game.do("weapon.resupply", **fields, **{"from": "orla"})
    assert trial(game, "grenade-launcher", round="krak").shot.round == "krak"
    assert refusal(game, "grenade-launcher", round="frag") == "A4"
    game.do("weapon.resupply", **fields, found=True)
    assert game["vex"].weapons["grenade-launcher"].spent == ()


@rule("A5")
def test_an_automatic_hit_rolls_only_for_the_ammo(game):
    game.survivor("vex", "autogun", "sling").zombies()
    assert shoot(game, "autogun", {"to_hit": [1], "to_wound": [1]}, automatic=True).hits == 1
    assert shoot(game, "sling", automatic=True).hits == 1
    shoot(game, "autogun", {"to_hit": [6], "ammo": [1]}, automatic=True, target=None, range=None)
    assert status(game, "autogun") == "empty"


@rule("A5", "A6")
@pytest.mark.parametrize(
    ("weapon", "chance"),
    [
        ("flamer", "1/12"),
        ("hand-flamer", "1/12"),
        ("improvised-flamer", "1/2"),
        ("improvised-hand-flamer", "1/2"),
    ],
)
def test_military_flamers_roll_on_a_six_and_improvised_ones_always(game, weapon, chance):
    game.survivor("vex", weapon).zombies()
    start_battle(game)
    shot = request(weapon, dice={"to_wound": [1]})
    found = chances(game.campaign, shot, lambda outcome: outcome.campaign["vex"].weapons[weapon].failed_in)
    assert found["docks"] == Fraction(chance)


@pytest.fixture
def drained(game):
    """Vex has fired a hand flamer in this turn of a battle, and has two spare canisters."""
    game.survivor("vex", "autogun").zombies()
    game.do("weapon.add", survivor="vex", weapon="hand-flamer", dice={"canisters": [2]})
    start_battle(game)
    shoot(game, "hand-flamer", {"to_hit": [1]}, target=None)
    return game


RELOAD = {"model": "vex", "weapon": "hand-flamer"}


@rule("A7")
def test_a_hand_flamer_has_one_shot_and_reloading_takes_a_phase(drained):
    game = drained
    assert refusal(game, "hand-flamer") == "A7"
    assert game.refused("weapon.reload", **RELOAD).rule == "A7"
    assert game.refused("weapon.resupply", survivor="vex", weapon="hand-flamer", found=True).rule == "A7"
    next_turn(game)
    game.do("weapon.reload", **RELOAD)
    assert (refusal(game, "hand-flamer"), refusal(game, "autogun")) == ("A7", "A7")
    next_turn(game)
    assert game.refused("weapon.reload", **RELOAD).rule == "A7"
    shoot(game, "hand-flamer", {"to_hit": [1]}, target=None)
    assert game["vex"].weapons["hand-flamer"].canisters == 1


@rule("A7")
def test_a_hand_flamer_is_a_pistol_in_close_combat_until_it_is_fired(game):
    game.survivor("vex", "hand-flamer").zombies()
    fight = {"attacks": [{"attacker": "vex", "target": "mob"}], "dice": {"to_hit:vex": [1]}}
    assert game.do("fight", **fight)[0].need == 3
    shoot(game, "hand-flamer", {"to_hit": [1]}, target=None)
    assert game.do("fight", **fight)[0].need == 5
    assert game.refused("weapon.reload", **RELOAD).rule == "A7"


@rule("A7", "A2")
def test_spare_canisters_do_not_undo_a_failed_ammo_roll(game):
    game.survivor("vex").zombies()
    game.do("weapon.add", survivor="vex", weapon="hand-flamer", canisters=3)
    start_battle(game)
    shoot(game, "hand-flamer", {"to_hit": [6], "ammo": [3]}, target=None)
    next_turn(game)
    assert game.refused("weapon.reload", **RELOAD).rule == "A2"


@rule("A7")
def test_canisters_change_hands_up_to_six(game):
    game.survivor("vex", "hand-flamer", "autogun").survivor("orla")
    game.do("weapon.add", survivor="orla", weapon="hand-flamer", canisters=3)
    fields = {"survivor": "vex", "weapon": "hand-flamer"}
    assert game.refused("weapon.resupply", **fields, canisters=4, **{"from": "orla"}).rule == "A7"
    game.do("weapon.resupply", **fields, canisters=2, **{"from": "orla"})
    game.do("weapon.resupply", **fields, canisters=4, found=True)
    assert [game[id].weapons["hand-flamer"].canisters for id in ("vex", "orla")] == [6, 1]
    assert game.refused("weapon.resupply", **fields, canisters=1, found=True).rule == "A7"
    assert game.refused("weapon.add", survivor="vex", weapon="lasgun", canisters=1).field == "canisters"


@rule("A4", "C8")
def test_those_out_of_action_are_restocked_too(game):
    game.do("rules.set", house_rules={"casualties": "out_of_action"})
    game.survivor("vex", "frag-grenade").survivor("orla", "frag-grenade")
    start_battle(game)
    game.do("weapon.run_out", survivor="vex", weapon="frag-grenade")
    game.do("survivor.wound", survivor="vex")
    game.do("battle.end", battle="docks")
    assert status(game, "frag-grenade") == "ready"
