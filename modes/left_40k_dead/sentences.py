"""Left 40K Dead's events in words."""

from modes.common.sentences import MARKS, strayed
from modes.left_40k_dead import events as e
from projections.story import Names, counted, says, spoken, tells

MARKS["active"] = ("active", "inactive")
MARKS["shot"] = ("done with shooting for this turn", "free to shoot")


says(e.SquadReturned, lambda event, _: "More of the infected gather.")
says(e.ReservesRolled, lambda event, _: f"Advanced infected ready to come on: {event.ready or 'none'}.")
says(e.ReserveDeployed, lambda event, _: "One of the advanced infected leaves the reserve.")
says(e.SurvivorDragged, lambda event, _: f'{event.smoker_name} drags {event.name} {event.inches}" nearer.')
says(e.SmokerLetGo, lambda event, _: f"{event.name} lets go.")
says(e.FindSettled, lambda event, _: f"What {event.name} found is dealt with.")
says(e.PipeBombsDrew, lambda event, _: f"Time runs out on {counted(event.bombs, 'pipe bomb')}.")
says(e.PropaneHit, lambda event, _: "The propane tank is holed.")
says(e.ObjectiveReached, lambda event, _: f"{event.name} reaches the objective. The safe room is open.")


@tells(e.TableStocked)
def _stocked(event: e.TableStocked, _: Names) -> str:
    loot = counted(event.loot, "loot token")
    return f"The antagonist has {loot} to place, and {event.reserves} advanced infected in reserve."


@tells(e.HordeAlerted)
def _alerted(event: e.HordeAlerted, _: Names) -> str:
    woken = counted(len(event.squads), "squad") if event.squads else "no more squads"
    return f"The horde is alerted by {event.cause}, which wakes {woken}."


@tells(e.LootSearched)
def _searched(event: e.LootSearched, _: Names) -> str:
    found = f"{'' if event.found == 'pills' else 'a '}{spoken(event.found)}" if event.found else "nothing"
    return f"{event.name} searches, and finds {found}."


@tells(e.PipeBombThrown)
def _thrown(event: e.PipeBombThrown, _: Names) -> str:
    return f"{event.name} throws a pipe bomb. It lands {strayed(event.scatter)}, and starts to beep."


@tells(e.PropanePlaced)
def _placed(event: e.PropanePlaced, _: Names) -> str:
    if event.scatter:
        return f"{event.name} throws the propane tank. It lands {strayed(event.scatter)}."
    return f"{event.name} puts the propane tank down."
