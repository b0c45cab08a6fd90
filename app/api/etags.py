"""The ETag of a read, and the 304 for a client that already holds the reply."""

import hmac
import secrets
from collections.abc import Callable, Sequence

from flask import Response

from app.api.call import ApiCall
from events.log.branches import MAIN, Branch

# New at each start, so that no tag outlives an upgrade, and none can confirm a guess at a secret event.
_KEY = secrets.token_bytes()


def by_heads(call: ApiCall, branches: Sequence[Branch], answer: Callable[[], Response]) -> Response:
    """For a reply that follows from these branches' logs. One that the client holds is never made."""
    # Names, and who may know a secret, are decided on main.
    main = [call.branch_named(MAIN)] if all(each.parent for each in branches) else []
    tag = _tag(call, repr([*branches, *main]).encode())
    return _tagged(Response(status=304) if _is_held(call, tag) else answer(), tag)


def by_content(call: ApiCall, response: Response) -> Response:
    tag = _tag(call, response.get_data())
    if _is_held(call, tag):
        response.status_code = 304
    return _tagged(response, tag)


def _tag(call: ApiCall, basis: bytes) -> str:
    """Under a branch it starts with the head, so that it also serves for If-Match."""
    caller = call.caller
    asked = repr((caller.id, caller.name, caller.role, call.request.path, call.request.query_string))
    digest = hmac.digest(_KEY, asked.encode() + basis, "sha256").hex()[:32]
    return f"{call.branch.head}-{digest}" if "branch" in call.path else digest


def _is_held(call: ApiCall, tag: str) -> bool:
    # A proxy that compresses a reply may weaken its tag.
    return tag in call.request.if_none_match.as_set(include_weak=True)


def _tagged(response: Response, tag: str) -> Response:
    response.set_etag(tag)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response
