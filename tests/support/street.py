"""An open battle for tests of the zombies' turn."""

from events.horde import ZombiesMoved
from projections.story import tell_all
from tests.support.game import Game


class Street(Game):
    """Vex and Orla in the battle `docks`, in still air unless a test sets a wind."""

    def __init__(self, **house_rules):
        super().__init__(**house_rules)
        self.survivor("vex", "autogun", "bow", "frag grenade").survivor("orla", "chainsword")
        self.do("battle.start", battle="docks")
        self.wind("still")

    def wind(self, strength, towards="N"):
        self.do("wind.set", battle="docks", towards=towards, strength=strength, every_turn=False)

    def zombies(self, id="mob", count=1, stage="necrotic", **fields):
        return super().zombies(id, count, stage, battle="docks", **fields)

    def place(self, **points):
        for id, (x, y) in points.items():
            self.do("model.place", model=id, at={"x": x, "y": y})
        return self

    def next_turn(self):
        self.do("turn.next", battle="docks")
        self.wind("still")

    def moves(self, *groups, dice, **fields):
        events = self.do("zombies.turn", battle="docks", groups=list(groups), dice=dice, **fields)
        return [event for event in events if isinstance(event, ZombiesMoved)]

    def move(self, dice=None, **around):
        """The one move that the group `mob` makes, on a 2 and a 5 unless told otherwise."""
        [move] = self.moves({"zombies": "mob", **around}, dice={"shamble:mob": [2, 5]} | (dice or {}))
        return move

    def sensed(self, dice=None, turn=None, **around):
        """How `mob` senses what it goes for, and whom; or None, where it wanders."""
        dice = {"shamble:mob": [2, 5], "direction:mob": [1]} | (dice or {})
        [move] = self.moves({"zombies": "mob", **around}, dice=dice, spare=True, **turn or {})
        assert set(self.last.record.spare) <= {"direction:mob"}
        return move.quarry and (move.quarry.sensed, move.quarry.model)

    def where(self, id):
        point = self.campaign.world.positions[id]
        return point.x, point.y

    @property
    def told(self):
        return tell_all(self.last.facts)
