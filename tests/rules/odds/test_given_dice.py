"""Odds from a plan, where dice are given or there is an edge, against every path through the engine."""

import random
from contextlib import suppress
from fractions import Fraction as F

import pytest

from rules.action import read_action
from rules.equipment.armoury import WEAPONS
from rules.odds import exact
from rules.odds.paths import TooManyPaths
from rules.refusals import Refusal
from tests.rules.odds.test_melee import fight, horde, random_fight
from tests.rules.odds.test_shooting import ROUNDS, range_with, shot
from tests.support.odds import odds, plain


def some_dice(rng, names):
    return {name: rng.choices(range(1, 7), k=rng.randint(1, 4)) for name in names if rng.random() < 0.6}


def a_fight(rng):
    campaign, request = random_fight(rng)
    for attack in request["attacks"]:
        attack["edge"] = rng.choice([None, None, 4])
    rolls = ("to_hit", "to_wound", "save", "ignore")
    names = dict.fromkeys(f"{roll}:{each['attacker']}" for each in request["attacks"] for roll in rolls)
    return campaign, request | {"dice": some_dice(rng, names)}


def a_shot(rng):
    weapon, round = rng.choice(ROUNDS)
    game = range_with(weapon, mob=3, sustained_fire=rng.choice(["off", "classic", "gorkamorka"]))
    game.do("zombies.add", id="gunner", stage="fresh", count=2, weapons=[weapon])
    crowd = [{"model": "mob", "count": 1, "partly": 1}, {"model": "orla", "partly": 1}]
    options = [
        {"edge": 4},
        {"shots": min(2, WEAPONS[weapon].shots)},
        rng.choice([{"covered": crowd}, {"headshot": True}, {"modifier": -3}, {"shooter": "gunner"}]),
    ]
    rolls = ("task", "leadership", "sustained", "to_hit", "reroll", "follow_up", "partly", "to_wound", "save")
    request = shot(weapon, round=round, dice=some_dice(rng, (*rolls, "ignore", "ammo")))
    for option in options:
        request |= option if rng.random() < 0.6 else {}
    return game.campaign, request


@pytest.mark.parametrize("attack", [a_fight, a_shot])
def test_random_attacks_agree_with_the_engine(attack, monkeypatch):
    monkeypatch.setattr(exact, "MAX_PATHS", 150)
    rng, compared = random.Random(1), 0
    for _ in range(50):
        campaign, request = attack(rng)
        with suppress(TooManyPaths, Refusal):
            found = exact.exact_odds(campaign, request)
            truth = exact.through_the_engine(campaign, read_action(request), request)
            assert plain(found.odds) == plain(truth), request
            spare = {name: faces[truth.used.get(name, 0) :] for name, faces in request["dice"].items()}
            assert found.unused == {name: faces for name, faces in spare.items() if faces}, request
            compared += 1
    assert compared >= 20


@pytest.mark.rule("I1")
def test_a_horde_that_has_rolled_to_hit_has_odds(game):
    request = horde(game, i=2, w=2) | {"dice": {"to_hit:mob": [6, 4, 1] * 10, "to_wound:mob": [1]}}

    found = odds(game.campaign, request)

    # Each survivor takes one hit that may wound, so none can die, and nine a 6 that bites on 4+.
    assert found["bites"][9] == found["bites"][0] == F(1, 2) ** 9
    assert not found.keys() & game.campaign.survivors.keys()


@pytest.mark.rule("F3")
def test_a_crowd_at_an_edge_has_odds(game):
    game.survivor("vex", "flamer").survivor("orla", profile={"w": 30}).zombies(count=12)
    covered = [{"model": "mob", "count": 12}]

    burnt = odds(game.campaign, shot("flamer", covered=covered, edge=4))
    mauled = odds(game.campaign, fight(("mob", "orla", {"edge": 4})))

    # The flame kills 1 in 4. The rest fall on 4+, are wounded on 4+, and fail to ignore it on 3 or less.
    assert burnt["kills"][0] == (F(3, 4) * (1 - F(1, 8))) ** 12
    # No wound comes of 5 attacks in 6, and 3 in 6 miss. Once hit, Orla falls on 4+ and is wounded on 3+.
    assert mauled["wounds"][0] == F(1, 2) ** 12 + (F(5, 6) ** 12 - F(1, 2) ** 12) * (1 - F(1, 2) * F(2, 3))
