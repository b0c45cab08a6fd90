"""The exact odds of a shot, from its plan. One die at a time goes through the rules, and the rest is sums."""

from collections.abc import Container, Generator, Mapping, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import NamedTuple, TypeVar

from events.base import Event
from projections.shooting.phase import phase_of
from projections.state.models import ZombieGroup
from rules.odds.chances import Chances, passes, sure
from rules.odds.exact import interchangeable, odds_of
from rules.odds.given import FacesLeft, Repeated, chances_of, given_of, left_on, most_used, scratch_table
from rules.odds.harm import Count, Odds, harms_in
from rules.odds.limits import check_attacks
from rules.odds.targets import STRIKING, Targets
from rules.shooting.coverage import strikes_on
from rules.shooting.firing import (
    RolledShots,
    count_shots,
    guns_fired,
    overheats,
    roll_shots,
    struck,
    sustain,
    wear,
)
from rules.shooting.handling import gets_ready
from rules.shooting.impact import hits_hard
from rules.shooting.rounds import loaded
from rules.shooting.shoot import Shoot
from rules.shooting.shot import SEIZES_ON_ONES, Shot, Strike
from rules.shooting.strays import LandShot
from rules.table import Table

MAX_SHOTS = 60
MAX_SUSTAINED_DICE = 9
_STEPS_PER_EVENT = 20

_READYING = ("task", "leadership")
_FIRING = ("shots", "sustained", "to_hit", "reroll", "follow_up")


class _Die(NamedTuple):
    """One shot. `natural` is 0 where it takes no die."""

    natural: int
    hits: int
    duds: int
    extra: int


class _Burst(NamedTuple):
    """How many shots are fired, and the jams that call for ammo rolls."""

    shots: int = 0
    jams: int = 0

    def plus(self, more: tuple[int, int]) -> "_Burst":
        return _Burst(self.shots + more[0], self.jams + more[1])


class _Hits(NamedTuple):
    """All of a `RolledShots` that decides who is hurt."""

    shots: int = 0
    hits: int = 0
    duds: int = 0
    extra: int = 0
    hot: bool = False

    def plus(self, one: _Die, hot: bool) -> "_Hits":
        return _Hits(
            shots=self.shots + 1,
            hits=self.hits + one.hits,
            duds=self.duds + one.duds,
            extra=self.extra + one.extra,
            hot=self.hot or hot,
        )


class _AmmoRisk(NamedTuple):
    """All of a `RolledShots` that decides whether the weapon runs dry."""

    shots: int = 0
    ones: int = 0
    sixes: int = 0
    hot: bool = False

    def plus(self, one: _Die, hot: bool) -> "_AmmoRisk":
        if hot or self.hot:
            return _AmmoRisk(self.shots + 1, ones=1, hot=True)
        ones = min(SEIZES_ON_ONES, self.ones + (one.natural == 1))
        return _AmmoRisk(self.shots + 1, ones, self.sixes + (one.natural == 6))


S = TypeVar("S", _Hits, _AmmoRisk)


@odds_of(Shoot, given_rolls=(*_READYING, *_FIRING, *STRIKING, "ammo"))
def _shoot(action: Shoot, table: Table) -> Odds | None:
    shot = action.aim(table)
    under = [each.target for each in (*shot.on_hit, *(shot.on_miss or ()))]
    shooter = shot.shooter
    if isinstance(shooter, ZombieGroup) and (shooter in under or (shot.burn and shooter.count > 1)):
        return None
    fired, given = _Firing(table, shot, action.dice).odds(), given_of(action.dice, _READYING)
    ready = chances_of(table, lambda table: _carried_out(table, gets_ready(table, shot)))(given)
    odds = Odds.mixed((weight, fired if fires else Odds({})) for (fires, _), weight in ready.weights.items())
    return odds + Odds({}, most_used(given, map(itemgetter(1), ready.weights)))


@odds_of(LandShot, given_rolls=STRIKING)
def _land(action: LandShot, table: Table) -> Odds:
    shooter = table.model(action.shooter)
    stray, targets = phase_of(table.campaign, shooter.id).stray, Targets(table, shooter, action.dice)
    assert stray
    figures = loaded(table.campaign.armoury[stray.type], stray.round)
    for strike in strikes_on(table, shooter, figures, action.covered, "covered", "marker"):
        targets.strike(strike, targets.net.fixed(1))
    return targets.odds()


@interchangeable(Shoot)
def _unordered_rolls(action: Shoot, table: Table) -> Container[str]:
    """Whether a weapon overheats rests on which of its dice came first (A9)."""
    ordered = {"to_hit", "reroll"} if action.aim(table).burn else set()
    return {name.rstrip(":") for name in action.DECLARED.rolls} - ordered


def _carried_out(table: Table, events: Generator[Event, None, bool]) -> bool:
    while True:
        try:
            table.record(next(events))
        except StopIteration as end:
            return bool(end.value)


class _Firing:
    def __init__(self, table: Table, shot: Shot, dice: Mapping[str, Sequence[int]]) -> None:
        self._table = table
        self._shot = shot
        self._given = given_of(dice, _FIRING)
        self._ammo = given_of(dice, ["ammo"])
        self._targets = Targets(table, shot.shooter, dice, shot.target if shot.edge else None)
        self._budget = self._targets.net.budget
        burst = shot.burst
        sustained = burst.dice_first + burst.shots * burst.dice_after
        check_attacks(sustained, MAX_SUSTAINED_DICE, "sustained fire dice")
        self._die = chances_of(table, self._one_die)
        self._bursts = self._number_of_shots()
        check_attacks(max(burst.shots for burst, _ in self._bursts.weights), MAX_SHOTS, "shots")

    def _one_die(self, table: Table) -> _Die:
        rolled = roll_shots(table, self._shot, 1)
        extra, _ = sustain(table, self._shot, rolled.hits * self._shot.burst.dice_after, "extra hits")
        return _Die(int(rolled.naturals[0]) if rolled.naturals else 0, rolled.hits, rolled.duds, extra)

    def _number_of_shots(self) -> Chances[tuple[_Burst, FacesLeft]]:
        shot, burst = self._shot, self._shot.burst
        if burst.sides or not burst.dice_first:
            return chances_of(self._table, lambda table: _Burst(count_shots(table, shot)))(self._given)
        one = chances_of(self._table, lambda table: sustain(table, shot, 1, "shots"))
        return Repeated(self._budget, one, _Burst(), _Burst.plus)(burst.dice_first, self._given)

    def _fired(self, start: S) -> Chances[tuple[_Burst, S, FacesLeft]]:
        """Each burst, with what its shots add up to from `start`."""

        @cache
        def is_hot(index: int, natural: int) -> bool:
            # No face is a 7, so only the last of these can overheat.
            return bool(self._shot.burn and overheats(self._shot, [*[7] * index, natural]))

        def plus(so_far: S, one: _Die) -> S:
            return so_far.plus(one, is_hot(so_far.shots, one.natural))

        after = Repeated(self._budget, self._die, start, plus)

        def fire(burst: _Burst, left: FacesLeft) -> Chances[tuple[_Burst, S, FacesLeft]]:
            return after(burst.shots, left).map(lambda end: (burst, end[0], end[1]))

        return self._bursts.then(lambda each: fire(*each))

    def odds(self) -> Odds:
        fired = self._fired(_Hits())
        used = most_used(self._given, (left for _, _, left in fired.weights))
        return self._harm(fired.map(itemgetter(1))) + self._running_dry() + Odds({}, used)

    def _harm(self, fired: Chances[_Hits]) -> Odds:
        shot, targets, net = self._shot, self._targets, self._targets.net
        outcomes = net.rolled(lambda: fired)

        @cache
        def strikes(hits: _Hits) -> Sequence[tuple[Strike, int]]:
            rolled = RolledShots(hits.shots, naturals=[], hits=hits.hits, duds=hits.duds, extra=hits.extra)
            return list(struck(shot, rolled))

        for index, (strike, _) in enumerate(strikes(_Hits())):
            targets.strike(
                strike, net.worked_out(partial(lambda at, hits: strikes(hits)[at][1], index), outcomes)
            )
        if shot.edge:
            targets.roll_at_edge(shot.edge, hard=hits_hard(shot.shooter, shot.figures))
        if shot.burn:
            targets.strike(
                Strike(shot.shooter, shot.burn), net.worked_out(lambda hits: int(hits.hot), outcomes)
            )
        return targets.odds()

    def _running_dry(self) -> Odds:
        risks = self._fired(_AmmoRisk()).map(lambda fired: (fired[1], fired[0].jams))
        worn = {each: self._dry_guns(*each) for each in risks.weights}
        used = most_used(self._ammo, (left for _, left in worn.values()))
        return Odds({Count("out_of_ammo"): risks.then(lambda each: worn[each][0])}, used)

    def _dry_guns(self, risk: _AmmoRisk, jams: int) -> tuple[Chances[int], FacesLeft]:
        """The wear is played with each open die a 6. Each of those that fails then empties one gun more."""
        self._budget.spend(_STEPS_PER_EVENT * (1 + risk.sixes + jams))
        table = scratch_table(self._table, lambda call: call.sides, self._ammo)
        naturals = [1] * risk.ones + [6] * risk.sixes
        for event in wear(table, self._shot, RolledShots(risk.shots, naturals, hits=0, duds=0, jams=jams)):
            table.record(event)
        guns = guns_fired(self._table, self._shot, risk.shots)
        dry = sure(Count("out_of_ammo").of(harms_in(self._table.campaign, table.facts)))
        for roll in (roll for fact in table.facts for roll in fact.rolls):
            if roll.name == "ammo" and roll.by == "server":
                dry = dry.join(passes(roll.need or 1), lambda so_far, kept: min(guns, so_far + (not kept)))
        return dry, left_on(table, self._ammo)
