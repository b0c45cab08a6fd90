"""Credit in the standings.

A player's or party's kills, bites and losses are those of their survivors today, plus what
`Campaign.scores` carries for survivors who have changed hands.
"""

import operator

from msgspec.structs import astuple, replace

from projections.state.campaign import Campaign
from projections.state.models import Score, Survivor
from projections.state.roster import sides_on

SIDES = ("player", "party")


def deeds(survivor: Survivor) -> Score:
    return Score(kills=survivor.kills, bites_taken=survivor.bites_taken, survivors_lost=int(survivor.lost))


def added(score: Score, more: Score, sign: int = 1) -> Score:
    return Score(*map(operator.add if sign > 0 else operator.sub, astuple(score), astuple(more)))


def sides_of(survivor: Survivor) -> list[str]:
    """The keys of the survivor's player and party."""
    player = [f"player:{survivor.player}"] if survivor.player else []
    return [*player, f"party:{survivor.party}"] if survivor.party else player


def is_on_roster(campaign: Campaign, side: str, name: str) -> bool:
    """Whether any survivor has this player or party."""
    return name in sides_on(campaign.survivors, side)


def credit(campaign: Campaign, key: str, score: Score, sign: int = 1) -> None:
    campaign.scores[key] = added(campaign.scores.get(key, Score()), score, sign)


def change_hands(campaign: Campaign, survivor: Survivor, side: str, to: str | None) -> None:
    """Leave a survivor's past deeds with the side that they did them for, if there was one."""
    if survivor.infection and survivor.infection.secret:
        # A hidden bite goes with them, or the standings would show it.
        survivor = replace(survivor, bites_taken=survivor.bites_taken - survivor.bites)
    if (before := getattr(survivor, side)) and before != to:
        credit(campaign, f"{side}:{before}", deeds(survivor))
        if to:
            credit(campaign, f"{side}:{to}", deeds(survivor), -1)
