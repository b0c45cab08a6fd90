"""Marking a secret for those who know it, so that they do not read it aloud. The reader does the hiding."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from markupsafe import Markup

from app.services.branch_reader import BranchReader
from events.infection import SurvivorBitten
from events.records import Entry, Fact, Request, Secret
from projections.story import listed, tell, tell_all

_MARKED = Markup('<span class="secret"><b>{}:</b> {}</span>')
_WITH_BITES = ("survivor.bite", "fight", "unit.fight")


def told(facts: Iterable[Fact]) -> Markup:
    """A paragraph, with its secret sentences marked."""
    runs = groupby((each for each in facts if not each.event.BOOKKEEPING), lambda each: each.secret)
    return Markup(" ").join(
        _MARKED.format(_label(secret), tell_all(run)) if secret else tell_all(run) for secret, run in runs
    )


def told_plainly(fact: Fact) -> str:
    """For a place that takes no markup."""
    return f"{_label(fact.secret)}: {tell(fact)}" if fact.secret else tell(fact)


def _label(secret: Secret) -> str:
    return f"Secret, for {listed(list(secret.to))}" if secret.to else "Secret"


def secret_notes(reader: BranchReader) -> Iterator[Entry]:
    """Those that the reader wrote or was passed, and that are still kept. The newest is first."""
    kept = (each.id for each in reversed(reader.state.secrets.values()) if each.to is not None)
    return filter(None, map(reader.action, kept))


def reveals(reader: BranchReader, entry: Entry) -> list[Request]:
    """The requests that would make an action's secrets public."""
    held = dict.fromkeys(fact.secret for fact in entry.facts)
    return [
        {"type": "secret.reveal"} | ({"survivor": each.survivor} if each.survivor else {"action": entry.id})
        for each in held
        if each and each.id in reader.state.secrets and (each.survivor or each.to is not None)
    ]


def with_other_secrecy(entry: Entry) -> Request | None:
    """Its request with open bites made secret, or secret ones open. A sheet has a tick for that."""
    bites = [fact.event for fact in entry.facts if isinstance(fact.event, SurvivorBitten)]
    if not (bites and entry.record and entry.record.request["type"] in _WITH_BITES):
        return None
    return entry.record.request | {"secret": not any(each.secret for each in bites)}
