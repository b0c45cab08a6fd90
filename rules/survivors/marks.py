"""Scars and skills."""

from events.campaign.effects import ProfileChanges
from events.fields import Name
from events.marks import Mark, MarkAdded, MarkRemoved
from projections.names import spelling
from rules.action import Events, Who, action
from rules.refusals import Forbidden
from rules.survivors.figures import apply_marks
from rules.survivors.roster import SurvivorAction
from rules.table import Table

MAX_MARKS = 200


def add_mark(table: Table, id: str, name: str, changes: ProfileChanges) -> Events:
    """A mark that is gained twice counts twice."""
    known = [each.name for each in table.survivor(id).marks]
    mark = Mark(spelling(name, known) or name, {key: by for key, by in changes.items() if by})
    yield MarkAdded(id, mark)
    yield from apply_marks(table.survivor(id), mark.profile)


@action("mark.add", who=Who.GM, example={"survivor": "vex", "name": "One eye", "profile": {"bs": -1}})
class AddMark(SurvivorAction):
    """Give a survivor a scar or a skill. It changes their figures for as long as they have it."""

    name: Name
    profile: ProfileChanges = {}

    def decide(self, table: Table) -> Events:
        survivor = table.living(self.survivor)
        if len(survivor.marks) >= MAX_MARKS:
            raise Forbidden(None, f"A survivor has at most {MAX_MARKS} marks.")
        if had := spelling(self.name, [each.name for each in survivor.marks]):
            table.warn(f"{survivor.name} had {had} already, and now has it once more.")
        yield from add_mark(table, survivor.id, self.name, self.profile)


@action("mark.remove", who=Who.GM, example={"survivor": "vex", "name": "One eye"})
class RemoveMark(SurvivorAction):
    """Take a scar or a skill away, with what it did to their figures. Of two alike, the later goes."""

    name: Name

    def decide(self, table: Table) -> Events:
        survivor = table.survivor(self.survivor)
        latest = {each.name: each for each in survivor.marks}
        if (name := spelling(self.name, latest)) is None:
            raise Forbidden(None, f"{survivor.name} has no mark called {self.name}.")
        yield MarkRemoved(survivor.id, latest[name])
        yield from apply_marks(table.survivor(survivor.id), latest[name].profile)
