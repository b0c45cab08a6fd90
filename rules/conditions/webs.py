"""Being webbed, and getting free (W7)."""

from typing import Annotated

from msgspec import Meta

from events.conditions.holding import ConditionPersisted
from events.fields import Inches
from projections.state.models import Model, ZombieGroup
from rules.action import Action, Events, Who, action
from rules.conditions.hazards import hazard_rolls, successes, suffer
from rules.conditions.holding import (
    afflict,
    afflicted,
    culprit,
    has,
    held,
    relieve,
    require_able,
    size,
    turn_of,
)
from rules.core.charts import IGNORES_ON, Blow
from rules.core.positions import CONTACT, distance
from rules.core.wording import does
from rules.fields import ModelId, SurvivorId
from rules.mode import INFESTATION
from rules.refusals import Forbidden
from rules.shooting.phase import spend
from rules.table import Table

BREAKS_ON = 9
SOLVENT_REACH = 1
ESCAPE_ROLLS = {"escape:": 6} | hazard_rolls("web", "ignore")


def entangle(table: Table, target: Model, count: int = 1, *, by: Model | None = None) -> Events:
    """Web `count` of its models, with no roll to wound and no save."""
    yield from afflict(table, target, "webbed", count, by=by)


def _struggle(table: Table, model: Model) -> Events:
    webbed, webber = held(model, "webbed"), culprit(table.campaign, model, "webbed")
    need = BREAKS_ON - model.profile.s
    free = successes(table, "escape", model, webbed, need, purpose=f"for {model.name} to break the web")
    yield from relieve(table, model, "webbed", free)
    if failed := webbed - free:
        yield ConditionPersisted(model.id, "webbed", turn_of(table), failed, size(model))
        squeeze = Blow(None, None, IGNORES_ON if isinstance(model, ZombieGroup) else None)
        yield from suffer(
            table, table.campaign[model.id], "web", None, hits=failed, blow=squeeze, by=webber, among="webbed"
        )


def zombies_struggle(table: Table) -> Events:
    for model in afflicted(table, "webbed"):
        if isinstance(model, ZombieGroup):
            yield from _struggle(table, model)


def _webbed(table: Table, id: str) -> Model:
    if not held(model := table.active(id), "webbed"):
        raise Forbidden("W7", f"{does(model, 'is')} not webbed.")
    return model


@action(
    "web.escape", who=Who.OWN | Who.TABLE, modes=INFESTATION, rolls=ESCAPE_ROLLS, example={"model": "vex"}
)
class EscapeWeb(Action):
    """Try, once a turn, to break out of a web. Unless D6 + S reaches 9, it costs a wound (W7)."""

    model: ModelId

    TAKING_PART = ("model",)

    def decide(self, table: Table) -> Events:
        model, turn = _webbed(table, self.model), turn_of(table)
        tried = turn and model.conditions["webbed"].tried == turn
        table.require(not tried, "W7", f"{does(model, 'has')} already tried this turn.")
        yield from _struggle(table, model)


@action(
    "web.dissolve", who=Who.OWN | Who.TABLE, modes=INFESTATION, example={"survivor": "orla", "model": "vex"}
)
class DissolveWeb(Action):
    """Free one webbed model with solvent, in place of shooting (W7)."""

    survivor: Annotated[SurvivorId, Meta(description="Who has the solvent.")]
    model: ModelId
    range: Annotated[Inches | None, Meta(description="Left out, it follows from any positions.")] = None

    TAKING_PART = ("survivor", "model")
    UNHARMED = ("model",)

    def decide(self, table: Table) -> Events:
        helper, model = table.active(self.survivor, "survivor"), _webbed(table, self.model)
        require_able(table, helper, "use solvent")
        table.require(has(table.campaign, helper, "solvent"), "W7", f"{helper.name} has no solvent.")
        gap = (
            (distance(table.campaign, helper.id, model.id) or 0) - CONTACT
            if self.range is None
            else self.range
        )
        table.require(gap <= SOLVENT_REACH, "W7", f'Solvent only reaches {SOLVENT_REACH}".')
        yield from spend(table, helper, "using solvent", "W7")
        yield from relieve(table, model, "webbed", 1, by=helper)
