"""Odds in a form that tests can compare, whichever way they were worked out."""

from collections import Counter, defaultdict
from fractions import Fraction

from events.ammo.supply import RoundSpent, WeaponRanOut
from events.infection import SurvivorBitten
from projections.state.models import ZombieGroup
from rules.action import read_action
from rules.odds.exact import exact_odds, through_the_engine
from tests.support.enumerate import events, outcomes


def plain(odds):
    found = {count.model or count.measure: dict(chances) for count, chances in odds.counts.items()}
    return {name: chances for name, chances in found.items() if chances != {0: 1}}


def odds(campaign, request):
    """By measure, and by model for its losses. What is certainly 0 is left out."""
    return plain(exact_odds(campaign, request).odds)


def engine_odds(campaign, request):
    return plain(through_the_engine(campaign, read_action(request), request))


def _strength(model):
    """Its models and its wounds."""
    if isinstance(model, ZombieGroup):
        return model.count, (model.count - 1) * model.profile.w + model.wounds
    return (1, model.wounds) if model and model.standing else (0, 0)


def brute_odds(campaign, request):
    """Every face of every die, with the harm read from the state and not by the code under test."""
    found = defaultdict(lambda: defaultdict(Fraction))
    for chance, outcome in outcomes(campaign, request):
        counts = Counter(
            bites=len(events(outcome, SurvivorBitten)),
            out_of_ammo=int(bool(events(outcome, (WeaponRanOut, RoundSpent)))),
        )
        for model in campaign.models():
            pool = outcome.campaign.zombies if model.KIND == "zombies" else outcome.campaign.survivors
            (models, wounds), (left, wounds_left) = _strength(model), _strength(pool.get(model.id))
            counts.update({model.id: models - left, "kills": models - left, "wounds": wounds - wounds_left})
        for name, count in counts.items():
            found[name][count] += chance
    return {name: dict(chances) for name, chances in found.items() if chances != {0: 1}}
