"""Survivors who really took part in an action that a redo goes on with, but without them."""

from collections.abc import Iterator, Sequence

from events.records import Fact
from projections.state.campaign import Campaign
from projections.state.models import Survivor
from rules.engine import paths_to
from rules.past.changes import Step
from rules.past.consequences import Absent
from rules.table import why_absent


def missing_survivors(step: Step, facts: Sequence[Fact], campaign: Campaign) -> list[Survivor]:
    """Those whom the old outcome named and the new one does not, as the action now finds them."""
    if not ((stood := step.stood or step.stood_on_branch) and stood.record):
        return []
    missing = sorted(_named(stood.facts) - _named(facts))
    ids = (id for id in missing if stood.record.kinds.get(id) == "survivor")
    return [campaign.survivors[id] for id in ids if id in campaign.survivors]


def absences(step: Step, facts: Sequence[Fact], campaign: Campaign) -> Iterator[Absent]:
    """Only those whom the request names: an advance that no longer rolls for someone leaves nobody out."""
    for survivor in missing_survivors(step, facts, campaign):
        if not any(paths_to(survivor.id, step.request)):
            continue
        if not survivor.standing:
            yield Absent(step.id, survivor.id, why_absent(survivor))
        elif survivor.misses and not survivor.battle:
            yield Absent(step.id, survivor.id, f"{survivor.name} must miss this game.")
        elif survivor.battle and step.played and survivor.battle != step.played.battle:
            yield Absent(
                step.id, survivor.id, f"{survivor.name} is in {campaign.battles[survivor.battle].name}."
            )


def _named(facts: Sequence[Fact]) -> set[str]:
    return {id for fact in facts for id in fact.names}
