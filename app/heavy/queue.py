"""Who may wait for heavy work, whose turn it is, and the answers that are kept."""

import logging
import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from app.heavy.questions import answer
from app.heavy.worker import LOOK_EVERY, Worker
from app.problems import Busy, Problem
from app.services.tracker import Tracker

log = logging.getLogger(__name__)

WORKERS = 2
MAX_QUESTIONS = 12
MAX_QUESTIONS_EACH = 4
MAX_KEPT = 64 * 1024 * 1024
# What an answer costs to keep beyond its own bytes, roughly.
_OVERHEAD = 2048


@dataclass(frozen=True)
class Asker:
    id: str
    has_left: Callable[[], bool]


@dataclass(eq=False)
class _Work:
    tracker: Tracker
    asked: bytes
    key: Hashable | None
    owner: str
    waiting: list[str] = field(default_factory=list)
    done: threading.Event = field(default_factory=threading.Event)
    outcome: Any = None


class HeavyWork:
    """Whoever waits holds one of the server's threads, so only `places` may, and one asker has half at most.

    Without `processes` the same is done in a thread, which costs nothing to start and cannot be stopped.
    """

    def __init__(self, *, processes: bool = False, places: int = 6) -> None:
        self._processes, self._places = processes, places
        self._lock = threading.Lock()
        self._wanted: list[_Work] = []
        self._running: list[_Work] = []
        self._workers = [Worker() for _ in range(WORKERS)]
        self._idle = self._workers.copy()
        self._kept: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._kept_size = 0

    def ask(self, tracker: Tracker, asker: Asker, asked: bytes, key: Hashable | None = None) -> Any:
        """Wait for the answer to a packed question. All who give one `key` share one answer."""
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return _given(self._kept[key][0])
            work = self._join(_Work(tracker, asked, key, asker.id))
        try:
            while not work.done.wait(LOOK_EVERY):
                if asker.has_left():
                    raise _interrupted()
        finally:
            with self._lock:
                work.waiting.remove(asker.id)
                if not work.waiting and work in self._wanted:
                    self._wanted.remove(work)
        return _given(work.outcome)

    def newest(self, is_wanted: Callable[[Any], bool]) -> Any:
        """Of the kept answers whose keys are wanted, the one that was last given, or else None."""
        with self._lock:
            return next((_given(self._kept[key][0]) for key in reversed(self._kept) if is_wanted(key)), None)

    def close(self) -> None:
        for worker in self._workers:
            worker.end()

    def _join(self, new: _Work) -> _Work:
        same = (each for each in self._wanted if new.key is not None and each.key == new.key)
        work = next(same, new)
        owners = [each.owner for each in self._wanted] if work is new else []
        waiting = [id for each in self._wanted for id in each.waiting]
        if owners.count(new.owner) >= MAX_QUESTIONS_EACH or waiting.count(new.owner) >= self._places // 2:
            raise Busy(429, "too_many_requests", "Your other requests are still being worked on.")
        if len(owners) >= MAX_QUESTIONS or len(waiting) >= self._places:
            raise Busy(503, "busy", "The tracker has too much to work out just now.")
        work.waiting.append(new.owner)
        if work is new:
            self._wanted.append(work)
            self._hand_out()
        return work

    def _hand_out(self) -> None:
        """Nobody has two workers at once, so nobody waits behind one other person alone."""
        for work in self._wanted:
            if self._idle and all(each.owner != work.owner for each in self._running):
                self._running.append(work)
                threading.Thread(target=self._do, args=(work, self._idle.pop()), daemon=True).start()

    def _do(self, work: _Work, worker: Worker) -> None:
        try:
            if self._processes:
                reply = worker.answer(work.tracker, work.asked, lambda: bool(work.waiting))
            else:
                reply = answer(work.tracker, work.asked)
            work.outcome, size = pickle.loads(reply), len(reply)
        except Exception as error:
            if work.waiting:
                log.error("Heavy work was cut short. %s", error)
            work.outcome, size = _interrupted(), 0
        with self._lock:
            if work.key is not None and not (
                isinstance(work.outcome, Problem) and work.outcome.status >= 500
            ):
                self._keep(work.key, work.outcome, size + _OVERHEAD)
            if work in self._wanted:
                self._wanted.remove(work)
            self._running.remove(work)
            self._idle.append(worker)
            self._hand_out()
        work.done.set()

    def _keep(self, key: Hashable, outcome: Any, size: int) -> None:
        if size <= MAX_KEPT and key not in self._kept:
            self._kept[key] = outcome, size
            self._kept_size += size
        while self._kept_size > MAX_KEPT:
            self._kept_size -= self._kept.popitem(last=False)[1][1]


def _interrupted() -> Busy:
    return Busy(503, "busy", "The work was cut short.")


def _given(outcome: Any) -> Any:
    if isinstance(outcome, Problem):
        # A copy, or the one that is kept would gather every asker's traceback.
        raise copy(outcome)
    return outcome
