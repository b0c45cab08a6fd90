"""What wounds do to their targets, in a network."""

from collections.abc import Sequence
from functools import partial
from operator import add
from typing import NamedTuple

from projections.state.models import Model
from rules.conditions.falls import roll_at_edge
from rules.conditions.holding import size
from rules.odds.given import GivenFaces, Repeated, chances_of
from rules.odds.harm import Count, Odds, harms_in
from rules.odds.network import Network, Node
from rules.table import Table


class WoundsLeft(NamedTuple):
    """A survivor or a group as the wounds that it has left in all, with `each` on a whole model."""

    wounds: int
    each: int

    @classmethod
    def of(cls, model: Model) -> "WoundsLeft":
        each = max(model.profile.w, model.wounds)
        return cls((size(model) - 1) * each + model.wounds if size(model) else 0, each)

    @property
    def models(self) -> int:
        return -(-self.wounds // self.each)

    def wounded(self, wounds: int) -> "WoundsLeft":
        return WoundsLeft(max(0, self.wounds - wounds), self.each)

    def slain(self, models: int) -> "WoundsLeft":
        return WoundsLeft(max(0, self.models - models) * self.each, self.each) if models else self


def after_edge_tests(
    table: Table,
    net: Network,
    target: Model,
    *,
    body: Node[WoundsLeft],
    hit: Node[int],
    height: float,
    hard: bool,
) -> Node[WoundsLeft]:
    """A body, once those of its models that were `hit` and still stand have tested not to fall (F3)."""

    def is_hurt(copy: Table) -> int:
        for event in roll_at_edge(copy, target, height, hard=hard):
            copy.record(event)
        return Count("wounds").of(harms_in(table.campaign, copy.facts))

    testing = net.worked_out(lambda body, hit: max(0, min(hit, body.models)), body, hit)
    wounds = GivenFaces(net, ()).roll(Repeated(net.budget, chances_of(table, is_hurt), 0, add), testing)
    return net.worked_out(WoundsLeft.wounded, body, wounds)


def casualties(network: Network, ends: Sequence[tuple[Model, Node[WoundsLeft]]]) -> Odds:
    """The kills and wounds, from how each model began and how it ends."""
    kills = {model.id: network.worked_out(partial(_lost, "models", model), end) for model, end in ends}
    wounds = [network.worked_out(partial(_lost, "wounds", model), end) for model, end in ends]
    counts = {Count("kills", id): network.sum_of([node]) for id, node in kills.items()}
    counts[Count("kills")] = network.sum_of(list(kills.values()))
    counts[Count("wounds")] = network.sum_of(wounds)
    return Odds(counts)


def _lost(what: str, model: Model, end: WoundsLeft) -> int:
    return int(getattr(WoundsLeft.of(model), what) - getattr(end, what))
