"""Keeping long writes out of the way of taps, with which they share one interpreter."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app.problems import Busy
from events.log.branches import Branch
from events.log.database import PATIENCE, Database
from events.log.errors import still_writing
from rules.pace import ON_PROGRESS, ON_STEP

# Work is not timed until it has taken this many steps, which few taps do.
FEW_STEPS = 8
# Seconds of processor: past the first, work is no tap, and past the second it needs a place.
BRIEF, LONG = 0.005, 0.05
PLACES, PLAYERS_PLACES, PLACES_EACH = 6, 4, 3
MAX_WAITING = 12
# Long work waits for taps this long at most, and then has a share of the time whatever comes.
GIVEN_WAY, OWN_SHARE = 0.2, 0.02
# What a tap needs to get from its socket to its route, or back.
ON_ITS_WAY = 0.004
# Those that have places take turns of this length, since a tap waits behind every thread that computes.
TURN = 0.02


class Stopwatch:
    """The processor time that this thread has spent since its first few steps."""

    def __init__(self) -> None:
        self._steps, self._began = 0, 0.0

    def step(self) -> float:
        self._steps += 1
        if self._steps < FEW_STEPS:
            return 0
        if self._steps == FEW_STEPS:
            self._began = time.thread_time()
        return time.thread_time() - self._began


class Traffic:
    """The writes that this process has in hand. `taps` has the threads of the brief ones."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.taps: set[int] = set()
        self.placed: list[Pace] = []
        self.lock = threading.Lock()
        self._expected_until = 0.0
        # The threads that hold a branch on which others play.
        self.in_the_way: list[int] = []
        self._branches: defaultdict[int, threading.RLock] = defaultdict(threading.RLock)
        self._waiting = threading.Semaphore(MAX_WAITING)

    def expect_tap(self) -> None:
        self._expected_until = time.monotonic() + ON_ITS_WAY

    def has_taps(self) -> bool:
        return bool(self.taps) or time.monotonic() < self._expected_until

    @contextmanager
    def holding(self, branch: Branch) -> Iterator[None]:
        """Keep this process's other writes off one branch. It is taken before the write lock."""
        with self.lock:
            held = self._branches[branch.key]
        if not held.acquire(blocking=False):
            self._wait_for(held, is_bounded=branch.owner is not None)
        holder = 0 if branch.owner else threading.get_ident()
        self.in_the_way.append(holder)
        try:
            yield
        finally:
            self.in_the_way.remove(holder)
            held.release()

    def _wait_for(self, held: "threading.RLock", *, is_bounded: bool) -> None:
        # Or a player could have every thread of the server wait for a branch of their own.
        if is_bounded and not self._waiting.acquire(blocking=False):
            raise Busy(503, "busy", "That what-if is still being worked on.")
        # Whoever holds it must not give way to this one.
        tap = self.taps & {threading.get_ident()}
        self.taps.difference_update(tap)
        got = held.acquire(timeout=PATIENCE)
        self.taps.update(tap)
        if is_bounded:
            self._waiting.release()
        if not got:
            raise still_writing()


class Pace:
    """Around one write. Once it proves long it gives way to taps, and needs one of the places."""

    def __init__(self, traffic: Traffic, asker: str, *, is_gm: bool) -> None:
        self.asker, self.is_gm = asker, is_gm
        self.done: float | None = None
        self._traffic, self._watch = traffic, Stopwatch()
        self._is_admitted, self._own_until = False, 0.0

    def __enter__(self) -> None:
        self._traffic.taps.add(threading.get_ident())
        self._outer = ON_STEP.set(self._step)
        self._outer_progress = ON_PROGRESS.set(lambda share: setattr(self, "done", share))

    def __exit__(self, *_: object) -> None:
        ON_STEP.reset(self._outer)
        ON_PROGRESS.reset(self._outer_progress)
        self._traffic.expect_tap()
        self.step_aside()
        if self._is_admitted:
            with self._traffic.lock:
                self._traffic.placed = [each for each in self._traffic.placed if each is not self]

    def admit(self, *, place: bool) -> None:
        """From here on it is not refused for being long."""
        if place and not self._is_admitted:
            with self._traffic.lock:
                placed = self._traffic.placed
                if sum(each.asker == self.asker for each in placed) >= PLACES_EACH:
                    raise Busy(429, "too_many_requests", "Your other changes are still being worked on.")
                players = sum(not each.is_gm for each in placed)
                if len(placed) >= PLACES or (not self.is_gm and players >= PLAYERS_PLACES):
                    raise Busy(503, "busy", "The tracker has too much to work out just now.")
                placed.append(self)
        self._is_admitted = True

    def step_aside(self) -> None:
        """It is no tap, so nothing gives way to it."""
        self._traffic.taps.discard(threading.get_ident())

    def _step(self) -> None:
        # Under the write lock, the taps are waiting for this very work.
        if (spent := self._watch.step()) < BRIEF or self._traffic.db.writing:
            return
        self.step_aside()
        if spent >= LONG:
            self.admit(place=True)
        if threading.get_ident() not in self._traffic.in_the_way:
            self._wait_for_turn()
        began = now = time.monotonic()
        while now > self._own_until and self._traffic.has_taps():
            time.sleep(0.002)
            if (now := time.monotonic()) > began + GIVEN_WAY:
                self._own_until = now + OWN_SHARE

    def _wait_for_turn(self) -> None:
        """Turns go by the clock, so that one which is blocked keeps nobody waiting for longer than that."""
        while self in (placed := self._traffic.placed):
            turn, gone = divmod(time.monotonic(), TURN)
            if placed[int(turn) % len(placed)] is self:
                return
            time.sleep(TURN - gone)


class TooLong(Exception):
    """What was begun under the write lock is no tap."""


def giving_up() -> Callable[[], None]:
    """For `at_each_step`."""
    watch = Stopwatch()

    def step() -> None:
        if watch.step() >= BRIEF:
            raise TooLong

    return step
