"""No die is rolled for a result that is already certain. The game fails a test that gives too few."""

import pytest

from tests.support.firing import shoot


@pytest.mark.rule("C6")
@pytest.mark.parametrize(("modifier", "passed"), [(5, True), (-6, False)])
def test_leadership_beyond_the_reach_of_two_dice(docks, modifier, passed):
    [test] = docks.survivor().do("leadership.test", model="vex", modifier=modifier)
    assert (test.roll, test.passed) == (None, passed)


@pytest.mark.rule("C6")
@pytest.mark.parametrize(("modifier", "face", "passed"), [(4, 6, False), (-5, 1, True)])
def test_leadership_just_within_it_is_rolled(docks, modifier, face, passed):
    dice = {"leadership:vex": [face, face]}
    [test] = docks.survivor().do("leadership.test", model="vex", modifier=modifier, dice=dice)
    assert test.passed is passed


@pytest.mark.rule("Z14")
def test_a_zombie_with_no_leadership_drops_its_flamer(docks):
    docks.do("rules.set", house_rules={"profiles": {"fresh-zombie": {"ld": 0}}})
    docks.survivor().zombies(stage="fresh", weapons=["flamer"])
    docks.do("shoot", shooter="mob", weapon="flamer", target="vex")
    assert docks.told == "Mob takes fright at the flamer (Ld 0). Mob loses the flamer."


@pytest.mark.rule("F1", "F2")
def test_fire_on_a_zombie_that_is_alight_and_cannot_run(docks):
    docks.survivor("vex", "molotov").zombies(stage="fresh").give("mob", "burning").give("mob", "webbed")
    shoot(docks, "molotov", {"to_hit": [5]})
    assert docks.has("mob") == {"burning": 1, "webbed": 1}


@pytest.mark.rule("V2")
def test_a_vehicle_that_wants_one_inch_more(docks):
    docks.survivor().vehicle("car", "vex").do("vehicle.drive", vehicle="car", speed=1)
    assert docks.car["speed"] == 1


@pytest.mark.rule("V4")
def test_zombies_too_far_off_to_mob(docks):
    docks.survivor().zombies().vehicle("car", "vex").do("vehicle.set", vehicle="car", speed=6)
    docks.do("vehicle.ram", vehicle="car", mob=[{"zombies": "mob", "range": 7}])
    assert docks.told == "No zombie gets in the way of Car."


@pytest.mark.rule("V1")
def test_a_wreck_takes_no_more_damage(docks):
    docks.survivor("vex", "boltgun").vehicle().do("vehicle.damage", vehicle="car", result="destroyed")
    shoot(docks, "boltgun", {"to_hit": [4]}, target="car")
    assert docks.campaign.vehicles["car"].damage_due == 0
