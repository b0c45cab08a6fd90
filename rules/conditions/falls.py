"""Being knocked down (W6), and going over an edge (F3)."""

from typing import Annotated

from msgspec import Meta

from events.conditions.holding import ConditionAvoided, EdgeTested, KnockedBack
from events.fields import Count
from projections.state.models import Model
from projections.story import counted
from rules.action import Action, Events, Who, action
from rules.conditions.hazards import hazard_rolls, suffer
from rules.conditions.holding import SUIT_GEAR, afflict, afflicted, as_now, has, relieve, size, turn_of
from rules.core.charts import blow
from rules.core.saves import best_of
from rules.core.wording import does
from rules.fields import ModelId
from rules.mode import INFESTATION
from rules.table import Table

KNOCKED_BACK = 2
FALLS_OVER_ON = 4
HEAVY_HIT = 7
FALL_ROLLS = {"edge:": 6} | hazard_rolls("fall")

Drop = Annotated[
    float, Meta(ge=1, le=1000, description='The drop in inches, for a model within 1" of an edge (F3).')
]


def knock_down(table: Table, target: Model, count: int = 1) -> Events:
    """W6: `count` of its models took a direct hit from a shotgun, and still stand."""
    now = as_now(table, target)
    if count <= 0 or now is None or has(table.campaign, now, "ogryn", "terminator_armour"):
        return
    count = min(count, size(now))
    yield KnockedBack(now.id, KNOCKED_BACK, count, size(now))
    faces = table.roll(f"knock_down:{now.id}", count, f"to knock {now.name} down", need=FALLS_OVER_ON)
    if down := sum(face >= FALLS_OVER_ON for face in faces):
        yield from afflict(table, now, "knocked_down", down)
    else:
        yield ConditionAvoided(now.id, "knocked_down", count, size(now))


def get_back_up(table: Table) -> Events:
    """Those whose move nobody logged have spent it by the end of the next turn."""
    for model in afflicted(table, "knocked_down"):
        if model.conditions["knocked_down"].turn < turn_of(table):
            yield from relieve(table, model, "knocked_down")


def roll_at_edge(
    table: Table, target: Model, height: float, count: int = 1, *, hard: bool = False, by: Model | None = None
) -> Events:
    """F3: `count` of its models were hit beside an edge, and still stand. A shotgun or S7+ hits `hard`."""
    if count <= 0 or (now := as_now(table, target)) is None:
        return
    count, falls_on = min(count, size(now)), now.profile.i + 1 - hard
    fell = count if falls_on <= 1 else 0
    if 1 < falls_on <= 6:
        faces = table.roll(f"edge:{now.id}", count, f"for {now.name} to go over the edge", need=falls_on)
        fell = sum(face >= falls_on for face in faces)
    yield EdgeTested(now.id, height, fell, count, size(now))
    if fell:
        yield from _land(table, now, height, fell, by)


def _land(table: Table, model: Model, height: float, count: int, by: Model | None) -> Events:
    strength = int(height)
    armoured = has(table.campaign, model, *SUIT_GEAR)
    save = best_of(model.profile.save if armoured else None, model.profile.invulnerable)
    hit = blow(model, strength, None)._replace(save=save)
    yield from suffer(table, model, "fall", strength, hits=count, blow=hit, by=by)


@action(
    "model.fall",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls=FALL_ROLLS,
    example={"model": "mob", "height": 3, "test": True},
)
class Fall(Action):
    """Fall from a height, for a hit whose Strength is its inches (F3)."""

    model: ModelId
    height: Drop
    count: Count = 1
    test: Annotated[bool, Meta(description="First roll Initiative or under to stay on.")] = False
    hard: Annotated[bool, Meta(description="The test follows a shotgun's hit, or one of S7+.")] = False

    TAKING_PART = ("model",)

    def decide(self, table: Table) -> Events:
        model = table.active(self.model)
        there = max(1, size(model))
        count = table.cap(self.count, there, "F3", f"{does(model, 'has')} only {counted(there, 'model')}.")
        if self.test or self.hard:
            yield from roll_at_edge(table, model, self.height, count, hard=self.hard)
        else:
            yield EdgeTested(model.id, self.height, count, count, there)
            yield from _land(table, model, self.height, count, None)
