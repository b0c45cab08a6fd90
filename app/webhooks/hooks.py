"""Adding, finding, changing and removing a campaign's webhooks."""

import base64
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal
from urllib.parse import urlsplit

import msgspec

from app.problems import Problem, invalid, not_found
from app.services import branches
from app.services.tracker import Tracker
from app.webhooks import guard
from events.base import EVENT_TYPES
from events.log.branches import MAIN, CampaignRow
from events.log.tables import PlainTable, TableRow

MAX_HOOKS = 20
SECRET_PREFIX = "whsec_"
_DISCORD_URL = re.compile(r"https://(\w+\.)?discord(app)?\.com/", re.IGNORECASE)
# As it is copied for any tool: with or without a version, or with the ending for Slack's or GitHub's bodies.
DISCORD_PATH = re.compile(r"/api(/v\d+)?/(?P<webhook>webhooks/\d+/[^/]+)(/slack|/github)?/?")

WebhookFormat = Literal["cloudevents", "discord"]


class WebhookResult(msgspec.Struct, frozen=True):
    """How one attempt went. `status` is the receiver's, if it answered."""

    at: str
    ok: bool
    status: int | None
    detail: str


class Hook(TableRow, frozen=True):
    """All up to the seq `cursor` has been sent or passed over. `failures` are those in a row.

    `last_proposal` is the key of the newest proposal that a `digest` has told of.
    """

    key: int
    id: str
    campaign: int
    url: str
    format: WebhookFormat
    types: tuple[str, ...] | None
    secret: str
    created_at: str
    cursor: int
    failures: int
    due_at: float
    stopped: bool
    last_result: WebhookResult | None
    digest: bool
    last_proposal: int

    def __repr__(self) -> str:
        return f"Hook({self.id})"


HOOKS = PlainTable("webhooks", Hook, json=("types", "last_result"))


def find(tracker: Tracker, campaign: CampaignRow, id: str) -> Hook:
    if found := HOOKS.where(tracker.db, "campaign = ? AND id = ?", campaign.key, id):
        return found[0]
    raise not_found("webhook", id)


def behind(tracker: Tracker) -> list[Hook]:
    """Those that have events still to look at, or a proposal to tell of."""
    news = """SELECT 1 FROM branches b JOIN campaigns c ON c.key = b.campaign
        WHERE c.key = webhooks.campaign AND b.id = ? AND NOT c.hidden AND (
            cursor < head OR digest AND last_proposal < (
                SELECT max(key) FROM proposals WHERE branch = b.key AND status = 'pending'))"""
    return HOOKS.where(tracker.db, f"NOT stopped AND EXISTS ({news})", MAIN)


def vet_choice(format: WebhookFormat, types: Sequence[str] | None, *, digest: bool) -> None:
    if unknown := sorted(set(types or ()) - EVENT_TYPES.keys()):
        raise invalid("types", f"There is no event type called {unknown[0]!r}.")
    if digest and (types or format != "discord"):
        raise invalid("digest", "A digest is for a Discord channel, and chooses its own events.")


def vet_url(url: str, format: WebhookFormat, *, allow_private: bool) -> None:
    """Outside any write, since a look-up can be slow. Each connection checks the address again."""
    if _DISCORD_URL.match(url):
        if format != "discord":
            raise invalid("format", "That URL is Discord's, which takes only the format discord.")
        if not DISCORD_PATH.fullmatch(urlsplit(url).path):
            raise invalid("url", "That is not a webhook's URL. Copy one from the channel's Integrations.")
    try:
        # A laptop that is offline may still be set up.
        with suppress(OSError):
            guard.addresses_of(guard.target_of(url), allow_private)
    except guard.Refused as error:
        raise invalid("url", str(error)) from None


def add(
    tracker: Tracker,
    campaign: CampaignRow,
    *,
    url: str,
    format: WebhookFormat,
    types: Sequence[str] | None,
    digest: bool,
) -> Hook:
    """It is sent what happens from now on."""
    with tracker.db.write():
        if len(HOOKS.where(tracker.db, "campaign = ?", campaign.key)) >= MAX_HOOKS:
            raise Problem(409, "too_many", f"A campaign has at most {MAX_HOOKS} webhooks. Delete one first.")
        return HOOKS.add(
            tracker.db,
            id=secrets.token_hex(8),
            campaign=campaign.key,
            url=url,
            format=format,
            types=types and list(dict.fromkeys(types)),
            digest=digest,
            secret=SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode(),
            created_at=tracker.now(),
            cursor=branches.find(tracker, campaign).head,
        )


def change(tracker: Tracker, hook: Hook, *, url: str | None, digest: bool | None) -> None:
    """It keeps its cursor and its secret. With a new URL, it starts again at once."""
    if url:
        HOOKS.update(tracker.db, hook.key, url=url, stopped=False, failures=0, due_at=0, last_result=None)
    if digest is not None:
        HOOKS.update(tracker.db, hook.key, digest=digest, types=None if digest else hook.types)


def remove(tracker: Tracker, campaign: CampaignRow, id: str) -> None:
    HOOKS.delete(tracker.db, "key = ?", find(tracker, campaign, id).key)
