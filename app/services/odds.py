"""Exact odds and forecasts from a branch's head. Neither takes the write lock."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec

from app.problems import Problem
from app.services.branch_reader import BranchReader
from events.records import Request
from rules.odds import forecast as futures
from rules.odds.chances import Chances, mean
from rules.odds.exact import exact_odds
from rules.odds.harm import MEASURES, Count
from rules.odds.limits import TooLarge, at_a_glance

Distribution = dict[str, str]


class ExactOdds(msgspec.Struct):
    """Each distribution maps a count to its chance, as a fraction such as "1/18".

    `kills` counts the models that fall on any side, and `losses` gives them by survivor or group.
    `unused_dice` holds the given dice that no outcome calls for.
    """

    kills: Distribution
    wounds: Distribution
    bites: Distribution
    out_of_ammo: Distribution
    means: dict[str, str]
    losses: dict[str, Distribution]
    unused_dice: dict[str, list[int]]


@contextmanager
def within_limits() -> Iterator[None]:
    try:
        yield
    except TooLarge as refusal:
        raise Problem(413, "too_large", refusal.detail) from None


def odds(reader: BranchReader, request: Request) -> ExactOdds:
    with within_limits():
        answer = exact_odds(reader.state, request)
    totals = {measure: answer.odds[Count(measure)] for measure in MEASURES}
    return ExactOdds(
        **{measure: _written(chances) for measure, chances in totals.items()},
        means={measure: str(mean(chances)) for measure, chances in totals.items()},
        losses={
            count.model: _written(of) for count, of in answer.odds.counts.items() if count.model and mean(of)
        },
        unused_dice=answer.unused,
    )


def quick_odds(reader: BranchReader, request: Request) -> ExactOdds | None:
    """None if they would take more than a few milliseconds."""
    try:
        with at_a_glance():
            return odds(reader, request)
    except Problem as problem:
        if problem.code == "too_large":
            return None
        raise


def _written(chances: Chances[int]) -> Distribution:
    return {str(count): str(chance) for count, chance in sorted(chances)}


def forecast(
    reader: BranchReader, requests: Sequence[Request], *, trials: int, seed: int | None = None
) -> futures.Forecast:
    """Its dice have nothing to do with the server's, so it tells nothing of a roll to come."""
    dice = random.Random(seed)
    with within_limits():
        return futures.forecast(
            reader.state, requests, trials, lambda call: int(dice.random() * call.sides) + 1
        )
