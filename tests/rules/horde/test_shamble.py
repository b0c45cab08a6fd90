import pytest

from events.conditions.holding import ConditionGained
from projections.fold import evolve

VEX = [{"model": "vex", "distance": 20}]


def afflict(street, condition, count=1):
    gained = ConditionGained("mob", condition, 1, count, count, street["mob"].count, strength=4)
    street.campaign = evolve(street.campaign.draft(), [gained])


@pytest.mark.rule("Z9")
@pytest.mark.parametrize(
    ("stage", "ground", "inches"),
    [
        ("necrotic", "open", 5),
        ("necrotic", "difficult", 2),
        ("necrotic", "ladder", 5),
        ("fresh", "ladder", 5),
        ("putrid", "ladder", 2),
        ("putrid", "open", 5),
    ],
)
def test_a_shamble_is_the_higher_of_two_dice_or_the_lower_in_difficult_ground(street, stage, ground, inches):
    assert street.zombies(stage=stage).move(prey=VEX, ground=ground).inches == inches


@pytest.mark.rule("Z9")
def test_very_difficult_ground_is_1_inch_with_no_dice(street):
    assert street.zombies().move({"shamble:mob": []}, prey=VEX, ground="very_difficult").inches == 1


@pytest.mark.rule("Z9")
def test_one_roll_serves_all_or_each_group_has_its_own(street):
    street.zombies().zombies("pack")
    groups = {"zombies": "mob", "prey": VEX}, {"zombies": "pack", "prey": VEX, "ground": "difficult"}
    assert [move.inches for move in street.moves(*groups, dice={"shamble": [6, 3]}, one_roll=True)] == [6, 3]
    street.next_turn()
    dice = {"shamble:mob": [1, 2], "shamble:pack": [4, 5]}
    assert [move.inches for move in street.moves(*groups, dice=dice)] == [2, 4]


@pytest.mark.rule("Z9")
@pytest.mark.parametrize(("distance", "reaches"), [(5, True), (5.5, False)])
def test_the_gm_is_told_how_far_why_and_whether_they_reach(street, distance, reaches):
    street.zombies().move(prey=[{"model": "vex", "distance": distance}])
    assert f'Mob shambles 5" towards Vex (in sight, {distance}" away).' in street.told
    assert ("They reach Vex" in street.told) == reaches


@pytest.mark.rule("Z9")
def test_zombies_move_once_a_turn(street):
    street.zombies().move(prey=VEX)
    assert street.refused("zombies.turn", battle="docks").rule == "Z9"


@pytest.mark.rule("Z9")
def test_with_positions_they_close_on_their_prey_and_stop_in_contact(street):
    street.zombies().place(mob=(0, 0), vex=(4.8, 6.4))
    street.move()
    assert street.where("mob") == (3, 4)
    street.next_turn()
    assert street.move().reaches
    assert street.where("mob") == (4.2, 5.6)


@pytest.mark.rule("Z10")
@pytest.mark.parametrize(
    ("kind", "words"), [("fire", "round the fire"), ("hole", "round the hole"), ("water", "along the water")]
)
def test_the_gm_is_told_to_take_them_round_fire_and_holes_and_along_water(street, kind, words):
    street.zombies(count=4).move(prey=VEX, obstacle={"kind": kind, "distance": 2})
    assert f'{words} for 3"' in street.told
    assert street["mob"].count == 4


@pytest.mark.rule("Z10")
@pytest.mark.parametrize(("prey", "obstacle"), [(20, 5.5), (3, 4)])
def test_an_obstacle_beyond_their_move_or_their_prey_does_nothing(street, prey, obstacle):
    fence = {"kind": "fence", "distance": obstacle}
    assert street.zombies().move(prey=[{"model": "vex", "distance": prey}], obstacle=fence).blocked is None


@pytest.mark.rule("Z10")
def test_prey_behind_an_obstacle_is_not_reached(street):
    move = street.zombies().move(
        prey=[{"model": "vex", "distance": 3}], obstacle={"kind": "glass", "distance": 2}
    )
    assert not move.reaches


@pytest.mark.rule("Z10")
@pytest.mark.parametrize("kind", ["fence", "glass"])
def test_a_fence_or_glass_stops_them_for_one_turn(street, kind):
    street.zombies(count=2).place(mob=(0, 0), vex=(0, 20))
    assert street.move(obstacle={"kind": kind, "distance": 2}).blocked.detour == "stops"
    assert street.where("mob") == (0, 2)
    street.next_turn()
    assert street.move().blocked.detour == "skirts"
    street.next_turn()
    assert street.move().blocked is None


@pytest.mark.rule("Z10")
def test_a_fence_met_head_on_splits_them_only_after_the_wait(street):
    street.zombies(count=4).move(prey=VEX, obstacle={"kind": "fence", "head_on": True})
    assert street["mob"].count == 4
    street.next_turn()
    street.moves({"zombies": "mob", "prey": VEX}, dice={"shamble:mob": [1, 1]})
    assert (street["mob"].count, street["mob-2"].count, street.campaign.world.baffled) == (2, 2, {})


@pytest.mark.rule("Z10", "Z13")
def test_met_head_on_half_go_left_and_half_right_with_the_same_stage_and_date(street):
    street.zombies(count=5, stage="fresh").place(mob=(0, 0), vex=(0, 20))
    hole = {"kind": "hole", "distance": 1, "head_on": True}

    street.moves({"zombies": "mob", "obstacle": hole}, dice={"shamble:mob": [2, 5]})

    assert (street["mob"].count, street.where("mob")) == (3, (-4, 1))
    assert (street["mob-2"].count, street.where("mob-2")) == (2, (4, 1))
    assert (street["mob-2"].stage, street["mob-2"].necrotic_at) == ("fresh", 8 * 1440)


@pytest.mark.rule("Z10", "Z13")
def test_merged_groups_split_in_half_by_their_numbers(street):
    street.zombies(count=1).zombies("pack", 4).zombies("rest", 1)
    street.do("zombies.merge", groups=["mob", "pack", "rest"])
    around = {"zombies": "pack", "prey": VEX, "obstacle": {"kind": "fire", "head_on": True}}

    street.moves(around, dice={"shamble:mob": [2, 5]})

    halves = [{id: street[id].count for id in half} for half in street.campaign.world.shambles]
    assert halves == [{"mob": 1, "pack": 2}, {"pack-2": 2, "rest": 1}]


@pytest.mark.rule("Z10")
@pytest.mark.parametrize(("face", "side"), [(1, "left"), (2, "right")])
def test_a_lone_zombie_turns_on_a_d2(street, face, side):
    move = street.zombies().move({"side:mob": [face]}, prey=VEX, obstacle={"kind": "fire", "head_on": True})
    assert move.blocked.detour == side


@pytest.mark.rule("Z10")
def test_they_enter_swamps_slowly_and_the_gm_is_reminded_of_hazards(street):
    assert street.zombies().move(prey=VEX, ground="swamp").inches == 2
    assert "hazard rolls" in street.told


@pytest.mark.rule("Z10")
@pytest.mark.parametrize("around", [{"ground": "deep_water"}, {"obstacle": {"kind": "water", "distance": 1}}])
def test_in_deep_water_they_walk_on_the_bottom_and_reach_for_swimmers(street, around):
    assert street.zombies().move(prey=VEX, **around).inches == (2 if "ground" in around else 5)
    assert "walk on the bottom" in street.told
    assert "swimmers" in street.told


@pytest.mark.rule("Z13")
def test_groups_within_6_inches_merge_in_a_chain_and_move_as_one(street):
    street.zombies().zombies("pack").zombies("rest").zombies("far")
    street.place(mob=(0, 0), pack=(6, 0), rest=(12, 0), far=(18.1, 0), vex=(0, 30))

    moves = street.moves(dice={"shamble:mob": [2, 5], "shamble:far": [1, 1]})

    assert [move.groups for move in moves] == [("mob", "pack", "rest"), ("far",)]
    assert [street.where(id) for id in ("mob", "pack", "rest")] == [(0, 5), (6, 5), (12, 5)]


@pytest.mark.rule("Z13", "Z9")
def test_merged_groups_share_their_senses_and_the_slowest_pace(street):
    street.zombies().zombies("pack", stage="putrid")
    groups = {"zombies": "mob", "near": ["pack"], "ground": "ladder"}, {"zombies": "pack", "prey": VEX}
    [move] = street.moves(*groups, dice={"shamble:mob": [2, 5]})
    assert (move.groups, move.prey, move.inches) == (("mob", "pack"), "vex", 2)


@pytest.mark.rule("Z13")
@pytest.mark.parametrize("busy", ["fighting", "feeding"])
def test_those_who_fight_or_feed_neither_merge_nor_move(street, busy):
    street.zombies().zombies("pack")
    groups = {"zombies": "mob", "near": ["pack"], "prey": VEX}, {"zombies": "pack", busy: True}
    [move] = street.moves(*groups, dice={"shamble:mob": [2, 5]})
    assert (move.groups, street.campaign.world.shambles) == (("mob",), ())
    assert "No move for Pack" in street.told


@pytest.mark.rule("Z13")
def test_a_merge_loses_no_stage_date_or_name(game):
    game.survivor().do(
        "survivor.set", survivor="vex", status="turned", reason="Bitten", dice={"decay:vex": [1]}
    )
    before = game.zombies(count=3, stage="putrid").zombies("pack", 2, "fresh").state["zombies"]

    game.do("zombies.merge", groups=["mob", "vex"])
    game.do("zombies.merge", groups=["pack", "vex"])

    assert game.state["zombies"] == before
    assert game.state["world"]["shambles"] == [["pack", "mob", "vex"]]
    game.do("clock.advance", days=3)
    assert [game[id].stage for id in ("vex", "pack", "mob")] == ["necrotic", "fresh", "putrid"]


@pytest.mark.rule("Z13")
def test_a_group_that_merged_between_battles_follows_the_other_in(street):
    street.do("zombies.add", id="mob", stage="necrotic")
    street.do("zombies.add", id="pack", stage="necrotic")
    street.do("zombies.merge", groups=["mob", "pack"])
    assert street.move(prey=VEX).groups == ("mob", "pack")
    assert street["pack"].battle == "docks"


@pytest.mark.rule("Z13")
def test_a_split_keeps_the_stage_and_date_and_leaves_someone_behind(game):
    game.zombies(count=5, stage="fresh", armour=4)
    game.do("zombies.split", zombies="mob", count=3)
    game.do("zombies.split", zombies="mob-2", count=1)

    groups = game.campaign.zombies.values()
    assert [(each.id, each.name, each.count) for each in groups] == [
        ("mob", "Mob", 2),
        ("mob-2", "Mob 2", 2),
        ("mob-3", "Mob 3", 1),
    ]
    assert {(each.stage, each.necrotic_at, each.profile.save) for each in groups} == {("fresh", 8 * 1440, 4)}
    assert game.refused("zombies.split", zombies="mob", count=2).rule == "Z13"
    assert game.refused("zombies.split", zombies="mob", count=1, id="mob-3").code == "id_taken"


@pytest.mark.rule("Z13")
def test_a_whole_group_can_part_from_the_rest(game):
    game.zombies().zombies("pack").zombies("rest").do("zombies.merge", groups=["mob", "pack", "rest"])
    game.do("zombies.split", zombies="pack")
    assert game.campaign.world.shambles == (("mob", "rest"),)
    assert game.refused("zombies.split", zombies="pack").rule == "Z13"


@pytest.mark.rule("F2")
def test_burning_zombies_move_at_random_though_prey_is_in_sight(street):
    afflict(street.zombies().place(mob=(0, 0), vex=(0, 9)), "burning")
    assert street.move({"direction:mob": [3]}).burning
    assert street.where("mob") == (5, 0)


@pytest.mark.rule("W7")
def test_the_webbed_stay_while_the_rest_of_their_group_moves(street):
    afflict(street.zombies(count=3), "webbed", 2)
    assert street.move(prey=VEX).inches == 5
    assert "No move for 2 of Mob: webbed." in street.told


@pytest.mark.rule("W6", "Z13")
def test_the_knocked_down_spend_one_move_getting_up_and_are_left_behind(street):
    street.zombies().zombies("pack").do("zombies.merge", groups=["mob", "pack"])
    afflict(street, "knocked_down")
    [move] = street.moves({"zombies": "pack", "prey": VEX}, dice={"shamble:pack": [1, 1]})
    assert (move.groups, street["mob"].conditions, street.campaign.world.shambles) == (("pack",), {}, ())


def test_the_table_is_cleared_when_the_battle_ends(street):
    street.zombies().place(mob=(0, 0), vex=(0, 9)).move(obstacle={"kind": "fence"})
    street.do("battle.end", battle="docks")
    assert not any(street.state["world"].values())


@pytest.mark.parametrize(
    ("groups", "field"),
    [
        ([{"zombies": "mob"}, {"zombies": "mob"}], "groups.1.zombies"),
        ([{"zombies": "vex"}], "groups.0.zombies"),
        ([{"zombies": "mob", "near": ["nobody"]}], "groups.0.near.0"),
        ([{"zombies": "mob", "prey": [{"model": "vx"}]}], "groups.0.prey.0.model"),
        ([{"zombies": "mob", "prey": [{"model": "mob"}]}], "groups.0.prey.0.model"),
    ],
)
def test_a_slip_in_the_request_names_its_field(street, groups, field):
    assert street.zombies().refused("zombies.turn", battle="docks", groups=groups).field == field


@pytest.mark.rule("Z13")
def test_a_group_in_a_logged_fight_stays_in_it_unless_the_gm_says_otherwise(street):
    street.zombies().zombies("pack")
    street.do("fight", attacks=[{"attacker": "mob", "target": "vex"}], dice={"to_hit:mob": [1]})
    assert street.refused("zombies.merge", groups=["mob", "pack"]).rule == "Z13"
    assert street.moves({"zombies": "pack", "feeding": True}, dice={}) == []
    street.do("zombies.remove", zombies="pack")
    street.next_turn()
    assert street.move(prey=VEX, fighting=False).inches == 5


@pytest.mark.rule("M3")
def test_an_exhibition_leaves_no_split_part_link_or_swapped_armour_behind(game):
    game.survivor(profile="trooper").survivor("orla").zombies(count=4)
    game.do("battle.start", battle="show", stakes="exhibition")
    game.zombies("prop", battle="show").do("zombies.merge", groups=["prop", "mob"])
    game.do("zombies.split", zombies="mob", count=1)
    assert game.refused("armour.give", survivor="vex", to="orla").rule == "M3"

    game.do("battle.end", battle="show")

    assert {id: group.count for id, group in game.campaign.zombies.items()} == {"mob": 4}
    assert game.campaign.world.shambles == ()
