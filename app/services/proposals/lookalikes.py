"""Noticing a game that is reported twice, as when both of its players send it in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from app.services.branch_reader import BranchReader
from app.services.proposals import rows
from app.services.tracker import Tracker
from events.battles import BattleEnded
from events.records import Request
from projections.story import day_of
from rules.battles.sheets import Report

GAMES_COMPARED = 30


@dataclass(frozen=True)
class ReportedGame:
    """`figures` has the kills, wounds, bites and death of each who played, as far as reported."""

    name: str
    played_on: str | None
    figures: dict[str, tuple[int, ...]]

    @classmethod
    def of(cls, request: Request, also: Sequence[str] = ()) -> "ReportedGame":
        figures: dict[str, tuple[int, ...]]
        figures = dict.fromkeys([*also, *(request.get("survivors") or ())], (0, 0, 0, 0))
        for row in request.get("rows", ()):
            counts = (row.get(name, 0) for name in ("kills", "wounds_taken", "bites"))
            figures[row["survivor"]] = (*counts, row.get("fate") == "dead")
        name = "".join((request.get("name") or "").casefold().split()).removeprefix("the")
        return cls(name, request.get("played_on"), figures)

    def looks_like(self, other: "ReportedGame", *, from_another: bool = False) -> bool:
        """A party fields the same survivors every week, so that alone only counts between two senders."""
        if self.played_on and other.played_on and self.played_on != other.played_on:
            return False
        if self.name and self.name == other.name:
            return True
        if not (shared := self.figures.keys() & other.figures.keys()):
            return False
        if from_another or (self.played_on and other.played_on):
            return True
        eventful = sum(any(self.figures[id]) for id in shared)
        enough = 2 if self.name and other.name else int(self.figures.keys() != other.figures.keys())
        return eventful >= enough and all(self.figures[id] == other.figures[id] for id in shared)


def lookalikes(
    tracker: Tracker, reader: BranchReader, requests: Sequence[Request], sender: str, but: str | None = None
) -> list[str]:
    """A warning for each game, entered or pending, that a report resembles. `but` is its own proposal."""
    if not (games := list(_reports(requests))):
        return []
    warnings = [
        f"This looks like {end.name}, which is already entered on day {day_of(clock)}."
        for end, clock, entered in _entered(reader)
        if any(game.looks_like(entered) for game in games)
    ]
    for row in rows.waiting(tracker, reader.branch):
        author = rows.author_of(tracker, row)
        pairs = ((game, other) for other in _reports(row.asked.actions) for game in games)
        if row.id != but and any(
            game.looks_like(other, from_another=author != sender) for game, other in pairs
        ):
            warnings.append(f"This looks like a game that {author} has reported, which is waiting for a GM.")
    return list(dict.fromkeys(warnings))


def _reports(requests: Sequence[Request]) -> Iterator[ReportedGame]:
    return (ReportedGame.of(each) for each in requests if each["type"] == Report.DECLARED.type)


def _entered(reader: BranchReader) -> Iterator[tuple[BattleEnded, int, ReportedGame]]:
    for entry in islice(reader.actions(0, kind=BattleEnded, backwards=True), GAMES_COMPARED):
        for fact in entry.facts:
            if isinstance(end := fact.event, BattleEnded) and entry.record:
                request = entry.record.request
                if request["type"] != Report.DECLARED.type:
                    request = {"name": end.name, "played_on": end.played_on}
                yield end, fact.clock, ReportedGame.of(request, end.survivors)
