"""The odds of what a weapon's strikes do to those on whom they fall."""

from collections.abc import Mapping, Sequence
from operator import add

from projections.state.models import Model
from projections.state.vehicles import Vehicle
from rules.core.attacks import AttackDice, roll_to_harm
from rules.odds.given import GivenFaces, Repeated, chances_of, given_of
from rules.odds.harm import Odds
from rules.odds.limits import check_attacks
from rules.odds.network import Network, Node
from rules.odds.wounds import WoundsLeft, after_edge_tests, casualties
from rules.shooting.impact import catch
from rules.shooting.shot import Strike, Target
from rules.table import Table

_HARMING = ("to_wound", "save", "ignore")
STRIKING = ("partly", *_HARMING)


class Targets:
    """Give it the strikes in the order in which they are rolled. `at_edge` stands beside a drop."""

    def __init__(
        self, table: Table, shooter: Model, dice: Mapping[str, Sequence[int]], at_edge: Target | None = None
    ) -> None:
        self.net = net = Network()
        self._table = table
        self._shooter = shooter
        self._catching = GivenFaces(net, given_of(dice, ["partly"]))
        self._harming = GivenFaces(net, given_of(dice, _HARMING))
        self._ends: dict[str, tuple[Model, Node[WoundsLeft]]] = {}
        self._at_edge = None if isinstance(at_edge, Vehicle) else at_edge
        self._hits_at_edge = net.fixed(0)

    def strike(self, strike: Strike, times: Node[int]) -> None:
        target, net = strike.target, self.net
        by_edge = self._at_edge is not None and self._at_edge.id == target.id
        if not (strike.blow or by_edge or self._catching.given):
            return
        check_attacks(max(times.values) * (strike.models + strike.partly))
        hits = self._hits(strike, times)
        if by_edge:
            self._hits_at_edge = net.worked_out(add, self._hits_at_edge, hits)
        if strike.blow is None or isinstance(target, Vehicle):
            return
        most = WoundsLeft.of(target).wounds

        def one_hit(table: Table) -> int:
            volley = AttackDice(self._shooter, target, dice=1, need=0, blow=strike.blow, going=[0])
            roll_to_harm(table, [volley])
            return len(volley.going)

        harm = Repeated(
            net.budget, chances_of(self._table, one_hit), 0, lambda so_far, more: min(most, so_far + more)
        )
        wounds, dealt = (
            self._harming.roll(harm, hits),
            WoundsLeft.slain if strike.blow.slays else WoundsLeft.wounded,
        )
        self._ends[target.id] = target, net.worked_out(dealt, self._body(target), wounds)

    def _hits(self, strike: Strike, times: Node[int]) -> Node[int]:
        net = self.net
        one = chances_of(self._table, lambda table: catch(table, self._shooter, strike.target, 1))
        dice = net.worked_out(lambda times: times * strike.partly, times)
        caught = self._catching.roll(Repeated(net.budget, one, 0, add), dice)
        return net.worked_out(lambda times, caught: times * strike.models + caught, times, caught)

    def _body(self, target: Model) -> Node[WoundsLeft]:
        return self._ends[target.id][1] if target.id in self._ends else self.net.fixed(WoundsLeft.of(target))

    def roll_at_edge(self, height: float, *, hard: bool) -> None:
        """Once all the strikes have fallen, those at an edge who were hit and live test not to fall (F3)."""
        if (target := self._at_edge) is None:
            return
        body, models = self._body(target), WoundsLeft.of(target).models
        hit = self.net.worked_out(lambda hits, body: hits - models + body.models, self._hits_at_edge, body)
        self._ends[target.id] = (
            target,
            after_edge_tests(self._table, self.net, target, body=body, hit=hit, height=height, hard=hard),
        )

    def odds(self) -> Odds:
        used = self._catching.used() | self._harming.used()
        return casualties(self.net, list(self._ends.values())) + Odds({}, used)
