"""Left 40K Dead's own state, and how its events change it."""

from typing import Any

from events.base import Value
from modes.common.events import SideTurnStarted
from modes.common.state import Extras, Game, change_extras, change_game, game_of, mark_unit
from modes.left_40k_dead import INFECTED
from modes.left_40k_dead import events as e
from modes.left_40k_dead.figures import ADVANCED, BOARDING, GROUP
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.state.parts import part
from projections.story import listed, spoken


@part
class Outbreak(Value, Extras, frozen=True, tag=True):
    """`finds` is by finder and `grips` by smoker. `bombs` holds who threw each pipe bomb that is waiting.

    `returned` is the beat in which a squad last came back from the pool, and `pooled` what the pool
    held as this turn started.
    """

    loot: int
    reserves: int
    ready: int = 0
    finds: dict[str, str] = {}
    grips: dict[str, str] = {}
    bombs: tuple[str, ...] = ()
    tanks: int = 0
    objective: bool = False
    returned: int = 0
    pooled: int = 0
    safe_room: bool = False

    def preparations(self) -> tuple[str, ...]:
        steps = {
            "Put the objective in the centre of the table.": self.safe_room,
            """Mark 4" of one table edge as the safe room's entrance.""": self.safe_room,
            "The antagonist spreads the loot tokens around the table.": self.loot,
        }
        return tuple(step for step, due in steps.items() if due)

    def shown(self, game: Game) -> dict[str, Any]:
        return {
            "pool": game.pool,
            "loot": self.loot,
            "reserves": self.reserves,
            "finds": self.finds,
            "grips": self.grips,
            "pipe_bombs": len(self.bombs),
            "propane_tanks": self.tanks,
            "objective_reached": self.objective,
        }

    def orders(self, game: Game) -> list[str]:
        units = game.units
        if game.active != INFECTED:
            leave = f"""Survivors within {BOARDING}" of the safe room's entrance may go in."""
            return [
                f"Say who takes the {spoken(item)} that {units[id].name} found."
                for id, item in self.finds.items()
            ] + [leave] * self.objective
        free = [unit for unit in game.on_table("infected") if not unit.foes]
        active = [unit.name for unit in free if "active" in unit.marks]
        idle = [unit.name for unit in free if "active" not in unit.marks]
        loners = [unit.name for unit in game.on_table(*ADVANCED) if not unit.foes]
        join = f"{listed(loners)} may join a squad of infected. Shots are then aimed at that squad."
        may_return = min(game.pool, self.pooled) >= GROUP.count and self.returned != game.beat
        orders = {
            "A squad may return from the pool.": may_return,
            f"Deploy {self.ready} of the advanced infected.": self.ready,
            join: loners and free,
            'Run all unengaged infected within 12" of the pipe bomb towards it.': self.bombs,
            f"Active, and going for the survivors: {listed(active)}.": active,
            f"Inactive, for the antagonist to move by hand: {listed(idle)}.": idle,
        }
        held = [id for id in self.grips if "held" not in units[id].marks]
        return [order for order, due in orders.items() if due] + [
            f"{units[id].name} may keep hold of {units[self.grips[id]].name}." for id in held
        ]


def _own(campaign: Campaign, battle: str) -> Outbreak:
    return game_of(campaign, battle).own(Outbreak)


def _without(held: dict[str, str], id: str) -> dict[str, str]:
    return {key: value for key, value in held.items() if key != id}


@folds(e.TableStocked)
def _stock(campaign: Campaign, event: e.TableStocked) -> None:
    change_game(
        campaign, event.battle, extras=Outbreak(event.loot, event.reserves, safe_room=event.safe_room)
    )


@reacts_to(SideTurnStarted)
def _count_pool(campaign: Campaign, event: SideTurnStarted) -> None:
    if isinstance((game := game_of(campaign, event.battle)).extras, Outbreak):
        change_extras(campaign, event.battle, pooled=game.pool)


@folds(e.HordeAlerted)
def _alert(campaign: Campaign, event: e.HordeAlerted) -> None:
    for id in event.squads:
        mark_unit(campaign, event.battle, id, {"active": None})


@folds(e.SquadReturned)
def _return(campaign: Campaign, event: e.SquadReturned) -> None:
    change_extras(campaign, event.battle, returned=game_of(campaign, event.battle).beat)


@folds(e.ReservesRolled)
def _roll_reserves(campaign: Campaign, event: e.ReservesRolled) -> None:
    change_extras(campaign, event.battle, ready=event.ready)


@folds(e.ReserveDeployed)
def _deploy(campaign: Campaign, event: e.ReserveDeployed) -> None:
    own = _own(campaign, event.battle)
    change_extras(campaign, event.battle, ready=max(0, own.ready - 1), reserves=max(0, own.reserves - 1))


@folds(e.SurvivorDragged)
def _drag(campaign: Campaign, event: e.SurvivorDragged) -> None:
    game = game_of(campaign, event.battle)
    mark_unit(campaign, event.battle, event.smoker, {"held": game.beat})
    change_extras(campaign, event.battle, grips=game.own(Outbreak).grips | {event.smoker: event.unit})


@folds(e.SmokerLetGo)
def _let_go(campaign: Campaign, event: e.SmokerLetGo) -> None:
    change_extras(campaign, event.battle, grips=_without(_own(campaign, event.battle).grips, event.unit))


@folds(e.LootSearched)
def _search(campaign: Campaign, event: e.LootSearched) -> None:
    own = _own(campaign, event.battle)
    finds = own.finds | ({event.unit: event.found} if event.found else {})
    change_extras(campaign, event.battle, loot=max(0, own.loot - 1), finds=finds)


@folds(e.FindSettled)
def _settle(campaign: Campaign, event: e.FindSettled) -> None:
    change_extras(campaign, event.battle, finds=_without(_own(campaign, event.battle).finds, event.unit))


@folds(e.PipeBombThrown)
def _throw(campaign: Campaign, event: e.PipeBombThrown) -> None:
    change_extras(campaign, event.battle, bombs=(*_own(campaign, event.battle).bombs, event.unit))


@folds(e.PipeBombsDrew)
def _draw(campaign: Campaign, event: e.PipeBombsDrew) -> None:
    change_extras(campaign, event.battle, bombs=())


@folds(e.PropanePlaced)
def _place(campaign: Campaign, event: e.PropanePlaced) -> None:
    change_extras(campaign, event.battle, tanks=_own(campaign, event.battle).tanks + 1)


@folds(e.PropaneHit)
def _hit(campaign: Campaign, event: e.PropaneHit) -> None:
    change_extras(campaign, event.battle, tanks=max(0, _own(campaign, event.battle).tanks - 1))


@folds(e.ObjectiveReached)
def _reach(campaign: Campaign, event: e.ObjectiveReached) -> None:
    change_extras(campaign, event.battle, objective=True)
