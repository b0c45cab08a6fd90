from fractions import Fraction
from typing import get_args

import pytest

from events.conditions.holding import ConditionName, EdgeTested
from events.shooting import ShotFired
from tests.support.enumerate import chances, events

rule = pytest.mark.rule


@rule("F2")
def test_fire_hits_at_its_strength_as_each_turn_ends_and_goes_out_on_a_six(docks):
    docks.survivor(profile={"w": 3, "save": 5}).give("vex", "burning", strength=4)
    docks.next_turn({"fire_wound:vex": [3], "fire_save:vex": [4], "fire_out:vex": [5]})
    assert (docks["vex"].wounds, docks.has("vex")) == (2, {"burning": 1})
    docks.next_turn({"fire_wound:vex": [2], "fire_out:vex": [6]})
    assert (docks["vex"].wounds, docks.has("vex")) == (2, {})


@rule("F2")
def test_each_helper_adds_one_to_the_next_roll_only(docks):
    docks.survivor().survivor("orla").survivor("kell").give("vex", "burning")
    docks.do("fire.beat", model="vex", helpers=["orla", "kell"])
    docks.next_turn({"fire_wound:vex": [1], "fire_out:vex": [3]})
    docks.next_turn({"fire_wound:vex": [1], "fire_out:vex": [5]})
    assert docks.has("vex") == {"burning": 1}
    docks.do("fire.beat", model="vex", helpers=["orla"])
    docks.do("fire.beat", model="vex", helpers=["kell", "orla"])
    docks.next_turn({"fire_wound:vex": [1], "fire_out:vex": [4]})
    assert docks.has("vex") == {}


@rule("F2", "Z3")
def test_only_the_burning_part_of_a_group_burns_and_its_dead_go_to_whoever_lit_it(docks):
    docks.survivor("vex", "flamer").zombies(count=5)
    covered = [{"model": "mob", "count": 3}]
    docks.do(
        "shoot", shooter="vex", weapon="flamer", covered=covered, dice={"to_hit": [1], "to_wound": [1] * 3}
    )
    assert docks.has("mob") == {"burning": 3}
    dice = {"fire_wound:mob": [4, 4, 3], "fire_save:mob": [1, 1], "fire_ignore:mob": [4, 3]}
    docks.next_turn(dice | {"fire_out:mob": [6, 1]})
    assert (docks["mob"].count, docks.has("mob"), docks["vex"].kills) == (4, {"burning": 1}, 1)


@rule("F2")
@pytest.mark.parametrize(("face", "has"), [(4, {}), (5, {"burning": 1})])
def test_a_torch_sets_alight_on_a_five(docks, face, has):
    docks.survivor("vex", "torch").zombies()
    docks.fight(("vex", "mob"), dice={"to_hit:vex": [3], "to_wound:vex": [1], "ignite:mob": [face]})
    assert docks.has("mob") == has


@rule("F2")
def test_the_burning_move_at_random_do_not_shoot_and_fight_only_in_a_frenzy(docks):
    docks.survivor("vex", "autogun").survivor("orla", gear=["frenzy"]).zombies(count=3)
    docks.give("vex", "burning").give("orla", "burning").give("mob", "burning", count=2)
    assert docks.refused("shoot", **docks.shot()).rule == docks.no_fight(("vex", "mob")).rule == "F2"
    assert (docks.plan("orla")[0], docks.plan("mob", "vex")[0]) == (1, 1)
    [move] = docks.do("survivor.move", survivor="vex", dice={"direction": [3]})
    assert (move.inches, move.towards) == (6, "E")


@rule("W7")
def test_the_webbed_cannot_move_shoot_or_defend_themselves(docks):
    docks.survivor("vex", "autogun").survivor("orla").zombies().give("vex", "webbed")
    refusals = [docks.refused("shoot", **docks.shot()), docks.refused("survivor.move", survivor="vex")]
    assert {each.rule for each in [*refusals, docks.no_fight(("vex", "mob"))]} == {"W7"}
    assert docks.fight(("orla", "vex"), dice={"to_wound:orla": [1]})[0].hits == 1
    docks.fight(("mob", "vex"), dice={"to_hit:mob": [6], "to_wound:mob": [4], "bite": [1]})
    assert docks["vex"].bites == 1


@rule("W7")
def test_escape_needs_nine_with_strength_and_a_failure_is_a_wound_with_no_save(docks):
    docks.survivor(profile={"s": 4, "w": 2, "save": 2}).give("vex", "webbed")
    docks.do("web.escape", model="vex", dice={"escape:vex": [4]})
    assert (docks["vex"].wounds, docks.has("vex")) == (1, {"webbed": 1})
    assert docks.refused("web.escape", model="vex").rule == "W7"
    docks.next_turn()
    docks.do("web.escape", model="vex", dice={"escape:vex": [5]})
    assert (docks["vex"].wounds, docks.has("vex")) == (1, {})


@rule("W7", "Z3")
def test_zombies_struggle_every_turn_and_may_ignore_the_wound(docks):
    docks.zombies(count=5).give("mob", "webbed", count=3)
    docks.next_turn({"escape:mob": [6, 5, 1], "web_ignore:mob": [4, 3]})
    assert (docks["mob"].count, docks.has("mob")) == (4, {"webbed": 1})


@rule("W7")
def test_solvent_frees_another_within_an_inch_in_place_of_shooting(docks):
    docks.survivor("vex", "web-pistol").survivor("orla", gear=["solvent"]).survivor("kell").zombies()
    docks.give("orla", "webbed")
    for who, range in (("orla", 0), ("kell", 0), ("vex", 1.5)):
        assert docks.refused("web.dissolve", survivor=who, model="orla", range=range).rule == "W7"
    docks.do("web.dissolve", survivor="vex", model="orla", range=1)
    assert docks.has("orla") == {}
    assert docks.refused("shoot", **docks.shot(weapon="web-pistol", range=2)).rule == "W7"


def blast(docks, target, dice, **fields):
    shot = docks.shot(target=target, weapon="shotgun", range=3, **fields)
    return docks.do("shoot", **shot, dice={"to_hit": [4], "to_wound": [1]} | dice)


@rule("W6")
@pytest.mark.parametrize(("face", "has"), [(3, {}), (4, {"knocked_down": 1})])
def test_a_shotgun_throws_its_target_back_and_floors_it_on_a_four(docks, face, has):
    blast(docks.survivor("vex", "shotgun").zombies(count=3), "mob", {"knock_down:mob": [face]})
    assert '1 of Mob is thrown back 2".' in docks.told
    assert docks.has("mob") == has


@rule("W6")
@pytest.mark.parametrize("gear", ["ogryn", "terminator_armour"])
def test_the_very_large_are_not_knocked_down(docks, gear):
    blast(docks.survivor("vex", "shotgun").survivor("orla", gear=[gear]), "orla", {})
    assert "thrown back" not in docks.told


@rule("W6")
def test_getting_up_takes_the_next_move_whether_or_not_it_is_logged(docks):
    docks.survivor().survivor("orla").give("vex", "knocked_down").give("orla", "knocked_down").next_turn()
    assert docks.do("survivor.move", survivor="vex")[-1].inches == 0
    assert (docks.has("vex"), docks.has("orla")) == ({}, {"knocked_down": 1})
    docks.next_turn()
    assert docks.has("orla") == {}


@rule("F3")
@pytest.mark.parametrize(
    ("weapon", "falls"),
    [("autogun", Fraction(1, 2)), ("shotgun", Fraction(2, 3)), ("hot-plasma-gun", Fraction(2, 3))],
)
def test_a_zombie_goes_over_an_edge_on_a_four_or_a_three_from_a_shotgun_or_s7(docks, weapon, falls):
    docks.survivor("vex", weapon).zombies()
    dice = {"to_hit": [4], "to_wound": [1], "knock_down:mob": [1], "fall_wound:mob": [1]}
    request = {"type": "shoot", **docks.shot(weapon=weapon, range=3, edge=3, dice=dice)}
    assert chances(docks.campaign, request, lambda outcome: events(outcome, EdgeTested)[0].fell)[1] == falls


@rule("F3")
def test_a_harmless_blow_at_an_edge_can_still_kill_by_the_fall(docks):
    docks.survivor("vex", "knife").zombies()
    dice = {"to_hit:vex": [3], "to_wound:vex": [1], "edge:mob": [4], "fall_wound:mob": [2]}
    docks.fight(("vex", "mob", {"edge": 6}), dice=dice | {"fall_ignore:mob": [3]})
    assert (docks["mob"], docks["vex"].kills) == (None, 1)


@rule("F3")
@pytest.mark.parametrize(
    ("more", "save", "status"),
    [
        ({"profile": {"save": 3}}, [], "dead"),
        ({"profile": {"save": 3}, "gear": ["power_armour"]}, [3], "alive"),
        ({"profile": {"save": 3, "invulnerable": 5}}, [4], "dead"),
        ({"profile": {"invulnerable": 5}}, [5], "alive"),
    ],
)
def test_only_power_armour_and_invulnerable_saves_break_a_fall(docks, more, save, status):
    docks.survivor(**more).do(
        "model.fall", model="vex", height=3, dice={"fall_wound:vex": [4], "fall_save:vex": save}
    )
    assert docks["vex"].status == status


def flash(docks, target, *faces, who=None):
    docks.survivor("kell", "photon-grenade")
    shot = docks.shot("kell", target, "photon-grenade", range=4)
    docks.do("shoot", **shot, dice={"to_hit": [5], f"flash:{who or target}": list(faces)})


@rule("W14")
@pytest.mark.parametrize(
    ("gear", "face", "has"),
    [
        ([], 2, ["dazzled"]),
        ([], 3, ["blinded"]),
        (["photon_visor"], 3, []),
        (["photon_visor"], 4, ["dazzled"]),
        (["autosenses"], 5, []),
        (["autosenses", "photon_visor"], 6, ["dazzled"]),
    ],
)
def test_a_flash_blinds_unless_the_roll_is_under_initiative_or_the_eyes_are_shielded(docks, gear, face, has):
    flash(docks.survivor(gear=gear), "vex", face)
    assert list(docks.has("vex")) == has


@rule("W14")
def test_a_flash_ruins_light_sensitive_gear(docks):
    flash(docks.survivor(gear=["infra_vision", "respirator", "targeter"]), "vex", 1)
    assert docks["vex"].gear == ("respirator",)


@rule("W14")
def test_the_dazzled_have_ws_and_bs_of_one_for_the_turn(docks):
    docks.survivor("vex", "autogun", "knife", profile="leader").zombies().give("vex", "dazzled")
    [shot] = [
        each for each in docks.do("shoot", **docks.shot(dice={"to_hit": [5]})) if isinstance(each, ShotFired)
    ]
    assert (shot.need, docks.plan()[1], docks.plan("mob", "vex")[1]) == (6, 4, 3)
    docks.next_turn()
    assert docks.has("vex") == {}


@rule("W14")
def test_the_blind_stay_so_through_the_next_turn_and_then_recover_on_a_four(docks):
    docks.survivor("vex", "autogun", "knife").zombies().give("vex", "blinded").next_turn()
    assert (docks.refused("shoot", **docks.shot()).rule, docks.plan()[1]) == ("W14", 4)
    [move] = docks.do("survivor.move", survivor="vex", dice={"direction": [5]})
    assert (move.inches, move.towards) == (3, "S")
    docks.next_turn({"sight:vex": [3]})
    assert docks.has("vex") == {"blinded": 1}
    docks.next_turn({"sight:vex": [4]})
    assert docks.has("vex") == {}


@rule("W14")
def test_a_flash_only_stops_zombies_shooting_beyond_three_inches(docks):
    flash(docks.survivor().zombies(stage="fresh", weapons=["autogun"]), "mob", 3)
    assert docks.plan("mob", "vex")[1] == 4
    assert docks.refused("shoot", **docks.shot("mob", "vex", range=3.5)).rule == "W14"
    assert docks.do("shoot", **docks.shot("mob", "vex", range=3, dice={"to_hit": [1]}))[0].need == 4


@pytest.mark.parametrize("condition", get_args(ConditionName))
def test_any_condition_can_be_set_and_cleared_and_ends_with_the_battle(docks, condition):
    docks.survivor().give("vex", condition).do("condition.remove", model="vex", condition=condition)
    assert docks.has("vex") == {}
    assert "is not" in docks.refused("condition.remove", model="vex", condition=condition).detail
    docks.give("vex", condition).do("battle.end", battle="docks")
    assert docks.has("vex") == {}


def test_outside_a_battle_conditions_and_clouds_last_until_time_passes(game):
    game.survivor().do("cloud.add", kind="stumm", covered=["vex"])
    assert list(game["vex"].conditions) == ["confused"]
    game.do("clock.advance", minutes=1)
    assert (game["vex"].conditions, game.state["clouds"]) == ({}, {})


def test_one_battles_turns_and_end_leave_anothers_conditions_alone(docks):
    docks.survivor().give("vex", "burning").do("battle.start", battle="mall", survivors=[])
    docks.do("turn.next", battle="mall")
    docks.do("battle.end", battle="mall")
    assert docks.has("vex") == {"burning": 1}


def test_a_groups_conditions_never_outnumber_it_or_multiply_in_a_split(docks):
    docks.zombies(count=6).give("mob", "webbed", count=5).do("zombies.destroy", zombies="mob", count=2)
    assert docks.has("mob") == {"webbed": 4}
    docks.do("zombies.split", zombies="mob", count=1)
    assert (docks.has("mob"), docks.has("mob-2")) == ({"webbed": 3}, {"webbed": 1})


def test_the_dead_shed_their_conditions(docks):
    docks.survivor().give("vex", "burning").do("survivor.kill", survivor="vex")
    docks.next_turn()
    assert docks.has("vex") == {}


@rule("F3")
@pytest.mark.parametrize(("s", "falls"), [(6, False), (7, True)])
def test_a_blow_of_s7_makes_the_edge_one_harder(docks, s, falls):
    docks.survivor("vex", "knife", profile={"s": s}).zombies()
    dice = {"to_hit:vex": [3], "to_wound:vex": [1], "edge:mob": [3], "fall_wound:mob": [1] * falls}
    docks.fight(("vex", "mob", {"edge": 3}), dice=dice)
    assert ('Mob falls 3"' in docks.told) == falls


@rule("W7", "C6")
def test_a_webbed_zombie_does_not_step_in_for_one_that_is_cut_down(docks):
    docks.survivor("vex", "power sword", profile="leader").zombies(count=2).give("mob", "webbed", count=1)
    blows = docks.fight(
        ("vex", "mob"), ("mob", "vex"), dice={"to_hit:vex": [3], "to_wound:vex": [5], "ignore:vex": [1]}
    )
    assert ([each.attacker for each in blows], docks.has("mob")) == (["vex"], {"webbed": 1})


@rule("W14")
@pytest.mark.parametrize(("face", "has"), [(5, []), (6, ["dazzled"])])
def test_those_in_a_closed_vehicle_are_dazzled_on_a_six(docks, face, has):
    flash(docks.survivor().vehicle("car", "vex", armoured=True), "car", face, who="vex")
    assert list(docks.has("vex")) == has
