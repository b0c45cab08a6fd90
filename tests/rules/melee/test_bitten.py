"""Who takes a bite, in a combat of several and in good armour."""

from fractions import Fraction as F

import pytest

from tests.support.docks import Docks
from tests.support.odds import brute_odds, odds

pytestmark = pytest.mark.rule("I2")
AT_VEX = {"type": "fight", "attacks": [{"attacker": "mob", "target": "vex"}]}


@pytest.fixture
def mobbed(docks):
    docks.survivor("vex").survivor("orla").survivor("zed").zombies(count=2)
    docks.do("charge", charger="mob", targets=["vex", "orla"])
    return docks


def test_a_bite_goes_to_one_who_is_in_the_combat_though_no_blow_names_her(mobbed):
    mobbed.fight(("mob", "vex"), dice={"to_hit:mob": [6, 4], "to_wound:mob": [4, 4]})
    assert [mobbed[id].status for id in ("vex", "orla", "zed")] == ["dead", "infected", "alive"]


@pytest.mark.parametrize(("face", "bites"), [(1, [1, 0]), (2, [0, 1])])
def test_she_has_the_face_after_those_who_are_named(mobbed, face, bites):
    mobbed.fight(("mob", "vex"), dice={"to_hit:mob": [6, 1], "to_wound:mob": [4], "bite": [face]})
    assert [mobbed[id].bites for id in ("vex", "orla")] == bites


def test_the_odds_lose_no_bite_while_she_stands(mobbed):
    # Each of two attacks bites 1 time in 12.
    assert odds(mobbed.campaign, AT_VEX)["bites"] == {2: F(1, 144), 1: F(22, 144), 0: F(121, 144)}


@pytest.mark.parametrize(("kinder", "fate", "dies"), [(False, "dead", F(1, 8)), (True, "alive", F(1, 12))])
def test_an_unsaved_6_on_good_armour_wounds_unless_the_club_reads_it_kindly(kinder, fate, dies):
    docks = Docks(sixes_always_bite=kinder).survivor("vex", profile={"save": 4}).zombies()
    # It hits on a 4, a 5 or a 6, or kindly harms on only two of those. Half wound, and half are saved.
    found = odds(docks.campaign, AT_VEX)
    assert (found["vex"][1], "bites" in found) == (dies, False)
    assert found == brute_odds(docks.campaign, AT_VEX)
    docks.fight(("mob", "vex"), dice={"to_hit:mob": [6], "to_wound:mob": [4], "save:mob": [1]})
    assert docks["vex"].status == fate


def test_kindly_read_that_bite_falls_on_an_unarmoured_comrade():
    docks = Docks(sixes_always_bite=True).survivor("vex", profile={"save": 4}).survivor("orla").zombies()
    docks.do("charge", charger="mob", targets=["vex", "orla"])
    assert odds(docks.campaign, AT_VEX)["bites"][1] == F(1, 24)
    docks.fight(("mob", "vex"), dice={"to_hit:mob": [6], "to_wound:mob": [4], "save:mob": [1]})
    assert (docks["vex"].status, docks["orla"].status) == ("alive", "infected")
