"""Who is calling. A token is random, and only its hash is stored."""

import hashlib
import secrets
from dataclasses import dataclass, field
from enum import IntEnum

from app.problems import not_found
from app.services.name_book import NO_NAMES, NameBook
from app.services.tracker import Tracker
from events.log.branches import Branch
from events.log.tables import PlainTable, TableRow


class Role(IntEnum):
    VIEWER = 1
    PLAYER = 2
    GM = 3
    OWNER = 4


@dataclass(frozen=True)
class Caller:
    """`campaign` is a key, or None for the owner. `secret` is the credential that came with the request.

    `lapsed`: their campaign has been deleted.
    """

    id: str
    name: str
    role: Role
    campaign: int | None = None
    secret: str = field(default="", repr=False)
    lapsed: bool = False
    # `name` is what they were called at this seq of main. Store the two together, and ask `goes_by`.
    since: int = 0
    book: NameBook = field(default=NO_NAMES, repr=False, compare=False)

    def goes_by(self, name: str | None, since: int) -> bool:
        """Whether they are the person who had this name at a seq of main."""
        return name is not None and self.book.now(name, since) == self.name

    def may_see(self, campaign: int) -> bool:
        return self.campaign in (None, campaign)

    def runs(self, branch: Branch) -> bool:
        """Whether they have a GM's rights here, as players do on branches of their own."""
        return self.role >= Role.GM or (
            self.role is Role.PLAYER and self.goes_by(branch.owner, branch.owner_since)
        )


class TokenRow(TableRow, frozen=True):
    key: int
    id: str
    role: str
    name: str
    created_at: str
    since: int


TOKENS = PlainTable("tokens", TokenRow)
OWNER = Caller("owner", "owner", Role.OWNER)


def digest(secret: str) -> str:
    # A slow hash would add nothing to 256 random bits.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(tracker: Tracker, role: Role, name: str, campaign: int | None = None, *, since: int = 0) -> Caller:
    """A new token. This is the only time that its secret can be read."""
    caller = Caller(secrets.token_hex(8), name, role, campaign, secrets.token_urlsafe(32), since=since)
    row = {"id": caller.id, "campaign": campaign, "role": role.name.lower(), "name": name, "since": since}
    TOKENS.add(tracker.db, hash=digest(caller.secret), created_at=tracker.now(), **row)
    return caller


def issue_owner(tracker: Tracker) -> str:
    """Replace the owner's token."""
    with tracker.db.write():
        for token in TOKENS.where(tracker.db, "role = 'owner' AND NOT revoked"):
            TOKENS.update(tracker.db, token.key, revoked=True)
        return issue(tracker, Role.OWNER, OWNER.name).secret


def caller_for(tracker: Tracker, secret: str, owner_token: str | None = None) -> Caller | None:
    """Who holds a token. An `owner_token` from the environment takes the place of the stored one."""
    if owner_token and secrets.compare_digest(digest(secret), digest(owner_token)):
        return Caller(OWNER.id, OWNER.name, OWNER.role, secret=secret)
    holder = holder_by(tracker, "hash", digest(secret), secret)
    return None if owner_token and holder and holder.role is Role.OWNER else holder


def holder_by(tracker: Tracker, column: str, value: str, secret: str = "") -> Caller | None:
    """Of the token in force with this value. In SQL, since every request asks, and needs no struct."""
    lapsed = "(SELECT hidden FROM campaigns WHERE campaigns.key = tokens.campaign)"
    sql = f"SELECT id, name, role, campaign, {lapsed}, since FROM tokens WHERE {column} = ? AND NOT revoked"
    row = tracker.db.row(sql, (value,))
    return Caller(row[0], row[1], Role[row[2].upper()], row[3], secret, bool(row[4]), row[5]) if row else None


def revoke(tracker: Tracker, campaign: int, id: str) -> None:
    with tracker.db.write():
        if not (token := TOKENS.first(tracker.db, "id = ? AND campaign = ? AND NOT revoked", id, campaign)):
            raise not_found("token", id)
        TOKENS.update(tracker.db, token.key, revoked=True)


def issued(tracker: Tracker, campaign: int, after: int = 0) -> list[TokenRow]:
    return TOKENS.where(tracker.db, "campaign = ? AND key > ? AND NOT revoked", campaign, after)
