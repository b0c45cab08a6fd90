import pytest

from tests.support.firing import next_turn, refusal, rolled, shoot, start_battle, status, told, trial

rule = pytest.mark.rule
CANNON = {"survivor": "vex", "weapon": "assault-cannon"}


@rule("A8")
def test_three_ones_jam_an_assault_cannon_for_good(game):
    game.survivor("vex", "assault-cannon", "heavy-stubber").zombies()
    start_battle(game)
    shoot(game, "heavy-stubber", {"to_hit": [1, 1, 1]}, shots=3)
    shoot(game, "assault-cannon", {"to_hit": [1, 1, 2]}, shots=3)
    shoot(game, "assault-cannon", {"to_hit": [1, 1, 1]}, shots=3)
    assert game.refused("weapon.repair", **CANNON).rule == "A8"
    next_turn(game)
    next_turn(game)
    game.do("battle.end", battle="docks")
    game.do("clock.advance", days=1)
    assert (refusal(game, "assault-cannon"), status(game, "heavy-stubber")) == ("A8", "ready")
    assert game.refused("weapon.resupply", **CANNON, found=True).rule == "A2"


@rule("A8")
def test_a_repair_takes_d3_hours_of_campaign_time(game):
    game.survivor("vex", "assault-cannon")
    assert game.refused("weapon.repair", **CANNON).rule == "A8"
    game.do("weapon.jam", **CANNON)
    game.do("clock.advance", minutes=10)
    assert game.refused("weapon.repair", **CANNON, dice={"repair": [4]}).field == "dice.repair"
    game.do("weapon.repair", **CANNON, dice={"repair": [2]})
    assert game.refused("weapon.repair", **CANNON).rule == "A8"
    game.do("clock.advance", minutes=119)
    assert status(game, "assault-cannon") == "jammed"
    game.do("clock.advance", hours=5)
    assert (status(game, "assault-cannon"), game.last.facts[0].clock) == ("ready", 130)
    assert not game.campaign.stoppages


@rule("A8")
def test_a_repair_goes_with_the_weapon(game):
    game.survivor("vex", "assault-cannon", "autogun").survivor("orla")
    assert game.refused("weapon.jam", survivor="vex", weapon="autogun").rule == "A8"
    game.do("weapon.jam", **CANNON)
    game.do("weapon.repair", **CANNON, dice={"repair": [1]})
    game.do("weapon.give", **CANNON, to="orla")
    game.do("clock.advance", hours=1)
    assert status(game, "assault-cannon", "orla") == "ready"


@rule("A9")
@pytest.mark.parametrize(
    ("faces", "overheats"), [([1], True), ([2], False), ([2, 3], False), ([3, 2], True), ([3, 1], True)]
)
def test_hot_plasma_overheats_on_a_one_and_then_on_a_two(game, faces, overheats):
    game.survivor("vex", "hot-plasma-gun").zombies()
    shoot(game, "hot-plasma-gun", {"to_hit": faces}, shots=len(faces), range="long")
    expected = ("destroyed", "dead") if overheats else ("ready", "alive")
    assert (status(game, "hot-plasma-gun"), game["vex"].status) == expected


@rule("A9")
def test_the_second_shot_of_a_turn_counts_even_when_it_is_logged_apart(game):
    game.survivor("vex", "hot-plasma-gun", profile="trooper").zombies()
    start_battle(game)
    shoot(game, "hot-plasma-gun", {"to_hit": [2]})
    next_turn(game)
    shoot(game, "hot-plasma-gun", {"to_hit": [2]})
    shoot(game, "hot-plasma-gun", {"to_hit": [2], "save": [5]})
    assert told(game).endswith("Vex's hot plasma gun overheats and is destroyed. Vex is unhurt.")
    assert (refusal(game, "hot-plasma-gun"), game["vex"].wounds) == ("A9", 1)


@rule("A9", "Z3")
def test_a_zombie_may_ignore_its_burn(game):
    game.survivor("vex").zombies(stage="fresh", weapons=["hot-plasma-pistol"])
    fields = {"shooter": "mob", "target": "vex"}
    assert trial(game, "hot-plasma-pistol", **fields)["mob"] is None
    shoot(game, "hot-plasma-pistol", {"to_hit": [1], "ignore": [4]}, **fields)
    assert status(game, "hot-plasma-pistol", "mob") == "destroyed"


@rule("A9")
@pytest.mark.parametrize(
    ("weapon", "round"),
    [("cap-plasma-gun", None), ("cap-plasma-pistol", None), ("heavy-cap-plasma", "maximal")],
)
def test_capacitor_plasma_fires_every_other_turn(game, weapon, round):
    game.survivor("vex", weapon).zombies()
    start_battle(game)
    shoot(game, weapon, {"to_hit": [1]}, round=round)
    assert refusal(game, weapon) == "A9"
    next_turn(game)
    assert refusal(game, weapon) == "A9"
    next_turn(game)
    assert "has recharged" in told(game)
    shoot(game, weapon, {"to_hit": [1]}, round=round)
    game.do("battle.end", battle="docks")
    start_battle(game, "mill")
    next_turn(game, "mill")
    next_turn(game, "mill")
    assert trial(game, weapon).shot.shots == 1


@rule("A9")
def test_heavy_capacitor_plasma_rests_only_after_its_longer_and_stronger_shot(game):
    game.survivor("vex", "heavy-cap-plasma").zombies(count=3)
    start_battle(game)
    assert refusal(game, "heavy-cap-plasma", range=41) == "W1"
    shoot(game, "heavy-cap-plasma", {"to_hit": [4], "to_wound": [2], "ignore": [4]})
    next_turn(game)
    shoot(game, "heavy-cap-plasma", {"to_hit": [4], "to_wound": [2]}, round="maximal", range=72)
    assert game["mob"].count == 2


@rule("A9", "A10")
def test_outside_a_battle_there_is_time_to_cool_recharge_and_clear(game):
    game.do("rules.set", house_rules={"sustained_fire": "classic"})
    game.survivor("vex", "cap-plasma-gun", "hot-plasma-gun").zombies()
    for _ in range(2):
        shoot(game, "hot-plasma-gun", {"to_hit": [2]})
        shoot(game, "cap-plasma-gun", {"to_hit": [4], "sustained": [6], "to_wound": [1]})
    assert {weapon.status for weapon in game["vex"].weapons.values()} == {"ready"}


@pytest.fixture
def gunner(game):
    """Vex, with a heavy bolter, against twenty zombies in a battle under the classic rule."""
    game.do("rules.set", house_rules={"sustained_fire": "classic"})
    game.survivor("vex", "heavy-bolter", "autogun", "hot-plasma-gun").zombies(count=20)
    start_battle(game)
    return game


@rule("A10")
def test_sustained_fire_is_off_by_default(game):
    game.survivor("vex", "heavy-bolter").zombies()
    assert "sustained" not in rolled(trial(game, "heavy-bolter", 5))
    assert refusal(game, "heavy-bolter", sustained_dice=1) == "A10"
    assert refusal(game, "heavy-bolter", spread=[{"model": "mob"}]) == "A10"


@rule("A10")
@pytest.mark.parametrize(("pips", "extra"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 0)])
def test_each_hit_rolls_for_extra_hits(gunner, pips, extra):
    hits = 1 + extra
    dice = {"to_hit": [4, 1], "sustained": [pips], "to_wound": [3] * hits, "ignore": [1] * hits}
    shoot(gunner, "heavy-bolter", dice, shots=2)
    assert gunner["mob"].count == 20 - hits


@rule("A10")
def test_a_heavy_bolter_kills_eight_at_most_and_jams_for_two_turns_at_worst(gunner):
    results = set()
    for pips in ([first, second] for first in range(1, 7) for second in range(1, 7)):
        after = trial(gunner, "heavy-bolter", 3, dice={"to_hit": [4, 4], "sustained": pips}, shots=2)
        results.add((20 - after["mob"].count, after["vex"].weapons["heavy-bolter"].jams))
    assert (max(results), min(results)) == ((8, 0), (2, 2))


def jam(game, jams):
    shoot(
        game,
        "heavy-bolter",
        {"to_hit": [4] * jams, "sustained": [6] * jams, "to_wound": [1] * jams},
        shots=jams,
    )


@rule("A10")
def test_each_jam_costs_one_later_shooting_phase(gunner):
    jam(gunner, 2)
    for _ in range(3):
        assert refusal(gunner, "heavy-bolter") == "A10"
        next_turn(gunner)
    assert status(gunner, "heavy-bolter") == "ready"


@rule("A10")
@pytest.mark.parametrize("busy", ["shooting", "fighting", "fleeing"])
def test_a_jam_is_not_cleared_by_one_who_is_otherwise_busy(gunner, busy):
    jam(gunner, 1)
    next_turn(gunner)
    gunner.chance = lambda call: 1
    if busy == "shooting":
        shoot(gunner, "autogun")
    elif busy == "fighting":
        gunner.do("fight", attacks=[{"attacker": "vex", "target": "mob"}])
    else:
        gunner.do("condition.add", model="vex", condition="fleeing")
    next_turn(gunner)
    assert status(gunner, "heavy-bolter") == "jammed"
    gunner.do("battle.end", battle="docks")
    assert status(gunner, "heavy-bolter") == "ready"


@rule("A10", "Z5")
def test_extra_hits_are_never_headshots_and_may_go_to_others(gunner):
    gunner.zombies("pack", count=5)
    dice = {"to_hit": [5], "sustained": [5], "to_wound": [3] * 4, "ignore": [4, 1, 1]}
    shoot(gunner, "heavy-bolter", dice, headshot=True, spread=[{"model": "pack", "hits": 2}])
    assert (gunner["mob"].count, gunner["pack"].count) == (19, 3)


@rule("A10", "A9")
def test_sustained_fire_dice_never_overheat_plasma_and_only_some_weapons_roll_them(gunner):
    shoot(gunner, "hot-plasma-gun", {"to_hit": [4], "sustained": [1], "to_wound": [1, 1]})
    shoot(gunner, "autogun", {"to_hit": [4], "to_wound": [1]})
    assert status(gunner, "hot-plasma-gun") == "ready"


@pytest.fixture
def ork(gunner):
    gunner.do("rules.set", house_rules={"sustained_fire": "gorkamorka"})
    return gunner


@rule("A10")
def test_under_gorkamorka_sustained_dice_set_the_number_of_shots(ork):
    ork.zombies("pack")
    dice = {"sustained": [5, 3], "to_hit": [4, 4, 4, 1, 1], "to_wound": [3] * 3, "ignore": [1] * 3}
    assert shoot(ork, "heavy-bolter", dice, spread=[{"model": "pack"}]).shots == 5
    assert (ork["mob"].count, ork["pack"]) == (18, None)


@rule("A10")
def test_under_gorkamorka_every_six_or_jam_means_an_ammo_roll(ork):
    shoot(ork, "heavy-bolter", {"sustained": [6, 1], "to_hit": [6], "to_wound": [1], "ammo": [6, 6]})
    assert status(ork, "heavy-bolter") == "ready"
    shoot(ork, "heavy-bolter", {"sustained": [6, 6], "ammo": [5]})
    assert status(ork, "heavy-bolter") == "empty"


@rule("A10", "Z5")
def test_under_gorkamorka_a_firer_may_roll_fewer_dice_or_a_short_burst(ork):
    assert shoot(ork, "heavy-bolter", {"sustained": [3], "to_hit": [1, 1]}, sustained_dice=1).shots == 2
    assert shoot(ork, "heavy-bolter", {"to_hit": [1, 1]}, shots=2).shots == 2
    assert shoot(ork, "heavy-bolter", {"to_hit": [1]}, sustained_dice=0).shots == 1
    assert shoot(ork, "heavy-bolter", {"to_hit": [1]}, headshot=True).headshot
    assert refusal(ork, "heavy-bolter", sustained_dice=3) == "A10"
    assert refusal(ork, "heavy-bolter", sustained_dice=1, headshot=True) == "Z5"


@rule("A10")
def test_under_gorkamorka_the_first_hit_stays_on_the_target(ork):
    ork.zombies("pack", count=5)
    dice = {"sustained": [1, 1], "to_hit": [4, 4], "to_wound": [3, 3], "ignore": [1, 1]}
    shoot(ork, "heavy-bolter", dice, spread=[{"model": "pack", "hits": 5}])
    assert (ork["mob"].count, ork["pack"].count) == (19, 4)


@rule("A10")
def test_one_phase_clears_one_weapon(gunner):
    jam(gunner, 1)
    shoot(gunner, "hot-plasma-gun", {"to_hit": [4], "sustained": [6], "to_wound": [1]})
    next_turn(gunner)
    next_turn(gunner)
    assert (status(gunner, "heavy-bolter"), status(gunner, "hot-plasma-gun")) == ("ready", "jammed")


@rule("A9")
def test_each_zombie_of_a_group_has_a_first_shot(game):
    game.survivor("vex").zombies(count=2, stage="fresh", weapons=["hot-plasma-gun"])
    fields = {"shooter": "mob", "target": "vex"}
    shoot(game, "hot-plasma-gun", {"to_hit": [2, 2]}, shots=2, **fields)
    assert status(game, "hot-plasma-gun", "mob") == "ready"
    shoot(game, "hot-plasma-gun", {"to_hit": [3, 3, 2], "ignore": [4]}, shots=3, **fields)
    assert [status(game, "hot-plasma-gun", id) for id in ("mob", "mob-2")] == ["ready", "destroyed"]
