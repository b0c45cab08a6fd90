"""Read-only links to a chronicle. A link's secret is random, and only its hash is stored."""

import secrets

import msgspec

from app.problems import invalid, not_found
from app.services import records
from app.services.branch_reader import OUTSIDER, BranchReader
from app.services.tokens import digest
from app.services.tracker import Tracker
from events.log.branches import Branch, CampaignRow, branch_at

PAGE = "/chronicle"

# A join, which sqlite-utils leaves to SQL.
_IN_FORCE = (
    "FROM links JOIN branches ON branches.key = links.branch JOIN campaigns ON campaigns.key = campaign"
    " WHERE NOT revoked AND NOT branches.hidden AND NOT campaigns.hidden"
)


class ChronicleLink(msgspec.Struct):
    """With no `battle`, it shows the whole campaign."""

    id: str
    branch: str
    battle: str | None
    created_at: str


def make(tracker: Tracker, branch: Branch, battle: str | None = None) -> tuple[ChronicleLink, str]:
    """A new link and its path, which holds the secret. This is the only time that it can be read."""
    if battle and records.battle(BranchReader(tracker, branch, OUTSIDER), battle) is None:
        raise invalid("battle", not_found("battle", battle).detail)
    link = ChronicleLink(secrets.token_hex(8), branch.id, battle, tracker.now())
    secret = secrets.token_urlsafe(32)
    with tracker.db.write():
        row = msgspec.structs.asdict(link) | {"branch": branch.key, "hash": digest(secret)}
        tracker.db.table("links").insert(row)
    # In the query, since Flask and other servers log the path of a request that fails.
    return link, f"{PAGE}?key={secret}"


def listed(tracker: Tracker, campaign: CampaignRow, after: int = 0) -> list[tuple[int, ChronicleLink]]:
    """The links in force, each with its key."""
    sql = f"SELECT links.key, links.id, branches.id, battle, links.created_at {_IN_FORCE}"
    rows = tracker.db.rows(f"{sql} AND campaign = ? AND links.key > ? ORDER BY 1", (campaign.key, after))
    return [(key, ChronicleLink(*rest)) for key, *rest in rows]


def revoke(tracker: Tracker, campaign: CampaignRow, id: str) -> None:
    with tracker.db.write():
        sql = f"SELECT links.key {_IN_FORCE} AND campaign = ? AND links.id = ?"
        if not (key := tracker.db.row(sql, (campaign.key, id))):
            raise not_found("link", id)
        tracker.db.table("links").update(key, {"revoked": True})


def target_of(tracker: Tracker, secret: str) -> tuple[Branch, str | None] | None:
    """The branch and the battle that a secret opens."""
    row = tracker.db.row(f"SELECT branch, battle {_IN_FORCE} AND links.hash = ?", (digest(secret),))
    return (branch_at(tracker.db, row[0]), row[1]) if row else None
