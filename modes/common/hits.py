"""What a hit needs, and what it does (M1, M2). Rolling and exact odds both work from here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from modes.common.forces import Arm, ArmRule, Member, Unit, majority
from rules.core.charts import armour_save, to_wound
from rules.infection.bites import BITE_PROOF_SAVE
from rules.survivors.army_list import NO_SAVE

AUTOMATIC = 1
SNIPER_WOUNDS_ON = 4
SNIPER_STRENGTH = 3
TOO_TOUGH_BY = 4
ARMOUR_BREAKING_AP = 2

Units = Mapping[str, Unit]
Line = Sequence[tuple[Unit, Member]]
"""The models that hits can fall on, in the order in which they take them."""


class Cause(NamedTuple):
    """Who did some harm: a unit, and the campaign survivor in it who gets the kills."""

    how: Literal["shooting", "melee", "other"]
    unit: str | None = None
    survivor: str | None = None


@dataclass
class Loss:
    """What one unit has suffered from another in this action. `before` is the unit before the first of it."""

    before: Unit
    cause: Cause
    hurt: set[str] = field(default_factory=set)
    killed: int = 0
    wiped_out: bool = False
    pinning: bool = False


class FeelNoPain(NamedTuple):
    """A game's Feel No Pain: its face, and whether what defeats all armour defeats it too."""

    need: int = 4
    pierced: bool = True


class Hit(NamedTuple):
    """`facing` indexes a vehicle's armour. One that `bites` may be a bite (I1), if `kindly` in any armour."""

    s: int
    ap: int | None = None
    rules: tuple[ArmRule, ...] = ()
    cover: int | None = None
    facing: int = 0
    bites: bool = False
    kindly: bool = False

    @property
    def rending(self) -> bool:
        return "rending" in self.rules or "sniper" in self.rules

    @property
    def pinning(self) -> bool:
        return "pinning" in self.rules or "sniper" in self.rules


class UnitStrike(NamedTuple):
    """Dice that are rolled together, for models that are alike. With no `need` each one hits.

    With `again`, those that fail are rolled once more. `why` is for the story, where it is no attack.
    """

    name: str
    cause: Cause
    hit: Hit
    target: str
    who: str | None = None
    arm: Arm | None = None
    dice: int = 1
    need: int | None = None
    again: bool = False
    why: str = ""


class Defence(NamedTuple):
    """What stands between a wound and one model. One that `slays` takes all the wounds that it has."""

    save: int | None
    pain: int | None
    slays: bool


def hit_of(member: Member, arm: Arm) -> Hit:
    """A close combat weapon never strikes below its user's Strength."""
    s = member.profile.s * (2 if "fist" in arm.rules else 1)
    if arm.kind == "melee":
        rending: tuple[ArmRule, ...] = ("rending",) if "rending" in member.rules else ()
        return Hit(max(s, arm.s or 0), arm.ap, arm.rules + rending)
    return Hit(SNIPER_STRENGTH if "sniper" in arm.rules else arm.s or s, arm.ap, arm.rules)


def line_of(units: Units, ids: Iterable[str], nearest: Sequence[str] = ()) -> Line:
    """Those named as nearest take hits first, and then the last listed, so that a leader falls last."""
    line = [(units[id], member) for id in ids for member in reversed(units[id].standing)]
    return sorted(line, key=lambda each: nearest.index(each[1].id) if each[1].id in nearest else len(nearest))


def wound_need(hit: Hit, line: Line) -> int | None:
    """The face that wounds the unit's commonest Toughness, or None where none can."""
    if "auto_wound" in hit.rules:
        return AUTOMATIC
    if armour := line[0][1].armour:
        return max(AUTOMATIC, need) if (need := armour[hit.facing] - hit.s) <= 6 else None
    if "sniper" in hit.rules:
        return SNIPER_WOUNDS_ON
    t = majority(member.profile.t for _, member in line)
    if t >= hit.s + TOO_TOUGH_BY:
        return 6 if hit.rending else None
    return to_wound(hit.s, t)


def defence_of(hit: Hit, unit: Unit, member: Member, pain: FeelNoPain, *, rent: bool) -> Defence:
    """A model takes its best save. A wound that is `rent` was a 6 from a Rending weapon."""
    ap = min(hit.ap or ARMOUR_BREAKING_AP, ARMOUR_BREAKING_AP) if rent else hit.ap
    power = "power" in hit.rules
    cover = None if "no_cover" in hit.rules else hit.cover
    saves = (None if power else armour_save(member.profile.save, ap), member.profile.invulnerable, cover)
    crushed = hit.s >= 2 * member.profile.t and not member.armour
    pierced = pain.pierced and (power or (ap is not None and ap <= ARMOUR_BREAKING_AP))
    feels_no_pain = "feel_no_pain" in member.rules and not ("no_pain" in hit.rules or crushed or pierced)
    return Defence(
        None if "no_save" in hit.rules else min(filter(None, saves), default=None),
        pain.need if feels_no_pain else None,
        crushed and "eternal_warrior" not in member.rules,
    )


def biteable(unit: Unit, member: Member) -> bool:
    """Zombies, vehicles and those in armour of 4+ or better cannot be bitten (I2)."""
    return not unit.zombies and not member.armour and (member.profile.save or NO_SAVE) > BITE_PROOF_SAVE


class Damage(NamedTuple):
    """How far down a line the wounds have got: all before `front` are dead, and it has `left` wounds.

    `packs` each ignore a wound, and `pills` each have a to-wound die rolled again.
    """

    front: int
    left: int
    packs: int = 0
    pills: int = 0
    bites: int = 0

    def after(self, line: Line, *, slays: bool, bite: bool, kindly: bool = False) -> "Damage":
        """With one more unsaved wound."""
        if self.front == len(line):
            return self
        if self.packs:
            return self._replace(packs=self.packs - 1)
        unit, member = line[self.front]
        if bite and (biteable(unit, member) or (kindly and not member.armour)):
            return self._replace(bites=self.bites + 1)
        if self.left > 1 and not slays:
            return self._replace(left=self.left - 1)
        front = self.front + 1
        return self._replace(front=front, left=line[front][1].wounds if front < len(line) else 0)

    def wounds(self, line: Line) -> dict[str, dict[str, int]]:
        """By unit and model, the wounds left to those who have lost any."""
        left: dict[str, dict[str, int]] = {}
        for index, (unit, member) in enumerate(line[: self.front + 1]):
            if (wounds := self.left if index == self.front else 0) < member.wounds:
                left.setdefault(unit.id, {})[member.id] = wounds
        return left
