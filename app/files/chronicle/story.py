"""The events that stand, gathered into chapters: one for each battle, and one for each day between them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from app.files.chronicle.cards import Changes, ReplayCards
from app.files.limits import too_large
from app.problems import invalid, not_found
from app.services import records
from app.services.branch_reader import BranchReader
from app.services.pictures import Pictures
from app.services.write_ups import write_ups_among
from events.battles import BattleEnded, BattleStarted, TurnStarted
from events.campaign.course import ClockAdvanced, NothingHappened
from events.infection import SurvivorBitten, SurvivorRecovered, SurvivorTurned
from events.log.stored import Logged
from events.survivors import SurvivorDied, SurvivorDowned
from events.write_ups import WRITE_UP_EVENTS
from projections.fold import evolve
from projections.state.campaign import Campaign
from projections.story import DAY, counted, day_of, listed, spoken, tell, when
from projections.views.write_ups import WriteUp

MAX_EVENTS = 200_000

# The headings show time passing, and write-ups follow their battle.
_UNTOLD = (NothingHappened, ClockAdvanced, *WRITE_UP_EVENTS)
_FATEFUL = (SurvivorBitten, SurvivorDied, SurvivorDowned, SurvivorRecovered, SurvivorTurned)


@dataclass(frozen=True, slots=True)
class Paragraph:
    """What one action came to at one minute. Each sentence says whether it settles someone's fate.

    `frame` is its place in the replay. `turn` is set where it opens one.
    """

    frame: int
    when: str
    sentences: list[tuple[str, bool]]
    dice: str
    turn: int | None = None
    report: str = ""


@dataclass
class StoryChapter:
    title: str
    about: str = ""
    passages: list[Paragraph] = field(default_factory=list)
    write_ups: list[WriteUp] = field(default_factory=list)


@dataclass
class Chronicle:
    """`frames` starts with the table before the first passage. `roll` is a table, with its header."""

    title: str
    about: str
    chapters: list[StoryChapter]
    frames: list[Changes]
    roll: list[tuple[str, ...]]
    pictures: Pictures


def of_campaign(reader: BranchReader, from_day: int = 1) -> Chronicle:
    last_day = day_of(reader.state.clock)
    if from_day > last_day:
        raise invalid("from_day", f"The story ends on day {last_day}.")
    after = reader.at_minute((from_day - 1) * DAY - 1).seq if from_day > 1 else 0
    telling = _Chronicler(reader, after=after)
    for id, chapter in telling.battles.items():
        chapter.write_ups = write_ups_among(reader, telling.written[id])
    days = f"Days {from_day} to {last_day}" if last_day > from_day else f"Day {last_day}"
    branch = f", as told on the branch {reader.branch.id}" if reader.branch.parent else ""
    roll: list[tuple[str, ...]] = [("Survivor", "Player", "Party", "Fate", "Battles", "Kills")]
    for each in reader.state.survivors.values():
        figures = (spoken(each.status), str(each.battles), str(each.kills))
        roll.append((each.name, each.player or "", each.party or "", *figures))
    about = f"{days}, with {counted(len(telling.battles), 'battle')}{branch}."
    return Chronicle(reader.campaign_name, about, telling.chapters, telling.frames, roll, reader.pictures)


def of_battle(reader: BranchReader, id: str) -> Chronicle:
    if (record := records.battle(reader, id)) is None:
        raise not_found("battle", id)
    # An action may do something before it starts its battle, and after it ends it.
    first, last = record.first_seq, record.last_seq or reader.seq
    while not reader.event(first).envelope.size:
        first -= 1
    while last < reader.seq and not reader.ends_action(last):
        last += 1
    telling = _Chronicler(reader, after=first - 1, until=last, battle=id)
    roll: list[tuple[str, ...]] = [("Survivor", "Player", "Party", "Fate", "Bites", "Kills")]
    for each in filter(None, map(telling.state.survivors.get, record.survivors)):
        figures = (spoken(each.status), str(record.bites.get(each.id, 0)), str(record.kills.get(each.id, 0)))
        roll.append((each.name, each.player or "", each.party or "", *figures))
    if record.teams and not record.survivors:
        roll = [("Team", "Players", "Lost", "Kills")]
        roll += [
            (each.name, listed(each.players), str(each.losses), str(each.kills)) for each in record.teams
        ]
    about = f"{reader.campaign_name}. {telling.battles[id].about}"
    about += " It is still being played." * (record.status == "open")
    chapter = StoryChapter("", "", telling.battles[id].passages, record.write_ups)
    return Chronicle(record.name, about, [chapter], telling.frames, roll, reader.pictures)


class _Chronicler:
    """Folds the events after one seq up to another, and tells those of one `battle`, or else all."""

    def __init__(
        self, reader: BranchReader, *, after: int, until: int | None = None, battle: str | None = None
    ) -> None:
        if sum(map(len, reader.seqs(after, until))) > MAX_EVENTS:
            raise too_large(
                f"A chronicle tells at most {MAX_EVENTS:,} events. Ask for a battle, or fewer days."
            )
        self.state: Campaign = reader.state_at(after).draft()
        self.chapters: list[StoryChapter] = []
        self.battles: dict[str, StoryChapter] = {}
        self.written: dict[str | None, list[Logged]] = defaultdict(list)
        self._day = 0
        board = ReplayCards(battle)
        self.frames = [board.changes(self.state)]
        for events in _by_passage(reader.events(after=after, until=until)):
            evolve(self.state, (each.event for each in events))
            self.written[events[0].envelope.battle] += (
                each for each in events if isinstance(each.event, WRITE_UP_EVENTS)
            )
            told = [each for each in events if not each.event.BOOKKEEPING]
            told = [each for each in told if not isinstance(each.event, _UNTOLD)]
            if told and battle in (None, told[0].envelope.battle):
                self._chapter(told).passages.append(_passage(told, len(self.frames)))
                self.frames.append(board.changes(self.state))

    def _chapter(self, events: list[Logged]) -> StoryChapter:
        minute = events[0].clock
        if (id := events[0].envelope.battle) is None:
            if (day := day_of(minute)) != self._day or self.chapters[-1].about:
                self.chapters.append(
                    StoryChapter(f"Day {day}, continued" if day == self._day else f"Day {day}")
                )
                self._day = day
            return self.chapters[-1]
        if id not in self.battles:
            starts = (each.event for each in events if isinstance(each.event, BattleStarted))
            battle = next(starts, self.state.battles.get(id))
            game = f"A game of {spoken(battle.mode).title()}" if battle else "A battle"
            self.battles[id] = StoryChapter(
                battle.name if battle else spoken(id), f"{game}, on {when(minute)}."
            )
            self.chapters.append(self.battles[id])
        return self.battles[id]


def _by_passage(logged: Iterator[Logged]) -> Iterator[list[Logged]]:
    events = (each for each in logged if not _is_rewind(each))
    for _, run in groupby(events, lambda each: (each.envelope.action, each.clock)):
        passage: list[Logged] = []
        for each in run:
            # What ends one turn belongs above the next one's heading.
            if passage and isinstance(each.event, TurnStarted):
                yield passage
                passage = []
            passage.append(each)
        yield passage


def _is_rewind(logged: Logged) -> bool:
    return logged.envelope.size > 0 and logged.envelope.record is None


def _passage(events: list[Logged], frame: int) -> Paragraph:
    told = (each for each in events if not isinstance(each.event, TurnStarted))
    sentences = [(tell(each.fact), isinstance(each.event, _FATEFUL)) for each in told]
    rolls = (roll for each in events for roll in each.envelope.rolls)
    dice = "; ".join(
        f"{spoken(each.name.partition(':')[0])} {' '.join(map(str, each.faces))}" for each in rolls
    )
    turn = next((each.event.turn for each in events if isinstance(each.event, TurnStarted)), None)
    report = next((each.event.report for each in events if isinstance(each.event, BattleEnded)), "")
    return Paragraph(frame, when(events[0].clock), sentences, dice=dice, turn=turn, report=report)
