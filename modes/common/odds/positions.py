"""The positions that an action's strikes can lead to, each with its chance, worked out hit by hit."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache, cached_property, partial
from typing import NamedTuple

from modes.common.events import ItemSpent
from modes.common.forces import Unit
from modes.common.hits import AUTOMATIC, Cause, Damage, Line, UnitStrike, defence_of, wound_need
from modes.common.losses import hurt
from modes.common.scene import Scene
from rules.odds.chances import Chances, die, sure
from rules.odds.given import scratch_table
from rules.odds.harm import Count, Harm, Odds, harms_in
from rules.odds.limits import STEPS_PER_CALL, Budget

_STEPS_PER_MODEL = 10

Wounds = dict[tuple[str, str], int]
"""By unit and model, the wounds left to those who have lost any."""


def attempt(need: int, *, again: bool = False) -> Chances[int]:
    """The face of a die that needs `need`. With `again`, one that fails is rolled once more."""
    return die().then(lambda face: die() if again and face < need else sure(face))


class GameAfterHits:
    """The game once some wounds have been lost and some items spent."""

    def __init__(self, start: Scene, wounds: Wounds, spent: Counter[tuple[str, str]]) -> None:
        self._start = start
        self.wounds = wounds
        self.spent = spent

    @cached_property
    def scene(self) -> Scene:
        scene = Scene(scratch_table(self._start.table, lambda _: 1), self._start.gaps)
        for id, item in self.spent.elements():
            scene.table.record(scene.about(scene.find(id), ItemSpent, item))
        for id in dict.fromkeys(unit for unit, _ in self.wounds):
            left = {member: left for (unit, member), left in self.wounds.items() if unit == id}
            for event in hurt(scene, id, left, Cause("other")):
                scene.table.record(event)
        return scene

    @cached_property
    def units(self) -> dict[str, Unit]:
        return self.scene.units()

    @cached_property
    def harm(self) -> tuple[Harm, ...]:
        return harms_in(self._start.table.campaign, self.scene.table.facts)


class Landed(NamedTuple):
    position: GameAfterHits
    lost: int = 0
    bites: int = 0


class Positions:
    """Equal positions are one object, so the ways of reaching one add up."""

    def __init__(self, scene: Scene) -> None:
        self.budget = Budget()
        self._scene = scene
        self._known: dict[Hashable, GameAfterHits] = {}
        self._damages: dict[Hashable, list[Chances[Damage]]] = {}
        self.start = self._position({}, Counter())

    def _position(self, wounds: Wounds, spent: Counter[tuple[str, str]]) -> GameAfterHits:
        key = (frozenset(wounds.items()), frozenset(spent.items()))
        if key not in self._known:
            self.budget.spend(_STEPS_PER_MODEL * (20 + len(wounds)))
            self._known[key] = GameAfterHits(self._scene, wounds, spent)
        return self._known[key]

    def wiped_out(self, position: GameAfterHits, unit: Unit) -> GameAfterHits:
        return self._position(
            position.wounds | {(unit.id, each.id): 0 for each in unit.standing}, position.spent
        )

    def land(
        self, position: GameAfterHits, strike: UnitStrike, line: Line, *, to_hit: bool = False
    ) -> Chances[Landed]:
        """A strike's dice as hits on a line of models or, with `to_hit`, as attacks that have yet to hit."""
        if not line:
            return sure(Landed(position))
        mode, owner = self._scene.mode, line[0][0].id
        fresh = mode.no_damage(line)

        @cache
        def reached(damage: Damage) -> tuple[GameAfterHits, int]:
            left = {(id, each): n for id, unit in damage.wounds(line).items() for each, n in unit.items()}
            lost = sum(each.wounds - left.get((unit.id, each.id), each.wounds) for unit, each in line)
            items = mode.packs_of(line[0][0])[: fresh.packs - damage.packs]
            items += [mode.rerolls_wound] * (fresh.pills - damage.pills)
            spent = Counter((owner, item) for item in items)
            self.budget.spend(STEPS_PER_CALL * len(line))
            return self._position(position.wounds | left, position.spent + spent), lost

        damages = self._damage_of(strike, line, fresh, to_hit)
        self.budget.spend(STEPS_PER_CALL * len(damages.weights))
        return damages.map(lambda damage: Landed(*reached(damage._replace(bites=0)), damage.bites))

    def _damage_of(self, strike: UnitStrike, line: Line, fresh: Damage, to_hit: bool) -> Chances[Damage]:
        key = (strike._replace(dice=0), tuple((unit.id, each) for unit, each in line), fresh, to_hit)
        damages = self._damages.setdefault(key, [sure(fresh)])
        one = cache(partial(self._one_die, strike, line, to_hit))

        def next_die(damage: Damage) -> Chances[Damage]:
            return one(damage._replace(bites=0)).map(
                lambda after: after._replace(bites=damage.bites + after.bites)
            )

        while len(damages) <= strike.dice:
            self.budget.spend(4 * STEPS_PER_CALL * len(damages[-1].weights))
            damages.append(damages[-1].then(next_die))
        return damages[strike.dice]

    def _one_die(self, strike: UnitStrike, line: Line, to_hit: bool, damage: Damage) -> Chances[Damage]:
        self.budget.spend(50 * STEPS_PER_CALL)
        if not to_hit or (need := strike.need) is None:
            return self._one_hit(strike, line, damage, bite=False)
        hits = attempt(need, again=strike.again).map(
            lambda face: (face >= need, strike.hit.bites and face == 6)
        )
        return hits.then(
            lambda hit: self._one_hit(strike, line, damage, bite=hit[1]) if hit[0] else sure(damage)
        )

    def _one_hit(self, strike: UnitStrike, line: Line, damage: Damage, *, bite: bool) -> Chances[Damage]:
        if (need := wound_need(strike.hit, line)) is None or damage.front == len(line):
            return sure(damage)

        def with_pills(face: int) -> Chances[tuple[int, Damage]]:
            if face < need or not damage.pills or need == AUTOMATIC:
                return sure((face, damage))
            return die().map(lambda again: (again, damage._replace(pills=damage.pills - 1)))

        def wound(rolled: tuple[bool, bool, Damage]) -> Chances[Damage]:
            wounds, rent, damage = rolled
            if not wounds:
                return sure(damage)
            unit, member = line[damage.front]
            against = defence_of(strike.hit, unit, member, self._scene.mode.pain, rent=rent)
            through = _fails((against.save, against.pain), again=unit.rerolls)
            after = damage.after(line, slays=against.slays, bite=bite, kindly=strike.hit.kindly)
            return through.map(lambda felt: after if felt else damage)

        faces = sure(AUTOMATIC) if need == AUTOMATIC else attempt(need, again=strike.again)
        rolled = faces.then(with_pills)
        return rolled.map(lambda each: (each[0] >= need, strike.hit.rending and each[0] == 6, each[1])).then(
            wound
        )


@cache
def _fails(needs: Iterable[int | None], *, again: bool) -> Chances[bool]:
    """Whether every one of some saves fails."""
    failed = sure(True)
    for need in filter(None, needs):
        failed = failed.join(attempt(need, again=again), partial(_also_under, need))
    return failed


def _also_under(need: int, so_far: bool, face: int) -> bool:
    return so_far and face < need


def odds_over(ends: Chances[GameAfterHits], bites: Chances[int] | None = None) -> Odds:
    return Odds.of(ends.map(lambda position: position.harm)) + Odds({Count("bites"): bites or sure(0)})
