import pytest

from tests.support.firing import (
    needs,
    next_turn,
    refusal,
    rolled,
    shoot,
    start_battle,
    told,
    trial,
    under,
)

rule = pytest.mark.rule


def having(game, id, condition):
    held = game[id].conditions.get(condition)
    return held.count if held else 0


@rule("W13", "Z5")
def test_a_blast_hits_the_fully_covered_and_the_partly_covered_on_four(game):
    game.survivor("vex", "frag-grenade").survivor("orla").zombies(count=6)
    dice = {"to_hit": [4], "partly": [4, 3, 3], "to_wound": [5, 5, 4], "save": [1, 1], "ignore": [1, 4]}
    shoot(game, "frag-grenade", dice, covered=[under("orla", 0, 1), under("mob", 2, 2)])
    assert (game["mob"].count, game["orla"].status) == (5, "alive")
    assert told(game).startswith(
        "Vex throws the frag grenade at Mob, needing 4+: on target. "
        "The marker catches Mob: 3 hits, 2 wounds, 1 ignored."
    )


@rule("W13")
@pytest.mark.parametrize(
    ("weapon", "round", "s", "ap"),
    [
        ("frag-grenade", None, 3, 6),
        ("ogryn-frag-grenade", None, 4, 6),
        ("krak-grenade", None, 6, 4),
        ("grenade-launcher", None, 3, 6),
        ("grenade-launcher", "krak", 6, 4),
        ("missile-launcher", None, 4, 6),
        ("missile-launcher", "super krak", 8, 3),
        ("cyclone", "frag", 4, 6),
        ("cyclone", "super-krak", 8, 3),
    ],
)
def test_each_warhead_has_its_strength_and_ap(game, weapon, round, s, ap):
    game.survivor("vex", weapon).survivor("thin", profile={"t": s, "save": ap})
    game.survivor("thick", profile={"t": s, "save": ap - 1})
    assert rolled(trial(game, weapon, 5, round=round, target="thin")) == {"to_hit": 4, "to_wound": 4}
    assert rolled(trial(game, weapon, 5, round=round, target="thick"))["save"] == ap - 1


@rule("W13")
def test_super_krak_is_for_missile_launchers_only(game):
    game.survivor("vex", "grenade-launcher").zombies()
    assert refusal(game, "grenade-launcher", round="super-krak") == "W13"


def test_what_is_covered_must_be_there_and_be_listed_once(game):
    game.survivor("vex", "frag-grenade", "autogun").zombies(count=2)
    assert (
        "only 2 models"
        in game.refused(
            "shoot", shooter="vex", weapon="frag-grenade", range=3, covered=[under("mob", 2, 1)]
        ).detail
    )
    assert refusal(game, "frag-grenade", covered=[under("mob"), under("mob")]) == "covered.1.model"
    assert refusal(game, "frag-grenade", covered=[under("ghost")]) == "covered.0.model"
    assert refusal(game, "autogun", covered=[under("mob")]) == "W1"


def test_one_shot_makes_only_so_many_hits(game):
    game.survivor("vex", "frag-grenade").zombies(count=1000)
    assert refusal(game, "frag-grenade", covered=[under("mob", 1000)], shots=11, force=True) == "covered"


def test_a_thrower_can_be_under_their_own_marker(game):
    game.survivor("vex").zombies(stage="fresh", weapons=["frag-grenade"])
    dice = {"to_hit": [6], "to_wound": [4, 5], "ignore": [1]}
    shoot(game, "frag-grenade", dice, shooter="mob", target="vex", covered=[under("mob")])
    assert (game["mob"], game["vex"].status) == (None, "dead")


@rule("W16", "W13")
def test_a_miss_falls_on_those_whom_the_table_names(game):
    game.survivor("vex", "frag-grenade").survivor("orla").zombies()
    assert trial(game, "frag-grenade", 4, scattered=[under("orla")])["orla"].status == "alive"
    shoot(game, "frag-grenade", {"to_hit": [3], "to_wound": [4]}, scattered=[under("orla")])
    assert (game["orla"].status, game["mob"].count) == ("dead", 1)
    assert game.refused("shot.land", shooter="vex").rule == "W16"


@rule("W16")
def test_a_miss_can_be_landed_afterwards_once_and_in_that_turn(game):
    game.survivor("vex", "molotov", "molotov").survivor("orla").zombies()
    start_battle(game)
    shoot(game, "molotov", {"to_hit": [4]})
    assert "Scatter the marker" in told(game)
    next_turn(game)
    assert game.refused("shot.land", shooter="vex").rule == "W16"
    shoot(game, "molotov", {"to_hit": [4]})
    game.do("shot.land", shooter="vex", covered=[under("orla")], dice={"ignite:orla": [4]})
    assert (having(game, "orla", "burning"), having(game, "mob", "burning")) == (1, 0)
    assert game.refused("shot.land", shooter="vex").rule == "W16"


@rule("W16", "F2")
def test_a_molotov_is_minus_one_and_sets_alight_on_four_at_strength_three(game):
    game.survivor("vex", "molotov").zombies(count=5)
    shot = shoot(game, "molotov", {"to_hit": [5], "ignite:mob": [3, 4, 6]}, covered=[under("mob", 3)])
    fire = game["mob"].conditions["burning"]
    assert (shot.need, fire.count, fire.strength, game["mob"].count) == (5, 2, 3, 5)
    assert not game["vex"].weapons


@rule("W16")
def test_a_six_is_a_dud(game):
    game.survivor("vex", "molotov").zombies()
    shot = shoot(game, "molotov", {"to_hit": [6]})
    assert told(game) == "Vex throws the molotov at Mob, needing 5+: a dud."
    assert not (shot.noisy or shot.explodes or game["mob"].conditions or game["vex"].weapons)


@rule("W16")
def test_one_molotov_is_made_in_an_idle_turn(game):
    game.survivor("vex", "laspistol").zombies()
    start_battle(game)
    game.do("weapon.make", survivor="vex")
    assert game.refused("weapon.make", survivor="vex").rule == "W16"
    assert refusal(game, "laspistol") == "W16"
    next_turn(game)
    shoot(game, "laspistol", {"to_hit": [1]})
    assert game.refused("weapon.make", survivor="vex").rule == "W16"
    next_turn(game)
    game.do("survivor.move", survivor="vex")
    assert game.refused("weapon.make", survivor="vex").rule == "W16"
    assert refusal(game, "laspistol", shots=2) == "C1"
    next_turn(game)
    assert game.refused("weapon.make", survivor="vex", weapon="boltgun").rule == "W16"
    game.do("fight", attacks=[{"attacker": "vex", "target": "mob"}], dice={"to_hit:vex": [1]})
    assert game.refused("weapon.make", survivor="vex").rule == "W16"


@rule("W16")
def test_three_molotovs_fill_a_hand(game):
    game.survivor("vex", "laspistol", "lasgun", *["molotov"] * 3).survivor("orla", "molotov").zombies()
    assert (needs(game, "laspistol"), refusal(game, "lasgun")) == (2, "W16")
    game.do("weapon.make", survivor="vex")
    assert (refusal(game, "laspistol"), needs(game, "molotov")) == ("W16", 5)
    game.do("weapon.make", survivor="vex")
    game.do("weapon.add", survivor="vex", weapon="molotov")
    assert game.refused("weapon.make", survivor="vex").rule == "W16"
    assert game.refused("weapon.give", survivor="orla", weapon="molotov", to="vex").rule == "W16"


@rule("A5", "F2", "Z5")
def test_a_flamer_hits_all_under_its_template_and_the_rest_burn(game):
    game.survivor("vex", "flamer").zombies(count=6)
    dice = {"to_hit": [1], "partly": [4], "to_wound": [4, 4, 3, 1], "ignore": [3, 4]}
    shoot(game, "flamer", dice, range=None, covered=[under("mob", 3, 1)])
    fire = game["mob"].conditions["burning"]
    assert (game["mob"].count, fire.count, fire.strength) == (5, 3, 4)
    assert told(game).startswith("Vex fires the flamer at Mob. The template catches Mob: 4 hits")


@rule("Z7", "F1")
def test_only_fresh_zombies_test_their_nerve_when_fire_hits_them(game):
    game.survivor("vex", "flamer").zombies().zombies("new", stage="fresh")
    dice = {"to_hit": [1], "to_wound": [1, 1], "leadership:new": [4, 4], "fall_back:new": [1, 2]}
    shoot(game, "flamer", dice, covered=[under("new")])
    assert (having(game, "new", "fleeing"), having(game, "mob", "fleeing")) == (1, 0)


@rule("W7")
def test_a_web_pistol_entangles_one_with_no_wound_or_save(game):
    game.survivor("vex", "web-pistol").survivor("orla", "autogun", profile={"save": 2}).zombies(count=3)
    shoot(game, "web-pistol", {"to_hit": [3]})
    shoot(game, "web-pistol", {"to_hit": [4]})
    shoot(game, "web-pistol", {"to_hit": [4]}, target="orla")
    assert (having(game, "mob", "webbed"), game["mob"].count) == (1, 3)
    assert refusal(game, "autogun", shooter="orla") == "W7"


@rule("W7")
def test_a_heavy_webber_takes_the_partly_covered_on_four(game):
    game.survivor("vex", "heavy-webber").zombies(count=6)
    shoot(game, "heavy-webber", {"to_hit": [4], "partly": [3, 4]}, covered=[under("mob", 2, 2)])
    assert having(game, "mob", "webbed") == 3


@rule("W8")
def test_a_cyclone_fires_one_plain_shot_beside_the_storm_bolter(game):
    game.survivor("vex", "cyclone", "storm-bolter").zombies()
    start_battle(game)
    assert shoot(game, "cyclone", {"to_hit": [1]}).need == 4
    next_turn(game)
    shoot(game, "storm-bolter", {"to_hit": [1]})
    assert needs(game, "cyclone") == 4
    assert (refusal(game, "cyclone", alone=True), refusal(game, "cyclone", shots=2)) == ("W8", "W8")


@rule("W8")
def test_alone_a_cyclone_fires_up_to_d3_at_plus_one(game):
    game.survivor("vex", "cyclone", "storm-bolter").zombies(count=5)
    start_battle(game)
    assert (refusal(game, "cyclone", shots=4), refusal(game, "storm-bolter", alone=True)) == ("W8", "W8")
    assert trial(game, "cyclone", dice={"shots": [3]}, shots=2).shot.shots == 2
    assert trial(game, "cyclone", dice={"shots": [1]}, shots=2).shot.shots == 1
    shoot(
        game,
        "cyclone",
        {"shots": [3], "to_hit": [3, 3, 2], "to_wound": [2, 2]},
        alone=True,
        round="super-krak",
    )
    assert (game["mob"].count, refusal(game, "storm-bolter")) == (3, "W8")


@rule("W8")
def test_a_targeter_adds_one_to_the_cyclone_only(game):
    game.survivor("vex", "cyclone", "missile-launcher", gear=["targeter"]).zombies()
    assert [needs(game, "cyclone"), needs(game, "cyclone", alone=True), needs(game, "missile-launcher")] == [
        3,
        2,
        4,
    ]


@rule("W14")
@pytest.mark.parametrize(("weapon", "round"), [("photon-grenade", None), ("grenade-launcher", "photon")])
def test_a_flash_reaches_the_partly_covered_on_four_and_wounds_nobody(game, weapon, round):
    game.survivor("vex", weapon).survivor("orla").survivor("kell").survivor("brann")
    dice = {"to_hit": [4], "partly": [4, 3], "flash:orla": [3], "flash:kell": [2]}
    shoot(game, weapon, dice, round=round, target="orla", covered=[under("kell", 0, 1), under("brann", 0, 1)])
    assert [list(game[id].conditions) for id in ("orla", "kell", "brann")] == [["blinded"], ["dazzled"], []]


@rule("W14")
def test_the_dazzled_shoot_at_skill_one(game):
    game.survivor("vex", "autogun").zombies()
    game.do("condition.add", model="vex", condition="dazzled")
    assert needs(game, "autogun", range="long") == 6


@rule("W15")
@pytest.mark.parametrize("kind", ["smoke", "blind", "stumm", "knockdown"])
@pytest.mark.parametrize("launched", [False, True])
def test_a_cloud_takes_in_all_whom_it_touches_or_lands_on_a_spot(game, kind, launched):
    weapon, round = ("grenade-launcher", kind) if launched else (f"{kind}-grenade", None)
    game.survivor("vex", weapon).survivor("orla").zombies()
    for face, fields, inside in [
        (4, {"covered": [under("orla", 0, 1)]}, ("mob", "orla")),
        (4, {"target": None}, ()),
        (1, {}, ()),
        (1, {"scattered": [under("orla")]}, ("orla",)),
    ]:
        after = trial(game, weapon, face, round=round, **fields)
        assert [(cloud.kind, cloud.inside) for cloud in after.campaign.clouds.values()] == [(kind, inside)]
        assert "to_wound" not in rolled(after)


@rule("W15", "Z7")
def test_stumm_spoils_the_aim_of_the_living_and_does_nothing_to_zombies(game):
    game.survivor("vex", "stumm-grenade", "autogun").zombies()
    shoot(game, "stumm-grenade", {"to_hit": [4]}, covered=[under("vex")])
    assert (needs(game, "autogun"), game["mob"].conditions) == (4, {})


@rule("W15")
def test_nobody_shoots_into_or_through_smoke_unaided(game):
    game.survivor("vex", "smoke-grenade", "autogun").zombies().zombies("pack")
    shoot(game, "smoke-grenade", {"to_hit": [4]})
    assert (refusal(game, "autogun"), refusal(game, "autogun", target="pack", through="smoke")) == (
        "W15",
        "W15",
    )
    assert needs(game, "autogun", target="pack") == 3


@rule("W8")
def test_every_missile_of_a_salvo_that_misses_comes_down(game):
    game.survivor("vex", "cyclone").survivor("orla", profile={"w": 5}).zombies()
    dice = {"shots": [2], "to_hit": [1, 1]}
    shoot(game, "cyclone", dice | {"to_wound": [3, 3]}, alone=True, scattered=[under("orla")])
    shoot(game, "cyclone", dice, alone=True)
    for _ in range(2):
        game.do("shot.land", shooter="vex", covered=[under("orla")], dice={"to_wound": [3]})
    assert (game["orla"].wounds, game.refused("shot.land", shooter="vex").rule) == (1, "W16")


@rule("F3", "W7")
def test_one_that_falls_to_its_death_leaves_no_web_on_the_rest(game):
    game.survivor("vex", "web-pistol").zombies(count=2)
    dice = {"to_hit": [4], "edge:mob": [4], "fall_wound:mob": [2]}
    shoot(game, "web-pistol", dice, edge=8)
    assert (game["mob"].count, having(game, "mob", "webbed")) == (1, 0)
