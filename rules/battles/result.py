"""Who won a battle: as chosen, as its game has it, or as the words of its result say."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from projections.battles.results import VICTORIES, plain_words
from projections.battles.scores import SIDES, is_on_roster
from projections.names import name_key
from projections.state.battle import Battle
from projections.state.campaign import Campaign
from projections.state.models import Survivor
from projections.story import listed
from rules.mode import Victory
from rules.table import Table

_NO_WINNER = re.compile(r"\b(drawn?|tied?|stalemate|defeat(ed)?|loss|lost|abandoned)\b", re.IGNORECASE)


class Winning(NamedTuple):
    """The result in words, and who counts a win. `sides` are the parties or players to name for it."""

    result: str | None
    sides: Sequence[str]
    survivors: Sequence[str]
    players: Sequence[str]


def sides_named(team: Collection[Survivor], players: Iterable[str]) -> list[str]:
    """Their parties and their players, and then these players."""
    names = [*(each.party for each in team), *(each.player for each in team), *players]
    return [name for name in dict.fromkeys(names) if name]


def is_a_side(campaign: Campaign, battle: Battle, name: str) -> bool:
    """Whether anyone on the roster has this party or player, or the battle has this entrant."""
    return name in battle.players or any(is_on_roster(campaign, side, name) for side in SIDES)


def sides_in(campaign: Campaign, battle: Battle) -> list[str]:
    return sides_named([campaign.survivors[id] for id in battle.survivors], battle.players)


def who_won(table: Table, result: str | None, winners: Sequence[str], victory: Victory | None) -> Winning:
    """Winners come first, then a settled game, then the result's words, and then the score so far."""
    sides, said = sides_in(table.campaign, table.battle), plain_words(result)
    named = [side for side in sides if name_key(side) == name_key(said)]
    no_winner = bool(_NO_WINNER.search(said))
    if winners:
        for name in winners:
            if name not in sides:
                table.warn(f"{name} took no part in {table.battle.name}, and so counts no win.")
        if _NO_WINNER.fullmatch(said):
            table.warn(f"The result says “{result}”, but it counts as a win for {listed(winners)}.")
        result = result or (victory.result if victory and victory.settled else None)
        return _for_sides(table, result, [name for name in dict.fromkeys(winners) if name in sides])
    if victory and (victory.settled or not (named or no_winner or said in VICTORIES)):
        if victory.players and (_NO_WINNER.fullmatch(said) or set(named) - set(victory.players)):
            won = listed(victory.players)
            table.warn(f"The result says “{result}”, but by the game's rules it counts as a win for {won}.")
        return Winning(result or victory.result, victory.players, victory.survivors, victory.players)
    if said in VICTORIES:
        team = [table.campaign.survivors[id] for id in table.battle.survivors]
        everyone = [*(each.party or each.player or each.name for each in team), *table.battle.players]
        return Winning(result, list(dict.fromkeys(everyone)), table.battle.survivors, table.battle.players)
    if said and not named and not no_winner:
        table.warn(
            f"The result “{result}” names no winner, so nobody counts a win. Say who won, if anyone did."
        )
    return _for_sides(table, result, named)


def _for_sides(table: Table, result: str | None, sides: Sequence[str]) -> Winning:
    team = (table.campaign.survivors[id] for id in table.battle.survivors)
    return Winning(result, sides, [each.id for each in team if {each.party, each.player} & set(sides)], sides)
