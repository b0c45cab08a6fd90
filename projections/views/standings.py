"""The league table."""

from typing import Literal

import msgspec
from msgspec.structs import astuple, replace

from projections.battles.scores import added, deeds, sides_of
from projections.state.campaign import Campaign
from projections.state.models import Score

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
    """A row for each survivor, player and party, by points and then kills."""
    rows, sides = [], dict(campaign.scores)
    for survivor in campaign.survivors.values():
        done = deeds(survivor)
        own = replace(done, points=survivor.points, battles=survivor.battles, wins=survivor.wins)
        rows.append(Standing("survivor", survivor.id, survivor.name, *astuple(own)))
        for side in sides_of(survivor):
            sides[side] = added(sides.get(side, Score()), done)
    present = {side for survivor in campaign.survivors.values() for side in sides_of(survivor)}
    for side, score in sides.items():
        if side in present or any(astuple(score)):
            kind, _, name = side.partition(":")
            rows.append(Standing("player" if kind == "player" else "party", name, name, *astuple(score)))
    return sorted(rows, key=lambda row: (-row.points, -row.kills, row.kind, row.name.casefold(), row.id))
