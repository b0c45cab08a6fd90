"""The antagonist's actions: the pool, the advanced infected and the boss (L2, L3, L5, L6, L9)."""

from collections.abc import Generator, Sequence
from typing import Annotated, Literal

from msgspec import Meta

from events.base import Event
from events.fields import Inches, Name
from modes.common.actions import GameAction, Order, harmful, own, players_of, require_free
from modes.common.events import UnitFielded
from modes.common.fields import UnitId
from modes.common.forces import Arm, Unit
from modes.common.hits import Cause, Hit, UnitStrike, line_of
from modes.common.morale import pin
from modes.common.movement import deep_strike, enemy
from modes.common.scene import SCATTER_ROLLS, Scene
from modes.common.teams import next_unit
from modes.common.volleys import WOUND_ROLLS, attacked, hits_among, land, roll_to_hit
from modes.left_40k_dead import ID, INFECTED
from modes.left_40k_dead.events import (
    ReserveDeployed,
    ReservesRolled,
    SmokerLetGo,
    SquadReturned,
    SurvivorDragged,
)
from modes.left_40k_dead.figures import ADVANCED, BOSSES, GROUP, TONGUE, VOMIT
from modes.left_40k_dead.modules import Car, Modules, alert, require_module, risk_alarm
from modes.left_40k_dead.state import Outbreak
from rules.action import Events
from rules.core.charts import to_shoot
from rules.refusals import Forbidden
from rules.table import Table


def new_group(scene: Scene, where: str = "") -> Events:
    """L3: a squad starts inactive, unless the game has no alerts to wake it."""
    id, name = next_unit(scene, "infected")
    yield UnitFielded(scene.battle, id, name, side=INFECTED, kind="infected", ranks=(GROUP,), where=where)
    if not scene.options(Modules).alerts:
        yield scene.mark(scene.find(id), "active")


def roll_reserves(scene: Scene) -> Events:
    """L5: from turn 2, a roll for each in reserve, until there is no type left for one to be."""
    outbreak, turn = scene.game.own(Outbreak), scene.table.battle.turn
    room = len(ADVANCED) - len(scene.game.on_table(*ADVANCED))
    if turn == 1 or not (outbreak.ready or (room and outbreak.reserves)):
        return
    need, ready = 6 - turn, 0
    for _ in range(outbreak.reserves):
        if ready < room:
            ready += need <= 1 or scene.passes("reserves", need, "for a reserve to arrive")
    yield ReservesRolled(scene.battle, ready)


class AntagonistAction(GameAction):
    def players(self, table: Table) -> Sequence[str]:
        return players_of(table, INFECTED)


@own(ID, "return", example={"edge": "north"})
class ReturnSquad(AntagonistAction):
    """Three infected return from the pool as a squad, once in each of the antagonist's turns (L2)."""

    edge: Annotated[Name | None, Meta(description="Where it comes on.")] = None

    def play(self, scene: Scene) -> Events:
        require_module(scene, "pool", "L2")
        scene.require_turn(INFECTED)
        game, require = scene.game, scene.table.require
        require(
            game.pool >= GROUP.count,
            "L2",
            f"A squad takes {GROUP.count} from the pool, which has {game.pool}.",
        )
        require(game.own(Outbreak).returned != game.beat, "L2", "A squad has returned already this turn.")
        if (pooled := game.own(Outbreak).pooled) < GROUP.count:
            scene.table.warn(
                f"A squad takes {GROUP.count} from the pool as the turn starts, and it had {pooled} then."
            )
        yield SquadReturned(scene.battle)
        yield scene.pool(-min(GROUP.count, game.pool))
        yield from new_group(scene, f"in from {f'the {self.edge}' if self.edge else 'a table'} edge")


@own(ID, "deploy", rolls=SCATTER_ROLLS, example={"kind": "hunter"})
class DeployAdvanced(AntagonistAction):
    """Bring on an advanced infected that has made its reserve roll, by deep strike (L5)."""

    kind: Literal["hunter", "smoker", "boomer"]

    def play(self, scene: Scene) -> Events:
        require_module(scene, "advanced", "L5")
        scene.require_turn(INFECTED)
        scene.table.require(scene.game.own(Outbreak).ready, "L5", "No advanced infected is ready to come on.")
        scene.table.require(
            not scene.game.on_table(self.kind), "L5", f"There is a {self.kind} on the table already."
        )
        id, name = next_unit(scene, self.kind)
        yield ReserveDeployed(scene.battle)
        yield UnitFielded(
            scene.battle,
            id,
            name,
            side=INFECTED,
            kind=self.kind,
            ranks=(ADVANCED[self.kind],),
            where=deep_strike(scene, name),
        )
        yield scene.mark(scene.find(id), "landed", scene.game.beat)


@own(ID, "boss", example={"kind": "witch"})
class DeployBoss(AntagonistAction):
    """Bring on the game's one boss, whenever the players have agreed that it comes (L9)."""

    kind: Literal["tank", "witch"]

    def play(self, scene: Scene) -> Events:
        require_module(scene, "boss", "L9")
        scene.require_play()
        game = scene.game
        scene.table.require(
            all(unit.kind not in BOSSES for unit in game.units.values()), "L9", "This game has had its boss."
        )
        yield UnitFielded(
            scene.battle, *next_unit(scene, self.kind), INFECTED, self.kind, (BOSSES[self.kind],)
        )


@own(ID, "alert", example={"cause": "a fire bell"})
class AlertHorde(GameAction):
    """Some noise that the scenario calls for makes every squad on the table active (L3)."""

    cause: Name = "a noise"

    def play(self, scene: Scene) -> Events:
        require_module(scene, "alerts", "L3")
        scene.require_play()
        yield from alert(scene, self.cause)


class Spit(Order):
    """An attack that only has to hit."""

    target: UnitId
    range: Inches
    car: Car = None

    def hits(self, scene: Scene, unit: Unit, arm: Arm) -> Generator[Event, None, bool]:
        require_free(scene, unit, "shot")
        target = enemy(scene, unit, self.target, shooting=True)
        scene.table.require(not target.foes, "M1", f"{target.name} is in a melee, and cannot be picked out.")
        scene.table.require(self.range <= arm.range, "L6", f'The {arm.id} reaches {arm.range:g}".')
        need = to_shoot(unit.standing[0].profile.bs, 0)
        strike = UnitStrike(
            unit.name, Cause("shooting", unit.id), arm=arm, need=need, hit=Hit(0), target=target.id
        )
        hits = len(hits_among(strike, roll_to_hit(scene, strike)))
        yield attacked(scene, strike, hits, ("shot",))
        yield from risk_alarm(scene, unit.id, self.car, 1 - hits)
        return bool(hits)


def _drag(scene: Scene, smoker: Unit, victim: Unit) -> Events:
    [inches] = scene.table.roll("drag", 1, f"for how far {victim.name} is dragged")
    yield scene.about(victim, SurvivorDragged, smoker.id, smoker.name, inches)
    yield pin(scene, victim)


@own(
    ID,
    "tongue",
    rolls={"to_hit": 6, "drag": 6, "alarm": 6},
    example={"unit": "smoker-1", "target": "zoe", "range": 18},
)
class LashTongue(Spit):
    """A smoker's hit does no damage, but drags its target D6" and pins it (L6)."""

    KINDS = ("smoker",)

    def obey(self, scene: Scene, unit: Unit) -> Events:
        if (yield from self.hits(scene, unit, TONGUE)):
            yield from _drag(scene, unit, scene.unit(self.target))


@own(ID, "hold", rolls=harmful({"drag": 6, **WOUND_ROLLS}), example={"unit": "smoker-1"})
class KeepHold(Order):
    """A smoker keeps hold, for another drag, another pinning and an S3 hit. Or it lets go (L6)."""

    KINDS = ("smoker",)

    let_go: bool = False

    def obey(self, scene: Scene, unit: Unit) -> Events:
        if (held := scene.game.own(Outbreak).grips.get(unit.id)) is None:
            raise Forbidden("L6", f"{unit.name} has hold of nobody.")
        scene.table.require("held" not in unit.marks, "L6", f"{unit.name} has used its tongue this turn.")
        if self.let_go:
            yield scene.about(unit, SmokerLetGo)
            return
        scene.table.require(not unit.foes, "L6", f"{unit.name} is locked in a melee.")
        yield from _drag(scene, unit, scene.unit(held))
        cause, hit = Cause("other", unit.id), Hit(TONGUE.s or 0)
        squeeze = UnitStrike(unit.name, cause, arm=TONGUE, hit=hit, target=held, why="from the tongue")
        yield from land(scene, squeeze, line_of(scene.units(), [held]), [0])


@own(ID, "vomit", rolls={"to_hit": 6, "alarm": 6}, example={"unit": "boomer-1", "target": "zoe", "range": 8})
class Vomit(Spit):
    """A boomer's hit alerts the horde (L6)."""

    KINDS = ("boomer",)

    def obey(self, scene: Scene, unit: Unit) -> Events:
        if (yield from self.hits(scene, unit, VOMIT)):
            yield from alert(scene, "a boomer's bile")
