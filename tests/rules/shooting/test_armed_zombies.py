from fractions import Fraction as F

import pytest

from tests.support.firing import aimed, refusal, request, shoot, status, trial
from tests.support.odds import engine_odds, odds

pytestmark = pytest.mark.rule("Z14")
AT_VEX = {"shooter": "mob", "target": "vex"}


def test_only_fresh_zombies_shoot_each_of_a_group_at_its_own_skill(game):
    game.survivor("vex").zombies(count=2, stage="fresh", weapons=["autogun"]).zombies(
        "old", weapons=["autogun"]
    )
    shot = trial(game, "autogun", shots=4, range="long", **AT_VEX).shot
    assert (shot.shots, shot.need) == (4, 5)
    assert refusal(game, "autogun", shots=5, **AT_VEX) == "C1"
    assert refusal(game, "autogun", shooter="old", target="vex") == "Z14"


def test_changing_ammo_is_a_task_and_the_new_shell_stays_loaded(game):
    game.survivor("vex").zombies(stage="fresh", weapons=["shotgun"])
    assert shoot(game, "shotgun", {"to_hit": [1]}, round="scatter", **AT_VEX).round == "scatter"
    failed = game.do("shoot", dice={"task": [4, 4]}, **aimed("shotgun", round="slug", **AT_VEX))
    assert "shot.fired" not in [event.TYPE for event in failed]
    shoot(game, "shotgun", {"task": [3, 4], "to_hit": [1]}, round="slug", **AT_VEX)
    assert shoot(game, "shotgun", {"to_hit": [1]}, **AT_VEX).round == "slug"


def test_a_zombie_that_fails_its_nerve_drops_the_flamer_unfired(game):
    game.survivor("vex").zombies(stage="fresh", weapons=["flamer"])
    game.do("shoot", dice={"leadership": [4, 4]}, **aimed("flamer", **AT_VEX))
    assert (game["mob"].weapons, game["vex"].conditions) == ({}, {})


def test_only_the_first_shot_with_a_flamer_is_tested(game):
    game.survivor("vex").zombies(stage="fresh", weapons=["flamer"])
    shoot(game, "flamer", {"leadership": [3, 4], "to_hit": [1], "to_wound": [1]}, **AT_VEX)
    assert shoot(game, "flamer", {"to_hit": [1], "to_wound": [1]}, **AT_VEX).hits == 1


@pytest.mark.rule("A7")
def test_changing_a_canister_is_a_task(game):
    game.survivor("mob")
    game.do("weapon.add", survivor="mob", weapon="hand-flamer", canisters=1)
    shoot(game, "hand-flamer", {"to_hit": [1]}, shooter="mob", target=None)
    game.do("survivor.set", survivor="mob", status="turned", reason="Bitten.", dice={"decay:mob": [6]})
    game.do("weapon.reload", model="mob", weapon="hand-flamer", dice={"task": [6, 2]})
    assert status(game, "hand-flamer", "mob") == "empty"
    game.do("weapon.reload", model="mob", weapon="hand-flamer", dice={"task": [6, 1]})
    assert status(game, "hand-flamer", "mob") == "ready"


@pytest.mark.rule("A9")
def test_both_halves_of_a_split_group_recharge(game):
    game.survivor("vex").zombies(count=2, stage="fresh", weapons=["cap-plasma-gun"])
    game.do("battle.start", battle="docks")
    shoot(game, "cap-plasma-gun", {"to_hit": [1]}, **AT_VEX)
    game.do("zombies.split", zombies="mob", count=1)
    assert refusal(game, "cap-plasma-gun", shooter="mob-2", target="vex") == "A9"
    for _ in range(2):
        game.do("turn.next", battle="docks")
    assert [game[id].weapons["cap-plasma-gun"].rests_until for id in ("mob", "mob-2")] == [None, None]
    assert not game.campaign.stoppages


def guns(game, weapon):
    return [(each.count, each.weapons[weapon].status) for each in game.campaign.zombies.values()]


@pytest.mark.rule("A1", "A3")
@pytest.mark.parametrize(
    ("shots", "ammo", "after"),
    [
        (1, [4], [(4, "ready"), (1, "empty")]),
        (3, [4, 5, 1], [(3, "ready"), (2, "empty")]),
        (5, [1] * 5, [(5, "empty")]),
    ],
)
def test_each_failed_ammo_roll_empties_one_gun_of_a_group(game, shots, ammo, after):
    game.survivor("vex").zombies(count=5, stage="fresh", weapons=["autogun"])
    dice = {"to_hit": [6] * shots, "to_wound": [1] * shots, "ammo": ammo}
    shoot(game, "autogun", dice, shots=shots, **AT_VEX)
    assert guns(game, "autogun") == after
    assert set(game.campaign.world.shamble_of("mob")) == set(game.campaign.zombies)


@pytest.mark.rule("A4", "A7", "A8")
@pytest.mark.parametrize(
    ("weapon", "face", "shots", "fate"),
    [("frag-grenade", 6, 1, "empty"), ("hand-flamer", 1, 1, "empty"), ("assault-cannon", 1, 3, "jammed")],
)
def test_any_other_mishap_falls_on_one_of_a_group_too(game, weapon, face, shots, fate):
    game.survivor("vex").zombies(count=5, stage="fresh", weapons=[weapon])
    after = trial(game, weapon, dice={"to_hit": [face] * shots}, shots=shots, **AT_VEX)
    assert guns(after, weapon) == [(4, "ready"), (1, fate)]


@pytest.mark.rule("A3")
def test_the_odds_count_each_gun_that_runs_dry(game):
    game.survivor("vex").zombies(count=2, stage="fresh", weapons=["autogun"])
    # Each shot empties its gun 1 time in 9.
    found = odds(game.campaign, request("autogun", shots=2, **AT_VEX))
    assert found["out_of_ammo"] == {0: F(64, 81), 1: F(16, 81), 2: F(1, 81)}
    three = request("autogun", shots=3, **AT_VEX)
    assert odds(game.campaign, three) == engine_odds(game.campaign, three)
