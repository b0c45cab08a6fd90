"""The exact odds of a round of close combat, from its plan."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from fractions import Fraction
from functools import partial
from operator import attrgetter, or_
from typing import NamedTuple

from projections.state.models import Model, Survivor, ZombieGroup
from rules.conditions.holding import combat_of, size
from rules.infection.bites import biteable
from rules.melee.engagement import Engagement
from rules.melee.fight import Fight, bites_in, finds_foe, roll_strikes
from rules.odds.chances import Chances, sure
from rules.odds.exact import interchangeable, odds_of
from rules.odds.given import GivenFaces, Repeated, chances_of, given_of
from rules.odds.harm import Count, Odds
from rules.odds.limits import check_attacks
from rules.odds.network import Network, Node
from rules.odds.wounds import WoundsLeft, after_edge_tests, casualties
from rules.table import Table

_STRIKING = ("to_hit:", "follow_up:", "to_wound:", "save:", "ignore:")


class _Struck(NamedTuple):
    """`hits` are counted only beside an edge."""

    wounds: int = 0
    bites: int = 0
    hits: int = 0


@odds_of(Fight, given_rolls=(*_STRIKING, "smoke:"))
def _fight(action: Fight, table: Table) -> Odds | None:
    engagements = action.engage(table)
    if _order_of_falls_is_open(engagements):
        return None
    check_attacks(sum(each.volley(each.models).dice for each in engagements))
    round = _Round(table, engagements, action.dice)
    for initiative in sorted({each.initiative for each in engagements}, reverse=True):
        round.step([each for each in engagements if each.initiative == initiative])
    return round.odds()


def _order_of_falls_is_open(engagements: list[Engagement]) -> bool:
    """Blows are carried out attacker by attacker, and which attacker is first can rest on the dice.

    That matters only where several push one group over an edge, and one of them has other entries.
    """
    entries = Counter(each.attacker.id for each in engagements)
    pushers: dict[str, set[str]] = {}
    for each in engagements:
        if each.edge and isinstance(each.target, ZombieGroup):
            pushers.setdefault(each.target.id, set()).add(each.attacker.id)
    return any(len(ids) > 1 and any(entries[id] > 1 for id in ids) for ids in pushers.values())


@interchangeable(Fight)
def _unordered_rolls(action: Fight, table: Table) -> Container[str]:
    """Where a 6 to hit may be a bite (I1), it matters which hit each later die goes with."""
    rolls = {name.rstrip(":") for name in action.DECLARED.rolls}
    if not any(each.bites for each in action.engage(table)):
        return rolls
    paired = {"to_wound", "save", "ignore"}
    given = any(name.partition(":")[0] in paired for name in action.dice)
    return rolls - paired - ({"to_hit"} if given else set())


class _Round:
    def __init__(
        self, table: Table, engagements: list[Engagement], dice: Mapping[str, Sequence[int]]
    ) -> None:
        self._table = table
        self._net = net = Network()
        self._fighters = {model.id: model for each in engagements for model in (each.attacker, each.target)}
        self._bodies = {id: net.fixed(WoundsLeft.of(model)) for id, model in self._fighters.items()}
        self._given_faces = {
            id: GivenFaces(net, given_of(dice, [roll + id for roll in (*_STRIKING, "smoke:")]))
            for id in self._fighters
        }
        in_smoke = {each.attacker.id: each.attacker for each in engagements if each.gropes}
        self._finds_foe = {id: self._look_through_smoke(model) for id, model in in_smoke.items()}
        self._turn_to_be_hit = {
            id: turn for turn, id in enumerate(dict.fromkeys(each.target.id for each in engagements))
        }
        self._coming: dict[str, list[tuple[str, Node[int]]]] = {}
        self._bites: list[Node[int]] = []
        self._at_edges: list[tuple[Engagement, Node[int]]] = []

    def _look_through_smoke(self, model: Model) -> Node[bool]:
        one_look = chances_of(self._table, partial(finds_foe, model=model))
        look = Repeated(self._net.budget, one_look, False, or_)
        return self._given_faces[model.id].roll(look, self._net.fixed(1))

    def step(self, engagements: list[Engagement]) -> None:
        """Those who strike together are counted before any of their blows lands."""
        net = self._net
        wanted: Counter[str] = Counter()
        for each in engagements:
            wanted[each.attacker.id] += 0 if each.shares else each.models
        standing = {id: self._standing(id) for id in wanted}
        free = standing.copy()
        blows = []
        for each in engagements:
            id = each.attacker.id
            wanted[id] -= 0 if each.shares else each.models
            # Blows at the fallen are wasted anyway, unless they could bite, or use up models or given dice.
            matters = each.bites or wanted[id] or self._given_faces[id].given
            there = self._standing(each.target.id) if matters else net.fixed(1)
            seen = self._finds_foe[id] if each.gropes else net.fixed(True)
            pool = standing[id] if each.shares else free[id]
            models = net.worked_out(partial(_strikers, each), pool, there, seen)
            if wanted[id] and not each.shares:
                free[id] = net.worked_out(partial(_still_free, wanted[id] + each.idle), free[id], models)
            blows.append((each, self._strike(each, models)))
        for each, wounds in blows:
            self._coming.setdefault(each.target.id, []).append((each.attacker.id, wounds))

    def _strike(self, engagement: Engagement, models: Node[int]) -> Node[int]:
        net, attacker, body = self._net, engagement.attacker.id, WoundsLeft.of(engagement.target)
        # With this many hits, everyone who is not killed has been hit.
        enough = body.models + body.wounds if engagement.edge else 0

        def one_attack(table: Table) -> _Struck:
            volley = engagement.volley(1)
            volley.dice = 1
            roll_strikes(table, attacker, [(engagement, volley)])
            bites = bites_in(engagement, volley)
            return _Struck(len(volley.going) - bites, bites, min(enough, volley.hits))

        def added(so_far: _Struck, more: _Struck) -> _Struck:
            wounds, hits = min(body.wounds, so_far.wounds + more.wounds), min(enough, so_far.hits + more.hits)
            return _Struck(wounds, so_far.bites + more.bites, hits)

        attacks = Repeated(net.budget, chances_of(self._table, one_attack), _Struck(), added)
        dice = net.worked_out(lambda models: engagement.volley(models).dice, models)
        struck = self._given_faces[attacker].roll(attacks, dice)
        self._bites.append(net.worked_out(attrgetter("bites"), struck))
        if engagement.edge:
            hit = net.worked_out(lambda each: engagement.hit_but_standing(each.hits, each.wounds), struck)
            self._at_edges.append((engagement, hit))
        return net.worked_out(attrgetter("wounds"), struck)

    def _body(self, id: str) -> Node[WoundsLeft]:
        """Wounds add up in any order. That in which their dealers are themselves hit holds the least open."""
        coming = sorted(self._coming.pop(id, ()), key=lambda each: self._turn_to_be_hit.get(each[0], -1))
        for _, wounds in coming:
            self._bodies[id] = self._net.worked_out(WoundsLeft.wounded, self._bodies[id], wounds)
        return self._bodies[id]

    def _standing(self, id: str) -> Node[int]:
        """One who is forced into the fight though already fallen counts as one model."""
        if not size(self._fighters[id]):
            return self._net.fixed(1)
        return self._net.worked_out(attrgetter("models"), self._body(id))

    def odds(self) -> Odds:
        for each, hit in self._at_edges:
            assert each.edge
            target, body = each.target, self._body(each.target.id)
            self._bodies[target.id] = after_edge_tests(
                self._table, self._net, target, body=body, hit=hit, height=each.edge, hard=each.hits_hard
            )
        ends = [(model, self._body(id)) for id, model in self._fighters.items()]
        present = combat_of(self._table.campaign, self._fighters.values())
        unstruck = [(model, self._net.fixed(WoundsLeft.of(model))) for model in present[len(ends) :]]
        exposed = [end for model, end in ends + unstruck if isinstance(model, Survivor) and biteable(model)]
        used = {name: count for faces in self._given_faces.values() for name, count in faces.used().items()}
        return casualties(self._net, ends) + Odds({Count("bites"): self._bites_taken(exposed)}, used)

    def _bites_taken(self, exposed: list[Node[WoundsLeft]]) -> Chances[int]:
        """All the bites, but for the cases in which nobody is left standing to take them (I2)."""
        net = self._net
        if not exposed or not any(any(each.values) for each in self._bites):
            return sure(0)
        if not all(any(body.wounds == 0 for body in each.values) for each in exposed):
            return net.sum_of(self._bites)
        fallen = [net.worked_out(lambda body: None if body.wounds else 0, each) for each in exposed]
        given, lost = dict(net.sum_of(self._bites)), dict(net.sum_of([*self._bites, *fallen]))
        taken = {bites: chance - lost.get(bites, 0) for bites, chance in given.items() if bites}
        return Chances.of([(0, Fraction(1) - sum(taken.values())), *taken.items()])


def _strikers(engagement: Engagement, free: int, target: int, seen: bool) -> int:
    able = seen and target and engagement.attacks
    return max(0, min(engagement.models, free - engagement.idle)) if able else 0


def _still_free(most: int, free: int, striking: int) -> int:
    return max(0, min(most, free - striking))
