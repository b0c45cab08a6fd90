"""Moves and charges."""

from events.core.movement import ChargeMade, MoveAllowed
from projections.fold import folds
from projections.horde.sentences import compass_words
from projections.state.campaign import Campaign
from projections.story import Names, listed, tells


@folds(MoveAllowed)
def _move(campaign: Campaign, event: MoveAllowed) -> None:
    if battle := campaign.battles.get(campaign.survivors[event.survivor].battle or ""):
        campaign.change_survivor(event.survivor, moved=(battle.id, battle.turn))


@tells(MoveAllowed)
def _moved(event: MoveAllowed, names: Names) -> str:
    if not event.inches:
        return f"{names[event.survivor]} gets nowhere this turn."
    if event.towards:
        way = compass_words(event.towards)
        return f'{names[event.survivor]} staggers {event.inches:g}" at random, to the {way}.'
    return f'{names[event.survivor]} moves up to {event.inches:g}".'


@tells(ChargeMade)
def _charged(event: ChargeMade, names: Names) -> str:
    charge = f"{names.does(event.charger, 'charges')} {listed([names[id] for id in event.targets])}"
    if event.reach is None:
        return f"{charge}."
    how = f"but {names.verb(event.charger, 'falls')} short at" if event.falls_short else "from up to"
    return f'{charge}, {how} {event.reach:g}".'
