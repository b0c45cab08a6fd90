"""Photon flashes: being dazzled or blinded, and seeing again (W14)."""

from events.conditions.holding import ConditionAvoided, ConditionPersisted
from events.survivors import Gear, GearChanged
from projections.state.models import Model, Survivor, ZombieGroup
from rules.action import Events
from rules.conditions.hazards import successes
from rules.conditions.holding import afflict, afflicted, as_now, has, held, relieve, ride_of, size, turn_of
from rules.table import Table

TURN_ROLLS = {"sight:": 6}

SEES_AGAIN_ON = 4
LIGHT_SENSITIVE: tuple[Gear, ...] = ("infra_vision", "targeter")


def flash(table: Table, target: Model, count: int = 1) -> Events:
    """A flash goes off over `count` of its models. It can only matter to zombies who shoot."""
    if count <= 0 or (now := as_now(table, target)) is None:
        return
    if isinstance(now, ZombieGroup) and not (now.stage == "fresh" and now.weapons):
        yield ConditionAvoided(now.id, "dazzled", min(count, now.count), now.count)
        return
    count = min(count, size(now))
    if dazzled_on := _protection(table, now):
        [face] = table.roll(f"flash:{now.id}", 1, f"to dazzle {now.name}", need=dazzled_on)
        if face >= dazzled_on:
            yield from afflict(table, now, "dazzled")
        else:
            yield ConditionAvoided(now.id, "dazzled")
    else:
        blinded_on = now.profile.i
        blinded = count if blinded_on <= 1 else 0
        if 1 < blinded_on <= 6:
            faces = table.roll(f"flash:{now.id}", count, f"to blind {now.name}", need=blinded_on)
            blinded = sum(face >= blinded_on for face in faces)
        yield from afflict(table, now, "dazzled", count - blinded)
        yield from afflict(table, now, "blinded", blinded)
    if isinstance(now, Survivor):
        ruined = tuple(item for item in now.gear if item in LIGHT_SENSITIVE)
        if ruined:
            yield GearChanged(now.id, lost=ruined)


def _protection(table: Table, model: Model) -> int | None:
    """The roll that dazzles a model whose eyes are shielded."""
    ride = ride_of(table.campaign, model)
    if (ride and ride.closed) or has(table.campaign, model, "autosenses"):
        return 6
    return 4 if has(table.campaign, model, "photon_visor") else None


def end_dazzle(table: Table) -> Events:
    for model in afflicted(table, "dazzled"):
        yield from relieve(table, model, "dazzled")


def regain_sight(table: Table) -> Events:
    for model in afflicted(table, "blinded"):
        if turn_of(table) > model.conditions["blinded"].turn + 1:
            blind = held(model, "blinded")
            cured = successes(table, "sight", model, blind, SEES_AGAIN_ON, f"for {model.name} to see again")
            yield from relieve(table, model, "blinded", cured)
            if cured < blind:
                yield ConditionPersisted(model.id, "blinded", turn_of(table), blind - cured, size(model))
