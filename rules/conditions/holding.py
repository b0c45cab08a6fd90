"""Reading, giving and ending conditions."""

from collections.abc import Iterable, Iterator

from events.conditions.holding import ConditionEnded, ConditionGained, ConditionName
from events.survivors import Gear
from projections.state.campaign import Campaign
from projections.state.conditions import Cloud
from projections.state.models import Model, Survivor, ZombieGroup
from projections.state.vehicles import Vehicle
from projections.story import spoken
from rules.action import Events
from rules.core.wording import does
from rules.table import Table

SUIT_GEAR: tuple[Gear, ...] = ("power_armour", "terminator_armour")


def size(model: Model | None) -> int:
    """How many models are on their feet."""
    return model.count if isinstance(model, ZombieGroup) else int(model is not None and model.standing)


def held(model: Model, *names: ConditionName) -> int:
    """How many of its models have any of these. Different conditions fall on different models first."""
    if not model.conditions:
        return 0
    return min(size(model), sum(each.count for name, each in model.conditions.items() if name in names))


def has(campaign: Campaign, model: Model, *gear: Gear) -> bool:
    """Whether it has any of this gear. Of a turned survivor's, only the armour still counts (I5)."""
    if isinstance(model, Survivor):
        return any(item in model.gear for item in gear)
    was = campaign.survivors.get(model.was or "")
    return was is not None and any(item in was.gear and item in SUIT_GEAR for item in gear)


def foes_of(campaign: Campaign, model: Model) -> list[Model]:
    """Those with whom it is locked in an unfinished combat."""
    if not model.combat:
        return []
    foes = map(campaign.model, model.combat.foes)
    near = (foe for foe in foes if foe and size(foe) and foe.battle == model.battle)
    return [foe for foe in near if foe.combat and model.id in foe.combat.foes]


def combat_of(campaign: Campaign, models: Iterable[Model]) -> list[Model]:
    """These models, and then all the others who are locked in the same combat."""
    found = {model.id: model for model in models}
    for model in (reached := list(found.values())):
        for foe in foes_of(campaign, model):
            if foe.id not in found:
                found[foe.id] = foe
                reached.append(foe)
    return reached


def is_fighting(campaign: Campaign, model: Model) -> bool:
    return bool(foes_of(campaign, model))


def has_moved(campaign: Campaign, model: Model) -> bool:
    """Whether a survivor's move has been logged for this turn."""
    battle = campaign.battles.get(model.battle or "")
    return isinstance(model, Survivor) and battle is not None and model.moved == (battle.id, battle.turn)


def ride_of(campaign: Campaign, model: Model) -> Vehicle | None:
    return campaign.vehicles[model.aboard] if isinstance(model, Survivor) and model.aboard else None


def clouds_over(campaign: Campaign, model: Model) -> list[Cloud]:
    return [cloud for cloud in campaign.clouds.values() if model.id in cloud.inside]


def culprit(campaign: Campaign, model: Model, name: ConditionName) -> Model | None:
    """Who gave a model a condition, and so scores its kills. The turned score nothing."""
    found = campaign.model(model.conditions[name].by or "")
    return None if isinstance(found, Survivor) and found.status == "turned" else found


def turn_of(table: Table) -> int:
    """The turn of the action's battle, or 0 outside one."""
    battle = table.campaign.battles.get(table.battle_id or "")
    return battle.turn if battle else 0


def as_now(table: Table, model: Model) -> Model | None:
    """A model after what has just happened to it, if it is still on its feet."""
    now = table.find(model.id, model.KIND)
    return now if size(now) else None


def afflicted(table: Table, name: ConditionName) -> Iterator[Model]:
    """Those in the battle who have a condition, each as it is when its turn comes."""
    for model in table.troubled():
        if name in model.conditions and (now := as_now(table, model)):
            yield now


def require_free_of(table: Table, model: Model, deed: str, **rules: str) -> int:
    """Refuse a deed if conditions, given as name=rule, stop all of a model. Gives how many can do it."""
    stopping = [name for name in model.conditions if name in rules]
    if free := max(1, size(model)) - held(model, *stopping):
        return free
    table.require(False, rules[stopping[0]], f"{does(model, 'is')} {spoken(stopping[0])}, and cannot {deed}.")
    return max(1, size(model))


def require_able(table: Table, model: Model, deed: str) -> int:
    """The same, for work with the hands, which fire, a web and gas all stop."""
    return require_free_of(table, model, deed, burning="F2", webbed="W7", gassed="W15")


def afflict(
    table: Table,
    model: Model,
    name: ConditionName,
    count: int = 1,
    *,
    strength: int | None = None,
    by: Model | None = None,
) -> Events:
    """Give `count` more of its models a condition. The hottest of two fires burns on."""
    if count <= 0 or (now := as_now(table, model)) is None:
        return
    if strength and (before := now.conditions.get(name)):
        strength = max(strength, before.strength or 0)
    of = size(now)
    total = min(of, held(now, name) + count)
    yield ConditionGained(
        now.id, name, turn_of(table), min(count, of), total, of, strength, by=by.id if by else None
    )


def relieve(
    table: Table, model: Model, name: ConditionName, count: int | None = None, *, by: Model | None = None
) -> Events:
    """End a condition for `count` of its models, or for all."""
    if (now := as_now(table, model)) is None:
        return
    have = held(now, name)
    if freed := have if count is None else min(count, have):
        yield ConditionEnded(now.id, name, freed, have - freed, of=size(now), by=by.id if by else None)
