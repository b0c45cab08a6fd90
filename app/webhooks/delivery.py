"""Sending what follows a hook's cursor. The cursor moves only after the receiver has said yes."""

import threading
from collections.abc import Iterator
from typing import NamedTuple

from app.context import Context
from app.jobs.due import has_come
from app.problems import Problem
from app.services.tracker import Tracker
from app.webhooks import transport
from app.webhooks.cloud_events import CloudEvents
from app.webhooks.discord import Discord
from app.webhooks.hooks import HOOKS, Hook, WebhookResult
from app.webhooks.message import Feed, Format, Message
from events.log.branches import CampaignRow, campaigns
from events.log.stored import Logged
from events.past import TimelineRewound
from events.secrets import Withheld

FORMATS: dict[str, Format] = {"cloudevents": CloudEvents(), "discord": Discord()}

# Seconds to wait after the first failure in a row, the second, and so on. The last repeats.
BACKOFF = (5, 15, 60, 300, 900, 3600)
READ_AHEAD = 100

# A test holds one of the server's threads while it waits.
_trials = threading.BoundedSemaphore(3)


class Attempt(NamedTuple):
    """`pause` is how many seconds the receiver asked for."""

    result: WebhookResult
    pause: float = 0


def is_due(tracker: Tracker, hook: Hook) -> bool:
    return not hook.stopped and has_come(hook.due_at, tracker.clock().timestamp(), BACKOFF[-1])


def deliver(context: Context, key: int) -> Iterator[None]:
    """A message at each step, until the hook has caught up, has to wait or is deleted."""
    tracker, first = context.tracker, True
    while (hook := HOOKS.first(tracker.db, "key = ?", key)) and is_due(tracker, hook):
        [campaign] = campaigns(tracker.db, "key = ?", hook.campaign)
        feed = Feed(tracker, campaign, hook)
        if campaign.hidden or hook.cursor >= feed.main.seq:
            return
        last = min(feed.main.seq, hook.cursor + READ_AHEAD)
        if events := [each for each in feed.main.as_of(last).log(hook.cursor) if _wanted(hook, each)]:
            if first:
                # On a full disk this fails. Otherwise the message would go out at every tick, never noted.
                HOOKS.update(tracker.db, hook.key, due_at=tracker.clock().timestamp())
                first = False
            attempt, held = _send(context, feed, events)
            _record(tracker, hook, attempt, events[held].seq - 1 if events[held:] else last)
        else:
            HOOKS.update(tracker.db, hook.key, cursor=last)
        yield


def send_test(context: Context, campaign: CampaignRow, hook: Hook) -> WebhookResult:
    """One that gets through also restarts a hook that has stopped or is backing off.

    One that is told that the hook has gone stops it.
    """
    tracker = context.tracker
    if not _trials.acquire(blocking=False):
        raise Problem(409, "busy", "Other tests are still waiting for their answers. Try again in a moment.")
    try:
        result, pause = _attempt(context, hook, FORMATS[hook.format].trial(Feed(tracker, campaign, hook)))
    finally:
        _trials.release()
    revived = {"failures": 0, "stopped": False, "due_at": _after(tracker, pause)} if result.ok else {}
    gone = {"stopped": True} if result.status in FORMATS[hook.format].GONE else {}
    HOOKS.update(tracker.db, hook.key, last_result=result, **revived, **gone)
    return result


def _wanted(hook: Hook, logged: Logged) -> bool:
    if isinstance(logged.event, TimelineRewound):
        return True
    if isinstance(logged.event, Withheld):
        return False
    types = (each.event.TYPE for each in (logged, *logged.carried))
    return (not hook.types or any(each in hook.types for each in types)) and FORMATS[hook.format].wants(
        hook, logged
    )


def _send(context: Context, feed: Feed, events: list[Logged]) -> tuple[Attempt, int]:
    """How it went, and with how many of the events."""
    for message, held in FORMATS[feed.hook.format].pack(feed, events):
        attempt = _attempt(context, feed.hook, message)
        outcome = attempt, held
        if attempt.result.status != 400 or attempt.pause:
            break
    return outcome


def _attempt(context: Context, hook: Hook, message: Message) -> Attempt:
    allowed, format = context.settings.allow_private_webhooks, FORMATS[hook.format]
    try:
        answer = transport.post(message.url, message.headers, message.body, allow_private=allowed)
    except transport.Unreachable as error:
        return Attempt(WebhookResult(context.tracker.now(), False, None, str(error)))
    ok = 200 <= answer.status < 300
    detail = "Delivered." if ok else f"The receiver answered {answer.status}."
    if answer.status in format.GONE:
        detail += " It says that this webhook is gone."
    elif 300 <= answer.status < 400:
        detail += " Redirects are not followed: use the final URL."
    if not ok and (advice := format.advice(answer)):
        detail += f" {advice}"
    return Attempt(
        WebhookResult(context.tracker.now(), ok, answer.status, detail), _seconds(format.pause(answer))
    )


def _record(tracker: Tracker, hook: Hook, attempt: Attempt, reached: int) -> None:
    """`reached` is where the cursor goes if the attempt got through."""
    result, pause = attempt
    # Being told to slow down is no failure.
    throttled = result.status == 429 and pause > 0
    if not (result.ok or throttled):
        pause = max(pause, BACKOFF[min(hook.failures, len(BACKOFF) - 1)])
    HOOKS.update(
        tracker.db,
        hook.key,
        cursor=reached if result.ok else hook.cursor,
        failures=0 if result.ok else hook.failures + (not throttled),
        due_at=_after(tracker, pause),
        stopped=result.status in FORMATS[hook.format].GONE,
        last_result=result,
    )


def _after(tracker: Tracker, pause: float) -> float:
    return tracker.clock().timestamp() + pause if pause else 0


def _seconds(given: object) -> float:
    """A wait that a receiver asked for, within reason. 0 for anything that is no number of seconds."""
    try:
        seconds = float(str(given))
    except ValueError:
        return 0
    return min(seconds, BACKOFF[-1]) if seconds > 0 else 0
