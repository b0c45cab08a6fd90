"""Short stories that between them hold every event and every action, gathered from the rule tests."""

from pathlib import Path

import msgspec
import pytest

from events.records import faces_of
from rules import engine
from tests.support.game import Game
from tests.support.random_play import GAMES, random_requests

TESTS = Path(__file__).parent.parent


def played_by(*tests):
    """Each line of play in these tests, from a campaign's start, as requests with their dice."""
    play, lines, kept, continued = engine.play, {}, [], set()

    def recording(campaign, *arguments, **named):
        outcome = play(campaign, *arguments, **named)
        request = outcome.record.request | {"dice": faces_of(outcome.record.dice), "missing_dice": "ask"}
        rules = {"type": "rules.set", "house_rules": msgspec.to_builtins(campaign.house_rules)}
        before = lines.get(id(campaign)) or (
            [] if campaign.house_rules == Game().campaign.house_rules else [rules]
        )
        if len(before) < 60:
            lines[id(outcome.campaign)] = [*before, request]
            continued.add(id(campaign))
            # Held so that their ids are never used again.
            kept.extend([campaign, outcome.campaign])
        return outcome

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "play", recording)
        pytest.main(["-q", "--ignore-glob=*odds*", *map(str, tests)])
    return [line for key, line in lines.items() if key not in continued]


def _holds(requests):
    game = Game()
    if not game.replay(requests):
        return set()
    return {("event", fact.event.TYPE) for fact in game.facts} | {
        ("action", each["type"]) for each in requests
    }


def stories():
    """The fewest requests, by a greedy choice, that hold all that any of the candidates does."""
    drawn = [random_requests(seed, 60, mode) for mode in GAMES for seed in range(40)]
    lines = {repr(line): line for line in [*played_by(TESTS / "rules", TESTS / "modes"), *drawn]}.values()
    candidates = [(line, _holds(line)) for line in lines]
    wanted = set().union(*(holds for _, holds in candidates))
    while wanted:
        line, holds = max(candidates, key=lambda each: len(each[1] & wanted) / (len(each[0]) + 5))
        wanted -= holds
        yield line
