"""How Zombie Night differs from the common rules."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated

from msgspec import Meta

from events.records import Request
from modes.common.checks import TeamReport
from modes.common.events import SideJoined, UnitFielded
from modes.common.forces import Arm, Side, Unit
from modes.common.hits import Loss, Units, UnitStrike
from modes.common.movement import MoveUnit
from modes.common.roster import Roster
from modes.common.scene import Scene
from modes.common.skirmish import Skirmish, SkirmishOptions, skirmish, victory_for
from modes.common.state import Game
from modes.common.teams import next_unit
from modes.zombie_night import ID, ZOMBIES, zombies
from modes.zombie_night.events import CourseSet, HelicoptersLanded, SquadPlaced
from modes.zombie_night.items import SHOTGUN, burn_fuel, powered
from modes.zombie_night.limits import check_squad
from modes.zombie_night.power_ups import keep_offers, roll_power_up
from modes.zombie_night.state import Night
from rules.action import Action, Events
from rules.refusals import Forbidden
from rules.table import Table

PLAYERS_TO_A_HELICOPTER = 5
FAIR_GAME = 18
ZOMBIE_COVER = 5


class ZombieNightOptions(SkirmishOptions, frozen=True, kw_only=True):
    zombie_squads: Annotated[int, Meta(ge=0, le=10, description="For each player, at the start (H4).")] = 2
    distance: Annotated[int, Meta(ge=3, le=500, description="Inches from the start to the helicopters.")] = 72


@skirmish
class ZombieNight(Skirmish):
    """Small squads race for a helicopter. The tracker plays the zombies, and says what to move."""

    id = ID
    name = "Zombie Night"
    options = ZombieNightOptions
    buttons = {
        "zombie-night.position": "Distance to helicopter",
        "zombie-night.use": "Use a power-up",
        "zombie-night.choose": "Choose a power-up",
        "zombie-night.pick": "Pick the way in",
        "zombie-night.give_up": None,
    }
    rolls = {"turn": zombies.TURN_ROLLS, "harm": {"power_up": 6}}
    shoots_into_melee = "H3"
    ignores_wound = ("medpack", "defibrillator")
    also_called = {"shotgun": SHOTGUN.id}

    def suggested(self, game: Game, type: str, unit: Unit) -> Request:
        if type != "zombie-night.position":
            return {}
        return {"inches": f"{game.own(Night).position(unit.id).inches:g}"}

    def check_team(self, roster: Roster) -> TeamReport:
        return check_squad(roster)

    def set_table(self, scene: Scene) -> Events:
        yield SideJoined(scene.battle, Side(ZOMBIES, "the zombies", zombies=True, automatic=True))
        yield CourseSet(scene.battle, float(scene.options(ZombieNightOptions).distance))

    def deploy(self, scene: Scene) -> Events:
        """A helicopter and its boss for every five players, and zombies for each player (H2, H4)."""
        players, options, bosses = len(scene.game.teams), scene.options(ZombieNightOptions), []
        for number in range(1, ceil(players / PLAYERS_TO_A_HELICOPTER) + 1):
            id, name = next_unit(scene, "boss")
            bosses.append(id)
            yield UnitFielded(
                scene.battle,
                id,
                name,
                side=ZOMBIES,
                kind="boss",
                ranks=(zombies.BOSS,),
                where=f"at helicopter {number}",
            )
        yield HelicoptersLanded(scene.battle, tuple(bosses), float(options.distance))
        for _ in range(players * options.zombie_squads):
            yield zombies.new_pack(scene)

    def admit(self, table: Table, action: Action) -> None:
        super().admit(table, action)
        if isinstance(action, MoveUnit) and Scene(table).find(action.unit).zombies:
            raise Forbidden("H4", "The zombies all move by the one roll that starts their turn.")

    def plays(self, game: Game, side: str) -> bool:
        return True

    def start_turn(self, scene: Scene, side: Side) -> Events:
        if side.zombies:
            yield from zombies.take_turn(scene)
        elif (squad := scene.find(side.id)).on_table:
            yield from scene.unmark(squad, "fleeing")
            if _can_embark(scene, squad):
                yield victory_for(scene, side.id, f"Victory to {side.name}, away in the helicopter")

    def end_turn(self, scene: Scene) -> Events:
        yield from keep_offers(scene)
        if scene.game.active == ZOMBIES:
            yield from zombies.finish_turn(scene)

    def charge_reach(self, scene: Scene, unit: Unit) -> int | None:
        shamble = scene.game.own(Night).shamble
        return shamble.inches if shamble and unit.zombies else None

    def after_falling_back(self, scene: Scene, unit: Unit, inches: int) -> Events:
        """It runs from the helicopter, or it would rally where it stood and fly off (H2)."""
        at = scene.game.own(Night).position(unit.id)
        yield scene.about(unit, SquadPlaced, at.inches + inches, at.helicopter)

    def flee_to_edge(self, scene: Scene, unit: Unit) -> Events:
        yield from scene.unmark(unit, "fleeing")

    def require_target(self, scene: Scene, unit: Unit, target: Unit, *, shooting: bool) -> None:
        require, night = scene.table.require, scene.game.own(Night)
        if unit.zombies:
            require(
                unit.kind != "boss", "H6", "A boss charges by itself, and only a squad in embarking range."
            )
            ignored = night.shamble and target.name in night.shamble.ignored and "shades" in target.marks
            require(not ignored, "H8", f"The zombies ignore {target.name} this turn.")
            return
        require(
            shooting or not target.foes, "H3", f"{target.does('is')} in a melee, and nobody joins another's."
        )
        if target.kind == "squad":
            require(
                _is_fair_game(night, unit, target, shooting=shooting),
                "H3",
                f'{target.does("is")} over {FAIR_GAME}" from a helicopter, and so safe from players.',
            )

    def at_peace(self, scene: Scene, unit: Unit, other: Unit) -> bool:
        rivals = unit.kind == other.kind == "squad" and unit.id != other.id
        return rivals and not _is_fair_game(scene.game.own(Night), unit, other, shooting=True)

    def wield(self, unit: Unit, arm: Arm, target: Unit | None) -> Arm:
        return powered(unit, arm, target)

    def cover(self, unit: Unit, cover: int | None) -> int | None:
        return ZOMBIE_COVER if cover and unit.zombies else cover

    def victims(self, game: Game, units: Units, attacker: Unit, target: Unit, *, melee: bool) -> list[str]:
        """H3: blows on zombies fall on the smallest of the squads in contact, and carry on to the next."""
        if not melee or target.kind != "zombies":
            return [target.id]
        return sorted(
            (id for id in attacker.foes if units[id].kind == "zombies"), key=lambda id: units[id].count
        )

    def after_blows(self, scene: Scene, strike: UnitStrike, faces: Sequence[int]) -> Events:
        return burn_fuel(scene, strike, faces)

    def consolidation(self, unit: Unit) -> int:
        return 0 if unit.zombies else 3

    def after_loss(self, scene: Scene, loss: Loss) -> Events:
        if loss.before.kind == "zombies" and loss.killed:
            yield scene.pool(loss.killed)
        by = scene.game.units.get(loss.cause.unit or "")
        if loss.wiped_out and by and by.kind == "squad" and by.on_table:
            yield from roll_power_up(scene, by)


def _is_fair_game(night: Night, squad: Unit, target: Unit, *, shooting: bool) -> bool:
    """A squad may be attacked within 18" of a helicopter, and may fire back from there (H3)."""
    answers = shooting and target.id in squad.shot_by and night.position(squad.id).inches <= FAIR_GAME
    return answers or night.position(target.id).inches <= FAIR_GAME


def _can_embark(scene: Scene, squad: Unit) -> bool:
    """A squad must be in no melee, and the only free one in range of its helicopter (H2)."""
    night = scene.game.own(Night)
    helicopter = night.position(squad.id).helicopter
    places = ((each, night.position(each.id)) for each in scene.game.on_table("squad") if not each.foes)
    return [
        each.id for each, at in places if at.helicopter == helicopter and at.inches <= zombies.EMBARKING
    ] == [squad.id]
