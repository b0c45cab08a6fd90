import random

import pytest

from rules.refusals import Forbidden
from tests.support.club import seeded_chance
from tests.support.game import Game

DAY = 1440


def bitten(game, *ids):
    for id in ids:
        game.survivor(id).do("survivor.bite", survivor=id)
    return game


def test_lengths_add_up_and_to_names_a_minute(game):
    game.do("clock.advance", minutes=5, hours=2, days=1)
    assert game.campaign.clock == 5 + 120 + DAY
    game.do("clock.advance", to=2000)
    assert game.campaign.clock == 2000


def test_the_clock_never_goes_back_even_by_force(game):
    game.do("clock.advance", hours=1)
    assert isinstance(game.refused("clock.advance", to=59, force=True), Forbidden)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({}, "minutes"),
        ({"hours": 1, "to": 90}, "to"),
        ({"days": 3660, "minutes": 1}, "days"),
        ({"to": 3661 * DAY}, "to"),
    ],
)
def test_an_advance_that_is_empty_unclear_or_too_long_is_refused(game, fields, field):
    assert game.refused("clock.advance", **fields).field == field


def test_until_roll_stops_once_all_who_roll_in_that_minute_have(game):
    bitten(game, "vex", "orla").do("clock.advance", minutes=10)
    bitten(game, "kell")
    game.do("clock.advance", until="roll", dice={"infection:vex": [3], "infection:orla": [3]})
    assert game.campaign.clock == 60
    game.do("clock.advance", until="roll", dice={"infection:kell": [3]})
    assert game.campaign.clock == 70


@pytest.mark.parametrize("face", [1, 6])
def test_until_change_rolls_on_to_a_turning_or_a_recovery(game, face):
    dice = {"infection:vex": [2, 5, face], "decay:vex": [1]}
    bitten(game, "vex").do("clock.advance", until="change", dice=dice, spare=True)
    assert game.campaign.clock == 180


def test_until_change_stops_at_a_decay(game):
    game.zombies(stage="fresh", dice={"decay:mob": [1]}).zombies("late", stage="fresh")
    game.do("clock.advance", until="change")
    assert (game.campaign.clock, game["mob"].stage, game["late"].stage) == (3 * DAY, "necrotic", "fresh")


def test_until_with_a_length_stops_at_whichever_comes_first(game):
    bitten(game, "vex").do("clock.advance", minutes=45, until="roll")
    assert game.campaign.clock == 45
    game.do("clock.advance", days=1, until="roll", dice={"infection:vex": [6]})
    assert game.campaign.clock == 60
    game.do("clock.advance", to=500, until="roll")
    assert game.campaign.clock == 500


def test_waiting_for_what_is_not_coming_is_refused_and_force_does_not_run_on_to_a_decay(game):
    assert isinstance(game.refused("clock.advance", until="change"), Forbidden)
    game.zombies(stage="fresh")
    assert isinstance(game.refused("clock.advance", until="roll"), Forbidden)
    game.do("clock.advance", until="roll", force=True)
    assert (game.campaign.clock, game["mob"].stage) == (0, "fresh")


def test_the_clock_stands_still_in_a_battle_unless_forced(game):
    bitten(game, "vex").do("battle.start", battle="docks")
    assert "Docks" in game.refused("clock.advance", hours=1).detail

    game.do("clock.advance", hours=1, force=True, dice={"infection:vex": [1], "decay:vex": [1]})

    assert game.last.record.waived
    assert game.campaign.zombies["vex"].battle == "docks"


def test_each_event_carries_its_own_minute_and_spare_dice_come_back(game):
    dice = {"infection:vex": [3, 1, 4], "decay:vex": [1]}
    bitten(game, "vex").do("clock.advance", days=4, dice=dice, spare=True)
    minutes = {fact.event.TYPE: fact.clock for fact in game.last.facts}
    assert (minutes["survivor.turned"], minutes["zombies.decayed"]) == (120, 3 * DAY)
    assert [die.face for die in game.last.record.spare["infection:vex"]] == [4]


def outbreak(seed):
    rng = random.Random(seed)
    game = Game(seeded_chance(seed), necrotic_after_days=rng.choice(["D6+2", "D2-1"]))
    for number in range(4):
        game.do("zombies.add", id=f"z{number}", infected_at=-rng.randrange(4 * DAY))
        bitten(game, f"s{number}").do("infection.treat", survivor=f"s{number}", modifier=rng.randint(-1, 1))
        game.do("clock.advance", minutes=rng.choice([1, 20, 30]))
    game.do("rules.set", house_rules={"putrid_after_days": rng.choice([None, "D3-1", "2D6"])})
    return game


def story(game):
    return [
        (fact.clock, fact.event, fact.rolls) for fact in game.facts if fact.event.TYPE != "clock.advanced"
    ]


@pytest.mark.rule("I3", "I6", "I7")
@pytest.mark.parametrize("seed", range(25))
def test_one_long_advance_and_many_short_ones_tell_the_same_story(seed):
    long, short, rng = outbreak(seed), outbreak(seed), random.Random(-seed)
    end = 15 * DAY

    long.do("clock.advance", to=end)
    while short.campaign.clock < end:
        step = rng.choice([1, 59, 60, 200] if short.campaign.clock < 600 else [DAY, 3 * DAY + 7])
        until = rng.choice([None, "roll", "change"])
        short.do("clock.advance", to=min(end, short.campaign.clock + step), until=until)

    assert any(event.TYPE == "infection.tested" for _, event, _ in story(long))
    assert story(short) == story(long)
    assert short.campaign == long.campaign
