"""What every event and action must declare, so that nothing is added by halves."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest

from app.api.reading import Reader
from events.base import EVENT_TYPES
from projections.story import TELLERS
from rules.action import ACTIONS, read_action
from rules.engine import check_dice
from rules.past.changes import AnyAction
from tests.support.schemas import misfits, named

ROOT = Path(__file__).parent.parent


def test_every_event_has_a_sentence():
    assert [name for name, kind in EVENT_TYPES.items() if kind not in TELLERS] == []


def test_every_action_is_described_and_its_example_is_valid(spec):
    reader = Reader(AnyAction, "request")
    for name, kind in ACTIONS.items():
        assert kind.__doc__, name
        check_dice(kind.DECLARED, read_action(reader.read(kind.DECLARED.example)).dice)
    assert misfits(spec, [(named("Action"), kind.DECLARED.example) for kind in ACTIONS.values()]) == []


@pytest.mark.parametrize("missing_dice", ["roll", "ask"])
def test_an_undeclared_roll_fails_the_test_that_makes_it(game, monkeypatch, missing_dice):
    advance = ACTIONS["clock.advance"]
    monkeypatch.setattr(advance, "DECLARED", replace(advance.DECLARED, rolls={}))
    game.chance = lambda call: 6
    game.survivor("vex").do("survivor.bite", survivor="vex")
    with pytest.raises(AssertionError, match="advance rolls 'infection:'"):
        game.do("clock.advance", hours=1, missing_dice=missing_dice)


def test_no_class_name_is_defined_twice():
    files = defaultdict(list)
    for package in ("app", "events", "modes", "projections", "rules"):
        for file in (ROOT / package).rglob("*.py"):
            for name in re.findall(r"^class (\w+)", file.read_text(encoding="utf-8"), re.MULTILINE):
                files[name].append(str(file.relative_to(ROOT)))
    assert files["Table"] == [str(Path("rules/table.py"))]
    assert {name: where for name, where in files.items() if len(where) > 1} == {}
