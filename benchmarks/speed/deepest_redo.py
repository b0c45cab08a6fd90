"""A what-if at the limit of a redo: its time and its memory."""

import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path

from app.services.planning import MAX_REDONE_EVENTS
from app.services.redoing import open_what_if, rework
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from benchmarks.speed.season import A_RECRUIT, grow
from benchmarks.speed.timing import peak_memory, row
from events.log.branches import Branch
from rules.past.changes import Insert


def run(folder: Path, scale: float) -> None:
    with closing(Tracker(path := folder / "deep.db")) as tracker:
        # It overshoots by a few actions.
        branch, _ = grow(tracker, "club", int((MAX_REDONE_EVENTS - 1000) * scale))
    # A process of its own, so that the memory is the redo's.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(_what_if, path, branch).result()


def _what_if(path: Path, branch: Branch) -> None:
    with closing(Tracker(path)) as tracker:
        first = next(tracker.history(branch).entries(1))
        before, start = peak_memory(), time.perf_counter()
        work = rework(tracker, OWNER, branch, [Insert(A_RECRUIT, first.id)])
        decided = time.perf_counter()
        open_what_if(OWNER, work, None)
        end = time.perf_counter()
    storing = f"{end - decided:.1f} s of it storing"
    row(f"a what-if over {branch.head:,} events", f"{end - start:.1f} s", "", storing)
    row("the process's peak memory", f"{peak_memory():.0f} MB", f"before it {before:.0f} MB")
