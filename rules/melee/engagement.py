"""A round of close combat before its first die: who strikes when, how often, and what each roll needs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from events.fields import Count, Modifier
from projections.state.campaign import Campaign
from projections.state.models import Model, Survivor, ZombieGroup
from projections.story import counted, spoken
from rules.conditions.falls import HEAVY_HIT, Drop
from rules.conditions.holding import has, held, require_free_of, ride_of, size
from rules.conditions.nerve import fears
from rules.conditions.sight import CONFUSED, is_groping, require_exposed
from rules.core.attacks import AttackDice
from rules.core.charts import AUTOMATIC, HOPELESS, Blow, blow, follow_up, to_strike
from rules.core.saves import best_save
from rules.core.wording import does
from rules.fields import MAX_DICE, ModelId, WeaponId
from rules.infection.bites import biteable
from rules.melee.arms import ArmsInHand, arms_of, shield_arms
from rules.refusals import Forbidden, Invalid, Unknown
from rules.table import Table
from rules.vehicles.armour import to_strike_vehicle

ON_THE_CHARGE = 100
"""An Initiative before any model's, at which a suppressor shield meets its chargers."""


class Attack(msgspec.Struct):
    """Who strikes at whom."""

    attacker: ModelId
    target: ModelId
    models: Annotated[Count | None, Meta(description="How many of a group strike. Left out, all.")] = None
    weapon: Annotated[WeaponId | None, Meta(description="Left out, the best that is carried.")] = None
    charging: bool = False
    attacks: Annotated[
        Count | None, Meta(description="To split one model's attacks: how many go at this target.")
    ] = None
    one_handed: Annotated[bool, Meta(description="Hold a two-handed weapon in one hand (W11).")] = False
    stun: Annotated[bool, Meta(description="Knock the living out, with a power maul (W10).")] = False
    modifier: Annotated[Modifier, Meta(description="Any other modifier to hit.")] = 0
    edge: Drop | None = None


class Engagement(msgspec.Struct, frozen=True):
    """An attack as it stands before the first blow. Each of its `models` rolls `attacks` dice.

    A `need` of 1 hits without fail. `idle` of the attacker's models cannot strike, and are the last to
    fall. One that `shares` is made by models which another of the attacker's entries already counts.
    One that `gropes` strikes only after a 6, rolled once for the attacker (W15). Where it `bites`, a natural
    6 that gets through is a bite (I1). With no `blow`, its hits do no harm (Z7).
    """

    attacker: Model
    target: Model
    models: int
    attacks: int
    arms: ArmsInHand
    initiative: int
    need: int
    blow: Blow | None
    bites: bool = False
    idle: int = 0
    shares: bool = False
    gropes: bool = False
    stun: bool = False
    edge: float | None = None

    @property
    def hits_hard(self) -> bool:
        """F3: a blow of S7 or more makes it harder to stay on an edge."""
        return self.arms.s >= HEAVY_HIT

    def hit_but_standing(self, hits: int, wounds: int) -> int:
        """Of a group, those who were killed are taken to be among those who were hit."""
        return hits - wounds // self.target.profile.w

    def volley(self, models: int) -> AttackDice:
        dice = models * self.attacks if self.need < HOPELESS else 0
        return AttackDice(self.attacker, self.target, dice, self.need, self.blow)


def weapon_skill(model: Model) -> int:
    """W14 and F1. Neither light nor fear puts a zombie off."""
    ws = model.profile.ws
    if isinstance(model, ZombieGroup) or not model.conditions:
        return ws
    if held(model, "dazzled", "blinded"):
        return min(1, ws)
    return (ws + 1) // 2 if held(model, "afraid") else ws


def unfit(campaign: Campaign, model: Model) -> dict[str, str]:
    """The conditions that keep a model from striking, each with its rule."""
    return {"webbed": "W7", "gassed": "W15"} | ({} if has(campaign, model, "frenzy") else {"burning": "F2"})


def _idle(campaign: Campaign, model: Model) -> int:
    return held(model, *(name for name in model.conditions if name in unfit(campaign, model)))


def _need(campaign: Campaign, attacker: Model, target: Model, modifier: int) -> int:
    """C3. The webbed cannot defend themselves (W7), and a passenger is as hard to reach as the vehicle."""
    helpless = 0 < size(target) == held(target, "webbed")
    modifier += CONFUSED * held(attacker, "confused")
    need = AUTOMATIC if helpless else to_strike(weapon_skill(attacker), weapon_skill(target), modifier)
    if (ride := ride_of(campaign, target)) and ride != ride_of(campaign, attacker):
        return max(need, to_strike_vehicle(ride))
    return need


def _bites(campaign: Campaign, attacker: Model, target: Model) -> bool:
    if not (isinstance(attacker, ZombieGroup) and isinstance(target, Survivor)):
        return False
    return biteable(target) or campaign.house_rules.sixes_always_bite


def _blow(campaign: Campaign, target: Model, arms: ArmsInHand) -> Blow | None:
    if arms.poison and isinstance(target, ZombieGroup):
        return None
    hit = blow(target, arms.s, arms.ap, power=arms.power)
    return Blow(hit.to_wound, best_save(campaign, target, hit.save, melee=True), hit.ignore, hit.slays)


def _chance_of_harm(need: int, hit: Blow | None) -> int:
    """In proportion to the chance that one attack does harm."""
    if hit is None:
        return 0
    hits = 6 * max(0, 7 - need) or 7 - (follow_up(need) or 7)
    return hits * (7 - (hit.to_wound or 1)) * ((hit.save or 7) - 1) * ((hit.ignore or 7) - 1)


class _Plan:
    def __init__(self, table: Table, attacks: Sequence[Attack], confined: bool) -> None:
        self.table, self.campaign, self.confined = table, table.campaign, confined
        self.chargers = {attack.attacker for attack in attacks if attack.charging}
        self.shared_out: Counter[str] = Counter()
        for attack in attacks:
            self.shared_out[attack.attacker] += attack.attacks or 0
        self.listed: Counter[str] = Counter()
        self.first: dict[str, Engagement] = {}
        self.attacks_left: dict[str, int] = {}

    def engage(self, attack: Attack) -> Iterator[Engagement]:
        table = self.table
        attacker, target = table.active(attack.attacker), table.active(attack.target)
        if not table.live and not table.force and 0 < size(attacker) == _idle(self.campaign, attacker):
            return
        able = self._check(attack, attacker, target)
        first = self.first.get(attacker.id)
        if self.shared_out[attacker.id]:
            arms = first.arms if first and not attack.weapon else self._arms(attack, attacker, target)
            models, attacks = 1, self._share(attack, attacker, arms, first)
        else:
            detail = f"{does(attacker, 'has')} only {counted(able, 'model')} to strike with. "
            detail += (
                "Say how many models strike at each." if able > 1 else "Say how many attacks go to each."
            )
            models = table.cap(attack.models or able, able - self.listed[attacker.id], "C6", detail)
            self.listed[attacker.id] += models
            arms = self._arms(attack, attacker, target)
            attacks = attacker.profile.a + attack.charging + arms.extra_attacks
        if attack.stun:
            table.require(arms.stuns, "W10", f"The {spoken(arms.weapon or 'bare hand')} has no stun setting.")
        shares = bool(first and self.shared_out[attacker.id])
        idle = max(1, size(attacker)) - able
        each = self._strike(attack, attacker, target, models, attacks, arms, idle, shares)
        self.first.setdefault(attacker.id, each)
        yield each
        if not first and (shield := shield_arms(self.campaign, attacker)):
            yield self._strike(attack, attacker, target, 1, attacks=1, arms=shield, idle=idle, shares=True)
        if attack.charging and (shield := shield_arms(self.campaign, target)):
            hit = _blow(self.campaign, attacker, shield)
            if models and not _idle(self.campaign, target):
                yield Engagement(
                    attacker=target,
                    target=attacker,
                    models=1,
                    attacks=models,
                    arms=shield,
                    initiative=ON_THE_CHARGE,
                    need=AUTOMATIC,
                    blow=hit,
                    bites=_bites(self.campaign, target, attacker),
                    shares=True,
                )

    def _check(self, attack: Attack, attacker: Model, target: Model) -> int:
        """Gives how many of the attacker's models can strike."""
        if ride_of(self.campaign, attacker) != ride_of(self.campaign, target):
            require_exposed(self.table, target)
            if (ride := ride_of(self.campaign, attacker)) and ride.closed:
                self.table.require(False, "V1", f"{attacker.name} cannot fight from inside {ride.name}.")
        if attack.charging and fears(attacker, target):
            require_free_of(self.table, attacker, f"charge {target.name} this turn", cowed="F1")
        return require_free_of(self.table, attacker, "fight", **unfit(self.campaign, attacker))

    def _arms(self, attack: Attack, attacker: Model, target: Model) -> ArmsInHand:
        def worth(arms: ArmsInHand) -> int:
            need = _need(self.campaign, attacker, target, arms.to_hit + attack.modifier)
            attacks = attacker.profile.a + attack.charging + arms.extra_attacks
            harm = attacks * _chance_of_harm(need, _blow(self.campaign, target, arms))
            return 0 if attack.stun and not arms.stuns else 1 + harm

        return arms_of(
            self.table, attacker, attack.weapon, worth, one_handed=attack.one_handed, confined=self.confined
        )

    def _share(self, attack: Attack, attacker: Model, arms: ArmsInHand, first: Engagement | None) -> int:
        """This entry's part of one model's attacks. An entry that names no number takes the rest."""
        table, id = self.table, attacker.id
        table.require(
            size(attacker) <= 1, "C6", f"{does(attacker, 'is')} a group. Say how many models strike at each."
        )
        if first and arms.weapon != first.arms.weapon:
            detail = f"{does(attacker, 'makes')} all of a round's attacks with one weapon."
            table.require(False, "C6", detail)
        total = attacker.profile.a + (id in self.chargers) + arms.extra_attacks
        left = self.attacks_left.setdefault(id, total)
        wanted = attack.attacks or max(1, total - self.shared_out[id])
        attacks = table.cap(wanted, left, "C6", f"{does(attacker, 'has')} only {counted(total, 'attack')}.")
        self.attacks_left[id] -= attacks
        return attacks

    def _strike(
        self,
        attack: Attack,
        attacker: Model,
        target: Model,
        models: int,
        attacks: int,
        arms: ArmsInHand,
        idle: int,
        shares: bool,
    ) -> Engagement:
        campaign = self.campaign
        return Engagement(
            attacker=attacker,
            target=target,
            models=models,
            attacks=attacks,
            arms=arms,
            initiative=attacker.profile.i + (arms.reach and has(campaign, target, "mounted", "flying")),
            need=_need(campaign, attacker, target, arms.to_hit + attack.modifier),
            blow=_blow(campaign, target, arms),
            bites=_bites(campaign, attacker, target),
            idle=idle,
            shares=shares,
            gropes=is_groping(campaign, attacker),
            stun=attack.stun and arms.stuns,
            edge=attack.edge,
        )


def engage(table: Table, attacks: Sequence[Attack], confined: bool) -> list[Engagement]:
    """Check a fight, and work out who is in it with what. No die is rolled."""
    plan = _Plan(table, attacks, confined)
    engagements: list[Engagement] = []
    for index, attack in enumerate(attacks):
        if attack.attacker == attack.target:
            raise Invalid(f"attacks.{index}.target", "Choose a target other than the attacker.")
        if vehicle := table.campaign.vehicles.get(attack.target):
            raise Unknown(
                vehicle.id, f"{vehicle.name} is a vehicle. Use “Attack vehicle”, or fight its crew."
            )
        if not table.goes_on_without(attack.attacker) and not table.goes_on_without(attack.target):
            engagements += plan.engage(attack)
    if not engagements:
        raise Forbidden(None, "Nobody is left to fight.")
    if sum(each.models * each.attacks for each in engagements) > MAX_DICE:
        raise Invalid("attacks", f"One fight takes at most {MAX_DICE} attacks.")
    return engagements
