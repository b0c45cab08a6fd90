"""Letting campaign time follow real time."""

from typing import Annotated

import msgspec
from flask import Response
from msgspec import Meta

from app.api.call import ApiCall
from app.api.route import C, route
from app.services import live_clock
from app.services.live_clock import LiveClockView
from app.services.tokens import Role


class LiveClockSettings(msgspec.Struct):
    enabled: bool
    rate: Annotated[float, Meta(ge=0.001, le=10_000, description="Campaign minutes per real minute.")] = 1
    stop_at_rolls: Annotated[
        bool, Meta(description="Wait a minute short of each infection roll, for the table's own dice.")
    ] = False


@route("GET", C + "/live-clock", Role.VIEWER)
def get_live_clock(call: ApiCall) -> LiveClockView:
    """Read the live clock's settings, and what it is waiting for."""
    return live_clock.view(call.tracker, call.campaign, call.caller)


@route(
    "PUT",
    C + "/live-clock",
    Role.GM,
    replies={200: LiveClockView},
    writes=True,
    example={"enabled": True, "rate": 1, "stop_at_rolls": True},
)
def set_live_clock(call: ApiCall, body: LiveClockSettings) -> Response:
    """Have the clock of the branch main follow real time, or stop doing so."""
    settings = msgspec.structs.asdict(body)
    return call.commit(lambda: live_clock.set_clock(call.tracker, call.campaign, **settings), 200)
