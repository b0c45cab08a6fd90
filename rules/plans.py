"""Making an action's plan only once, where it is decided many times from one state with other dice."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from rules.table import FirstPlay, Table

T = TypeVar("T")


@dataclass(frozen=True)
class Rehearsal(FirstPlay):
    """Good for one action and one state. `planned` holds its plan, and the kinds of the models in it."""

    planned: list[tuple[Any, dict[str, str]]] = field(default_factory=list)


def planned(table: Table, plan: Callable[[Table], T]) -> T:
    """Call it once in an action, before the first die. Nothing may change the plan afterwards."""
    if not isinstance(table.redo, Rehearsal):
        return plan(table)
    if not table.redo.planned:
        table.redo.planned.append((plan(table), table.kinds.copy()))
    made: T
    [(made, kinds)] = table.redo.planned
    table.kinds.update(kinds)
    return made
