"""Who lost a round of close combat, and the test, flight and pursuit that follow (C6, F1, Z7)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from events.fields import Modifier
from events.melee.morale import CombatJoined, CombatLeft, MoraleDue, MoraleLapsed, Pursued, RoutCause
from projections.state.models import Model, ZombieGroup
from rules.action import Action, Events, Who, action
from rules.conditions.holding import as_now, foes_of, held, is_fighting, relieve, size, turn_of
from rules.conditions.nerve import NERVE_ROLLS, can_run, fears, is_fearless, roll_run, rout, take_test
from rules.core.wording import does
from rules.fields import MAX_LISTED, ModelId
from rules.mode import INFESTATION
from rules.table import Table

Pairs = Sequence[tuple[Model, Model]]
Models = Annotated[list[ModelId], Meta(max_length=MAX_LISTED)]


def lock(table: Table, foes: dict[str, Sequence[str]]) -> Events:
    """Put models in combat with these foes, besides any that they already have."""
    campaign = table.campaign
    # A charge that was forced may name the fallen.
    foes = {id: new for id, new in foes.items() if size(campaign[id])}
    for id in foes:
        if campaign[id].conditions:
            yield from relieve(table, campaign[id], "fleeing")
    known = {id: [foe.id for foe in foes_of(campaign, campaign[id])] for id in foes}
    if foes:
        joined = {id: tuple(dict.fromkeys([*known[id], *new])) for id, new in foes.items()}
        yield CombatJoined(joined, turn_of(table))


def end_round(table: Table, pairs: Pairs, bitten: Sequence[str]) -> Events:
    """Note who is still fighting, and who must test. `pairs` are attackers and targets as they began.

    `bitten` has the target of each bite.
    """
    sides = _sides(pairs)
    taken = [0, 0]
    left: list[list[Model]] = [[], []]
    for n, side in enumerate(sides):
        for was in side:
            now = as_now(table, was)
            taken[n] += bitten.count(was.id) + (0 if now is was else _wounds(was) - _wounds(now))
            # Whoever has just run from a fire is no longer there.
            if now and (not held(now, "fleeing") or held(was, "fleeing")):
                left[n].append(now)
    if not all(left):
        yield from (CombatLeft(m.id) for side in left for m in side if m.combat and _is_free(table, m))
        return
    ids = [[model.id for model in side] for side in left]
    yield from lock(table, {id: ids[1 - n] for n in (0, 1) for id in ids[n]})
    for own, other in ((0, 1), (1, 0)):
        outnumbered = sum(map(size, left[other])) > sum(map(size, left[own]))
        testing: dict[RoutCause, list[str]] = {}
        for model in left[own]:
            if not can_run(table.campaign, model):
                continue
            if taken[own] > taken[other] and not is_fearless(model, "lost"):
                testing.setdefault("lost", []).append(model.id)
            elif outnumbered and any(fears(model, foe) for foe in left[other]):
                testing.setdefault("outnumbered", []).append(model.id)
        for cause, models in testing.items():
            yield MoraleDue(tuple(models), cause, taken[other], taken[own])


def _is_free(table: Table, model: Model) -> bool:
    return not is_fighting(table.campaign, model)


def _sides(pairs: Pairs) -> tuple[list[Model], list[Model]]:
    """Whoever strikes a model is on its other side. Where that leaves it open, the living are together."""
    models = {model.id: model for pair in pairs for model in pair}
    against: dict[str, list[str]] = {id: [] for id in models}
    for one, other in pairs:
        against[one.id].append(other.id)
        against[other.id].append(one.id)
    side: dict[str, bool] = {}
    for id, model in models.items():
        reached = [] if id in side else [id]
        side.setdefault(id, isinstance(model, ZombieGroup))
        for each in reached:
            for foe in against[each]:
                if foe not in side:
                    side[foe] = not side[each]
                    reached.append(foe)
    return [m for m in models.values() if not side[m.id]], [m for m in models.values() if side[m.id]]


def _wounds(model: Model | None) -> int:
    return (size(model) - 1) * model.profile.w + model.wounds if model and size(model) else 0


def end_idle_combats(table: Table) -> Events:
    """A test that nobody logged was settled at the table, and so was a combat with no round this turn."""
    fighters = [each for each in table.troubled() if each.combat]
    over = [m for m in fighters if _is_free(table, m) or (m.combat and m.combat.turn < turn_of(table))]
    if untested := tuple(m.id for m in fighters if m.combat and m.combat.test_due and m not in over):
        yield MoraleLapsed(untested)
    yield from (CombatLeft(model.id) for model in over)


@action(
    "morale.test",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls=NERVE_ROLLS | {"pursue:": 6},
    example={"models": ["vex"], "against": ["mob"], "dice": {"leadership:vex": [5, 4]}},
)
class MoraleTest(Action):
    """Take the test that a round of combat calls for. Those who fail fall back, and are pursued (C6, F1)."""

    models: Annotated[Models, Meta(min_length=1, description="Each tests on their own Leadership.")]
    against: Annotated[Models, Meta(description="The winners of a round that was not logged.")] = []
    modifier: Annotated[Modifier, Meta(description="Added to Leadership.")] = 0

    TAKING_PART = ("models", "against")

    def actors(self) -> Sequence[str]:
        return self.models

    def decide(self, table: Table) -> Events:
        winners = [table.active(id) for id in table.remaining(self.against) if id not in self.models]
        fled: dict[str, float] = {}
        quarry: dict[str, list[str]] = {}
        for model in [table.active(id) for id in table.remaining(self.models)]:
            foes = winners or foes_of(table.campaign, model)
            cause = model.combat.test_due if model.combat else None
            if not table.live and not cause and not winners and not table.force and self.models[1:]:
                continue
            detail = (
                f"{does(model, 'owes')} no test. For a round that was not logged, say whom it was against."
            )
            table.require(cause or winners, "C6", detail)
            if (
                yield from take_test(table, model, cause or "lost", self.modifier, of_fire=cause is not None)
            ):
                continue
            if inches := (yield from rout(table, model)):
                fled[model.id] = inches
                for foe in foes:
                    quarry.setdefault(foe.id, []).append(model.id)
        stood = [id for id in self.models if id not in fled and size(table.find(id))]
        # Settled first, so that a catch by one pursuer does not hold back the next.
        free = [id for id in quarry if _can_pursue(table, table.campaign[id]) and not (winners and stood)]
        for id in free:
            yield from _pursue(table, table.campaign[id], {each: fled[each] for each in quarry[id]})


def _can_pursue(table: Table, model: Model) -> bool:
    """Nobody pursues while another foe stands and fights."""
    hampered = held(model, "webbed", "burning", "knocked_down", "gassed", "fleeing")
    return hampered < size(model) and can_run(table.campaign, model) and _is_free(table, model)


def _pursue(table: Table, pursuer: Model, fled: dict[str, float]) -> Events:
    inches = roll_run(table, pursuer, "pursue", "pursues")
    caught = tuple(id for id, lead in fled.items() if inches >= lead)
    yield Pursued(pursuer.id, float(inches), caught, tuple(id for id in fled if id not in caught))
    if caught:
        yield from lock(table, {pursuer.id: caught, **{id: [pursuer.id] for id in caught}})
    elif pursuer.combat:
        yield CombatLeft(pursuer.id)


@action(
    "leadership.test",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls={"leadership:": 6},
    example={"model": "vex"},
)
class LeadershipTest(Action):
    """Roll 2D6 against Leadership, for whatever the GM calls for. Zombies pass without a roll (Z7)."""

    model: ModelId
    modifier: Annotated[Modifier, Meta(description="Added to Leadership.")] = 0
    fire: Annotated[bool, Meta(description="It is a test against fire, which fresh zombies fear.")] = False

    TAKING_PART = ("model",)

    def decide(self, table: Table) -> Events:
        yield from take_test(table, table.active(self.model), "fire" if self.fire else "other", self.modifier)
