"""Where squads are, and how they start again (H7)."""

from collections.abc import Generator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from events.base import Event
from events.fields import Inches
from events.survivors import SurvivorHealed, SurvivorReturned
from modes.common.actions import UnitAction, own
from modes.common.events import UnitFielded, UnitPlaced
from modes.common.forces import Rank, Unit
from modes.common.roster import Roster, TeamModels
from modes.common.scene import Scene
from modes.common.teams import called_in, enlist, is_fielded, may_field, squad_ranks
from modes.zombie_night import ID
from modes.zombie_night.events import SquadPlaced
from modes.zombie_night.power_ups import keep_offers, roll_power_up
from modes.zombie_night.state import Night
from projections.story import counted
from rules.action import Events
from rules.refusals import Forbidden, Invalid
from rules.table import Table

BEHIND = 6

Helicopter = Annotated[int, Meta(ge=1, le=20, description="Which is nearest. Left out, the same as before.")]


def _helicopter(scene: Scene, squad: Unit, given: int | None) -> int:
    night = scene.game.own(Night)
    if given and given > len(night.bosses):
        scene.table.refuse_live(
            Invalid("helicopter", f"This game has {counted(len(night.bosses), 'helicopter')}.")
        )
    return min(given or night.position(squad.id).helicopter, len(night.bosses))


@own(ID, "position", example={"unit": "reds", "inches": 17})
class PlaceSquad(UnitAction):
    """Say how far a squad is from its nearest helicopter, in anyone's turn. Most rules here go by it."""

    inches: Inches
    helicopter: Helicopter | None = None

    def play(self, scene: Scene) -> Events:
        scene.require_play()
        squad = scene.unit(self.unit, "squad")
        yield scene.about(squad, SquadPlaced, self.inches, _helicopter(scene, squad, self.helicopter))


@own(ID, "give_up", example={"unit": "reds"})
class GiveUp(UnitAction):
    """Take a squad off the table, to respawn without a power-up roll (H7)."""

    def play(self, scene: Scene) -> Events:
        scene.require_play()
        yield scene.about(scene.unit(self.unit, "squad"), UnitPlaced, "withdrawn")


@own(ID, "respawn", rolls={"power_up": 6}, example={"unit": "reds"})
class Respawn(UnitAction):
    """In its own turn a lost squad returns, 6" or more behind the last, without its power-ups (H7)."""

    inches: Annotated[
        Inches | None, Meta(description="From its helicopter. Left out, as near as it may be.")
    ] = None
    helicopter: Helicopter | None = None
    models: Annotated[TeamModels | None, Meta(description="A new team, in place of the old one.")] = None

    def players(self, table: Table) -> Sequence[str]:
        return [name for name in super().players(table) if may_field(table, name, self.models or ())]

    def outsiders(self, table: Table) -> Sequence[str | None]:
        return called_in(table, self.models or ())

    def play(self, scene: Scene) -> Events:
        squad = scene.find(self.unit)
        scene.require_turn(squad.side)
        if squad.kind != "squad" or squad.on_table:
            raise Forbidden("H7", f"{squad.does('is')} not a squad that has been lost.")
        night = scene.game.own(Night)
        others = night.furthest_first(scene.game)
        nearest = night.position(others[0].id).inches + BEHIND if others else night.start
        inches = nearest if self.inches is None else max(self.inches, 0 if scene.table.live else nearest)
        scene.table.require(inches >= nearest, "H7", f'{squad.does("returns")} at least {nearest:g}" away.')
        yield from keep_offers(scene, squad.id)
        ranks = yield from _regroup(scene, squad)
        if self.models:
            side = scene.game.sides[squad.id]
            ranks = squad_ranks((yield from enlist(scene, side, Roster(models=self.models))))
        if not ranks:
            raise Forbidden(
                "M3", f"All of {squad.name} are lost to the campaign. List the models of a new team."
            )
        yield scene.about(squad, UnitFielded, squad.side, kind="squad", ranks=ranks, player=squad.player)
        yield scene.about(squad, SquadPlaced, inches, _helicopter(scene, squad, self.helicopter))
        if squad.place != "withdrawn":
            yield from roll_power_up(scene, scene.find(squad.id), respawn=True)


def _regroup(scene: Scene, squad: Unit) -> Generator[Event, None, tuple[Rank, ...]]:
    """The squad as it began. Campaign survivors come as they are, unless it is only an exhibition (M3)."""
    survivors, ranks = scene.table.campaign.survivors, []
    for rank in squad.fielded:
        if id := rank.model.survivor:
            if is_fielded(scene, id):
                continue
            if scene.table.battle.stakes == "exhibition" and survivors[id].status == "out_of_action":
                yield SurvivorReturned(id, "out_of_action", rank.model.wounds)
            elif scene.table.battle.stakes == "exhibition" and 0 < survivors[id].wounds < rank.model.wounds:
                yield SurvivorHealed(id, rank.model.wounds)
            if not survivors[id].standing:
                continue
            rank = replace(rank, model=replace(rank.model, wounds=survivors[id].wounds))
        ranks.append(rank)
    return tuple(ranks)
