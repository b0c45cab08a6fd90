"""Fighting a round of a melee: blows, the result, and what becomes of the losers (M1)."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from modes.common.actions import UnitAction, harmful, shared
from modes.common.events import MeleeDecided, UnitBroke, UnitMoved
from modes.common.fields import MAX_UNITS, Gaps, Models, UnitId
from modes.common.forces import Unit
from modes.common.hits import Cause, line_of
from modes.common.losses import share_bites, wipe_out
from modes.common.melee import Melee, speed
from modes.common.morale import MORALE_ROLLS, fall_back, passes
from modes.common.scene import Scene, luck_of
from modes.common.state import game_in
from modes.common.volleys import WOUND_ROLLS, attacked, hits_among, land, roll_to_hit
from rules.action import Events
from rules.fields import SecretBites
from rules.infection.bites import is_secret
from rules.mode import Rolls
from rules.refusals import Forbidden
from rules.table import Table

FIGHT_ROLLS: Rolls = {
    f"{name}:": 6 for name in ("to_hit", *WOUND_ROLLS, *MORALE_ROLLS, "sweep", "consolidate")
}
FIGHT_ROLLS["bite"] = None


def melee_of(scene: Scene, id: str) -> Melee:
    units = {each: scene.unit(each) for each in scene.game.melee(id)}
    return Melee(scene, units, bool(scene.table.battle.options.get("bites")))


def fight(melee: Melee, secret: bool | None = None) -> Events:
    """Each unit's dice are named after it: its own to hit and to wound, and its victims' saves."""
    scene, bites = melee.scene, 0
    wounds: Counter[str | None] = Counter()
    for step in melee.steps():
        for strike in melee.strikes(scene.units(), step):
            if not (line := melee.line(scene.units(), strike)):
                continue
            suffix = f":{strike.cause.unit}"
            hits = hits_among(strike, faces := roll_to_hit(scene, strike, suffix))
            yield attacked(scene, strike._replace(target=line[0][0].id), len(hits))
            dealt = yield from land(scene, strike, line, hits, suffix)
            yield from scene.mode.after_blows(scene, strike, faces)
            wounds[melee.start[strike.cause.unit or ""].side] += dealt.lost
            bites += dealt.bites
    units = scene.units()
    scores = melee.scores(units, wounds)
    yield MeleeDecided(scene.battle, tuple(melee.start), scores, _winners(melee, scores))
    margins = melee.margins(units, scores)
    for id, margin in margins.items():
        if by := melee.pursuer(scene.units(), id, scores):
            yield from _lose(melee, scene.unit(id), by, margin)
    for unit in map(scene.find, melee.start):
        if unit.on_table and not unit.foes and unit.id not in margins:
            yield from _consolidate(scene, unit)
    yield from share_bites(scene, list(melee.start), bites, secret=is_secret(scene.table, secret))


def _winners(melee: Melee, scores: Mapping[str, int]) -> tuple[str, ...]:
    """A side that is wiped out has lost, whatever the score."""
    game = melee.scene.game
    left = {
        side: score
        for side, score in scores.items()
        if any(game.units[id].side == side and game.units[id].on_table for id in melee.start)
    }
    best = [side for side, score in left.items() if score == max(left.values())]
    return () if len(best) == len(scores) else tuple(game.sides[side].name for side in best)


def _lose(melee: Melee, unit: Unit, by: Unit, margin: int) -> Events:
    scene, suffix = melee.scene, f":{unit.id}"
    if unit.fearless:
        if scene.mode.no_retreat and not unit.standing[0].armour:
            strike, line = melee.no_retreat(unit, by, margin), line_of({unit.id: unit}, [unit.id])
            yield from land(scene, strike, line, [0] * margin, f":{by.id}")
    elif not (yield from passes(scene, unit, "morale", margin, suffix=suffix)):
        chase, flight = _sweep(scene, by, unit)
        yield scene.about(
            unit, UnitBroke, pursuer_name=by.name, chase=chase, flight=flight, caught=chase >= flight
        )
        if chase >= flight:
            yield from wipe_out(scene, unit.id, Cause("melee", by.id, by.lone_survivor))
        else:
            yield from fall_back(scene, unit, suffix)


def _sweep(scene: Scene, pursuer: Unit, quarry: Unit) -> tuple[int, int]:
    """Each one's die plus Initiative. The one that loses rolls again, if it re-rolls."""

    def run(unit: Unit, roll: Callable[..., list[int]]) -> int:
        purpose = f"for {unit.name} to {'pursue' if unit is pursuer else 'get away'}"
        return roll(f"sweep:{unit.id}", 1, purpose, who=luck_of(unit))[0] + speed(unit)

    chase, flight = run(pursuer, scene.table.roll), run(quarry, scene.table.roll)
    if chase >= flight:
        return chase, run(quarry, scene.reroll) if quarry.rerolls else flight
    return run(pursuer, scene.reroll) if pursuer.rerolls else chase, flight


def _consolidate(scene: Scene, unit: Unit) -> Events:
    if sides := scene.mode.consolidation(unit):
        purpose = f"for how far {unit.does('consolidates')}"
        [inches] = scene.roll_for(
            unit, f"consolidate:{unit.id}", 1, purpose, sides=sides, poor=lambda faces: faces[0] * 2 <= sides
        )
        yield scene.about(unit, UnitMoved, "consolidate", inches)


class UnitAttack(msgspec.Struct):
    """How one unit fights, where it is not with every model against the first foe that it met."""

    unit: UnitId
    target: UnitId | None = None
    models: Annotated[Models | None, Meta(description="How many are near enough to strike.")] = None


@shared(
    "unit.fight",
    rolls=harmful(FIGHT_ROLLS),
    example={"unit": "reds", "dice": {"to_hit:reds": [4, 6]}},
    odds_panel=True,
)
class FightUnit(UnitAction):
    """Fight a round of the whole melee that a unit is in, in the turn of any side that takes part."""

    attacks: Annotated[list[UnitAttack], Meta(max_length=MAX_UNITS)] = []
    near: Gaps = []
    secret: SecretBites = None

    def players(self, table: Table) -> Sequence[str]:
        if (game := game_in(table.campaign, table.battle_id)) is None:
            return ()
        melee = [game.units[id] for id in game.melee(Scene(table).find(self.unit).id)]
        # Zombies that run themselves are everybody's, but only in their own turn.
        fighters = [unit for unit in melee if unit.side == game.active or not game.runs_itself(unit)]
        return [name for unit in fighters for name in game.commanders(unit)]

    def aim(self, scene: Scene) -> Melee:
        scene.require_play()
        if not (unit := scene.unit(self.unit)).foes:
            raise Forbidden("M1", f"{unit.does('is')} in no melee. Charge first.")
        melee = melee_of(scene, unit.id)
        if all(each.side != scene.game.active for each in melee.start.values()):
            scene.require_turn(unit.side, scene.mode.shoots_into_melee)
        fought = any("fought" in each.marks for each in melee.start.values())
        scene.table.require(not fought, "M1", "That melee has been fought this turn.")
        for attack in self.attacks:
            if not scene.table.live and attack.unit not in melee.start:
                continue
            attacker = scene.unit(attack.unit)
            scene.table.require(attacker.id in melee.start, "M1", f"{attacker.does('is')} not in that melee.")
            if attack.target and scene.table.live:
                detail = f"{attacker.does('is')} not in contact with {scene.unit(attack.target).name}."
                scene.table.require(attack.target in attacker.foes, "M1", detail)
            if attack.target:
                melee.targets[attacker.id] = attack.target
            if attack.models:
                melee.reach[attacker.id] = attack.models
        return melee

    def play(self, scene: Scene) -> Events:
        melee = self.aim(scene)
        yield from scene.clear_blasts()
        yield from fight(melee, self.secret)
