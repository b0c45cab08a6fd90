"""Odds deal a class of faces for a die, and turning points wrap a survivor. No rule may notice either."""

import random
from collections import Counter

import pytest
from msgspec.structs import asdict, astuple

from events.survivors import SurvivorDied
from rules import engine
from rules.action import ACTIONS, Action, Who, action
from rules.odds.faces import FaceClasses, with_classes_settled
from rules.odds.harm import harms_in
from rules.odds.turning.differences import Comparer
from rules.refusals import Refusal
from tests.support.club import seeded_chance
from tests.support.game import Game
from tests.support.odds import odds
from tests.support.random_play import GAMES, next_request
from tests.test_random_play import to_draw

TRIES_OF_EACH = 8


def check_action(campaign, request, seed):
    def outcome(state, deal=lambda call, face: face):
        chance = seeded_chance(seed)
        try:
            facts = engine.play(state, request, lambda call: deal(call, chance(call)), "tried").facts
        except Refusal as refusal:
            return refusal.detail
        return [type(fact.event) for fact in facts], harms_in(state, facts)

    plain, classes = outcome(campaign), FaceClasses()
    assert with_classes_settled(lambda: outcome(campaign, classes.deal_like)) == plain, (
        f"{request['type']} would have wrong odds. Does it ask for the exact type of a face?"
    )
    assert outcome(Comparer().watched(campaign, frozenset())) == plain, (
        f"{request['type']} would have wrong turning points. Does it read a survivor by astuple or asdict?"
    )


@pytest.mark.parametrize("mode", GAMES)
def test_every_action_goes_the_same_way_with_stand_ins(mode):
    wanted, tried = to_draw(mode), Counter()
    for seed in range(60):
        rng, game = random.Random(seed), Game(seeded_chance(seed))
        for number in range(200):
            before, request = game.campaign, next_request(rng, game, mode)
            tried[request["type"]] += 1
            if tried[request["type"]] <= TRIES_OF_EACH:
                check_action(before, engine.without_dice(request), number)
        if wanted <= set(tried):
            break
    assert not wanted - set(tried), "Give each of these a move in tests/support/moves/."


@pytest.fixture
def dies_if(game):
    """Declares an action in which Vex dies if a rule holds of her and of a die."""
    game.survivor("vex")

    def declare(rule):
        @action("dare", who=Who.GM, example={}, rolls={"dare": 6})
        class Dare(Action):
            def decide(self, table):
                if rule(table.survivor("vex"), *table.roll("dare", 1, "to dare")):
                    yield SurvivorDied("vex")

        return {"type": "dare"}

    yield declare
    del ACTIONS["dare"]


def test_a_rule_that_matches_a_face_as_an_int_has_true_odds(game, dies_if):
    def high(_, face):
        match face:
            case int(n) if n >= 4:
                return True
        return False

    assert odds(game.campaign, dies_if(high))["kills"] == {0: 0.5, 1: 0.5}


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [
        (lambda vex, face: type(face) is int, "wrong odds"),
        (lambda vex, face: asdict(vex)["wounds"] == 1, "by its fields"),
        (lambda vex, face: "dead" in astuple(vex), "by its fields"),
        (lambda vex, face: asdict(vex)["infection"] is None, "wrong turning points"),
    ],
)
def test_a_rule_that_notices_is_caught(game, dies_if, rule, complaint):
    with pytest.raises((AssertionError, TypeError), match=complaint):
        check_action(game.campaign, dies_if(rule), 0)
