"""Who may correct what."""

from collections.abc import Sequence

from app.problems import not_allowed
from app.services.branch_reader import BranchReader
from app.services.tokens import Caller
from rules.past.changes import AnyChange, Drop, set_aside
from rules.past.redo import OnConflict


def require_may_correct(
    caller: Caller, reader: BranchReader, changes: Sequence[AnyChange], on_conflict: OnConflict
) -> None:
    """A player may only take back an action of their own, where that can gain them nothing."""
    if caller.runs(reader.branch):
        return
    if len(changes) != 1 or not isinstance(changes[0], Drop) or on_conflict != "refuse":
        raise not_allowed("Only a GM may correct the past. You may take back your own last action.")
    if (entry := reader.action(changes[0].action)) is None:
        return
    if entry.actor != caller.name:
        raise not_allowed("That action is someone else's. Ask a GM to take it back.")
    if any(roll.by == "server" for fact in entry.facts for roll in fact.rolls):
        raise not_allowed("The server rolled dice for that action, so only a GM may take it back.")
    if entry.battle:
        followed = any(reader.events(battle=entry.battle, after=entry.last_seq))
    else:
        followed = any(not set_aside(later) for later in reader.actions(entry.last_seq))
    if followed:
        raise not_allowed("Play has moved on since that action, so only a GM may take it back.")
