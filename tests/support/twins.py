"""Two random campaigns that differ only in whose bite is secret, and in what the hidden notes say."""

import json
import random
from functools import cache
from types import SimpleNamespace

from events.records import faces_of
from events.secrets import SecretRevealed
from rules import engine
from rules.campaign.course import start
from rules.refusals import Refusal
from tests.support.between_games import RULES
from tests.support.moves import MOVES

HOUSE_RULES = {"infection_every": 12} | RULES
# As in the actions' own examples, which can so be sent as they are.
SUSPECTS = ("vex", "orla")
_WORDS = ("The cure is in the basement.", "Nobody is coming for us")
_WELL = SimpleNamespace(infection=None)
_OPENING = [
    {
        "type": "survivor.add",
        "id": "vex",
        "name": "Vex",
        "player": "Ann",
        "party": "Dockers",
        "profile": {"w": 3},
        "weapons": ["autogun"],
    },
    {
        "type": "survivor.add",
        "id": "orla",
        "name": "Orla",
        "player": "Cy",
        "party": "Wardens",
        "profile": {"w": 3},
    },
    {
        "type": "survivor.add",
        "id": "brann",
        "name": "Brann",
        "player": "Bo",
        "party": "Wardens",
        "profile": {"w": 9},
    },
    {"type": "note", "text": "It begins."},
]
# The same in both twins, and so it treats the hidden bite in only one. The roll leaves a mark.
_FIRST_AID = [
    {"type": "item.add", "survivor": "vex", "item": "medkit", "count": 2},
    {"type": "item.use", "survivor": "vex", "item": "medkit"},
    {"type": "table.roll", "table": "injury", "survivor": "orla", "dice": {"table": [1, 2]}},
]


def _fight(battle, face):
    attacks = [{"attacker": "mob", "target": id, "models": 1} for id in SUSPECTS]
    dice = {"to_hit:mob": [6, 1, 1, 1], "to_wound:mob": [6], "bite": [face]}
    return [
        {"type": "battle.start", "battle": battle, "survivors": list(SUSPECTS)},
        {"type": "zombies.add", "id": "mob", "count": 2, "stage": "fresh", "battle": battle},
        {"type": "fight", "attacks": attacks, "secret": True, "dice": dice},
        {"type": "battle.end", "battle": battle, "zombies": "remove"},
    ]


def _secrets(twin):
    """Each way to make one, in this twin's version."""
    victim, words = SUSPECTS[twin], _WORDS[twin]
    rows = [{"survivor": id, "bites": int(id == victim), "secret": id == victim} for id in SUSPECTS]
    bites = [
        [{"type": "survivor.bite", "survivor": victim, "secret": True}],
        [{"type": "battle.report", "battle": "raid", "rows": rows}],
        _fight("alley", twin + 1),
    ]
    others = [
        [{"type": "infection.treat", "survivor": victim, "modifier": 1, "note": words}],
        [{"type": "survivor.set", "survivor": victim, "bites": 4, "reason": words}],
        [{"type": "note", "text": words, "secret": True, "to": ["Ann"], "survivor": victim}],
        [{"type": "survivor.update", "survivor": "brann", "notes": "Tall.", "gm_notes": words}],
        [{"type": "location.add", "id": "hab-block", "name": "The hab block", "gm_notes": words}],
        [{"type": "battle.plan", "battle": "crane", "name": "The crane", "gm_notes": words}],
        [{"type": "clock.advance", "hours": 13}],
    ]
    return bites, others


class _Pair:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.states = [start("Twin", HOUSE_RULES, "start").campaign] * 2
        self.requests = ([], [])

    def play(self, *versions):
        """Take an action in both, if both accept it, keep their secret, and withhold the same seqs."""
        luck, id = self.rng.random(), f"a{len(self.requests[0])}"
        try:
            outcomes = [
                engine.play(state, request, _holding(luck), id)
                for state, request in zip(self.states, versions, strict=True)
            ]
        except Refusal:
            return False
        one, other = ([bool(fact.secret) for fact in each.facts] for each in outcomes)
        if one != other or any(
            isinstance(fact.event, SecretRevealed) for each in outcomes for fact in each.facts
        ):
            return False
        if any(
            each.campaign.survivors.get(other, _WELL).infection
            for each, other in zip(outcomes, SUSPECTS[::-1], strict=True)
        ):
            return False
        self.states = [each.campaign for each in outcomes]
        for requests, outcome in zip(self.requests, outcomes, strict=True):
            requests.append(outcome.record.request | {"dice": faces_of(outcome.record.dice)})
        return True

    def script(self, *versions):
        for requests in zip(*versions, strict=True):
            assert self.play(*requests), requests

    def wander(self, count):
        makers, weights = zip(
            *((make, weight) for make, weight, of in MOVES if of in (None, "infestation")), strict=True
        )
        while count:
            try:
                request = self.rng.choices(makers, weights)[0](self.rng, self.states[0])
            except IndexError:
                continue
            # Nobody waits for a change that never comes, and Bo stays a stranger to both suspects.
            if "until" not in request and not request["type"].startswith("player."):
                count -= self.play(request, request)

    def end_battles(self):
        for id, battle in sorted(self.states[0].battles.items(), key=lambda each: bool(each[1].paused)):
            if battle.paused:
                self.script(*[[{"type": "battle.resume", "battle": id}]] * 2)
            self.script(*[[{"type": "battle.end", "battle": id}]] * 2)


def _holding(luck):
    dice = random.Random(luck)
    return lambda call: (
        3 if call.name in [f"infection:{id}" for id in SUSPECTS] else dice.randint(1, call.sides)
    )


@cache
def _drawn(seed, length):
    pair = _Pair(seed)
    pair.script(_OPENING, _OPENING)
    for kind in zip(_secrets(0), _secrets(1), strict=True):
        ways = list(zip(*kind, strict=True))
        for versions in pair.rng.sample(ways, len(ways)):
            pair.script(*versions)
    pair.script(_FIRST_AID, _FIRST_AID)
    pair.wander(length)
    pair.end_battles()
    # It is left out where it would end a secret.
    pair.play(*[{"type": "clock.advance", "hours": 12}] * 2)
    free = [each.id for each in pair.states[0].survivors.values() if each.standing and not each.misses]
    closing = [
        {"type": "battle.start", "battle": "docks", "survivors": free, "scribes": ["Bo"]},
        {"type": "zombies.add", "id": "mob", "count": 3, "stage": "fresh", "battle": "docks"},
    ]
    pair.script(closing, closing)
    return json.dumps(pair.requests)


def twin_requests(seed, length=25):
    """For each twin, requests to post in order. They end in an open battle, of which Bo is the scribe."""
    return json.loads(_drawn(seed, length))
