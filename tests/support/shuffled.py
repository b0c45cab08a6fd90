"""Run with a seed, this imports the packages in a shuffled order, and prints all that could rest on it."""

import importlib
import json
import pkgutil
import random
import sys
from unittest import mock


def import_shuffled(seed):
    walk, rng = pkgutil.walk_packages, random.Random(seed)

    def shuffled(*where):
        found = list(walk(*where))
        return rng.sample(found, len(found))

    # Only the product is shuffled: the order of the random moves decides which are drawn.
    with mock.patch("pkgutil.walk_packages", shuffled):
        for package in ("events", "projections", "rules", "modes"):
            importlib.import_module(package)


def names(functions):
    return [f"{each.__module__}.{each.__name__}" for each in functions]


def described():
    from projections import fold
    from rules.action import ACTIONS
    from rules.battles import sequence
    from rules.campaign.timers import TIMERS
    from rules.mode import MODES
    from tests.support.random_play import random_game

    games = [random_game(1, 80, mode) for mode in sorted(MODES)]
    return {
        "folds": {kind.TYPE: names(folds) for kind, folds in fold._folds.items()},
        "steps": names([*sequence.TURN_END, *sequence.TURN_START, *sequence.BATTLE_END, *TIMERS]),
        "modes": list(MODES),
        "actions": list(ACTIONS),
        "rolls": {name: list(kind.DECLARED.rolls.items()) for name, kind in ACTIONS.items()},
        "games": {name: list(kind.DECLARED.modes) for name, kind in ACTIONS.items()},
        "events": [repr(fact.event) for game in games for fact in game.facts],
        "states": [json.dumps(game.state) for game in games],
    }


if __name__ == "__main__":
    if seed := int(sys.argv[1]):
        import_shuffled(seed)
    json.dump(described(), sys.stdout)
