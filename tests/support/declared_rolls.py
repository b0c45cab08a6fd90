"""An undeclared roll would be asked for and then refused, so any test that makes one fails."""

from rules.dice import DiceNeeded, as_declared
from rules.mode import conduct


def conduct_checking_rolls(table, action):
    try:
        yield from conduct(table, action)
    except DiceNeeded as needed:
        _require_declared(action, [needed.call.name])
        raise
    _require_declared(action, table.used)


def _require_declared(action, names):
    for name in map(as_declared, names):
        assert name in action.DECLARED.rolls, (
            f"{action.DECLARED.type} rolls {name!r}, so a table's own dice for it would be refused. "
            "Add it to `rolls` in the action's declaration."
        )
