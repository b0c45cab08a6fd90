"""What the screens in templates/screens/ need beyond their action's fields."""

from collections.abc import Callable, Mapping
from typing import Any

from app.problems import Problem
from app.services.plans import upcoming
from app.web.city.sites import sites_in
from app.web.forms.choices import Choices, Option
from app.web.forms.house_rules import house_rule_fields
from app.web.forms.plans import Spoils, planning_fields
from app.web.forms.result import ResultChoice
from app.web.forms.seasons import awarding, ending
from app.web.page import Visit
from app.web.shortlists import few_gone
from events.records import Request
from modes.common.arms import ARMS, known_arm
from modes.common.hooks import Hooks
from modes.common.teams import entered
from projections.state.campaign import Campaign
from projections.story import counted, spoken
from rules.action import read_action
from rules.battles.result import sides_in
from rules.dice import TableDice
from rules.engine import decide
from rules.equipment.armoury import weapons_in_force
from rules.mode import MODES, Victory
from rules.refusals import Refusal
from rules.table import Table

Given = Mapping[str, Any]


def is_possible(visit: Visit, state: Campaign, request: Request) -> bool:
    """Whether an action that rolls no dice would be accepted from this visitor."""
    try:
        decide(state, read_action(request), request, TableDice({}, None), "", vet=visit.may.vet)
    except (Refusal, Problem):
        return False
    return True


def _resupply(visit: Visit, choices: Choices, given: Given) -> dict[str, Any]:
    """Once the weapon is known, where its ammo can come from. Until then, the weapons that want any."""
    state = choices.state
    wanting = [
        (each, id)
        for each in state.living()
        if given.get("survivor", each.id) == each.id
        for id, gun in each.weapons.items()
        if gun.status == "empty" or gun.spent or "canister" in state.armoury[gun.type].traits
        if given.get("weapon", id) == id and visit.may.take("weapon.resupply", None, each.id)
    ]
    if len(wanting) != 1:
        return {"wanting": wanting, "sources": []}
    [(survivor, id)] = wanting
    type = survivor.weapons[id].type
    reloads = state.world.stash(survivor.party).ammo.get(type)
    stocked = counted(reloads, "reload") if reloads else f"a loaded {spoken(type)}"
    sources = [
        Option({"type": "stash.resupply"}, f"The stash, which has {stocked}"),
        *(
            Option({"from": each.id}, each.name)
            for each in (*state.living(), *few_gone(state, choices.lately()))
        ),
    ]
    refill = {"type": "weapon.resupply", "survivor": survivor.id, "weapon": id}
    possible = [
        each
        for each in sources
        if is_possible(visit, state, refill | each.value)
        or ("from" in each.value and is_possible(visit, state, refill | each.value | {"canisters": 1}))
    ]
    return {
        "wanting": wanting,
        "sources": [*possible, Option({"found": True}, f"Another {spoken(type)} that was found")],
        "takes_canisters": "canister" in state.armoury[type].traits,
    }


def _plan_battle(visit: Visit, choices: Choices, given: Given) -> dict[str, Any]:
    plan = choices.state.plans.get(given.get("battle", ""))
    return {"plan": plan, "f": planning_fields(choices, plan, given)}


def _start_battle(visit: Visit, choices: Choices, given: Given) -> dict[str, Any]:
    return {
        "plans": upcoming(choices.state),
        "plan": choices.state.plans.get(given.get("battle", "")),
        "modes": MODES,
        "haunted": [each for each in sites_in(choices.state).values() if each.groups],
        "free": [each for each in choices.state.living() if each.standing and not each.battle],
    }


def _add_team(visit: Visit, choices: Choices, given: Given) -> dict[str, Any]:
    """The survivors whom this visitor could field, and the weapons that a typed model can name."""
    battle = choices.state.battles.get(choices.battle or "")
    units = battle.game.view()["units"].values() if battle and battle.game else ()
    fielded = {model["survivor"] for unit in units for model in unit["models"].values()}
    scribe = battle is not None and visit.caller.name in battle.scribes
    players = {visit.caller.name, *(entered(choices.state, battle) if battle and scribe else ())}
    mode = MODES[battle.mode] if battle else None
    own = mode.arms if isinstance(mode, Hooks) else {}
    named = sorted({*own, *ARMS, *weapons_in_force(choices.state)})
    return {
        "arms": [id for id in named if known_arm(choices.state, id, own)],
        "free": [
            each
            for each in choices.state.living()
            if each.standing and each.battle in (None, choices.battle) and each.id not in fielded
            if visit.runs or each.player in players or (scribe and each.battle)
        ],
    }


def _end_battle(visit: Visit, choices: Choices, given: Given) -> dict[str, Any]:
    """It opens on what the game itself makes of the result, if anything."""
    state = choices.state
    if (battle := state.battles.get(choices.battle or "")) is None:
        return {}
    table = Table(state, TableDice({}, None), "")
    table.battle_id = battle.id
    victory = MODES[battle.mode].victory(table) or Victory("")
    sides = sides_in(state, battle)
    # What was placed for an exhibition leaves with it, and a turned survivor always stays.
    stays = [
        each for each in state.groups_in(battle.id) if not battle.before or battle.before.zombies.get(each.id)
    ]
    team = [state.survivors[id] for id in battle.survivors]
    place = state.world.locations.get(state.world.scene(battle.id).location or "")
    return {
        "spoils": Spoils.of(state.plans.get(battle.id), team, battle.players, {}),
        "claimable": place.name if place and battle.stakes == "campaign" else None,
        "result": ResultChoice(sides, list(victory.players), "", victory.points, victory.result),
        "leftovers": [each for each in stays if not each.was],
    }


NEEDS: dict[str, Callable[[Visit, Choices, Given], dict[str, Any]]] = {
    "weapon.resupply": _resupply,
    "battle.plan": _plan_battle,
    "battle.start": _start_battle,
    "battle.end": _end_battle,
    "team.add": _add_team,
    "season.end": ending,
    "award.give": awarding,
    "rules.set": lambda visit, choices, given: {"rules": house_rule_fields(choices)},
}
