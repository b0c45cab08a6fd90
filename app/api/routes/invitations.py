"""Links that sign a token's holder in to the pages."""

from urllib.parse import urlsplit

import msgspec
import segno
from flask import Request, Response, current_app

from app.addresses import lan_urls
from app.api.call import ApiCall
from app.api.route import C, route
from app.services import sessions
from app.services.tokens import Role

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class Invitation(msgspec.Struct):
    """`url` works once, within `hours`. `qr` is the same as an image, in a data URI.

    `local_only` is set where the address is one that no other device can reach.
    """

    url: str
    qr: str
    hours: int
    local_only: bool


def _is_local(url: str) -> bool:
    return urlsplit(url).hostname in _THIS_MACHINE


def _address_for_others(request: Request) -> str:
    """Worked out each time, since a laptop is carried from one network to another while it serves."""
    listens_on = current_app.config.get("LISTENS_ON")
    lan = lan_urls(*listens_on) if listens_on and _is_local(request.url_root) else []
    return (lan[0] if lan else request.url_root).rstrip("/")


@route("POST", C + "/tokens/<token_id>/invitations", Role.GM, replies={201: Invitation}, writes=True)
def invite(call: ApiCall) -> Response:
    """Make a link that signs a browser in as a token's holder. Their earlier unused link stops working."""

    def work() -> Invitation:
        code = sessions.invitation_code(call.tracker, call.campaign.key, call.path["token_id"])
        url = f"{_address_for_others(call.request)}/join#{code}"
        image = segno.make(url, error="m").svg_data_uri(light="#fff", omitsize=True)
        return Invitation(url, image, sessions.INVITATION_HOURS, _is_local(url))

    return call.commit(work, secret=True)
