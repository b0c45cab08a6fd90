"""Short stories that between them hold every event, action and mode, from what is frozen and from tests."""

import gzip
import json
from pathlib import Path

import msgspec
import pytest

from events.records import faces_of
from rules import engine
from tests.support.game import Game

FROZEN = Path(__file__).parent


def released():
    """The answers of each release's campaign."""
    for file in sorted(FROZEN.glob("release-*/answers.json.gz")):
        yield json.loads(gzip.decompress(file.read_bytes()))["campaign"]


def _frozen_lines():
    for campaign in released():
        for id, branch in campaign.items():
            if id.startswith("story-"):
                yield [request for *_, request in branch["actions"] if request]
    for file in sorted(FROZEN.glob("samples/*.jsonl")):
        if not file.stem.startswith("event."):
            yield [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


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


def names_in(request):
    yield f"action.{request['type']}"
    if request["type"] == "battle.start":
        yield f"mode.{request.get('mode', 'infestation')}"


def _names_an_action(request):
    """A server gives its actions other ids than a test did."""
    return request.get("write_up")


def _holds(requests):
    game = Game()
    if not game.replay(requests):
        return set()
    return {f"event.{fact.event.TYPE}" for fact in game.facts}.union(*map(names_in, requests))


def stories(tests):
    """The fewest requests, by a greedy choice, that hold all that any of the candidates does."""
    lines = {repr(line): line for line in [*_frozen_lines(), *(played_by(*tests) if tests else ())]}.values()
    candidates = [(line, _holds(line)) for line in lines if not any(map(_names_an_action, line))]
    wanted = set().union(*(holds for _, holds in candidates))
    while wanted:
        line, holds = max(candidates, key=lambda each: len(each[1] & wanted) / (len(each[0]) + 5))
        wanted -= holds
        yield line
