"""Who is locked in combat, and whose nerve holds."""

from collections.abc import Iterable

from msgspec.structs import replace

from events.melee.morale import (
    CombatJoined,
    CombatLeft,
    FearUntested,
    FellBack,
    LeadershipTested,
    MoraleDue,
    MoraleLapsed,
    Pursued,
    RoutCause,
    Trial,
)
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.state.conditions import Combat
from projections.story import Names, counted, listed, says, tells


def _set_combat(campaign: Campaign, id: str, combat: Combat | None) -> None:
    """A fifth of all events come here, and naming the field costs half of what `change_current` does."""
    if group := campaign.zombies.get(id):
        campaign.zombies[id] = replace(group, combat=combat)
    else:
        campaign.survivors[id] = replace(campaign.survivors[id], combat=combat)


def _owe_test(campaign: Campaign, ids: Iterable[str], cause: RoutCause | None) -> None:
    for id in ids:
        if combat := campaign[id].combat:
            _set_combat(campaign, id, Combat(combat.foes, combat.turn, cause))


@folds(CombatJoined)
def _join(campaign: Campaign, event: CombatJoined) -> None:
    for id, foes in event.foes.items():
        _set_combat(campaign, id, Combat(foes, event.turn))


@folds(CombatLeft)
def _leave(campaign: Campaign, event: CombatLeft) -> None:
    _set_combat(campaign, event.model, None)


@folds(MoraleDue)
def _owe(campaign: Campaign, event: MoraleDue) -> None:
    _owe_test(campaign, event.models, event.cause)


@folds(MoraleLapsed)
def _lapse(campaign: Campaign, event: MoraleLapsed) -> None:
    _owe_test(campaign, event.models, None)


@folds(LeadershipTested)
def _test(campaign: Campaign, event: LeadershipTested) -> None:
    if (combat := campaign[event.model].combat) and combat.test_due == event.trial:
        _owe_test(campaign, [event.model], None)


says(CombatJoined, lambda event, names: f"{listed([names[id] for id in event.foes])} are locked in combat.")
says(CombatLeft, lambda event, names: f"{names.does(event.model, 'is')} out of the combat.")
says(
    FellBack, lambda event, names: f'{names.does(event.model, "falls back")} {event.inches:g}" toward cover.'
)


@tells(MoraleDue)
def _due(event: MoraleDue, names: Names) -> str:
    if event.cause == "outnumbered":
        return f"{names.all_do(event.models, 'is')} outnumbered by a feared enemy: a morale test is due."
    score = f"{counted(event.taken, 'wound')} to {event.dealt}"
    return f"{names.all_do(event.models, 'loses')} the round by {score}: a morale test is due."


_TRIALS: dict[Trial, tuple[str, str]] = {
    "lost": ("stands firm", "breaks"),
    "outnumbered": ("stands firm", "breaks"),
    "fire": ("braves the fire", "panics at the fire"),
    "charged": ("faces the charge", "quails at the charge"),
    "charging": ("dares to charge", "fails"),
    "rally": ("rallies", "runs on"),
    "stumm": ("passes", "stays confused"),
    "other": ("passes", "fails"),
}


@tells(LeadershipTested)
def _tested(event: LeadershipTested, names: Names) -> str:
    outcome = names.verb(event.model, _TRIALS[event.trial][not event.passed])
    if event.roll is None and event.passed:
        return f"{names.does(event.model, 'knows')} no fear, and {names.verb(event.model, 'needs')} no test."
    if event.roll is None:
        return f"{names[event.model]} cannot pass a test on Ld {event.ld}, and {outcome}."
    return f"{names.does(event.model, 'rolls')} {event.roll} against Ld {event.ld}, and {outcome}."


@tells(Pursued)
def _pursued(event: Pursued, names: Names) -> str:
    caught, escaped = (listed([names[id] for id in ids]) for ids in (event.caught, event.escaped))
    results = [f"catches {caught}"] * bool(caught) + [f"falls short of {escaped}"] * bool(escaped)
    goes_on = " The fight goes on next turn." if caught else ""
    outcome = " but ".join(names.verb(event.model, each) for each in results)
    return f'{names.does(event.model, "pursues")} {event.inches:g}", and {outcome}.{goes_on}'


@tells(MoraleLapsed)
def _lapsed(event: MoraleLapsed, names: Names) -> str:
    return (
        f"No morale test was logged for {listed([names[id] for id in event.models])}, so the fight goes on."
    )


@tells(FearUntested)
def _untested(event: FearUntested, names: Names) -> str:
    fears = names.does(event.model, "fears")
    return f"{fears} {names[event.enemy]}, so this charge calls for a Leadership test."
