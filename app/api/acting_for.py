"""`?as=PLAYER`, with which one bot serves a whole club."""

from dataclasses import replace

import msgspec

from app.api.reading import Reader
from app.problems import invalid, not_allowed
from app.services.tokens import Caller, Role
from events.fields import Name
from events.log.branches import CampaignRow

AS = "as"


class ActingFor(msgspec.Struct):
    player: Name = msgspec.field(name=AS)


_reader = Reader(ActingFor, "query")


def acting_for(sender: Caller, campaign: CampaignRow, given: list[str]) -> Caller:
    """The player whom a GM stands in for. Each has an id of their own, and so their own idempotency keys."""
    if sender.role < Role.GM:
        raise not_allowed("Only a GM may act for someone else.")
    if len(given) > 1:
        raise invalid(AS, f"Give {AS} once.")
    name = _reader.read({AS: given[0]}).player
    return replace(sender, id=f"{sender.id} as {name}", name=name, role=Role.PLAYER, campaign=campaign.key)
