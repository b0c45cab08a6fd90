"""The numbers that an attack needs. Rolling and exact odds both take them from here."""

from typing import NamedTuple

from projections.state.models import Model, ZombieGroup

IGNORES_ON = 4
# A need that cannot miss, and one that cannot hit.
AUTOMATIC = 1
HOPELESS = 10


class Blow(NamedTuple):
    """What stands between a hit and its harm: the face needed at each step, or None where none is rolled.

    One that `slays` takes all the wounds that a model has left.
    """

    to_wound: int | None
    save: int | None
    ignore: int | None
    slays: bool = False


def to_shoot(bs: int, modifier: int) -> int:
    """C1: a shot needs 7 less the shooter's BS. A natural 1 misses, whatever the modifiers."""
    return max(2, max(2, 7 - bs) - modifier)


def to_strike(ws: int, against: int, modifier: int = 0) -> int:
    """C3: 3+ with the higher WS, 5+ against more than twice one's own, and otherwise 4+."""
    need = 3 if ws > against else 5 if against > 2 * ws else 4
    return max(2, need - modifier)


def follow_up(need: int) -> int | None:
    """C2: what the second die needs after a 6, for a shot that needs 7, 8 or 9."""
    return need - 3 if 6 < need < HOPELESS else None


def to_wound(s: int, t: int) -> int:
    """C4: 4+ where S equals T, and a step for each point between them, from 2+ to 6+."""
    return min(6, max(2, 4 + t - s))


def armour_save(save: int | None, ap: int | None) -> int | None:
    """C5: a save stands unless the weapon's AP is equal to it or lower."""
    return None if save is None or (ap is not None and ap <= save) else save


def blow(target: Model, s: int, ap: int | None, *, power: bool = False, headshot: bool = False) -> Blow:
    """Wound, save (C4, C5), and a zombie's 4+ to ignore all but a headshot or twice its T (Z3, Z4)."""
    shrugs = isinstance(target, ZombieGroup) and not headshot and s < 2 * target.profile.t
    return Blow(
        to_wound(s, target.profile.t),
        None if power else armour_save(target.profile.save, ap),
        IGNORES_ON if shrugs else None,
        headshot,
    )
