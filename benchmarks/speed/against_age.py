"""The same work on a young campaign and on an old one, each in a file of its own."""

import random
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path

from app.services import branches, play
from app.services.redoing import rework
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from benchmarks.speed.season import grow
from benchmarks.speed.timing import costs, row, side_by_side
from events.log.branches import Branch
from events.past import TimelineRewound
from rules.past.changes import Drop

ROUNDS, EACH = 9, 100


class Aged:
    def __init__(self, tracker: Tracker, branch: Branch) -> None:
        self.tracker, self.branch = tracker, branch
        self.rng = random.Random(6)
        self.forks = count()
        self.survivors = [
            each.id for each in tracker.states.at(tracker.history(branch)).survivors.values() if each.standing
        ]

    def action(self) -> str:
        request = {"type": "survivor.bite", "survivor": self.rng.choice(self.survivors)}
        return play.play(self.tracker, OWNER, self.branch, [request]).entries[0].id

    def past_state(self) -> None:
        self.tracker.states.forget()
        self.tracker.states.at(self.tracker.history(self.branch), self.rng.randint(1, self.branch.head))

    def fork(self) -> None:
        branches.fork(
            self.tracker, OWNER, self.tracker.history(self.branch).branch, f"fork-{next(self.forks)}"
        )

    def action_and_undo(self) -> None:
        changes = [Drop(self.action())]
        work = rework(self.tracker, OWNER, self.tracker.history(self.branch).branch, changes)
        work.append(OWNER, TimelineRewound(work.to))


def run(folder: Path, scale: float) -> None:
    sizes = 10_000, max(10_000, int(1_000_000 * scale))
    with closing(Tracker(folder / "young.db")) as young, closing(Tracker(folder / "old.db")) as old:
        rivals = [
            Aged(tracker, grow(tracker, "club", size)[0])
            for tracker, size in zip((young, old), sizes, strict=True)
        ]
        works: dict[str, Callable[[Aged], object]] = {
            "a past state": Aged.past_state,
            "a fork": Aged.fork,
            "an action": Aged.action,
            "an action and its undo": Aged.action_and_undo,
        }
        for name, work in works.items():
            early, late = side_by_side(ROUNDS, *(partial(work, rival) for rival in rivals), each=EACH)
            costs(f"{name} at {sizes[1]:,} events", late, early, f"at {sizes[0]:,}:")
    row("the file", f"{(folder / 'old.db').stat().st_size / 1e6:,.0f} MB")
