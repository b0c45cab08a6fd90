import pytest

rule = pytest.mark.rule
STAYS = {"cloud": [3]}
MISS = {"to_hit": [1]}


def cloud(docks, kind, *covered, **fields):
    docks.do("cloud.add", kind=kind, covered=list(covered), battle="docks", **fields)
    return docks


@rule("W15")
@pytest.mark.parametrize(
    ("dice", "inside"),
    [({"cloud": [2]}, None), (STAYS, ["vex"]), ({"cloud": [4]}, ["vex"]), ({"cloud": [5], "drift": [4]}, [])],
)
def test_each_turn_a_cloud_disperses_stays_or_drifts(docks, dice, inside):
    cloud(docks.survivor(), "smoke", "vex").next_turn(dice)
    assert docks.state["clouds"].get("smoke", {}).get("inside") == inside
    assert ('drifts 4" with the wind' in docks.told) == ("drift" in dice)


@rule("W15")
def test_a_club_can_have_its_own_chart_for_clouds(docks):
    docks.do("rules.set", house_rules={"gas_cloud_chart": ["stays"] * 5 + ["disperses"]})
    cloud(docks, "smoke").next_turn({"cloud": [1]})
    assert "smoke" in docks.state["clouds"]


@rule("W15")
@pytest.mark.parametrize(("covered", "more"), [(["vex"], {}), (["mob"], {}), ([], {"through": "smoke"})])
def test_smoke_blocks_shots_from_into_and_through_it(docks, covered, more):
    cloud(docks.survivor("vex", "autogun").zombies(), "smoke", *covered)
    assert docks.refused("shoot", **docks.shot(**more)).rule == "W15"


@rule("W15")
@pytest.mark.parametrize(
    "who",
    [{"gear": [gear]} for gear in ("infra_vision", "autosenses", "targeter", "scanner")]
    + [{"profile": "arbites"}],
)
def test_some_gear_sees_through_smoke_but_none_through_blind(docks, who):
    cloud(docks.survivor("vex", "autogun", **who).zombies(), "smoke", "mob")
    assert docks.do("shoot", **docks.shot(dice=MISS))
    cloud(docks, "blind", "mob")
    assert docks.refused("shoot", **docks.shot()).rule == "W15"


@rule("W15")
def test_in_smoke_the_living_grope_while_zombies_fight_as_ever(docks):
    cloud(docks.survivor("vex", "knife").zombies(), "smoke", "vex", "mob")
    [move] = docks.do("survivor.move", survivor="vex", dice={"direction": [1]})
    assert (move.inches, move.towards) == (3, "N")
    blows = docks.fight(("vex", "mob"), ("mob", "vex"), dice={"smoke:vex": [5], "to_hit:mob": [1]})
    assert [each.attacker for each in blows] == ["mob"]
    assert docks.fight(("vex", "mob"), dice={"smoke:vex": [6], "to_hit:vex": [1]})


@rule("W15")
def test_zombies_shoot_those_in_a_cloud_only_from_inside_it(docks):
    cloud(docks.survivor().zombies(stage="fresh", weapons=["autogun"]), "smoke", "vex")
    assert docks.refused("shoot", **docks.shot("mob", "vex")).rule == "W15"
    docks.do("cloud.cover", cloud="smoke", covered=["vex", "mob"])
    assert docks.do("shoot", **docks.shot("mob", "vex", dice=MISS))


@rule("W15")
@pytest.mark.parametrize(("face", "gear"), [(3, ()), (4, ("infra_vision",))])
def test_a_pdf_squad_has_infra_vision_half_the_time(docks, face, gear):
    docks.survivor().survivor("orla").do("squad.equip", survivors=["vex", "orla"], dice={"issue": [face]})
    assert docks["vex"].gear == docks["orla"].gear == gear


@rule("W15")
def test_stumm_costs_one_to_hit_and_half_the_move(docks):
    cloud(docks.survivor("vex", "autogun", "knife").zombies(), "stumm", "vex")
    assert (docks.do("shoot", **docks.shot(dice=MISS))[0].need, docks.plan()[1]) == (5, 4)
    [move] = docks.do("survivor.move", survivor="vex")
    assert (move.inches, move.towards) == (3, None)


@rule("W15")
def test_confusion_lifts_on_a_leadership_test_and_only_outside_the_cloud(docks):
    cloud(docks.survivor(), "stumm", "vex").next_turn(STAYS)
    docks.do("cloud.cover", cloud="stumm", covered=[])
    docks.next_turn(STAYS | {"leadership:vex": [4, 4]})
    assert docks.has("vex") == {"confused": 1}
    docks.next_turn(STAYS | {"leadership:vex": [3, 4]})
    assert docks.has("vex") == {}


@rule("W15")
def test_passing_through_stumm_is_enough(docks):
    cloud(docks.survivor(), "stumm").do("cloud.cover", cloud="stumm", passing=["vex"])
    assert (docks.has("vex"), docks.state["clouds"]["stumm"]["inside"]) == ({"confused": 1}, [])


@rule("W15", "Z7")
@pytest.mark.parametrize("kind", ["stumm", "knockdown", "gas"])
def test_gas_spares_zombies_the_masked_and_those_in_a_closed_vehicle(docks, kind):
    docks.survivor(gear=["respirator"]).survivor("orla").vehicle("car", "orla", armoured=True).zombies()
    cloud(docks, kind, "vex", "orla", "mob")
    assert docks.has("vex") == docks.has("orla") == docks.has("mob") == {}
    assert docks.refused("condition.add", model="mob", condition="gassed").rule == "Z7"


@rule("W15")
def test_knockdown_floors_on_a_three_tested_each_turn_inside(docks):
    cloud(docks.survivor("vex", "autogun").zombies(), "knockdown", "vex", dice={"gas:vex": [2]})
    assert docks.has("vex") == {}
    docks.next_turn(STAYS | {"gas:vex": [3]})
    assert docks.refused("shoot", **docks.shot()).rule == docks.no_fight(("vex", "mob")).rule == "W15"
    assert docks.do("survivor.move", survivor="vex")[0].inches == 2


@rule("W15")
def test_the_gassed_recover_at_the_end_of_the_turn_in_which_they_are_clear(docks):
    cloud(docks.survivor(), "knockdown", "vex", dice={"gas:vex": [3]}).next_turn(STAYS)
    docks.next_turn({"cloud": [1]})
    assert docks.has("vex") == {"gassed": 1}
    docks.next_turn()
    assert docks.has("vex") == {}


@rule("W6")
def test_a_gas_shells_cloud_hits_at_s3_with_no_save_and_is_gone_at_the_turns_end(docks):
    cloud(docks.survivor(profile={"w": 2, "save": 2}), "gas", "vex", dice={"gas_wound:vex": [4]}).next_turn()
    assert (docks["vex"].wounds, docks.state["clouds"]) == (1, {})


def test_a_new_group_under_an_old_id_is_not_in_the_old_ones_cloud(docks):
    cloud(docks.zombies(), "smoke", "mob").do("zombies.destroy", zombies="mob")
    assert docks.zombies().state["clouds"]["smoke"]["inside"] == []


def test_a_cloud_is_removed_by_its_id(docks):
    cloud(cloud(docks, "smoke"), "smoke").do("cloud.remove", cloud="smoke")
    assert list(docks.state["clouds"]) == ["smoke-2"]
    assert docks.refused("cloud.remove", cloud="smoke").field == "cloud"


@rule("W15")
def test_a_military_vehicle_sees_through_smoke(docks):
    docks.survivor("vex", "autogun").vehicle("car", "vex", kind="military").zombies()
    assert docks.do("shoot", **docks.shot(through="smoke", dice=MISS))[0].shots == 1
    assert docks.refused("shoot", **docks.shot(through="blind")).rule == "W15"
