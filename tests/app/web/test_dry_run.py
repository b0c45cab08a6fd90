"""Asking the engine whether a button would be refused."""

import random
from itertools import count
from types import SimpleNamespace

import pytest

from app.web.dry_run import DryRun, Prospect
from app.web.forms.actions import Offer
from rules.action import ACTIONS
from tests.support.club import seeded_chance
from tests.support.game import Game
from tests.support.random_play import GAMES, next_request

ANYTHING = SimpleNamespace(take=lambda *_: True, vet=lambda *_: None)


def plays_on(request):
    """Left to themselves, the main game's random battles end within a few actions."""
    return not request.get("force") and (request["type"], request.get("battle", "")[:2]) != (
        "battle.end",
        "b-",
    )


@pytest.mark.parametrize("mode", GAMES)
def test_what_the_rules_accept_is_never_hidden(mode):
    asked = set()
    for seed in range(12):
        # Some campaigns see hardly a battle.
        if seed >= 3 and len(asked) >= 10:
            break
        rng, game = random.Random(seed), Game(seeded_chance(seed))
        for _ in range(150):
            state = game.campaign
            request = next_request(rng, game, mode, plays_on)
            if battle := state.battles.get(game.last.battle):
                met = any(group.battle == battle.id for group in state.zombies.values())
                if request["type"] == "zombies.turn" and not met:
                    # A request may bring roaming groups in, but the button waits for the first zombies.
                    continue
                whose = Offer.of(ACTIONS[request["type"]]).whose
                dry_run = DryRun(SimpleNamespace(state=state, may=ANYTHING), battle)
                for names in (["type"], ["type", whose]):
                    # A button names one model, never a list of them.
                    button = {name: request[name] for name in names if isinstance(request.get(name), str)}
                    assert dry_run.prospect(button) > Prospect.REFUSED, (seed, request)
                asked.add(request["type"])
    assert len(asked) >= 10


@pytest.mark.parametrize("mode", GAMES)
def test_any_action_can_be_asked_about_at_any_moment_whatever_was_asked_before(mode):
    rng, game, answers = random.Random(0), Game(seeded_chance(0)), set()
    for _ in range(4):
        for step in count():
            next_request(rng, game, mode)
            if step >= 20 and game.campaign.battles:
                break
        for battle in game.campaign.battles.values():
            visit = SimpleNamespace(state=game.campaign, may=ANYTHING)
            dry_run = DryRun(visit, battle)
            in_turn = {type: dry_run.prospect({"type": type}) for type in ACTIONS}
            assert in_turn == {type: DryRun(visit, battle).prospect({"type": type}) for type in ACTIONS}
            answers.update(in_turn.values())
    assert {Prospect.REFUSED, Prospect.ALLOWED} <= answers
