import pytest

from events.vehicles import VehicleMobbed, VehicleStruck

rule = pytest.mark.rule


@pytest.fixture
def road(docks):
    """Vex at the wheel of a car, and six necrotic zombies."""
    return docks.survivor("vex", "autogun").vehicle("car", "vex").zombies(count=6)


def at_speed(road, speed):
    road.do("vehicle.set", vehicle="car", speed=speed)
    return road


def drive(road, *faces, **fields):
    dice = {"accelerate": list(faces)} | fields.pop("dice", {})
    return road.do("vehicle.drive", vehicle="car", dice=dice, **fields)[-1]


def ram(road, dice, *mob, **fields):
    return road.do("vehicle.ram", vehicle="car", mob=list(mob) or [{"zombies": "mob"}], dice=dice, **fields)


def only(events, kind):
    [event] = [each for each in events if isinstance(each, kind)]
    return event


@rule("V1")
@pytest.mark.parametrize(
    ("build", "allowed"),
    [({"kind": "car", "seats": seats}, 4 <= seats <= 6) for seats in (3, 4, 6, 7)]
    + [({"kind": "van", "seats": seats}, 8 <= seats <= 13) for seats in (7, 8, 13, 14)]
    + [({"kind": "bus", "seats": seats}, seats >= 10) for seats in (9, 10, 60)]
    + [({"armoured": True, "av": av}, av <= 11) for av in (11, 12)],
)
def test_each_kind_of_vehicle_has_its_seats_and_armour(docks, build, allowed):
    if allowed:
        assert (
            docks.vehicle(**build).car.items() >= {k: build[k] for k in ("seats", "av") if k in build}.items()
        )
    else:
        assert docks.refused("vehicle.add", **build).rule == "V1"


@rule("V1")
def test_no_more_board_than_there_are_seats_and_the_dead_give_theirs_up(docks):
    for id in "abcde":
        docks.survivor(id)
    docks.vehicle("car", *"abcd", seats=4)
    assert docks.refused("vehicle.board", vehicle="car", survivors=["e"]).rule == "V1"
    docks.do("survivor.kill", survivor="a")
    docks.do("vehicle.board", vehicle="car", survivors=["e"])
    docks.do("vehicle.leave", vehicle="car", survivors=["c"])
    assert (docks.car["occupants"], docks["c"].aboard, docks["e"].aboard) == (["b", "d", "e"], None, "car")


def test_vehicles_share_their_ids_with_models(road):
    assert (
        road.refused("vehicle.add", id="vex").code == road.refused("zombies.add", id="car").code == "id_taken"
    )
    road.do("survivor.add", name="Car")
    assert road["car-2"].name == "Car"


@rule("V1")
@pytest.mark.parametrize(
    ("armoured", "face", "rolls", "modifier"), [(False, 4, 0, 0), (False, 5, 1, 1), (True, 6, 0, 0)]
)
def test_a_shot_must_reach_the_armour_value(docks, armoured, face, rolls, modifier):
    docks.survivor("vex", "boltgun").vehicle(armoured=armoured)
    shot = docks.shot(target="car", weapon="boltgun", dice={"to_hit": [4], "penetrate": [face]})
    struck = only(docks.do("shoot", **shot, spare=armoured), VehicleStruck)
    assert (struck.rolls, struck.modifier, docks.car["damage_due"]) == (rolls, modifier, rolls)


@rule("V1")
@pytest.mark.parametrize(("armoured", "rolls", "modifier"), [(False, 2, 1), (True, 1, 0)])
def test_a_blast_rolls_twice_for_damage_on_an_open_vehicle(docks, armoured, rolls, modifier):
    docks.survivor("vex", "krak-grenade").vehicle(armoured=armoured)
    shot = docks.shot(target="car", weapon="krak-grenade", range=4, dice={"to_hit": [5], "penetrate": [6]})
    struck = only(docks.do("shoot", **shot), VehicleStruck)
    assert (struck.penetrating, struck.rolls, struck.modifier) == (1, rolls, modifier)


@rule("V1")
@pytest.mark.parametrize(("mesh", "armour", "save"), [(False, None, None), (True, None, 6), (True, 5, 4)])
def test_zombies_fight_through_the_windows_and_mesh_helps(docks, mesh, armour, save):
    docks.survivor(profile={"save": armour}).vehicle("car", "vex", mesh=mesh).zombies()
    assert docks.plan("mob", "vex") == (1, 4, 4, save, None)


@rule("V1")
def test_nothing_reaches_into_or_out_of_a_closed_vehicle(docks):
    docks.survivor().survivor("orla", "autogun").vehicle("car", "vex", armoured=True).zombies()
    refusals = docks.no_fight(("mob", "vex")), docks.no_fight(("vex", "mob"))
    assert {each.rule for each in [*refusals, docks.refused("shoot", **docks.shot("orla", "vex"))]} == {"V1"}


@rule("V1")
def test_a_stunned_crew_neither_drives_nor_fires_until_the_next_turn_is_over(road):
    at_speed(road, 5).do("vehicle.damage", vehicle="car", result="stunned")
    road.next_turn()
    assert (
        road.refused("vehicle.drive", vehicle="car").rule == road.refused("shoot", **road.shot()).rule == "V1"
    )
    road.next_turn()
    assert drive(road, 2).speed == 2
    assert road.do("shoot", **road.shot(dice={"to_hit": [1]}))


@rule("V1")
def test_only_lasting_damage_outlives_the_battle(road):
    road.do("vehicle.damage", vehicle="car", result="immobilised")
    road.do("vehicle.damage", vehicle="car", result="shaken")
    assert road.refused("vehicle.drive", vehicle="car").rule == "V1"
    road.do("battle.end", battle="docks")
    assert [road.car[key] for key in ("status", "shaken", "occupants", "battle")] == [
        "immobilised",
        False,
        [],
        None,
    ]
    road.do("vehicle.set", vehicle="car", status="running")
    assert road.car["status"] == "running"


@rule("V1")
def test_a_wreck_holds_nobody(road):
    road.do("vehicle.damage", vehicle="car", result="destroyed")
    assert (road["vex"].aboard, road.refused("vehicle.board", vehicle="car", survivors=["vex"]).rule) == (
        None,
        "V1",
    )


def test_a_vehicle_comes_into_a_battle_with_those_aboard(game):
    game.survivor().do("vehicle.add", id="car")
    game.do("vehicle.board", vehicle="car", survivors=["vex"])
    game.do("battle.start", battle="docks")
    assert game.state["vehicles"]["car"]["battle"] == "docks"


@rule("V2")
def test_a_vehicle_gains_a_die_of_speed_each_turn_up_to_twelve_in_town(road):
    speeds = []
    for faces in ([4], [6], [5], []):
        speeds.append(drive(road, *faces).speed)
        assert road.refused("vehicle.drive", vehicle="car").rule == "V2"
        road.next_turn()
    assert speeds == [4, 10, 12, 12]
    assert road.refused("vehicle.drive", vehicle="car", speed=13).rule == "V2"
    assert drive(road, 3, ground="open_road").speed == 15


@rule("V2")
def test_reverse_starts_from_rest_gains_half_and_costs_double(road):
    driven = drive(at_speed(road, 8), 6, reverse=True)
    assert (driven.speed, driven.inches) == (3, 1.5)


@rule("V2")
def test_each_turn_of_the_wheel_costs_two_inches(road):
    assert road.refused("vehicle.drive", vehicle="car", speed=3, turns=2).rule == "V2"
    assert drive(at_speed(road, 10), speed=9, turns=2).inches == 5


@rule("V2")
def test_a_tracked_vehicle_rolls_nothing_for_speed(docks):
    assert drive(docks.survivor().vehicle("car", "vex", kind="military")).speed == 12


@rule("V2")
def test_wheels_enter_no_woods_and_an_obstacle_is_a_collision(road):
    assert road.refused("vehicle.drive", vehicle="car", ground="woods").rule == "V2"
    assert drive(at_speed(road, 8), ground="obstacle").cause == "collision"
    assert road.car["speed"] == 0


@rule("V2")
def test_difficult_ground_allows_four_inches_and_sticks_on_a_one(road):
    assert road.refused("vehicle.drive", vehicle="car", ground="difficult", speed=5).rule == "V2"
    assert drive(road, 6, ground="difficult", dice={"stuck": [2]}).speed == 4
    road.next_turn()
    drive(road, ground="difficult", dice={"stuck": [1]})
    assert (road.car["status"], road.car["speed"]) == ("stuck", 0)
    road.next_turn()
    drive(road, 3, dice={"stuck": [2]})
    assert (road.car["status"], road.car["speed"]) == ("running", 3)


@rule("V2")
def test_a_vehicle_needs_a_driver_and_stops_without_one(road):
    drive(road, 5)
    road.next_turn()
    assert road.give("vex", "blinded").refused("vehicle.drive", vehicle="car").rule == "V2"
    road.next_turn()
    assert road.car["speed"] == 0


@rule("V3")
@pytest.mark.parametrize(("speed", "faces", "hits"), [(0, [], 3), (5.5, [3, 4, 6], 2), (6, [4, 5, 6], 1)])
def test_zombies_hit_a_vehicle_by_its_speed(road, speed, faces, hits):
    dice = {"to_hit": faces, "penetrate": [6, 5, 5][:hits]}
    events = at_speed(road, speed).do("vehicle.attack", vehicle="car", attacker="mob", models=3, dice=dice)
    struck = only(events, VehicleStruck)
    assert (struck.hits, struck.glancing, struck.rolls, struck.modifier) == (hits, 1, 1, 0)


@rule("V3")
def test_those_in_a_fast_vehicle_are_as_hard_to_hit_as_it_is(road):
    assert at_speed(road, 6).plan("mob", "vex")[1] == 6


@rule("V4")
@pytest.mark.parametrize(("speed", "strength"), [(1, 1), (5, 4), (8, 7), (12, 10)])
def test_the_impact_is_a_tenth_of_speed_times_armour(road, speed, strength):
    events = ram(at_speed(road, speed), {"to_wound": [1]}, {"zombies": "mob", "models": 1})
    assert only(events, VehicleMobbed).strength == strength
    assert not any(isinstance(each, VehicleStruck) for each in events)


@rule("V4", "Z3")
def test_the_excess_over_ten_hits_the_vehicle_and_so_hard_an_impact_is_not_ignored(road):
    dice = {"penetrate": [6], "to_wound": [2], "save": [4]}
    struck = only(ram(at_speed(road, 15), dice, {"zombies": "mob", "models": 1}), VehicleStruck)
    assert (struck.strength, struck.glancing, road["mob"].count) == (3, 1, 5)


@rule("V4")
def test_only_zombies_within_the_higher_of_two_dice_reach_the_path(road):
    mob = {"zombies": "mob", "models": 1, "range": 4}, {"zombies": "mob", "range": 4.5}
    events = ram(at_speed(road, 5), {"mobbing": [4, 3], "to_wound": [1]}, *mob)
    assert (only(events, VehicleMobbed).count, road.car["speed"]) == (1, 5)


@rule("V4")
def test_zombies_who_save_or_ignore_the_wound_do_not_slow_it(road):
    dice = {"to_wound": [4, 4, 4, 4, 4, 3], "save": [5, 5, 1, 1, 1], "ignore": [4, 4, 3]}
    ram(at_speed(road, 5), dice)
    assert (road.car["status"], road["mob"].count, road["vex"].kills) == ("running", 5, 1)


@rule("V4")
def test_the_second_zombie_that_it_fails_to_wound_halts_it_and_later_ranks_are_spared(road):
    ram(at_speed(road, 5), {"to_wound": [3, 4, 4, 3], "save": [1, 1], "ignore": [1, 1]}, width=2)
    assert [road.car[key] for key in ("status", "speed", "blocked_by")] == ["halted", 0, ["mob"]]
    assert road["mob"].count == 4


@rule("V4")
def test_restarting_rolls_a_speed_for_the_same_contest(road):
    assert road.refused("vehicle.restart", vehicle="car").rule == "V4"
    ram(at_speed(road, 5), {"to_wound": [1, 1, 1]})
    assert road.refused("vehicle.drive", vehicle="car").rule == "V4"
    events = road.do("vehicle.restart", vehicle="car", dice={"accelerate": [3], "to_wound": [5, 5, 5]})
    assert (only(events, VehicleMobbed).strength, road.car["status"]) == (2, "halted")
    road.next_turn()
    road.do("vehicle.restart", vehicle="car", dice={"accelerate": [6], "to_wound": [3] * 6, "save": [6] * 6})
    assert (road.car["status"], road.car["speed"]) == ("running", 6)


@rule("W7")
@pytest.mark.parametrize(
    ("speed", "face", "web"),
    [(0, 1, "held"), (5, 1, None), (5, 2, "held"), (6, 3, None), (12, 4, "held"), (13, 5, None)],
)
def test_a_heavy_webber_catches_a_vehicle_by_its_speed(road, speed, face, web):
    at_speed(road, speed).survivor("orla", "heavy-webber")
    road.do("shoot", **road.shot("orla", "car", "heavy-webber", dice={"to_hit": [face]}))
    assert (road.car["web"], road.car["speed"]) == (web, 0 if web else speed)


@rule("W7")
def test_a_webbed_crew_cannot_leave_fire_or_drive_and_rolls_each_turn(road):
    road.survivor("orla").do("vehicle.board", vehicle="car", survivors=["orla"])
    road.do("vehicle.set", vehicle="car", web="held")
    road.next_turn({"escape:car": [3]})
    assert road.refused("vehicle.leave", vehicle="car", survivors=["orla"]).rule == "W7"
    for face in (4, 5, 1):
        road.next_turn({"escape:car": [face]})
        assert road.car["web"] == "loosened"
    road.do("vehicle.leave", vehicle="car", survivors=["orla"])
    assert (
        road.refused("shoot", **road.shot()).rule == road.refused("vehicle.drive", vehicle="car").rule == "W7"
    )
    road.next_turn({"escape:car": [6]})
    assert drive(road, 1).speed == 1


def test_vehicles_are_listed_and_compared_and_driven_by_those_aboard(club):
    club.act("survivor.add", id="vex", name="Vex", player="Ann")
    club.act("vehicle.add", name="Old Bess", kind="van")
    ann, bo = club.as_("player", "Ann"), club.as_("player", "Bo")
    ann.act("vehicle.board", vehicle="old-bess", survivors=["vex"])
    club.fork("parked")
    bo.act("vehicle.drive", vehicle="old-bess", expect=403)
    ann.act("vehicle.drive", vehicle="old-bess", dice={"accelerate": [4]})
    assert [(each["id"], each["speed"]) for each in club.all("vehicles")] == [("old-bess", 4)]
    differences = club.get(f"{club.c}/diff", a="parked", b="main")["differences"]
    assert differences == [{"path": "/vehicles/old-bess/speed", "a": 0, "b": 4}]
