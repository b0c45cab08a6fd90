"""`?as=PLAYER`, with which one bot serves a whole club."""

import msgspec

from app.api.reading import Reader
from app.problems import invalid, not_allowed
from app.services import people
from app.services.tokens import Caller, Role
from app.services.tracker import Tracker
from events.fields import Name
from events.log.branches import CampaignRow

AS = "as"


class ActingFor(msgspec.Struct):
    player: Name = msgspec.field(name=AS)


_reader = Reader(ActingFor, "query")


def acting_for(tracker: Tracker, sender: Caller, campaign: CampaignRow, given: list[str]) -> Caller:
    if sender.role < Role.GM:
        raise not_allowed("Only a GM may act for someone else.")
    if len(given) > 1:
        raise invalid(AS, f"Give {AS} once.")
    return people.standing_in(tracker, sender, campaign.key, _reader.read({AS: given[0]}).player)
