"""What is known of players and parties besides their survivors."""

from events.base import Value
from events.campaign.people import PartyRenamed, PlayerLeft, PlayerRenamed


class People(Value, frozen=True):
    """Renames are in the order of the story, and `left` is by player."""

    renames: tuple[PlayerRenamed, ...] = ()
    party_renames: tuple[PartyRenamed, ...] = ()
    left: dict[str, PlayerLeft] = {}
