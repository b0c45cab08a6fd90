"""Hits that nobody rolls to land: a fire, a fall, a tightening web, gas."""

from events.conditions.holding import ConditionName, ConditionRecounted, Hazard, HazardSuffered
from projections.state.models import Model
from rules.action import Events
from rules.conditions.holding import as_now, held, size
from rules.core.charts import Blow
from rules.core.wounds import harm
from rules.mode import Rolls
from rules.table import Table


def hazard_rolls(hazard: Hazard, *steps: str) -> Rolls:
    """The names of a hazard's rolls, such as fire_wound:ID."""
    return {f"{hazard}_{step}:": 6 for step in steps or ("wound", "save", "ignore")}


def successes(
    table: Table, name: str, model: Model, count: int, need: int, purpose: str, *, foe: Model | None = None
) -> int:
    """How many of `count` dice for a model show `need` or more. None is rolled for a foregone result.

    With a `foe`, the dice and their luck are the foe's.
    """
    if not 1 < need <= 6:
        return count if need <= 1 else 0
    faces = table.roll(f"{name}:{model.id}", count, purpose, who=(foe or model).id, need=need)
    return sum(face >= need for face in faces)


def suffer(
    table: Table,
    model: Model,
    hazard: Hazard,
    strength: int | None,
    hits: int,
    blow: Blow,
    by: Model | None = None,
    among: ConditionName | None = None,
) -> Events:
    """Roll automatic hits through to their harm. With `among`, the dead are those with that condition."""
    name, wounds, saved, ignored = model.name, hits, 0, 0
    if blow.to_wound:
        purpose = f"for the {hazard} to wound {name}"
        faces = table.roll(f"{hazard}_wound:{model.id}", hits, purpose, need=blow.to_wound)
        wounds = sum(face >= blow.to_wound for face in faces)
    if blow.save:
        saved = successes(table, f"{hazard}_save", model, wounds, blow.save, f"for {name} to save")
    if blow.ignore:
        purpose = f"for {name} to ignore the wound"
        ignored = successes(table, f"{hazard}_ignore", model, wounds - saved, blow.ignore, purpose)
    yield HazardSuffered(model.id, hazard, strength, hits, wounds, saved, ignored)
    yield from harm(table, model, wounds - saved - ignored, by)
    if among and (now := as_now(table, model)) and (lost := size(model) - size(now)):
        yield ConditionRecounted(model.id, among, max(0, held(model, among) - lost))
