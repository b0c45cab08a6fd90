"""Finding actions and survivors.

Sentences are not stored, and differ with who is looking. So the log's tags narrow a search, and what is
left is told and matched as it is read. A request reads a bounded stretch, and says where to go on.
"""

import heapq
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from app.services.branch_reader import BranchReader
from events.base import Event
from events.past import ActionSetAside
from events.records import Entry
from projections.state.models import Survivor
from projections.story import tell_all
from rules.past.changes import set_aside

MAX_WORDS = 200
"""Characters in a search."""
MAX_SEARCHED = 20_000
"""Events, after which a search stops at the end of an action."""


@dataclass(frozen=True, kw_only=True)
class ActionSearch:
    """Every part that is given must match. With an `event`, `subject` is who that event is about."""

    words: str = ""
    types: Collection[str] = ()
    event: type[Event] | None = None
    subject: str | None = None
    battle: str | None = None
    actor: str = ""
    set_aside: bool = False

    @cached_property
    def _words(self) -> set[str]:
        return set(_plain(self.words).split())

    def admits(self, entry: Entry) -> bool:
        """By all that tags cannot tell."""
        assert entry.record
        aside = set_aside(entry)
        if (aside and not self.set_aside) or (self.types and entry.record.request["type"] not in self.types):
            return False
        if self.actor and _plain(entry.actor) != _plain(self.actor):
            return False
        story = _plain(aside.was if aside else tell_all(entry.facts)) if self._words else ""
        return all(word in story for word in self._words)

    def admitted(self, aside: Entry, versions: Iterable[Entry]) -> bool:
        """By what tags told when it last stood. One that never stood on this branch has only its request."""
        assert aside.record
        if (stood := next((each for each in versions if not set_aside(each)), None)) is None:
            named = self.subject in (None, *aside.record.kinds)
            return named and not self.event and self.battle in (None, aside.record.request.get("battle"))
        return self.battle in (None, stood.battle) and any(
            isinstance(fact.event, self.event or Event) and self.subject in (None, *fact.names)
            for fact in stood.facts
        )


def actions(
    reader: BranchReader, search: ActionSearch, *, past: int = 0, backwards: bool = False, limit: int
) -> tuple[list[Entry], int | None]:
    """Actions beyond the seq `past`, or from the start with 0, and the `past` to go on from, if any."""
    after, until = (0, past - 1 if past else None) if backwards else (past, None)
    stretch = partial(reader.actions, after, until, backwards=backwards)
    candidates: Iterable[Entry] = stretch(kind=search.event, battle=search.battle, about=search.subject)
    # What is set aside has none of the tags that it had.
    untagged = search.set_aside and bool(search.event or search.battle or search.subject)
    if untagged:
        standing, aside = (each for each in candidates if not set_aside(each)), stretch(kind=ActionSetAside)
        candidates = heapq.merge(standing, aside, key=lambda each: each.first_seq, reverse=backwards)
    found: list[Entry] = []
    searched = 0
    for entry in candidates:
        wanted = search.admits(entry)
        if wanted and untagged and set_aside(entry):
            wanted = search.admitted(entry, reader.versions(entry.id, backwards=True))
        if (wanted and len(found) == limit) or (not wanted and searched >= MAX_SEARCHED):
            return found, past
        if wanted:
            found.append(entry)
        searched += len(entry.facts)
        past = entry.first_seq if backwards else entry.last_seq
    return found, None


def survivors(
    roster: Collection[Survivor],
    *,
    name: str,
    player: str,
    party: str,
    status: str | None,
) -> list[Survivor]:
    players = _spellings(player, (each.player for each in roster))
    parties = _spellings(party, (each.party for each in roster))
    return [
        each
        for each in roster
        if _plain(name) in _plain(each.name)
        and (not player or each.player in players)
        and (not party or each.party in parties)
        and status in (None, each.status)
    ]


def _spellings(asked: str, stored: Iterable[str | None]) -> set[str]:
    """The stored names that are meant. An exact match wins, so two spellings stay apart."""
    names = set(filter(None, stored))
    return names & {asked} or {name for name in names if _plain(name) == _plain(asked)}


def _plain(text: str) -> str:
    """Without case, accents or extra spaces, and with the apostrophe that a phone types made straight."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(text.casefold().split())
