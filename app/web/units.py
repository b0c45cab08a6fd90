"""What can be done from the console in a game of units."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from app.web.controls import Control, actions_of, offered
from app.web.dry_run import DryRun
from app.web.forms.actions import Offer
from modes.common.forces import Unit
from modes.common.hooks import Hooks
from modes.common.outcomes import why_spared
from modes.common.scene import Scene
from modes.common.state import Game
from rules.action import ACTIONS
from rules.dice import TableDice
from rules.mode import MODES
from rules.table import Table

# A game may have an action of its own in place of any of these. Moving and wounds need no form.
_SHARED = {
    "unit.shoot": "Shoot",
    "unit.charge": "Charge",
    "unit.fight": "Fight",
    "unit.rally": "Rally",
    "unit.move": None,
    "unit.wound": None,
    "team.add": None,
}


@dataclass(frozen=True)
class GameConsole:
    """A game as one visitor may play it."""

    dry_run: DryRun
    game: Game

    @property
    def sides(self) -> list[str]:
        """The visitor's own come first, and the zombies last. No turn changes the order."""

        def rank(id: str) -> tuple[bool, bool]:
            side = self.game.sides[id]
            return side.automatic or self._name not in self.game.players(id), side.zombies

        return sorted(self.game.sides, key=rank)

    @cached_property
    def targets(self) -> list[Unit]:
        """What the visitor's units in play may attack, zombies first."""
        game = self.game
        own = [each for each in game.of_side(game.active) if each.on_table and self._commands(each)]
        table = Table(self.dry_run.visit.state, TableDice({}, None), "")
        table.battle_id = self.dry_run.battle.id
        rivals = (each for each in game.units.values() if each.on_table and each.side != game.active)
        fair = (each for each in rivals if not all(why_spared(Scene(table), by, each) for by in own))
        return sorted(fair, key=lambda each: not each.zombies)

    def controls(self, id: str) -> list[Control] | None:
        """None for a unit that is not the visitor's to play."""
        unit = self.game.units[id]
        if self.game.stage == "over" or not self._commands(unit):
            return None
        if self.game.stage == "setup":
            return []
        forms = (
            Control(
                label,
                each.type,
                {"unit": id},
                told=f"{unit.name}: {label.lower()}",
                aimed=aimed,
                suggested=self._mode.suggested(self.game, each.type, unit),
            )
            for each, label, aimed in self._unit_buttons
        )
        return offered(self.dry_run, [*self._taps(unit), *forms])

    @cached_property
    def steps(self) -> list[Control]:
        """The game's own actions that are no unit's, or else its end."""
        if self.game.stage == "over":
            return offered(self.dry_run, [Control("End the battle", "battle.end", long=True)])
        steps = [Control(label, each.type, once=True) for each, label in self._buttons("")]
        runs = self.dry_run.visit.runs
        if runs or self._name not in self.game.players():
            player, sample = {} if runs else {"player": self._name}, {"name": "New team"}
            steps.insert(0, Control("Add team", "team.add", player, sample=sample, long=True))
        return offered(self.dry_run, steps)

    @property
    def is_left_out(self) -> bool:
        """Whether the game is being set up, and the visitor has no side in it and can bring none."""
        can_add = any(each.type == "team.add" for each in self.steps) or self.dry_run.visit.runs
        return self.game.stage == "setup" and not can_add and self._name not in self.game.players()

    @property
    def _name(self) -> str:
        return self.dry_run.visit.caller.name

    @property
    def _mode(self) -> Hooks[Any]:
        mode = MODES[self.dry_run.battle.mode]
        assert isinstance(mode, Hooks)
        return mode

    def _buttons(self, refers: str) -> Iterator[tuple[Offer, str]]:
        """Those that every game has come first."""
        mode = self._mode
        labels = {mode.instead.get(type, type): label for type, label in _SHARED.items()}
        found = {each.type: each for each in actions_of(mode.id, refers)}
        for type in dict.fromkeys([*labels, *found]):
            if type in found and (label := mode.buttons.get(type, labels.get(type, found[type].title))):
                yield found[type], label

    @cached_property
    def _unit_buttons(self) -> list[tuple[Offer, str, str]]:
        return [
            (each, label, "target" * ("target" in ACTIONS[each.type].__struct_fields__))
            for each, label in self._buttons("unit")
        ]

    def _commands(self, unit: Unit) -> bool:
        """A unit's wounds are recorded by whoever plays it, and by nobody else."""
        wound = {"type": "unit.wound", "unit": unit.id, "battle": self.dry_run.battle.id}
        return self.dry_run.visit.may.send(wound)

    def _taps(self, unit: Unit) -> Iterator[Control]:
        def wound(label: str, fields: dict[str, Any], **more: Any) -> Control:
            # A loss can call for a roll, such as a rout test, and that is the table's to make.
            return Control(label, "unit.wound", fields | {"missing_dice": "ask"}, **more)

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
                    possible=unit.on_table and unit.side == game.active and bool(self.targets),
                )
        yield wound("Take a wound", {"unit": unit.id}, icon="wound", told=f"{name} wounded")
