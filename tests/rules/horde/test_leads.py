"""What a group does about what it has sensed, with obstacles and other groups in the way."""

import pytest

rule = pytest.mark.rule
VEX = {"model": "vex", "distance": 9}
PACE = {"shamble:mob": [2, 5]}


@rule("Z11")
def test_zombies_come_to_a_noise_but_reach_no_prey_there(street):
    street.zombies().place(mob=(0, 0)).do("noise.make", battle="docks", kind="door", at={"x": 3, "y": 0})
    assert (street.move().reaches, street.where("mob")) == (False, (3, 0))


@rule("Z11")
def test_a_noise_is_heard_from_where_its_maker_stands(street):
    street.zombies().place(mob=(0, 0), vex=(6, 0)).do("noise.make", kind="voices", by="vex")
    assert street.sensed(turn={"hidden": ["vex"]}) == ("voices", "vex")


@rule("Z11")
def test_an_empty_vehicle_is_no_prey(street):
    street.zombies().do("vehicle.add", id="car", battle="docks")
    assert street.place(mob=(0, 0), car=(3, 0)).sensed() is None


@rule("Z10")
@pytest.mark.parametrize(("distance", "stopped"), [(5, True), (5.5, False)])
def test_a_fence_stops_a_shamble_that_just_comes_to_it(street, distance, stopped):
    move = street.zombies().move({"direction:mob": [1]}, obstacle={"kind": "fence", "distance": distance})
    assert bool(move.blocked) == stopped


@rule("Z10")
def test_prey_just_behind_a_fence_is_not_reached(street):
    move = street.zombies().move(prey=[VEX | {"distance": 3}], obstacle={"kind": "fence", "distance": 3})
    assert (move.reaches, move.blocked.detour) == (False, "stops")


@rule("Z10")
def test_zombies_that_waited_at_a_fence_follow_it_and_roll_no_new_direction(street):
    street.zombies().move({"direction:mob": [1]}, obstacle={"kind": "fence"})
    street.next_turn()
    assert street.move().blocked.detour == "skirts"


@rule("Z10", "Z13")
@pytest.mark.parametrize("near", ["mob", "pack"])
def test_merged_groups_go_by_whichever_is_nearer_the_prey_and_an_obstacle(street, near):
    def around(id):
        far = id != near
        obstacle = {"kind": "hole", "distance": 4} if far else {"kind": "fence", "distance": 2}
        return {"zombies": id, "prey": [VEX | {"distance": 9 + far}], "obstacle": obstacle}

    street.zombies().zombies("pack").do("zombies.merge", groups=["mob", "pack"])
    [move] = street.moves(around("mob"), around("pack"), dice=PACE)
    assert (move.quarry.distance, move.blocked.obstacle) == (9, "fence")


@rule("Z10", "Z13")
def test_two_equal_groups_that_meet_a_hole_head_on_part_with_neither_cut(street):
    street.zombies(count=2).zombies("pack", 2).do("zombies.merge", groups=["mob", "pack"])
    around = {"zombies": "mob", "prey": [VEX], "obstacle": {"kind": "hole", "head_on": True}}
    moves = street.moves(around, dice=PACE)
    assert [(move.groups, move.blocked.detour) for move in moves] == [
        (("mob",), "left"),
        (("pack",), "right"),
    ]


@rule("Z13")
def test_a_feeding_group_does_not_merge_with_those_near_it(street):
    street.zombies().zombies("pack")
    feeding = {"zombies": "pack", "feeding": True, "near": ["mob"]}
    [move] = street.moves({"zombies": "mob", "prey": [VEX]}, feeding, dice=PACE)
    assert move.groups == ("mob",)


@rule("Z14")
@pytest.mark.parametrize(
    ("weapon", "around", "armed"),
    [
        ("autogun", {"prey": [VEX]}, ("mob",)),
        ("knife", {"prey": [VEX]}, ()),
        ("autogun", {"signs": [{"kind": "gunfire", "distance": 9}]}, ()),
    ],
)
def test_the_fresh_may_shoot_only_with_a_gun_and_prey_in_sight(street, weapon, around, armed):
    assert street.zombies(stage="fresh", weapons=[weapon]).move(**around).armed == armed


@rule("Z9")
def test_the_zombies_have_no_turn_in_a_battle_without_any(street):
    assert street.refused("zombies.turn", battle="docks").rule == "Z9"
