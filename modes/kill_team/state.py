"""Kill Team's own events and state: buildings, and the score."""

from typing import Any

from events.base import Value, event
from modes.common.events import GameEvent
from modes.common.state import Extras, Game, change_extras, change_game, game_of
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.state.parts import part
from projections.story import Names, counted, says, spoken, tells


@event("kill-team.mission_set")
class MissionSet(GameEvent, frozen=True):
    turns: int


@event("kill-team.building_found")
class BuildingFound(GameEvent, frozen=True):
    building: str
    capacity: int


def kill_points(game: Game, *, final: bool = False) -> dict[str, int]:
    """K11, by side. At the end, a model that is still fleeing counts too."""
    lost = [unit for unit in game.units.values() if not unit.in_play or (final and "fleeing" in unit.marks)]
    return {side: sum(unit.side != side for unit in lost) for side in game.sides}


@part
class Recon(Value, Extras, frozen=True, tag=True):
    """`buildings` holds each one's capacity."""

    PREPARATIONS = (
        "Fill a table four feet square with terrain.",
        "Agree whether to play area terrain. If not, a model has cover when a quarter of it is hidden.",
        """The roll-off's winner deploys within 18" of a corner, and the other team at the opposite one.""",
    )

    turns: int
    buildings: dict[str, int] = {}

    def shown(self, game: Game) -> dict[str, Any]:
        score = kill_points(game, final=game.won is not None)
        return {"turns": self.turns, "kill_points": score, "buildings": self.buildings}


@folds(MissionSet)
def _set(campaign: Campaign, event: MissionSet) -> None:
    change_game(campaign, event.battle, extras=Recon(event.turns))


@folds(BuildingFound)
def _find(campaign: Campaign, event: BuildingFound) -> None:
    buildings = game_of(campaign, event.battle).own(Recon).buildings
    change_extras(campaign, event.battle, buildings=buildings | {event.building: event.capacity})


says(MissionSet, lambda event, _: f"The mission is recon, over {counted(event.turns, 'turn')}.")


@tells(BuildingFound)
def _building(event: BuildingFound, _: Names) -> str:
    return f"The {spoken(event.building)} has room for {counted(event.capacity, 'model')}."
