"""Random campaigns over the API, and random changes to them, each with its reverse."""

import os
import random
from functools import cache
from itertools import takewhile

from rules.action import ACTIONS
from tests.support.club import seeded_chance
from tests.support.game import Game
from tests.support.moves.season import SEASON
from tests.support.past import dice, drop, restore
from tests.support.random_play import GAMES, next_request, random_requests

# INFESTATION_SEEDS=200 runs the properties at length.
_SEEDS = int(os.environ.get("INFESTATION_SEEDS", "1"))
CAMPAIGNS = [(mode, seed) for mode in GAMES for seed in range(_SEEDS * (4 if mode == "infestation" else 1))]
CAMPAIGNS += [(SEASON, seed) for seed in range(_SEEDS)]
LENGTH = 90

# Each property starts from the same campaigns, so they are drawn once.
_drawn = cache(random_requests)


def play_random(club, mode, seed, length=LENGTH):
    club.post("batches", {"actions": _drawn(seed, length, mode)})
    return random.Random(seed)


def play_on(rng, club, mode, count):
    """Play up to so many more actions. Gives how many."""
    game = Game(seeded_chance(rng.random()))
    assert game.replay(action["request"] for action in club.all("actions", limit=1000))
    requests = list(filter(None, (next_request(rng, game, mode) for _ in range(count))))
    if requests:
        club.post("batches", {"actions": requests})
    return len(requests)


def told(club):
    """The story in words. Equal states could still hide a different way there."""
    return [action["text"] for action in club.all("actions", limit=1000)]


def random_change(rng, club, mode):
    """A change to a history that replays strictly, and a function from its reply to its reverse."""
    actions = club.all("actions", limit=1000)
    index = rng.randrange(len(actions))
    id, request = actions[index]["id"], actions[index]["request"]
    kind = rng.choice(["dice", "dice", "drop", "replace", "insert", "timed"])
    if kind == "dice" and (rolled := [roll for action in actions for roll in _rolls(action)]):
        return _other_face(rng, *rng.choice(rolled))
    if kind == "timed" and (timed := _timed_insert(rng, club, actions, mode)):
        return timed, lambda reply: drop(reply["added"][0]["action"])
    if kind in ("replace", "insert") and (other := _request_at(rng, actions[:index], mode)):
        if kind == "insert":
            change = {"op": "insert", "before": id, "with": other}
            return change, lambda reply: drop(reply["added"][0]["action"])
        back = {"op": "replace", "action": id, "with": request}
        return back | {"with": other}, lambda _: back
    return drop(id), lambda _: restore(id)


def _timed_insert(rng, club, actions, mode):
    """Mostly into an advance. What suits the story up to that minute follows from playing it that far."""
    game = Game(seeded_chance(rng.random()))
    events = club.all("events", type="clock.advanced", standing="true")
    advances = [event for event in events if event["type"] == "clock.advanced"]
    if not advances:
        return None
    spanning = rng.choice(advances)
    earlier = takewhile(lambda action: action["id"] != spanning["action"], actions)
    if not game.replay(action["request"] for action in earlier) or game.campaign.clock == spanning["clock"]:
        return None
    minute = rng.randrange(game.campaign.clock, spanning["clock"])
    whole = next(action["request"] for action in actions if action["id"] == spanning["action"])
    if not game.replay([{"type": "clock.advance", "to": minute, "dice": whole.get("dice", {})}]):
        return None
    request = next_request(rng, game, mode)
    return request and {"op": "insert", "time": minute, "with": request}


def _rolls(action):
    request = action["request"]
    declared = ACTIONS[request["type"]].DECLARED.rolls
    for name, faces in request.get("dice", {}).items():
        yield action["id"], name, faces, declared["".join(name.partition(":")[:2])]


def _other_face(rng, action, name, faces, sides):
    # Where the sides vary, any face up to the one rolled is sure to exist.
    index = rng.randrange(len(faces))
    changed = [*faces[:index], rng.randint(1, sides or faces[index]), *faces[index + 1 :]]
    return dice(action, {name: changed}), lambda _: dice(action, {name: faces})


def _request_at(rng, actions, mode):
    """A request that the rules accept after these actions, if they replay as they stand."""
    game = Game(seeded_chance(rng.random()))
    return next_request(rng, game, mode) if game.replay(action["request"] for action in actions) else None
