"""Laying chapters and lives out. Every `x` is a percentage of the width, so one drawing fits any screen."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from math import sqrt

from app.services.branch_reader import BranchReader
from app.web.replay_steps import ReplaySteps
from app.web.secrets import told_plainly
from app.web.timeline.chapters import ReplayChapter, chapters, interleaved
from app.web.timeline.lives import STAGES, Life, LifeEvent, lives

MAX_CHAPTERS = 72
"""About three dozen games with their nights. A longer story is drawn a part at a time."""

_LEAD_IN = 2
_HIGHLIGHTS = ("bitten", "dead", "turned")
_SETBACKS = ("dry", "downed")


@dataclass(frozen=True)
class Column:
    """`own` is the chapter as this branch has it, or None where only the other has."""

    chapter: ReplayChapter
    own: ReplayChapter | None
    last_seq: int | None
    x: float
    width: float


@dataclass(frozen=True)
class Pin:
    """A mark in its place."""

    kind: str
    x: float
    seq: int
    step: int
    clock: int
    text: str


@dataclass(frozen=True)
class Line:
    """Each stretch is how the survivor is, from one `x` to another."""

    stretches: list[tuple[str, float, float]]
    pins: list[Pin]
    ending: str

    def since(self, x: float) -> "Line":
        stretches = [(how, max(start, x), end) for how, start, end in self.stretches if end > x]
        return Line(stretches, [pin for pin in self.pins if pin.x >= x], self.ending)


@dataclass(frozen=True)
class LifeRow:
    """Where a life goes otherwise on the other branch, `other` is that, from the `x` of their `fork`."""

    id: str
    name: str
    line: Line
    other: Line | None = None
    fork: float = 0


@dataclass(frozen=True)
class Drawing:
    """`earlier` and `later` are steps beyond this part. `runs` are its seqs, for the script to place."""

    columns: list[Column]
    rows: list[LifeRow]
    highlights: list[Pin]
    parted: float | None
    earlier: int | None
    later: int | None
    runs: list[tuple[int, int]]


class _Story:
    """One branch's side of a drawing."""

    def __init__(self, reader: BranchReader, battle: str | None) -> None:
        self.reader, self.battle = reader, battle
        self.steps = ReplaySteps(reader, battle)
        self.chapters = chapters(reader, self.steps, battle)

    def chapter_at(self, seq: int) -> ReplayChapter:
        return self.chapters[bisect_right(self.chapters, self.steps.step_of(seq), key=_first) - 1]

    def lay_out(self, columns: list[Column]) -> None:
        self._columns = {each.chapter.key: each for each in columns}
        shown = [each for each in self.chapters if each.key in self._columns]
        self.lives: dict[str, Life] = {}
        self.first, self.last = (shown[0].first, shown[-1].last) if shown else (1, 0)
        if shown:
            first, last = self.steps.seq_at(self.first), self.steps.seq_at(self.last)
            self.lives = lives(self.reader, first, last, self.battle)
            self._end = self.x_of(last, along=1)

    def x_of(self, seq: int, along: float = 0.5) -> float:
        """`along` is how far into the event's own width."""
        chapter = self.chapter_at(seq)
        if (column := self._columns.get(chapter.key)) is None:
            return 0
        passed = self.steps.step_of(seq) - chapter.first + along
        return round(column.x + column.width * passed / column.chapter.length, 2)

    def line(self, id: str, *, setbacks: bool) -> Line:
        if (life := self.lives.get(id)) is None:
            return Line([], [], "absent")
        pins = [self._pin(mark) for mark in life.marks]
        states = [life.opening, *(mark.leaves for mark in life.marks)]
        spans = pairwise([0, *(pin.x for pin in pins), self._end])
        stretches = [
            (how, *span)
            for how, span in zip(states, spans, strict=True)
            if how in ("alive", "infected", *STAGES)
        ]
        return Line(stretches, [pin for pin in pins if setbacks or pin.kind not in _SETBACKS], life.ending)

    def course(self, id: str) -> list[tuple[object, float]]:
        """A life as two branches are compared, with the `x` of each part."""
        life = self.lives.get(id) or Life("")
        return [(life.opening, 0)] + [
            ((mark.kind, mark.logged.clock, self._scene(mark.logged.seq)), self.x_of(mark.logged.seq))
            for mark in life.marks
        ]

    def _scene(self, seq: int) -> str | None:
        """Its game or turn. A night is known by the game before it, which a what-if may have put in."""
        chapter = self.chapter_at(seq)
        return None if chapter.kind == "night" else chapter.key

    def _pin(self, mark: LifeEvent) -> Pin:
        seq, clock = mark.logged.seq, mark.logged.clock
        return Pin(
            mark.kind, self.x_of(seq), seq, self.steps.step_of(seq), clock, told_plainly(mark.logged.fact)
        )


def draw(
    reader: BranchReader,
    other: BranchReader | None = None,
    *,
    battle: str | None = None,
    at: int | None = None,
) -> Drawing:
    """The part that holds the seq `at` or, with none, the part from just before the two branches part."""
    here = _Story(reader, battle)
    there = _Story(other, battle) if other else None
    both = interleaved(here.chapters, there.chapters if there else [])
    shared = reader.last_shared(other) if other else 1
    index = [each.key for each in both].index(here.chapter_at(at or shared).key)
    start = max(0, min(index - index % MAX_CHAPTERS, len(both) - MAX_CHAPTERS) if at else index - _LEAD_IN)
    columns = _columns(both[start : start + MAX_CHAPTERS], here)
    here.lay_out(columns)
    if there and there.chapters:
        there.lay_out(columns)
    else:
        there = None
    everyone = (here.lives | there.lives | here.lives) if there else here.lives
    rows = [_row(id, life.name, here, there) for id, life in everyone.items()]
    parts_here = there and here.steps.seq_at(here.first) <= shared < here.steps.seq_at(here.last)
    return Drawing(
        columns=columns,
        rows=sorted(
            rows, key=lambda row: (not row.other, not row.other or row.other.ending == row.line.ending)
        ),
        highlights=[pin for row in rows for pin in row.line.pins if _is_highlight(pin, row)],
        parted=here.x_of(shared, along=1) if parts_here else None,
        earlier=here.first - 1 or None,
        later=here.last + 1 if here.last < here.steps.length else None,
        runs=here.steps.runs(here.first, here.last),
    )


def _is_highlight(pin: Pin, row: LifeRow) -> bool:
    """In a what-if, so is the recovery that changes a life."""
    return pin.kind in _HIGHLIGHTS or (
        pin.kind == "recovered" and row.other is not None and pin.x >= row.fork
    )


def _first(chapter: ReplayChapter) -> int:
    return chapter.first


def _columns(shown: list[ReplayChapter], here: _Story) -> list[Column]:
    """A game played shot by shot is wider than one from a sheet, but not so as to crowd it out."""
    ours = {each.key: each for each in here.chapters}
    weights = [sqrt(each.length) for each in shown]
    columns, x, total = [], 0.0, sum(weights)
    for chapter, weight in zip(shown, weights, strict=True):
        own = ours.get(chapter.key)
        last_seq = here.steps.seq_at(own.last) if own else None
        columns.append(Column(chapter, own, last_seq, round(x, 2), round(100 * weight / total, 2)))
        x += 100 * weight / total
    return columns


def _row(id: str, name: str, here: _Story, there: _Story | None) -> LifeRow:
    row = LifeRow(id, name, here.line(id, setbacks=bool(here.battle)))
    if there:
        for (ours, x), (theirs, other_x) in zip_longest(
            here.course(id), there.course(id), fillvalue=(None, 100)
        ):
            if ours != theirs:
                fork = round(max(0, min(x, other_x) - 1.5), 2)
                other = there.line(id, setbacks=True).since(fork)
                return replace(row, line=here.line(id, setbacks=True), other=other, fork=fork)
    return row
