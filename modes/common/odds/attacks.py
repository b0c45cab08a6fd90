"""The exact odds of a unit's shooting, a blast and a melee, each from its plan."""

import operator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from modes.common.fighting import FightUnit
from modes.common.forces import Unit
from modes.common.hits import Line, UnitStrike, biteable, line_of
from modes.common.melee import Melee, speed
from modes.common.morale import leadership_need
from modes.common.odds.positions import GameAfterHits, Landed, Positions, attempt, odds_over
from modes.common.outcomes import ResolveBlast
from modes.common.scene import Scene
from modes.common.shooting import ShootUnit, Volley
from rules.odds.chances import Chances, die, summed, sure
from rules.odds.exact import odds_of
from rules.odds.harm import Odds
from rules.odds.limits import STEPS_PER_CALL, check_attacks
from rules.table import Table

_reached = operator.attrgetter("position")


@odds_of(ShootUnit)
def _shoot(action: ShootUnit, table: Table) -> Odds:
    scene = Scene(table, action.gaps())
    volley, positions = action.aim(scene, scene.unit(action.unit)), Positions(scene)
    check_attacks(sum(strike.dice for strike in volley.strikes))
    ends = sure(positions.start)
    for strike in volley.strikes:
        ends = ends.then(partial(_fire, positions, volley, strike))
    return odds_over(ends)


def _fire(
    positions: Positions, volley: Volley, strike: UnitStrike, start: GameAfterHits
) -> Chances[GameAfterHits]:
    def land(id: str, hits: int, position: GameAfterHits) -> Chances[GameAfterHits]:
        line = replace(volley, scene=position.scene).line(position.units, id)
        return positions.land(position, volley.aimed(strike, id)._replace(dice=hits), line).map(_reached)

    def shared_out(shares: tuple[tuple[str, int], ...]) -> Chances[GameAfterHits]:
        ends = sure(start)
        for id, hits in shares:
            ends = ends.then(partial(land, id, hits))
        return ends

    def shares(hits: int) -> Chances[tuple[tuple[str, int], ...]]:
        return Chances.of((tuple(each.items()), p) for p, each in volley.chances_of_shares(strike, hits))

    need = strike.need or 0
    return (
        summed(strike.dice, attempt(need, again=strike.again).map(lambda face: face >= need))
        .then(shares)
        .then(shared_out)
    )


@odds_of(ResolveBlast)
def _blast(action: ResolveBlast, table: Table) -> Odds:
    scene = Scene(table, action.gaps())
    positions, (_, volleys) = Positions(scene), action.aim(scene)
    check_attacks(sum(strike.dice for strike, _ in volleys))

    def land(strike: UnitStrike, line: Line, position: GameAfterHits) -> Chances[GameAfterHits]:
        now = position.units[strike.target]
        return positions.land(position, strike, [(now, member) for _, member in line]).map(_reached)

    ends = sure(positions.start)
    for strike, line in volleys:
        ends = ends.then(partial(land, strike, line))
    return odds_over(ends)


class _MeleeSoFar(NamedTuple):
    """A melee so far. `dealt` holds the wounds that each side has dealt."""

    position: GameAfterHits
    dealt: tuple[int, ...]
    bites: int = 0


@odds_of(FightUnit)
def _fight(action: FightUnit, table: Table) -> Odds:
    return _Fight(action.aim(Scene(table, action.gaps()))).odds()


class _Fight:
    def __init__(self, melee: Melee) -> None:
        self._melee = melee
        self._positions = Positions(melee.scene)
        self._sides = list(dict.fromkeys(unit.side for unit in melee.start.values()))
        self._blows = cache(self._land)
        self._result = cache(self._decide)

    def _at(self, position: GameAfterHits) -> Melee:
        self._positions.budget.spend(STEPS_PER_CALL * sum(unit.count for unit in self._melee.start.values()))
        return replace(self._melee, scene=position.scene)

    def odds(self) -> Odds:
        melee, start = self._melee, self._positions.start
        check_attacks(sum(each.dice for step in melee.steps() for each in melee.strikes(start.units, step)))
        rounds = sure(_MeleeSoFar(start, (0,) * len(self._sides)))
        for step in melee.steps():
            rounds = rounds.then(partial(self._step, step))
        ends = rounds.then(
            lambda each: self._result(each.position, each.dealt).map(lambda end: (end, each.bites))
        )
        exposed = cache(self._is_anyone_exposed)
        return odds_over(ends.map(operator.itemgetter(0)), ends.map(lambda end: end[1] * exposed(end[0])))

    def _step(self, step: int, start: _MeleeSoFar) -> Chances[_MeleeSoFar]:
        rounds = sure(start)
        for strike in self._at(start.position).strikes(start.position.units, step):
            rounds = rounds.then(partial(self._strike, strike))
        return rounds

    def _strike(self, strike: UnitStrike, before: _MeleeSoFar) -> Chances[_MeleeSoFar]:
        side = self._sides.index(self._melee.start[strike.cause.unit or ""].side)

        def after(landed: Landed) -> _MeleeSoFar:
            dealt = list(before.dealt)
            dealt[side] += landed.lost
            return _MeleeSoFar(landed.position, tuple(dealt), before.bites + landed.bites)

        blows = self._blows(strike, before.position)
        self._positions.budget.spend(STEPS_PER_CALL * len(blows.weights))
        return blows.map(after)

    def _land(self, strike: UnitStrike, position: GameAfterHits) -> Chances[Landed]:
        return self._positions.land(
            position, strike, self._at(position).line(position.units, strike), to_hit=True
        )

    def _decide(self, position: GameAfterHits, dealt: tuple[int, ...]) -> Chances[GameAfterHits]:
        """What becomes of the losers, one after another."""
        melee = self._at(position)
        scores = melee.scores(position.units, dict(zip(self._sides, dealt, strict=True)))

        def lose(id: str, margin: int, position: GameAfterHits) -> Chances[GameAfterHits]:
            if (by := melee.pursuer(position.units, id, scores)) is None:
                return sure(position)
            unit = position.units[id]
            if not unit.fearless:
                swept = self._positions.wiped_out(position, unit)
                return _is_swept(unit, by, margin).map(lambda caught: swept if caught else position)
            if not melee.scene.mode.no_retreat or unit.standing[0].armour:
                return sure(position)
            strike = melee.no_retreat(unit, by, margin)
            return self._positions.land(position, strike, line_of({id: unit}, [id])).map(_reached)

        ends = sure(position)
        for id, margin in melee.margins(position.units, scores).items():
            ends = ends.then(partial(lose, id, margin))
        return ends

    def _is_anyone_exposed(self, position: GameAfterHits) -> bool:
        """I2: bites are lost where nobody is left to take them."""
        units = [unit for unit in map(position.scene.find, self._melee.start) if unit.on_table]
        return any(biteable(unit, member) for unit in units for member in unit.standing)


def _is_swept(unit: Unit, by: Unit, margin: int) -> Chances[bool]:
    return _sweep(leadership_need(unit, margin), speed(unit) - speed(by), unit.rerolls, by.rerolls)


@cache
def _sweep(leadership: int, lead: int, quarry_rerolls: bool, pursuer_rerolls: bool) -> Chances[bool]:
    def caught(faces: tuple[int, int]) -> Chances[bool]:
        chase, flight = faces
        if chase >= flight + lead:
            return die().map(lambda again: chase >= again + lead) if quarry_rerolls else sure(True)
        return die().map(lambda again: again >= flight + lead) if pursuer_rerolls else sure(False)

    breaks = summed(2, die()).map(lambda total: total > leadership)
    if quarry_rerolls:
        breaks = breaks.join(breaks, operator.and_)
    return breaks.join(die().join(die(), lambda *faces: faces).then(caught), operator.and_)
