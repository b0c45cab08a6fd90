"""What an action is seen to touch. Too much costs time; too little gives a wrong turning point."""

import pytest
from msgspec.structs import replace

from rules.odds.turning.differences import Comparer, affecting, places_changed

VEX = ("survivors", "vex")


def differing(game, **changes):
    state = game.campaign.draft()
    state.change_survivor("vex", **changes)
    return frozenset(Comparer().differences(state, game.campaign, [VEX]))


def affects(game, differences, rule):
    start = Comparer().watched(game.campaign, frozenset())
    rule(draft := start.draft())
    return bool(affecting(differences, frozenset(start.touched | places_changed(draft, start))))


@pytest.mark.parametrize(
    ("changes", "rule", "is_affected"),
    [
        ({"wounds": 1}, lambda state: state["vex"].name, False),
        ({"wounds": 1}, lambda state: state["orla"].wounds, False),
        ({"wounds": 1}, lambda state: state["vex"].wounds, True),
        ({"wounds": 1}, lambda state: [each.wounds for each in state.models()], True),
        ({"wounds": 1}, lambda state: state["vex"] == replace(state["vex"]), True),
        ({"wounds": 1}, lambda state: state.change_survivor("vex", notes="Tired."), False),
        ({"wounds": 1}, lambda state: state.change_survivor("vex", wounds=2), True),
        ({"status": "infected", "bites": 1}, lambda state: state["vex"].standing, False),
        ({"status": "infected", "bites": 1}, lambda state: state["vex"].infection, True),
        ({"status": "dead"}, lambda state: state["vex"].standing, True),
        ({"aboard": "truck"}, lambda state: state["vex"].aboard, True),
        ({"aboard": "truck"}, lambda state: state["orla"].aboard, False),
    ],
)
def test_a_change_to_a_survivor_affects_only_what_reads_or_writes_it(game, changes, rule, is_affected):
    game.survivor("vex", profile={"w": 2}).survivor("orla")
    assert affects(game, differing(game, **changes), rule) == is_affected


def test_differences_put_back_give_the_state_that_they_came_from(game):
    game.survivor("vex", "knife", profile={"w": 2})
    changes = {"wounds": 1, "weapons": {}, "aboard": "truck"}

    state = Comparer().watched(game.campaign, differing(game, **changes, kills=3))

    # A tally of kills decides nobody's fate, so it is no difference.
    assert state["vex"] == replace(game.campaign["vex"], **changes)
