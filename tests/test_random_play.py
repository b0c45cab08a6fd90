"""The random campaigns that the property tests rest on."""

from collections import Counter

import pytest

from rules.action import ACTIONS
from rules.mode import DEFAULT_MODE
from tests.support.moves.season import SEASON
from tests.support.random_past import LENGTH
from tests.support.random_play import GAMES, random_game, random_requests


def home_of(action):
    """The one game whose campaigns must draw an action."""
    modes = action.DECLARED.modes
    return DEFAULT_MODE if not modes or DEFAULT_MODE in modes else min(modes)


def to_draw(mode):
    # A move sees only the state. Write-ups are only in the log, and so have a property of their own.
    return {name for name, action in ACTIONS.items() if home_of(action) == mode} - {"write_up.withdraw"}


def test_every_action_belongs_to_a_game_that_has_moves():
    assert set(map(home_of, ACTIONS.values())) == set(GAMES)


@pytest.mark.parametrize("mode", GAMES)
def test_they_draw_on_every_action(mode):
    undrawn = to_draw(mode)
    for seed in range(60):
        if undrawn:
            undrawn -= {request["type"] for request in random_requests(seed, 200, mode)}
    assert undrawn == set()


def test_a_season_is_full_of_counters_items_tables_and_marks():
    drawn = Counter(type(fact.event).__name__ for fact in random_game(0, LENGTH, SEASON).facts)
    for kind in ("CounterChanged", "MidnightPassed", "ItemUsed", "RollOwed", "TableRolled", "MarkAdded"):
        assert drawn[kind] >= 3, kind
