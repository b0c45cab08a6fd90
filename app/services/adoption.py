"""A parent takes in a branch's changes and play: the two histories are merged, and decided again."""

from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from app.problems import Problem, not_allowed
from app.services.masks import SeenHistory
from app.services.planning import entries_after
from app.services.redoing import Overtaken, PendingRedo, holders, start_of
from app.services.sight import Sight
from app.services.tokens import Caller
from app.services.tracker import Tracker
from events.log.branches import BRANCHES, Branch, branch_at
from events.log.packed import PackedEntries
from events.past import TimelineRewound
from events.records import Entry
from projections.story import counted
from rules.past.by_id import ActionsById
from rules.past.changes import ChangeDice, give_dice
from rules.past.merge import BothChanged, BranchMerge
from rules.past.redo import OnConflict, Redo
from rules.secrets import with_secrets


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
    child = SeenHistory(Sight(tracker, branch, caller))
    parent = _parent_of(tracker, caller, branch)
    places = filter(None, (parent.place_of(change.action) for change in changes))
    to = min([parent.last_shared(child), *(place - 1 for place in places)])
    merge = _merged(tracker, parent, child, to, {change.action for change in changes})
    give_dice(merge.planned.values(), changes)
    packed = PackedEntries()
    redo = Redo(
        start_of(tracker, parent, to),
        tracker.chance,
        packed.add,
        ask=ask,
        force=on_conflict == "force",
        new_dice=new_dice,
        earlier=holders(parent, to),
    )
    redo.run(merge)
    if on_conflict == "force" and merge.lacks:
        # Force cannot keep an action that the branch never had.
        on_conflict = "refuse"
    # Play that arrives meanwhile has to be merged in, where it is not simply to follow.
    follows = not (
        merge.open_battle() or any(step.timed and not step.entry for step in merge.planned.values())
    )
    return PendingRedo(tracker, parent, to, redo, packed, on_conflict, expect=expect, play_may_follow=follows)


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


def _merged(
    tracker: Tracker, parent: SeenHistory, child: SeenHistory, to: int, named: set[str]
) -> BranchMerge:
    branch, left_out = child.branch, child.sight.left_out
    base = ActionsById(parent.entries(to, branch.base), lambda after: parent.entries(after, branch.base))

    def whole(entries: Iterable[Entry]) -> Iterable[Entry]:
        return (_made_whole(each, base.get(each.id), left_out) for each in entries) if left_out else entries

    unseen = {
        id
        for id, entry in (base.items() if left_out else ())
        if all(fact.secret and fact.secret.id in left_out for fact in entry.facts)
    }
    try:
        return BranchMerge(
            base,
            ActionsById(entries_after(parent, to), parent.entries),
            ActionsById(whole(entries_after(child, to)), lambda after: whole(child.entries(after))),
            name=branch.id,
            met=lambda entry: tracker.states.at(child, entry.first_seq - 1),
            unseen=unseen,
            named=named,
        )
    except BothChanged as both:
        raise _parent_corrected(parent.branch, branch, both.actions) from None


def _made_whole(entry: Entry, was: Entry | None, left_out: Container[str]) -> Entry:
    """A branch's copy of an action, with what was kept from the branch's maker put back in its record."""
    hidden = [each for each in was.secrets if each.id in left_out] if was else []
    if not (hidden and was and was.record and entry.record):
        return entry
    record = with_secrets(entry.record, was.record, hidden)
    return replace(entry, record=record, secrets=(*entry.secrets, *hidden))


def _parent_of(tracker: Tracker, caller: Caller, branch: Branch) -> SeenHistory:
    parent = SeenHistory(Sight(tracker, branch_at(tracker.db, branch.parent or branch.key), caller))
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
