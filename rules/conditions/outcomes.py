"""Conditions and gear, where only the outcome is logged or a single die settles it."""

from typing import Annotated

from msgspec import Meta

from events.conditions.holding import ConditionName
from events.fields import Count
from events.survivors import GearChanged, SquadEquipped
from projections.state.models import ZombieGroup
from projections.story import counted, spoken
from rules.action import Action, Events, Who, action
from rules.conditions.holding import afflict, held, relieve, size
from rules.core.wording import does
from rules.fields import MAX_LISTED, ModelId, SurvivorId
from rules.mode import INFESTATION
from rules.refusals import Invalid
from rules.table import Table

FLAMER = 4
ISSUED_ON = 4
_RULES: dict[ConditionName, str] = {
    "burning": "F2",
    "webbed": "W7",
    "knocked_down": "W6",
    "dazzled": "W14",
    "blinded": "W14",
    "confused": "W15",
    "gassed": "W15",
    "afraid": "F1",
    "cowed": "F1",
    "fleeing": "C6",
}


class ConditionAction(Action):
    """An action about one condition of one model."""

    model: ModelId
    condition: ConditionName
    count: Annotated[Count | None, Meta(description="How many of a group. Left out, all.")] = None

    TAKING_PART = ("model",)


@action(
    "condition.add",
    who=Who.TABLE,
    modes=INFESTATION,
    example={"model": "mob", "condition": "burning", "count": 2, "strength": 3},
)
class AddCondition(ConditionAction):
    """Give a model a condition without its dice. It then runs its course by the rules."""

    strength: Annotated[
        Annotated[int, Meta(ge=1, le=10)] | None, Meta(description="A fire's. Left out, a flamer's 4.")
    ] = None

    def decide(self, table: Table) -> Events:
        model, name = table.active(self.model), self.condition
        if self.strength and name != "burning":
            raise Invalid("strength", "Only a fire has a strength.")
        if isinstance(model, ZombieGroup):
            table.require(name not in ("confused", "gassed"), "Z7", "Gas does nothing to zombies.")
            scared = name in ("afraid", "cowed", "fleeing")
            table.require(not scared or model.stage == "fresh", "Z7", f"{does(model, 'knows')} no fear.")
        free = size(model) - held(model, name)
        detail = f"{does(model, 'has')} only {counted(free, 'model')} not yet {spoken(name)}."
        detail = detail if free else f"{does(model, 'is')} already {spoken(name)}."
        count = table.cap(self.count or max(1, free), free, _RULES[name], detail)
        strength = (self.strength or FLAMER) if name == "burning" else None
        yield from afflict(table, model, name, count, strength=strength)


@action("condition.remove", who=Who.TABLE, modes=INFESTATION, example={"model": "vex", "condition": "webbed"})
class RemoveCondition(ConditionAction):
    """End a condition without its dice."""

    def decide(self, table: Table) -> Events:
        model, name = table.model(self.model), self.condition
        have = held(model, name)
        detail = f"{does(model, f'has only {have}' if have else 'is not')} {spoken(name)}."
        count = table.cap(self.count or max(1, have), have, _RULES[name], detail)
        yield from relieve(table, model, name, count)


@action("squad.equip", who=Who.GM, rolls={"issue": 6}, example={"survivors": ["vex", "orla"]})
class EquipSquad(Action):
    """Roll for a PDF squad's infra-vision: on 4+, all of them have it (W15)."""

    survivors: Annotated[list[SurvivorId], Meta(min_length=1, max_length=MAX_LISTED)]

    TAKING_PART = ("survivors",)

    def decide(self, table: Table) -> Events:
        squad = [table.living(id) for id in table.remaining(self.survivors, "survivor")]
        if not squad:
            return
        [face] = table.roll("issue", 1, "for the squad to have infra-vision", need=ISSUED_ON)
        issued = bool(face >= ISSUED_ON)
        yield SquadEquipped(tuple(each.id for each in squad), issued)
        for survivor in squad:
            if issued and "infra_vision" not in survivor.gear:
                yield GearChanged(survivor.id, gained=("infra_vision",))
