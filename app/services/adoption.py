"""A parent takes a branch's history, and what it has played meanwhile is redone on top."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.problems import Problem, not_allowed
from app.services.redoing import PendingRedo, entries_after, holders
from app.services.tokens import Caller
from app.services.tracker import Tracker
from events.log.branches import BRANCHES, Branch, branch_at
from events.log.history import History
from events.past import ActionSetAside, TimelineRewound
from events.records import Entry, Fact
from projections.story import tell_all
from rules.past.changes import ChangeDice, Step, set_aside
from rules.past.consequences import Changed, Consequences, Skipped
from rules.past.redo import OnConflict, Redo, redone


def prepare(
    tracker: Tracker,
    caller: Caller,
    branch: Branch,
    on_conflict: OnConflict,
    new_dice: Sequence[ChangeDice] = (),
) -> PendingRedo:
    child = History(tracker.db, branch)
    parent = _parent_of(tracker, caller, child.branch)
    to = parent.last_shared(child)
    theirs = list(entries_after(parent, to))
    before = [entry for entry in theirs if entry.last_seq <= branch.base]
    start_clock = parent.at(to).clock
    copied, lacking = _merge(list(entries_after(child, to)), before, start_clock, branch.id)
    redo = Redo(
        tracker.states.at(child),
        tracker.chance,
        old=tracker.states.at(parent, branch.base),
        force=on_conflict == "force",
        new_dice=new_dice,
        earlier=holders(child, child.head),
    )
    redo.consequences.skipped += lacking
    _compare(redo.consequences, before, copied)
    redo.run([Step.of(entry) for entry in theirs[len(before) :]])
    # Force cannot keep an action that the branch never had.
    return PendingRedo(
        tracker, parent, to, redo, "refuse" if lacking and on_conflict != "skip" else on_conflict, copied
    )


def adopt(caller: Caller, branch: Branch, work: PendingRedo) -> int:
    """Store a rework that was prepared from `branch` as it is given. Gives the parent's new head."""
    tracker = work.tracker
    with tracker.db.write():
        now = branch_at(tracker.db, branch.key)
        _parent_of(tracker, caller, now)
        if now.head != branch.head:
            raise Problem(409, "overtaken", f"The branch {branch.id} has just moved on. Try again.")
        BRANCHES.update(tracker.db, branch.key, adopted=True)
        return work.append(caller, TimelineRewound(work.to, adopted=branch.id))


def _parent_of(tracker: Tracker, caller: Caller, branch: Branch) -> History:
    parent = History(tracker.db, branch_at(tracker.db, branch.parent or branch.key))
    if not caller.runs(parent.branch):
        raise not_allowed(f"Adopting a branch needs the right to correct {parent.branch.id}.")
    if branch.parent is None or parent.branch.hidden:
        raise Problem(409, "no_parent", f"The branch {branch.id} has no parent to adopt it.")
    if branch.adopted:
        raise Problem(409, "already_adopted", f"The branch {branch.id} has already been adopted.")
    if parent.rewound_since(branch.base):
        detail = f"{parent.branch.id} has been corrected since this branch was made. Make the branch again."
        raise Problem(409, "parent_corrected", detail)
    return parent


def _merge(
    ours: list[Entry], theirs: list[Entry], clock: int, name: str
) -> tuple[list[Entry], list[Skipped]]:
    """The branch's entries, with those that only the parent has set aside in their old places."""
    by_id, old = {entry.id: entry for entry in ours}, {entry.id: entry for entry in theirs}
    lacking: list[Skipped] = []
    following: dict[str | None, list[Entry]] = {}
    anchor = None
    for entry in theirs:
        mine = by_id.get(entry.id)
        aside = (
            set_aside(mine)
            if mine
            else ActionSetAside("skipped", tell_all(entry.facts), f"It is not on {name}.")
        )
        if aside and aside.why == "skipped" and not set_aside(entry):
            lacking.append(Skipped(entry.id, aside.reason, aside.was))
        if mine:
            anchor, clock = mine.id, mine.facts[-1].clock
        elif aside:
            following.setdefault(anchor, []).append(_placeholder(entry, set_aside(entry) or aside, clock))
    merged = following.get(None, []) + [
        each for entry in ours for each in (entry, *following.get(entry.id, ()))
    ]
    return [replace(entry, redo_of=redone(old.get(entry.id), len(entry.facts))) for entry in merged], lacking


def _compare(consequences: Consequences, theirs: list[Entry], merged: list[Entry]) -> None:
    """Tell what the branch's own history changes in the parent's."""
    stood = {entry.id: entry for entry in theirs if not set_aside(entry)}
    for entry in merged:
        if (aside := set_aside(entry)) is None:
            consequences.compare(entry.id, stood.get(entry.id), entry.facts)
        elif aside.why == "dropped" and entry.id in stood:
            consequences.dropped.append(Changed(entry.id, tell_all(stood[entry.id].facts), ""))


def _placeholder(entry: Entry, event: ActionSetAside, clock: int) -> Entry:
    assert entry.record
    used, spare = entry.record.dice, entry.record.spare
    held = {name: (*used.get(name, ()), *spare.get(name, ())) for name in used | spare}
    record = replace(entry.record, dice={}, spare=held, waived=())
    return replace(entry, facts=(Fact(event, clock),), record=record, battle=None)
