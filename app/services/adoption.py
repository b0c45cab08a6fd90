"""A parent takes in a branch's changes and play: the two histories are merged, and decided again."""

from collections.abc import Sequence

from app.problems import Problem, not_allowed
from app.services.planning import entries_after
from app.services.redoing import Overtaken, PendingRedo, holders
from app.services.tokens import Caller
from app.services.tracker import Tracker
from events.log.branches import BRANCHES, Branch, branch_at
from events.log.history import History
from events.past import TimelineRewound
from projections.story import counted
from rules.past.changes import ChangeDice, give_dice
from rules.past.merge import BothChanged, BranchMerge
from rules.past.redo import OnConflict, Redo


def prepare(
    tracker: Tracker,
    caller: Caller,
    branch: Branch,
    *,
    on_conflict: OnConflict,
    changes: Sequence[ChangeDice] = (),
    ask: bool = False,
    expect: str | None = None,
    new_dice: Sequence[ChangeDice] = (),
) -> PendingRedo:
    child = History(tracker.db, branch)
    parent = _parent_of(tracker, caller, branch)
    places = filter(None, (parent.place_of(change.action) for change in changes))
    to = min([parent.last_shared(child), *(place - 1 for place in places)])
    merge = BranchMerge(
        parent=list(entries_after(parent, to)),
        branch=list(entries_after(child, to)),
        base=list(parent.entries(to, branch.base)),
        name=branch.id,
        met=lambda entry: tracker.states.at(child, entry.first_seq - 1),
    )
    try:
        steps = merge.steps()
    except BothChanged as both:
        raise _parent_corrected(parent.branch, branch, both.actions) from None
    give_dice(steps, changes)
    redo = Redo(
        tracker.states.at(parent, to),
        tracker.chance,
        ask=ask,
        force=on_conflict == "force",
        new_dice=new_dice,
        earlier=holders(parent, to),
    )
    redo.run(steps)
    if on_conflict == "force" and any(step.lacked for step in steps):
        # Force cannot keep an action that the branch never had.
        on_conflict = "refuse"
    # Play that arrives meanwhile has to be merged in, where it is not simply to follow.
    follows = not (merge.open_battle() or any(step.timed and not step.entry for step in steps))
    return PendingRedo(tracker, parent, to, redo, on_conflict, expect=expect, play_may_follow=follows)


def adopt(caller: Caller, branch: Branch, work: PendingRedo, rewound: TimelineRewound) -> int:
    """Store what was prepared from `branch` as it is given. Gives the parent's new head."""
    tracker = work.tracker
    with tracker.db.write():
        now = branch_at(tracker.db, branch.key)
        _parent_of(tracker, caller, now)
        if now.head != branch.head:
            raise Overtaken
        BRANCHES.update(tracker.db, branch.key, adopted=True)
        return work.append(caller, rewound)


def _parent_of(tracker: Tracker, caller: Caller, branch: Branch) -> History:
    parent = History(tracker.db, branch_at(tracker.db, branch.parent or branch.key))
    if not caller.runs(parent.branch):
        raise not_allowed(f"Adopting a branch needs the right to correct {parent.branch.id}.")
    if branch.parent is None or parent.branch.hidden:
        raise Problem(409, "no_parent", f"The branch {branch.id} has no parent to adopt it.")
    if branch.adopted:
        raise Problem(409, "already_adopted", f"The branch {branch.id} has already been adopted.")
    return parent


def _parent_corrected(parent: Branch, branch: Branch, actions: dict[str, str]) -> Problem:
    id, story = next(iter(actions.items()))
    detail = (
        f"Both {parent.id} and {branch.id} have changed {counted(len(actions), 'action')}, differently. "
        f"Take one change back, or make the two agree, at action {id}: {story}"
    )
    listed = [{"action": id, "was": story} for id, story in actions.items()]
    return Problem(409, "parent_corrected", detail, actions=listed)
