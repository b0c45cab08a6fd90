"""Facts about clouds of smoke and gas."""

from typing import Literal

from events.base import Event, event

CloudKind = Literal["smoke", "blind", "stumm", "knockdown", "gas"]


@event("cloud.formed", about=("inside",))
class CloudFormed(Event, frozen=True):
    cloud: str
    kind: CloudKind
    battle: str | None
    inside: tuple[str, ...] = ()


@event("cloud.covered", about=("inside",))
class CloudCovered(Event, frozen=True):
    """`inside` are all who stand in it now."""

    cloud: str
    kind: CloudKind
    inside: tuple[str, ...] = ()


@event("cloud.stayed")
class CloudStayed(Event, frozen=True):
    cloud: str
    kind: CloudKind


@event("cloud.drifted")
class CloudDrifted(Event, frozen=True):
    """It leaves behind all who were in it."""

    cloud: str
    kind: CloudKind
    inches: int


@event("cloud.dispersed")
class CloudDispersed(Event, frozen=True):
    cloud: str
    kind: CloudKind
