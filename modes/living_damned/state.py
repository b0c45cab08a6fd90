"""The Living Damned's own events and state: what the Zombie Lord has placed."""

from typing import Any

from msgspec.structs import replace

from events.base import Value, event
from modes.common.events import GameEvent
from modes.common.state import Extras, Game, change_game, game_of
from modes.living_damned import LORD
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.state.parts import part
from projections.story import Names, counted, listed, says, tells


class Hold(Value, frozen=True):
    """The inside of a transport."""

    capacity: int
    fire_points: int


@event("living-damned.scenery_placed")
class SceneryPlaced(GameEvent, frozen=True):
    """Each figure is added to what is there. `no_room` counts the hordes that have no legal place."""

    barrels: int = 0
    shrines: int = 0
    holds: dict[str, Hold] = {}
    no_room: int = 0


@event("living-damned.barrel_burst")
class BarrelBurst(GameEvent, frozen=True):
    left: int


@part
class Scenery(Value, Extras, frozen=True, tag=True):
    PREPARATIONS = (
        'The Zombie Lord places any barrels, shrines and transports, at least 12" from every edge.',
        'The players share one short edge: each unit within 12" of it, and at least 6" from the others.',
        """The hordes then go at least 18" from every player's unit. One with no room waits in reserve.""",
    )

    barrels: int = 0
    shrines: int = 0
    holds: dict[str, Hold] = {}
    no_room: int = 0

    def shown(self, game: Game) -> dict[str, Any]:
        holds = {
            id: {"capacity": hold.capacity, "fire_points": hold.fire_points}
            for id, hold in self.holds.items()
        }
        return {"barrels": self.barrels, "shrines": self.shrines, "transports": holds}

    def orders(self, game: Game) -> list[str]:
        free = [unit.name for unit in game.on_table("horde") if not unit.foes and "moved" not in unit.marks]
        if game.active != LORD or not free:
            return []
        return [f"Move {listed(free)} towards the nearest enemy, and charge where that is possible."]


def scenery(game: Game) -> Scenery:
    return game.own(Scenery) if game.extras else Scenery()


@folds(SceneryPlaced)
def _place(campaign: Campaign, event: SceneryPlaced) -> None:
    was = scenery(game_of(campaign, event.battle))
    now = Scenery(
        was.barrels + event.barrels,
        was.shrines + event.shrines,
        was.holds | event.holds,
        was.no_room + event.no_room,
    )
    change_game(campaign, event.battle, extras=now)


@folds(BarrelBurst)
def _burst(campaign: Campaign, event: BarrelBurst) -> None:
    change_game(
        campaign, event.battle, extras=replace(scenery(game_of(campaign, event.battle)), barrels=event.left)
    )


says(BarrelBurst, lambda event, _: f"A barrel is hit, which leaves {event.left or 'none'}.")


@tells(SceneryPlaced)
def _placed(event: SceneryPlaced, _: Names) -> str:
    counts = ((event.barrels, "barrel"), (event.shrines, "shrine"), (len(event.holds), "transport"))
    placed = listed([counted(count, noun) for count, noun in counts if count])
    cramped = f" There is no room for {counted(event.no_room, 'horde')}." if event.no_room else ""
    return (
        f"The Zombie Lord places {placed}." if placed else "The Zombie Lord looks the table over."
    ) + cramped
