"""L2 to L6 and L9: the antagonist's side."""

import pytest
from msgspec.structs import astuple

from tests.modes.left_40k_dead.steps import active, deployed
from tests.support.skirmish import by_unit


@pytest.mark.rule("L2")
def test_eight_fearless_groups_of_three_return_from_the_pool_one_squad_a_turn(start):
    play = start()
    groups = play.state.on_table("infected")
    assert [(unit.count, unit.fearless) for unit in groups] == [(3, True)] * 8
    assert astuple(groups[0].members[0].profile)[:7] == (3, 0, 3, 3, 1, 3, 1)
    play.do("unit.wound", "infected-1", wounds=2)
    play.next()
    assert "which has 2" in play.refused(".return").detail
    for id in ("infected-2", "infected-3"):
        play.do("unit.wound", id, wounds=3)
    play.do(".return", edge="north")
    assert (play["infected-9"].count, play.view["pool"]) == (3, 5)
    assert "already this turn" in play.refused(".return").detail


@pytest.mark.rule("L3")
def test_an_alert_wakes_the_squads_on_the_table_for_good_but_not_later_ones(start):
    play = start(advanced=False)
    assert active(play) == []
    play.do("unit.wound", "infected-1", wounds=3)
    play.do(".alert")
    play.next(3)
    play.do(".return")
    assert active(play) == [f"infected-{number}" for number in range(2, 9)]
    assert "Inactive, for the antagonist to move by hand: Infected 9." in play.view["orders"]


@pytest.mark.rule("L4")
@pytest.mark.parametrize(("car", "alarm", "woken"), [(2, [6], 8), (2, [5], 0), (2.5, [], 0)])
def test_each_miss_within_two_inches_of_a_car_alerts_on_a_six(start, car, alarm, woken):
    play = start()
    play.do(
        ".shoot",
        "bill",
        target="infected-1",
        range=6,
        car=car,
        dice={"to_hit": [3, 2], "to_wound": [1], "alarm": alarm},
    )
    assert len(active(play)) == woken


@pytest.mark.rule("L4")
@pytest.mark.parametrize(("kind", "attack"), [("smoker", ".tongue"), ("boomer", ".vomit")])
def test_a_tongue_or_vomit_that_misses_can_set_off_a_car(start, kind, attack):
    play = deployed(start, kind)
    play.do(attack, f"{kind}-1", target="zoe", range=6, car=2, dice={"to_hit": [3], "alarm": [6]})
    assert len(active(play)) == 8


@pytest.mark.rule("L5")
def test_reserves_arrive_on_4_then_3_then_2_and_then_always(start):
    play = start()
    play.next()
    assert (play.rolls("reserves"), play.refused(".deploy", kind="hunter").rule) == ([], "L5")
    for need in (4, 3, 2):
        play.next(2, reserves=[need - 1] * 4)
        assert play.rolls("reserves") == [(1, need)] * 4
    assert "ready to come on: 3" in play.next(2)


@pytest.mark.rule("L5")
def test_one_of_each_type_deep_strikes_and_with_all_three_out_there_is_no_roll(start):
    play = start()
    play.next(3, reserves=[4, 4, 4])
    told = play.do(".deploy", kind="hunter", dice={"scatter": [4], "distance": [1, 2], "direction": [12]})
    assert 'by deep strike, 3" off' in told
    assert "already" in play.refused(".deploy", kind="hunter").detail
    for kind in ("smoker", "boomer"):
        play.do(".deploy", kind=kind, dice={"scatter": [1]})
    play.next(2)
    assert (play.rolls("reserves"), play.view["reserves"]) == ([], 1)


@pytest.mark.rule("L6")
def test_a_hunter_is_tougher_has_two_attacks_and_jumps(start):
    play = deployed(start, "hunter")
    assert astuple(play["hunter-1"].members[0].profile)[:7] == (3, 0, 3, 4, 1, 3, 2)
    assert '12"' in play.do("unit.move", "hunter-1", how="jump")


@pytest.mark.rule("L6")
def test_a_smoker_drags_and_pins_and_wounds_only_by_keeping_hold(start):
    play = deployed(start, "smoker")
    assert play.refused(".tongue", "smoker-1", target="zoe", range=25).rule == "L6"
    assert 'drags Zoe 5"' in play.do(
        ".tongue", "smoker-1", target="zoe", range=24, dice={"to_hit": [4], "drag": [5]}
    )
    play.next()
    assert (play["zoe"].members[0].wounds, "pinned" in play["zoe"].marks) == (2, True)
    play.next(reserves=[1, 1, 1])
    assert play.refused("unit.move", "smoker-1").rule == "L6"
    play.do(".hold", "smoker-1", dice={"drag": [2], "to_wound": [5]})
    assert (play.rolls("to_wound"), play["zoe"].members[0].wounds, "pinned" in play["zoe"].marks) == (
        [(1, 5)],
        1,
        True,
    )
    play.do("unit.wound", "smoker-1")
    assert play.view["grips"] == {}


@pytest.mark.rule("L6")
@pytest.mark.parametrize(("face", "woken"), [(4, 8), (3, 0)])
def test_a_boomers_hit_alerts_the_horde(start, face, woken):
    play = deployed(start, "boomer")
    play.do(".vomit", "boomer-1", target="zoe", range=12, dice={"to_hit": [face]})
    assert (len(active(play)), play["zoe"].members[0].wounds) == (woken, 2)


@pytest.mark.rule("L6")
@pytest.mark.parametrize("melee", [True, False])
def test_a_boomer_alerts_the_horde_by_dying_only_in_close_combat(start, melee):
    play = deployed(start, "boomer")
    play.next()
    if melee:
        play.do("unit.charge", "zoe", target="boomer-1")
        play.do(
            "unit.fight", "zoe", dice=by_unit(zoe={"to_hit": [3, 1, 1], "to_wound": [5], "consolidate": [1]})
        )
    else:
        play.do(".shoot", "zoe", target="boomer-1", range=20, dice={"to_hit": [3], "to_wound": [4]})
    assert (play["boomer-1"].place, bool(active(play))) == ("destroyed", melee)


@pytest.mark.rule("L6")
@pytest.mark.parametrize(("kind", "attack", "reach"), [("smoker", ".tongue", 24), ("boomer", ".vomit", 12)])
def test_a_smoker_and_a_boomer_are_tougher_and_have_bs_3_to_a_range(start, kind, attack, reach):
    play = deployed(start, kind)
    assert astuple(play[f"{kind}-1"].members[0].profile)[:7] == (3, 3, 3, 4, 1, 3, 1)
    assert play.refused(attack, f"{kind}-1", target="zoe", range=reach + 0.5).rule == "L6"


@pytest.mark.rule("L9")
@pytest.mark.parametrize(
    ("kind", "profile", "rules", "arms"),
    [
        ("tank", (4, 3, 5, 5, 2, 3, 1), set(), [(12, 4, 1)]),
        ("witch", (4, 0, 4, 4, 2, 3, 2), {"rending", "fleet"}, []),
    ],
)
def test_a_game_has_one_boss(start, kind, profile, rules, arms):
    play = start(safe_room=False)
    play.next()
    play.do(".boss", kind=kind)
    [boss] = play[f"{kind}-1"].members
    assert (astuple(boss.profile)[:7], set(boss.rules) - {"fearless"}) == (profile, rules)
    assert [(arm.range, arm.s, arm.shots) for arm in boss.arms] == arms
    play.do("unit.wound", f"{kind}-1", wounds=2)
    assert play.refused(".boss", kind="tank").rule == "L9"


@pytest.mark.rule("L2")
@pytest.mark.parametrize(("earlier", "warnings"), [(3, 0), (2, 1)])
def test_the_pool_is_counted_as_the_turn_starts(start, earlier, warnings):
    play = start()
    play.do("unit.wound", "infected-1", wounds=earlier)
    play.next()
    play.do("unit.wound", "infected-2")
    assert ("A squad may return from the pool." in play.view["orders"]) == (not warnings)
    play.do(".return")
    assert (play["infected-9"].count, len(play.game.last.warnings)) == (3, warnings)


@pytest.mark.rule("L6")
def test_the_antagonist_is_told_that_an_advanced_infected_may_join_a_squad(start):
    assert "Hunter 1 may join a squad" in str(deployed(start, "hunter").view["orders"])
