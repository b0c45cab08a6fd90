"""How Night of the Living Damned differs from the common rules."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from events.figures import Profile
from modes.common.arms import ARMS
from modes.common.checks import TeamReport, among, names
from modes.common.events import GameWon, SideJoined, UnitEmbarked, UnitFielded, UnitPlaced, UnitReinforced
from modes.common.forces import Place, Side, Unit, mob
from modes.common.hits import Loss
from modes.common.roster import Roster, Team
from modes.common.scene import Scene
from modes.common.skirmish import Skirmish, SkirmishOptions, skirmish, victory_for
from modes.common.teams import field_squad, next_unit
from modes.living_damned import ID, LORD
from modes.living_damned.state import SceneryPlaced, scenery
from projections.story import listed
from rules.action import Events
from rules.fields import PlayerName

POINTS = 200
HORDE = mob(
    "zombie",
    Profile(ws=2, bs=2, s=3, t=3, w=1, i=3, a=1, ld=5, save=5),
    20,
    "fearless",
    "feel_no_pain",
    "slow_and_purposeful",
    arms=(ARMS["lasgun"], ARMS["close-combat-weapon"]),
)
_TRADED_FOR_SCOUTS = {"deep_strike", "infiltrate"}


class LivingDamnedOptions(SkirmishOptions, frozen=True, kw_only=True):
    lord: Annotated[PlayerName | None, Meta(description="The player who is the Zombie Lord (N1).")] = None


def _horde(scene: Scene, place: Place) -> UnitFielded:
    return UnitFielded(scene.battle, *next_unit(scene, "horde"), LORD, "horde", (HORDE,), place=place)


@skirmish
class LivingDamned(Skirmish):
    """One unit each races for the far edge, past the Zombie Lord's hordes and each other."""

    id = ID
    name = "Night of the Living Damned"
    options = LivingDamnedOptions
    instead = {"unit.charge": "living-damned.charge"}
    buttons = {"living-damned.escape": "At the far edge", "living-damned.set_off": None}
    rolls = {"harm": {"rise": 6}}
    shoots_into_melee = "N6"
    bars_deep_strike = "N1"

    def check_team(self, roster: Roster) -> TeamReport:
        report, models = TeamReport(), roster.models
        report.budget("N1", POINTS, models, lambda model: model.price)
        report.none_of(
            "N1",
            "No vehicles",
            models,
            lambda model: bool(model.armour) or among(model.type, "vehicle", "walker"),
            what="unit type",
        )
        entries = list(dict.fromkeys(model.entry for model in models if model.entry))
        unsaid = [model for model in models if not model.entry] if len(models) > 1 else []
        several = f"it draws on {listed(entries)}" if len(entries) > 1 else None
        report.judge("N1", "One unit", several, f"the unit of {names(unsaid)}" if unsaid else None)
        return report

    def set_table(self, scene: Scene) -> Events:
        lord = scene.options(LivingDamnedOptions).lord
        yield SideJoined(scene.battle, Side(LORD, "the Zombie Lord", lord, zombies=True))
        yield SceneryPlaced(scene.battle)

    def field(self, scene: Scene, team: Team) -> Events:
        """N1: a unit that would have come late, or by another way, has Scouts instead."""
        player = team.player_of(scene.table.campaign, team.entries[0][0])
        for side in scene.game.sides.values():
            why = "is the Zombie Lord, and has no unit" if side.id == LORD else "has a unit already"
            scene.table.require(not player or player != side.player, "N1", f"{player} {why}.")
        if any(
            each.needs_transport or _TRADED_FOR_SCOUTS & set(rank.model.rules) for each, rank in team.entries
        ):
            for index, (recruit, rank) in enumerate(team.entries):
                rules = [rule for rule in rank.model.rules if rule not in (*_TRADED_FOR_SCOUTS, "scouts")]
                team.entries[index] = (
                    recruit,
                    replace(rank, model=replace(rank.model, rules=(*rules, "scouts"))),
                )
        yield from field_squad(scene, team)

    def deploy(self, scene: Scene) -> Events:
        """A horde for each unit, and one more in reserve (N2)."""
        units = len(scene.game.teams)
        for number in range(units + 1):
            yield _horde(scene, "table" if number < units - scenery(scene.game).no_room else "reserve")

    def start_turn(self, scene: Scene, side: Side) -> Events:
        """One horde leaves the reserve as each of the Lord's turns starts (N4)."""
        waiting = [unit for unit in scene.game.of_side(side.id) if unit.place == "reserve"]
        for horde in waiting[:1]:
            yield scene.about(horde, UnitPlaced, "table", "in from the Zombie Lord's edge")

    def flee_to_edge(self, scene: Scene, unit: Unit) -> Events:
        yield from scene.unmark(unit, "fleeing")

    def at_peace(self, scene: Scene, unit: Unit, other: Unit) -> bool:
        """N6's first turn. A transport takes the blast for those inside it."""
        return bool(other.inside) or _truce(scene, unit, other)

    def require_target(self, scene: Scene, unit: Unit, target: Unit, *, shooting: bool) -> None:
        require, game = scene.table.require, scene.game
        at_risk = [target, *(game.units[id] for id in target.foes)]
        truce = any(_truce(scene, unit, each) for each in at_risk)
        require(not truce, "N6", "Players cannot harm each other on turn 1.")
        require(shooting or not target.foes, "N6", f"{target.does('is')} in a melee already.")
        require(not target.inside, "N9", f"{target.does('is')} inside a transport. Attack that instead.")
        require(unit.inside != target.id, "N9", f"{unit.does('is')} inside {target.name}.")

    def fire_points(self, scene: Scene, unit: Unit) -> int | None:
        if not unit.inside:
            return None
        points = scenery(scene.game).holds[unit.inside].fire_points
        scene.table.require(points, "N9", f"{scene.find(unit.inside).name} has no fire points.")
        return points

    def after_loss(self, scene: Scene, loss: Loss) -> Events:
        victim, by = loss.before, scene.game.units.get(loss.cause.unit or "")
        if victim.kind == "horde" and loss.wiped_out:
            yield _horde(scene, "reserve")
        elif victim.kind == "transport" and loss.wiped_out:
            for rider in [unit for unit in scene.game.units.values() if unit.inside == victim.id]:
                yield scene.about(rider, UnitEmbarked)
        elif victim.kind == "squad" and by and by.kind == "horde" and by.on_table:
            faces = scene.table.roll("rise", len(loss.hurt), f"for a victim to join {by.name}", need=6)
            if risen := faces.count(6):
                yield scene.about(by, UnitReinforced, replace(HORDE, count=risen))

    def winner(self, scene: Scene) -> GameWon | None:
        """The first unit to reach the Lord's edge wins, or the Lord once all are dead (N10)."""
        squads = [unit for unit in scene.game.units.values() if unit.kind == "squad"]
        if first := next((unit for unit in squads if unit.place == "escaped"), None):
            return victory_for(scene, first.side, f"Victory to {first.name}, first to the Zombie Lord's edge")
        if any(unit.in_play for unit in squads):
            return None
        return victory_for(scene, LORD, "Victory to the Zombie Lord, with nobody left alive")


def _truce(scene: Scene, unit: Unit, other: Unit) -> bool:
    return scene.table.battle.turn == 1 and unit.kind == other.kind == "squad" and unit.id != other.id
