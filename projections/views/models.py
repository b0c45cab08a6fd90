"""Survivors and zombie groups as the API shows them."""

import msgspec
from msgspec import UNSET, UnsetType

from events.conditions.holding import ConditionName
from events.figures import Profile, Stage, SurvivorStatus, WeaponStatus
from events.marks import Mark
from events.melee.morale import RoutCause
from events.survivors import Gear
from projections.state.models import Infection, Model, Survivor, ZombieGroup


class WeaponView(msgspec.Struct, omit_defaults=True):
    """`spent` lists the rounds that have run out, and `jams` the shooting phases that a jam still needs.

    An armourer is done with it at the minute `repaired_at`, and it recharges until the turn `rests_until`.
    """

    type: str
    status: WeaponStatus
    spent: tuple[str, ...] = ()
    canisters: int = 0
    jams: int = 0
    repaired_at: int | None = None
    rests_until: int | None = None


class ConditionView(msgspec.Struct):
    """`count` of its models have had it since `turn` (0 outside a battle). A fire has a `strength`."""

    count: int
    turn: int
    strength: int | None


class CombatView(msgspec.Struct):
    """Its last round of close combat: against whom, in which turn, and why a morale test is still due."""

    foes: tuple[str, ...]
    turn: int
    test_due: RoutCause | None


class OpenInfection(msgspec.Struct):
    """`treatment` is the sum of the GM's modifiers."""

    since: int
    next_test_at: int
    tests: int
    treatment: int
    secret: bool | UnsetType = UNSET


class SurvivorView(msgspec.Struct):
    """`wounds` is what is left. `bites` counts the present infection's, and `bites_taken` all.

    `profile` holds the figures in force, and `base_profile` those without their marks. `items` counts by id.
    """

    id: str
    name: str
    status: SurvivorStatus
    wounds: int
    bites: int
    kills: int
    weapons: dict[str, WeaponView]
    profile: Profile
    party: str | None
    player: str | None
    notes: str
    battle: str | None
    infection: OpenInfection | None
    bites_taken: int
    points: int
    battles: int
    wins: int
    gear: tuple[Gear, ...]
    conditions: dict[ConditionName, ConditionView]
    combat: CombatView | None
    aboard: str | None
    counters: dict[str, int]
    misses: int
    items: dict[str, int]
    marks: tuple[Mark, ...]
    base_profile: Profile
    picture: str | None
    gm_notes: str | UnsetType = UNSET


class StageChange(msgspec.Struct):
    stage: Stage
    at: int


class ZombiesView(msgspec.Struct):
    """`wounds` is what the front model has left, and `was` the survivor who turned."""

    id: str
    name: str
    stage: Stage
    count: int
    wounds: int
    was: str | None
    profile: Profile
    weapons: dict[str, WeaponView]
    battle: str | None
    infected_at: int
    necrotic_at: int | None
    putrid_at: int | None
    next_change: StageChange | None
    location: str | None
    conditions: dict[ConditionName, ConditionView]
    combat: CombatView | None


def _weapons(model: Model) -> dict[str, WeaponView]:
    return {
        id: WeaponView(w.type, w.status, w.spent, w.canisters, w.jams, w.repaired_at, w.rests_until)
        for id, w in model.weapons.items()
    }


def _conditions(model: Model) -> dict[ConditionName, ConditionView]:
    return {
        name: ConditionView(each.count, each.turn, each.strength) for name, each in model.conditions.items()
    }


def _combat(model: Model) -> CombatView | None:
    return CombatView(model.combat.foes, model.combat.turn, model.combat.test_due) if model.combat else None


def _infection(sick: Infection) -> OpenInfection:
    return OpenInfection(sick.since, sick.next_test_at, sick.tests, sick.treatment, sick.secret or UNSET)


def survivor_view(survivor: Survivor) -> SurvivorView:
    return SurvivorView(
        id=survivor.id,
        name=survivor.name,
        status=survivor.status,
        wounds=survivor.wounds,
        bites=survivor.bites,
        kills=survivor.kills,
        weapons=_weapons(survivor),
        profile=survivor.profile,
        party=survivor.party,
        player=survivor.player,
        notes=survivor.notes,
        picture=survivor.picture,
        battle=survivor.battle,
        infection=_infection(survivor.infection) if survivor.infection else None,
        gm_notes=survivor.gm_notes or UNSET,
        bites_taken=survivor.bites_taken,
        points=survivor.points,
        battles=survivor.battles,
        wins=survivor.wins,
        gear=survivor.gear,
        conditions=_conditions(survivor),
        combat=_combat(survivor),
        aboard=survivor.aboard,
        counters=survivor.counters,
        misses=survivor.misses,
        items={id: each.count for id, each in survivor.items.items()},
        marks=survivor.marks,
        base_profile=survivor.base_profile,
    )


def zombies_view(group: ZombieGroup) -> ZombiesView:
    return ZombiesView(
        id=group.id,
        name=group.name,
        stage=group.stage,
        count=group.count,
        wounds=group.wounds,
        was=group.was,
        profile=group.profile,
        weapons=_weapons(group),
        battle=group.battle,
        location=group.location,
        infected_at=group.infected_at,
        necrotic_at=group.necrotic_at,
        putrid_at=group.putrid_at,
        next_change=StageChange(*group.next_change) if group.next_change else None,
        conditions=_conditions(group),
        combat=_combat(group),
    )
