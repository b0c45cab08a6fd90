"""Catching fire, burning, and putting it out (F2)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from events.conditions.holding import ConditionAvoided, ConditionPersisted, FireBeaten
from projections.state.models import Model
from rules.action import Action, Events, Who, action
from rules.conditions.hazards import hazard_rolls, successes, suffer
from rules.conditions.holding import (
    afflict,
    afflicted,
    as_now,
    culprit,
    held,
    relieve,
    require_able,
    size,
    turn_of,
)
from rules.core.charts import blow
from rules.core.saves import best_of
from rules.core.wording import does
from rules.fields import ModelId
from rules.mode import INFESTATION
from rules.refusals import Forbidden, Invalid
from rules.table import Table

GOES_OUT_ON = 6
MAX_HELPERS = 8
TURN_ROLLS = hazard_rolls("fire") | {"fire_out:": 6}


def set_alight(
    table: Table, target: Model, strength: int, count: int = 1, *, need: int = 1, by: Model
) -> Events:
    """`count` of its models were hit and still stand. Each catches fire on `need`; 1 takes no roll."""
    if count <= 0 or (now := as_now(table, target)) is None:
        return
    if held(now, "burning") == size(now) and strength <= (now.conditions["burning"].strength or 0):
        return
    count = min(count, size(now))
    if lit := successes(table, "ignite", now, count, need, purpose=f"to set {now.name} alight", foe=by):
        yield from afflict(table, now, "burning", lit, strength=strength, by=by)
    else:
        yield ConditionAvoided(now.id, "burning", count, size(now))


def burn(table: Table) -> Events:
    for model in afflicted(table, "burning"):
        fire = model.conditions["burning"]
        assert fire.strength
        hit = blow(model, fire.strength, None)
        hit = hit._replace(save=best_of(hit.save, model.profile.invulnerable))
        lit_by = culprit(table.campaign, model, "burning")
        hits = held(model, "burning")
        yield from suffer(table, model, "fire", fire.strength, hits, blow=hit, by=lit_by, among="burning")


def roll_to_go_out(table: Table) -> Events:
    for model in afflicted(table, "burning"):
        burning = held(model, "burning")
        helpers = sum(bool(size(table.campaign.model(id))) for id in model.conditions["burning"].helpers)
        # Helpers crowd round one model; the rest of a group burns unaided.
        helped, purpose = int(helpers > 0), f"for the fire on {model.name} to go out"
        out = successes(table, "fire_out", model, helped, need=GOES_OUT_ON - helpers, purpose=purpose)
        out += successes(table, "fire_out", model, burning - helped, need=GOES_OUT_ON, purpose=purpose)
        yield from relieve(table, model, "burning", out)
        if out < burning:
            yield ConditionPersisted(model.id, "burning", turn_of(table), burning - out, size(model))


@action(
    "fire.beat", who=Who.OWN | Who.TABLE, modes=INFESTATION, example={"model": "vex", "helpers": ["orla"]}
)
class BeatFire(Action):
    """Beat at the flames on a burning model: +1 per helper when the next turn starts (F2)."""

    model: ModelId
    helpers: Annotated[
        list[ModelId], Meta(min_length=1, max_length=MAX_HELPERS, description="Those in base contact.")
    ]

    TAKING_PART = ("model", "helpers")
    UNHARMED = ("model",)

    def actors(self) -> Sequence[str]:
        return self.helpers

    def decide(self, table: Table) -> Events:
        if self.model in self.helpers:
            raise Invalid("helpers", "Name helpers other than the one who is burning.")
        model = table.active(self.model)
        if (fire := model.conditions.get("burning")) is None:
            raise Forbidden("F2", f"{does(model, 'is')} not burning.")
        helpers = [table.active(id) for id in table.remaining(self.helpers)]
        for helper in helpers:
            require_able(table, helper, "help")
        if helpers:
            yield FireBeaten(model.id, tuple(dict.fromkeys([*fire.helpers, *(each.id for each in helpers)])))
