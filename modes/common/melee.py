"""Who strikes whom in a melee, and who loses it (M1). Rolling and exact odds both work from here."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from modes.common.forces import Arm, Member, Unit, majority
from modes.common.hits import Cause, Hit, Line, Units, UnitStrike, hit_of, line_of
from modes.common.scene import Scene, luck_of
from rules.core.charts import to_strike

BARE_HANDS = Arm("")
Scores = Mapping[str | None, int]


def melee_arm(member: Member) -> Arm:
    """The deadliest that a model carries."""
    arms = [arm for arm in member.arms if arm.kind == "melee"]
    return max(
        arms,
        key=lambda arm: (bool(arm.hits_on), "power" in arm.rules, hit_of(member, arm).s, len(arm.rules)),
        default=BARE_HANDS,
    )


def initiative(unit: Unit, member: Member) -> int:
    return 1 if "fist" in melee_arm(member).rules else member.profile.i + unit.haste


def attacks(unit: Unit, member: Member) -> int:
    """C6: one more for charging, and one for two one-handed weapons."""
    hands = [arm for arm in member.arms if arm.kind in ("melee", "pistol") and "two_handed" not in arm.rules]
    paired = len(hands) > 1 and not {"two_handed", "fist"} & set(melee_arm(member).rules)
    charged = "charged" in unit.marks or ("countered" in unit.marks and "counter_attack" in member.rules)
    return member.profile.a + charged + paired


def speed(unit: Unit) -> int:
    """The Initiative with which a unit runs or pursues."""
    return majority(member.profile.i for member in unit.standing) + unit.haste


@dataclass
class Melee:
    """One round of one melee. `targets` and `reach` hold what the table said, by unit."""

    scene: Scene
    start: Units
    bites: bool
    targets: dict[str, str] = field(default_factory=dict)
    reach: dict[str, int] = field(default_factory=dict)

    def steps(self) -> list[int]:
        steps = {initiative(unit, member) for unit in self.start.values() for member in unit.standing}
        return sorted(steps, reverse=True)

    def foes(self, units: Units, id: str) -> list[Unit]:
        return [units[foe] for foe in self.start[id].foes if units[foe].count and units[foe].on_table]

    def line(self, units: Units, strike: UnitStrike) -> Line:
        attacker = self.start[strike.cause.unit or ""]
        ids = self.scene.mode.victims(self.scene.game, units, attacker, units[strike.target], melee=True)
        return line_of(units, [id for id in ids if id in self.start])

    def strikes(self, units: Units, step: int) -> list[UnitStrike]:
        """All that strike at one Initiative, counted before any of their blows lands."""
        dice: Counter[UnitStrike] = Counter()
        for id in self.start:
            unit, foes = units[id], self.foes(units, id)
            if not foes:
                continue
            target = next((foe for foe in foes if foe.id == self.targets.get(id)), foes[0])
            ws = majority(member.profile.ws for member in target.standing)
            for member in unit.standing[: self.reach.get(id)]:
                if initiative(unit, member) == step and member.profile.ws:
                    dice[self._strike(unit, member, target, ws)] += attacks(unit, member)
        return [strike._replace(dice=count) for strike, count in dice.items() if count]

    def _strike(self, unit: Unit, member: Member, target: Unit, ws: int) -> UnitStrike:
        arm = self.scene.mode.wield(unit, melee_arm(member), target)
        bites = self.bites and unit.zombies
        kindly = bites and self.scene.table.campaign.house_rules.sixes_always_bite
        return UnitStrike(
            member.name if member.survivor else unit.name,
            Cause("melee", unit.id, member.survivor),
            who=luck_of(unit, [member]),
            arm=arm,
            dice=0,
            need=arm.hits_on or to_strike(member.profile.ws, ws),
            hit=hit_of(member, arm)._replace(bites=bites, kindly=kindly),
            target=target.id,
            again=unit.rerolls,
        )

    def scores(self, units: Units, wounds: Scores) -> dict[str, int]:
        """By side: the wounds that it dealt, and whatever the game adds."""
        sides = dict.fromkeys(unit.side for unit in self.start.values() if unit.side)
        present = [units[id] for id in self.start]
        return {side: wounds.get(side, 0) + self.scene.mode.melee_edge(side, present) for side in sides}

    def margins(self, units: Units, scores: Mapping[str, int]) -> dict[str, int]:
        """By how much each unit that still has a foe was beaten by the best of them."""
        margins = {}
        for id in self.start:
            if units[id].count and (foes := self.foes(units, id)):
                best = max(scores[foe.side or ""] for foe in foes)
                if (margin := best - scores[units[id].side or ""]) > 0:
                    margins[id] = margin
        return margins

    def pursuer(self, units: Units, id: str, scores: Mapping[str, int]) -> Unit | None:
        """The quickest of the foes that beat a unit."""
        own = scores[units[id].side or ""]
        return max(
            (foe for foe in self.foes(units, id) if scores[foe.side or ""] > own), key=speed, default=None
        )

    def no_retreat(self, unit: Unit, by: Unit, margin: int) -> UnitStrike:
        """The wounds that a Fearless loser takes in place of a test."""
        hit, cause = Hit(0, rules=("auto_wound",)), Cause("melee", by.id, by.lone_survivor)
        return UnitStrike(
            by.name, cause, dice=margin, hit=hit, target=unit.id, why="for losing while Fearless"
        )
