"""A step that two people take at the same moment, such as ending a turn, is taken once."""

from app.problems import Problem
from app.services.branch_reader import BranchReader
from events.records import Request
from rules.past.changes import set_aside


def refuse_repeat(reader: BranchReader, request: Request, seen: int) -> None:
    """Refuse a request if one of its type has been taken in its battle since the event `seen`."""
    if seen >= reader.seq:
        return
    # A correction writes earlier actions out again, and those are no news.
    shared = max((run[-1] for run in reader.seqs(until=seen)), default=0)
    known = {entry.id for entry in reader.as_of(seen).actions(shared) if not set_aside(entry)}
    for entry in reader.actions(shared):
        alike = entry.record and entry.record.request["type"] == request["type"]
        here = request.get("battle") in (None, entry.battle)
        if alike and here and entry.id not in known and not set_aside(entry):
            detail = f"{entry.actor} has done that in the meantime, so it was not recorded twice."
            raise Problem(409, "already_done", detail, head=reader.seq)
