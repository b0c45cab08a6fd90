"""Shooting and throwing (C1, C2, W1, Z4, Z5)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from events.fields import Count, Inches, Modifier
from events.figures import WeaponType
from events.shooting import WeaponUnmounted
from projections.state.models import Model, ZombieGroup
from projections.state.vehicles import Vehicle
from projections.story import spoken
from rules.action import Action, Events, Who, action
from rules.ammo.rolls import require_ready
from rules.ammo.stoppages import require_charged
from rules.conditions.falls import Drop
from rules.conditions.holding import has, has_moved
from rules.conditions.sight import Aim, aim_of
from rules.core.charts import to_shoot
from rules.core.positions import PieceId, distance
from rules.core.wording import does
from rules.equipment.armoury import as_thrown, carried
from rules.fields import ModelId, WeaponId
from rules.mode import INFESTATION
from rules.refusals import Forbidden, Invalid
from rules.shooting.bursts import burst_of
from rules.shooting.coverage import (
    MAX_COVERED,
    Coverage,
    Nearby,
    Under,
    cover_area,
    scatter_over,
    spread_over,
    target_named,
)
from rules.shooting.firing import fire
from rules.shooting.handling import gets_ready, lacks_mount, require_grip, round_in, run_hot
from rules.shooting.hits import area_of, strike
from rules.shooting.impact import IMPACT_ROLLS, webs_vehicles
from rules.shooting.phase import require_free, require_not_fired, spend, warn_if_locked, warn_if_spent
from rules.shooting.rounds import RoundId, choose_round, loaded
from rules.shooting.shot import Shot, Target
from rules.table import Table
from rules.vehicles.armour import to_web

COVER = {None: 0, "soft": -1, "hard": -2}
HEADSHOT = -1

_ROLLS = ("task", "leadership", "shots", "sustained", "to_hit", "reroll", "follow_up", "ammo")
_SALVO = "guiding a salvo"


@action(
    "shoot",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls=dict.fromkeys(_ROLLS, 6) | IMPACT_ROLLS,
    example={
        "shooter": "vex",
        "weapon": "autogun",
        "target": "mob",
        "range": 10,
        "headshot": True,
        "dice": {"to_hit": [6], "to_wound": [5], "save": [2], "ammo": [3]},
    },
    odds_panel=True,
)
class Shoot(Action):
    """Fire or throw one weapon at one target."""

    shooter: ModelId
    weapon: WeaponId
    target: Annotated[
        PieceId | None, Meta(description="A template, a marker or an automatic hit may do without.")
    ] = None
    range: Annotated[
        Inches | Literal["short", "long"] | None,
        Meta(description="Inches, or the band. A template needs none, nor do models with positions."),
    ] = None
    shots: Annotated[Count | None, Meta(description="1, unless the weapon rolls for its shots.")] = None
    headshot: bool = False
    cover: Literal["soft", "hard"] | None = None
    round: Annotated[RoundId | None, Meta(description="The shell, warhead or setting, if not the usual.")] = (
        None
    )
    covered: Annotated[
        Coverage,
        Meta(description="Who is under the template or marker, or within 1\" of a scatter shot's target."),
    ] = []
    moved: Annotated[bool, Meta(description="The shooter moved this turn, which may limit shots.")] = False
    modifier: Annotated[Modifier, Meta(description="Any other modifier to hit.")] = 0
    scattered: Annotated[
        Coverage | None,
        Meta(description="Who is under the marker if it misses. Or say so after, with shot.land."),
    ] = None
    sustained_dice: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None,
        Meta(description="Fewer than the weapon's most, or 0 for a short burst (A10)."),
    ] = None
    spread: Annotated[
        list[Nearby],
        Meta(max_length=MAX_COVERED, description="Who else takes hits from sustained fire (A10)."),
    ] = []
    alone: Annotated[bool, Meta(description="A cyclone is all that is fired: D3 shots at +1 (W8).")] = False
    reroll: Annotated[bool, Meta(description="Re-roll a guided shell that misses (W6).")] = True
    automatic: Annotated[bool, Meta(description="It cannot miss, as at a nearby wall (A5).")] = False
    mounted: Annotated[bool, Meta(description="The weapon is mounted on the shooter's vehicle.")] = False
    front: Annotated[bool, Meta(description="It meets the target's shield from the front (W9).")] = False
    through: Annotated[
        Literal["smoke", "blind"] | None, Meta(description="A cloud that lies in the way (W15).")
    ] = None
    edge: Drop | None = None

    def participants(self) -> Sequence[str]:
        others: list[Under | Nearby] = [*self.covered, *(self.scattered or ()), *self.spread]
        return [self.shooter, *filter(None, [self.target]), *(each.model for each in others)]

    def decide(self, table: Table) -> Events:
        shot = self.aim(table)
        warn_if_locked(table, shot.shooter)
        warn_if_spent(table, shot, moved=self.moved)
        if self._is_salvo(shot.figures):
            yield from spend(table, shot.shooter, _SALVO, "W8")
        if (yield from gets_ready(table, shot)):
            unmounted = lacks_mount(table.campaign, shot)
            yield from fire(table, shot)
            if unmounted:
                yield WeaponUnmounted(shot.shooter.id, shot.weapon)

    def aim(self, table: Table) -> Shot:
        """Check the shot, and work out all that its dice need. This rolls none."""
        if self.shooter == self.target:
            raise Invalid("target", "Choose a target other than the shooter.")
        shooter = table.active(self.shooter)
        target = target_named(table, self.target) if self.target else None
        weapon, round, figures = self._load(table, shooter)
        if not (target or area_of(figures) or self.automatic):
            raise Invalid("target", f"Name a target for the {spoken(figures.id)}.")
        if self.headshot:
            table.require(isinstance(target, ZombieGroup), "Z4", "Headshots are only for zombies.")
            table.require(
                not area_of(figures), "Z5", f"The {spoken(figures.id)} cannot be aimed at the head."
            )
        inches = self._inches(table, figures)
        hand = aim_of(table, shooter, None if isinstance(target, Vehicle) else target, inches, self.through)
        headshot = self.headshot and not area_of(figures)
        burst = burst_of(
            table,
            figures,
            hand.models,
            self.shots,
            self.sustained_dice,
            moved=self.moved or has_moved(table.campaign, shooter),
            salvo=self._is_salvo(figures),
            headshot=headshot,
        )
        need = self._need(table, shooter, target, figures, hand, inches)
        shot = Shot(shooter, weapon, round, figures, target, need, burst, headshot, self.front, self.edge)
        shot.rerolls = self.reroll and "guided" in figures.traits
        self._reach(table, shot, inches)
        if "overheats" in figures.traits and not self.mounted:
            run_hot(table.campaign, shot, hand.models)
        return shot

    def _load(self, table: Table, shooter: Model) -> tuple[str, str | None, WeaponType]:
        """The weapon's id, its round and their figures, if the shooter can fire them now."""
        weapon = carried(table, shooter, self.weapon)
        figures = table.campaign.armoury[shooter.weapons[weapon].type]
        if not figures.shoots and not (figures := as_thrown(table.campaign, figures, self.weapon)).shoots:
            raise Forbidden("W1", f"The {spoken(figures.id)} cannot be fired.")
        round = choose_round(figures, self.round) if self.round else round_in(table.campaign, shooter, weapon)
        figures = loaded(figures, round)
        if isinstance(shooter, ZombieGroup):
            table.require(shooter.stage == "fresh", "Z14", f"{does(shooter, 'is')} too far gone to shoot.")
        table.require(shooter.profile.bs, "C1", f"{does(shooter, 'has')} no Ballistic Skill.")
        require_ready(table, shooter, weapon, round)
        require_charged(table, shooter, weapon)
        require_grip(table, shooter, figures, mounted=self.mounted)
        require_free(table, shooter)
        if self._is_salvo(figures):
            require_not_fired(table, shooter, _SALVO, "W8")
        elif self.alone:
            table.require(False, "W8", f"The {spoken(figures.id)} fires no salvos.")
        return weapon, round, figures

    def _is_salvo(self, figures: WeaponType) -> bool:
        return "salvo" in figures.traits and (self.alone or (self.shots or 1) > figures.shots)

    def _inches(self, table: Table, figures: WeaponType) -> float:
        """W1 and W12: the range, which must be within the weapon's."""
        long = figures.long or 0
        bands = {"short": figures.short or long, "long": long}
        inches = bands[self.range] if isinstance(self.range, str) else self.range
        if inches is None and self.target:
            inches = distance(table.campaign, self.shooter, self.target)
        if inches is None and "template" not in figures.traits and not self.automatic:
            raise Invalid("range", 'Give the range in inches, or "short" or "long".')
        if inches and figures.long is not None and inches > long:
            rule = "W12" if "thrown" in figures.traits else "W1"
            table.require(False, rule, f'The {spoken(figures.id)} only reaches {long:g}".')
        return inches or 0

    def _need(
        self,
        table: Table,
        shooter: Model,
        target: Target | None,
        figures: WeaponType,
        hand: Aim,
        inches: float,
    ) -> int | None:
        """C1: the roll to hit, or None for an automatic hit (A5)."""
        campaign, traits = table.campaign, figures.traits
        if self.automatic or "template" in traits:
            return None
        if isinstance(target, Vehicle) and webs_vehicles(figures):
            return need if (need := to_web(campaign, target)) > 1 else None
        far = _is_long(figures, inches)
        modifier = figures.to_hit_long if far else figures.to_hit_short
        modifier += COVER[self.cover] + HEADSHOT * self.headshot + hand.modifier + self.modifier
        if far and "curved" in traits:
            modifier += has(campaign, shooter, "slug_practice")
        if "salvo" in traits:
            modifier += self._is_salvo(figures) + has(campaign, shooter, "targeter")
        return to_shoot(hand.bs, modifier)

    def _reach(self, table: Table, shot: Shot, inches: float) -> None:
        """Work out whom each hit strikes, and each miss. Only an aimed hit can be a headshot (Z5)."""
        figures, area = shot.figures, area_of(shot.figures)
        scatter = "scatter" in figures.traits
        if (self.covered and not (area or scatter)) or (self.scattered and area != "marker"):
            detail = f"The {spoken(figures.id)} reaches nobody but those it is aimed at."
            table.require_live(False, "W1", detail)
        if area:
            cover_area(table, shot, area, self.covered, self.scattered)
        elif shot.target:
            aimed = strike(
                table.campaign, shot.shooter, figures, shot.target, headshot=shot.headshot, front=self.front
            )
            shot.on_hit = (aimed,)
            if scatter and _is_long(figures, inches):
                scatter_over(table, shot, self.covered)
        if shot.burst.dice_first or shot.burst.dice_after:
            spread_over(table, shot, self.spread)
        elif self.spread:
            table.require_live(False, "A10", "Only hits from sustained fire can be spread to others.")


def _is_long(figures: WeaponType, inches: float) -> bool:
    """W1: exactly the short range is short."""
    return figures.short is not None and inches > figures.short
