"""Sending a campaign's events to other tools."""

from typing import Annotated

import msgspec
from flask import Response
from msgspec import Meta

from app.api.call import ApiCall
from app.api.paging import Paged, page
from app.api.route import C, route
from app.services.tokens import Role
from app.webhooks import delivery, hooks
from app.webhooks.hooks import WebhookFormat, WebhookResult
from app.webhooks.views import WebhookView, webhook_view

W = C + "/webhooks/<webhook>"

EventTypes = Annotated[
    list[Annotated[str, Meta(max_length=100)]],
    Meta(min_length=1, max_length=500, description="The event types to send. Corrections always are."),
]
Url = Annotated[str, Meta(min_length=1, max_length=2000, description="It is never shown again.")]
Digest = Annotated[
    bool,
    Meta(description="For Discord: a post for each battle and the main news, in place of every sentence."),
]


class NewWebhook(msgspec.Struct):
    url: Url
    format: WebhookFormat
    types: EventTypes | None = None
    digest: Digest = False


class WebhookChange(msgspec.Struct):
    """What is left out stays as it is. A digest takes the place of any `types`."""

    url: Url | None = None
    digest: Digest | None = None


class AddedWebhook(WebhookView):
    """This is the only time that `secret` is shown."""

    secret: str


class WebhookList(msgspec.Struct):
    items: list[WebhookView]
    next: str | None


@route(
    "POST",
    C + "/webhooks",
    Role.GM,
    replies={201: AddedWebhook},
    errors=(409,),
    writes=True,
    example={"url": "https://bot.example/hook", "format": "cloudevents", "types": ["survivor.turned"]},
)
def add_webhook(call: ApiCall, body: NewWebhook) -> Response:
    """Send what happens on the branch main, from now on, to a URL."""
    hooks.vet_choice(body.format, body.types, digest=body.digest)
    hooks.vet_url(body.url, body.format, allow_private=call.context.settings.allow_private_webhooks)

    def work() -> AddedWebhook:
        hook = hooks.add(
            call.tracker,
            call.campaign,
            url=body.url,
            format=body.format,
            types=body.types,
            digest=body.digest,
        )
        view = webhook_view(call.tracker, call.campaign, hook)
        return AddedWebhook(**msgspec.structs.asdict(view), secret=hook.secret)

    return call.commit(work, secret=True)


@route("GET", C + "/webhooks", Role.GM)
def list_webhooks(call: ApiCall, query: Paged) -> WebhookList:
    """List the webhooks, each with its last result."""
    later = hooks.HOOKS.where(call.tracker.db, "campaign = ? AND key > ?", call.campaign.key, query.position)
    found, cursor = page(later, query, lambda hook: hook.key)
    return WebhookList([webhook_view(call.tracker, call.campaign, hook) for hook in found], cursor)


@route("GET", W, Role.GM)
def get_webhook(call: ApiCall) -> WebhookView:
    """Read a webhook, with its last result."""
    return webhook_view(call.tracker, call.campaign, _named(call))


@route(
    "PATCH", W, Role.GM, replies={200: WebhookView}, writes=True, example={"url": "https://bot.example/new"}
)
def change_webhook(call: ApiCall, body: WebhookChange) -> Response:
    """Give a webhook a new URL, or make it a digest. It goes on from where it was, even if it had stopped."""
    hook = _named(call)
    hooks.vet_choice(hook.format, None, digest=bool(body.digest))
    if body.url:
        hooks.vet_url(body.url, hook.format, allow_private=call.context.settings.allow_private_webhooks)

    def work() -> WebhookView:
        hooks.change(call.tracker, hook, url=body.url, digest=body.digest)
        return webhook_view(call.tracker, call.campaign, _named(call))

    return call.commit(work, 200)


@route("DELETE", W, Role.GM, replies={204: None}, writes=True)
def delete_webhook(call: ApiCall) -> Response:
    """Delete a webhook. What it had still to send is not sent."""
    return call.commit(lambda: hooks.remove(call.tracker, call.campaign, call.path["webhook"]), 204)


@route("POST", W + "/test", Role.GM, replies={200: WebhookResult}, errors=(409,), writes=True)
def test_webhook(call: ApiCall) -> Response:
    """Send a test message, and tell how it went. One that gets through restarts a stopped webhook."""
    result = delivery.send_test(call.context, call.campaign, _named(call))
    return call.commit(lambda: result, 200)


def _named(call: ApiCall) -> hooks.Hook:
    return hooks.find(call.tracker, call.campaign, call.path["webhook"])
