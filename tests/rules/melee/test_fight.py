from fractions import Fraction

import pytest

from tests.support.enumerate import chances

rule = pytest.mark.rule
BITE = {"to_hit:mob": [6], "to_wound:mob": [4]}


@rule("C3")
@pytest.mark.parametrize(
    ("ws", "against", "need"), [(4, 3, 3), (10, 1, 3), (3, 3, 4), (2, 3, 4), (2, 4, 4), (2, 5, 5), (1, 10, 5)]
)
def test_the_roll_to_hit_compares_weapon_skills(docks, ws, against, need):
    docks.survivor("vex", "knife", profile={"ws": ws}).survivor("orla", profile={"ws": against})
    assert docks.plan("vex", "orla")[1] == need


@rule("C3", "Z1")
@pytest.mark.parametrize(
    ("stage", "ws", "need"),
    [("fresh", 4, 4), ("necrotic", 4, 4), ("necrotic", 5, 5), ("putrid", 3, 5), ("putrid", 2, 4)],
)
def test_zombies_hit_as_the_rulebook_works_it_out(docks, stage, ws, need):
    docks.survivor(profile={"ws": ws}).zombies(stage=stage)
    assert docks.plan("mob", "vex")[1] == need


@rule("C3", "C4")
@pytest.mark.parametrize(("t", "need"), [(3, 4), (4, 5)])
def test_a_zombie_wounds_by_toughness(docks, t, need):
    docks.survivor(profile={"t": t}).zombies()
    assert docks.plan("mob", "vex")[2] == need


@rule("C3", "C2")
def test_a_blow_that_needs_seven_takes_a_six_and_then_a_four(docks):
    docks.survivor(profile={"ws": 1, "a": 3}).survivor("orla")
    dice = {"to_hit:vex": [6, 5, 6], "follow_up:vex": [4, 3], "to_wound:vex": [1]}
    [blows] = docks.fight(("vex", "orla"), dice=dice)
    assert (blows.need, blows.hits) == (7, 1)


@rule("C3")
def test_a_blow_that_needs_ten_is_not_rolled(docks):
    docks.survivor().zombies()
    [blows] = docks.fight(("vex", "mob", {"modifier": -5}), dice={})
    assert (blows.need, blows.hits) == (10, 0)


@rule("C6")
def test_the_quicker_fighter_strikes_first_and_the_slain_do_not_strike_back(docks):
    docks.survivor("vex", "knife", profile="leader").zombies(count=2)
    dice = {"to_hit:vex": [3], "to_wound:vex": [5], "save:vex": [4], "ignore:vex": [3], "to_hit:mob": [1]}
    blows = docks.fight(("mob", "vex"), ("vex", "mob"), dice=dice)
    assert [(each.attacker, each.attacks) for each in blows] == [("vex", 1), ("mob", 1)]
    assert (docks["mob"].count, docks["vex"].kills) == (1, 1)


@rule("C6", "C8")
def test_equal_initiative_strikes_together_so_both_can_fall(docks):
    docks.survivor("vex", "knife").zombies()
    dice = {"to_hit:vex": [3], "to_wound:vex": [5], "save:vex": [4], "ignore:vex": [3]}
    docks.fight(("vex", "mob"), ("mob", "vex"), dice=dice | {"to_hit:mob": [4], "to_wound:mob": [4]})
    assert (docks["mob"], docks["vex"].status) == (None, "dead")


@rule("C6")
@pytest.mark.parametrize(
    ("weapons", "charging", "attacks"),
    [
        (["knife"], False, 1),
        (["knife"], True, 2),
        (["knife", "laspistol"], False, 2),
        (["knife", "club", "laspistol"], True, 3),
        (["knife", "autogun"], False, 1),
        (["knife", "handbow"], False, 1),
        (["knife", "laspistol", "molotov"], False, 1),
    ],
)
def test_a_charge_and_a_second_hand_weapon_each_add_an_attack(docks, weapons, charging, attacks):
    docks.survivor("vex", *weapons).zombies()
    assert docks.plan(charging=charging)[0] == attacks


@rule("C6")
def test_a_group_shares_out_its_models_and_its_dice_run_across_its_entries(docks):
    docks.survivor().survivor("orla").zombies(count=3)
    attacks = ("mob", "vex", {"models": 2}), ("mob", "orla", {"models": 1})
    docks.fight(*attacks, dice={"to_hit:mob": [4, 1, 5], "to_wound:mob": [1, 4]})
    assert (docks["vex"].status, docks["orla"].status) == ("alive", "dead")


@rule("C6")
def test_no_model_strikes_twice(docks):
    docks.survivor().survivor("orla").zombies(count=2).zombies("pack")
    assert docks.no_fight(("mob", "vex"), ("mob", "orla", {"models": 1})).rule == "C6"
    assert docks.no_fight(("vex", "mob"), ("vex", "pack")).rule == "C6"


@rule("C6")
def test_one_model_can_split_its_attacks_and_an_open_entry_takes_the_rest(docks):
    docks.survivor("vex", "knife", profile={"a": 3}).zombies().zombies("pack")
    attacks = ("vex", "mob", {"charging": True}), ("vex", "pack", {"attacks": 1})
    blows = docks.fight(*attacks, dice={"to_hit:vex": [1, 1, 1, 3], "to_wound:vex": [1]})
    assert [(each.target, each.attacks, each.hits) for each in blows] == [("mob", 3, 0), ("pack", 1, 1)]


@rule("C6")
def test_a_split_makes_no_more_attacks_and_changes_no_weapon(docks):
    docks.survivor("vex", "knife", "chainsword").zombies(count=2).zombies("pack")
    one = {"attacks": 1}
    assert "only 2 attacks" in docks.no_fight(("vex", "mob", {"attacks": 2}), ("vex", "pack", one)).detail
    assert (
        "one weapon" in docks.no_fight(("vex", "mob", one), ("vex", "pack", one | {"weapon": "knife"})).detail
    )
    assert "is a group" in docks.no_fight(("mob", "vex", one)).detail


@rule("I1")
def test_a_six_that_gets_through_is_a_bite_and_costs_no_wound(docks):
    docks.survivor().zombies()
    docks.fight(("mob", "vex"), dice=BITE)
    assert (docks["vex"].status, docks["vex"].wounds, docks["vex"].bites) == ("infected", 1, 1)


@rule("I1")
def test_a_six_that_fails_to_wound_or_is_saved_is_no_bite(docks):
    docks.survivor(profile="trooper").zombies(count=2)
    docks.fight(("mob", "vex"), dice={"to_hit:mob": [6, 6], "to_wound:mob": [3, 4], "save:mob": [5]})
    assert (docks["vex"].status, docks["vex"].bites) == ("alive", 0)


@rule("I1")
def test_each_wound_die_belongs_to_its_own_hit(docks):
    docks.survivor(profile={"w": 2}).zombies(count=2)
    docks.fight(("mob", "vex"), dice={"to_hit:mob": [6, 4], "to_wound:mob": [1, 6]})
    assert (docks["vex"].wounds, docks["vex"].bites) == (1, 0)


@rule("I1")
def test_the_living_do_not_bite(docks):
    docks.survivor("vex", "knife").survivor("orla")
    docks.fight(("vex", "orla"), dice={"to_hit:vex": [6], "to_wound:vex": [6]})
    assert (docks["orla"].status, docks["orla"].bites) == ("dead", 0)


@rule("I1", "C3")
def test_one_necrotic_attack_bites_one_time_in_twelve_and_wounds_one_in_six(docks):
    docks.survivor().zombies()
    request = {"type": "fight", "attacks": [{"attacker": "mob", "target": "vex"}]}
    found = chances(docks.campaign, request, lambda outcome: outcome.campaign["vex"].status)
    assert found == {"infected": Fraction(1, 12), "dead": Fraction(1, 6), "alive": Fraction(3, 4)}


@rule("I2")
def test_a_bite_is_drawn_among_the_biteable_in_order_of_mention(docks):
    docks.survivor().survivor("orla").survivor("kell", profile="arbites").zombies()
    attacks = ("kell", "mob"), ("orla", "mob"), ("mob", "vex")
    docks.fight(*attacks, dice=BITE | {"to_hit:kell": [1], "to_hit:orla": [1], "bite": [1]})
    assert [docks[id].bites for id in ("kell", "orla", "vex")] == [0, 1, 0]
    assert docks.last.record.dice["bite"][0].sides == 2


@rule("I2")
def test_against_a_four_up_save_the_six_is_an_ordinary_hit(docks):
    docks.survivor(profile="arbites").survivor("orla").zombies()
    docks.fight(("mob", "vex"), ("orla", "mob"), dice=BITE | {"save:mob": [3], "to_hit:orla": [1]})
    assert (docks["vex"].status, docks["vex"].bites, docks["orla"].bites) == ("dead", 0, 0)


@rule("I2")
def test_a_bite_passes_from_the_dead_to_whoever_is_left(docks):
    docks.survivor().survivor("orla").zombies(count=2)
    dice = {"to_hit:mob": [6, 4], "to_wound:mob": [4, 4], "to_hit:orla": [1]}
    docks.fight(("mob", "vex"), ("orla", "mob"), dice=dice)
    assert (docks["vex"].status, docks["vex"].bites, docks["orla"].bites) == ("dead", 0, 1)


@rule("I2")
def test_a_bite_is_lost_when_nobody_left_can_be_bitten(docks):
    docks.survivor().survivor("kell", profile="arbites").zombies(count=2)
    dice = {"to_hit:mob": [6, 4], "to_wound:mob": [4, 4], "to_hit:kell": [1]}
    docks.fight(("mob", "vex"), ("kell", "mob"), dice=dice)
    assert (docks["vex"].bites, docks["kell"].bites) == (0, 0)


def test_a_fight_names_the_field_that_is_wrong(docks):
    docks.survivor().zombies().vehicle()
    assert docks.no_fight(("vex", "vex")).field == "attacks.0.target"
    assert docks.no_fight(("vex", "mob", {"weapon": "knife"})).field == "attacks.0.weapon"
    assert "Attack vehicle" in docks.no_fight(("mob", "car")).detail


@rule("C8")
def test_the_fallen_fight_only_when_a_gm_forces_it(docks):
    docks.survivor().zombies().do("survivor.kill", survivor="vex")
    assert docks.no_fight(("vex", "mob")).rule == "C8"
    [blows] = docks.fight(("vex", "mob"), dice={"to_hit:vex": [1]}, force=True)
    assert blows.attacks == 1


def test_a_zombie_that_strikes_as_it_is_destroyed_keeps_its_name(docks):
    docks.survivor("vex", "knife").survivor("orla")
    docks.do("survivor.set", survivor="orla", status="turned", reason="Bitten.", dice={"decay:orla": [6]})
    dice = {
        "to_hit:vex": [3],
        "to_wound:vex": [5],
        "ignore:vex": [1],
        "to_hit:orla": [4],
        "to_wound:orla": [4],
    }
    docks.fight(("vex", "orla"), ("orla", "vex"), dice=dice)
    assert "Vex destroys Zombie Orla. Zombie Orla makes 1 attack on Vex" in docks.told
    assert docks.told.endswith("Vex is killed by Zombie Orla.")
