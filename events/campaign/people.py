"""Facts about players and parties."""

from events.base import Event, event


@event("player.renamed")
class PlayerRenamed(Event, frozen=True):
    """`origin` is its action. `spellings` lists those that were kept apart, where there were several."""

    player: str
    to: str
    origin: str
    merged: bool = False
    spellings: tuple[str, ...] = ()


@event("party.renamed")
class PartyRenamed(Event, frozen=True):
    """Its fields mean what those of `player.renamed` do."""

    party: str
    to: str
    origin: str
    merged: bool = False
    spellings: tuple[str, ...] = ()


@event("player.left")
class PlayerLeft(Event, frozen=True):
    """The events that follow it retire their living `survivors`, or hand them on `to` another player."""

    player: str
    survivors: tuple[str, ...] = ()
    to: str | None = None


@event("player.returned")
class PlayerReturned(Event, frozen=True):
    player: str
