"""A campaign played straight against the rules, for tests that read given, when, then."""

import msgspec
import pytest

import modes  # noqa: F401
from app.api.reading import Reader
from projections.story import tell
from projections.views.state import state_view
from rules import engine
from rules.campaign.course import start
from rules.past.changes import AnyAction
from rules.refusals import Forbidden, Invalid, Refusal

_reader = Reader(AnyAction, "request")


def no_chance(call):
    raise AssertionError(f"The test gave no die for {call.name}: {call.prompt}")


class Game:
    """Every die must be given, and none may be left over, so a test says exactly what was rolled."""

    def __init__(self, chance=no_chance, **house_rules):
        self.campaign = start("Test", house_rules, "start").campaign
        self.chance = chance
        self.facts = []
        self.last = None

    def do(self, type, /, *, spare=False, **fields):
        """Take an action, checked as the API would check it. Gives its events."""
        request = _reader.read({"type": type, **fields})
        self.last = engine.play(self.campaign, request, self.chance, f"a{len(self.facts)}")
        assert spare or not self.last.record.spare, f"Unused dice: {self.last.record.spare}"
        self.campaign = self.last.campaign
        self.facts += self.last.facts
        assert all(tell(fact) for fact in self.last.facts)
        return [fact.event for fact in self.last.facts]

    def replay(self, requests):
        """Take requests in order. Says whether the rules accepted them all."""
        try:
            for request in requests:
                self.do(request["type"], spare=True, **{k: v for k, v in request.items() if k != "type"})
        except Refusal:
            return False
        return True

    def survivor(self, id="vex", *weapons, **fields):
        self.do("survivor.add", id=id, name=id.capitalize(), weapons=list(weapons), **fields)
        return self

    def zombies(self, id="mob", count=1, stage="necrotic", **fields):
        if stage == "fresh":
            fields.setdefault("dice", {f"decay:{id}": [6]})
        self.do("zombies.add", id=id, count=count, stage=stage, **fields)
        return self

    def refused(self, type, /, **fields):
        """The refusal that an action meets."""
        with pytest.raises((Forbidden, Invalid)) as refusal:
            self.do(type, **fields)
        return refusal.value

    @property
    def state(self):
        """The state as the API shows it."""
        return msgspec.json.decode(msgspec.json.encode(state_view(self.campaign, 0)))

    def __getitem__(self, id):
        return self.campaign.model(id)
