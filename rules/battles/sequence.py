"""The main game's shape: what happens as a battle starts, as a turn passes, and as it ends."""

from events.battles import TurnStarted
from rules.action import Events
from rules.mode import DEFAULT_MODE, END_ROLLS, START_ROLLS, TURN_ROLLS, Mode, Steps, mode
from rules.table import Table

INFESTATION = (DEFAULT_MODE,)

BATTLE_START = Steps(START_ROLLS)
TURN_END = Steps(TURN_ROLLS)
TURN_START = Steps(TURN_ROLLS)
BATTLE_END = Steps(END_ROLLS)


@mode
class Infestation(Mode):
    id = DEFAULT_MODE
    name = "Infestation"

    def begin(self, table: Table) -> Events:
        yield from BATTLE_START.run(table)

    def next_turn(self, table: Table) -> Events:
        yield from TURN_END.run(table)
        yield TurnStarted(table.battle.id, table.battle.turn + 1)
        yield from TURN_START.run(table)

    def finish(self, table: Table) -> Events:
        yield from BATTLE_END.run(table)
