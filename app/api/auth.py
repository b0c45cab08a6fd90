"""Who sent a request: a token's holder, or a browser that is signed in."""

import secrets
from collections.abc import Iterator

from flask import Request

from app.context import Context
from app.problems import Problem, not_found
from app.services import sessions
from app.services.tokens import Caller, caller_for, digest

CSRF_HEADER = "X-CSRF-Token"
OWNER_COOKIE = "infestation"
MAX_SESSIONS = 50


def authenticate(context: Context, request: Request) -> Caller:
    if not (caller := _sender(context, request)).lapsed:
        return caller
    if campaign := (request.view_args or {}).get("campaign"):
        raise not_found("campaign", campaign)
    raise Problem(401, "bad_token", "Your campaign has been deleted.", deleted=True)


def _sender(context: Context, request: Request) -> Caller:
    if "Authorization" not in request.headers and (caller := browser_caller(context, request)):
        if request.method not in ("GET", "HEAD") and not has_csrf_token(request, caller):
            raise stale_page()
        return caller
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Problem(401, "no_token", "Send a token in the header Authorization: Bearer TOKEN.")
    if caller := caller_for(context.tracker, secret.strip(), context.settings.owner_token):
        return caller
    raise Problem(401, "bad_token", "That token is unknown or has been revoked. Ask your GM for a new one.")


def cookie_for(campaign: str | None) -> str:
    """A cookie for each campaign, so that joining a second one signs nobody out of the first."""
    return f"{OWNER_COOKIE}.{campaign}" if campaign else OWNER_COOKIE


def browser_callers(context: Context, request: Request) -> Iterator[Caller]:
    """Everyone that a browser is signed in as: the owner, the path's campaign's member, then the rest."""
    first = [OWNER_COOKIE, cookie_for((request.view_args or {}).get("campaign"))]
    others = sorted(name for name in request.cookies if name.startswith(f"{OWNER_COOKIE}."))
    for name in dict.fromkeys([*first, *others[:MAX_SESSIONS]]):
        secret = request.cookies.get(name)
        if secret and (caller := sessions.caller_in(context.tracker, secret, context.settings.owner_token)):
            yield caller


def browser_caller(context: Context, request: Request) -> Caller | None:
    """The first of them, but a deleted campaign's member only if there is no other."""
    lapsed = None
    for caller in browser_callers(context, request):
        if not caller.lapsed:
            return caller
        lapsed = caller
    return lapsed


def csrf_token(caller: Caller) -> str:
    """Only this service's own pages can read it, so another site cannot write with the cookie."""
    return digest(f"csrf\n{caller.secret}")


def has_csrf_token(request: Request, caller: Caller) -> bool:
    return secrets.compare_digest(digest(request.headers.get(CSRF_HEADER, "")), digest(csrf_token(caller)))


def stale_page() -> Problem:
    return Problem(403, "csrf", "This page is from an earlier sign-in, or from another site. Reload it.")
