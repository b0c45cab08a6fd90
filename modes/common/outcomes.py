"""What only the table can say: who is under a blast, and losses that were not rolled here."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from events.fields import Count
from modes.common.actions import GameAction, UnitAction, harmful, shared
from modes.common.events import Blast, BlastResolved, ItemSpent
from modes.common.fields import MAX_UNITS, Cover, Gaps, MemberId, Models, UnitId
from modes.common.forces import Unit
from modes.common.hits import Cause, Hit, Line, UnitStrike, line_of
from modes.common.losses import hurt
from modes.common.morale import MORALE_ROLLS, under_fire
from modes.common.scene import Scene, luck_of
from modes.common.shooting import cover_for
from modes.common.state import game_in
from modes.common.volleys import WOUND_ROLLS, land
from projections.story import counted
from rules.action import Events
from rules.refusals import Forbidden, Invalid
from rules.table import Table


class Caught(msgspec.Struct):
    """Some models of one unit."""

    unit: UnitId
    models: Models = 1
    cover: Cover = None


@shared(
    "blast.resolve",
    rolls=harmful({**WOUND_ROLLS, **MORALE_ROLLS}),
    example={"caught": [{"unit": "blues", "models": 3}]},
)
class ResolveBlast(GameAction):
    """Say who is caught by the blast that is waiting. Each of those models takes one hit (M2)."""

    caught: Annotated[list[Caught], Meta(max_length=MAX_UNITS)] = []
    near: Gaps = []

    def players(self, table: Table) -> Sequence[str]:
        """Whoever set it off says who is caught."""
        game = game_in(table.campaign, table.battle_id)
        by = game.units.get(game.blasts[0].by or "") if game and game.blasts else None
        return game.commanders(by) if game and by else super().players(table)

    def aim(self, scene: Scene) -> tuple[Blast, list[tuple[UnitStrike, Line]]]:
        """The hits, each with the models that it falls on. Those who are not alike are hit one by one."""
        scene.require_play()
        if not scene.game.blasts:
            raise Forbidden("M2", "No blast is waiting.")
        blast = scene.game.blasts[0]
        by = scene.find(blast.by) if blast.by else None
        cause = Cause("shooting", blast.by, blast.survivor or (by.lone_survivor if by else None))
        who = cause.survivor or (luck_of(by) if by else None)
        again = by is not None and by.rerolls
        volleys: list[tuple[UnitStrike, Line]] = []
        for index, caught in enumerate(self.caught):
            if any(caught.unit == earlier.unit for earlier in self.caught[:index]):
                raise Invalid(f"caught.{index}.unit", f"{caught.unit} is listed twice.")
            if scene.goes_on_without(caught.unit):
                continue
            unit = scene.unit(caught.unit)
            detail = f"{unit.does('has')} only {counted(unit.count, 'model')}."
            count = scene.table.cap(caught.models, unit.count, None, detail)
            if by and scene.mode.at_peace(scene, by, unit):
                continue
            hit = Hit(blast.s, blast.ap, blast.rules, cover_for(scene, unit, caught.cover))
            strike = UnitStrike(blast.name, cause, who=who, hit=hit, target=unit.id, again=again)
            line = line_of({unit.id: unit}, [unit.id])[:count]
            alike = len({(each.profile, each.wounds, each.survivor) for _, each in line}) == 1
            # Rolled together, several wounds could fall on one model, which was hit only once.
            if alike and line[0][1].wounds == 1:
                volleys.append((strike._replace(dice=count), line))
            else:
                volleys += [(strike, [each]) for each in line]
        return blast, volleys

    def play(self, scene: Scene) -> Events:
        blast, volleys = self.aim(scene)
        yield BlastResolved(scene.battle, blast.name, sum(strike.dice for strike, _ in volleys))
        for strike, line in volleys:
            now = scene.unit(strike.target)
            yield from land(scene, strike, [(now, member) for _, member in line], [0] * strike.dice)
        yield from under_fire(scene)


def why_spared(scene: Scene, by: Unit, unit: Unit, *, melee: bool = False) -> str | None:
    """The game's reason, if it has one, why a unit may not attack another."""
    try:
        if by.id not in unit.foes:
            scene.mode.require_target(scene, by, unit, shooting=not melee)
    except Forbidden as refusal:
        return f"{refusal.detail} ({refusal.rule})"
    return None


@shared("unit.wound", rolls=harmful({}), example={"unit": "blues", "wounds": 2, "by": "reds"})
class WoundUnit(UnitAction):
    """Record unsaved wounds without their dice, in anyone's turn. No morale test follows."""

    wounds: Count = 1
    by: UnitId | None = None
    model: Annotated[MemberId | None, Meta(description="Who takes them first.")] = None
    melee: Annotated[bool, Meta(description="They were dealt in close combat.")] = False

    def players(self, table: Table) -> Sequence[str]:
        """The victim's player, and the dealer's at a time when it could have dealt them."""
        if not self.by or (game := game_in(table.campaign, table.battle_id)) is None:
            return super().players(table)
        unit, by = map(Scene(table).find, (self.unit, self.by))
        if game.runs_itself(unit):
            return game.commanders(by)
        in_turn = by.side is not None and by.side == game.active
        could = in_turn or (by.id in unit.foes and not game.runs_itself(by))
        return [*game.commanders(unit), *(game.commanders(by) if could else ())]

    def play(self, scene: Scene) -> Events:
        scene.require_play()
        unit, by = scene.unit(self.unit), scene.find(self.by) if self.by else None
        if by and not scene.table.force and (why := why_spared(scene, by, unit, melee=self.melee)):
            scene.table.warn(why)
        nearest = [scene.model(unit, self.model).id] if self.model else []
        line = line_of({unit.id: unit}, [unit.id], nearest)
        damage = start = scene.mode.no_damage(line)
        there = sum(member.wounds for member in unit.standing) + start.packs
        detail = f"{unit.does('has')} only {counted(there, 'wound')}."
        for _ in range(scene.table.cap(self.wounds, there, None, detail)):
            damage = damage.after(line, slays=False, bite=False)
        for item in scene.mode.packs_of(unit)[: start.packs - damage.packs]:
            yield scene.about(unit, ItemSpent, item)
        if left := damage.wounds(line).get(unit.id):
            cause = Cause("melee" if self.melee else "other", self.by, by.lone_survivor if by else None)
            yield from hurt(scene, unit.id, left, cause)
