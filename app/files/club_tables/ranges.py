"""A row's results as people write them, and the dice that a table's rows imply."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.campaign.house_rules.results import results_of

_N = r"(-?[0-9]{1,3})"
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_USUAL_DICE = ("D6", "2D6", "D3", "3D6", "D66", "D10", "D20", "D100", "D8", "D12", "D4", "2D10", "4D6")


class ResultSpan(NamedTuple):
    """With no `high` it is `low` or more, and with no `low` it is `high` or less."""

    low: int | None
    high: int | None

    def on(self, dice: str) -> tuple[int, int]:
        results, ends = results_of(dice), [end for end in self if end is not None]
        low = min(results[0], *ends) if self.low is None else self.low
        return low, max(results[-1], *ends) if self.high is None else self.high


def span_in(cell: str) -> ResultSpan | None:
    text = " ".join(cell[:200].translate(_DASHES).lower().split()).lstrip("'").rstrip(".:")
    if it := re.fullmatch(rf"{_N}(?:\.0+)?", text):
        return ResultSpan(_top(it[1]), _top(it[1]))
    if it := re.fullmatch(rf"{_N} ?(?:-|--|to|\.\.\.?|…) ?{_N}", text):
        return ResultSpan(int(it[1]), _top(it[2]))
    if it := re.fullmatch(rf"{_N} ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up))|(?:>=|≥) ?{_N}", text):
        return ResultSpan(int(it[1] or it[2]), None)
    if it := re.fullmatch(rf"{_N} ?(?:-|(?:or|and|&) (?:less|lower|below|under))|(?:<=|≤|up to) ?{_N}", text):
        return ResultSpan(None, int(it[1] or it[2]))
    # Where the comma marks decimals, a spreadsheet keeps 2,3 as the number 2.3.
    parts = re.split(r" ?(?:, or|, and|[,/&.]|or|and) ?", text)
    if all(re.fullmatch(_N, part) for part in parts):
        results = [_top(part) for part in parts]
        if all(before + 1 == after for before, after in pairwise(results)):
            return ResultSpan(results[0], results[-1])
    return None


def _top(number: str) -> int:
    """Percentile dice show 100 as 00."""
    return 100 if number == "00" else int(number)


def dice_for(spans: Sequence[ResultSpan]) -> str | None:
    """The commonest dice whose lowest and highest results are those of the rows."""
    if not (ends := [end for span in spans for end in span if end is not None]):
        return None
    low, high = min(ends), max(ends)
    open_below, open_above = (any(span[side] is None for span in spans) for side in (0, 1))
    for dice in _USUAL_DICE:
        results = results_of(dice)
        fits = (open_below or low == results[0]) and (open_above or high == results[-1])
        if fits and all(end in results for end in ends):
            return dice
    if not 2 <= (sides := high - low + 1) <= 100:
        return None
    return f"D{sides}{low - 1:+}".removesuffix("+0")
