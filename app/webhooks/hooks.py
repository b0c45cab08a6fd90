"""Adding, finding and removing a campaign's webhooks."""

import base64
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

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

WebhookFormat = Literal["cloudevents", "discord"]


class WebhookResult(msgspec.Struct, frozen=True):
    """How one attempt went. `status` is the receiver's, if it answered."""

    at: str
    ok: bool
    status: int | None
    detail: str


class Hook(TableRow, frozen=True):
    """All up to the seq `cursor` has been sent or passed over. `failures` are those in a row."""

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

    def __repr__(self) -> str:
        return f"Hook({self.id})"


HOOKS = PlainTable("webhooks", Hook, json=("types", "last_result"))


def find(tracker: Tracker, campaign: CampaignRow, id: str) -> Hook:
    if found := HOOKS.where(tracker.db, "campaign = ? AND id = ?", campaign.key, id):
        return found[0]
    raise not_found("webhook", id)


def behind(tracker: Tracker) -> list[Hook]:
    """Those that have events still to look at."""
    head = (
        "SELECT head FROM branches b JOIN campaigns c ON c.key = b.campaign"
        " WHERE c.key = webhooks.campaign AND b.id = ? AND NOT c.hidden"
    )
    return HOOKS.where(tracker.db, f"NOT stopped AND cursor < ({head})", MAIN)


def vet(url: str, format: WebhookFormat, types: Sequence[str] | None, *, allow_private: bool) -> None:
    """Outside any write, since a look-up can be slow. Each delivery checks the address again."""
    if unknown := sorted(set(types or ()) - EVENT_TYPES.keys()):
        raise invalid("types", f"There is no event type called {unknown[0]!r}.")
    if format != "discord" and _DISCORD_URL.match(url):
        raise invalid("format", "That URL is Discord's, which takes only the format discord.")
    try:
        # A laptop that is offline may still be set up.
        with suppress(OSError):
            guard.addresses_of(guard.target_of(url), allow_private)
    except guard.Refused as error:
        raise invalid("url", str(error)) from None


def add(
    tracker: Tracker, campaign: CampaignRow, *, url: str, format: WebhookFormat, types: Sequence[str] | None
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
            secret=SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode(),
            created_at=tracker.now(),
            cursor=branches.find(tracker, campaign).head,
        )


def remove(tracker: Tracker, campaign: CampaignRow, id: str) -> None:
    HOOKS.delete(tracker.db, "key = ?", find(tracker, campaign, id).key)
