"""What can be done from the console in a game of units."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from app.web.controls import Control, offered, required_of
from app.web.forms.actions import Offer
from app.web.page import Visit
from modes.common.forces import Unit
from modes.common.state import Game
from projections.state.battle import Battle
from rules.action import ACTIONS, read_action
from rules.dice import TableDice
from rules.engine import decide
from rules.mode import MODES
from rules.refusals import Forbidden, Refusal


@dataclass(frozen=True)
class GameConsole:
    """A game as one visitor may play it."""

    visit: Visit
    battle: Battle
    game: Game

    @property
    def sides(self) -> list[str]:
        """The visitor's own come first, and the zombies last. No turn changes the order."""

        def rank(id: str) -> tuple[bool, bool]:
            side = self.game.sides[id]
            return side.automatic or self.visit.caller.name not in self.game.players(id), side.zombies

        return sorted(self.game.sides, key=rank)

    @cached_property
    def targets(self) -> list[Unit]:
        """What the side in play can aim at, zombies first. There are none for one who only looks on."""
        game = self.game
        if game.stage != "play" or not any(map(self._commands, game.of_side(game.active))):
            return []
        rivals = (each for each in game.units.values() if each.on_table and each.side != game.active)
        return sorted(rivals, key=lambda each: not each.zombies)

    def controls(self, id: str) -> list[Control] | None:
        """None for a unit that is not the visitor's to play."""
        unit = self.game.units[id]
        if self.game.stage == "over" or not self._commands(unit):
            return None
        found = [] if self.game.stage == "setup" else [*self._taps(unit), *self._links(unit)]
        return offered(self.visit, self.battle, found)

    @property
    def steps(self) -> list[Control]:
        """The game's own actions that are no unit's and that the visitor could take now, or else its end."""
        visit, battle = self.visit, self.battle

        def link(type: str, **more: Any) -> Control:
            return Control(Offer.of(ACTIONS[type]).title, type, **more)

        if self.game.stage == "over":
            return offered(visit, battle, [link("battle.end")])
        own = (Offer.of(kind) for kind in ACTIONS.values() if battle.mode in kind.DECLARED.modes)
        steps = (link(each.type) for each in own if not each.refers and each.type != "team.add")
        found = [each for each in offered(visit, battle, steps) if self._is_open(each)]
        if self.game.stage != "setup":
            return found
        player = {} if visit.runs else {"player": visit.caller.name}
        team = link("team.add", fields=player, sample={"models": [{"name": "Guard"}]})
        return offered(visit, battle, [team]) + found

    def _commands(self, unit: Unit) -> bool:
        """A unit's wounds are recorded by whoever plays it, and by nobody else."""
        return self.visit.may.send({"type": "unit.wound", "unit": unit.id, "battle": self.battle.id})

    def _taps(self, unit: Unit) -> Iterator[Control]:
        def wound(label: str, fields: dict[str, Any], *, possible: bool = True, **more: Any) -> Control:
            # A loss can call for a roll, such as a rout test, and that is the table's to make.
            fields |= {"missing_dice": "ask"}
            return Control(label, "unit.wound", fields, possible=possible and unit.on_table, **more)

        game, name = self.game, unit.name
        if not game.runs_itself(unit):
            for foe in (game.units[id] for id in unit.foes):
                blow = {"unit": foe.id, "by": unit.id, "melee": True}
                yield wound(f"Wound {foe.name}", blow, icon="aim", told=f"{name} wounds {foe.name}")
            if not unit.foes:
                yield wound(
                    "Deal a wound",
                    {"by": unit.id},
                    icon="aim",
                    told=f"a wound dealt by {name}",
                    aimed="unit",
                    possible=unit.side == game.active and bool(self.targets),
                    sample={"unit": unit.id},
                )
        yield wound("Take a wound", {"unit": unit.id}, icon="wound", told=f"{name} wounded")

    def _links(self, unit: Unit) -> list[Control]:
        def link(label: str, type: str, aimed: str = "") -> Control:
            own = MODES[self.battle.mode].instead.get(type, type)
            return Control(label, own, {"unit": unit.id}, aimed=aimed)

        if unit.on_table and unit.foes:
            return [link("Fight", "unit.fight")]
        if not unit.on_table or unit.side != self.game.active:
            return []
        if "fleeing" in unit.marks:
            return [link("Rally", "unit.rally")]
        armed = any(arm.range for member in unit.standing for arm in member.arms)
        return [link("Shoot", "unit.shoot", "target")] * armed + [link("Charge", "unit.charge", "target")]

    def _is_open(self, step: Control) -> bool:
        """The rules are asked, by deciding the action with no dice and throwing the outcome away."""
        request = step.completed
        try:
            decide(self.visit.state, read_action(request), request, TableDice({}, None), "")
        except Forbidden:
            # Where the example had to fill a field in, another value might be allowed.
            return bool(required_of(step.type)) and self.game.stage == "play"
        except Refusal:
            return True
        return True
