"""A plan reads (attacks, to hit, to wound, save, ignore). A necrotic zombie is WS2 T4, with a 5+ save."""

import pytest

rule = pytest.mark.rule


@rule("W2")
@pytest.mark.parametrize(
    ("weapons", "need"),
    [
        ([], 5),
        (["autogun"], 5),
        (["autogun", "bayonet"], 3),
        (["knife"], 3),
        (["laspistol"], 3),
        (["handbow"], 5),
    ],
)
def test_bare_hands_and_a_bare_gun_are_two_worse_to_hit(docks, weapons, need):
    assert docks.survivor("vex", *weapons).zombies().plan()[1] == need


@rule("W2")
def test_an_empty_pistol_is_only_a_club(docks):
    docks.survivor("vex", "laspistol").zombies().do("weapon.run_out", survivor="vex", weapon="laspistol")
    assert docks.plan()[1] == 5


@rule("W2", "Z1")
def test_zombies_always_count_as_armed(docks):
    assert docks.survivor().zombies().plan("mob", "vex")[1] == 4


@rule("W2", "W16")
def test_hands_full_of_molotovs_hold_no_weapon(docks):
    assert docks.survivor("vex", "knife", *["molotov"] * 4).zombies().plan()[1] == 5


@rule("W10", "C5", "Z3")
@pytest.mark.parametrize(
    ("weapon", "s", "plan"),
    [
        ("knife", 3, (1, 3, 5, 5, 4)),
        ("bolt-pistol", 3, (1, 3, 5, 5, 4)),
        ("power sword", 3, (1, 3, 5, None, 4)),
        ("chainsword", 3, (1, 3, 4, None, 4)),
        ("chainsaw", 5, (1, 3, 3, None, 4)),
        ("power-maul", 3, (1, 3, 3, None, 4)),
        ("power-maul", 8, (1, 3, 2, None, None)),
    ],
)
def test_a_weapon_strikes_at_its_own_strength_or_a_greater_one(docks, weapon, s, plan):
    assert docks.survivor("vex", weapon, profile={"s": s}).zombies().plan() == plan


@rule("W10")
def test_a_chainsword_does_not_cut_a_four_up_save_and_is_heard(docks):
    docks.survivor("vex", "chainsword").zombies(armour=4)
    assert docks.plan()[3] == 4
    assert docks.fight(("vex", "mob"), dice={"to_hit:vex": [1]})[0].noisy


@rule("W10")
def test_a_maul_set_to_stun_leaves_the_living_to_wake_after_the_battle(docks):
    docks.survivor("vex", "chainsword", "power-maul").survivor("orla")
    docks.fight(("vex", "orla", {"stun": True}), dice={"to_hit:vex": [4, 1], "to_wound:vex": [2]})
    assert docks["orla"].status == "out_of_action"
    docks.do("battle.end", battle="docks")
    assert (docks["orla"].status, docks["orla"].wounds) == ("alive", 1)


@rule("W10")
def test_only_a_maul_stuns(docks):
    docks.survivor("vex", "power sword").survivor("orla")
    assert docks.no_fight(("vex", "orla", {"stun": True})).rule == "W10"


def test_the_weapon_left_open_is_the_likeliest_to_harm_this_target(docks):
    # Against no armour S4 beats a power sword's S3; against a 4+ save, 2/6 beats half of 3/6.
    docks.survivor("vex", "power sword", "chainsword").zombies(stage="fresh").zombies("riot", armour=4)
    dice = {"to_hit:vex": [1, 1]}
    assert docks.fight(("vex", "mob"), dice=dice)[0].weapon == "chainsword"
    assert docks.fight(("vex", "riot"), dice=dice)[0].weapon == "power-weapon"


@rule("W11")
@pytest.mark.parametrize("weapon", ["two-handed-weapon", "spear"])
def test_both_hands_give_strength_and_one_hand_leaves_room_for_a_second_weapon(docks, weapon):
    docks.survivor("vex", weapon, "laspistol").zombies()
    assert docks.plan(weapon=weapon)[:3] == (1, 3, 4)
    assert docks.plan(weapon=weapon, one_handed=True)[:3] == (2, 3, 5)


@rule("W11")
def test_an_unwieldy_weapon_is_one_worse_in_one_hand(docks):
    shovel = {"traits": ["melee", "two_handed", "unwieldy"]}
    docks.do("rules.set", house_rules={"weapons": {"long-shovel": shovel}})
    docks.survivor("vex", "long-shovel").zombies()
    assert (docks.plan()[1], docks.plan(one_handed=True)[1]) == (3, 4)


@rule("W11")
def test_only_a_spear_is_hampered_in_a_confined_space(docks):
    docks.survivor("vex", "spear").survivor("orla", "fire axe").zombies()
    assert (docks.plan(confined=True)[1], docks.plan("orla", confined=True)[1]) == (4, 3)


@rule("W11")
@pytest.mark.parametrize(("gear", "strikers"), [(["mounted"], 1), (["flying"], 1), ([], 2)])
def test_a_spear_strikes_first_against_riders_and_fliers(docks, gear, strikers):
    docks.survivor("vex", "spear").survivor("orla", "knife", gear=gear)
    dice = {"to_hit:vex": [4], "to_wound:vex": [3], "to_hit:orla": [1]}
    assert len(docks.fight(("orla", "vex"), ("vex", "orla"), dice=dice, spare=True)) == strikers


@rule("W9")
def test_a_shield_hits_each_charger_before_any_blow(docks):
    docks.survivor("vex", "suppressor-shield").zombies(count=2)
    dice = {"to_wound:vex": [5, 4], "save:vex": [1], "ignore:vex": [1], "to_hit:mob": [1, 1]}
    jolt, blows = docks.fight(("mob", "vex", {"charging": True}), dice=dice)
    assert (jolt.hits, jolt.wounds, blows.attacks, docks["mob"].count) == (2, 1, 2, 1)


@rule("W9")
def test_a_shield_adds_one_attack_at_its_own_strength_and_takes_up_a_hand(docks):
    docks.survivor("vex", "power-maul", "laspistol", "suppressor-shield").zombies()
    dice = {"to_hit:vex": [3, 3], "to_wound:vex": [3, 4], "ignore:vex": [4]}
    blows = docks.fight(("vex", "mob"), dice=dice)
    found = [(each.weapon, each.attacks, each.need, each.wounds) for each in blows]
    assert found == [("power-maul", 1, 3, 1), ("suppressor-shield", 1, 3, 0)]


@rule("W9", "C5")
def test_a_shield_saves_on_five_even_against_a_power_weapon_unless_armour_is_better(docks):
    docks.survivor("vex", "suppressor-shield", profile="arbites").survivor("orla", "power sword").zombies()
    assert (docks.plan("orla", "vex")[3], docks.plan("mob", "vex")[3]) == (5, 4)


@rule("W9")
def test_a_shield_saves_on_six_against_shots_from_the_front_only(docks):
    docks.survivor("vex", "autogun").survivor("orla", "suppressor-shield")
    dice = {"to_hit": [4], "to_wound": [4]}
    docks.do("shoot", **docks.shot(target="orla", front=True, dice=dice | {"save": [6]}))
    assert docks["orla"].status == "alive"
    docks.next_turn()
    docks.do("shoot", **docks.shot(target="orla", dice=dice))
    assert docks["orla"].status == "dead"


@rule("C5")
def test_a_profiles_invulnerable_save_stands_against_a_power_weapon(docks):
    docks.survivor("vex", "power sword").survivor("orla", profile={"save": 3, "invulnerable": 4})
    assert docks.plan("vex", "orla")[3] == 4


@pytest.mark.rule("A7", "F1", "F2")
def test_a_hand_flamers_hit_burns_at_its_own_strength_and_frightens_the_fresh(docks):
    docks.survivor("vex", "hand-flamer").zombies(stage="fresh")
    docks.fight(("vex", "mob"), dice={"to_hit:vex": [3], "to_wound:vex": [1], "leadership:mob": [3, 4]})
    assert docks["mob"].conditions["burning"].strength == 4
    assert "braves the fire" in docks.told
    assert docks["vex"].weapons["hand-flamer"].status == "ready"


@pytest.mark.rule("W2", "W12")
@pytest.mark.parametrize(("weapon", "need"), [("throwing-axe", 3), ("throwing-knife", 3), ("stone", 5)])
def test_a_throwing_axe_or_knife_is_a_hand_weapon_and_a_stone_is_not(docks, weapon, need):
    assert docks.survivor("vex", weapon).zombies().plan()[:2] == (1, need)


@pytest.mark.rule("Z7")
def test_a_poisoned_blade_does_nothing_to_a_zombie(docks):
    docks.do("rules.set", house_rules={"weapons": {"sting": {"traits": ["melee", "poison"]}}})
    docks.survivor("vex", "sting").survivor("orla").zombies()
    assert docks.plan(target="orla")[2] == 4
    [blows] = docks.fight(("vex", "mob"), dice={"to_hit:vex": [6]})
    assert (blows.hits, blows.wounds, docks.last.warnings) == (1, 0, ["Poison does nothing to Mob."])
