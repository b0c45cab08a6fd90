"""The modules that a battle can switch off, and the alert that several of them raise (L3, L4)."""

from typing import Annotated

from msgspec import Meta

from events.fields import Inches
from modes.common.scene import Scene, luck_of
from modes.common.skirmish import SkirmishOptions
from modes.left_40k_dead.events import HordeAlerted
from projections.story import spoken
from rules.action import Events
from rules.fields import PlayerName
from rules.refusals import Forbidden

ALARM_REACH = 2

Car = Annotated[Inches | None, Meta(description="How far the target is from an alarmed car.")]


class Modules(SkirmishOptions, frozen=True, kw_only=True):
    antagonist: Annotated[PlayerName | None, Meta(description="The player who runs the infected.")] = None
    survivors: Annotated[bool, Meta(description="Four set survivors. Off, any team plays as it is (L1).")] = (
        True
    )
    infected: Annotated[bool, Meta(description="Eight groups of infected (L2).")] = True
    pool: Annotated[bool, Meta(description="Dead infected return (L2).")] = True
    alerts: Annotated[bool, Meta(description="Squads wait for an alert. Off, all are active (L3).")] = True
    car_alarms: Annotated[bool, Meta(description="Misses set off car alarms (L4).")] = True
    advanced: Annotated[bool, Meta(description="Hunters, smokers and boomers (L5, L6).")] = True
    loot: Annotated[bool, Meta(description="Six loot tokens (L7, L8).")] = True
    boss: Annotated[bool, Meta(description="A tank or a witch (L9).")] = True
    safe_room: Annotated[
        bool, Meta(description="The objective and the safe room. Off, clear the table (L10).")
    ] = True


def require_module(scene: Scene, name: str, rule: str) -> None:
    if not getattr(scene.options(Modules), name):
        raise Forbidden(rule, f"The module {spoken(name)} is switched off for this battle.")


def alert(scene: Scene, cause: str) -> Events:
    if scene.options(Modules).alerts:
        idle = [unit.id for unit in scene.game.on_table("infected") if "active" not in unit.marks]
        yield HordeAlerted(scene.battle, cause, tuple(idle))


def risk_alarm(scene: Scene, shooter: str, car: float | None, misses: int) -> Events:
    """Each miss near an alarmed car rolls a die, and any 6 alerts the horde (L4)."""
    modules = scene.options(Modules)
    if modules.car_alarms and modules.alerts and car is not None and car <= ALARM_REACH:
        who = luck_of(scene.find(shooter))
        if 6 in scene.table.roll("alarm", misses, "for the car alarm: any 6 sets it off", who=who):
            yield from alert(scene, "a car alarm")
