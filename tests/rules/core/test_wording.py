"""What the story and the refusals say."""

import pytest

from tests.support.firing import shoot

NO_MOUNT = "belongs on terminator armour or a vehicle"


@pytest.mark.parametrize(
    ("weapon", "fields", "opening"),
    [
        ("flamer", {"target": None}, "Vex fires the flamer."),
        (
            "grenade-launcher",
            {"target": None},
            "Vex fires the grenade launcher (frag) at a chosen spot, needing",
        ),
        ("molotov-2", {}, "Vex throws the molotov at Mob, needing 5+: a miss."),
    ],
)
def test_a_shot_is_told_as_what_it_was(docks, weapon, fields, opening):
    docks.survivor("vex", "flamer", "grenade-launcher", "molotov", "molotov").zombies()
    shoot(docks, weapon, {"to_hit": [1]}, force=True, **fields)
    assert docks.told.startswith(opening)


def test_a_burst_that_is_all_jams_is_no_shot(docks):
    docks.do("rules.set", house_rules={"sustained_fire": "gorkamorka"})
    shoot(docks.survivor("vex", "storm-bolter").zombies(), "storm-bolter", {"sustained": [6], "ammo": [6]})
    assert docks.told.startswith("Vex gets no shot off with the storm bolter.")


@pytest.mark.rule("A8", "W8")
@pytest.mark.parametrize("weapon", ["assault-cannon", "cyclone"])
def test_the_gm_is_told_once_a_turn_of_a_weapon_with_no_mount(docks, weapon):
    def is_told(shooter):
        shoot(docks, weapon, {"to_hit": [1]}, shooter=shooter)
        return NO_MOUNT in docks.told

    docks.survivor("vex", weapon).survivor("orla", weapon, gear=["terminator_armour"]).zombies()
    docks.survivor("kell", weapon).vehicle("car", "kell")
    assert [is_told(id) for id in ("vex", "vex", "orla", "kell")] == [True, False, False, False]


def test_changes_to_a_survivor_or_a_vehicle_are_sentences(docks):
    docks.survivor().vehicle().do(
        "survivor.update", survivor="vex", name="Vexa", party="Dockers", player=None
    )
    assert docks.told == "Vex is now called Vexa, now has no player and joins Dockers."
    docks.do("vehicle.set", vehicle="car", mesh=True, web="held")
    assert docks.told == "Car is now screened with mesh and webbed shut."


@pytest.mark.parametrize(
    ("type", "fields", "rule"),
    [
        ("weapon.add", {"survivor": "orla", "weapon": "knife"}, "C8"),
        ("survivor.heal", {"survivor": "vex"}, "C8"),
        ("condition.remove", {"model": "vex", "condition": "webbed"}, "W7"),
        ("condition.add", {"model": "vex", "condition": "burning", "count": 2}, "F2"),
        ("stash.resupply", {"survivor": "vex", "weapon": "autogun"}, "A2"),
        ("model.place", {"model": "vex", "at": {"x": 1, "y": 1}}, "V1"),
    ],
)
def test_a_refusal_names_its_rule(docks, type, fields, rule):
    docks.survivor("vex", "autogun").survivor("orla").vehicle("car", "vex").do(
        "survivor.kill", survivor="orla"
    )
    assert docks.refused(type, **fields).rule == rule


@pytest.mark.rule("F2")
def test_the_roll_to_set_alight_is_the_attackers(docks):
    shoot(docks.survivor("vex", "molotov").zombies(), "molotov", {"to_hit": [5], "ignite:mob": [4]})
    assert {roll.who for fact in docks.last.facts for roll in fact.rolls} == {"vex"}


@pytest.mark.parametrize(("name", "plural"), [("Porters", True), ("The mob", False)])
@pytest.mark.parametrize(
    ("type", "fields", "one", "many"),
    [
        ("zombies.destroy", {"zombies": "mob", "count": 3}, " has only 2", " have only 2"),
        ("zombies.split", {"zombies": "mob"}, " has merged", " have merged"),
        ("zombies.task", {"zombies": "mob"}, " is too far gone", " are too far gone"),
        ("condition.add", {"model": "mob", "condition": "afraid"}, " knows no", " know no"),
        ("condition.remove", {"model": "mob", "condition": "webbed"}, " is not", " are not"),
        ("morale.test", {"models": ["mob"]}, " owes no", " owe no"),
        ("weapon.reload", {"model": "mob", "weapon": "hand-flamer"}, "'s hand flamer", "' hand flamer"),
    ],
)
def test_a_refusal_agrees_with_the_name_of_a_group(docks, name, plural, type, fields, one, many):
    docks.zombies(count=2, name=name, weapons=["hand-flamer"])
    assert docks.refused(type, **fields).detail.startswith(name + (many if plural else one))


def test_a_survivor_is_one_whatever_the_name_and_even_once_turned(docks):
    assert docks.survivor("hicks").refused("web.escape", model="hicks").detail == "Hicks is not webbed."
    docks.do("survivor.set", survivor="hicks", status="turned", reason="Bitten.", dice={"decay:hicks": [1]})
    assert docks.refused("zombies.destroy", zombies="hicks", count=2).detail.startswith("Zombie Hicks has")
