import pytest

from tests.support.firing import status


def test_a_second_weapon_of_a_type_is_numbered_and_names_are_loose(game):
    game.survivor("vex", "autogun")
    game.do("weapon.add", survivor="vex", weapon="Auto Rifle")
    game.do("weapon.remove", survivor="vex", weapon="autogun")
    assert list(game["vex"].weapons) == ["autogun-2"]
    game.do("weapon.remove", survivor="vex", weapon="autogun")
    assert game.refused("weapon.remove", survivor="vex", weapon="autogun").field == "weapon"
    assert "Did you mean lasgun" in game.refused("weapon.add", survivor="vex", weapon="lasgnu").detail


def test_a_survivor_carries_fifty_weapons_at_most(game):
    game.survivor("vex", *["knife"] * 50)
    assert "limit" in game.refused("weapon.add", survivor="vex", weapon="knife", force=True).detail


@pytest.mark.rule("A2")
def test_a_weapon_changes_hands_as_it_is(game):
    game.survivor("vex", "autogun").survivor("orla", "autogun")
    game.do("battle.start", battle="docks")
    game.do("weapon.run_out", survivor="vex", weapon="autogun")
    assert game.refused("weapon.give", survivor="vex", weapon="autogun", to="vex").field == "to"
    game.do("weapon.give", survivor="vex", weapon="autogun", to="orla")
    assert (game["vex"].weapons, status(game, "autogun-2", "orla")) == ({}, "empty")
    assert game.refused("weapon.resupply", survivor="orla", weapon="autogun-2", found=True).rule == "A2"


@pytest.mark.rule("I5")
def test_the_dead_can_be_searched_but_the_turned_keep_hold(game):
    game.survivor("vex", "autogun").survivor("kell", "lasgun").survivor("orla")
    game.do("survivor.kill", survivor="vex")
    game.do("survivor.set", survivor="kell", status="turned", reason="Bitten.", dice={"decay:kell": [6]})
    game.do("weapon.give", survivor="vex", weapon="autogun", to="orla")
    assert game.refused("weapon.give", survivor="kell", weapon="lasgun", to="orla").rule == "I5"
    assert list(game["orla"].weapons) == ["autogun"]


@pytest.mark.rule("A1")
@pytest.mark.parametrize("weapon", ["knife", "sling", "spear", "molotov"])
def test_only_what_takes_ammo_runs_out(game, weapon):
    game.survivor("vex", weapon)
    assert game.refused("weapon.run_out", survivor="vex", weapon=weapon).rule == "A1"


@pytest.mark.rule("A2")
def test_a_guns_shells_all_run_out_together_and_only_once(game):
    game.survivor("vex", "shotgun")
    game.do("weapon.run_out", survivor="vex", weapon="shotgun", round="slug")
    assert status(game, "shotgun") == "empty"
    assert game.refused("weapon.run_out", survivor="vex", weapon="shotgun").rule == "A2"
