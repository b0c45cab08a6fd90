"""Rolling attacks: to hit, to wound, to save and to ignore, each finished before the next begins."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from projections.state.models import Model
from rules.core.charts import HOPELESS, Blow, follow_up
from rules.table import Table


@dataclass(slots=True)
class AttackDice:
    """One attacker's dice at one target. With no `blow`, its hits do no harm.

    `going` holds the natural to-hit face of each attack that has not been stopped yet, so that a
    6 can still be told apart at the end (I1).
    """

    attacker: Model
    target: Model
    dice: int
    need: int
    blow: Blow | None
    going: list[int] = field(default_factory=list)
    hits: int = 0
    wounds: int = 0
    saved: int = 0
    ignored: int = 0


def roll_to_hit(table: Table, volleys: Sequence[AttackDice], suffix: str = "") -> None:
    """C1 to C3. `suffix` ends the name of each roll."""
    for volley in volleys:
        need, purpose = min(6, volley.need), f"to hit {volley.target.name}"
        faces = table.roll("to_hit" + suffix, volley.dice, purpose, who=volley.attacker.id, need=need)
        volley.going = [face for face in faces if face >= need and volley.need < HOPELESS]
    for volley in volleys:
        if second := follow_up(volley.need):
            _roll_step(table, volley, "follow_up" + suffix, second, "to make each 6 a hit")
        volley.hits = len(volley.going)


def roll_to_harm(table: Table, volleys: Sequence[AttackDice], suffix: str = "") -> None:
    """C4, C5 and Z3. What is left `going` afterwards has done harm."""
    volleys = [volley for volley in volleys if volley.going]
    for volley in volleys:
        if volley.blow is None:
            volley.going = []
        elif need := volley.blow.to_wound:
            _roll_step(table, volley, "to_wound" + suffix, need, f"to wound {volley.target.name}")
        volley.wounds = len(volley.going)
    for volley in volleys:
        if volley.blow and (need := volley.blow.save):
            purpose = f"for {volley.target.name} to save"
            volley.saved = _roll_step(table, volley, "save" + suffix, need, purpose, defence=True)
    for volley in volleys:
        if volley.blow and (need := volley.blow.ignore):
            purpose = f"for {volley.target.name} to ignore the wound"
            volley.ignored = _roll_step(table, volley, "ignore" + suffix, need, purpose, defence=True)


def _roll_step(
    table: Table, volley: AttackDice, name: str, need: int, purpose: str, *, defence: bool = False
) -> int:
    """Roll a die for each attack still going, and count those that it stops."""
    if not volley.going:
        return 0
    roller = volley.target if defence else volley.attacker
    faces = table.roll(name, len(volley.going), purpose, who=roller.id, need=need)
    volley.going = [hit for hit, face in zip(volley.going, faces, strict=True) if (face >= need) != defence]
    return len(faces) - len(volley.going)
