"""Conditions coming and going."""

from msgspec.structs import replace

from events.conditions.holding import (
    ConditionAvoided,
    ConditionEnded,
    ConditionGained,
    ConditionName,
    ConditionPersisted,
    ConditionRecounted,
    ConditionsLifted,
    EdgeTested,
    FireBeaten,
    HazardSuffered,
    KnockedBack,
)
from events.zombies import ZombiesDestroyed, ZombiesSplit
from projections.fold import folds, reacts_to
from projections.grammar import agreed
from projections.state.campaign import Campaign
from projections.state.conditions import Condition, capped
from projections.story import Names, attack_result, listed, spoken, tells


def _put(campaign: Campaign, id: str, name: ConditionName, condition: Condition) -> None:
    conditions = campaign[id].conditions | {name: condition}
    campaign.change_current(id, conditions={name: each for name, each in conditions.items() if each.count})


def _amend(campaign: Campaign, id: str, name: ConditionName, **changes: object) -> None:
    if condition := campaign[id].conditions.get(name):
        _put(campaign, id, name, replace(condition, **changes))


@folds(ConditionGained)
def _gain(campaign: Campaign, event: ConditionGained) -> None:
    condition = Condition(event.total, event.turn, event.strength, event.by)
    if before := campaign[event.model].conditions.get(event.condition):
        # More of the same sends no helper away, and gives no second try in one turn.
        condition = replace(condition, helpers=before.helpers, tried=before.tried)
    _put(campaign, event.model, event.condition, condition)


@folds(ConditionPersisted)
def _persist(campaign: Campaign, event: ConditionPersisted) -> None:
    _amend(campaign, event.model, event.condition, tried=event.turn, helpers=())


@folds(ConditionEnded, ConditionRecounted)
def _recount(campaign: Campaign, event: ConditionEnded | ConditionRecounted) -> None:
    _amend(campaign, event.model, event.condition, count=event.left)


@folds(FireBeaten)
def _beat(campaign: Campaign, event: FireBeaten) -> None:
    _amend(campaign, event.model, "burning", helpers=event.helpers)


@folds(ConditionsLifted)
def _lift(campaign: Campaign, event: ConditionsLifted) -> None:
    for id in event.models:
        campaign.change_current(id, conditions={})


@reacts_to(ZombiesDestroyed)
def _thin_out(campaign: Campaign, event: ZombiesDestroyed) -> None:
    if event.left and (conditions := campaign.zombies[event.zombies].conditions):
        campaign.change_zombies(event.zombies, conditions=capped(conditions, event.left))


@reacts_to(ZombiesSplit)
def _share_out(campaign: Campaign, event: ZombiesSplit) -> None:
    """Those who have a condition stay behind, as far as there is room."""
    group = campaign.zombies[event.zombies]
    over = {name: replace(each, count=each.count - group.count) for name, each in group.conditions.items()}
    campaign.change_zombies(group.id, conditions=capped(group.conditions, group.count))
    campaign.change_zombies(
        event.into, conditions={name: each for name, each in over.items() if each.count > 0}, combat=None
    )


def _some(names: Names, id: str, count: int, of: int, does: str) -> str:
    """A sentence about all or part of a group."""
    if count == of:
        return f"{names.does(id, does)}."
    return f"{count} of {names[id]} {agreed(does, plural=count > 1)}."


_GAINED: dict[ConditionName, str] = {
    "burning": "catches fire: random moves and no shooting until it is out",
    "webbed": "is webbed, and cannot move, shoot or fight",
    "knocked_down": "is knocked down, and will spend the next move getting up",
    "dazzled": "is dazzled for the rest of the turn",
    "blinded": "is blinded",
    "confused": "is confused by stumm: -1 to hit, half moves and no psychic powers",
    "gassed": 'is floored by the gas, and can only crawl 2" a turn',
    "afraid": "is afraid: half WS this turn, and no standing to fire",
    "cowed": "dares not charge this turn",
    "fleeing": "turns to flee",
}
_AVOIDED: dict[ConditionName, str] = {
    "burning": "does not catch fire",
    "knocked_down": "stays upright",
    "dazzled": "is untroubled by the flash",
    "gassed": "withstands the gas",
}
_PERSISTED: dict[ConditionName, str] = {
    "burning": "is still burning",
    "webbed": "strains at the web in vain",
    "blinded": "is still blind",
}
_ENDED: dict[ConditionName, str] = {
    "burning": "is no longer burning",
    "webbed": "is free of the web",
    "knocked_down": "gets back up",
    "dazzled": "is no longer dazzled",
    "blinded": "sees again",
    "confused": "shakes off the stumm",
    "gassed": "gets over the gas",
    "afraid": "is no longer afraid",
    "cowed": "takes heart",
    "fleeing": "stops fleeing",
}


@tells(ConditionGained)
def _gained(event: ConditionGained, names: Names) -> str:
    return _some(names, event.model, event.count, event.of, _GAINED[event.condition])


@tells(ConditionAvoided)
def _avoided(event: ConditionAvoided, names: Names) -> str:
    return _some(names, event.model, event.count, event.of, _AVOIDED[event.condition])


@tells(ConditionPersisted)
def _persisted(event: ConditionPersisted, names: Names) -> str:
    return _some(names, event.model, event.count, event.of, _PERSISTED[event.condition])


@tells(ConditionEnded)
def _ended(event: ConditionEnded, names: Names) -> str:
    thanks = f", thanks to {names[event.by]}" if event.by else ""
    return _some(names, event.model, event.count, event.of, _ENDED[event.condition] + thanks)


@tells(ConditionRecounted)
def _recounted(event: ConditionRecounted, names: Names) -> str:
    return f"That leaves {event.left or 'none'} of {names[event.model]} {spoken(event.condition)}."


@tells(ConditionsLifted)
def _lifted(event: ConditionsLifted, names: Names) -> str:
    return f"The effects of the fighting wear off for {listed([names[id] for id in event.models])}."


@tells(FireBeaten)
def _beaten(event: FireBeaten, names: Names) -> str:
    beat = names.all_do(event.helpers, "beats")
    return f"{beat} at the flames on {names[event.model]}: +{len(event.helpers)} to put them out."


@tells(HazardSuffered)
def _suffered(event: HazardSuffered, names: Names) -> str:
    name = names[event.model]
    result = attack_result(event.hits, event.wounds, event.saved, event.ignored)
    if event.hazard == "web":
        return f"The web tightens on {name}: {result.partition(', ')[2]}."
    verb = {"fire": "burns", "gas": "chokes", "fall": "batters"}[event.hazard]
    return f"The {event.hazard} {verb} {name} at S{event.strength}: {result}."


@tells(KnockedBack)
def _knocked_back(event: KnockedBack, names: Names) -> str:
    return _some(names, event.model, event.count, event.of, f'is thrown back {event.inches}"')


@tells(EdgeTested)
def _edge_tested(event: EdgeTested, names: Names) -> str:
    if event.fell:
        return _some(names, event.model, event.fell, event.of, f'falls {event.height:g}" from the edge')
    return _some(names, event.model, event.count, event.of, "sways at the edge without falling")
