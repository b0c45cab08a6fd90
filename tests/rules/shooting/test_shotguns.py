from fractions import Fraction

import pytest

from tests.support.enumerate import chances
from tests.support.firing import needs, next_turn, refusal, request, rolled, shoot, start_battle, trial, under

pytestmark = pytest.mark.rule("W6")


@pytest.fixture
def game(game):
    return game.survivor("vex", "shotgun", "arbites-shotgun", "sawn-off").zombies(count=5).survivor("orla")


@pytest.mark.rule("Z5")
def test_scatter_beyond_short_range_hits_all_within_an_inch_but_not_in_the_head(game):
    dice = {"to_hit": [5], "to_wound": [5, 5, 5, 4], "save": [1, 1, 1], "ignore": [1, 4]}
    shoot(
        game, "shotgun", dice, range=4.5, headshot=True, modifier=1, covered=[under("mob", 3), under("orla")]
    )
    assert (game["mob"].count, game["orla"].status) == (3, "dead")


@pytest.mark.parametrize("fields", [{"range": 4}, {"range": 10, "round": "slug", "force": True}])
def test_at_short_range_or_with_a_slug_only_the_target_is_hit(game, fields):
    after = trial(game, "shotgun", 6, covered=[under("orla")], **fields)
    assert after["orla"].status == "alive"


def test_a_miss_scatters_over_nobody(game):
    assert trial(game, "shotgun", 2, range=10, covered=[under("orla")])["orla"].status == "alive"


def test_a_slug_is_stronger_and_drops_at_long_range_less_for_the_practised(game):
    assert (needs(game, "shotgun"), needs(game, "shotgun", range="long")) == (3, 5)
    assert (needs(game, "shotgun", round="slug"), needs(game, "shotgun", round="slug", range="long")) == (
        4,
        6,
    )
    assert rolled(trial(game, "shotgun", 5, round="slug"))["to_wound"] == 4
    game.do("survivor.update", survivor="vex", gear=["slug_practice"])
    assert (needs(game, "shotgun", round="slug"), needs(game, "shotgun", round="slug", range="long")) == (
        4,
        5,
    )


def test_an_executioner_from_an_arbites_shotgun_pierces_and_rerolls_once(game):
    shoot(
        game,
        "arbites-shotgun",
        {"to_hit": [1], "reroll": [3], "to_wound": [4], "ignore": [1]},
        round="executioner",
    )
    assert game["mob"].count == 4
    assert shoot(game, "arbites-shotgun", {"to_hit": [1], "reroll": [2]}, round="executioner").hits == 0
    assert shoot(game, "arbites-shotgun", {"to_hit": [1]}, round="executioner", reroll=False).hits == 0


@pytest.mark.rule("A1")
def test_a_rerolled_six_calls_for_an_ammo_roll(game):
    dice = {"to_hit": [1], "reroll": [6], "to_wound": [4], "ignore": [1], "ammo": [1]}
    shoot(game, "arbites-shotgun", dice, round="executioner")
    assert game["vex"].weapons["arbites-shotgun"].status == "empty"


def test_an_executioner_from_any_other_is_a_slug_that_practice_does_not_help(game):
    game.do("survivor.update", survivor="vex", gear=["slug_practice"])
    assert shoot(game, "shotgun", {"to_hit": [5]}, round="executioner", range="long").need == 6
    assert (
        rolled(trial(game, "shotgun", 5, round="executioner")).items() >= {"to_wound": 4, "save": 5}.items()
    )


@pytest.mark.rule("Z7")
def test_gas_hits_the_unmasked_with_no_save_and_is_gone_by_the_turns_end(game):
    game.survivor("kell", profile={"save": 2, "w": 2}).survivor("masked", gear=["respirator"])
    start_battle(game)
    covered = [under("kell"), under("masked"), under("orla", 0, 1)]
    shoot(game, "shotgun", {"to_hit": [3], "to_wound": [4, 3]}, round="gas", covered=covered)
    assert [game[id].wounds for id in ("kell", "masked", "orla")] == [1, 1, 1]
    assert (game["mob"].count, game["mob"].conditions, game["kell"].conditions) == (5, {}, {})
    assert [cloud.kind for cloud in game.campaign.clouds.values()] == ["gas"]
    next_turn(game)
    shoot(game, "shotgun", {"to_hit": [1]}, round="gas")
    assert not game.campaign.clouds


@pytest.mark.parametrize("weapon", ["shotgun", "sawn-off"])
@pytest.mark.parametrize(("face", "down"), [(4, True), (3, False)])
def test_a_target_that_is_hit_and_not_killed_falls_over_on_four(game, weapon, face, down):
    shoot(game, weapon, {"to_hit": [4], "to_wound": [1], "knock_down:mob": [face]})
    assert ("knocked_down" in game["mob"].conditions) == down


def test_the_slain_the_huge_and_bystanders_are_not_knocked_back(game):
    game.survivor("grog", gear=["ogryn"])
    shoot(game, "shotgun", {"to_hit": [4], "to_wound": [1]}, target="grog")
    dice = {"to_hit": [5], "to_wound": [5, 1], "save": [1], "ignore": [1]}
    shoot(game, "shotgun", dice, range="long", covered=[under("orla")])
    assert not any(game[id].conditions for id in ("grog", "mob", "orla"))


def test_a_ripper_gun_needs_an_ogryn(game):
    game.survivor("grog", "ripper-gun", gear=["ogryn"]).survivor("kell", "ripper-gun")
    assert refusal(game, "ripper-gun", shooter="kell") == "W6"
    assert needs(game, "ripper-gun", shooter="grog") == 2


def test_a_shell_must_fit_the_weapon(game):
    assert (refusal(game, "shotgun", round="krak"), refusal(game, "shotgun", round="custard")) == (
        "W6",
        "round",
    )


@pytest.mark.rule("F3")
@pytest.mark.parametrize(
    ("weapon", "chance"), [("autogun", "1/2"), ("shotgun", "2/3"), ("cap-plasma-gun", "2/3")]
)
def test_the_known_chances_of_knocking_a_zombie_off_an_edge(game, weapon, chance):
    game.survivor("kell", weapon)
    dice = {"to_hit": [4], "to_wound": [1], "knock_down:mob": [1], "fall_wound:mob": [1]}
    shot = request(weapon, shooter="kell", edge=3, dice=dice)
    fell = chances(game.campaign, shot, lambda outcome: "fall_wound:mob" in outcome.record.dice)
    assert fell[True] == Fraction(chance)
