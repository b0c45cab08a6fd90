"""Nothing is silent: what a change to the past led to, in words."""

import hashlib
from collections import Counter
from collections.abc import Sequence

import msgspec

from events.base import Event
from events.records import Entry, Fact
from projections.story import sentences_of, tell_all
from rules.past.changes import ChangeDice


class Skipped(msgspec.Struct):
    """An action that can no longer happen. `was` is what it had come to."""

    action: str
    reason: str
    was: str


class Changed(msgspec.Struct, omit_defaults=True):
    """An action's outcome in words, in the old story and in the new. One that is not there is "".

    Where the two have much in common, `brief_before` and `brief_after` leave that out.
    """

    action: str
    before: str
    after: str
    brief_before: str = ""
    brief_after: str = ""


class Absent(msgspec.Struct):
    """A survivor who took part in an action that now goes on without them."""

    action: str
    survivor: str
    reason: str


class Consequences(msgspec.Struct):
    """What a change led to. `added` holds what it inserted or restored, and `forced` ids.

    `restored` holds skipped actions that have come back by themselves. `can_keep_as_played` says whether
    on_conflict "force" would keep something that is now `skipped` or `absent`.
    """

    skipped: list[Skipped] = []
    changed: list[Changed] = []
    dropped: list[Changed] = []
    added: list[Changed] = []
    restored: list[Changed] = []
    absent: list[Absent] = []
    can_keep_as_played: bool = False
    forced: list[str] = []
    new_dice: list[ChangeDice] = []
    warnings: list[str] = []

    def as_digest(self) -> str:
        """Equal for equal consequences. Play that a change does not reach is in none of them."""
        stored = msgspec.structs.replace(self, warnings=[], can_keep_as_played=False)
        return hashlib.sha256(msgspec.json.encode(stored, order="sorted")).hexdigest()[:32]

    def compare(self, action: str, stood: Entry | None, facts: Sequence[Fact]) -> None:
        """Note how an action's outcome differs from the old story, in which it may not have stood."""
        if stood is None:
            self.added.append(Changed(action, "", tell_all(facts)))
        elif change := change_in(action, stood.facts, facts):
            self.changed.append(change)


def change_in(action: str, was: Sequence[Fact], facts: Sequence[Fact]) -> Changed | None:
    """None where the same things happen, or where they read the same."""
    if story_of(was) == story_of(facts):
        return None
    old, new = sentences_of(was), sentences_of(facts)
    if old == new:
        return None
    briefs = (_brief(old, new), _brief(new, old)) if sorted(old) != sorted(new) else ()
    return Changed(action, " ".join(old), " ".join(new), *briefs)


def _brief(told: list[str], other: list[str]) -> str:
    """The sentences that `other` lacks, and the first and last, which say what game or night this is."""
    shared = Counter(other)
    kept: list[str] = []
    for place, sentence in enumerate(told):
        shared[sentence] -= 1
        if shared[sentence] < 0 or place in (0, len(told) - 1):
            kept.append(sentence)
        elif kept[-1] != "…":
            kept.append("…")
    return " ".join(kept) if len(told) > len(kept) else ""


def story_of(facts: Sequence[Fact]) -> list[Event]:
    return [fact.event for fact in facts if not fact.event.BOOKKEEPING]
