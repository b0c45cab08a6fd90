"""What the dice gave, against what fair dice would have given on average."""

from math import lcm, sqrt

import msgspec

from projections.luck import Kind, Luck, Tally
from projections.state.campaign import Campaign
from projections.state.roster import sides_on


class DiceLuck(msgspec.Struct):
    """`tests` are the dice that needed a number or more. `luck` is `passed` less `expected`.

    `sigmas` is that in standard deviations. `pips` adds up every die, tests or not, and `faces`
    counts the 1s to 6s among the D6.
    """

    dice: int
    tests: int
    passed: int
    expected: float
    luck: float
    sigmas: float
    pips: int
    expected_pips: float
    faces: list[int]

    @property
    def average_d6(self) -> float | None:
        pips = sum(face * count for face, count in enumerate(self.faces, 1))
        return pips / sum(self.faces) if pips else None


class LuckRow(msgspec.Struct):
    """`table` has the real dice, `server` those that the tracker rolled, and `total` both."""

    name: str
    table: DiceLuck
    server: DiceLuck
    total: DiceLuck


class LuckTable(msgspec.Struct):
    """Players by name and survivors by id, luckiest first."""

    seq: int
    players: dict[str, LuckRow]
    survivors: dict[str, LuckRow]


def luck_table(luck: Luck, campaign: Campaign, seq: int, *, briefly: bool = False) -> LuckTable:
    """`briefly` leaves out the survivors, who are many, where there are players to stand for them."""
    players = dict.fromkeys([*luck.players, *filter(None, sides_on(campaign.survivors, "player"))])
    roster = [] if briefly and players else list(campaign.survivors.values())
    return LuckTable(
        seq,
        _ranked({name: _row(name, luck.players.get(name, {})) for name in players}),
        _ranked({each.id: _row(each.name, luck.survivors.get(each.id, {})) for each in roster}),
    )


def _ranked(rows: dict[str, LuckRow]) -> dict[str, LuckRow]:
    return dict(sorted(rows.items(), key=lambda row: -row[1].total.sigmas))


def _row(name: str, tally: Tally) -> LuckRow:
    table = [each for each in tally.items() if each[0][0] == "table"]
    server = [each for each in tally.items() if each[0][0] == "server"]
    return LuckRow(name, _judged(table), _judged(server), _judged(table + server))


def _judged(counts: list[tuple[Kind, int]]) -> DiceLuck:
    # Chances are counted in parts of one common size, which is as exact as fractions and far quicker.
    parts = lcm(*{kind[1] for kind, _ in counts})
    dice = tests = passed = pips = expected = variance = twice_expected_pips = 0
    faces = [0] * 6
    for (_, sides, need, face), count in counts:
        dice += count
        pips += count * face
        twice_expected_pips += count * (sides + 1)
        if sides == 6:
            faces[face - 1] += count
        if need:
            chance = len(range(max(1, need), sides + 1)) * parts // sides
            tests += count
            passed += count * (face >= need)
            expected += count * chance
            variance += count * chance * (parts - chance)
    luck = passed * parts - expected
    sigmas = luck / sqrt(variance) if variance else 0.0
    return DiceLuck(
        dice, tests, passed, expected / parts, luck / parts, sigmas, pips, twice_expected_pips / 2, faces
    )
