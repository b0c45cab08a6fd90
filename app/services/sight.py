"""Who may know which secret. Nothing is looked up until a secret is met."""

from collections.abc import Iterable
from functools import cached_property

from app.services.tokens import Caller, Role
from app.services.tracker import Tracker
from events.log import tags
from events.log.branches import MAIN, Branch, branch_at, branches
from events.log.history import History
from events.log.stored import Logged
from events.past import TimelineRewound
from events.records import Secret
from events.secrets import GM_ONLY, UNSEEN, SecretRevealed
from projections.secrets import leave_out
from projections.state.campaign import Campaign


class Sight:
    """One caller's, on one branch. Who plays a survivor, and what has been revealed, are read on main.

    `known_at` is a seq of the branch: a later reveal does not count. With None, every one that stands does.
    """

    def __init__(self, tracker: Tracker, branch: Branch, caller: Caller) -> None:
        self.caller, self._tracker, self._branch = caller, tracker, branch
        self.history = History(tracker.db, branch)
        self.sees_all = caller.role >= Role.GM and branch.parent is None

    def hidden(self, logged: Logged, known_at: int | None = None) -> list[Secret]:
        """Those of the secrets that an event's action touches which the caller may not know."""
        seq, envelope = logged.seq, logged.envelope
        return [each for each in envelope.secrets if self._hides(each, seq, envelope.actor, known_at)]

    def state(self, state: Campaign, seq: int, known_at: int | None = None) -> Campaign:
        """The state at a seq, without what the caller may not know. A note leaves only its id in a state."""
        if not state.secrets:
            return state
        shown = (each for each in state.secrets.values() if each.to is None)
        ids = [each.id for each in shown if self._hides(each, seq, None, known_at)]
        return leave_out(state.draft(), ids) if ids else state

    def hides(self, secret: Secret, seq: int, known_at: int | None = None) -> bool:
        return self._hides(secret, seq, None, known_at)

    def is_public(self, secret: Secret, known_at: int | None = None) -> bool:
        if secret in (GM_ONLY, UNSEEN):
            return False
        at = known_at if known_at is not None and known_at <= self._shared else self._main.head
        seqs = (seq for seq in self._reveals.get(secret.id, ()) if seq <= at)
        return any(self._main.spans(seq - 1, at)[0].first == seq for seq in seqs)

    def unknown_from(self, seq: int) -> tuple[str, ...]:
        """The ids that a history which goes on from a seq must leave out, to be the caller's own."""
        if self.sees_all or not self.has_secrets:
            return ()
        marked = (
            each for at in {seq, self.history.head} for each in self.history.standing([tags.SECRET], at=at)
        )
        ids = {secret.id for each in marked for secret in self.hidden(each)} | self.left_out.keys()
        gone = {id for id, since in self.left_out.items() if since <= seq}
        held = self._tracker.states.at(self.history, seq).secrets
        # A GM may have written notes again since they were left out.
        if GM_ONLY.id in held and self.hides(GM_ONLY, seq):
            gone.discard(GM_ONLY.id)
        return tuple(sorted(ids - gone - {UNSEEN.id}))

    def sees_branch(self) -> bool:
        """Not one that was made in the knowledge of an infection, or tells of one, that they do not know."""
        if self._branch.parent is None or self.caller.role >= Role.GM:
            return True
        if not (self.has_secrets or _has_secrets(self._main)):
            return True
        *_, root = self._lineage()
        states = (self._tracker.states.at(self._main, seq) for seq in (root.forked_at, root.base))
        known = [
            (each, 0) for state in states for each in state.secrets.values() if each.id not in self.left_out
        ]
        told = self.history.tagged([tags.of_type(SecretRevealed.TYPE)], after=self._shared)
        known += [(each.envelope.secret, each.seq) for each in told if each.envelope.secret]
        return not any(
            secret.survivor and seq >= self.left_out.get(secret.id, 0) and self.hides(secret, seq)
            for secret, seq in known
        )

    def key(self, known_at: int | None) -> str:
        """Equal for those who are shown the same of the same events."""
        if self.sees_all or not self.has_secrets:
            return ""
        caller = self.caller
        return f"{caller.role} {caller.name} {known_at} {self._main.branch.hash} {self._branch.key}"

    @cached_property
    def has_secrets(self) -> bool:
        return _has_secrets(self.history)

    @cached_property
    def left_out(self) -> dict[str, int]:
        """The secrets that the branch is without, for everyone, each with the seq that left it out."""
        found: dict[str, int] = {}
        for each in self.history.tagged([tags.of_type(TimelineRewound.TYPE)], after=self._shared):
            assert isinstance(each.event, TimelineRewound)
            found = dict.fromkeys(each.event.without, each.seq) | found
        return found

    def _hides(self, secret: Secret, seq: int, author: str | None, known_at: int | None) -> bool:
        if secret == UNSEEN or (self._branch.parent is not None and seq < self.left_out.get(secret.id, 0)):
            return True
        if self.caller.role >= Role.GM or self._is_theirs(secret, seq, author):
            return False
        return not self.is_public(secret, known_at)

    def _is_theirs(self, secret: Secret, seq: int, author: str | None) -> bool:
        caller = self.caller
        if caller.role is not Role.PLAYER:
            return False
        if secret.to is not None:
            return any(caller.goes_by(name, min(seq, self._shared)) for name in (author, *secret.to))
        if secret.survivor is None:
            return False
        survivor = self._tracker.states.at(self._main).survivors.get(secret.survivor)
        if survivor and survivor.player == caller.name:
            return True
        return seq > self._own_after and self._is_imagined(secret)

    def _is_imagined(self, secret: Secret) -> bool:
        """Whether the caller's own play or what-if dealt the bite, on a branch that is theirs."""
        first = next(self.history.tagged([tags.of_secret(secret.id)], after=int(self._own_after)), None)
        return first is None or bool(first.envelope.redo_of) or first.envelope.actor == self.caller.name

    @cached_property
    def _own_after(self) -> float:
        after = float("inf")
        for branch in self._lineage():
            if not self.caller.runs(branch):
                break
            after = min(after, branch.forked_at)
        return after

    def _lineage(self) -> Iterable[Branch]:
        """The branch and its ancestors, short of main."""
        branch = self._branch
        while branch.parent is not None:
            yield branch
            branch = branch_at(self._tracker.db, branch.parent)

    @cached_property
    def _main(self) -> History:
        if self._branch.parent is None:
            return self.history
        [main] = branches(self._tracker.db, "campaign = ? AND id = ?", self._branch.campaign, MAIN)
        return History(self._tracker.db, main)

    @cached_property
    def _shared(self) -> int:
        """The last seq that is main's own event."""
        return self.history.pieces(1, self.history.head)[0][2]

    @cached_property
    def _reveals(self) -> dict[str, list[int]]:
        """By secret, the seqs on main that have revealed it, standing or not."""
        found: dict[str, list[int]] = {}
        for each in self._main.tagged([tags.of_type(SecretRevealed.TYPE)]):
            assert isinstance(each.event, SecretRevealed)
            found.setdefault(each.event.secret.id, []).append(each.seq)
        return found


def _has_secrets(history: History) -> bool:
    return next(history.tagged([tags.SECRET]), None) is not None
