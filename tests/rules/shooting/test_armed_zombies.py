import pytest

from tests.support.firing import aimed, refusal, shoot, status, trial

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
