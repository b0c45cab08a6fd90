"""The league table."""

from collections.abc import Iterable, Mapping
from itertools import compress
from operator import ne
from typing import Literal, cast

import msgspec
from msgspec.structs import astuple, replace

from projections.battles.scores import added, deeds, sides_of
from projections.state.campaign import Campaign
from projections.state.models import Score, Survivor

Kind = Literal["survivor", "player", "party"]


class Standing(msgspec.Struct):
    """A player's or a party's `id` is its name. `models_lost` counts those of one-off teams."""

    kind: Kind
    id: str
    name: str
    points: int
    battles: int
    wins: int
    kills: int
    bites_taken: int
    survivors_lost: int
    models_lost: int


def standings(campaign: Campaign) -> list[Standing]:
    """For all time."""
    return ranked(scores_since(campaign, Campaign()), campaign.survivors)


def scores_since(campaign: Campaign, earlier: Campaign) -> dict[str, Score]:
    """What each has gained since an earlier state, by "KIND:ID". The long dead are passed over."""
    scores, present = dict(campaign.scores), set()

    def count(key: str, score: Score, sign: int) -> None:
        scores[key] = added(scores.get(key, Score()), score, sign)

    for key, score in earlier.scores.items():
        count(key, score, -1)
    roster = campaign.survivors
    changed = compress(roster, map(ne, roster.values(), map(earlier.survivors.get, roster)))
    for id in dict.fromkeys([*changed, *(each.id for each in campaign.living())]):
        survivor, was = roster[id], earlier.survivors.get(id)
        if was is None or was.living or survivor.living:
            present.update([f"survivor:{id}", *sides_of(survivor)])
        for each, sign in ((survivor, 1), (was, -1)):
            if each:
                done = deeds(each)
                own = replace(done, points=each.points, battles=each.battles, wins=each.wins)
                count(f"survivor:{id}", own, sign)
                for side in sides_of(each):
                    count(side, done, sign)
    if earlier.survivors:
        # A ruling may take back a kill, a bite or a death of an earlier season.
        for key, score in scores.items():
            scores[key] = Score(score.points, *(max(0, figure) for figure in astuple(score)[1:]))
    return {key: score for key, score in scores.items() if key in present or any(astuple(score))}


def ranked(scores: Mapping[str, Score], roster: Mapping[str, Survivor]) -> list[Standing]:
    """A row for each survivor, player and party, by points and then kills."""
    rows = []
    for key, score in scores.items():
        kind, _, id = key.partition(":")
        name = roster[id].name if kind == "survivor" else id
        rows.append(Standing(cast(Kind, kind), id, name, *astuple(score)))
    return sorted(rows, key=lambda row: (-row.points, -row.kills, row.kind, row.name.casefold(), row.id))


def by_kind(rows: Iterable[Standing]) -> dict[str, list[Standing]]:
    """Parties or players come first, whichever the points went to, and survivors last."""
    tables: dict[str, list[Standing]] = {}
    for row in sorted(rows, key=lambda each: each.kind == "survivor"):
        tables.setdefault(row.kind, []).append(row)
    return tables
