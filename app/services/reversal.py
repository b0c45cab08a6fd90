"""Taking back a correction or an adoption that is in a branch's log."""

from app.problems import invalid
from app.services.branch_reader import BranchReader
from app.services.past_corrections import both_stories
from events.past import TimelineRewound
from rules.past.reversal import Reversal


def reversal_of(reader: BranchReader, seq: int, field: str = "correction") -> Reversal:
    """What undoes the correction or adoption whose rewind is the event `seq`."""
    logged = reader.event(seq) if seq <= reader.seq else None
    if not (logged and isinstance(rewind := logged.event, TimelineRewound)):
        raise invalid(field, f"Event {seq} of {reader.branch.id} is not a correction or an adoption.")
    reversal = Reversal(*both_stories(reader, logged, rewind))
    if not reversal.actions:
        raise invalid(field, "That correction changed nothing, so there is nothing to take back.")
    return reversal
