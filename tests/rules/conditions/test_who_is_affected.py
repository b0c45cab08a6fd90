"""Who a flash, a fire, gas or a fall affects, and how many of a group."""

import pytest

from tests.support.firing import refusal, rolled, shoot, trial, under

rule = pytest.mark.rule


def flash(docks, target, faces, count=1):
    dice = {"to_hit": [5], f"flash:{target}": faces}
    shoot(docks, "photon-grenade", dice, target=target, covered=[under(target, count)])


@rule("W14")
@pytest.mark.parametrize(
    ("i", "faces", "condition"),
    [(1, [], "blinded"), (2, [1], "dazzled"), (6, [6], "blinded"), (7, [], "dazzled")],
)
def test_a_flash_blinds_all_who_cannot_roll_under_their_initiative(docks, i, faces, condition):
    flash(docks.survivor("vex", "photon-grenade").survivor("orla", profile={"i": i}), "orla", faces)
    assert docks.has("orla") == {condition: 1}


@rule("W14")
@pytest.mark.parametrize(("stage", "weapons"), [("fresh", []), ("necrotic", ["autogun"])])
def test_a_flash_is_not_rolled_for_zombies_that_could_not_shoot_anyway(docks, stage, weapons):
    flash(docks.survivor("vex", "photon-grenade").zombies(stage=stage, weapons=weapons), "mob", [])
    assert docks.has("mob") == {}


@rule("W14")
def test_only_the_zombies_under_a_flash_lose_their_shots(docks):
    docks.survivor("vex", "photon-grenade").zombies(count=3, stage="fresh", weapons=["hunting-rifle"])
    flash(docks, "mob", [2, 3], count=2)
    assert docks.has("mob") == {"dazzled": 1, "blinded": 1}
    aim = {"shooter": "mob", "target": "vex", "range": 10}
    assert refusal(docks, "hunting-rifle", shots=2, **aim) == "C1"
    assert trial(docks, "hunting-rifle", **aim).shot.shots == 1


@rule("W14", "W15", "V1")
def test_an_open_car_keeps_out_neither_light_nor_gas_nor_does_it_see_through_smoke(docks):
    docks.survivor("vex", "photon-grenade").survivor("orla", "autogun").zombies().vehicle("car", "orla")
    assert refusal(docks, "autogun", shooter="orla", through="smoke") == "W15"
    flash(docks, "orla", [3])
    docks.do("cloud.add", kind="stumm", covered=["orla"])
    assert docks.has("orla") == {"blinded": 1, "confused": 1}


@rule("W6")
@pytest.mark.parametrize(("face", "status"), [(3, "alive"), (4, "dead")])
def test_a_cloud_from_a_gas_shell_is_s3_with_no_save(docks, face, status):
    docks.survivor("vex", profile={"save": 2})
    docks.do("cloud.add", kind="gas", covered=["vex"], dice={"gas_wound:vex": [face]})
    assert docks["vex"].status == status


@rule("F2")
@pytest.mark.parametrize(("fields", "strength"), [({}, 4), ({"strength": 6}, 6)])
def test_a_fire_that_is_only_logged_is_a_flamers_unless_it_is_told(docks, fields, strength):
    assert docks.survivor().give("vex", "burning", **fields)["vex"].conditions["burning"].strength == strength


@rule("F2")
def test_the_hotter_of_two_fires_burns_on(docks):
    docks.survivor("vex", "flamer").zombies().give("mob", "burning", strength=3)
    assert trial(docks, "flamer")["mob"].conditions["burning"].strength == 4


@rule("F2", "Z3")
def test_a_zombie_rolls_to_ignore_only_the_burns_that_it_did_not_save(docks):
    docks.zombies(count=2).give("mob", "burning")
    dice = {"fire_wound:mob": [4, 4], "fire_save:mob": [5, 4], "fire_ignore:mob": [3], "fire_out:mob": [5]}
    docks.next_turn(dice)
    assert (docks["mob"].count, docks.has("mob")) == (1, {"burning": 1})


@rule("F2")
def test_a_condition_is_logged_for_the_rest_of_a_group_and_lifted_from_some_or_all(docks):
    docks.zombies(count=4).give("mob", "burning", count=1)
    assert docks.refused("condition.add", model="mob", condition="burning", count=4).rule == "F2"
    docks.give("mob", "burning").do("condition.remove", model="mob", condition="burning", count=1)
    assert docks.has("mob") == {"burning": 3}
    docks.do("condition.remove", model="mob", condition="burning")
    assert docks.has("mob") == {}


@rule("F3")
@pytest.mark.parametrize(
    ("i", "fields", "faces", "falls"),
    [
        (1, {"hard": True}, [], True),
        (1, {"test": True}, [1], False),
        (5, {"test": True}, [6], True),
        (6, {"test": True}, [], False),
    ],
)
def test_staying_on_an_edge_at_the_extremes_of_initiative(docks, i, fields, faces, falls):
    dice = {"edge:vex": faces, "fall_wound:vex": [4] * falls}
    docks.survivor(profile={"i": i}).do("model.fall", model="vex", height=3, dice=dice, **fields)
    assert docks["vex"].standing != falls


@rule("F3")
def test_only_the_target_of_a_marker_stands_at_the_edge(docks):
    docks.survivor("vex", "frag-grenade").survivor("orla").zombies()
    hit = trial(docks, "frag-grenade", dice={"to_hit": [5]}, covered=[under("orla")], edge=3)
    assert [name for name in rolled(hit) if name.startswith("edge")] == ["edge:mob"]


@rule("F3")
def test_those_whom_blows_destroy_do_not_test_at_the_edge(docks):
    docks.survivor("vex", "chainsword", profile={"a": 2}).zombies(count=3)
    dice = {"to_hit:vex": [3, 3], "to_wound:vex": [4, 1], "ignore:vex": [1], "edge:mob": [3]}
    docks.fight(("vex", "mob", {"edge": 3}), dice=dice)
    assert docks["mob"].count == 2


@rule("F3", "I5")
@pytest.mark.parametrize(("gear", "saves"), [(["power_armour"], [3]), (["respirator"], [])])
def test_a_turned_survivor_saves_against_a_fall_only_in_power_armour(docks, gear, saves):
    docks.survivor(profile={"save": 3}, gear=gear)
    docks.do("survivor.set", survivor="vex", status="turned", reason="Bitten.", dice={"decay:vex": [1]})
    dice = {"fall_wound:vex": [2], "fall_save:vex": saves}
    docks.do("model.fall", model="vex", height=8, dice=dice)
    assert ("vex" in docks.campaign.zombies) == bool(saves)


@rule("W7")
def test_solvent_frees_one_of_a_group(docks):
    docks.survivor(gear=["solvent"]).zombies(count=3).give("mob", "webbed")
    docks.do("web.dissolve", survivor="vex", model="mob")
    assert docks.has("mob") == {"webbed": 2}


@rule("W7")
@pytest.mark.parametrize(("s", "faces", "free"), [(7, [1], False), (7, [2], True), (8, [], True)])
def test_only_s8_is_sure_to_break_a_web(docks, s, faces, free):
    docks.survivor(profile={"s": s, "w": 2}).give("vex", "webbed")
    docks.do("web.escape", model="vex", dice={"escape:vex": faces})
    assert (docks.has("vex"), docks["vex"].wounds) == (({}, 2) if free else ({"webbed": 1}, 1))


@rule("C8")
def test_the_end_of_a_battle_lifts_its_conditions_and_combats_and_no_others(gentle_docks):
    docks = gentle_docks.survivor().survivor("orla").zombies().give("vex", "webbed")
    docks.do("charge", charger="orla", targets=["mob"])
    docks.do("battle.start", battle="lab", survivors=[])
    docks.do("survivor.add", name="Kell", battle="lab")
    docks.do("survivor.wound", survivor="kell")
    docks.do("battle.end", battle="docks")
    assert (docks.has("vex"), docks["orla"].combat, docks["kell"].status) == ({}, None, "out_of_action")


@rule("C8")
def test_healing_gives_back_one_wound_up_to_the_profile(docks):
    docks.survivor(profile={"w": 3})
    assert docks.refused("survivor.heal", survivor="vex").rule == "C8"
    for type in ("survivor.wound", "survivor.wound", "survivor.heal"):
        docks.do(type, survivor="vex")
    assert docks["vex"].wounds == 2
