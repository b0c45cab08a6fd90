"""A stretch of history that can be scrubbed: steps from 1, each an event."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

from app.web.passages import is_story
from events.log import tags
from events.log.history import History
from events.log.stored import Logged
from events.log.timeline import Span
from events.records import Entry, Roll

_MOST_PASSED_OVER = 200


class ReplayedStory:
    """The campaign, or one battle, as it stood at the seq `pin`."""

    def __init__(self, history: History, pin: int, battle: str | None) -> None:
        self._history = history
        if battle:
            self._spans = [
                Span(each.seq, each.seq) for each in history.standing([tags.in_battle(battle)], at=pin)
            ]
        else:
            self._spans = history.spans(0, pin)
        self._before = [0, *accumulate(last - first + 1 for first, last in self._spans)]
        self.length = self._before[-1]

    def seq_at(self, step: int) -> int:
        index = bisect_right(self._before, step - 1) - 1
        return self._spans[index].first + step - 1 - self._before[index]

    def step_of(self, seq: int) -> int:
        """The step of an event, or of the nearest one before it."""
        index = bisect_right(self._spans, seq, key=lambda span: span.first) - 1
        if index < 0:
            return 1
        first, last = self._spans[index]
        return self._before[index] + min(seq, last) - first + 1

    def up_to(self, step: int, most: int) -> list[Logged]:
        """The last few events of the story at a step, oldest first."""
        return list(islice(self._story(range(step, 0, -1)), most))[::-1]

    def after(self, step: int, most: int) -> list[Logged]:
        return list(islice(self._story(range(step + 1, self.length + 1)), most))

    def _story(self, steps: range) -> Iterator[Logged]:
        return filter(is_story, (self._history.at(self.seq_at(step)) for step in steps[:_MOST_PASSED_OVER]))


@dataclass(frozen=True)
class ShownRoll:
    """`earlier` are the action's faces of the same name before these. A change of one die repeats them."""

    roll: Roll
    action: str
    earlier: tuple[int, ...]


def dice_of(entry: Entry) -> dict[int, list[ShownRoll]]:
    """An action's rolls, by the seq of the event that they led to."""
    seen: dict[str, tuple[int, ...]] = {}
    found: dict[int, list[ShownRoll]] = {}
    for seq, fact in enumerate(entry.facts, entry.first_seq):
        for roll in fact.rolls:
            found.setdefault(seq, []).append(ShownRoll(roll, entry.id, seen.get(roll.name, ())))
            seen[roll.name] = seen.get(roll.name, ()) + roll.faces
    return found
