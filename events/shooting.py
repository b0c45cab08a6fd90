"""Facts about shooting. What a shot did to its target follows in events of its own."""

from typing import Literal

from events.base import Event, event

Harmless = Literal["body_shot", "armour", "immune"]
Reach = Literal["marker", "template", "scatter", "sustained"]


@event("shot.fired", about=("shooter", "target"))
class ShotFired(Event, frozen=True):
    """With no `target` it was aimed at a spot, and with no `need` it hit automatically (A5).

    `wounds`, `saved` and `ignored` are those of its direct hits. A shot that is `indirect` has none
    to tell: what it did follows. `harmless` marks direct hits that could do nothing, such as a body
    shot from a bow (Z6). One that `explodes` has a marker, and `noisy` is W3.
    """

    shooter: str
    weapon: str
    target: str | None
    shots: int
    need: int | None
    hits: int
    wounds: int = 0
    saved: int = 0
    ignored: int = 0
    headshot: bool = False
    harmless: Harmless | None = None
    round: str | None = None
    indirect: bool = False
    duds: int = 0
    thrown: bool = False
    noisy: bool = True
    explodes: bool = False


@event("weapon.unmounted", about=("carrier",))
class WeaponUnmounted(Event, frozen=True):
    """A weapon that needs terminator armour or a vehicle was fired with neither (W8, A8)."""

    carrier: str
    weapon: str


@event("shot.caught", about=("shooter", "target"))
class ShotCaught(Event, frozen=True):
    """Hits that were not aimed one by one (Z5). `wounds` is null where none could be caused."""

    shooter: str
    target: str
    how: Reach
    hits: int
    wounds: int | None = None
    saved: int = 0
    ignored: int = 0
    harmless: Harmless | None = None


@event("shot.strayed", about=("shooter",))
class ShotStrayed(Event, frozen=True):
    """Markers missed, and the table has yet to say who is under them. `type` is the weapon's."""

    shooter: str
    type: str
    round: str | None = None
    markers: int = 1


@event("shot.landed", about=("shooter",))
class ShotLanded(Event, frozen=True):
    """A stray marker comes down."""

    shooter: str


@event("phase.spent", about=("model",), bookkeeping=True)
class PhaseSpent(Event, frozen=True):
    """The whole of a model's shooting phase goes on `doing` something, by a `rule`."""

    model: str
    doing: str
    rule: str | None = None
