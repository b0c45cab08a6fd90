"""What can be done from a survivor's card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.services.permissions import Permissions
from app.web.controls import Control, offered
from app.web.page import Visit
from app.web.passages import Passage
from app.web.words import title_of
from events.log.stored import entries_of
from projections.state.battle import Battle
from projections.state.models import Survivor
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


def undos(visit: Visit, recent: Sequence[Passage]) -> list[Undo]:
    actions = (each for each in recent if each.is_story and each.type in ACTIONS)
    return [Undo(visit.may, each, latest=index == 0) for index, each in enumerate(actions)]


def card(visit: Visit, survivor: Survivor, battle: Battle, recent: Sequence[Undo]) -> Card:
    theirs = (each for each in recent if each.passage.is_about(survivor.id))
    last = next((each for each in theirs if not ACTIONS[each.passage.type or ""].DECLARED.opens_battle), None)
    guns = [id for id, weapon in survivor.weapons.items() if visit.state.armoury[weapon.type].shoots]
    return Card(survivor, offered(visit, battle, _controls(survivor, guns)), last)


def _controls(survivor: Survivor, guns: list[str]) -> Iterator[Control]:
    id, name, up = survivor.id, survivor.name, survivor.standing
    own, loaded = {"survivor": id}, [gun for gun in guns if up and survivor.weapons[gun].status == "ready"]
    kill = f"a kill for {name}"
    yield Control("Kill", "zombies.destroy", {"by": id}, icon="aim", told=kill, aimed="zombies", possible=up)
    yield Control("Wound", "survivor.wound", own, icon="wound", told=f"{name} wounded", possible=up)
    yield Control("Bite", "survivor.bite", own, icon="bite", told=f"{name} bitten", possible=survivor.living)
    for gun in guns:
        label, told = "Empty" if len(guns) == 1 else f"{title_of(gun)} empty", f"{name}'s {spoken(gun)} empty"
        fields = own | {"weapon": gun}
        yield Control(label, "weapon.run_out", fields, icon="empty", told=told, possible=gun in loaded)
    if loaded:
        yield Control(
            "Shoot", "shoot", {"shooter": id, "weapon": loaded[0], "range": "short"}, aimed="target"
        )
    if up:
        both_ways = {"attacks.0.attacker": id, "attacks.1.target": id}
        sample = {"attacks": [{"attacker": id, "target": id}]}
        yield Control("Fight", "fight", both_ways, aimed="attacks.0.target attacks.1.attacker", sample=sample)
