"""Nothing rests on the order of imports, nor on the order in which subjects react to an event."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from projections import fold
from tests.support.game import Game
from tests.support.random_play import random_game


@cache
def imported(seed):
    """Seed 0 leaves the imports as they are."""
    command = [sys.executable, "-m", "tests.support.shuffled", str(seed)]
    ran = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, encoding="utf-8")
    assert ran.stderr == ""
    return json.loads(ran.stdout)


@pytest.mark.parametrize("seed", [1, 2])
def test_shuffled_imports_change_nothing(seed):
    assert [part for part, found in imported(seed).items() if found != imported(0)[part]] == []


def test_reactions_give_the_same_state_in_any_order():
    """Run backwards, each pair of an event's reactions changes places."""
    backwards = {}
    for kind, folds in fold._folds.items():
        owners = int(kind in fold._owners)
        backwards[kind] = [*folds[:owners], *reversed(folds[owners:])]
    unseen = {kind for kind, folds in fold._folds.items() if list(folds) != backwards[kind]}
    for seed in range(10):
        usual, other = Game().campaign.draft(), Game().campaign.draft()
        for event in (fact.event for fact in random_game(seed, 200).facts):
            fold.evolve(usual, [event])
            for step in backwards.get(type(event), ()):
                step(other, event)
            assert usual == other, event
            unseen.discard(type(event))
    assert unseen == set()
