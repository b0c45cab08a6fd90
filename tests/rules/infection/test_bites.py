from fractions import Fraction

import pytest

from rules.infection.bites import chance_of_turning
from tests.support.enumerate import chances
from tests.support.game import Game


def bitten(bites=1, **house_rules):
    game = Game(**house_rules).survivor("vex", "autogun")
    for _ in range(bites):
        game.do("survivor.bite", survivor="vex")
    return game


def status_after(game, face):
    turns = {"decay:vex": [1]}
    game.do("clock.advance", hours=1, dice={"infection:vex": [face], **turns}, spare=True)
    return game.campaign.survivors["vex"].status


def fates(game, hours):
    request = {"type": "clock.advance", "hours": hours, "dice": {"decay:vex": [1]}}
    return chances(game.campaign, request, lambda outcome: outcome.campaign.survivors["vex"].status)


@pytest.mark.rule("I3")
@pytest.mark.parametrize(("face", "status"), list(enumerate(["turned", *["infected"] * 4, "alive"], 1)))
def test_a_1_turns_a_6_recovers_and_the_rest_hold(face, status):
    assert status_after(bitten(), face) == status


@pytest.mark.rule("I3")
def test_rolls_fall_hourly_from_the_first_bite_and_more_bites_do_not_move_them(game):
    game.survivor().do("clock.advance", minutes=25)
    game.do("survivor.bite", survivor="vex")
    game.do("clock.advance", minutes=30)
    game.do("survivor.bite", survivor="vex")
    game.do("clock.advance", minutes=29)

    events = game.do("clock.advance", minutes=121, dice={"infection:vex": [2, 3, 4]})

    assert [event.at for event in events if event.TYPE == "infection.tested"] == [85, 145, 205]
    assert (game["vex"].bites, game["vex"].wounds) == (2, 1)


@pytest.mark.rule("I3")
def test_recovery_clears_bites_and_treatment_and_a_new_bite_starts_afresh():
    game = bitten(2)
    game.do("infection.treat", survivor="vex", modifier=2)
    game.do("clock.advance", minutes=100, dice={"infection:vex": [6]})
    assert (game["vex"].bites, game["vex"].infection) == (0, None)

    game.do("survivor.bite", survivor="vex")

    assert game["vex"].infection.next_test_at == 160
    assert status_after(game, 5) == "infected"


@pytest.mark.rule("I3")
@pytest.mark.parametrize(("end", "status"), [("survivor.kill", "dead"), ("survivor.retire", "retired")])
def test_the_dead_and_the_retired_roll_no_more(end, status):
    game = bitten()
    game.do(end, survivor="vex")
    game.do("clock.advance", days=9)
    assert (game["vex"].status, game.campaign.zombies) == (status, {})


@pytest.mark.rule("I3", "C8")
def test_someone_who_was_out_of_action_is_still_infected():
    game = bitten(casualties="out_of_action")
    game.do("survivor.wound", survivor="vex")
    assert status_after(game, 3) == "infected"


@pytest.mark.rule("I3")
@pytest.mark.parametrize("hours", [1, 2, 3, 4])
def test_an_untreated_bite_is_open_two_thirds_to_the_n_and_turns_half_the_rest(hours):
    still_open = Fraction(2, 3) ** hours
    half = (1 - still_open) / 2
    assert fates(bitten(), hours) == {"infected": still_open, "turned": half, "alive": half}


@pytest.mark.rule("I3")
def test_an_untreated_bite_turns_one_time_in_two_and_settles_in_three_hours_on_average():
    game = bitten()
    settled_each_hour = 1 - fates(game, 1)["infected"]
    assert 1 / settled_each_hour == 3
    assert chance_of_turning(game["vex"], game.campaign.house_rules) == Fraction(1, 2)


@pytest.mark.rule("I4")
@pytest.mark.parametrize(("naturals", "turns"), [(True, Fraction(1, 3)), (False, 0)])
def test_a_bite_treated_at_plus_1_turns_one_time_in_three_or_never_without_naturals(naturals, turns):
    game = bitten(infection_naturals=naturals)
    game.do("infection.treat", survivor="vex", modifier=1)
    hour = fates(game, 1)
    assert hour.get("turned", 0) / (1 - hour["infected"]) == turns
    assert chance_of_turning(game["vex"], game.campaign.house_rules) == turns


@pytest.mark.rule("I4")
@pytest.mark.parametrize(
    ("naturals", "modifiers", "face", "status"),
    [
        (True, [1, 1], 4, "alive"),
        (True, [1, 1], 3, "infected"),
        (True, [5], 1, "turned"),
        (True, [-1], 2, "turned"),
        (True, [-1], 3, "infected"),
        (True, [-5], 6, "alive"),
        (False, [-1], 6, "infected"),
        (False, [1], 1, "infected"),
    ],
)
def test_treatments_add_up_and_naturals_stand_unless_turned_off(naturals, modifiers, face, status):
    game = bitten(infection_naturals=naturals)
    for modifier in modifiers:
        game.do("infection.treat", survivor="vex", modifier=modifier)
    assert status_after(game, face) == status


@pytest.mark.rule("I4")
@pytest.mark.parametrize(
    ("bites", "face", "status"), [(1, 2, "infected"), (2, 2, "turned"), (3, 3, "turned"), (3, 4, "infected")]
)
def test_the_extra_bite_modifier_counts_each_bite_after_the_first(bites, face, status):
    assert status_after(bitten(bites, extra_bite_modifier=-1), face) == status


@pytest.mark.rule("I4")
def test_by_default_more_bites_change_nothing():
    assert status_after(bitten(3), 2) == "infected"


@pytest.mark.rule("I4")
def test_by_default_a_natural_1_turns_whatever_the_treatment():
    game = bitten()
    game.do("infection.treat", survivor="vex", modifier=1)
    assert status_after(game, 1) == "turned"


@pytest.mark.rule("I4")
def test_only_the_infected_can_be_treated(game):
    assert game.survivor().refused("infection.treat", survivor="vex", modifier=1).rule == "I4"


@pytest.mark.rule("I5")
def test_a_turned_survivor_is_a_fresh_zombie_with_the_same_armour_weapons_and_ammo(game):
    game.survivor("kell", "lasgun", "laspistol", profile="trooper")
    game.do("weapon.run_out", survivor="kell", weapon="lasgun")
    game.do("survivor.bite", survivor="kell")

    game.do("clock.advance", hours=1, dice={"infection:kell": [1], "decay:kell": [1]})

    zombie = game.state["zombies"]["kell"]
    assert (zombie["stage"], zombie["count"], zombie["was"]) == ("fresh", 1, "kell")
    assert "Kell" in zombie["name"]
    assert (zombie["profile"]["save"], zombie["profile"]["t"], zombie["profile"]["ws"]) == (5, 4, 2)
    assert {id: each["status"] for id, each in zombie["weapons"].items()} == {
        "lasgun": "empty",
        "laspistol": "ready",
    }
    assert game.state["survivors"]["kell"]["status"] == "turned"


@pytest.mark.rule("I5")
def test_a_turned_survivor_keeps_their_id_after_the_zombie_is_destroyed():
    game = bitten()
    status_after(game, 1)
    game.do("zombies.destroy", zombies="vex")
    assert (game.campaign.zombies, game["vex"].status) == ({}, "turned")
    assert game.refused("zombies.add", id="vex", stage="putrid").code == "id_taken"
