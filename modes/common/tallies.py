"""What each unit kills and loses, for the battle's record and the standings."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.battles import Tally
from modes.common.events import ModelBitten, UnitHurt
from modes.common.forces import Unit
from modes.common.state import Game, UnitTally, change_game, game_of
from projections.fold import reacts_to
from projections.state.campaign import Campaign


def _add(campaign: Campaign, battle: str, id: str, extra: Tally, *, kills: int = 0, losses: int = 0) -> None:
    tallies = game_of(campaign, battle).tallies
    had = tallies.get(id, UnitTally())
    now = UnitTally(had.kills + kills, had.losses + losses, had.extra + extra)
    change_game(campaign, battle, tallies=tallies | {id: now})


@reacts_to(UnitHurt)
def _count_the_dead(campaign: Campaign, event: UnitHurt) -> None:
    units, dead = game_of(campaign, event.battle).units, event.killed
    if not dead or (unit := units[event.unit]).side is None:
        return
    survivors = sum(bool(each.survivor) and event.wounds.get(each.id) == 0 for each in unit.members)
    _add(campaign, event.battle, unit.id, Tally(losses=dead - survivors), losses=dead)
    if (by := units.get(event.by or "")) and by.side != unit.side:
        _add(campaign, event.battle, by.id, Tally(kills=dead * event.unscored), kills=dead)


@reacts_to(ModelBitten)
def _count_the_bite(campaign: Campaign, event: ModelBitten) -> None:
    _add(campaign, event.battle, event.unit, Tally(bites=1))


def credits_of(campaign: Campaign, game: Game) -> dict[str, Tally]:
    """What the standings do not have already from the campaign's survivors."""
    credits: dict[str, Tally] = {}
    for id, tally in game.tallies.items():
        unit = game.units[id]
        # Zombies are there to be killed, and are no loss to whoever plays them.
        extra = replace(tally.extra, losses=0) if unit.zombies else tally.extra
        for key in _credited(campaign, game, unit) if extra != Tally() else ():
            credits[key] = credits.get(key, Tally()) + extra
    return credits


def _credited(campaign: Campaign, game: Game, unit: Unit) -> Iterator[str]:
    """Its player and, if all its models are survivors of one party, that party."""
    if player := unit.player or (unit.side and game.sides[unit.side].player):
        yield f"player:{player}"
    parties = {each.survivor and campaign.survivors[each.survivor].party for each in unit.members}
    if len(parties) == 1 and (party := parties.pop()):
        yield f"party:{party}"
