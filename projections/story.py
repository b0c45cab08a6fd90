"""Events in words. A sentence needs only its event and the names that were stored with it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

from events.base import Event
from events.campaign.counters import MidnightPassed
from events.campaign.tables import TableRolled
from events.figures import Profile
from events.records import Fact
from projections.grammar import agreed, possessive, sounds_plural

HOUR = 60
DAY = 24 * HOUR


class Names:
    """What an event's models were called. Where the subject may be a group, `does` finds its verb."""

    def __init__(self, fact: Fact) -> None:
        self._names = fact.names
        self._groups = fact.groups

    def __getitem__(self, id: str) -> str:
        return self._names[id]

    def plural(self, id: str) -> bool:
        return id in self._groups and sounds_plural(self[id])

    def verb(self, id: str, phrase: str) -> str:
        return agreed(phrase, plural=self.plural(id))

    def does(self, id: str, phrase: str) -> str:
        return f"{self[id]} {self.verb(id, phrase)}"

    def all_do(self, ids: Sequence[str], phrase: str) -> str:
        plural = len(ids) > 1 or any(map(self.plural, ids))
        return f"{listed([self[id] for id in ids])} {agreed(phrase, plural=plural)}"

    def whose(self, id: str) -> str:
        return possessive(self[id], plural=self.plural(id))


E = TypeVar("E", bound=Event)
Teller = Callable[[E, Names], str]

TELLERS: dict[type[Event], Teller[Any]] = {}


def says(kind: type[E], teller: Teller[E]) -> Teller[E]:
    """Register an event's sentence."""
    TELLERS[kind] = teller
    return teller


def tells(kind: type[E]) -> Callable[[Teller[E]], Teller[E]]:
    """`says` as a decorator, for a sentence that takes more than a line."""
    return partial(says, kind)


def tell(fact: Fact) -> str:
    return TELLERS[type(fact.event)](fact.event, Names(fact))


def tell_all(facts: Iterable[Fact]) -> str:
    """An action's outcome as a paragraph."""
    return " ".join(sentences_of(facts))


def sentences_of(facts: Iterable[Fact]) -> list[str]:
    """Told together, days that are alike are one sentence, and a row's effects do not quote the row again."""
    told: list[str] = []
    row = ""
    pairs = ((fact.event, tell(fact)) for fact in facts if not fact.event.BOOKKEEPING)
    for upkeep, run in groupby(pairs, lambda pair: _upkeep_in(*pair)):
        alike = list(run)
        days = [day_of(event.at) for event, _ in alike if isinstance(event, MidnightPassed)]
        if upkeep and len(days) > 1:
            told.append(f"Each day from {days[0]} to {days[-1]}: {upkeep}")
            continue
        for event, sentence in alike:
            told.append(sentence.replace(row, ""))
            if isinstance(event, TableRolled):
                row = f" ({event.name}: {event.text.rstrip('.')})"
    return told


def _upkeep_in(event: Event, sentence: str) -> str:
    return sentence.partition(": ")[2] if isinstance(event, MidnightPassed) else ""


def day_of(minute: int) -> int:
    """The campaign starts at midnight on day 1."""
    return minute // DAY + 1


def when(minute: int) -> str:
    hours, minutes = divmod(minute % DAY, HOUR)
    return f"day {day_of(minute)}, {hours:02}:{minutes:02}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count} {noun if abs(count) == 1 else plural or noun + 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def spoken(id: str) -> str:
    """An id as words: stub-gun is "stub gun"."""
    return id.replace("-", " ").replace("_", " ")


def statline(p: Profile) -> str:
    """A profile up to its save, which a sentence and a table put differently."""
    return f"WS{p.ws} BS{p.bs} S{p.s} T{p.t} W{p.w} I{p.i} A{p.a} Ld{p.ld}"


def attack_result(hits: int, wounds: int, saved: int, ignored: int) -> str:
    if not hits:
        return "no hits"
    parts = [counted(hits, "hit"), counted(wounds, "wound") if wounds else "no wounds"]
    parts += [f"{count} {how}" for count, how in ((saved, "saved"), (ignored, "ignored")) if count]
    return ", ".join(parts)
