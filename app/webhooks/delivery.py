"""Sending what follows a hook's cursor. The cursor moves only after the receiver has said yes."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from werkzeug.http import parse_date

from app.context import Context
from app.jobs.due import has_come
from app.problems import Problem
from app.services.tracker import Tracker
from app.webhooks import digest, discord, transport
from app.webhooks.cloud_events import CloudEvents
from app.webhooks.hooks import HOOKS, Hook, WebhookResult
from app.webhooks.message import Feed, Format, Message
from events.log.branches import CampaignRow, campaigns
from events.log.stored import Logged
from events.past import TimelineRewound
from events.secrets import Withheld

FORMATS: dict[str, Format] = {"cloudevents": CloudEvents(), "discord": discord.Discord()}

# Seconds to wait after the first failure in a row, the second, and so on. The last repeats.
BACKOFF = (5, 15, 60, 300, 900, 3600)
READ_AHEAD = 250
# The cursor is stored after this many seconds of sending, so a crash repeats no more than that.
STEP = 0.25

# A test holds one of the server's threads while it waits.
_trials = threading.BoundedSemaphore(3)


class Attempt(NamedTuple):
    """`pause` is how many seconds the receiver asked for. No retry will mend one that is `final`."""

    result: WebhookResult
    pause: float = 0
    final: bool = False


def is_due(tracker: Tracker, hook: Hook) -> bool:
    return not hook.stopped and has_come(hook.due_at, tracker.clock().timestamp(), BACKOFF[-1])


def deliver(context: Context, key: int) -> Iterator[None]:
    """In steps, over one connection, until the hook has caught up, has to wait, or is changed or deleted."""
    tracker = context.tracker
    if (began := HOOKS.first(tracker.db, "key = ?", key)) is None or not is_due(tracker, began):
        return
    # On a full disk this fails. Otherwise the messages would go out at every tick, never noted.
    HOOKS.update(tracker.db, key, due_at=tracker.clock().timestamp())
    with closing(_connection(context, began)) as connection:
        while (hook := HOOKS.first(tracker.db, "key = ? AND url = ?", key, began.url)) and is_due(
            tracker, hook
        ):
            [campaign] = campaigns(tracker.db, "key = ?", hook.campaign)
            feed = Feed(tracker, campaign, hook)
            if campaign.hidden:
                return
            if hook.cursor < feed.main.seq:
                _send_events(connection, feed)
            elif waiting := digest.proposals(feed):
                sentence, newest = waiting
                attempt = _attempt(connection, feed, discord.saying(sentence))
                _record(
                    feed,
                    attempt,
                    hook.failures,
                    last_proposal=newest if attempt.result.ok else hook.last_proposal,
                )
            else:
                return
            yield


def send_test(context: Context, campaign: CampaignRow, hook: Hook) -> WebhookResult:
    """One that gets through also restarts a hook that has stopped or is backing off.

    One that is refused for good stops it.
    """
    tracker, feed = context.tracker, Feed(context.tracker, campaign, hook)
    if not _trials.acquire(blocking=False):
        raise Problem(409, "busy", "Other tests are still waiting for their answers. Try again in a moment.")
    try:
        with closing(_connection(context, hook)) as connection:
            result, pause, final = _attempt(connection, feed, FORMATS[hook.format].trial(feed))
    finally:
        _trials.release()
    revived = {"failures": 0, "stopped": False, "due_at": _after(tracker, pause)} if result.ok else {}
    HOOKS.update(tracker.db, hook.key, last_result=result, **({"stopped": True} if final else revived))
    return result


def _connection(context: Context, hook: Hook) -> transport.Connection:
    url = FORMATS[hook.format].address(hook.url)
    return transport.Connection(url, allow_private=context.settings.allow_private_webhooks)


def _wanted(feed: Feed, logged: Logged) -> bool:
    hook, types = feed.hook, (each.event.TYPE for each in (logged, *logged.carried))
    asked_for = not hook.types or any(each in (TimelineRewound.TYPE, *hook.types) for each in types)
    return asked_for and not isinstance(logged.event, Withheld) and FORMATS[hook.format].wants(feed, logged)


def _send_events(connection: transport.Connection, feed: Feed) -> None:
    """For one step, with one write."""
    hook, until = feed.hook, time.monotonic() + STEP
    last = min(feed.main.seq, hook.cursor + READ_AHEAD)
    events = [each for each in feed.main.as_of(last).log(hook.cursor) if _wanted(feed, each)]
    if not events:
        HOOKS.update(feed.tracker.db, hook.key, cursor=last)
        return
    failures = hook.failures
    while True:
        attempt, held = _send_next(connection, feed, events)
        if attempt.result.ok:
            events, failures = events[held:], 0
        if not (events and attempt.result.ok) or attempt.pause or time.monotonic() > until:
            break
    _record(feed, attempt, failures, cursor=events[0].seq - 1 if events else last)


def _send_next(connection: transport.Connection, feed: Feed, events: Sequence[Logged]) -> tuple[Attempt, int]:
    """How it went, and with how many of the events."""
    for message, held in FORMATS[feed.hook.format].pack(feed, events):
        attempt = _attempt(connection, feed, message)
        outcome = attempt, held
        if attempt.result.status != 400 or attempt.pause or attempt.final:
            break
    return outcome


def _attempt(connection: transport.Connection, feed: Feed, message: Message) -> Attempt:
    tracker, format = feed.tracker, FORMATS[feed.hook.format]
    try:
        answer = connection.post(message.headers, message.body)
    except transport.Unreachable as error:
        return Attempt(WebhookResult(tracker.now(), False, None, str(error)))
    pause = _seconds(tracker, format.pause(answer))
    if 200 <= answer.status < 300:
        return Attempt(WebhookResult(tracker.now(), True, answer.status, "Delivered."), pause)
    if 300 <= answer.status < 400:
        advice = "Redirects are not followed: use the final URL."
    else:
        advice = "It asks for a wait." if answer.status == 429 else format.advice(answer)
    detail = f"The receiver answered {answer.status}. {advice}".rstrip()
    return Attempt(WebhookResult(tracker.now(), False, answer.status, detail), pause, format.is_final(answer))


def _record(feed: Feed, attempt: Attempt, failures: int, **reached: int) -> None:
    """`failures` are those in a row before this attempt."""
    result, pause, final = attempt
    # Being told to slow down is no failure.
    throttled = result.status == 429 and pause > 0
    if not (result.ok or throttled):
        pause = max(pause, BACKOFF[min(failures, len(BACKOFF) - 1)])
    HOOKS.update(
        feed.tracker.db,
        feed.hook.key,
        failures=0 if result.ok else failures + (not throttled),
        due_at=_after(feed.tracker, pause),
        stopped=final,
        last_result=result,
        **reached,
    )


def _after(tracker: Tracker, pause: float) -> float:
    return tracker.clock().timestamp() + pause if pause else 0


def _seconds(tracker: Tracker, given: object) -> float:
    """A wait that a receiver asked for, within reason. 0 for anything that is neither seconds nor a date."""
    try:
        seconds = float(str(given or 0))
    except ValueError:
        date = parse_date(str(given))
        seconds = (date - tracker.clock()).total_seconds() if date else 0
    return min(seconds, BACKOFF[-1]) if seconds > 0 else 0
