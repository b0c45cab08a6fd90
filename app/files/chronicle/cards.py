"""What is on the table, as a replay shows it: a card for each survivor, group, vehicle and unit."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from projections.state.battle import Battle
from projections.state.campaign import Campaign
from projections.state.models import Survivor, ZombieGroup
from projections.state.vehicles import Vehicle
from projections.story import counted, spoken

Piece = Survivor | ZombieGroup | Vehicle | Battle


class ReplayCard(msgspec.Struct, frozen=True, array_like=True):
    group: str
    name: str
    status: str
    detail: str


Changes = dict[str, ReplayCard | None]
"""Cards by a key of their own. None takes a card off the table."""


class ReplayCards:
    """Follows a state as it is folded. Given a `battle`, it shows only what has been in it."""

    def __init__(self, battle: str | None) -> None:
        self._battle = battle
        self._seen: list[Mapping[str, Piece]] = [{}, {}, {}, {}]
        self._cards: dict[tuple[int, str], dict[str, ReplayCard]] = {}

    def changes(self, state: Campaign) -> Changes:
        """What is different since it last looked."""
        changes: Changes = {}
        held: list[Mapping[str, Piece]] = [state.survivors, state.zombies, state.vehicles, state.battles]
        for kind, (before, now) in enumerate(zip(self._seen, held, strict=True)):
            if before == now:
                continue
            self._seen[kind] = dict(now)
            for id in before.keys() - now.keys():
                changes |= dict.fromkeys(sorted(self._cards.pop((kind, id), ())))
            for id, piece in now.items():
                if before.get(id) is not piece and ((kind, id) in self._cards or self._shows(piece)):
                    old = self._cards.get((kind, id), {})
                    new = self._cards[kind, id] = {f"{kind}/{id}/{key}": card for key, card in _cards(piece)}
                    changes |= {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
        return changes

    def _shows(self, piece: Piece) -> bool:
        return self._battle in (None, piece.id if isinstance(piece, Battle) else piece.battle)


def _cards(piece: Piece) -> Iterator[tuple[str, ReplayCard]]:
    if isinstance(piece, Survivor):
        details = [f"{piece.wounds} of {counted(piece.profile.w, 'wound')}"] * piece.living
        details += [
            counted(count, noun) for count, noun in ((piece.kills, "kill"), (piece.bites, "bite")) if count
        ]
        details += [
            f"{spoken(id)} {each.status}" for id, each in piece.weapons.items() if each.status != "ready"
        ]
        yield "", _card("Survivors", piece.name, piece.status, [*details, *map(spoken, piece.conditions)])
    elif isinstance(piece, ZombieGroup):
        yield (
            "",
            _card(
                "Zombies",
                piece.name,
                piece.stage,
                [counted(piece.count, "zombie"), *map(spoken, piece.conditions)],
            ),
        )
    elif isinstance(piece, Vehicle):
        yield "", _card("Vehicles", piece.name, piece.status, [f"{len(piece.occupants)} aboard"])
    elif piece.game:
        units: dict[str, dict[str, Any]] = piece.game.view().get("units", {})
        for id, unit in units.items():
            count, wounds = unit.get("count", 1), unit.get("wounds", 0)
            details = [counted(count, "model"), *[counted(wounds, "wound")] * (wounds > count)]
            details += map(spoken, (*unit.get("marks", ()), *unit.get("items", ())))
            yield id, _card("Units", unit.get("name", id), unit.get("place", ""), details)


def _card(group: str, name: str, status: str, details: list[str]) -> ReplayCard:
    return ReplayCard(group, name, spoken(status), ", ".join(details))
