import pytest

from tests.support.firing import needs, refusal, rolled, shoot, told, trial

rule = pytest.mark.rule


@rule("W3")
@pytest.mark.parametrize(
    ("weapon", "round", "noisy"),
    [
        *(
            (id, None, False)
            for id in ("bow", "crossbow", "handbow", "sling", "spear", "throwing-axe", "stone")
        ),
        *((id, None, True) for id in ("autogun", "musket", "laspistol", "frag-grenade", "flamer", "shotgun")),
        ("bow", "explosive", True),
    ],
)
def test_bows_and_thrown_things_are_silent_and_the_rest_are_heard(game, weapon, round, noisy):
    game.survivor("vex", weapon).zombies()
    assert trial(game, weapon, round=round).shot.noisy == noisy


@rule("W4")
@pytest.mark.parametrize(
    ("weapons", "saves"),
    [
        (("bow", "crossbow", "handbow", "throwing-knife"), {5: 5, 4: 2, 3: 2, 2: 2}),
        (("spear", "throwing-axe"), {5: 5, 4: 3, 3: 3, 2: 2}),
        (("musket", "improvised-missile"), {5: 5, 4: 4, 3: 3}),
        (("stone", "sling"), {5: 5}),
    ],
)
def test_heavy_armour_is_better_against_primitive_missiles(game, weapons, saves):
    game.survivor("vex", *weapons)
    for worn, save in saves.items():
        game.survivor(f"s{worn}", profile={"save": worn})
        assert {rolled(trial(game, weapon, 5, target=f"s{worn}"))["save"] for weapon in weapons} == {save}


@rule("W4")
@pytest.mark.parametrize("weapon", ["stone", "sling"])
def test_stones_do_nothing_to_heavy_armour_even_on_a_zombies_head(game, weapon):
    game.survivor("vex", weapon).survivor("orla", profile="arbites").zombies(armour=4)
    assert shoot(game, weapon, {"to_hit": [5]}, target="orla").hits == 1
    shoot(game, weapon, {"to_hit": [6]}, headshot=True)
    assert told(game).endswith("1 hit, but the armour turns it.")


@rule("W4", "Z6")
def test_explosive_arrows_escape_both_limits(game):
    game.survivor("vex", "bow").survivor("orla", profile="arbites").zombies()
    assert rolled(trial(game, "bow", 5, round="explosive", target="orla"))["save"] == 4
    shoot(game, "bow", {"to_hit": [4], "to_wound": [4], "ignore": [3]}, round="explosive")
    assert game["mob"] is None


@rule("F2")
@pytest.mark.parametrize(("face", "lit"), [(5, True), (4, False)])
def test_a_fire_arrow_sets_alight_on_five(game, face, lit):
    game.survivor("vex", "bow").zombies()
    shoot(game, "bow", {"to_hit": [4], "ignite:mob": [face]}, round="fire")
    assert ("burning" in game["mob"].conditions) == lit


@rule("W12")
@pytest.mark.parametrize(
    ("weapon", "need"),
    [("spear", 4), ("throwing-axe", 4), ("throwing-knife", 4), ("stone", 5), ("improvised-missile", 5)],
)
def test_thrown_weapons_reach_six_inches_at_the_throwers_strength(game, weapon, need):
    game.survivor("vex", weapon, profile={"s": 5}).survivor("orla", profile={"t": 4})
    assert refusal(game, weapon, target="orla", range=6.5) == "W12"
    assert rolled(trial(game, weapon, 5, target="orla", range=6)) == {"to_hit": need, "to_wound": 3}


@rule("W12")
def test_a_sling_reaches_eighteen_inches_at_strength_three(game):
    game.survivor("vex", "sling", profile={"s": 5}).survivor("orla", profile={"t": 4})
    assert refusal(game, "sling", target="orla", range=19) == "W1"
    assert rolled(trial(game, "sling", 6, target="orla", range=18)) == {"to_hit": 5, "to_wound": 5}
    assert needs(game, "sling", target="orla", range=1) == 5


@pytest.mark.rule("W4", "W12")
def test_an_axe_is_thrown_6_inches_with_no_penalty_and_good_armour_saves_on_3(game):
    game.survivor("vex", "axe").survivor("mob", profile={"save": 4})
    assert rolled(trial(game, "axe", face=4, range=6)) == {"to_hit": 4, "to_wound": 4, "save": 3}
    assert refusal(game, "axe", range=7) == "W12"


@pytest.mark.rule("Z7")
def test_a_poisoned_shot_harms_only_the_living(game):
    game.do(
        "rules.set",
        house_rules={"weapons": {"needler": {"short": 12, "long": 24, "s": 3, "traits": ["poison"]}}},
    )
    game.survivor("vex", "needler").survivor("orla").zombies()
    assert trial(game, "needler", face=5).shot.harmless == "immune"
    assert trial(game, "needler", face=5, target="orla")["orla"].status == "dead"
