"""Real times in words. They are told from now, which needs no time zone, or else name theirs."""

from dataclasses import dataclass
from datetime import datetime

from app.web.words import span_of


@dataclass(frozen=True)
class RealTime:
    now: datetime

    def ago(self, stamp: str) -> str:
        minutes = int((self.now - datetime.fromisoformat(stamp)).total_seconds() // 60)
        return f"{span_of(minutes)} ago" if minutes > 0 else "just now"

    def until(self, stamp: str) -> str:
        minutes = int((datetime.fromisoformat(stamp) - self.now).total_seconds() // 60)
        return f"in {span_of(minutes)}" if minutes > 0 else "within a minute"


def dated(stamp: str) -> str:
    """By the server's clock, which on a club's laptop is the club's."""
    local = datetime.fromisoformat(stamp).astimezone()
    return f"{local.day} {local:%B %Y, %H:%M %Z}"


def as_planned(stamp: str) -> str:
    """In the zone that it was given in, which for a plan is the GM's."""
    at = datetime.fromisoformat(stamp)
    return f"{at:%A} {at.day} {at:%B %Y, %H:%M %Z}"
