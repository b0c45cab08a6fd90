"""What a table's dice can show, and how likely each of its rows is."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from events.campaign.between_games import TableRule
from rules.dice import read_expression

_D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


def is_d66(dice: str | int) -> bool:
    return str(dice).strip().upper() == "D66"


def dice_of(dice: str | int) -> tuple[int, int]:
    """How many dice are rolled, and their sides."""
    return (2, 6) if is_d66(dice) else read_expression(dice)[:2]


def result_of(dice: str | int, faces: Sequence[int]) -> int:
    return 10 * faces[0] + faces[1] if is_d66(dice) else sum(faces) + read_expression(dice)[2]


def results_of(dice: str | int) -> Sequence[int]:
    """Lowest first."""
    count, sides, bonus = read_expression(dice)
    return _D66 if is_d66(dice) else range(count + bonus, count * sides + bonus + 1)


@lru_cache(maxsize=64)
def _ways(dice: str | int) -> dict[int, int]:
    """In how many ways each result can be rolled."""
    if is_d66(dice):
        return dict.fromkeys(_D66, 1)
    (count, sides), ways = dice_of(dice), [1]
    for _ in range(count):
        sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    return dict(zip(results_of(dice), ways, strict=True))


def row_chances(table: TableRule) -> list[Fraction]:
    """The exact chance of each row, in order."""
    ways = _ways(table.dice)
    total = sum(ways.values())
    return [
        Fraction(sum(count for result, count in ways.items() if row.low <= result <= row.high), total)
        for row in table.rows
    ]
