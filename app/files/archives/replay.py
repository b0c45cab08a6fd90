"""One branch of an archive, folded as it is read. Anyone can make hashes that fit, so nothing is trusted."""

from itertools import islice

from app.files.archives.lines import BranchLine
from app.files.archives.reading import Lines
from app.services.tracker import Tracker
from events.base import NewerRelease
from events.campaign.course import CampaignStarted
from events.log.branches import Branch, append_rows
from events.log.errors import DamagedEvent
from events.log.stored import START, Logged, Stored
from events.past import TimelineRewound
from projections.fold import evolve
from projections.story import tell

_EVENTS_A_WRITE = 2000


class BranchCheck:
    def __init__(self, scratch: Tracker, branch: Branch, line: BranchLine, lines: Lines) -> None:
        self._scratch = scratch
        self._branch = branch
        self._head = line.head
        self._lines = lines
        self._state = scratch.states.at(scratch.history(branch)).draft()
        self._hash = branch.hash
        self._action = ""
        self._action_ends = self._saved = branch.forked_at
        self._rows: list[Stored] = []
        self._events: list[Logged] = []

    def run(self) -> None:
        seqs = iter(range(self._branch.forked_at + 1, self._head + 1))
        while batch := list(islice(seqs, _EVENTS_A_WRITE)):
            with self._scratch.db.write():
                for seq in batch:
                    self._take(self._lines.event(seq, self._hash))
                self._flush()

    def _take(self, row: Stored) -> None:
        try:
            logged = row.read()
        except NewerRelease as error:
            raise self._lines.fault(str(error), "newer_release") from None
        except (DamagedEvent, RecursionError):
            raise self._lines.fault(f"It is not a well-formed {row.type} event.") from None
        self._check_place(logged)
        self._lines.require_time(logged.envelope.recorded_at)
        if isinstance(logged.event, TimelineRewound):
            self._rewind(logged.event.to)
        try:
            evolve(self._state, (logged.event,))
            tell(logged.fact)
        except Exception as error:  # A fold may fail in any way on an event that no rule could have made.
            raise self._impossible(f"{type(error).__name__}: {str(error)[:100]}") from None
        if self._state.clock != row.clock:
            raise self._impossible(f"the clock stands at minute {self._state.clock}")
        self._hash = row.hash
        self._rows.append(row)
        self._events.append(logged)
        every = self._scratch.states.projection.every
        if row.seq == self._head or (
            row.seq == self._action_ends and row.seq // every > self._saved // every
        ):
            self._snapshot(row.seq)

    def _check_place(self, logged: Logged) -> None:
        """Events come in whole actions, each headed by its request."""
        envelope, rewind = logged.envelope, isinstance(logged.event, TimelineRewound)
        if (logged.seq == START) != isinstance(logged.event, CampaignStarted):
            raise self._impossible("a campaign starts at its first event, and only there")
        if logged.seq <= self._action_ends:
            if envelope.size or envelope.record or rewind or envelope.action != self._action:
                raise self._impossible("the action before it is not complete")
            return
        self._action, self._action_ends = envelope.action, logged.seq + envelope.size - 1
        if rewind:
            whole = envelope.size == 1 and envelope.record is None
        else:
            whole = envelope.record is not None and isinstance(envelope.record.request.get("type"), str)
        if not whole or not logged.seq <= self._action_ends <= self._head:
            raise self._impossible("it does not begin a whole action")

    def _rewind(self, to: int) -> None:
        self._flush()
        history = self._scratch.history(self._branch)
        if not (START <= to <= history.head and history.ends_action(to)):
            raise self._impossible(f"event {to} is not the end of an earlier action")
        self._state = self._scratch.states.at(history, to).draft()

    def _snapshot(self, seq: int) -> None:
        states, key = self._scratch.states, self._branch.key
        try:
            snapshot = states.snapshot_of(key, seq, self._state.draft())
        except (OverflowError, TypeError):
            snapshot = b""
        # Reading it back checks the type of everything that the events have put into the state.
        if states.opened(key, snapshot) is None:
            raise self._impossible(f"it, or an event since {self._saved}, leaves a state that cannot be kept")
        states.save(key, seq, snapshot)
        self._saved = seq

    def _flush(self) -> None:
        if self._rows:
            append_rows(self._scratch.db, self._branch.key, self._rows, self._events)
            self._rows, self._events = [], []

    def _impossible(self, why: str) -> Exception:
        return self._lines.fault(f"Its event cannot have happened there ({why}).")
