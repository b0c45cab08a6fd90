"""How Kill Team differs from the common rules."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from modes.common.checks import TeamReport
from modes.common.events import GameWon
from modes.common.forces import Unit
from modes.common.hits import FeelNoPain, Loss, Units
from modes.common.roster import Roster, Team
from modes.common.scene import Scene
from modes.common.skirmish import Skirmish, skirmish, victory_for
from modes.common.state import Game
from modes.common.teams import field_singly
from modes.common.turns import roll_off
from modes.kill_team import ID
from modes.kill_team.leader import INSPIRING, promote
from modes.kill_team.limits import check_kill_team
from modes.kill_team.nerve import after_death
from modes.kill_team.state import MissionSet, Recon, kill_points
from rules.action import Events
from rules.mode import ModeOptions

AURA = 6
LONGEST_RUN = 6


class KillTeamOptions(ModeOptions, frozen=True, kw_only=True):
    turns: Annotated[int, Meta(ge=1, le=100, description="How long the mission lasts (K11).")] = 8


@skirmish
class KillTeam(Skirmish):
    """Two teams of lone models fight for kill points."""

    id = ID
    name = "Kill Team"
    options = KillTeamOptions
    instead = {"unit.shoot": "kill-team.shoot"}
    buttons = {"kill-team.climb": None, "kill-team.enter": None, "kill-team.nerve": "Nerve"}
    rolls = {"begin": {"seize": 6}, "harm": {"leadership": 6}}
    least_teams = most_teams = 2
    pain = FeelNoPain(5, pierced=False)
    no_retreat = False
    bars_deep_strike = "K11"

    def check_team(self, roster: Roster) -> TeamReport:
        return check_kill_team(roster)

    def set_table(self, scene: Scene) -> Events:
        yield MissionSet(scene.battle, scene.options(KillTeamOptions).turns)

    def field(self, scene: Scene, team: Team) -> Events:
        led = any(recruit.leader for recruit, _ in team.entries)
        scene.table.require_live(led, "K9", "Mark one model as the team's leader.")
        yield from field_singly(scene, team, "model")
        recruits = [recruit for recruit, rank in team.entries for _ in range(rank.count)]
        for recruit, unit in zip(recruits, scene.game.of_side(team.side.id), strict=True):
            if recruit.leader:
                yield promote(scene, recruit, unit)

    def order_of_play(self, scene: Scene) -> list[str]:
        """K11: the winner of the roll-off deploys first and starts, unless the other side rolls a 6."""
        first, second = roll_off(scene, scene.game.teams)
        side = scene.game.sides[second]
        who = f"player:{side.player}" if side.player else None
        [face] = scene.table.roll("seize", 1, f"for {side.name} to take the first turn", who=who, need=6)
        return [second, first] if face == 6 else [first, second]

    def run(self, scene: Scene, unit: Unit) -> int:
        return LONGEST_RUN

    def supported(self, scene: Scene, unit: Unit) -> Unit:
        """K1 and K9: wargear and the leader's Ld reach friends within 6", or in the same building."""
        housed = [each for each in scene.game.units.values() if unit.inside and each.inside == unit.inside]
        near = [each for each in (*scene.within(unit.id, AURA), *housed) if each.side == unit.side]
        friends = [member for each in near for member in each.standing]
        if not friends:
            return unit
        [model] = unit.members
        rules = dict.fromkeys([*model.rules, *(rule for friend in friends for rule in friend.aura)])
        ld = max([model.profile.ld, *(friend.profile.ld for friend in friends if INSPIRING in friend.rules)])
        return replace(
            unit, members=(replace(model, rules=tuple(rules), profile=replace(model.profile, ld=ld)),)
        )

    def require_target(self, scene: Scene, unit: Unit, target: Unit, *, shooting: bool) -> None:
        scene.table.require(shooting or not target.inside, "K2", f"{target.name} is inside a building.")

    def victims(self, game: Game, units: Units, attacker: Unit, target: Unit, *, melee: bool) -> list[str]:
        """K2: those in a building are one unit, so what the target does not take falls on the rest."""
        building = game.units[target.id].inside
        housed = [id for id, each in game.units.items() if building and each.inside == building]
        return list(dict.fromkeys([target.id, *housed]))

    def melee_edge(self, side: str, units: Sequence[Unit]) -> int:
        """A wound each for having charged, for having counter-charged and for outnumbering (K6)."""
        own = [unit for unit in units if unit.side == side and unit.count]
        others = sum(unit.count for unit in units if unit.side != side)
        moves = sum(any(mark in unit.marks for unit in own) for mark in ("charged", "countered"))
        return moves + (len(own) > others)

    def after_loss(self, scene: Scene, loss: Loss) -> Events:
        if loss.wiped_out:
            yield from after_death(scene, loss)

    def winner(self, scene: Scene) -> GameWon | None:
        game = scene.game
        left = [side for side in game.teams if self.plays(game, side.id)]
        if len(left) == 1:
            result = f"Victory to {left[0].name}, by wiping out the enemy"
            return victory_for(scene, left[0].id, result, _by_player(game))
        return None if left else _on_points(scene)

    def at_round_end(self, scene: Scene) -> GameWon | None:
        return _on_points(scene) if scene.table.battle.turn >= scene.game.own(Recon).turns else None

    def if_stopped(self, scene: Scene) -> GameWon | None:
        return _on_points(scene)


def _by_player(game: Game) -> dict[str, int]:
    score = kill_points(game, final=True)
    return {name: points for side, points in score.items() for name in game.players(side) if points}


def _on_points(scene: Scene) -> GameWon:
    game = scene.game
    (best, most), (_, fewer) = sorted(kill_points(game, final=True).items(), key=lambda each: -each[1])
    if most == fewer:
        return victory_for(scene, None, f"A draw, {most} to {fewer}", _by_player(game))
    return victory_for(
        scene, best, f"Victory to {game.sides[best].name}, {most} to {fewer}", _by_player(game)
    )
