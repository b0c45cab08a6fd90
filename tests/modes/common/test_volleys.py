"""M1 and M2 in shooting."""

import pytest

from tests.support.skirmish import MARINE, models


def gun(**figures):
    return {"name": "gun", "type": "assault", "range": 24, **figures}


def fire(play, range=10, cover=None, **dice):
    return play.do("unit.shoot", "reds", target="blues", range=range, cover=cover, dice=dice)


@pytest.mark.rule("M1")
@pytest.mark.parametrize(("bs", "need"), [(1, 6), (3, 4), (5, 2), (7, 2)])
def test_shooting_needs_seven_less_bs_at_any_range_and_in_any_cover(duel, bs, need):
    play = duel(models("A", 1, "lasgun", profile={"bs": bs}), models())
    fire(play, range=24, cover=4, to_hit=[need - 1])
    assert play.rolls("to_hit") == [(1, need)]


@pytest.mark.rule("M1")
@pytest.mark.parametrize(
    ("t", "rolls"), [(1, [(1, 2)]), (3, [(1, 4)]), (5, [(1, 6)]), (6, [(1, 6)]), (7, [])]
)
def test_toughness_of_four_over_the_strength_cannot_be_wounded(duel, t, rolls):
    play = duel(models("A", 1, gun(s=3)), models(profile={"t": t}))
    # The 6 to hit calls for no ammo roll either.
    fire(play, to_hit=[6], to_wound=[1] * len(rolls))
    assert play.rolls("to_wound") == rolls


@pytest.mark.rule("M1")
@pytest.mark.parametrize(
    ("ap", "cover", "invulnerable", "need"),
    [
        (None, None, None, 3),
        (4, 5, None, 3),
        (3, 5, None, 5),
        (3, 5, 4, 4),
        (None, 2, None, 2),
        (3, None, None, None),
    ],
)
def test_a_model_takes_its_one_best_save_and_cover_is_a_save(duel, ap, cover, invulnerable, need):
    play = duel(models("A", 1, gun(s=4, ap=ap)), models(profile=MARINE | {"invulnerable": invulnerable}))
    fire(play, cover=cover, to_hit=[4], to_wound=[4], save=[need] if need else [])
    assert play.rolls("save") == ([(1, need)] if need else [])
    assert play["blues"].count == (1 if need else 0)


@pytest.mark.rule("M1")
def test_wounds_go_against_the_commonest_toughness_and_the_last_listed_falls_first(duel):
    blues = [models("Captain", 1, profile=MARINE), models("Guard", 2, rules=["fearless"])]
    play = duel(models("A", 3, gun(s=3)), blues)
    fire(play, to_hit=[4, 4, 4], to_wound=[4, 4, 4], save=[3], leadership=[1, 1])
    assert (play.rolls("to_wound"), play.rolls("save")) == ([(3, 4)], [(1, 3)])
    assert [each.id for each in play["blues"].standing] == ["captain"]


@pytest.mark.rule("M1")
@pytest.mark.parametrize(("size", "tests"), [(4, True), (5, False)])
def test_a_quarter_lost_to_shooting_tests_morale(duel, size, tests):
    play = duel(models("A", 1, gun(s=3)), models("B", size))
    told = fire(
        play, to_hit=[4], to_wound=[4], **({"leadership": [4, 4], "fall_back": [3, 4]} if tests else {})
    )
    assert ("fleeing" in play["blues"].marks, 'fall back 7"' in told) == (tests, tests)


@pytest.mark.rule("M1")
def test_a_fleeing_unit_does_nothing_until_it_rallies(duel):
    play = duel(models("A", 1, gun(s=3)), models("B", 2, "lasgun"))
    fire(play, to_hit=[4], to_wound=[4], leadership=[6, 6], fall_back=[1, 1])
    play.next()
    assert "Blues are fleeing" in play.refused("unit.shoot", "blues", target="reds", range=5).detail
    play.do("unit.rally", "blues", dice={"leadership": [3, 4]})
    assert "fleeing" not in play["blues"].marks


@pytest.mark.rule("M2")
@pytest.mark.parametrize(
    ("weapon", "rolled"),
    [({"s": 5, "ap": 3}, True), ({"s": 6}, False), ({"s": 3, "ap": 2}, False), ({"s": 3, "ap": 1}, False)],
)
def test_feel_no_pain_is_4_up_but_not_against_double_strength_or_ap2(duel, weapon, rolled):
    play = duel(models("A", 1, gun(**weapon)), models(rules=["Feel No Pain"]))
    fire(play, to_hit=[4], to_wound=[5], feel_no_pain=[4] * rolled)
    assert (play.rolls("feel_no_pain"), play["blues"].count) == ([(1, 4)] * rolled, int(rolled))


@pytest.mark.rule("M2")
def test_a_rending_six_wounds_anything_and_is_ap2(duel):
    play = duel(
        models("A", 1, gun(s=3, shots=2, rules=["rending"])), models(profile={"t": 9, "w": 3, "save": 2})
    )
    fire(play, to_hit=[4, 4], to_wound=[5, 6])
    assert play["blues"].members[0].wounds == 2


@pytest.mark.rule("M2")
@pytest.mark.parametrize(("s", "rules", "left"), [(6, [], 0), (5, [], 2), (6, ["eternal warrior"], 2)])
def test_twice_the_toughness_is_instant_death_but_not_for_an_eternal_warrior(duel, s, rules, left):
    play = duel(models("A", 1, gun(s=s)), models(profile={"w": 3}, rules=rules))
    fire(play, to_hit=[4], to_wound=[2])
    assert play["blues"].members[0].wounds == left


@pytest.mark.rule("M2")
def test_a_sniper_wounds_on_4_rends_and_pins_to_the_end_of_the_next_turn(duel):
    play = duel(models("A", 2, "sniper rifle"), models("B", 1, "lasgun", profile={"t": 8, "w": 4, "save": 3}))
    fire(play, to_hit=[4, 4], to_wound=[4, 6], save=[3], leadership=[4, 4])
    assert (play.rolls("to_wound"), play["blues"].members[0].wounds) == ([(2, 4)], 3)
    play.next()
    assert "gone to ground" in play.refused("unit.shoot", "blues", target="reds", range=5).detail
    play.next()
    assert "pinned" not in play["blues"].marks


@pytest.mark.rule("M2")
@pytest.mark.parametrize(
    ("weapon", "range", "shots", "charges"),
    [
        ("lasgun", 12, 2, False),
        ("lasgun", 12.5, 1, False),
        ("storm bolter", 24, 2, True),
        ("heavy bolter", 36, 3, False),
        ("laspistol", 6, 1, True),
    ],
)
def test_a_weapons_type_gives_its_shots_and_whether_its_unit_can_charge(duel, weapon, range, shots, charges):
    play = duel(models("A", 1, weapon), models())
    fire(play, range=range, to_hit=[1] * shots)
    if charges:
        play.do(".charge", "reds", target="blues")
    else:
        assert play.refused(".charge", "reds", target="blues").rule == "M2"
    assert bool(play["reds"].foes) == charges


@pytest.mark.rule("M2")
def test_a_unit_shoots_once_within_range_and_a_heavy_weapon_only_standing_still(duel):
    play = duel([models("A", 1, "heavy bolter"), models("B", 1, "lasgun")], models())
    play.do("unit.move", "reds")
    assert (
        "Heavy" in play.refused("unit.shoot", "reds", target="blues", range=20, weapon="heavy-bolter").detail
    )
    assert '24"' in play.refused("unit.shoot", "reds", target="blues", range=25, weapon="lasgun").detail
    fire(play, range=20, to_hit=[1])
    assert "no shooting left" in play.refused("unit.shoot", "reds", target="blues", range=20).detail


@pytest.mark.rule("M2")
def test_a_blast_scatters_2d6_less_bs_and_play_waits_to_hear_who_is_under_it(duel):
    play = duel(models("A", 1, "frag missile"), models("B", 20))
    assert """4" off the mark, towards 9 o'clock""" in fire(play, scatter=[3], distance=[3, 4], direction=[9])
    assert "Resolve blast" in play.refused("turn.next", battle="b").detail
    play.do("blast.resolve", caught=[{"unit": "blues", "models": 3}], dice={"to_wound": [3, 3, 2]})
    assert (play["blues"].count, play.state.blasts) == (18, ())


@pytest.mark.rule("M2")
def test_a_template_hits_all_under_it_and_allows_no_cover(duel):
    play = duel(models("A", 1, "flamer"), models("B", 20))
    play.do("unit.shoot", "reds", target="blues", range=5, under=2, cover=3, dice={"to_wound": [3, 3]})
    assert play["blues"].count == 18


@pytest.mark.rule("M2")
def test_a_blast_keeps_its_weapons_special_rules(duel):
    play = duel(models("A", 1, gun(s=3, rules=["blast", "rending"])), models(profile={"t": 8, "save": 2}))
    fire(play, scatter=[1])
    play.do("blast.resolve", caught=[{"unit": "blues"}], dice={"to_wound": [6]})
    assert play["blues"].place == "destroyed"


@pytest.mark.rule("M2")
def test_the_relentless_move_fire_a_heavy_weapon_and_charge(duel):
    play = duel(models("A", 1, "heavy bolter", rules=["Relentless"]), models())
    play.do("unit.move", "reds")
    fire(play, to_hit=[1, 1, 1])
    play.do(".charge", "reds", target="blues")
    assert play["reds"].foes == ("blues",)
