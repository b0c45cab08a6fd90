"""Seasons and their awards, as the API shows them."""

from typing import Literal

import msgspec


class Award(msgspec.Struct):
    """It went to one `survivor`, `player` or `party`, who today is called `name`."""

    title: str
    name: str
    survivor: str | None
    player: str | None
    party: str | None
    points: int
    season: int
    seq: int

    @property
    def key(self) -> str:
        """Its winner's key among the scores."""
        if self.survivor:
            return f"survivor:{self.survivor}"
        return f"{'player' if self.player else 'party'}:{self.name}"


class SeasonRecord(msgspec.Struct):
    """`started_at` and `ended_at` are campaign minutes. `last_seq` is the event that ended it."""

    number: int
    name: str
    started_at: int
    first_seq: int
    status: Literal["open", "ended"] = "open"
    ended_at: int | None = None
    last_seq: int | None = None
    awards: list[Award] = []
