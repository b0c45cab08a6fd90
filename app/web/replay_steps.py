"""The places on the replay's slider: steps from 1, each an event."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

from app.services.branch_reader import BranchReader
from app.web.passages import is_story
from events.log.stored import Logged
from events.records import Entry, Roll

_MOST_PASSED_OVER = 200


class ReplaySteps:
    """The campaign, or one battle."""

    def __init__(self, reader: BranchReader, battle: str | None) -> None:
        self._reader = reader
        if battle:
            self._runs = [range(each.seq, each.seq + 1) for each in reader.events(battle=battle)]
        else:
            self._runs = reader.seqs()
        self._before = [0, *accumulate(map(len, self._runs))]
        self.length = self._before[-1]

    def seq_at(self, step: int) -> int:
        index = bisect_right(self._before, step - 1) - 1
        return self._runs[index][step - 1 - self._before[index]]

    def event_at(self, step: int) -> Logged:
        return self._reader.event(self.seq_at(step))

    def tells(self, step: int) -> bool:
        return is_story(self.event_at(step))

    def runs(self, first: int, last: int) -> list[tuple[int, int]]:
        """The seqs from one step to another, as the first of each run and its length."""
        low, high = self.seq_at(first), self.seq_at(last) + 1
        cut = (range(max(low, run.start), min(high, run.stop)) for run in self._runs)
        return [(run.start, len(run)) for run in cut if run]

    def step_for(self, seq: int) -> int:
        """Where a link leads. An action may open with bookkeeping, and is then shown from its first line."""
        step = self.step_of(seq)
        if not self.tells(step):
            action = self.event_at(step).envelope.action
            for each in self.after(step, 1):
                if each.envelope.action == action:
                    return self.step_of(each.seq)
        return step

    def step_of(self, seq: int) -> int:
        """The step of an event, or of the nearest one before it."""
        index = bisect_right(self._runs, seq, key=lambda run: run.start) - 1
        return 1 if index < 0 else self._before[index] + bisect_right(self._runs[index], seq)

    def up_to(self, step: int, most: int) -> list[Logged]:
        """The last few events of the story at a step, oldest first."""
        return list(islice(self._story(range(step, 0, -1)), most))[::-1]

    def after(self, step: int, most: int) -> list[Logged]:
        return list(islice(self._story(range(step + 1, self.length + 1)), most))

    def _story(self, steps: range) -> Iterator[Logged]:
        return filter(is_story, map(self.event_at, steps[:_MOST_PASSED_OVER]))


@dataclass(frozen=True)
class ShownRoll:
    """`earlier` are the action's faces of the same name before these. A change of one die repeats them."""

    roll: Roll
    action: str
    earlier: tuple[int, ...]
    whose: str | None


def dice_of(entry: Entry) -> dict[int, list[ShownRoll]]:
    """An action's rolls, by the seq of the event that they led to."""
    seen: dict[str, tuple[int, ...]] = {}
    found: dict[int, list[ShownRoll]] = {}
    for seq, fact in enumerate(entry.facts, entry.first_seq):
        for roll in fact.rolls:
            whose = fact.names.get(roll.name.partition(":")[2])
            found.setdefault(seq, []).append(ShownRoll(roll, entry.id, seen.get(roll.name, ()), whose))
            seen[roll.name] = seen.get(roll.name, ()) + roll.faces
    return found
