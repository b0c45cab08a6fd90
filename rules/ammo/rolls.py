"""Ammo rolls, and running out (A1 to A4)."""

from collections.abc import Generator

from events.ammo.supply import AmmoRolled, RoundSpent, WeaponRanOut
from events.base import Event
from events.figures import WeaponType
from projections.state.models import Model, ZombieGroup
from projections.story import counted, listed, spoken
from rules.action import Events
from rules.core.wording import whose
from rules.table import Table
from rules.zombies.splitting import single_out


def ammo_need(carrier: Model, figures: WeaponType) -> int | None:
    """A1 and A3: the face that passes, which for a zombie may be past 6."""
    return figures.ammo and figures.ammo + isinstance(carrier, ZombieGroup)


def check_ammo(
    table: Table, carrier: Model, weapon: str, rolls: int, guns: int
) -> Generator[Event, None, int]:
    """A1: roll for ammo this many times, or until all the `guns` have failed. Gives how many did."""
    need = ammo_need(carrier, table.campaign.armoury[carrier.weapons[weapon].type])
    if need is None or need <= 1:
        return 0
    failed = 0
    for _ in range(rolls):
        roll = None
        if need <= 6:
            [roll] = table.roll("ammo", 1, f"to keep the {spoken(weapon)} firing", who=carrier.id, need=need)
        passed = roll is not None and roll >= need
        yield AmmoRolled(carrier.id, weapon, need, roll, passed)
        if (failed := failed + (not passed)) == guns:
            break
    if failed:
        dry = yield from single_out(table, carrier, failed)
        yield WeaponRanOut(dry.id, weapon)
    return failed


def require_ready(table: Table, carrier: Model, id: str, round: str | None = None) -> None:
    """Refuse a weapon that cannot fire this round now, by the rule that stopped it."""
    weapon = carrier.weapons[id]
    if weapon.status == "ready" and round not in weapon.spent:
        return
    figures = table.campaign.armoury[weapon.type]
    if weapon.status == "ready":
        left = listed([spoken(each.id) for each in figures.rounds if each.id not in weapon.spent])
        rule, state = "A4", f"has no {spoken(round or '')} rounds left. It still has {left or 'none'}"
    elif weapon.status == "destroyed":
        rule, state = "A9", "is destroyed"
    elif weapon.jams:
        rule, state = "A10", f"is jammed, with {counted(weapon.jams, 'shooting phase')} of clearing to go"
    elif weapon.status == "jammed":
        rule, state = "A8", "is jammed until an armourer has repaired it"
    elif "canister" in figures.traits and not weapon.failed_in:
        rule, state = "A7", f"is empty, with {counted(weapon.canisters, 'spare canister')} to reload from"
    else:
        rule, state = "A4" if "grenade" in figures.traits else "A2", "is empty"
    table.require(False, rule, f"{whose(carrier)} {spoken(id)} {state}.")


def run_out(table: Table, carrier: Model, id: str, round: str | None = None) -> Events:
    """A weapon runs dry, or one type of round does. A launcher is empty once they all have (A4)."""
    weapon = carrier.weapons[id]
    figures = table.campaign.armoury[weapon.type]
    limited = figures.ammo or round or {"grenade", "canister"}.intersection(figures.traits)
    table.require(figures.shoots and limited, "A1", f"The {spoken(id)} takes no ammo.")
    if round and round not in weapon.spent:
        yield RoundSpent(carrier.id, id, round)
    if not round or all(each.id in (round, *weapon.spent) for each in figures.rounds):
        yield WeaponRanOut(carrier.id, id)
