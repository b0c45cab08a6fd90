"""Seeing as someone else: /shared/… for a screen that everyone can see, and /as/NAME/… for a player.

The prefix becomes part of the application's root. So every link, poll and API call of a page keeps it,
while another tab of the same browser goes on as it was.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request

from app.services.tokens import Caller, Role

_KEY = "infestation.viewpoint"
# A name is in hexadecimal, since it may hold a slash, and servers decode a path before it is read.
_PREFIX = re.compile(r"/(?:shared|as/((?:[0-9a-f]{2})+))(?=/)")


@dataclass(frozen=True)
class Viewpoint:
    """Without a `player`, it is the shared screen's."""

    player: str | None = None

    @property
    def prefix(self) -> str:
        return f"/as/{self.player.encode().hex()}" if self.player else "/shared"


def viewpoint_of(request: Request) -> Viewpoint | None:
    return request.environ.get(_KEY)


def onlooker(caller: Caller) -> Caller:
    """The same sign-in, able to read only what is public, and to write nothing."""
    return replace(caller, id=f"{caller.id} shared", name="", role=Role.VIEWER)


def with_viewpoints(app: WSGIApplication) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if found := _PREFIX.match(path := environ.get("PATH_INFO", "")):
            player = found[1] and bytes.fromhex(found[1]).decode(errors="replace")
            root = environ.get("SCRIPT_NAME", "") + found[0]
            environ = environ | {
                _KEY: Viewpoint(player),
                "SCRIPT_NAME": root,
                "PATH_INFO": path[found.end() :],
            }
        return app(environ, start_response)

    return serve
