"""Awards that the season's record suggests."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from app.services.branch_reader import BranchReader
from app.services.seasons import season, season_standings
from events.infection import SurvivorBitten, SurvivorRecovered
from events.log.stored import Logged
from events.survivors import SurvivorAdded
from projections.story import counted, day_of

Figure = TypeVar("Figure", int, tuple[int, int])


@dataclass(frozen=True)
class Suggestion:
    """`survivors` are all who tie for it."""

    title: str
    survivors: list[str]
    why: str


def suggestions(reader: BranchReader) -> list[Suggestion]:
    """For this season, from what is public. One that has been given already is left out."""
    reader = reader.as_outsider()
    state = reader.state
    record = season(reader, state.season.number)
    rows = [row for row in season_standings(reader) if row.kind == "survivor"]
    veterans = [state.survivors[row.id] for row in rows if row.battles and state.survivors[row.id].living]
    bites: Counter[str] = Counter()
    for each in reader.events(SurvivorRecovered, after=record.first_seq - 1):
        assert isinstance(each.event, SurvivorRecovered)
        bites[each.event.survivor] += bites_shaken_off(reader, each)
    found = (
        _best("Most kills", {row.id: row.kills for row in rows if row.kills}, lambda n: counted(n, "kill")),
        _best(
            "Longest survivor",
            {each.id: (_days_alive(reader, each.id), each.battles) for each in veterans},
            lambda lived: f"{counted(lived[0], 'day')} and {counted(lived[1], 'battle')}",
        ),
        _best("Most bites survived", +bites, lambda count: counted(count, "bite")),
    )
    given = {award.title.casefold() for award in record.awards}
    return [each for each in found if each and each.title.casefold() not in given]


def _best(title: str, figures: Mapping[str, Figure], told: Callable[[Figure], str]) -> Suggestion | None:
    if not figures:
        return None
    top = max(figures.values())
    return Suggestion(title, [id for id, figure in figures.items() if figure == top], told(top))


def _days_alive(reader: BranchReader, survivor: str) -> int:
    joined = next(reader.events(SurvivorAdded, about=survivor))
    return day_of(reader.state.clock) - day_of(joined.clock) + 1


def bites_shaken_off(reader: BranchReader, recovery: Logged) -> int:
    """Those of the infection that ended in this recovery."""
    assert isinstance(recovery.event, SurvivorRecovered)
    id, count = recovery.event.survivor, 0
    for each in reader.events(SurvivorBitten, about=id, until=recovery.seq, backwards=True):
        if isinstance(bite := each.event, SurvivorBitten) and bite.survivor == id:
            count += 1
            if bite.infects:
                break
    return count
