"""A campaign's battles and nights, or a battle's turns, found through the index."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import merge
from itertools import pairwise
from typing import Literal

from app.services.branch_reader import BranchReader
from app.web.replay_steps import ReplaySteps
from events.battles import BattleEnded, BattleStarted, TurnStarted
from projections.story import day_of


@dataclass(frozen=True)
class ReplayChapter:
    """A run of the replay's steps. It has the same `key` on every branch. `label` fits a narrow place."""

    key: str
    kind: Literal["battle", "turn", "night"]
    title: str
    label: str
    clock: int
    first: int
    battle: str | None = None
    length: int = 0

    @property
    def last(self) -> int:
        return self.first + self.length - 1


def chapters(reader: BranchReader, steps: ReplaySteps, battle: str | None) -> list[ReplayChapter]:
    if not steps.length:
        return []
    opened = _turns(reader, steps, battle) if battle else _battles_and_nights(reader, steps)
    end = ReplayChapter("", "night", "", "", reader.event(reader.seq).clock, steps.length + 1)
    found: list[ReplayChapter] = []
    for chapter, following in pairwise([*opened, end]):
        length, title = following.first - chapter.first, chapter.title
        days = day_of(chapter.clock), day_of(following.clock)
        title = title or (
            f"Night of day {days[0]}" if days[1] - days[0] < 2 else "Days {} to {}".format(*days)
        )
        # A correction between two battles is an event, but makes no night.
        if found and length == 1 and not steps.tells(chapter.first):
            found[-1] = replace(found[-1], length=found[-1].length + 1)
        elif length:
            found.append(replace(chapter, title=title, length=length))
    return found


def _turns(reader: BranchReader, steps: ReplaySteps, battle: str) -> Iterator[ReplayChapter]:
    yield ReplayChapter("1", "turn", "Turn 1", "1", steps.event_at(1).clock, 1, battle)
    # A further game announces its first turn, after the setting up.
    for each in reader.events(TurnStarted, battle=battle):
        if isinstance(each.event, TurnStarted) and each.event.turn > 1:
            turn = str(each.event.turn)
            yield ReplayChapter(
                turn, "turn", f"Turn {turn}", turn, each.clock, steps.step_of(each.seq), battle
            )


def _battles_and_nights(reader: BranchReader, steps: ReplaySteps) -> Iterator[ReplayChapter]:
    """Where battles overlap, a chapter lasts until the next begins, and night falls when all are over."""
    yield ReplayChapter("", "night", "The beginning", "", 0, 1)
    begun = ended = 0
    for each in merge(reader.events(BattleStarted), reader.events(BattleEnded), key=lambda each: each.seq):
        event, step = each.event, steps.step_of(each.seq)
        if isinstance(event, BattleStarted):
            begun += 1
            yield ReplayChapter(
                event.battle, "battle", event.name, str(begun), each.clock, step, event.battle
            )
        elif isinstance(event, BattleEnded) and (ended := ended + 1) == begun:
            yield ReplayChapter(f"after {event.battle}", "night", "", "", each.clock, step + 1)


def interleaved(ours: list[ReplayChapter], theirs: list[ReplayChapter]) -> list[ReplayChapter]:
    """The chapters of two branches in one order. One that both have is ours, at the greater length."""
    lengths = {each.key: each.length for each in theirs}
    places = {each.key: index for index, each in enumerate(theirs)}
    shared = {each.key for each in ours} & set(places)
    waiting = [each for each in reversed(theirs) if each.key not in shared]
    found = []
    for chapter in ours:
        while waiting and (
            places[waiting[-1].key] < places[chapter.key]
            if chapter.key in shared
            else waiting[-1].clock < chapter.clock
        ):
            found.append(waiting.pop())
        found.append(replace(chapter, length=max(chapter.length, lengths.get(chapter.key, 0))))
    return found + waiting[::-1]
