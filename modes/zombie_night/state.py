"""Zombie Night's own state, and how its events change it."""

from typing import Any

from events.base import Value
from modes.common.forces import Unit
from modes.common.state import Extras, Game, change_extras, change_game, game_of
from modes.zombie_night import ZOMBIES
from modes.zombie_night import events as e
from modes.zombie_night.sentences import shamble_order
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.state.parts import part


class Position(Value, frozen=True):
    inches: float
    helicopter: int = 1


@part
class Night(Value, Extras, frozen=True, tag=True):
    """`picks` maps zombies that wait to return to the squad that picks where. `offers` wait for a choice.

    `entered` holds the edge of each squad of zombies that returned in the beat `entered_in`.
    """

    PREPARATIONS = (
        "Space the helicopters evenly along the far edge, one for every five players, each with its boss.",
        "Scatter the zombies' squads over the table, and leave the players room to start apart.",
    )

    bosses: tuple[str, ...]
    start: float
    positions: dict[str, Position] = {}
    shamble: e.ZombiesShambled | None = None
    picks: dict[str, str] = {}
    offers: tuple[e.PowerUpRolled, ...] = ()
    entered: tuple[str, ...] = ()
    entered_in: int = 0

    def edges_used(self, game: Game) -> tuple[str, ...]:
        return self.entered if self.entered_in == game.beat else ()

    def position(self, squad: str) -> Position:
        return self.positions.get(squad) or Position(self.start)

    def furthest_first(self, game: Game) -> list[Unit]:
        """The squads on the table. Those that are level stay in the order of play."""
        squads = [game.units[id] for id in game.order if id != ZOMBIES and game.units[id].on_table]
        return sorted(squads, key=lambda squad: -self.position(squad.id).inches)

    def shown(self, game: Game) -> dict[str, Any]:
        places = {squad.id: self.position(squad.id) for squad in game.on_table("squad")}
        return {
            "helicopters": len(self.bosses),
            "positions": {
                id: {"inches": at.inches, "helicopter": at.helicopter} for id, at in places.items()
            },
            "pool": game.pool,
            "shamble": self.shamble.inches if self.shamble and game.active == ZOMBIES else None,
        }

    def orders(self, game: Game) -> list[str]:
        units = game.units
        orders = [f"{offer.name}: keep the {offer.roll}, or choose otherwise." for offer in self.offers]
        orders += [
            f"{units[squad].name}: pick the way in for {units[id].name}."
            for id, squad in self.picks.items()
            if units[id].place == "reserve"
        ]
        if game.active == ZOMBIES and self.shamble:
            full = "Zombies with no room to join a melee go for the next nearest squad."
            return [
                *orders,
                shamble_order(self.shamble),
                *[full] * any(squad.foes for squad in game.on_table("squad")),
                "Record each contact as a charge. Ending the turn fights any melee that is left.",
            ]
        if (squad := units.get(game.active or "")) and not squad.on_table:
            return [*orders, f'{squad.name}: respawn, at least 6" behind the last squad.']
        if squad and squad.count > 1 and not squad.foes:
            orders.append('Keep each model within 2" of another of its squad.')
        return [*orders, "After moving, say how far the squad is from its helicopter."]


def _own(campaign: Campaign, battle: str) -> Night:
    return game_of(campaign, battle).own(Night)


@folds(e.CourseSet)
def _set_course(campaign: Campaign, event: e.CourseSet) -> None:
    change_game(campaign, event.battle, extras=Night((), event.inches))


@folds(e.EdgeUsed)
def _use_edge(campaign: Campaign, event: e.EdgeUsed) -> None:
    game = game_of(campaign, event.battle)
    entered = (*game.own(Night).edges_used(game), event.edge)
    change_extras(campaign, event.battle, entered=entered, entered_in=game.beat)


@folds(e.HelicoptersLanded)
def _land(campaign: Campaign, event: e.HelicoptersLanded) -> None:
    change_game(campaign, event.battle, extras=Night(event.bosses, event.inches))


@folds(e.SquadPlaced)
def _place(campaign: Campaign, event: e.SquadPlaced) -> None:
    positions = _own(campaign, event.battle).positions | {
        event.unit: Position(event.inches, event.helicopter)
    }
    change_extras(campaign, event.battle, positions=positions)


@folds(e.PickDue)
def _await_pick(campaign: Campaign, event: e.PickDue) -> None:
    game = game_of(campaign, event.battle)
    waiting = {id: squad for id, squad in game.own(Night).picks.items() if game.units[id].place == "reserve"}
    change_extras(campaign, event.battle, picks=waiting | {event.unit: event.squad})


@folds(e.ZombiesShambled)
def _shamble(campaign: Campaign, event: e.ZombiesShambled) -> None:
    change_extras(campaign, event.battle, shamble=event)


@folds(e.PowerUpRolled)
def _offer(campaign: Campaign, event: e.PowerUpRolled) -> None:
    if event.waits:
        change_extras(campaign, event.battle, offers=(*_own(campaign, event.battle).offers, event))


@folds(e.PowerUpChosen)
def _choose(campaign: Campaign, event: e.PowerUpChosen) -> None:
    offers = list(_own(campaign, event.battle).offers)
    if own := [offer for offer in offers if offer.unit == event.unit]:
        offers.remove(own[0])
    change_extras(campaign, event.battle, offers=tuple(offers))
