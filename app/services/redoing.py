"""A redo against the log. It is worked out with no lock held, and appended afterwards."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import msgspec

from app.problems import Problem
from app.services import branches
from app.services.branch_reader import BranchReader
from app.services.masks import SeenHistory
from app.services.planning import plan_changes
from app.services.sight import Sight
from app.services.tokens import Caller, Role
from app.services.tracker import Tracker
from events.log import tags
from events.log.branches import BRANCHES, Branch, append_stored
from events.log.packed import PackedEntries
from events.past import TimelineRewound
from events.records import Entry, Fact
from projections.secrets import leave_out
from projections.state.campaign import Campaign
from projections.story import counted
from projections.views.diff import Difference, differences
from rules.pace import paced
from rules.past import timed
from rules.past.changes import AnyChange, ChangeDice, Step
from rules.past.recorded_dice import Holders
from rules.past.redo import OnConflict, Redo
from rules.past.secrets import touched


class Overtaken(Problem):
    """Something landed while this one was being worked out. Working it out again is safe."""

    def __init__(self) -> None:
        super().__init__(409, "overtaken", "The branch keeps being changed by someone else. Try again.")


@dataclass
class PendingRedo:
    """The history that is to follow seq `to` of `history`. `redo` puts it in `packed`.

    With `expect`, a preview's digest, it is stored only if its consequences are the ones that were shown.
    `vet` may refuse what the redo has come to, and is asked again whenever play is taken in.
    Without `play_may_follow`, play that arrives meanwhile belongs before its end, and overtakes it.

    It is worked out on what its caller can see. On a branch that they run, it is stored like that, and the
    branch goes on without the rest. Elsewhere, the same changes are stored as `whole` makes them,
    with every secret.
    """

    tracker: Tracker
    history: SeenHistory
    to: int
    redo: Redo
    packed: PackedEntries
    on_conflict: OnConflict = "skip"
    expect: str | None = None
    play_may_follow: bool = True
    vet: Callable[[Redo], None] = lambda _: None
    timed_inserts: Sequence[str] = ()
    whole: Callable[[], "PendingRedo"] | None = None
    _differences: list[Difference] | None = field(default=None, init=False)

    @property
    def head(self) -> int:
        """How far the branch had got when play was last taken in."""
        return self.history.head

    @property
    def state(self) -> Campaign:
        """What it leads to, as its caller may see it."""
        return self.history.sight.state(self.redo.campaign, self.head + 1)

    def differences(self) -> list[Difference]:
        """Between the state at the head and the redo's. They are kept until play moves the head."""
        if self._differences is None:
            now = self.history.sight.state(self.tracker.states.at(self.history), self.head)
            self._differences = differences(now, self.state)
        return self._differences

    def secret_actions(self) -> list[str]:
        """Those whose old or new outcome has a secret that its caller knows, and that is not yet out."""
        now = self.history.sight.state(self.tracker.states.at(self.history), self.head)
        if not (kept := now.secrets.keys() | self.state.secrets.keys()):
            return []
        entries = filter(None, chain.from_iterable(self.redo.held()))
        ids = (each.id for each in entries for fact in each.facts if fact.secret and fact.secret.id in kept)
        return list(dict.fromkeys(ids))

    def get_ready(self) -> None:
        """Do all that needs no lock, so that under it only what has been played since is left to do."""
        self._catch_up()
        self.check()
        self.differences()

    def _catch_up(self) -> None:
        """Take in the actions that have been played since the redo began."""
        now = self.tracker.history(self.history.branch)
        if now.head == self.history.head:
            return
        if now.rewound_since(self.history.head) or not self.play_may_follow:
            raise Overtaken
        now = SeenHistory(Sight(self.tracker, now.branch, self.history.sight.caller))
        played = timed.keep_ends(now.entries(self.history.head), dict.fromkeys(self.timed_inserts, True))
        timed.settle(steps := [Step.of(entry) for entry in played])
        self.redo.run(steps)
        self.history, self._differences = now, None

    def check(self) -> None:
        """Refuse consequences that the caller has not accepted, or may not bring about."""
        self.vet(self.redo)
        if self.expect is not None and self.expect != self.redo.consequences.as_digest():
            detail = "This would no longer do what its preview showed. Look at it again."
            raise Problem(409, "preview_stale", detail)
        if (skipped := self.redo.consequences.skipped) and self.on_conflict == "refuse":
            detail = (
                f"This would leave out {counted(len(skipped), 'action')} that could no longer happen. "
                "Choose to skip what conflicts, or to force it to stand as it was played."
            )
            raise Problem(409, "would_skip", detail, skipped=msgspec.to_builtins(skipped))

    def append(self, caller: Caller, rewound: TimelineRewound | None) -> int:
        """Rewind the branch and append the new history in one transaction. Gives the new head.

        One that only adds to the end needs no rewind.
        """
        with self.tracker.db.write():
            self._catch_up()
            self.check()
            if self.whole and self.history.sight.has_secrets:
                whole = self.whole()
                return whole.append(caller, rewound and msgspec.structs.replace(rewound, to=whole.to))
            tracker, branch = self.tracker, self.history.branch
            assert rewound or self.to == self.head
            without = self.history.sight.unknown_from(self.to)
            if not rewound:
                return self.store_on(branches.go_on_without(tracker, caller, branch, without))
            rewound, secrets = touched(rewound, self.redo.held())
            fact = Fact(msgspec.structs.replace(rewound, without=without), self.history.at(self.to).clock)
            rewind = Entry(tracker.new_action_id(), caller.name, tracker.now(), (fact,), secrets=secrets)
            return self.store_on(branch, rewind)

    def store_on(self, branch: Branch, *first: Entry) -> int:
        """Add the new history after `first`, on a branch that nobody else can write. Gives the new head."""
        revised = [entry for _, entry in self.redo.held()]
        parts = self.packed.parts(branch.head, branch.hash, first=first, revised=revised)
        head = append_stored(self.tracker.db, branch, paced(parts))
        with self.tracker.db.write():
            self.tracker.states.moved_on(branch.key, branch.head, head, self.redo.campaign)
        return head


def rework(
    tracker: Tracker,
    caller: Caller,
    branch: Branch,
    changes: Sequence[AnyChange],
    *,
    ask: bool = False,
    on_conflict: OnConflict = "skip",
    expect: str | None = None,
    new_dice: Sequence[ChangeDice] = (),
    actor: str | None = None,
    approved_by: str | None = None,
) -> PendingRedo:
    """Apply changes to a branch's history, and decide again all that follows the first.

    What is inserted is entered as the caller's, or as that of an `actor` who asked for it.
    """
    history = SeenHistory(Sight(tracker, branch, caller))
    plan = plan_changes(history, BranchReader(tracker, branch, caller), changes)
    packed = PackedEntries()
    redo = Redo(
        start_of(tracker, history, plan.to),
        tracker.chance,
        packed.add,
        ask=ask,
        force=on_conflict == "force",
        new_dice=new_dice,
        earlier=holders(history, plan.to),
        actor=actor or caller.name,
        approved_by=approved_by,
        now=tracker.now(),
    )
    redo.run(plan)
    work = PendingRedo(
        tracker, history, plan.to, redo, packed, on_conflict, expect=expect, timed_inserts=plan.timed
    )
    if not caller.runs(branch):
        work.whole = lambda: rework(
            tracker,
            replace(caller, role=Role.GM),
            work.history.branch,
            changes,
            new_dice=redo.consequences.new_dice,
            actor=actor,
            approved_by=approved_by,
        )
    return work


def start_of(tracker: Tracker, history: SeenHistory, seq: int) -> Campaign:
    """The state that a redo begins from."""
    state, without = tracker.states.at(history, seq), history.sight.unknown_from(seq)
    return leave_out(state.draft(), without) if without else state


def store_ahead(caller: Caller, work: PendingRedo) -> Branch | None:
    """Store a long what-if a part at a time, between others' writes. It is hidden until it is opened."""
    if not work.packed.is_long:
        return None
    work.check()
    tracker = work.tracker
    with tracker.db.write():
        branch = branches.fork(tracker, caller, work.history.branch, tracker.new_action_id(), at=work.to)
        BRANCHES.update(tracker.db, branch.key, hidden=True)
    work.store_on(branch)
    return branch


def open_what_if(caller: Caller, work: PendingRedo, id: str | None, stored: Branch | None = None) -> Branch:
    """Store a rework as a new branch, which holds only what follows the change."""
    work.check()
    tracker, parent = work.tracker, work.history.branch
    with tracker.db.write():
        id = branches.new_id(tracker, parent.campaign, id, "what-if")
        if branch := stored:
            BRANCHES.update(tracker.db, branch.key, id=id, hidden=False)
        else:
            work.store_on(branch := branches.fork(tracker, caller, parent, id, at=work.to))
        return tracker.history(branch).branch


def holders(history: SeenHistory, at: int) -> Holders:
    def holding(origin: str) -> Iterable[Entry]:
        found = map(history.entry_from, history.standing([tags.holding(origin)], at=at))
        return filter(None, map(history.seen, found))

    return holding
