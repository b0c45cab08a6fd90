"""Who died, was bitten or ran dry."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from events.records import Fact
from events.survivors import SurvivorDowned
from projections.state.campaign import Campaign
from rules.odds.harm import harm_done

FateKind = Literal["died", "out_of_action", "bitten", "ran_dry"]

WEIGHTS: dict[FateKind, int] = {"died": 4, "out_of_action": 2, "bitten": 2, "ran_dry": 1}
"""An untreated bite is half a death."""


class FateMet(NamedTuple):
    model: str
    fate: FateKind


FateChanges = frozenset[tuple[FateMet, int]]
"""How many more times each fate is met than in the battle as played. Fewer is negative."""


def fates_met(before: Campaign, facts: Sequence[Fact]) -> Iterator[tuple[FateMet, str]]:
    """Each fate that the living meet, with the name of whoever meets it."""
    for fact, harm in harm_done(before, facts):
        if not harm.mourned:
            continue
        fall: FateKind = "out_of_action" if isinstance(fact.event, SurvivorDowned) else "died"
        met: dict[FateKind, int] = {fall: harm.kills, "bitten": harm.bites, "ran_dry": harm.out_of_ammo}
        id, name = harm.member or (harm.model, fact.names.get(harm.model, harm.model))
        yield from ((FateMet(id, fate), name) for fate, count in met.items() if count)


def fates_changed(met: list[FateMet], played: list[FateMet]) -> FateChanges:
    if met == played:
        return frozenset()
    return frozenset((fate, more) for fate in met + played if (more := met.count(fate) - played.count(fate)))


def summed_changes(one: FateChanges, other: FateChanges) -> FateChanges:
    if not one or not other:
        return one or other
    total = dict(one)
    for fate, more in other:
        total[fate] = total.get(fate, 0) + more
    return frozenset(each for each in total.items() if each[1])
