"""Shooting, with cover as a save (M1, M2)."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Annotated, Literal, get_args

from msgspec import Meta

from events.base import Event
from events.fields import Inches
from modes.common.actions import Order, harmful, require_free, shared
from modes.common.events import Blast, BlastLanded
from modes.common.fields import MAX_UNITS, ArmId, Cover, Gaps, MemberId, Models, UnitId
from modes.common.forces import Arm, Member, Unit
from modes.common.hits import Cause, Line, Units, UnitStrike, hit_of, line_of
from modes.common.morale import MORALE_ROLLS, under_fire
from modes.common.movement import enemy
from modes.common.scene import SCATTER_ROLLS, Scene, luck_of
from modes.common.volleys import WOUND_ROLLS, attacked, hits_among, land, roll_to_hit
from projections.story import counted, spoken
from rules.action import Events
from rules.core.charts import to_shoot
from rules.mode import WithModeRolls
from rules.refusals import Forbidden, Unknown

Facing = Literal["front", "side", "rear"]
Shares = dict[str, int]

STRAYS_UNDER = 4
TEMPLATE_LENGTH = 8
_SET_UP = ("heavy", "salvo", "ordnance")


def shooting_rolls(**more: int) -> WithModeRolls:
    return harmful({"to_hit": 6, "stray": 6, **WOUND_ROLLS, **MORALE_ROLLS, **SCATTER_ROLLS, **more})


def cover_for(scene: Scene, unit: Unit, cover: int | None) -> int | None:
    """Going to ground improves cover by 1, or gives a 6+ in the open."""
    cover = scene.mode.cover(unit, cover)
    return max(2, (cover or 7) - 1) if "pinned" in unit.marks else cover


class Firing(Order, kw_only=True):
    """A unit's shooting for the turn, at whatever it may be."""

    range: Inches
    weapon: Annotated[ArmId | None, Meta(description="Left out, each model fires the first that it can.")] = (
        None
    )
    models: Annotated[Models | None, Meta(description="How many fire. Left out, all that can.")] = None
    moved: Annotated[bool, Meta(description="It has moved, though no unit.move says so.")] = False

    def strikes(self, scene: Scene, unit: Unit, target: Unit | None, under: int = 1) -> list[UnitStrike]:
        """The dice of each weapon. Campaign survivors roll their own, so that their kills are known."""
        require_free(scene, unit, "shot")
        firing = self._firing(scene, unit, target)
        most = min(len(firing), scene.mode.fire_points(scene, unit) or len(firing))
        detail = f"Only {counted(most, 'model')} of {unit.name} can fire."
        strikes: list[UnitStrike] = []
        dice: Counter[UnitStrike] = Counter()
        for member, arm in firing[: scene.table.cap(self.models or most, most, "M2", detail)]:
            marker = "blast" in arm.rules or "template" in arm.rules
            strike = UnitStrike(
                member.name if member.survivor else unit.name,
                Cause("shooting", unit.id, member.survivor),
                who=luck_of(unit, [member]),
                arm=arm,
                dice=0,
                need=arm.hits_on or to_shoot(member.profile.bs, 0),
                hit=hit_of(member, arm),
                target=target.id if target else "",
                again=unit.rerolls,
            )
            if not marker:
                doubled = arm.kind == "rapid_fire" and self.range <= arm.range / 2
                dice[strike] += arm.shots * (1 + doubled) + member.extra_shots
            elif "template" in arm.rules:
                hit = strike.hit._replace(rules=(*arm.rules, "no_cover"))
                dice[strike._replace(need=None, hit=hit)] += under * (1 + member.extra_shots)
            else:
                # A marker rolls no dice to hit. Its `need` holds what comes off its scatter.
                strikes += [strike._replace(need=member.profile.bs)] * (arm.shots + member.extra_shots)
        return [strike._replace(dice=count) for strike, count in dice.items()] + strikes

    def fire_at_scenery(self, scene: Scene, unit: Unit, name: str) -> Generator[Event, None, bool]:
        """Fire until something hits. Gives whether anything did."""
        for strike in self.strikes(scene, unit, None):
            if not strike.dice:
                yield from fire_marker(scene, unit, strike, name)
                continue
            hits = len(hits_among(strike, roll_to_hit(scene, strike)))
            yield attacked(scene, strike, hits, marks_of(unit, strike), name)
            yield from self.after_misses(scene, strike.dice - hits)
            if hits:
                return True
        return False

    def after_misses(self, scene: Scene, misses: int) -> Events:
        yield from ()

    def _firing(self, scene: Scene, unit: Unit, target: Unit | None) -> list[tuple[Member, Arm]]:
        wanted = self.weapon
        if wanted and all(arm.id != wanted for member in unit.standing for arm in member.arms):
            wanted = scene.mode.also_called.get(wanted, wanted)
        guns = [
            (member, scene.mode.wield(unit, arm, target))
            for member in unit.standing
            for arm in member.arms
            if arm.kind != "melee" and wanted in (None, arm.id)
        ]
        if not guns and self.weapon:
            raise Unknown(self.weapon, f"Nobody in {unit.does('has')} a {spoken(self.weapon)} to fire.")
        if not guns:
            raise Forbidden("M2", f"{unit.does('has')} nothing to shoot with.")
        able = [each for each in guns if not self._hindrance(unit, *each)]
        scene.table.require(able, "M2", self._hindrance(unit, *guns[0]))
        chosen: dict[str, tuple[Member, Arm]] = {}
        for member, arm in sorted(able or guns, key=lambda each: each[1].kind == "pistol"):
            chosen.setdefault(member.id, (member, arm))
        return [chosen[member.id] for member in unit.standing if member.id in chosen]

    def _hindrance(self, unit: Unit, member: Member, arm: Arm) -> str:
        reach = TEMPLATE_LENGTH if "template" in arm.rules else arm.range
        if self.range > reach:
            return f'The {spoken(arm.id)} reaches {reach:g}", and the target is {self.range:g}" away.'
        if not member.profile.bs and not arm.hits_on:
            return f"{member.name} has no Ballistic Skill."
        moved = self.moved or {"moved", "landed", "climbed"} & set(unit.marks)
        if arm.kind in _SET_UP and moved and not _relentless(member):
            return f"The {spoken(arm.id)} is Heavy, and {unit.does('has')} moved."
        return ""


def _relentless(member: Member) -> bool:
    return bool(member.armour or {"relentless", "slow_and_purposeful"} & set(member.rules))


def marks_of(unit: Unit, strike: UnitStrike) -> tuple[str, ...]:
    """Nobody charges after firing a Rapid Fire or a Heavy weapon."""
    slow = strike.arm is not None and strike.arm.kind in ("rapid_fire", *_SET_UP)
    return ("shot", "braced") if slow and not all(map(_relentless, unit.standing)) else ("shot",)


@dataclass
class Volley:
    """A unit's shooting, checked and ready to roll. `others` are in the melee that it fires into."""

    scene: Scene
    unit: Unit
    target: Unit
    strikes: list[UnitStrike]
    covers: dict[str, int | None]
    nearest: Sequence[str]
    others: list[str]

    def line(self, units: Units, id: str) -> Line:
        victims = self.scene.mode.victims(self.scene.game, units, self.unit, units[id], melee=False)
        return line_of(units, victims, self.nearest if id == self.target.id else ())

    def aimed(self, strike: UnitStrike, id: str) -> UnitStrike:
        return strike._replace(hit=strike.hit._replace(cover=self.covers.get(id)))

    def strays(self, strike: UnitStrike) -> bool:
        return bool(self.others) and strike.need is not None

    def share(self, strike: UnitStrike, hits: int) -> Shares:
        """Who takes the hits, where no die decides it."""
        return {self.target.id: hits}

    def roll_shares(self, strike: UnitStrike, hits: int) -> Shares:
        if not self.strays(strike):
            return self.share(strike, hits)
        purpose = f"to strike {self.target.name}, and not the other side of the melee"
        faces = self.scene.attempts("stray", hits, STRAYS_UNDER, purpose, strike.who, again=strike.again)
        true = sum(face >= STRAYS_UNDER for face in faces)
        return {self.target.id: true, self.others[0]: hits - true}

    def chances_of_shares(self, strike: UnitStrike, hits: int) -> list[tuple[Fraction, Shares]]:
        if not self.strays(strike):
            return [(Fraction(1), self.share(strike, hits))]
        strays = Fraction(STRAYS_UNDER - 1, 6) ** (1 + strike.again)
        return [
            (
                comb(hits, true) * (1 - strays) ** true * strays ** (hits - true),
                {self.target.id: true, self.others[0]: hits - true},
            )
            for true in range(hits + 1)
        ]

    def has_target(self, units: Units) -> bool:
        """Whether anyone is left for the next weapon to hit."""
        return any(self.line(units, id) for id in self.covers)


@shared(
    "unit.shoot",
    rolls=shooting_rolls(),
    example={"unit": "reds", "target": "blues", "range": 10, "cover": 5, "dice": {"to_hit": [6, 2]}},
    odds_panel=True,
)
class ShootUnit(Firing, kw_only=True):
    """Fire a unit's weapons at an enemy. A Blast weapon lands a marker, for blast.resolve to finish."""

    target: UnitId
    cover: Cover = None
    under: Annotated[Models, Meta(description="How many models are under each template.")] = 1
    nearest: Annotated[
        list[MemberId], Meta(max_length=MAX_UNITS, description="The target's models that take hits first.")
    ] = []
    facing: Annotated[Facing, Meta(description="Which armour of a vehicle is hit.")] = "front"
    near: Gaps = []

    def aim(self, scene: Scene, unit: Unit) -> Volley:
        target = enemy(scene, unit, self.target, shooting=True)
        if target.foes:
            friends = [id for id in scene.game.melee(target.id) if scene.find(id).side == unit.side]
            allowed = scene.mode.shoots_into_melee and not friends
            why = "with friends in it" if friends else "and cannot be picked out"
            scene.table.require(
                allowed, scene.mode.shoots_into_melee, f"{target.does('is')} in a melee {why}."
            )
        for id in self.nearest if scene.table.live else ():
            scene.model(target, id)
        facing = get_args(Facing).index(self.facing)
        strikes = self.strikes(scene, unit, target, min(self.under, target.count))
        strikes = [strike._replace(hit=strike.hit._replace(facing=facing)) for strike in strikes]
        others = list(target.foes[:1])
        covers = {id: cover_for(scene, scene.find(id), self.cover) for id in (target.id, *others)}
        return Volley(scene, unit, target, strikes, covers, self.nearest, others)

    def obey(self, scene: Scene, unit: Unit) -> Events:
        volley, misses = self.aim(scene, unit), 0
        for strike in volley.strikes:
            if not strike.dice:
                yield from fire_marker(scene, unit, strike)
            elif volley.has_target(scene.units()):
                hits = len(hits_among(strike, roll_to_hit(scene, strike)))
                misses += strike.dice - hits
                shares = volley.roll_shares(strike, hits)
                yield attacked(scene, strike, hits, marks_of(unit, strike))
                for id, count in shares.items():
                    yield from land(
                        scene, volley.aimed(strike, id), volley.line(scene.units(), id), [0] * count
                    )
        yield from under_fire(scene)
        yield from self.after_misses(scene, misses)


def fire_marker(scene: Scene, unit: Unit, strike: UnitStrike, at: str = "") -> Events:
    """A marker scatters 2D6, less the firer's BS."""
    assert strike.arm
    name = spoken(strike.arm.id) + " round"
    yield attacked(scene, strike._replace(need=None), 0, marks_of(unit, strike), at)
    scatter = scene.scatter(2, f"the {name}", by=unit, less=strike.need or 0)
    blast = Blast(
        name,
        strike.hit.s,
        strike.hit.ap,
        by=unit.id,
        radius=None,
        rules=strike.hit.rules,
        survivor=strike.cause.survivor,
    )
    yield BlastLanded(scene.battle, blast, scatter)
