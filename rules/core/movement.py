"""How far the living move and charge (C7), and the fear that a charge tests (F1)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from events.core.movement import ChargeMade, MoveAllowed
from events.fields import Count, Inches
from projections.state.models import Model, Survivor
from projections.story import counted
from rules.action import Action, Events, Who, action
from rules.conditions.holding import (
    afflict,
    has_moved,
    held,
    is_fighting,
    relieve,
    require_free_of,
    ride_of,
    size,
)
from rules.conditions.nerve import NERVE_ROLLS, can_run, fears, rout, slowed, take_test
from rules.conditions.sight import is_groping, require_exposed
from rules.core.positions import distance
from rules.core.wording import does
from rules.fields import MAX_LISTED, ModelId
from rules.horde.wind import roll_direction
from rules.melee.morale import lock
from rules.mode import INFESTATION
from rules.refusals import Forbidden, Invalid
from rules.shooting.phase import warn_if_braced
from rules.survivors.roster import SurvivorAction
from rules.table import Table

CHARGE = 6

Difficult = Annotated[bool, Meta(description="Through difficult ground: the higher of two D6.")]


def _pace(table: Table, model: Model, inches: int, difficult: bool) -> float:
    if difficult and inches > 1 and not held(model, "gassed"):
        inches = min(inches, max(table.roll("move", 2, f"for how far {model.name} gets", who=model.id)))
    return float(slowed(table.campaign, model, inches))


def _require_on_foot(table: Table, model: Model) -> None:
    if ride := ride_of(table.campaign, model):
        table.require(False, "V1", f"{model.name} is aboard {ride.name}.")


@action(
    "survivor.move",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls={"move": 6, "direction": 8},
    example={"survivor": "vex", "difficult": True},
)
class Move(SurvivorAction):
    """Find how far a survivor can move, given the ground and what ails them (C7). Logging it is optional."""

    difficult: Difficult = False

    def decide(self, table: Table) -> Events:
        survivor = table.active(self.survivor, "survivor")
        require_free_of(table, survivor, "move", webbed="W7")
        require_free_of(table, survivor, "move but to fall back", fleeing="C6")
        _require_on_foot(table, survivor)
        table.require(not is_fighting(table.campaign, survivor), "C6", f"{survivor.name} is in close combat.")
        table.require(not has_moved(table.campaign, survivor), "C7", f"{survivor.name} has moved this turn.")
        warn_if_braced(table, survivor, "move")
        if held(survivor, "knocked_down"):
            yield from relieve(table, survivor, "knocked_down")
            yield MoveAllowed(survivor.id, 0.0)
            return
        inches, towards = _pace(table, survivor, survivor.profile.move, self.difficult), None
        if held(survivor, "burning", "blinded") or is_groping(table.campaign, survivor):
            towards = roll_direction(table, "direction", f"for the way that {survivor.name} goes")
        yield MoveAllowed(survivor.id, inches, towards)


@action(
    "charge",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls={"move": 6} | NERVE_ROLLS,
    example={"charger": "mob", "targets": ["vex"]},
)
class Charge(Action):
    """Charge into combat, with the tests that fear calls for on either side (C7, F1). Then `fight`."""

    charger: ModelId
    targets: Annotated[list[ModelId], Meta(min_length=1, max_length=MAX_LISTED)]
    range: Annotated[Inches | None, Meta(description="A living charger's way, if not from positions.")] = None
    difficult: Difficult = False
    models: Annotated[Count | None, Meta(description="How many of a group charge. Left out, all.")] = None

    TAKING_PART = ("charger", "targets")

    def actors(self) -> Sequence[str]:
        return self.participants()

    def actor_groups(self, table: Table) -> Sequence[Sequence[str]]:
        """A survivor's charge is their own. One by zombies is for whoever is charged."""
        return [self.targets if self.charger in table.campaign.zombies else [self.charger]]

    def decide(self, table: Table) -> Events:
        charger, targets, numbers = self._check(table)
        warn_if_braced(table, charger, "charge")
        dreads = any(fears(charger, target) for target in targets)
        if dreads and not (yield from take_test(table, charger, "charging", of_fire=True)):
            yield from afflict(table, charger, "cowed", size(charger))
            return
        reach = _pace(table, charger, CHARGE, self.difficult) if isinstance(charger, Survivor) else None
        falls_short = reach is not None and self._gap(table, targets) > reach
        yield ChargeMade(charger.id, tuple(target.id for target in targets), reach, falls_short)
        if falls_short:
            return
        outnumbered = numbers > sum(map(size, targets))
        met = []
        for target in targets:
            if fears(target, charger) and not (yield from take_test(table, target, "charged", of_fire=True)):
                if outnumbered and can_run(table.campaign, target):
                    yield from rout(table, target)
                    continue
                yield from afflict(table, target, "afraid", size(target))
            met.append(target.id)
        if met:
            yield from lock(table, {charger.id: met, **{id: [charger.id] for id in met}})

    def _gap(self, table: Table, targets: list[Model]) -> float:
        if self.range is not None:
            return self.range
        return min(distance(table.campaign, self.charger, target.id) or 0 for target in targets)

    def _check(self, table: Table) -> tuple[Model, list[Model], int]:
        if self.charger in self.targets:
            raise Invalid("targets", "Choose targets other than the charger.")
        charger = table.active(self.charger)
        targets = [table.active(id) for id in table.remaining(self.targets)]
        if not targets:
            raise Forbidden(None, "Nobody is left to charge.")
        _require_on_foot(table, charger)
        stopped = {"webbed": "W7", "burning": "F2", "gassed": "W15", "fleeing": "C6"}
        if isinstance(charger, Survivor):
            stopped["blinded"] = "W14"
        if any(fears(charger, target) for target in targets):
            stopped["cowed"] = "F1"
        able = require_free_of(table, charger, "charge", **stopped)
        for target in targets:
            require_exposed(table, target)
        detail = f"{does(charger, 'has')} only {counted(able, 'model')} to charge with."
        return charger, targets, table.cap(self.models or able, able, "C6", detail)
