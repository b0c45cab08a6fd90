"""Links that sign a token's holder in to the pages."""

import msgspec
import segno
from flask import Response

from app.addresses import address_for_others, is_local
from app.api.call import ApiCall
from app.api.route import C, route
from app.services import sessions
from app.services.tokens import Role


class Invitation(msgspec.Struct):
    """`url` works once, within `hours`. `qr` is the same as an image, in a data URI.

    `local_only` is set where the address is one that no other device can reach.
    """

    url: str
    qr: str
    hours: int
    local_only: bool


@route("POST", C + "/tokens/<token_id>/invitations", Role.GM, replies={201: Invitation}, writes=True)
def invite(call: ApiCall) -> Response:
    """Make a link that signs a browser in as a token's holder. Their earlier unused link stops working."""

    def work() -> Invitation:
        code = sessions.invitation_code(call.tracker, call.campaign.key, call.path["token_id"])
        url = f"{address_for_others(call.request)}/join#{code}"
        image = segno.make(url, error="m").svg_data_uri(light="#fff", omitsize=True)
        return Invitation(url, image, sessions.INVITATION_HOURS, is_local(url))

    return call.commit(work, secret=True)
