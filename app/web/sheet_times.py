"""When the game on a results sheet happened: now, or at a place in the past."""

from dataclasses import dataclass
from itertools import islice

from app.problems import invalid
from app.services.branch_reader import BranchReader
from app.services.proposals.rows import Proposal
from app.web.forms.choices import Option
from events.base import Event
from events.battles import BattleEnded
from events.campaign.seasons import SeasonEnded
from projections.state.campaign import Campaign
from projections.story import DAY, HOUR, day_of, when

GAMES_OFFERED = 100
DAYS_OFFERED = 400
NOON = 12 * HOUR


@dataclass(frozen=True)
class SheetTime:
    """`state` is the campaign as it then stood. `before` or `time` places an insert, unless it is now."""

    value: str
    label: str
    state: Campaign
    before: str | None = None
    time: int | None = None

    @property
    def is_past(self) -> bool:
        return self.before is not None or self.time is not None


def sheet_time(reader: BranchReader, value: str) -> SheetTime:
    """`value` is now, after-BATTLE, day-NUMBER, minute-NUMBER or before-ACTION."""
    match value.partition("-"):
        case ("now", "", ""):
            return SheetTime(value, "Now", reader.state)
        case ("after", _, id) if id and (end := next(reader.events(BattleEnded, battle=id), None)):
            entry = reader.action(end.envelope.action)
            assert entry and isinstance(end.event, BattleEnded)
            following = next(reader.actions(entry.last_seq), None)
            label = _after(end.event, end.clock)
            return SheetTime(
                value, label, reader.state_at(entry.last_seq), following.id if following else None
            )
        case ("day", _, day) if (
            day.isdecimal() and len(day) < 9 and 0 < int(day) <= day_of(reader.state.clock)
        ):
            minute = min((int(day) - 1) * DAY + NOON, reader.state.clock)
            return SheetTime(value, f"Day {int(day)}", reader.at_minute(minute).state, time=minute)
        case ("minute", _, at) if at.isdecimal() and len(at) < 12 and int(at) <= reader.state.clock:
            return SheetTime(value, when(int(at)).capitalize(), reader.at_minute(int(at)).state, time=int(at))
        case ("before", _, id) if entry := reader.action(id):
            state = reader.state_at(entry.first_seq - 1)
            label = _last_in(entry.facts[-1].event) or f"Before an entry of {when(state.clock)}"
            return SheetTime(value, label, state, entry.id)
    raise invalid("when", "That game or day is not in the story. Open the sheet again, and choose another.")


def time_asked(reader: BranchReader, asked: Proposal) -> str:
    """A proposal's place as a `value`. One that is no longer in the story opens as now."""
    if asked.time is not None and asked.time <= reader.state.clock:
        return f"day-{day_of(asked.time)}" if asked.time % DAY == NOON else f"minute-{asked.time}"
    return f"before-{asked.before}" if asked.before and reader.action(asked.before) else "now"


def offered_times(reader: BranchReader) -> dict[str, list[Option]]:
    """By heading, the latest first."""
    ends = islice(reader.events(BattleEnded, backwards=True), GAMES_OFFERED)
    days = range(day_of(reader.state.clock), 0, -1)[:DAYS_OFFERED] if reader.state.clock else ()
    return {
        "Straight after a game": [
            Option(f"after-{end.event.battle}", _after(end.event, end.clock))
            for end in ends
            if isinstance(end.event, BattleEnded)
        ],
        "In a season that has ended": [
            Option(f"before-{end.envelope.action}", _last_in(end.event))
            for end in reader.events(SeasonEnded, backwards=True)
        ],
        "At noon on a day": [Option(f"day-{day}", f"Day {day}") for day in days],
    }


def _after(end: BattleEnded, clock: int) -> str:
    return f"After {end.name} (day {day_of(clock)})"


def _last_in(event: Event) -> str:
    return f"The last game of season {event.season}" if isinstance(event, SeasonEnded) else ""
