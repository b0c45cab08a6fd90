"""An open battle for rule tests, with short ways to fight in it."""

from events.melee.blows import BlowsStruck
from projections.story import tell_all
from tests.support.game import Game


class Docks(Game):
    """An open battle, which survivors and zombies join as they are added."""

    def __init__(self, **house_rules):
        super().__init__(**house_rules)
        self.do("battle.start", battle="docks")

    def survivor(self, id="vex", *weapons, **fields):
        return super().survivor(id, *weapons, battle="docks", **fields)

    def zombies(self, id="mob", count=1, stage="necrotic", **fields):
        return super().zombies(id, count, stage, battle="docks", **fields)

    def vehicle(self, id="car", *riders, **fields):
        self.do("vehicle.add", id=id, battle="docks", **fields)
        if riders:
            self.do("vehicle.board", vehicle=id, survivors=list(riders))
        return self

    def give(self, model, condition, **fields):
        self.do("condition.add", model=model, condition=condition, **fields)
        return self

    def next_turn(self, dice=None):
        return self.do("turn.next", battle="docks", dice=dice or {})

    def fight(self, *attacks, dice, **fields):
        """Each attack is (attacker, target), with a dict of further fields or without. Gives the blows."""
        entries = [{"attacker": one, "target": other, **dict(*more)} for one, other, *more in attacks]
        events = self.do("fight", attacks=entries, dice=dice, **fields)
        return [event for event in events if isinstance(event, BlowsStruck)]

    def no_fight(self, *attacks):
        entries = [{"attacker": one, "target": other, **dict(*more)} for one, other, *more in attacks]
        return self.refused("fight", attacks=entries)

    def plan(self, attacker="vex", target="mob", confined=False, **more):
        """What one entry's own blows need: (attacks, to hit, to wound, save, ignore), read off the dice."""
        calls = {}

        def chance(call):
            calls.setdefault(call.name.partition(":")[0], call)
            return 1 if call.name.startswith(("save", "ignore")) else 6

        before, self.chance, kept = self.campaign, chance, self.chance
        [blows] = self.fight((attacker, target, more), dice={}, confined=confined)
        self.campaign, self.chance = before, kept
        needs = (calls[name].need if name in calls else None for name in ("to_wound", "save", "ignore"))
        return blows.attacks, blows.need, *needs

    def shot(self, shooter="vex", target="mob", weapon="autogun", **fields):
        return {"shooter": shooter, "target": target, "weapon": weapon, "range": 14, **fields}

    def has(self, id):
        """A model's conditions, each with its count."""
        return {name: each.count for name, each in self[id].conditions.items()}

    @property
    def car(self):
        return self.state["vehicles"]["car"]

    @property
    def told(self):
        return tell_all(self.last.facts)
