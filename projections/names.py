"""The names that a campaign knows, each found whatever its letter case and spacing."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Literal

from events.campaign.people import PartyRenamed, PlayerRenamed
from projections.state.campaign import Campaign
from projections.state.models import Score
from projections.state.roster import sides_on

Named = Literal["player", "party", "item"]


def name_key(name: str) -> str:
    """What two spellings of one name share. The apostrophe that a phone types counts as a straight one."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(name.casefold().split())


def spelling(name: str, known: Collection[str]) -> str | None:
    """The known name that is meant. An exact match wins, so two that are already stored stay apart."""
    if name in known:
        return name
    key = name_key(name)
    return next((each for each in known if name_key(each) == key), None)


def names_in(campaign: Campaign, kind: Named) -> list[str]:
    return [name for name in dict.fromkeys(_mentions(campaign, kind)) if name]


def followed(name: str, kind: Named, now: Campaign, then: Callable[[], Campaign]) -> str:
    """A name as it was written `then`, through each rename that stands `now` and did not.

    A rename is known by its action, so a redo that writes it out again does not make it a later one.
    """
    for old, rename in _renames(now, kind):
        is_meant = spelling(name, rename.spellings or (old,)) == old
        if is_meant and all(each.origin != rename.origin for _, each in _renames(then(), kind)):
            name = rename.to
    return name


def _renames(campaign: Campaign, kind: Named) -> Iterator[tuple[str, PlayerRenamed | PartyRenamed]]:
    if kind == "player":
        yield from ((each.player, each) for each in campaign.people.renames)
    elif kind == "party":
        yield from ((each.party, each) for each in campaign.people.party_renames)


def renamed(names: Iterable[str], old: str, new: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(new if name == old else name for name in names))


def renamed_key(counts: dict[str, int], old: str, new: str) -> dict[str, int]:
    """Where both names are there, their counts are added."""
    moved = dict.fromkeys(renamed(counts, old, new), 0)
    for name, count in counts.items():
        moved[new if name == old else name] += count
    return moved


def _mentions(campaign: Campaign, kind: Named) -> Iterator[str | None]:
    if kind == "item":
        yield from (item for stash in campaign.world.stashes.values() for item in stash.items)
        yield from (rule.name for rule in campaign.house_rules.items.values() if rule)
        return
    yield from sides_on(campaign.survivors, kind)
    for key, score in campaign.scores.items():
        if key.startswith(kind) and score != Score():
            yield key.partition(":")[2]
    if kind == "party":
        yield from (*campaign.world.stashes, *campaign.parties)
        yield from (party for plan in campaign.plans.values() for party in plan.parties)
        yield from (place.held_by for place in campaign.world.locations.values())
        return
    for battle in campaign.battles.values():
        yield from (*battle.scribes, *battle.players)
    yield from campaign.people.left
