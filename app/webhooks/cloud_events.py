"""Each event as a structured CloudEvent, signed as a Standard Webhook."""

import base64
import hmac
import secrets
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from app.api.log_views import event_view
from app.api.route import PREFIX
from app.webhooks.hooks import SECRET_PREFIX
from app.webhooks.message import AGENT, Feed, Message
from app.webhooks.transport import Response
from events.log.branches import MAIN
from events.log.stored import Logged

TRIAL_TYPE = "webhook.test"


class CloudEvents:
    def address(self, url: str) -> str:
        return url

    def wants(self, feed: Feed, logged: Logged) -> bool:
        # Redone events too: a receiver that has dropped what was rewound needs them.
        return True

    def pack(self, feed: Feed, events: Sequence[Logged]) -> Iterator[tuple[Message, int]]:
        view = event_view(events[0])
        fields = {"type": view.type, "time": view.recorded_at, "sequence": f"{view.seq:012}", "data": view}
        # Not the seq, which another event may take after a backup has been restored.
        yield _signed(feed, view.hash, fields), 1

    def trial(self, feed: Feed) -> Message:
        fields = {
            "type": TRIAL_TYPE,
            "time": feed.tracker.now(),
            "data": {"text": f"A test from {feed.campaign.name}."},
        }
        return _signed(feed, secrets.token_hex(32), fields)

    def pause(self, answer: Response) -> object:
        return answer.headers["Retry-After"]

    def is_final(self, answer: Response) -> bool:
        # A bot may answer 401, 403 or 404 for no longer than it takes to set it up again.
        return answer.status == 410

    def advice(self, answer: Response) -> str:
        if self.is_final(answer):
            return "It says that this webhook is gone."
        return "Check that it has this webhook's secret." if answer.status in (401, 403) else ""


def _signed(feed: Feed, id: str, fields: Mapping[str, object]) -> Message:
    source = f"{PREFIX}/campaigns/{feed.campaign.id}/branches/{MAIN}"
    body = msgspec.json.encode(
        {"specversion": "1.0", "id": id, "source": source, "datacontenttype": "application/json", **fields}
    )
    timestamp = int(feed.tracker.clock().timestamp())
    key = base64.b64decode(feed.hook.secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{id}.{timestamp}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/cloudevents+json; charset=utf-8",
        "User-Agent": AGENT,
        "webhook-id": id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    return Message(headers, body)
