"""The difference between two branches as a story: where they part, and whose fate differs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import msgspec
from msgspec import UNSET, UnsetType

from app.services.branch_reader import BranchReader
from app.services.diff_growth import growth_sentences
from events.base import Event
from events.battles import BattleStarted
from events.figures import SurvivorStatus
from events.infection import SurvivorTurned
from events.records import Entry, Fact
from events.survivors import SurvivorDied, SurvivorRetired
from projections.story import day_of, listed, tell_all, when
from rules.odds.turning.fates import FateKind, FateMet, fates_met

MAX_TOLD = 3

Pair = tuple[Entry | None, ...]

_ENDS: dict[str, type[Event]] = {"dead": SurvivorDied, "turned": SurvivorTurned, "retired": SurvivorRetired}
_LIVES = {"alive": "lives", "infected": "is infected", "out_of_action": "is out of action"}
_MET: dict[FateKind, tuple[str, str]] = {
    "died": ("died", "did not die"),
    "out_of_action": ("went out of action", "stayed in action"),
    "bitten": ("was bitten", "was not bitten"),
    "ran_dry": ("ran dry", "did not run dry"),
}


class Parting(msgspec.Struct):
    """`seq` is the last event that the branches share. `a` and `b` tell the first thing that differs.

    One is "" where nothing more happens on that branch. It is `secret` if either tells a secret.
    """

    seq: int
    clock: int
    a: str
    b: str
    secret: bool | UnsetType = UNSET


class Fate(msgspec.Struct):
    """A survivor's status on each branch, or null where they never joined.

    It is `secret` if they hide a bite on either.
    """

    survivor: str
    a: SurvivorStatus | None
    b: SurvivorStatus | None
    text: str
    secret: bool | UnsetType = UNSET


@dataclass(frozen=True)
class DiffStory:
    """`one_offs` tell the fates of models that are no survivors, and then marks, counters and debts.

    `first` has the first action to differ on each branch.
    """

    first: Pair | None
    parted: Parting | None
    fates: list[Fate]
    one_offs: list[str]
    sentences: list[str]


def diff_story(a: BranchReader, b: BranchReader) -> DiffStory:
    first, fates, one_offs = first_to_differ(a, b), {fate.survivor: fate for fate in _fates(a, b)}, []
    if first is None:
        same = f"The same things happen on {a.branch.id} and on {b.branch.id}."
        return DiffStory(None, None, list(fates.values()), [], [same])
    parted = _parting_at(first, a, b)
    for id, text in _fates_in_battle(first, a, b).items():
        if id in fates:
            continue
        if id in a.state.survivors and id in b.state.survivors:
            fates[id] = _differing(id, a, b, text)
        else:
            one_offs.append(text)
    one_offs += growth_sentences(a, b)
    sentences = [f"The branches part on {when(parted.clock)}."]
    for reader, told in ((a, parted.a), (b, parted.b)):
        sentences.append(f"On {reader.branch.id}: {told or 'Nothing more happens.'}")
    sentences += [*(fate.text for fate in fates.values()), *one_offs] or ["Nobody's fate differs."]
    return DiffStory(first, parted, list(fates.values()), one_offs, sentences)


def parting(a: BranchReader, b: BranchReader) -> Parting | None:
    first = first_to_differ(a, b)
    return None if first is None else _parting_at(first, a, b)


def _parting_at(entries: Pair, a: BranchReader, b: BranchReader) -> Parting:
    pair = [_told(entry) for entry in entries]
    events = [[fact.event for fact in facts] for facts in pair]
    same = next(index for index, (one, other) in enumerate(zip_longest(*events)) if one != other)
    # Where one only adds to the other, the last thing that they agree on is kept for both.
    same -= bool(same) and same == min(map(len, events))
    clock = min(facts[same].clock for facts in pair if facts)
    ours, theirs = (facts[same : same + MAX_TOLD] for facts in pair)
    secret = any(fact.secret for fact in ours + theirs) or UNSET
    return Parting(a.last_shared(b), clock, tell_all(ours), tell_all(theirs), secret)


def first_to_differ(a: BranchReader, b: BranchReader, after: Sequence[int] = ()) -> Pair | None:
    """Past the shared events, a redo may still have come to the same things, so those are read past too.

    `after` has a later seq to start from on each.
    """
    starts = zip((a, b), after or [a.last_shared(b)] * 2, strict=True)
    for pair in zip_longest(*(filter(_told, reader.actions(seq)) for reader, seq in starts)):
        ours, theirs = ([fact.event for fact in _told(entry)] for entry in pair)
        if ours != theirs:
            return pair
    return None


def _told(entry: Entry | None) -> list[Fact]:
    return [fact for fact in entry.facts if not fact.event.BOOKKEEPING] if entry else []


def _fates_in_battle(first: Pair, a: BranchReader, b: BranchReader) -> dict[str, str]:
    """By model, what went otherwise in the battle where the stories part, as a turning point counts it."""
    battle = next((entry.battle for entry in first if entry and entry.battle), None)
    openings = [next(reader.events(BattleStarted, battle=battle), None) for reader in (a, b) if battle]
    if not (battle and openings[0] and openings[1]):
        return {}
    assert isinstance(openings[0].event, BattleStarted)
    ours, theirs = _met_in(a, battle), _met_in(b, battle)
    differing: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for met, name in (ours - theirs) | (theirs - ours):
        told = _times(met.fate, ours[met, name]), _times(met.fate, theirs[met, name])
        differing.setdefault((met.model, name), []).append(told)
    return {
        id: (
            f"On {a.branch.id}, {name} {listed([one for one, _ in told])} in {openings[0].event.name}; "
            f"on {b.branch.id}, {name} {listed([other for _, other in told])}."
        )
        for (id, name), told in differing.items()
    }


def _met_in(reader: BranchReader, battle: str) -> Counter[tuple[FateMet, str]]:
    first, last = (next(reader.events(battle=battle, backwards=back)).seq for back in (False, True))
    facts = [fact for entry in reader.actions(first - 1, last) for fact in entry.facts]
    return Counter(fates_met(reader.state_at(first - 1), facts))


def _times(fate: FateKind, count: int) -> str:
    met, escaped = _MET[fate]
    return escaped if not count else met + {1: "", 2: " twice"}.get(count, f" {count} times")


def _fates(a: BranchReader, b: BranchReader) -> Iterator[Fate]:
    in_a, in_b = a.state, b.state
    at_parting = a.state_at(shared := a.last_shared(b)).survivors
    ends = _ends(a, after=shared), _ends(b, after=shared)
    for id in in_a.survivors | in_b.survivors:
        # Those long lost are most of an old campaign, and their ends need not be looked up.
        if at_parting.get(id) == in_a.survivors.get(id) == in_b.survivors.get(id):
            continue
        ours, theirs = _fate(a, id, ends[0]), _fate(b, id, ends[1])
        if ours != theirs:
            name = (in_a if id in in_a.survivors else in_b).survivors[id].name
            text = f"On {a.branch.id}, {name} {ours}; on {b.branch.id}, {name} {theirs}."
            yield _differing(id, a, b, text)


def _differing(id: str, a: BranchReader, b: BranchReader, text: str) -> Fate:
    one, other = a.state.survivors.get(id), b.state.survivors.get(id)
    secret = any(each and each.infection and each.infection.secret for each in (one, other)) or UNSET
    return Fate(id, one.status if one else None, other.status if other else None, text, secret)


def _ends(reader: BranchReader, *, after: int = 0, about: str | None = None) -> dict[tuple[str, str], int]:
    """By survivor and status, the minute at which they last came to it."""
    return {
        (getattr(each.event, "survivor", ""), status): each.clock
        for status, kind in _ENDS.items()
        for each in reader.events(kind, after=after, about=about)
    }


def _fate(reader: BranchReader, id: str, ends: dict[tuple[str, str], int]) -> str:
    """`ends` are those since the branches parted."""
    if (survivor := reader.state.survivors.get(id)) is None:
        return "never joined"
    if survivor.living:
        return _LIVES[survivor.status]
    key = id, survivor.status
    if (minute := (ends if key in ends else _ends(reader, about=id)).get(key)) is None:
        return f"is {survivor.status}"
    verb = "died" if survivor.status == "dead" else survivor.status
    return f"{verb} on day {day_of(minute)}"
