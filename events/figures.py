"""The figures of models and weapons, as they are recorded on entering play."""

from typing import Literal

from events.base import Value
from events.equipment.traits import Trait

Stage = Literal["fresh", "necrotic", "putrid"]
SurvivorStatus = Literal["alive", "infected", "out_of_action", "dead", "turned", "retired"]
WeaponStatus = Literal["ready", "empty", "jammed", "destroyed"]


class Profile(Value, frozen=True):
    """A statline. A BS or Ld of 0 stands for the rulebook's dash; `save` is null for no armour."""

    ws: int
    bs: int
    s: int
    t: int
    w: int
    i: int
    a: int
    ld: int
    save: int | None
    move: int = 6
    invulnerable: int | None = None


class Round(Value, frozen=True):
    """A shell, warhead or setting. A figure that it gives takes the place of the weapon's.

    Its `traits` are added to the weapon's, and those in `without` taken away. `stock` names what it
    is shared as after a battle (A4): a hand grenade's type, or a name common to several launchers.
    """

    id: str
    long: float | None = None
    to_hit_short: int | None = None
    to_hit_long: int | None = None
    s: int | None = None
    ap: int | None = None
    radius: float | None = None
    ignites: int | None = None
    traits: tuple[Trait, ...] = ()
    without: tuple[Trait, ...] = ()
    stock: str | None = None


class WeaponType(Value, frozen=True):
    """A row of the armoury. With no `s` it strikes at its user's.

    `radius` is its marker's, `ignites` the face that sets a target alight (1 for always), and
    `sustained` its sustained fire dice under the Gorkamorka rule. The first of `rounds` is the usual one.
    """

    id: str
    short: float | None = None
    long: float | None = None
    to_hit_short: int = 0
    to_hit_long: int = 0
    s: int | None = None
    ap: int | None = None
    ammo: int | None = None
    shots: int = 1
    shots_moving: int | None = None
    sustained: int = 0
    radius: float | None = None
    ignites: int | None = None
    traits: tuple[Trait, ...] = ()
    rounds: tuple[Round, ...] = ()

    @property
    def shoots(self) -> bool:
        return self.long is not None or "template" in self.traits


class Weapon(Value, frozen=True):
    """A carried weapon. `failed_in` is the battle in which it ran out (A2).

    `spent` lists the rounds that have run out (A4), and `canisters` counts the spare ones (A7). A jam
    takes `jams` more shooting phases to clear (A10) or, with none, an armourer, who will be done at
    `repaired_at` (A8). It is recharging until turn `rests_until` (A9). In a zombie's hands, `loaded`
    is the round that it has changed to (Z14).
    """

    type: str
    status: WeaponStatus = "ready"
    failed_in: str | None = None
    spent: tuple[str, ...] = ()
    canisters: int = 0
    jams: int = 0
    repaired_at: int | None = None
    rests_until: int | None = None
    loaded: str | None = None

    @property
    def waiting(self) -> bool:
        """Whether time alone will change it."""
        return bool(self.jams or self.rests_until) or self.repaired_at is not None
