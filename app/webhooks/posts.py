"""What a Discord channel is told of an event."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from app.services import records
from app.services.branch_reader import BranchReader
from app.webhooks.discord_text import as_text, cut, from_markdown, length
from app.webhooks.message import Feed
from events.campaign.course import ClockAdvanced
from events.log.stored import Logged
from events.past import ActionSetAside, TimelineRewound
from events.plans import BattlePlanned
from events.write_ups import BattleWrittenUp
from projections.story import spoken, tell

# Discord's limits on an embed.
TITLE, DESCRIPTION, WHOLE_CARD = 256, 4096, 6000
# It allows 1,024, but six such fields would leave no room for a report.
FIELD = 700
MOST_NAMED = 3


class Post(NamedTuple):
    """`text` is in Discord's markup, and `card` is what Discord calls an embed."""

    text: str
    card: dict[str, object] | None = None


def wants(feed: Feed, logged: Logged) -> bool:
    # A live clock would otherwise fill the channel with the time.
    return bool(feed.hook.types) or not isinstance(logged.event, ClockAdvanced)


def post(feed: Feed, logged: Logged) -> Post:
    sentence = tell(logged.fact)
    match logged.event:
        case TimelineRewound():
            redo = CorrectionNews(feed.main, logged)
            # A channel that is sent only some types may never have heard of these.
            gone = [] if feed.hook.types else [tell(each.fact) for each in redo.set_aside()]
            sentence = " ".join([sentence, *first_few(list(redo.fates())), *first_few(gone)])
        case BattlePlanned() as planned if sets_time_or_place(planned):
            return Post(_planned(planned))
        case BattleWrittenUp(battle=id, write_up=new) if record := records.battle(
            feed.main.as_of(logged.seq), id
        ):
            [written] = (each for each in record.write_ups if each.id == new)
            return Post(
                as_text(f"{written.author} writes up {record.name}."), card(record.name, written.text, {})
            )
    return Post(as_text(sentence))


def sets_time_or_place(event: BattlePlanned) -> bool:
    return not event.changed or bool({"scheduled_for", "location"} & set(event.changed))


def _planned(event: BattlePlanned) -> str:
    """Discord shows a timestamp in each reader's own zone."""
    plan, when = event.plan, ", with no date yet"
    if plan.scheduled_for:
        seconds = int(datetime.fromisoformat(plan.scheduled_for).timestamp())
        when = f" for <t:{seconds}:F> (<t:{seconds}:R>)"
    how = "has moved. It is now planned" if event.changed else "is planned"
    place = f" at {as_text(event.place)}" if event.place else ""
    return f"{as_text(plan.name)} {how}{place}{when}."


def card(title: str, written: str, fields: Mapping[str, str]) -> dict[str, object]:
    """What is `written` in Markdown gets the room that is left. Discord refuses any part that is empty."""
    title = cut(as_text(title), TITLE)
    shown = {name: cut(value, FIELD) for name, value in fields.items() if value}
    room = WHOLE_CARD - length("".join([title, *shown, *shown.values()]))
    parts = {
        "title": title,
        "description": cut(from_markdown(written), min(room, DESCRIPTION)),
        "fields": [{"name": name, "value": value} for name, value in shown.items()],
    }
    return {name: part for name, part in parts.items() if part}


def first_few(sentences: Sequence[str]) -> list[str]:
    more = len(sentences) - MOST_NAMED
    return [*sentences[:MOST_NAMED], *([f"And {more} more."] if more > 0 else [])]


class CorrectionNews:
    """Its redone events are not told, so its own line says for whom it mattered and what went."""

    def __init__(self, main: BranchReader, rewind: Logged) -> None:
        self._main, self._seq = main, rewind.seq

    def redone(self) -> Iterator[Logged]:
        """Read anew each time, since they may be years."""
        later = takewhile(lambda each: not isinstance(each.event, TimelineRewound), self._main.log(self._seq))
        return (each for each in later if each.envelope.redo_of)

    @cached_property
    def end(self) -> int:
        return max((each.seq for each in self.redone()), default=self._seq)

    def set_aside(self) -> Iterator[Logged]:
        """The actions that stood until now."""
        for each in self.redone():
            was = isinstance(each.event, ActionSetAside) and each.envelope.redo_of
            if was and not isinstance(self._main.event(was).event, ActionSetAside):
                yield each

    def fates(self) -> Iterator[str]:
        before, after = (self._main.state_at(seq).survivors for seq in (self._seq - 1, self.end))
        for id, now in after.items():
            if id in before and before[id].status != now.status:
                yield f"{now.name} is now {spoken(now.status)}, not {spoken(before[id].status)}."
