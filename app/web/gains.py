"""What survivors have gained, as the pages show it: experience, marks and packs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from app.services.permissions import Permissions
from events.records import Request
from projections.marks import mark_in_words
from projections.state.campaign import Campaign
from projections.state.models import Survivor
from rules.equipment.packs import ItemFinder


@dataclass(frozen=True)
class PackLine:
    """`taps` are rows of buttons: what the row does, and a request for each label."""

    id: str
    name: str
    count: int
    taps: dict[str, list[tuple[str, Request]]]


@dataclass(frozen=True)
class CounterLine:
    """Where it earns rolls on a `table`, they have gained `done` of the `every` that the next needs."""

    name: str
    count: int
    table: str = ""
    done: int = 0
    every: int = 0


@dataclass(frozen=True)
class Gains:
    state: Campaign
    may: Permissions

    @cached_property
    def finder(self) -> ItemFinder:
        return ItemFinder(self.state)

    def counters(self, survivor: Survivor) -> Iterator[CounterLine]:
        rules = self.state.house_rules
        for id, rule in rules.counters.items():
            if not rule or rule.of != "survivor":
                continue
            line = CounterLine(rule.name or id, survivor.counters.get(id, 0))
            if survivor.living and (every := rule.every) and (table := rules.tables.get(every.table)):
                done = survivor.gained.get(id, 0) % every.gained
                line = replace(line, table=table.name or every.table, done=done, every=every.gained)
            yield line

    def marks(self, survivor: Survivor) -> list[tuple[str, str]]:
        """Each one's name, and the same with what it does."""
        return [(mark.name, mark_in_words(mark)) for mark in survivor.marks]

    def pack(self, survivor: Survivor) -> list[PackLine]:
        if not survivor.items:
            return []
        state, battle = self.state, self.state.battles.get(survivor.battle or "")
        # A zombie keeps hold of its pack.
        within_reach = survivor.id not in state.zombies and not (battle and battle.paused)
        theirs = within_reach and self.may.take("item.give", battle, survivor.id)
        near = _near(state, survivor) if theirs else []
        lines = []
        for id, item in self.finder.pack(survivor).items():
            held = {"survivor": survivor.id, "item": id} | ({"battle": battle.id} if battle else {})
            taps: dict[str, list[tuple[str, Request]]] = {}
            for row, label, request in (
                _taps(survivor, near, usable=bool(self.finder.use_of(item))) if theirs else ()
            ):
                if self.may.send(request | held):
                    taps.setdefault(row, []).append((label, request | held))
            lines.append(PackLine(id, item.name, survivor.items[id].count, taps))
        return lines


def _near(state: Campaign, survivor: Survivor) -> list[Survivor]:
    """Everyone in their battle or, between battles, those of their party who are at home."""
    if battle := state.battles.get(survivor.battle or ""):
        others = [state.survivors[id] for id in battle.survivors]
    else:
        others = [each for each in state.living() if each.party == survivor.party and not each.battle]
    near = (each for each in others if each.living and each.id != survivor.id)
    return sorted(near, key=lambda each: each.party != survivor.party)


def _taps(survivor: Survivor, near: list[Survivor], *, usable: bool) -> Iterator[tuple[str, str, Request]]:
    if usable and survivor.standing:
        use = {"type": "item.use", "missing_dice": "ask"}
        yield "", "Use", use
        yield from (("Use on", each.name, use | {"on": each.id}) for each in near)
    row = "Take from the body" if survivor.lost else "Give to"
    yield from ((row, each.name, {"type": "item.give", "to": each.id}) for each in near)
    if not survivor.battle:
        yield "", "Stash", {"type": "stash.put"}
    yield "", "Drop", {"type": "item.remove"}
