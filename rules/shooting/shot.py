"""A shot as it stands before its first die. Rolling and exact odds both work from this."""

from dataclasses import dataclass

from events.equipment.traits import Trait
from events.figures import WeaponType
from events.shooting import Harmless, Reach
from projections.state.models import Model
from projections.state.vehicles import Vehicle
from rules.ammo.rolls import ammo_need
from rules.core.charts import Blow

Target = Model | Vehicle

PARTLY_COVERED_ON = 4
SEIZES_ON_ONES = 3

_READ_THE_DIE: frozenset[Trait] = frozenset(("grenade", "dud", "overheats", "seizes"))


@dataclass(slots=True)
class Strike:
    """What one hit does to one target: it strikes `models` of them, and each of `partly` more on 4+.

    With no `blow` it does not wound, and `harmless` says why where it was meant to. `by` is None for
    a hit that was aimed.
    """

    target: Target
    blow: Blow | None
    models: int = 1
    partly: int = 0
    by: Reach | None = None
    harmless: Harmless | None = None


@dataclass(slots=True)
class Burst:
    """How many dice are rolled to hit: `shots`, unless other dice decide.

    A die of `sides` gives the number, up to `shots` (W8). Sustained fire dice give it in the
    Gorkamorka rule, which rolls `dice_first` of them; the classic rule rolls one after each hit (A10).
    """

    shots: int
    sides: int | None = None
    dice_first: int = 0
    dice_after: bool = False


@dataclass(slots=True)
class Shot:
    """`figures` are the weapon's with its `round` loaded. With no `need`, every die hits (A5).

    Each hit makes all the strikes of `on_hit`, the first of which is on the target. Each miss makes
    those of `on_miss`, which is None where a marker's landing is left for later. Hits from sustained
    fire go to `spread`, each taking up to its `models`, and the rest make the strike `extra`.
    A hot weapon overheats on a die at or under `overheats_on`, whose last face serves for all later
    shots, and its firer then takes the blow `burn` (A9).
    """

    shooter: Model
    weapon: str
    round: str | None
    figures: WeaponType
    target: Target | None
    need: int | None
    burst: Burst
    headshot: bool = False
    front: bool = False
    edge: float | None = None
    on_hit: tuple[Strike, ...] = ()
    on_miss: tuple[Strike, ...] | None = ()
    extra: Strike | None = None
    spread: tuple[Strike, ...] = ()
    rerolls: bool = False
    overheats_on: tuple[int, ...] = ()
    burn: Blow | None = None

    @property
    def naturals_matter(self) -> bool:
        """Whether a die is worth rolling when the hit is certain or hopeless (A5, C2)."""
        traits = self.figures.traits
        on_a_six = (ammo_need(self.shooter, self.figures) or 1) > 1 and "unreliable" not in traits
        return on_a_six or not _READ_THE_DIE.isdisjoint(traits)
