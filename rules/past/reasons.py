"""Why an action can no longer happen, for someone who knows things by their names and not their ids."""

import re

from events.fields import SLUG
from projections.state.campaign import Campaign
from rules.past.changes import Step, set_aside
from rules.refusals import Refusal

# What follows it is a hint for someone who has mistyped, and nobody has.
_MISSING = re.compile(rf"(.* no [a-z ]+) called ({SLUG})\.")


def reason_for(step: Step, refusal: Refusal, old: Campaign) -> str:
    """`old` is the state that the action met before the change."""
    if not (missing := _MISSING.match(refusal.detail)):
        return refusal.detail
    lack, id = missing.groups()
    if name := _name_of(id, step, step.branch.met() if step.branch else old):
        return f"{lack} called {name}."
    # One that was skipped before has no events to take a name from, but was given its reason then.
    aside = set_aside(step.entry) if step.entry else None
    return aside.reason if aside and aside.reason.startswith(lack) else f"{lack} for it any more."


def _name_of(id: str, step: Step, old: Campaign) -> str | None:
    for fact in step.played.facts if step.played else ():
        if id in fact.names:
            return fact.names[id]
    found = old.piece(id) or old.battles.get(id) or old.world.locations.get(id)
    return found.name if found else None
