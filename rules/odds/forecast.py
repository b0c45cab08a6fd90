"""Futures, by playing the same actions many times with fresh dice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from operator import attrgetter
from statistics import NormalDist, fmean
from typing import get_args

import msgspec

from events.figures import SurvivorStatus
from events.records import Request
from projections.state.campaign import Campaign
from rules import engine
from rules.action import read_action
from rules.dice import Call, Chance
from rules.odds.limits import TooLarge
from rules.refusals import Invalid, Refusal

MAX_TRIALS = 100_000
MAX_WORK = 2_000_000
"""Over all trials: actions, events and dice, and one for every `MODELS_PER_STEP` models at each action."""
MODELS_PER_STEP = 50
PILOT_TRIALS = 20

_Z = NormalDist().inv_cdf(0.975)


class Estimate(msgspec.Struct):
    """The share of the trials, and its 95% Wilson interval."""

    p: float
    low: float
    high: float


class PassedOver(msgspec.Struct):
    """An action, by its index, that was impossible in some trials. `reason` is from the first of them."""

    index: int
    trials: int
    reason: str


class StoreForecast(msgspec.Struct):
    """A party's counter once the actions are over: its mean, and the chance that none is left."""

    mean: float
    out: Estimate


class Forecast(msgspec.Struct):
    """`survivors` gives the chance of each status once the actions are over."""

    trials: int
    survivors: dict[str, dict[SurvivorStatus, Estimate]]
    passed_over: list[PassedOver]
    parties: dict[str, dict[str, StoreForecast]] = {}


def estimate(count: int, trials: int) -> Estimate:
    """Wilson's interval stays honest at 0 and at 1, where the usual one has no width."""
    centre = (count + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * sqrt(count * (trials - count) / trials + _Z**2 / 4) / (trials + _Z**2)
    return Estimate(
        count / trials, centre - reach if count else 0.0, centre + reach if count < trials else 1.0
    )


def forecast(campaign: Campaign, requests: Sequence[Request], trials: int, chance: Chance) -> Forecast:
    simulation = _Simulation(campaign, requests, trials, chance)
    ends: Counter[tuple[str, SurvivorStatus]] = Counter()
    stores: defaultdict[str, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(trials):
        end = simulation.trial()
        for name, party in end.parties.items():
            for id, balance in party.counters.items():
                stores[name][id].append(balance)
        ends.update(zip(end.survivors, map(attrgetter("status"), end.survivors.values()), strict=True))
    simulation.refuse_mistakes(range(len(requests)))
    survivors = {
        id: {status: estimate(ends[id, status], trials) for status in get_args(SurvivorStatus)}
        for id in dict.fromkeys(id for id, _ in ends)
    }
    passed = [
        PassedOver(index, simulation.passed[index], refusal.detail)
        for index, refusal in sorted(simulation.refusals.items())
    ]
    parties = {
        name: {
            id: StoreForecast(fmean(left), estimate(left.count(0), len(left))) for id, left in held.items()
        }
        for name, held in stores.items()
    }
    return Forecast(trials, survivors, passed, parties)


class _Simulation:
    def __init__(self, start: Campaign, requests: Sequence[Request], trials: int, chance: Chance) -> None:
        self._start = start
        self._requests = [request | {"missing_dice": "roll"} for request in requests]
        self._trials = trials
        self._chance = chance
        self._done = self._work = self._dice = 0
        self._step = 1 + len(start.models()) // MODELS_PER_STEP
        self._first_trial: list[Campaign] = []
        self._invalid: Counter[int] = Counter()
        self.passed: Counter[int] = Counter()
        self.refusals: dict[int, Refusal] = {}
        self._check_work(len(requests) * self._step * trials)
        for index, request in enumerate(requests):
            try:
                action = read_action(request)
                engine.check_dice(action.DECLARED, action.dice)
            except Invalid as refusal:
                refusal.within = f"actions.{index}"
                raise

    def trial(self) -> Campaign:
        state, certain = self._start, 0
        for index in range(len(self._requests)):
            if not self._done:
                self._first_trial.append(state)
                certain += not self._dice
            state = self._play(state, index)
            self._check_work(self._least_in_all())
        self._done += 1
        # What comes before the first die is the same in every trial.
        self.refuse_mistakes(range(certain))
        return state

    def _play(self, state: Campaign, index: int) -> Campaign:
        self._work += self._step
        try:
            outcome = engine.play(state, self._requests[index], self._roll, f"forecast{index}")
        except Refusal as refusal:
            self.passed[index] += 1
            self._invalid[index] += isinstance(refusal, Invalid)
            self.refusals.setdefault(index, refusal)
            return state
        self._work += len(outcome.facts)
        return outcome.campaign

    def _roll(self, call: Call) -> int:
        self._dice += 1
        self._work += 1
        return self._chance(call)

    def _least_in_all(self) -> int:
        """The first trials show what the rest will cost. Halving allows for their having been unusual."""
        if self._done >= PILOT_TRIALS:
            return self._work // 2
        return self._work * self._trials // min(PILOT_TRIALS, self._trials, 2 * (self._done + 1))

    def _check_work(self, work: int) -> None:
        if work > MAX_WORK:
            raise TooLarge(
                f"{self._trials:,} trials of that would take over {MAX_WORK:,} steps (actions, events and "
                "dice). Ask for fewer trials, or fewer actions."
            )

    def refuse_mistakes(self, indexes: range) -> None:
        """An action is a mistake if it is wrong in every trial, and was not right at an earlier point either.

        So a mistyped id is refused, and a shot at a group that has always been destroyed by then is not.
        """
        for index in indexes:
            if self._invalid[index] == self._done and all(self._wrong_earlier(index)):
                self.refusals[index].within = f"actions.{index}"
                raise self.refusals[index]

    def _wrong_earlier(self, index: int) -> Iterator[bool]:
        for state in self._first_trial[:index]:
            self._work += self._step
            self._check_work(self._work // 2)
            try:
                engine.play(state, self._requests[index], self._chance, "forecast")
            except Refusal as refusal:
                yield isinstance(refusal, Invalid)
            else:
                yield False
