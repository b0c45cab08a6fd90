"""What conditions, clouds and vehicles do to a model's shooting (F2, W7, W14, W15, V1)."""

from typing import NamedTuple

from events.conditions.clouds import CloudKind
from projections.state.campaign import Campaign
from projections.state.models import Model, ZombieGroup
from rules.conditions.holding import clouds_over, has, held, require_able, require_free_of, ride_of, size
from rules.table import Table

CONFUSED = -1


class Aim(NamedTuple):
    """How well a model shoots now. `modifier` goes on the die, and `models` of a group can fire."""

    bs: int
    modifier: int
    models: int


def sees_through(campaign: Campaign, model: Model, kind: CloudKind) -> bool:
    """W15: nobody sees through a blind cloud. Smoke takes sensors, or a military vehicle."""
    if kind != "smoke":
        return kind != "blind"
    ride = ride_of(campaign, model)
    in_armour = ride is not None and ride.kind == "military"
    return in_armour or has(campaign, model, "infra_vision", "autosenses", "targeter", "scanner")


def is_groping(campaign: Campaign, model: Model) -> bool:
    """W15: in a cloud, and unable to see. Zombies get by on their other senses."""
    clouds = () if isinstance(model, ZombieGroup) else clouds_over(campaign, model)
    return not all(sees_through(campaign, model, cloud.kind) for cloud in clouds)


def require_exposed(table: Table, target: Model) -> None:
    """V1: nothing reaches those in a closed vehicle."""
    if (ride := ride_of(table.campaign, target)) and ride.closed:
        table.require(False, "V1", f"{target.name} is shut inside {ride.name}. Attack the vehicle.")


def aim_of(
    table: Table, shooter: Model, target: Model | None, inches: float, through: CloudKind | None = None
) -> Aim:
    """Check that a model may shoot at a target, or at a spot, with any cloud that lies between them."""
    models = require_able(table, shooter, "shoot")
    if ride := ride_of(table.campaign, shooter):
        table.require(not ride.web, "W7", f"Nobody can fire from {ride.name} while it is webbed.")
        table.require(ride.shaken_until is None, "V1", f"The crew of {ride.name} is too shaken to fire.")
    if target:
        require_exposed(table, target)
    _require_clear_air(table, shooter, target, through)
    if isinstance(shooter, ZombieGroup):
        if inches > shooter.profile.i or isinstance(target, ZombieGroup):
            deed = f'shoot but at the living within {shooter.profile.i}"'
            require_free_of(table, shooter, deed, dazzled="W14", blinded="W14")
            models = min(models, size(shooter) - held(shooter, "dazzled", "blinded") or models)
        return Aim(shooter.profile.bs, 0, models)
    require_free_of(table, shooter, "shoot", blinded="W14")
    if target and shooter.combat and target.id in shooter.combat.foes:
        require_free_of(table, shooter, f"stand and fire at {target.name}", afraid="F1")
    bs = min(1, shooter.profile.bs) if held(shooter, "dazzled", "blinded") else shooter.profile.bs
    return Aim(bs, CONFUSED * held(shooter, "confused"), models)


def _require_clear_air(table: Table, shooter: Model, target: Model | None, through: CloudKind | None) -> None:
    campaign = table.campaign
    around = clouds_over(campaign, shooter)
    ahead = [cloud for cloud in clouds_over(campaign, target) if cloud not in around] if target else []
    kinds = [cloud.kind for cloud in ahead + ([] if isinstance(shooter, ZombieGroup) else around)]
    for kind in dict.fromkeys([*kinds, through] if through else kinds):
        detail = f"{shooter.name} cannot see through the {kind} cloud to shoot."
        table.require(sees_through(campaign, shooter, kind), "W15", detail)
