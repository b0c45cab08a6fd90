"""How two branches differ in the marks, items, counters and debts of the living and of their parties."""

from collections import Counter
from collections.abc import Iterator

from app.services.branch_reader import BranchReader
from projections.campaign.counters import account_of
from projections.campaign.tables import debts_of
from projections.grammar import agreed, sounds_plural
from projections.state.campaign import Campaign
from projections.state.counters import Keeper
from projections.story import counted, listed
from rules.campaign.counters import counter_name
from rules.equipment.packs import ItemFinder


def growth_sentences(a: BranchReader, b: BranchReader) -> Iterator[str]:
    one, other = a.state, b.state
    keepers = {
        Keeper(id): each.name
        for id, each in one.survivors.items()
        if each.living and id in other.survivors and other.survivors[id].living
    } | {Keeper(party=name): name for name in one.parties if name in other.parties}
    for keeper, name in keepers.items():
        ours, theirs = _holdings(one, keeper), _holdings(other, keeper)
        if differing := [key for key in ours | theirs if ours[key] != theirs[key]]:
            has = agreed("has", plural=bool(keeper.party) and sounds_plural(name))
            told = [listed([_in_words(*key, held[key]) for key in differing]) for held in (ours, theirs)]
            yield f"On {a.branch.id}, {name} {has} {told[0]}; on {b.branch.id}, {told[1]}."


def _holdings(campaign: Campaign, keeper: Keeper) -> Counter[tuple[str, str]]:
    """By kind and name."""
    held = Counter(("debt", each.name) for each in debts_of(campaign, keeper))
    for id, balance in account_of(campaign, keeper).counters.items():
        held["counter", counter_name(campaign, id)] += balance
    if survivor := campaign.survivors.get(keeper.survivor or ""):
        held.update(("mark", each.name) for each in survivor.marks)
        for id, item in ItemFinder(campaign).pack(survivor).items():
            held["item", item.name] += survivor.items[id].count
        held["miss", ""] = survivor.misses
    return +held


def _in_words(kind: str, name: str, count: int) -> str:
    if kind == "mark":
        return f"the mark {name}{f' {count} times' * (count > 1)}" if count else f"no mark {name}"
    if kind == "debt":
        return f"{counted(count, 'roll') if count else 'no roll'} to make on {name}"
    if kind == "miss":
        return f"{counted(count, 'game') if count else 'no game'} to miss"
    return f"{count or 'no'} {name}"
