"""What keeping the past costs: in the file, in memory, and to play again."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

from app.services.redoing import open_what_if, rework
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from benchmarks.club.everyday import fetch, signed_in
from benchmarks.club.games import CAMPAIGN, main_of
from benchmarks.speed.season import A_RECRUIT
from benchmarks.speed.timing import peak_memory, row
from events.records import Request
from rules.past.changes import Insert

PAST_STATES = 60
A_NOTE: Request = {"type": "note", "text": "What if?"}

Figure = tuple[float, str]
"""What the ratio is of, and the table's cell."""


def run(clubs: list[Path]) -> None:
    measures: dict[str, Callable[[Tracker], Figure]] = {
        "survivors, groups and events": _size,
        "snapshots, of the file": _snapshots,
        "a past state": _past_state,
        f"memory after {PAST_STATES} past states": _memory,
        "a what-if from the first action: a note": partial(_what_if, A_NOTE),
        "the same: one more mouth to feed": partial(_what_if, A_RECRUIT),
    }
    # A process for each figure, so that the memory is its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, measure in measures.items():
            young, old = (pool.submit(_measured, measure, path).result() for path in clubs)
            row(name, young[1], old[1], f"{old[0] / young[0]:.1f}")


def _measured(measure: Callable[[Tracker], Figure], path: Path) -> Figure:
    with closing(Tracker(path)) as tracker:
        return measure(tracker)


def _size(tracker: Tracker) -> Figure:
    state = tracker.states.at(history := main_of(tracker))
    return history.head, f"{len(state.survivors):,}, {len(state.zombies):,} and {history.head:,}"


def _snapshots(tracker: Tracker) -> Figure:
    [(stored, in_use)] = tracker.db.rows(
        "SELECT (SELECT sum(length(state)) FROM snapshots), (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return stored, f"{stored / 1e6:.1f} of {in_use / 1e6:.1f} MB, {stored / in_use:.0%}"


def _seqs(tracker: Tracker) -> list[int]:
    return random.Random(4).sample(range(1, main_of(tracker).head), PAST_STATES)


def _past_state(tracker: Tracker) -> Figure:
    """The mean, from a cold start."""
    history, seqs, start = main_of(tracker), _seqs(tracker), time.perf_counter()
    for seq in seqs:
        tracker.states.at(history, seq)
    seconds = (time.perf_counter() - start) / len(seqs)
    return seconds, f"{seconds * 1000:.1f} ms"


def _memory(tracker: Tracker) -> Figure:
    client = signed_in(tracker)
    for seq in _seqs(tracker):
        fetch(client, f"/api/v1/campaigns/{CAMPAIGN}/branches/main/state?at={seq}")
    return (size := peak_memory()), f"{size:.0f} MB"


def _what_if(request: Request, tracker: Tracker) -> Figure:
    history = main_of(tracker)
    _, first = islice(history.entries(), 2)
    changes, start = [Insert(request, first.id)], time.perf_counter()
    open_what_if(OWNER, rework(tracker, OWNER, history.branch, changes), None)
    return (seconds := time.perf_counter() - start), f"{seconds:.2f} s, {peak_memory():.0f} MB"
