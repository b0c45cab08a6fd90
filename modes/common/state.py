"""The state of a game of units. It lives in `Battle.game`, so other battles pay nothing for it."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self, TypeVar

from msgspec.structs import replace

from events.base import Value
from events.battles import Tally, TeamRecord
from modes.common.events import Blast, GameWon
from modes.common.forces import Side, Unit
from modes.common.view import unit_view
from projections.names import renamed, renamed_key
from projections.state.campaign import Campaign
from projections.state.parts import Part, part
from projections.story import listed


class Extras(Part):
    """What one game keeps besides its units."""

    __slots__ = ()

    PREPARATIONS: ClassVar[tuple[str, ...]] = ()
    """What the table has to do before the game begins."""

    def preparations(self) -> tuple[str, ...]:
        return self.PREPARATIONS

    def shown(self, game: "Game") -> dict[str, Any]:
        """What it adds to the game's view."""
        return {}

    def orders(self, game: "Game") -> list[str]:
        """What the table has to do now."""
        return []


X = TypeVar("X", bound=Extras)


class UnitTally(Value, frozen=True):
    """What a unit has killed and lost, through all its lives. See `TeamRecord`."""

    kills: int = 0
    losses: int = 0
    extra: Tally = Tally()


@part
class Game(Value, Part, frozen=True, tag=True):
    """`beat` numbers the sides' turns from 1, counting those that are passed over."""

    sides: dict[str, Side] = {}
    units: dict[str, Unit] = {}
    order: tuple[str, ...] = ()
    active: str | None = None
    beat: int = 0
    blasts: tuple[Blast, ...] = ()
    pool: int = 0
    won: GameWon | None = None
    extras: Extras | None = None
    tallies: dict[str, UnitTally] = {}

    @property
    def stage(self) -> Literal["setup", "play", "over"]:
        return "over" if self.won else "play" if self.order else "setup"

    @property
    def teams(self) -> list[Side]:
        """The sides that are not zombies."""
        return [side for side in self.sides.values() if not side.zombies]

    def own(self, kind: type[X]) -> X:
        assert isinstance(self.extras, kind)
        return self.extras

    def of_side(self, side: str | None) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def on_table(self, *kinds: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.on_table and unit.kind in kinds]

    def players(self, side: str | None = None) -> list[str]:
        """Those who command a side. Everyone does where it runs itself, or where none is named."""
        ids = list(self.sides) if side is None or self.sides[side].automatic else [side]
        names = [self.sides[id].player for id in ids]
        names += [unit.player for unit in self.units.values() if unit.side in ids]
        return [name for name in dict.fromkeys(names) if name]

    def commanders(self, unit: Unit) -> list[str]:
        return [unit.player] if unit.player else self.players(unit.side)

    def runs_itself(self, unit: Unit) -> bool:
        """Whether it is no player's own."""
        return unit.side is None or self.sides[unit.side].automatic

    def next_beat(self, side: str | None) -> int:
        """The beat of a side's next turn, after the present one."""
        if side not in self.order:
            return self.beat
        return self.beat + (self.order.index(side) - self.beat) % len(self.order) + 1

    def melee(self, id: str) -> list[str]:
        """Every unit in the same melee as this one, in the order that they were fielded."""
        found = [id]
        for each in found:
            found += [foe for foe in self.units[each].foes if foe not in found]
        return [each for each in self.units if each in found]

    def team_records(self) -> tuple[TeamRecord, ...]:
        return tuple(map(self._team_record, sorted(self.sides.values(), key=lambda side: side.zombies)))

    def _team_record(self, side: Side) -> TeamRecord:
        tallies = [tally for id, tally in self.tallies.items() if self.units[id].side == side.id]
        return TeamRecord(
            side.name,
            players=() if side.automatic else tuple(self.players(side.id)),
            zombies=side.zombies,
            kills=sum(each.kills for each in tallies),
            losses=sum(each.losses for each in tallies),
            extra=sum((each.extra for each in tallies), Tally()),
        )

    def knows(self, id: str) -> bool:
        return id in self.units

    def with_player_renamed(self, player: str, to: str) -> Self:
        won = self.won
        return replace(
            self,
            sides=self.sides
            | {id: replace(it, player=to) for id, it in self.sides.items() if it.player == player},
            units=self.units
            | {id: replace(it, player=to) for id, it in self.units.items() if it.player == player},
            won=won
            and replace(
                won, players=renamed(won.players, player, to), points=renamed_key(won.points, player, to)
            ),
        )

    def orders(self) -> list[str]:
        """What the table has to do now, in the order in which to do it."""
        if self.won:
            return [f"{self.won.result}. End the battle to enter it in the standings."]
        if self.active is None:
            return [
                *(self.extras.preparations() if self.extras else ()),
                "Add the teams, then begin the game.",
            ]
        side, units = self.sides[self.active], self.of_side(self.active)
        fleeing = [unit for unit in units if "fleeing" in unit.marks and "moved" not in unit.marks]
        locked = [unit for unit in units if unit.foes and "fought" not in unit.marks]
        melees = dict.fromkeys(listed([self.units[id].name for id in self.melee(unit.id)]) for unit in locked)
        return [
            f"It is the turn of {side.name}.",
            *(f"Say who is caught by the {blast.name}." for blast in self.blasts),
            *(f"Try to rally {unit.name}." for unit in fleeing),
            *(self.extras.orders(self) if self.extras else ()),
            *(f"Fight the melee of {fighters}." for fighters in melees),
        ]

    def view(self) -> dict[str, Any]:
        return {
            "stage": self.stage,
            "active": self.active,
            "order": list(self.order),
            "result": self.won.result if self.won else None,
            "orders": self.orders(),
            "sides": {
                id: {"name": side.name, "players": self.players(id)} for id, side in self.sides.items()
            },
            "units": {
                id: unit_view(unit) for id, unit in self.units.items() if unit.in_play or not unit.zombies
            },
            **(self.extras.shown(self) if self.extras else {}),
        }


def game_in(campaign: Campaign, battle: str | None) -> Game | None:
    found = campaign.battles.get(battle or "")
    return found.game if found and isinstance(found.game, Game) else None


def game_of(campaign: Campaign, battle: str) -> Game:
    """For folds. Like any other missing subject, a battle without a game is a KeyError."""
    if game := game_in(campaign, battle):
        return game
    raise KeyError(battle)


def change_game(campaign: Campaign, battle: str, **changes: Any) -> None:
    campaign.change_battle(battle, game=replace(game_of(campaign, battle), **changes))


def change_extras(campaign: Campaign, battle: str, **changes: Any) -> None:
    extras: Any = game_of(campaign, battle).extras
    change_game(campaign, battle, extras=replace(extras, **changes))


def put_unit(campaign: Campaign, battle: str, unit: Unit) -> None:
    change_game(campaign, battle, units=game_of(campaign, battle).units | {unit.id: unit})


def mark_unit(campaign: Campaign, battle: str, id: str, marks: Mapping[str, int | None]) -> None:
    change_unit(campaign, battle, id, marks={**game_of(campaign, battle).units[id].marks, **marks})


def change_unit(campaign: Campaign, battle: str, id: str, **changes: Any) -> None:
    put_unit(campaign, battle, replace(game_of(campaign, battle).units[id], **changes))
