"""The kinds of vehicle, those aboard them, and the limits of a mob."""

import pytest

from tests.support.firing import rolled

rule = pytest.mark.rule


def moving(docks, speed, **build):
    docks.survivor().vehicle("car", "vex", **build)
    docks.do("vehicle.set", vehicle="car", speed=speed)
    return docks


def drive(docks, dice=None, **fields):
    docks.do("vehicle.drive", vehicle="car", dice=dice or {}, **fields)
    return docks.car["speed"]


@rule("V2")
@pytest.mark.parametrize(
    ("build", "speed"),
    [({"kind": "car"}, 24), ({"kind": "van"}, 24), ({"kind": "bus"}, 18), ({"top_speed": 15}, 15)],
)
def test_each_kind_has_its_top_speed_on_the_open_road(docks, build, speed):
    assert drive(moving(docks, speed, **build), ground="open_road") == speed


@rule("V1")
def test_a_military_vehicle_is_closed_and_may_have_more_than_av_11(docks):
    docks.survivor().zombies().vehicle("car", "vex", kind="military", av=12)
    assert (docks.car["av"], docks.no_fight(("mob", "vex")).rule) == (12, "V1")


@rule("V2")
@pytest.mark.parametrize("ground", ["woods", "obstacle", "difficult"])
def test_tracks_cross_anything_at_full_speed_unless_they_stick(docks, ground):
    assert drive(moving(docks, 0, kind="military"), {"stuck": [2]}, ground=ground) == 12


@rule("V2")
def test_a_stuck_vehicle_gets_off_at_4_inches_at_most(docks):
    moving(docks, 0).do("vehicle.set", vehicle="car", status="stuck")
    assert drive(docks, {"stuck": [2], "accelerate": [6]}) == 4


@rule("V2")
def test_a_vehicle_may_brake_to_a_stop_in_rough_ground_with_no_roll(docks):
    assert drive(moving(docks, 4), speed=0, ground="difficult") == 0


@rule("V2")
def test_a_whole_move_may_go_on_turning(docks):
    [driven] = moving(docks, 4).do("vehicle.drive", vehicle="car", speed=4, turns=2)
    assert (driven.turns, driven.inches) == (2, 0)


@rule("V1", "V2")
def test_only_one_who_is_aboard_drives_or_gets_out(docks):
    moving(docks, 0).survivor("orla")
    assert docks.refused("vehicle.drive", vehicle="car", driver="orla").rule == "V2"
    assert docks.refused("vehicle.leave", vehicle="car", survivors=["orla"]).rule == "V1"


@rule("V2")
def test_a_driver_who_is_out_of_action_cannot_drive(gentle_docks):
    moving(gentle_docks, 0).do("survivor.wound", survivor="vex")
    assert gentle_docks.refused("vehicle.drive", vehicle="car").rule == "V2"


@rule("W7", "V2")
@pytest.mark.parametrize("ruling", [{"web": "held"}, {"status": "immobilised"}])
def test_a_vehicle_that_is_ruled_to_be_held_fast_stops(docks, ruling):
    moving(docks, 6).do("vehicle.set", vehicle="car", **ruling)
    assert docks.car["speed"] == 0


@rule("W7")
def test_nobody_boards_a_webbed_vehicle(docks):
    docks.survivor().vehicle().do("vehicle.set", vehicle="car", web="held")
    assert docks.refused("vehicle.board", vehicle="car", survivors=["vex"]).rule == "W7"


@rule("V1", "V3")
def test_passengers_strike_out_of_an_open_car_and_at_each_other_whatever_its_speed(docks):
    docks.survivor("vex", "knife").survivor("orla").zombies().vehicle("car", "vex", "orla")
    docks.do("vehicle.set", vehicle="car", speed=12)
    assert (docks.plan()[1], docks.plan(target="orla")[1]) == (3, 4)


@rule("V1")
@pytest.mark.parametrize("save", [2, 3])
def test_mesh_improves_a_save_as_far_as_2(docks, save):
    docks.survivor(profile={"save": save}).zombies().vehicle("car", "vex", mesh=True)
    assert docks.plan("mob", "vex")[3] == 2


@rule("V1", "V3")
@pytest.mark.parametrize(("s", "faces", "glancing"), [(8, [1, 2, 2], 1), (9, [], 0)])
def test_a_charger_with_two_knives_has_three_blows_and_only_s9_is_sure_to_penetrate(
    docks, s, faces, glancing
):
    docks.survivor("vex", "knife", "knife", profile={"s": s}).vehicle()
    dice = {"penetrate": faces}
    struck = docks.do("vehicle.attack", vehicle="car", attacker="vex", charging=True, dice=dice)[-1]
    assert (struck.glancing, struck.penetrating) == (glancing, 3 - glancing)


def ram(docks, *mob, **dice):
    """How many zombies stand in the way. None of them is hurt."""
    docks.chance = lambda call: 1
    return docks.do("vehicle.ram", vehicle="car", mob=list(mob), dice=dice)[0].count


@rule("V4")
@pytest.mark.parametrize(
    ("inches", "faces", "count"), [(1, [], 2), (2, [1, 1], 0), (2, [1, 2], 2), (6, [6, 1], 2), (6.5, [], 0)]
)
def test_the_mob_rolls_to_close_in_wherever_the_dice_can_matter(docks, inches, faces, count):
    moving(docks, 6).zombies(count=2)
    assert ram(docks, {"zombies": "mob", "range": inches}, mobbing=faces) == count
    assert ("mobbing" in rolled(docks)) == bool(faces)


@rule("V4")
def test_each_zombie_stands_in_the_way_once_and_the_webbed_do_not_close_in(docks):
    moving(docks, 6).zombies(count=5).give("mob", "webbed", count=1)
    assert ram(docks, {"zombies": "mob", "models": 2}, {"zombies": "mob", "range": 1}) == 4


@rule("V4")
def test_a_vehicle_at_rest_rams_nobody(docks):
    moving(docks, 0).zombies()
    assert docks.refused("vehicle.ram", vehicle="car", mob=[{"zombies": "mob"}]).rule == "V4"


@rule("V4")
def test_a_restart_meets_only_those_who_are_said_to_be_in_front(docks):
    ram(moving(docks, 6).zombies(count=5), {"zombies": "mob"})
    docks.do("vehicle.restart", vehicle="car", mob=[{"zombies": "mob", "models": 1}])
    assert docks.car["status"] == "running"
