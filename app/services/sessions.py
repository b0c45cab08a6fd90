"""Signing a browser in. A one-time code opens a session, which stands for a token until that is revoked."""

import secrets
from dataclasses import replace

from app.problems import not_found
from app.services.tokens import OWNER, Caller, Role, digest, holder_by
from app.services.tracker import Tracker
from events.log.tables import PlainTable, TableRow

INVITATION_HOURS = 48


class SignInCode(TableRow, frozen=True):
    token: str


class SessionRow(TableRow, frozen=True):
    token: str
    seal: str | None
    created_at: str


CODES = PlainTable("sign_in_codes", SignInCode)
SESSIONS = PlainTable("sessions", SessionRow)


def owner_code(tracker: Tracker) -> str:
    """A code for the owner. The one before it stops working."""
    return _new_code(tracker, OWNER.id, None)


def invitation_code(tracker: Tracker, campaign: int, token: str) -> str:
    """A code for the holder of one of a campaign's tokens. Their earlier code stops working."""
    if (holder := holder_by(tracker, "id", token)) is None or holder.campaign != campaign:
        raise not_found("token", token)
    return _new_code(tracker, token, int(tracker.clock().timestamp()) + INVITATION_HOURS * 3600)


def redeem(tracker: Tracker, code: str, owner_token: str | None) -> Caller | None:
    """Spend a code. The caller's `secret` is that of the new session."""
    valid = ("hash = ? AND (expires_at IS NULL OR expires_at > ?)", digest(code), tracker.clock().timestamp())
    # Anyone may try a code, so a wrong one must not cost the write lock.
    if CODES.first(tracker.db, *valid) is None:
        return None
    with tracker.db.write():
        if (row := CODES.first(tracker.db, *valid)) is None:
            return None
        CODES.delete(tracker.db, *valid)
        owner = row.token == OWNER.id
        holder = _owner(tracker, owner_token) if owner else holder_by(tracker, "id", row.token)
        if holder is None:
            return None
        secret = secrets.token_urlsafe(32)
        seal = _seal(secret, owner_token) if holder.role is Role.OWNER else None
        SESSIONS.add(tracker.db, hash=digest(secret), token=holder.id, seal=seal, created_at=tracker.now())
    return replace(holder, secret=secret)


def caller_in(tracker: Tracker, secret: str, owner_token: str | None) -> Caller | None:
    """Whose session this is, unless its token has been revoked or replaced."""
    if (session := SESSIONS.first(tracker.db, "hash = ?", digest(secret))) is None:
        return None
    if session.seal is None:
        return holder_by(tracker, "id", session.token, secret)
    owner = _owner(tracker, owner_token)
    holds = (session.token, session.seal) == (owner.id, _seal(secret, owner_token))
    return replace(owner, secret=secret) if holds else None


def end(tracker: Tracker, secret: str) -> None:
    SESSIONS.delete(tracker.db, "hash = ?", digest(secret))


def signed_in(tracker: Tracker, campaign: int) -> dict[str, list[str]]:
    """By the id of each of a campaign's tokens, when each of its devices signed in."""
    devices: dict[str, list[str]] = {}
    for each in SESSIONS.where(tracker.db, "token IN (SELECT id FROM tokens WHERE campaign = ?)", campaign):
        devices.setdefault(each.token, []).append(each.created_at)
    return devices


def _new_code(tracker: Tracker, token: str, expires_at: int | None) -> str:
    code = secrets.token_urlsafe(18)
    CODES.put(tracker.db, hash=digest(code), token=token, expires_at=expires_at)
    return code


def _seal(secret: str, owner_token: str | None) -> str:
    """Ties a session to the owner's token from the environment, which has no row to revoke."""
    return digest(f"{secret}\n{owner_token or ''}")


def _owner(tracker: Tracker, owner_token: str | None) -> Caller:
    return (None if owner_token else holder_by(tracker, "role", "owner")) or OWNER
