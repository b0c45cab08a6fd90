"""Who won a game, and the points. parts/result.html draws it, for any form that ends a battle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from projections.battles.results import VICTORIES, plain_words
from projections.state.models import Survivor
from rules.battles.result import sides_named


@dataclass(frozen=True)
class ResultChoice:
    """`sides` are parties and then players. `plain` is Victory, Draw or Defeat, where no winner is named.

    `words` are a recorded result that the ticks do not say.
    """

    sides: list[str]
    winners: list[str]
    plain: str
    points: Mapping[str, int]
    words: str

    @classmethod
    def of(
        cls, team: Iterable[Survivor], players: Iterable[str] = (), held: Mapping[str, Any] | None = None
    ) -> "ResultChoice":
        """`players` have one-off teams, and `held` is the request that is being corrected."""
        team, held = list(team), held or {}
        winners, points, words = held.get("winners", []), held.get("points", {}), held.get("result") or ""
        sides = sides_named(team, [*players, *winners, *points])
        said = plain_words(words)
        winners = winners or [side for side in sides if side.casefold() == said]
        plain = "Victory" if said in VICTORIES else said.title() if said in ("draw", "defeat") else ""
        ticked = said.endswith(" won") if held.get("winners") else bool(winners or plain)
        return cls(sides, winners, "" if winners else plain, points, "" if ticked else words)
