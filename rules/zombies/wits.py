"""What fresh zombies can still do (Z14)."""

from collections.abc import Generator
from typing import Annotated

from msgspec import Meta

from events.base import Event
from events.equipment.weapons import WeaponRemoved
from events.fields import Name
from events.horde import FlamerTried, TaskTried
from projections.state.models import Model, ZombieGroup
from projections.story import spoken
from rules.action import Action, Events, Who, action
from rules.conditions.nerve import roll_under
from rules.core.wording import does
from rules.fields import ZombiesId
from rules.mode import INFESTATION
from rules.table import Table

TASK_LIMIT = 7


def manages(table: Table, model: Model, task: str) -> Generator[Event, None, bool]:
    """Whether a model manages a moderately complex task, worded to follow "to". The living always do."""
    if not isinstance(model, ZombieGroup):
        return True
    table.require(model.stage == "fresh", "Z14", f"{does(model, 'is')} too far gone to {task}.")
    roll = sum(table.roll("task", 2, f"for {model.name} to {task}, on {TASK_LIMIT} or less", who=model.id))
    yield TaskTried(model.id, task, roll, roll <= TASK_LIMIT)
    return roll <= TASK_LIMIT


def dares_fire(table: Table, model: Model, weapon: str) -> Generator[Event, None, bool]:
    """Whether a model fires its flamer. A zombie tests before its first shot, and drops it on a failure."""
    if not isinstance(model, ZombieGroup) or weapon in table.campaign.world.flamers_tried.get(model.id, ()):
        return True
    ld = model.profile.ld
    purpose = f"for {model.name} to keep hold of the {spoken(weapon)}, on {ld} or less"
    roll, passed = roll_under(table, "leadership", model, ld, purpose)
    yield FlamerTried(model.id, weapon, roll, ld, passed)
    if not passed:
        yield WeaponRemoved(model.id, weapon)
    return passed


@action(
    "zombies.task",
    who=Who.TABLE,
    modes=INFESTATION,
    rolls={"task": 6},
    example={"zombies": "mob", "task": "unlock the door", "dice": {"task": [3, 4]}},
)
class TryTask(Action):
    """A fresh zombie tries a moderately complex task, on 7 or less with 2D6. Driving is beyond it (Z14)."""

    zombies: ZombiesId
    task: Annotated[Name, Meta(description='Worded to follow "to".')] = "unlock a door"

    TAKING_PART = ("zombies",)

    def decide(self, table: Table) -> Events:
        yield from manages(table, table.zombies(self.zombies), self.task)
