"""Random campaigns, played by the real rules."""

import random
from functools import cache

from rules.refusals import Refusal
from tests.support.club import seeded_chance
from tests.support.game import Game
from tests.support.moves import MOVES
from tests.support.moves.season import SEASON

GAMES = sorted({mode for _, _, mode in MOVES} - {None, SEASON})


def next_request(rng, game, mode="infestation", allowed=lambda request: True):
    """Play one random action that the rules accept. Gives its request, with every die that it needed."""
    makers, weights = _moves_of(mode)
    for _ in range(5000):
        try:
            request = rng.choices(makers, weights)[0](rng, game.campaign)
        except IndexError:
            continue
        if not allowed(request):
            continue
        try:
            game.do(request["type"], **{key: value for key, value in request.items() if key != "type"})
        except Refusal:
            continue
        record = game.last.record
        dice = {name: [die.face for die in used] for name, used in record.dice.items()}
        return record.request | {"dice": dice} if dice else record.request
    raise AssertionError("No move is accepted.")


def random_requests(seed, count, mode="infestation", allowed=lambda request: True):
    """Requests that can be posted in order to a new campaign."""
    rng, game = random.Random(seed), Game(seeded_chance(seed))
    return [next_request(rng, game, mode, allowed) for _ in range(count)]


def random_game(seed, count, mode="infestation"):
    """A campaign after so many random actions."""
    rng, game = random.Random(seed), Game(seeded_chance(seed))
    for _ in range(count):
        next_request(rng, game, mode)
    return game


@cache
def _moves_of(mode):
    return tuple(zip(*((make, weight) for make, weight, of in MOVES if of in (None, mode)), strict=True))
