"""Using the power-ups that a squad carries, and what they make of its attacks (H8)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from modes.common.actions import UnitAction, own
from modes.common.arms import ARMS
from modes.common.events import ItemGained, ItemSpent, ModelChanged
from modes.common.fields import MemberId
from modes.common.forces import Arm, ArmRule, Member, Unit
from modes.common.hits import UnitStrike
from modes.common.losses import restore_wound
from modes.common.scene import Scene
from modes.zombie_night import ID
from projections.story import spoken
from rules.action import Events
from rules.fields import free_id
from rules.refusals import Forbidden, Invalid

CHAINSAW = Arm("chainsaw", rules=("two_handed",), hits_on=2)
SHOTGUN = Arm("zombie-shotgun", "assault", 6, hits_on=2)
_ZOMBIE_BANE: tuple[ArmRule, ...] = ("auto_wound", "no_pain")


def powered(unit: Unit, arm: Arm, target: Unit | None) -> Arm:
    """What the chainsaw, the shotgun and the blessing make of an attack."""
    at_zombies = target is not None and target.zombies
    if arm == SHOTGUN:
        arm = (
            replace(arm, rules=(*_ZOMBIE_BANE, "no_cover"))
            if at_zombies
            else replace(ARMS["shotgun"], id=arm.id)
        )
    elif arm.hits_on and at_zombies:
        arm = replace(arm, rules=(*arm.rules, *_ZOMBIE_BANE, "no_save"))
    if not unit.rerolls:
        return arm
    if arm.kind == "melee":
        return replace(arm, rules=(*arm.rules, "power"))
    return replace(arm, ap=min(arm.ap or 2, 2), rules=(*arm.rules, "no_cover"))


def burn_fuel(scene: Scene, strike: UnitStrike, faces: Sequence[int]) -> Events:
    if strike.arm and strike.arm.hits_on and 1 in faces:
        unit = scene.find(strike.cause.unit or "")
        for member in unit.standing:
            if len(kept := tuple(arm for arm in member.arms if arm.id != strike.arm.id)) < len(member.arms):
                yield scene.about(
                    unit,
                    ModelChanged,
                    replace(member, arms=kept),
                    "left with no chainsaw, which is out of fuel",
                )


@own(ID, "use", example={"unit": "reds", "power_up": "chainsaw", "model": "guard"})
class UsePowerUp(UnitAction):
    """Use a power-up that a squad carries, in anyone's turn. A wound spends a medpack by itself (H8)."""

    power_up: Literal["duct-tape", "chainsaw", "shotgun", "speed-pack", "defibrillator"]
    model: Annotated[
        MemberId | None, Meta(description="Who gets it. With no model, a defibrillator becomes a medpack.")
    ] = None
    boost: Annotated[Literal["attack", "shot"], Meta(description="What duct tape adds one of.")] = "attack"

    def play(self, scene: Scene) -> Events:
        scene.require_play()
        squad = scene.unit(self.unit, "squad")
        if self.power_up not in squad.items:
            raise Forbidden("H8", f"{squad.does('has')} no {spoken(self.power_up)}.")
        yield scene.about(squad, ItemSpent, self.power_up)
        if self.power_up == "speed-pack":
            yield scene.mark(squad, "hasted", scene.game.beat)
        elif self.power_up == "defibrillator":
            yield from self._shock(scene, squad)
        elif self.model is None and squad.count > 1:
            raise Invalid("model", f"Say who gets the {spoken(self.power_up)}.")
        else:
            model = scene.model(squad, self.model) if self.model else squad.standing[0]
            if not model.wounds:
                raise Forbidden("H8", f"{model.name} is dead.")
            yield scene.about(squad, ModelChanged, *self._equipped(squad, model))

    def _shock(self, scene: Scene, squad: Unit) -> Events:
        if self.model is None:
            yield scene.about(squad, ItemGained, "medpack")
            return
        model = scene.model(squad, self.model)
        survivor = scene.table.campaign.survivors.get(model.survivor or "")
        if model.wounds:
            raise Forbidden("H8", f"{model.name} is not dead.")
        if survivor and survivor.status in ("turned", "retired"):
            raise Forbidden("H8", f"{model.name} has {survivor.status}, and is past bringing back.")
        yield from restore_wound(scene, squad, model)

    def _equipped(self, squad: Unit, model: Member) -> tuple[Member, str]:
        if self.power_up == "shotgun":
            return replace(model, arms=(SHOTGUN, *model.arms)), "now armed with the shotgun"
        if self.power_up == "chainsaw":
            # Each has an id of its own, so that it rolls its own dice and runs dry alone.
            held = {arm.id for each in squad.members for arm in each.arms}
            chainsaw = replace(CHAINSAW, id=free_id(CHAINSAW.id, held.__contains__))
            return replace(model, arms=(chainsaw, *model.arms)), "now armed with the chainsaw"
        if self.boost == "shot":
            return replace(model, extra_shots=model.extra_shots + 1), "one more shot"
        return replace(model, profile=replace(model.profile, a=model.profile.a + 1)), "one more attack"
