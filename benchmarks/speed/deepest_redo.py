"""Redos at their limit: their time and their memory."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from app.services import adoption
from app.services.planning import MAX_REDONE_EVENTS
from app.services.redoing import open_what_if, rework
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from benchmarks.speed.season import A_RECRUIT, grow
from benchmarks.speed.timing import peak_memory, row
from events.log.branches import Branch, branches
from events.past import TimelineRewound
from rules.past.changes import Insert, TakeBack

Store = Callable[[], object]
Work = Callable[[Tracker, Branch], Store]


def run(folder: Path, scale: float) -> None:
    with closing(Tracker(path := folder / "deep.db")) as tracker:
        # It overshoots by a few actions, and the what-if may be longer.
        branch, _ = grow(tracker, "club", int((MAX_REDONE_EVENTS - 2000) * scale))
    # A process for each, so that the memory is its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, work in {
            "a what-if": _what_if,
            "adopting it": _adopt,
            "taking that back": _take_back,
        }.items():
            pool.submit(_measure, f"{name}, over {branch.head:,} events", work, path, branch).result()


def _measure(name: str, work: Work, path: Path, main: Branch) -> None:
    with closing(Tracker(path)) as tracker:
        start = time.perf_counter()
        store = work(tracker, main)
        decided = time.perf_counter()
        store()
        end = time.perf_counter()
    row(
        name,
        f"{end - start:.1f} s",
        f"{end - decided:.1f} s of it storing",
        f"{peak_memory():.0f} MB at most",
    )


def _what_if(tracker: Tracker, main: Branch) -> Store:
    first = next(tracker.history(main).entries(1))
    return partial(open_what_if, OWNER, rework(tracker, OWNER, main, [Insert(A_RECRUIT, first.id)]), "other")


def _adopt(tracker: Tracker, main: Branch) -> Store:
    [other] = branches(tracker.db, "parent = ?", main.key)
    work = adoption.prepare(tracker, OWNER, other, on_conflict="skip")
    return partial(adoption.adopt, OWNER, other, work, TimelineRewound(work.to, adopted=other.id))


def _take_back(tracker: Tracker, main: Branch) -> Store:
    work = rework(tracker, OWNER, tracker.history(main).branch, [TakeBack(main.head + 1)])
    return partial(work.append, OWNER, TimelineRewound(work.to))
