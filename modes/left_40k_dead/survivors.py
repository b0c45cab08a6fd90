"""The survivors' shooting, and their way out (L4, L10)."""

from typing import Annotated

from msgspec import Meta

from events.fields import Inches
from modes.common.actions import Order, own, require_mobile
from modes.common.events import UnitPlaced
from modes.common.forces import Unit
from modes.common.scene import Scene
from modes.common.shooting import ShootUnit, Volley, shooting_rolls
from modes.left_40k_dead import ID
from modes.left_40k_dead.events import ObjectiveReached, SmokerLetGo
from modes.left_40k_dead.figures import BOARDING
from modes.left_40k_dead.loot import require_empty_hands
from modes.left_40k_dead.modules import Car, alert, require_module, risk_alarm
from modes.left_40k_dead.state import Outbreak
from rules.action import Events

OBJECTIVE_REACH = 4


@own(
    ID,
    "shoot",
    rolls=shooting_rolls(alarm=6),
    example={"unit": "zoe", "target": "infected-1", "range": 10, "car": 1.5},
    odds_panel=True,
)
class OpenFire(ShootUnit, kw_only=True):
    """Fire a unit's weapons. Within 2" of an alarmed car, each miss may alert the horde (L4)."""

    car: Car = None

    def aim(self, scene: Scene, unit: Unit) -> Volley:
        require_empty_hands(scene, unit)
        return super().aim(scene, unit)

    def after_misses(self, scene: Scene, misses: int) -> Events:
        return risk_alarm(scene, self.unit, self.car, misses)


@own(ID, "objective", example={"unit": "zoe", "inches": 3})
class ReachObjective(Order):
    """A survivor comes within 4" of the objective, which alerts the horde and opens the safe room (L10)."""

    KINDS = ("survivor",)

    inches: Inches = 0

    def obey(self, scene: Scene, unit: Unit) -> Events:
        require_module(scene, "safe_room", "L10")
        require = scene.table.require
        require(not scene.game.own(Outbreak).objective, "L10", "The objective has been reached already.")
        require(self.inches <= OBJECTIVE_REACH, "L10", f'The objective has to be within {OBJECTIVE_REACH}".')
        yield scene.about(unit, ObjectiveReached)
        yield from alert(scene, "the objective")


@own(ID, "escape", example={"unit": "zoe"})
class EnterSafeRoom(Order):
    """A survivor leaves through the safe room. The team wins once all who are left have done so (L10)."""

    KINDS = ("survivor",)

    inches: Annotated[Inches, Meta(description="How far the survivor is from its entrance.")] = 0

    def obey(self, scene: Scene, unit: Unit) -> Events:
        require_module(scene, "safe_room", "L10")
        own = scene.game.own(Outbreak)
        scene.table.require(own.objective, "L10", "Nobody leaves until the objective has been reached.")
        require_mobile(scene, unit, "L10")
        if self.inches > BOARDING:
            scene.table.warn(f"""{unit.name} has to be within {BOARDING}" of the safe room's entrance.""")
        for smoker in [smoker for smoker, held in own.grips.items() if held == unit.id]:
            yield scene.about(scene.find(smoker), SmokerLetGo)
        yield scene.about(unit, UnitPlaced, "escaped", "in the safe room")
