"""Facts about seasons and awards."""

from events.base import Event, event


@event("season.ended")
class SeasonEnded(Event, frozen=True):
    """The next begins at once."""

    season: int
    name: str | None = None


@event("award.given", about=("survivor",))
class AwardGiven(Event, frozen=True):
    """To one survivor, player or party. It is `late` if its `season` had already ended."""

    title: str
    season: int
    survivor: str | None = None
    player: str | None = None
    party: str | None = None
    points: int = 0
    late: bool = False
