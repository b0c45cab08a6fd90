"""A webhook as a GM sees it: with no secret, and no part of a URL that could be one."""

import math
from datetime import UTC, datetime
from typing import Literal
from urllib.parse import urlsplit

import msgspec

from app.services import branches
from app.services.tracker import Tracker
from app.webhooks.hooks import Hook, WebhookFormat, WebhookResult
from events.log.branches import CampaignRow


class WebhookView(msgspec.Struct):
    """All up to the seq `cursor` has been dealt with, and `behind` events have not.

    `retry_at` is the next try, after a failure or a wait that the receiver asked for.
    """

    id: str
    host: str
    format: WebhookFormat
    types: tuple[str, ...] | None
    created_at: str
    status: Literal["active", "retrying", "stopped"]
    cursor: int
    behind: int
    failures: int
    retry_at: str | None
    last_result: WebhookResult | None
    digest: bool


def webhook_view(tracker: Tracker, campaign: CampaignRow, hook: Hook) -> WebhookView:
    behind = branches.find(tracker, campaign).head - hook.cursor
    waits = not hook.stopped and (hook.failures or (behind and hook.due_at > tracker.clock().timestamp()))
    retry_at = f"{datetime.fromtimestamp(math.ceil(hook.due_at), UTC):%Y-%m-%dT%H:%M:%SZ}" if waits else None
    return WebhookView(
        id=hook.id,
        host=urlsplit(hook.url).netloc,
        format=hook.format,
        types=hook.types,
        created_at=hook.created_at,
        status="stopped" if hook.stopped else "retrying" if hook.failures else "active",
        cursor=hook.cursor,
        behind=behind,
        failures=hook.failures,
        retry_at=retry_at,
        last_result=hook.last_result,
        digest=hook.digest,
    )
