"""What can be done from the card of a survivor or a vehicle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from app.services.permissions import Permissions
from app.web.controls import Control, offered
from app.web.dry_run import DryRun
from app.web.gains import PackLine
from app.web.page import Visit
from app.web.passages import Passage
from app.web.words import title_of
from events.log.stored import entries_of
from projections.state.battle import Battle
from projections.state.models import Survivor
from projections.state.vehicles import Vehicle
from projections.story import spoken
from rules.action import ACTIONS


@dataclass(frozen=True)
class Undo:
    """One that is the `latest` in its battle can have no consequences to show first."""

    may: Permissions
    passage: Passage
    latest: bool

    @property
    def allowed(self) -> bool:
        return any(not self.may.why_not_undo(each) for each in entries_of(self.passage.events))


@dataclass(frozen=True)
class Card:
    survivor: Survivor
    controls: list[Control]
    undo: Undo | None
    pack: list[PackLine]


def undos(visit: Visit, recent: Sequence[Passage]) -> list[Undo]:
    actions = (each for each in recent if each.is_story and each.type in ACTIONS)
    return [Undo(visit.may, each, latest=index == 0) for index, each in enumerate(actions)]


def card(dry_run: DryRun, survivor: Survivor, recent: Sequence[Undo]) -> Card:
    theirs = (each for each in recent if each.passage.is_about(survivor.id))
    last = next((each for each in theirs if not ACTIONS[each.passage.type or ""].DECLARED.opens_battle), None)
    state = dry_run.visit.state
    guns = [id for id, weapon in survivor.weapons.items() if state.armoury[weapon.type].shoots]
    controls = [*_taps(dry_run, survivor, guns), *_forms(survivor, guns)]
    # This spares the engine every button on the other players' cards.
    may = dry_run.visit.may
    theirs_to_press = (each for each in controls if may.take(each.type, dry_run.battle, survivor.id))
    buttons = [*_with_secret_bite(dry_run, survivor, offered(dry_run, theirs_to_press))]
    return Card(survivor, buttons, last, dry_run.visit.gains.pack(survivor))


def bodies(visit: Visit, battle: Battle, told: Sequence[Passage]) -> list[Card]:
    """Those who turned elsewhere, and have lately been destroyed here with something in their packs."""
    state = visit.state
    named = dict.fromkeys(id for passage in told for each in passage.events for id in each.envelope.names)
    absent = (
        state.survivors.get(id) for id in named if id not in battle.survivors and id not in state.zombies
    )
    return [
        Card(each, [], None, visit.gains.pack(each))
        for each in absent
        if each and each.items and each.lost and each.battle == battle.id
    ]


def _with_secret_bite(dry_run: DryRun, survivor: Survivor, controls: list[Control]) -> Iterator[Control]:
    """It is open to whoever Bite is. Where the house rule makes every bite secret, Bite is all there is."""
    can_hide = not survivor.infection or survivor.infection.secret
    always = dry_run.visit.state.house_rules.secret_bites
    for each in controls:
        if each.type != "survivor.bite" or dry_run.battle.stakes == "exhibition":
            yield each
            continue
        hidden = replace(
            each, icon="secret", told=f"{each.told} in secret", fields=each.fields | {"secret": True}
        )
        if always:
            yield hidden if can_hide else each
        else:
            # Others see an open bite at once, and no Undo makes them forget what it gave away.
            gives_away = f"An open bite also tells everyone of the one that {survivor.name} has hidden."
            yield replace(each, confirm=gives_away) if survivor.infection and can_hide else each
            yield replace(hidden, label="Secret bite", possible=each.possible and can_hide)


def vehicle_controls(dry_run: DryRun, vehicle: Vehicle) -> list[Control]:
    labels = {"vehicle.drive": "Drive", "vehicle.ram": "Ram", "vehicle.restart": "Restart"}
    labels |= {"vehicle.board": "Board"} | ({"vehicle.leave": "Get out"} if vehicle.occupants else {})
    return offered(dry_run, (Control(label, type, {"vehicle": vehicle.id}) for type, label in labels.items()))


def _taps(dry_run: DryRun, survivor: Survivor, guns: list[str]) -> Iterator[Control]:
    id, name, own, battle = survivor.id, survivor.name, {"survivor": survivor.id}, dry_run.battle
    # In a game of units, what is killed is a unit, and that is done from the killer's own unit.
    if not battle.game or dry_run.visit.state.groups_in(battle.id):
        kill = f"a kill for {name}"
        yield Control("Kill", "zombies.destroy", {"by": id}, icon="aim", told=kill, aimed="zombies")
    yield Control("Wound", "survivor.wound", own, icon="wound", told=f"{name} wounded")
    yield Control("Bite", "survivor.bite", own, icon="bite", told=f"{name} bitten")
    for gun in guns:
        label, told = "Empty" if len(guns) == 1 else f"{title_of(gun)} empty", f"{name}'s {spoken(gun)} empty"
        yield Control(label, "weapon.run_out", own | {"weapon": gun}, icon="empty", told=told)


def _forms(survivor: Survivor, guns: list[str]) -> Iterator[Control]:
    if not survivor.standing:
        return
    id, model = survivor.id, {"model": survivor.id}
    if loaded := [gun for gun in guns if survivor.weapons[gun].status == "ready"]:
        shot, told = {"shooter": id, "range": "short"}, f"{survivor.name} shoots"
        yield Control("Shoot", "shoot", shot, told=told, aimed="target", suggested={"weapon": loaded[0]})
    yield Control(
        "Fight",
        "fight",
        {"attacks.0.attacker": id, "attacks.1.target": id},
        told=f"{survivor.name} fights",
        aimed="attacks.0.target attacks.1.attacker",
        sample={"attacks": [{"attacker": id, "target": id}]},
    )
    if len(loaded) < len(guns):
        yield Control("Reload", "weapon.reload", model)
    if survivor.conditions:
        yield Control("Break free", "web.escape", model)
