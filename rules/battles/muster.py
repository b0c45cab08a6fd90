"""Which battle an action belongs to, and who must join it first."""

from events.battles import BattleJoined
from projections.state.models import Model, Survivor
from projections.state.vehicles import Vehicle
from projections.story import spoken
from projections.write_ups import battle_name
from rules.action import Action, Events
from rules.battles.plans import PlanAction
from rules.core.wording import does
from rules.refusals import Unknown
from rules.table import Table


def present(table: Table, action: Action) -> list[Model | Vehicle]:
    found = (
        table.campaign.vehicles.get(id) or (None if table.goes_on_without(id) else table.find(id))
        for id in dict.fromkeys(action.participants())
    )
    return [model for model in found if model]


def battle_of(table: Table, action: Action, models: list[Model | Vehicle]) -> str | None:
    if isinstance(action, PlanAction):
        return None
    if action.DECLARED.opens_battle or action.battle in table.campaign.battles:
        return action.battle
    if action.battle:
        if not table.campaign.has_had_battle(action.battle):
            raise Unknown(action.battle, f"There is no battle called {action.battle}.")
        if action.DECLARED.after_battle:
            return action.battle
        name = battle_name(table.campaign, action.battle) or spoken(action.battle).capitalize()
        table.require(False, None, f"“{name}” is over.")
    if not table.live and not any(isinstance(model, Survivor) for model in models):
        # A redo leaves the fallen out of `models`, but an action about one of them is still in their battle.
        models = [*models, *filter(None, map(table.find, action.participants()))]
    return next((model.battle for model in models if model.battle), None)


def muster(table: Table, models: list[Model | Vehicle]) -> Events:
    """Keep battles apart. Anything but a survivor joins one on contact."""
    if (battle := table.campaign.battles.get(table.battle_id or "")) is None:
        return
    for model in models:
        if model.battle is None and not isinstance(model, Survivor):
            yield BattleJoined(battle.id, model.id)
        elif model.battle != battle.id:
            where = "is in another battle, not" if model.battle else "is not"
            table.require(False, None, f"{does(model, where)} in {battle.name}.")
