"""What is known of players and parties besides their survivors."""

from events.base import Value
from events.campaign.people import PlayerLeft, PlayerRenamed


class People(Value, frozen=True):
    """`renames` are in the order of the story, and `left` is by player."""

    renames: tuple[PlayerRenamed, ...] = ()
    left: dict[str, PlayerLeft] = {}
