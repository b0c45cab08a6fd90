"""Read-only links, to a chronicle or the club's page. Only the hash of a link's random secret is stored."""

import secrets
from typing import Literal

import msgspec

from app.problems import invalid, not_found
from app.services import records
from app.services.branch_reader import OUTSIDER, BranchReader
from app.services.tokens import digest
from app.services.tracker import Tracker
from events.log.branches import Branch, CampaignRow, branch_at

LinkKind = Literal["chronicle", "club"]

PAGES: dict[LinkKind, str] = {"chronicle": "/chronicle", "club": "/club"}
FEEDS = {
    "standings_csv": "/club/standings.csv",
    "standings_json": "/club/standings.json",
    "calendar": "/club/calendar.ics",
}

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
    kind: LinkKind


def address(path: str, secret: str) -> str:
    # In the query, since Flask and other servers log the path of a request that fails.
    return f"{path}?key={secret}"


def make(tracker: Tracker, branch: Branch, battle: str | None, kind: LinkKind) -> tuple[ChronicleLink, str]:
    """A new link and its secret. This is the only time that it can be read."""
    if battle and kind == "club":
        raise invalid("battle", "The club's page shows the whole campaign, so it takes no battle.")
    if battle and records.battle(BranchReader(tracker, branch, OUTSIDER), battle) is None:
        raise invalid("battle", not_found("battle", battle).detail)
    link = ChronicleLink(secrets.token_hex(8), branch.id, battle, tracker.now(), kind)
    secret = secrets.token_urlsafe(32)
    with tracker.db.write():
        row = msgspec.structs.asdict(link) | {"branch": branch.key, "hash": digest(secret)}
        tracker.db.table("links").insert(row)
    return link, secret


def listed(tracker: Tracker, campaign: CampaignRow, after: int = 0) -> list[tuple[int, ChronicleLink]]:
    """The links in force, each with its key."""
    sql = f"SELECT links.key, links.id, branches.id, battle, links.created_at, kind {_IN_FORCE}"
    rows = tracker.db.rows(f"{sql} AND campaign = ? AND links.key > ? ORDER BY 1", (campaign.key, after))
    return [(key, ChronicleLink(*rest)) for key, *rest in rows]


def revoke(tracker: Tracker, campaign: CampaignRow, id: str) -> None:
    with tracker.db.write():
        sql = f"SELECT links.key {_IN_FORCE} AND campaign = ? AND links.id = ?"
        if not (key := tracker.db.row(sql, (campaign.key, id))):
            raise not_found("link", id)
        tracker.db.table("links").update(key, {"revoked": True})


def target_of(tracker: Tracker, secret: str, kind: LinkKind) -> tuple[Branch, str | None] | None:
    """The branch and the battle that a secret opens."""
    sql = f"SELECT branch, battle {_IN_FORCE} AND links.hash = ? AND kind = ?"
    row = tracker.db.row(sql, (digest(secret), kind))
    return (branch_at(tracker.db, row[0]), row[1]) if row else None
