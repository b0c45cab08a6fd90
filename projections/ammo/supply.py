"""What is left to fire: ammunition, rounds and canisters."""

from events.ammo.supply import (
    AmmoRolled,
    CanisterDrained,
    CanisterFitted,
    CanistersChanged,
    RoundChanged,
    RoundSpent,
    WeaponRanOut,
    WeaponRestocked,
    WeaponResupplied,
)
from projections.equipment.weapons import change_weapon
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.story import Names, counted, listed, says, spoken, tells


@folds(WeaponRanOut)
def _run_out(campaign: Campaign, event: WeaponRanOut) -> None:
    battle = campaign[event.carrier].battle
    change_weapon(
        campaign, event.carrier, event.weapon, status="empty", failed_in=battle, canisters=0, jams=0
    )


@folds(WeaponResupplied)
def _resupply(campaign: Campaign, event: WeaponResupplied) -> None:
    change_weapon(campaign, event.carrier, event.weapon, status="ready", failed_in=None, spent=(), jams=0)


@folds(RoundSpent)
def _spend(campaign: Campaign, event: RoundSpent) -> None:
    carrier = campaign[event.carrier]
    spent = (*carrier.weapons[event.weapon].spent, event.round)
    change_weapon(campaign, carrier.id, event.weapon, spent=spent, failed_in=carrier.battle)


@folds(WeaponRestocked)
def _restock(campaign: Campaign, event: WeaponRestocked) -> None:
    status = campaign[event.carrier].weapons[event.weapon].status
    status = "ready" if status == "empty" else status
    change_weapon(campaign, event.carrier, event.weapon, status=status, failed_in=None, spent=event.spent)


@folds(RoundChanged)
def _change_round(campaign: Campaign, event: RoundChanged) -> None:
    change_weapon(campaign, event.carrier, event.weapon, loaded=event.round)


@folds(CanisterDrained)
def _drain(campaign: Campaign, event: CanisterDrained) -> None:
    change_weapon(campaign, event.carrier, event.weapon, status="empty")


@folds(CanisterFitted)
def _fit(campaign: Campaign, event: CanisterFitted) -> None:
    change_weapon(
        campaign, event.carrier, event.weapon, status="ready", failed_in=None, canisters=event.canisters
    )


@folds(CanistersChanged)
def _count_canisters(campaign: Campaign, event: CanistersChanged) -> None:
    change_weapon(campaign, event.carrier, event.weapon, canisters=event.canisters)


says(
    WeaponRanOut, lambda event, names: f"{names.whose(event.carrier)} {spoken(event.weapon)} is out of ammo."
)


@tells(AmmoRolled)
def _rolled(event: AmmoRolled, names: Names) -> str:
    test = names.does(event.carrier, f"{'passes' if event.passed else 'fails'} an ammo roll")
    dice = f"{event.roll}, needing {event.need}+" if event.roll else "no die could pass it"
    return f"{test} for the {spoken(event.weapon)} ({dice})."


@tells(WeaponResupplied)
def _resupplied(event: WeaponResupplied, names: Names) -> str:
    source = f"gets ammo from {names[event.donor]}" if event.donor else "finds ammo"
    return f"{names.does(event.carrier, source)} for the {spoken(event.weapon)}."


@tells(RoundSpent)
def _spent(event: RoundSpent, names: Names) -> str:
    return f"{names.whose(event.carrier)} {spoken(event.weapon)} has no {spoken(event.round)} rounds left."


@tells(WeaponRestocked)
def _restocked(event: WeaponRestocked, names: Names) -> str:
    source = "their own supply" if event.donor == event.carrier else names[event.donor]
    rounds = f" with {listed([spoken(id) for id in event.rounds])} rounds" if event.rounds else ""
    return f"{names.whose(event.carrier)} {spoken(event.weapon)} is restocked{rounds} from {source}."


@tells(RoundChanged)
def _round_changed(event: RoundChanged, names: Names) -> str:
    return f"{names.does(event.carrier, 'changes')} the {spoken(event.weapon)} to {spoken(event.round)}."


@tells(CanisterDrained)
def _drained(event: CanisterDrained, names: Names) -> str:
    return f"{names.whose(event.carrier)} {spoken(event.weapon)} needs a new canister."


@tells(CanisterFitted)
def _fitted(event: CanisterFitted, names: Names) -> str:
    left = counted(event.canisters, "spare canister")
    reloads, has = names.does(event.carrier, "reloads"), names.verb(event.carrier, "has")
    return f"{reloads} the {spoken(event.weapon)}, and {has} {left} left."


@tells(CanistersChanged)
def _canisters_changed(event: CanistersChanged, names: Names) -> str:
    spares = counted(event.canisters, "spare canister")
    has = names.verb(event.carrier, "has")
    return f"{names[event.carrier]} now {has} {spares} for the {spoken(event.weapon)}."
