"""Zombie Night's events in words."""

from modes.common.sentences import MARKS
from modes.zombie_night import events as e
from projections.story import Names, counted, listed, says, spoken, tells

MARKS["bile"] = ("the zombies' only target in the next shamble", "clean again")
MARKS["shades"] = ("ignored by the zombies in the next shamble", "noticed again")


def shamble_order(shamble: e.ZombiesShambled) -> str:
    prey = f"the nearest of {listed(shamble.only)}" if len(shamble.only) > 1 else listed(shamble.only)
    ignoring = f", ignoring {listed(shamble.ignored)}" if shamble.ignored else ""
    prey = prey or "the nearest squad"
    return f'Move every unengaged zombie squad {shamble.inches}" towards {prey}{ignoring}.'


says(e.CourseSet, lambda event, _: f'The squads will have {event.inches:g}" to cross.')
says(e.EdgeUsed, lambda event, _: f"Zombies gather at the {event.edge} edge.")
says(e.SquadPlaced, lambda event, _: f'{event.name}: {event.inches:g}" from helicopter {event.helicopter}.')
says(e.PickDue, lambda event, _: f"The way in for {event.name} is up to {event.squad_name}.")
says(e.ZombiesShambled, lambda event, _: shamble_order(event))
says(e.PowerUpChosen, lambda event, _: f"{event.name}: the choice is the {spoken(event.power_up)}.")


@tells(e.HelicoptersLanded)
def _landed(event: e.HelicoptersLanded, _: Names) -> str:
    return f'The way out is {event.inches:g}" off: {counted(len(event.bosses), "helicopter")}, guarded.'


@tells(e.PowerUpRolled)
def _rolled(event: e.PowerUpRolled, _: Names) -> str:
    choice = f" Being last, they may add 1{' or take the Blue Shell' * event.shell}." * event.open
    choice += " Being blessed, they may roll again." * event.again
    return f"{event.name}: a power-up roll of {event.roll}, {spoken(event.power_up)}.{choice}"
