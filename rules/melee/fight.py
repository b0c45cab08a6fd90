"""One round of close combat (C3, C6, I1, I2)."""

from collections.abc import Generator, Sequence
from typing import Annotated

from msgspec import Meta

from events.base import Event
from events.melee.blows import BlowsStruck, FoeSought
from events.melee.morale import FearUntested
from projections.state.models import Model, Survivor
from rules.action import Action, Events, Who, action
from rules.conditions.falls import FALL_ROLLS, roll_at_edge
from rules.conditions.fire import set_alight
from rules.conditions.holding import combat_of, foes_of, size
from rules.conditions.nerve import NERVE_ROLLS, fear_fire, fears
from rules.core.attacks import AttackDice, roll_to_harm, roll_to_hit
from rules.core.charts import AUTOMATIC
from rules.core.wounds import harm
from rules.fields import SecretBites
from rules.infection.bites import bite, biteable, is_secret, who_is_bitten
from rules.melee.engagement import ON_THE_CHARGE, Attack, Engagement, engage
from rules.melee.morale import end_round
from rules.mode import INFESTATION
from rules.shooting.phase import warn_if_braced
from rules.table import Table

MAX_ENTRIES = 200
FINDS_FOE_ON = 6
_ROLLS = ("to_hit:", "follow_up:", "to_wound:", "save:", "ignore:", "smoke:", "ignite:")

Strikes = list[tuple[Engagement, AttackDice]]


@action(
    "fight",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls=dict.fromkeys(_ROLLS, 6) | {"bite": None} | FALL_ROLLS | NERVE_ROLLS,
    example={
        "attacks": [{"attacker": "vex", "target": "mob"}, {"attacker": "mob", "target": "vex", "models": 2}],
        "dice": {"to_hit:vex": [2], "to_hit:mob": [6, 1], "to_wound:mob": [4]},
    },
    odds_panel=True,
)
class Fight(Action):
    """Fight one round of one combat, in Initiative order. Only those who are listed strike."""

    attacks: Annotated[list[Attack], Meta(min_length=1, max_length=MAX_ENTRIES)]
    confined: Annotated[bool, Meta(description="There is no room to use a spear well (W11).")] = False
    secret: SecretBites = None

    def participants(self) -> Sequence[str]:
        return [id for attack in self.attacks for id in (attack.attacker, attack.target)]

    def actors(self) -> Sequence[str]:
        return self.participants()

    def actor_groups(self, table: Table) -> Sequence[Sequence[str]]:
        """Each separate combat, as these attacks and the logged charges join its fighters."""
        combats: list[set[str]] = []
        for attack in self.attacks:
            pair = filter(None, map(table.find, (attack.attacker, attack.target)))
            ids = {model.id for model in combat_of(table.campaign, pair)}
            ids = ids.union(*(each for each in combats if each & ids))
            combats = [*(each for each in combats if not each & ids), ids]
        # One who has turned keeps their id, but is no longer their player's.
        return [sorted(each - table.campaign.zombies.keys()) for each in combats]

    def engage(self, table: Table) -> list[Engagement]:
        """The plan of the round, from which both the dice and the exact odds work."""
        return engage(table, self.attacks, self.confined)

    def decide(self, table: Table) -> Events:
        engagements = self.engage(table)
        fighters = {model.id: model for each in engagements for model in (each.attacker, each.target)}
        fallen = {id for id, model in fighters.items() if not size(model)}
        present = [model.id for model in combat_of(table.campaign, fighters.values())]
        self._warn_of_slips(table, engagements)
        yield from self._warn_of_fear(table, engagements)
        striking = yield from _find_foes(table, engagements)
        struck: Strikes = []
        for initiative in sorted({each.initiative for each in striking}, reverse=True):
            # Those who strike together are counted before any of their blows lands.
            step = _strikers(table, [each for each in striking if each.initiative == initiative], fallen)
            for attacker, strikes in step.items():
                roll_strikes(table, attacker, strikes)
                for engagement, volley in strikes:
                    yield _struck(engagement, volley)
                    wounds = len(volley.going) - bites_in(engagement, volley)
                    yield from harm(table, volley.target, wounds, volley.attacker, stuns=engagement.stun)
                struck += strikes
        yield from _side_effects(table, struck)
        bitten = [each for each, volley in struck for _ in range(bites_in(each, volley))]
        biters = [each.attacker.id for each in bitten]
        yield from _share_bites(table, present, biters, secret=is_secret(table, self.secret))
        pairs = [(each.attacker, each.target) for each in engagements]
        yield from end_round(table, pairs, [each.target.id for each in bitten])

    def _warn_of_slips(self, table: Table, engagements: list[Engagement]) -> None:
        chargers = [attack.attacker for attack in self.attacks if attack.charging]
        for each in engagements:
            # One who is locked already has been warned of by the logged charge.
            if each.attacker.id in chargers and not each.attacker.combat:
                warn_if_braced(table, each.attacker, "charge")
            if each.blow is None:
                table.warn(f"Poison does nothing to {each.target.name}.")

    def _warn_of_fear(self, table: Table, engagements: list[Engagement]) -> Events:
        """F1, for a charge that was not logged as one. Its test is left to the table."""
        charges = {(attack.attacker, attack.target) for attack in self.attacks if attack.charging}
        for each in engagements if charges else ():
            charger, charged = each.attacker, each.target
            if (charger.id, charged.id) in charges and charged not in foes_of(table.campaign, charger):
                charges.remove((charger.id, charged.id))
                for one, other in ((charger, charged), (charged, charger)):
                    if fears(one, other):
                        yield FearUntested(one.id, other.id)


def finds_foe(table: Table, model: Model) -> bool:
    """W15: one who cannot see for smoke strikes only after a 6."""
    [face] = table.roll(
        f"smoke:{model.id}", 1, f"for {model.name} to find a foe", who=model.id, need=FINDS_FOE_ON
    )
    return bool(face >= FINDS_FOE_ON)


def _find_foes(table: Table, engagements: list[Engagement]) -> Generator[Event, None, list[Engagement]]:
    lost = set()
    for id, groper in {each.attacker.id: each.attacker for each in engagements if each.gropes}.items():
        found = finds_foe(table, groper)
        yield FoeSought(id, found)
        if not found:
            lost.add(id)
    return [each for each in engagements if not (each.gropes and each.attacker.id in lost)]


def _strikers(table: Table, engagements: list[Engagement], forced: set[str]) -> dict[str, Strikes]:
    """By attacker, the attacks that still have someone to make them and someone to take them.

    Those who were `forced` into the fight though already fallen count as one model.
    """

    def left(id: str) -> int:
        return 1 if id in forced else size(table.find(id))

    step: dict[str, Strikes] = {}
    struck: dict[str, int] = {}
    for each in engagements:
        id = each.attacker.id
        models = min(each.models, left(id) - each.idle - (0 if each.shares else struck.get(id, 0)))
        if models > 0 and each.attacks and left(each.target.id):
            struck[id] = struck.get(id, 0) + (0 if each.shares else models)
            step.setdefault(id, []).append((each, each.volley(models)))
    return step


def roll_strikes(table: Table, attacker: str, strikes: Strikes) -> None:
    aimed = []
    for engagement, volley in strikes:
        # A sure hit is rolled only where its 6 would be a bite.
        if volley.need == AUTOMATIC and not engagement.bites:
            volley.going, volley.hits = [AUTOMATIC] * volley.dice, volley.dice
        else:
            aimed.append(volley)
    roll_to_hit(table, aimed, f":{attacker}")
    roll_to_harm(table, [volley for _, volley in strikes], f":{attacker}")


def bites_in(engagement: Engagement, volley: AttackDice) -> int:
    return volley.going.count(6) if volley.going and engagement.bites else 0


def _struck(engagement: Engagement, volley: AttackDice) -> BlowsStruck:
    return BlowsStruck(
        attacker=volley.attacker.id,
        target=volley.target.id,
        attacks=volley.dice,
        need=volley.need,
        hits=volley.hits,
        wounds=volley.wounds,
        saved=volley.saved,
        ignored=volley.ignored,
        bites=bites_in(engagement, volley),
        weapon=engagement.arms.weapon,
        noisy=engagement.arms.noisy,
        repels=engagement.initiative == ON_THE_CHARGE,
    )


def _side_effects(table: Table, struck: Strikes) -> Events:
    """F2 and F3, once the blows are over, for those who were hit and still stand."""
    for each, volley in struck:
        if not volley.hits or not (each.arms.ignites or each.edge):
            continue
        target, arms, by = each.target, each.arms, each.attacker
        hit = each.hit_but_standing(volley.hits, len(volley.going) - bites_in(each, volley))
        if arms.ignites:
            yield from set_alight(table, target, arms.flame or arms.s, hit, need=arms.ignites, by=by)
        if each.edge:
            yield from roll_at_edge(table, target, each.edge, hit, hard=each.hits_hard, by=by)
    for target in {
        each.target.id: each.target for each, v in struck if v.hits and each.arms.ignites
    }.values():
        yield from fear_fire(table, target)


def _share_bites(table: Table, fighters: list[str], biters: list[str], *, secret: bool) -> Events:
    """I2: each bite goes at random to someone in the combat who is still standing and can be bitten."""
    if not biters:
        return
    exposed = [
        model
        for model in map(table.find, fighters)
        if isinstance(model, Survivor) and model.standing and biteable(model)
    ]
    if not exposed:
        return
    places = who_is_bitten(table, len(biters), [(each.name, each.id) for each in exposed], secret=secret)
    for biter, place in zip(biters, places, strict=False):
        yield bite(table, exposed[place].id, biter, secret=secret)
