"""What was added since the last release is held by a sample each."""

import pytest

from events.base import EVENT_TYPES
from events.infection import InfectionTreated
from rules.action import ACTIONS
from tests.frozen.sample import HOW, SAMPLES, faults, samples_in, unfrozen, write

TREATMENT = [
    {"type": "survivor.add", "id": "vex", "name": "Vex"},
    {"type": "survivor.bite", "survivor": "vex"},
    {"type": "infection.treat", "survivor": "vex", "modifier": 2},
]


def test_every_event_action_and_mode_is_frozen():
    missing = sorted(unfrozen())
    assert not missing, f"{HOW}: {', '.join(missing)}"


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("*.jsonl")), ids=lambda file: file.stem)
def test_a_sample_means_what_it_did(file):
    assert faults(file) == []


def test_a_new_event_action_or_version_is_noticed(monkeypatch):
    before = unfrozen()
    monkeypatch.setitem(ACTIONS, "flare.light", None)
    monkeypatch.setattr(InfectionTreated, "VERSION", 99)
    monkeypatch.setitem(EVENT_TYPES, "flare.lit", EVENT_TYPES["battle.started"])
    assert unfrozen() - before == {"action.flare.light", "event.flare.lit", "event.infection.treated.v99"}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("event.infection.treated", '"modifier": 2', '"modifier": 2, "dose": 1'),
        ("event.infection.treated", '/treatment": 2', '/treatment": 3'),
        ("event.infection.treated", '"text": "', '"text": "Once, '),
        ("action.infection.treat", '"survivor": "vex", "modifier"', '"survivor": "orla", "modifier"'),
    ],
    ids=["a field lost", "another fold", "another sentence", "a request refused"],
)
def test_a_sample_that_meant_something_else_fails(tmp_path, name, old, new):
    write(file := tmp_path / f"{name}.jsonl", dict(samples_in(TREATMENT))[name])
    assert faults(file) == []
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert len(faults(file)) == 1
