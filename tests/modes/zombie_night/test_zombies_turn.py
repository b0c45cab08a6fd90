"""H4 to H6: what the tracker does for the zombies."""

import re

import pytest
from msgspec.structs import astuple

from tests.modes.zombie_night.steps import STILL, place, zombies_turn


@pytest.mark.rule("H4")
def test_all_the_zombies_move_by_one_2d6_which_is_also_their_charge(play):
    zombie = play["zombies-1"].members[0]
    assert (astuple(zombie.profile)[:9], set(zombie.rules)) == (
        (2, 0, 3, 3, 1, 1, 1, 5, None),
        {"fearless", "feel_no_pain", "rending"},
    )
    play.next(2, shamble=[4, 5])
    assert 'Move every unengaged zombie squad 9" towards the nearest squad.' in play.view["orders"]
    assert play.refused("unit.move", "zombies-1").rule == "H4"
    assert "falls short" in play.do("unit.charge", "zombies-1", target="reds", distance=9.5)
    for pack in ("zombies-2", "zombies-3"):
        play.do("unit.charge", pack, target="reds", distance=9)
    assert play["reds"].foes == ("zombies-2", "zombies-3")
    assert [order.split()[0] for order in play.view["orders"]] == ["It", "Move", "Zombies", "Record", "Fight"]
    assert "no room to join a melee go for the next nearest" in play.view["orders"][2]


@pytest.mark.rule("H5")
@pytest.mark.parametrize(
    ("dice", "where"),
    [
        ({"respawn": [1]}, "the starting edge"),
        ({"respawn": [2]}, "to the left"),
        ({"respawn": [3]}, "opposite"),
        ({"respawn": [4]}, "to the right"),
        ({"respawn": [5], "distance": [1, 2, 4], "direction": [6]}, '7" from the centre'),
    ],
)
def test_the_dead_return_in_fives_by_the_chart(play, dice, where):
    play.do("unit.wound", "zombies-1", wounds=4)
    play.do("unit.wound", "zombies-2", wounds=3)
    told = zombies_turn(play, **dice)
    assert told.index(where) < told.index("Move every")
    assert (play["zombies-5"].count, play.view["pool"]) == (5, 2)


@pytest.mark.rule("H5")
def test_sixes_go_to_the_furthest_player_and_then_the_next(play):
    place(play, reds=30, blues=40)
    for pack in ("zombies-1", "zombies-2"):
        play.do("unit.wound", pack, wounds=5)
    zombies_turn(play, respawn=[6, 6])
    assert play.state.extras.picks == {"zombies-5": "blues", "zombies-6": "reds"}
    assert play.refused("turn.next", battle="b").rule == "H5"
    assert "to the left" in play.do(".pick", "zombies-5", entrance="left")


@pytest.mark.rule("H6")
def test_the_boss_moves_only_to_charge_a_squad_in_range_and_picks_at_random(play):
    [boss] = play["boss-1"].members
    assert astuple(boss.profile)[:9] == (3, 0, 4, 4, 3, 2, 3, 6, 5)
    assert set(boss.rules) == {"eternal_warrior", "fearless", "feel_no_pain", "rending"}
    place(play, reds=3)
    play.next(2, **STILL)
    assert (play["boss-1"].foes, play.refused("unit.charge", "boss-1", target="reds").rule) == ((), "H6")
    play.next()
    place(play, reds=2, blues=1)
    play.next(2, boss=[2], **STILL)
    assert play["boss-1"].foes == ("blues",)


@pytest.mark.rule("H5")
def test_a_second_squad_by_one_edge_lines_up_with_the_second_nearest_player(play):
    for pack in range(1, 5):
        play.do("unit.wound", f"zombies-{pack}", wounds=5)
    told = play.next(2, respawn=[2, 3, 2, 6], shamble=[1, 1])
    assert re.findall("line with the (.*?) unengaged", told) == ["nearest", "nearest", "second nearest"]
    assert "second nearest" in play.do(".pick", "zombies-8", entrance="opposite")
    play.do("unit.wound", "zombies-5", wounds=5)
    assert "with the nearest" in play.next(3, respawn=[2], shamble=[1, 1])


@pytest.mark.rule("H1")
def test_a_squad_is_told_to_keep_together_while_it_has_more_than_one_model(play):
    assert 'within 2" of another' in str(play.view["orders"])
    play.do("unit.wound", "reds")
    assert 'within 2"' not in str(play.view["orders"])
