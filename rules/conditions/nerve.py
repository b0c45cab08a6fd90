"""Leadership tests, flight and rallying (C6, Z7, F1)."""

from collections.abc import Generator

from events.base import Event
from events.melee.morale import CombatLeft, FellBack, LeadershipTested, Trial
from projections.state.campaign import Campaign
from projections.state.models import Model, Survivor, ZombieGroup
from rules.action import Events
from rules.conditions.holding import afflict, afflicted, as_now, held, relieve, ride_of, size
from rules.conditions.sight import is_groping
from rules.core.wording import does, whose
from rules.mode import Rolls
from rules.table import Table

NERVE_ROLLS: Rolls = {"leadership:": 6, "fall_back:": 6}
CRAWL = 2


def is_fearless(model: Model, trial: Trial) -> bool:
    """Z7: zombies pass every morale test, except fresh ones that face fire."""
    return isinstance(model, ZombieGroup) and not (model.stage == "fresh" and trial == "fire")


def fears(model: Model, enemy: Model) -> bool:
    """F1: the living fear the putrid, and fresh zombies fear whatever is on fire."""
    if isinstance(model, Survivor):
        return isinstance(enemy, ZombieGroup) and enemy.stage == "putrid"
    return model.stage == "fresh" and bool(held(enemy, "burning"))


def roll_under(table: Table, name: str, model: Model, ld: int, purpose: str) -> tuple[int | None, bool]:
    """The total of 2D6, and whether it passes. There is none where every total would, or none would."""
    if not 2 <= ld < 12:
        return None, ld >= 12
    roll = sum(table.roll(name, 2, purpose, who=model.id))
    return roll, roll <= ld


def take_test(
    table: Table, model: Model, trial: Trial, modifier: int = 0, *, of_fire: bool = False
) -> Generator[Event, None, bool]:
    """2D6, equal to or under Leadership. Gives whether it was passed."""
    ld, roll, passed = model.profile.ld + modifier, None, True
    if not is_fearless(model, "fire" if of_fire else trial):
        purpose = f"for {whose(model)} Leadership: {ld} or under in all"
        roll, passed = roll_under(table, f"leadership:{model.id}", model, ld, purpose)
    yield LeadershipTested(model.id, trial, ld, roll, passed)
    return passed


def slowed(campaign: Campaign, model: Model, inches: float) -> float:
    """What is left of a move to the gassed, the blind and the confused (W14, W15)."""
    if isinstance(model, ZombieGroup):
        return inches
    if held(model, "gassed"):
        return min(CRAWL, inches)
    return inches / 2 if held(model, "blinded", "confused") or is_groping(campaign, model) else inches


def can_run(campaign: Campaign, model: Model) -> bool:
    return held(model, "webbed") < size(model) and not ride_of(campaign, model)


def roll_run(table: Table, model: Model, name: str, runs: str) -> float:
    """C6: a flight or a pursuit is 2D6" for the living, and a shamble for zombies."""
    dice = table.roll(f"{name}:{model.id}", 2, f"for how far {does(model, runs)}", who=model.id)
    return slowed(table.campaign, model, sum(dice) if isinstance(model, Survivor) else max(dice))


def rout(table: Table, model: Model) -> Generator[Event, None, float]:
    """Flee. Gives the distance."""
    if not can_run(table.campaign, model):
        return 0
    if held(model, "fleeing") < size(model):
        yield from afflict(table, model, "fleeing", size(model))
    if model.combat:
        yield CombatLeft(model.id)
    inches = roll_run(table, model, "fall_back", "falls back")
    yield FellBack(model.id, float(inches))
    return inches


def fear_fire(table: Table, target: Model) -> Events:
    """F1 and Z7: fresh zombies who are hit by fire take a rout test at once, harmed or not."""
    now = as_now(table, target)
    if (
        isinstance(now, ZombieGroup)
        and now.stage == "fresh"
        and can_run(table.campaign, now)
        and not (yield from take_test(table, now, "fire"))
    ):
        yield from rout(table, now)


def end_fear(table: Table) -> Events:
    for model in afflicted(table, "afraid"):
        yield from relieve(table, model, "afraid")
    for model in afflicted(table, "cowed"):
        yield from relieve(table, model, "cowed")


def rally(table: Table) -> Events:
    for model in afflicted(table, "fleeing"):
        if (yield from take_test(table, model, "rally", of_fire=True)):
            yield from relieve(table, model, "fleeing")
        else:
            yield from rout(table, model)
