"""Events as lines in a Discord channel."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec

from app.webhooks.hooks import Hook
from app.webhooks.message import Feed, Message
from app.webhooks.transport import Response
from events.campaign.course import ClockAdvanced
from events.log.stored import Logged
from events.past import ActionSetAside, TimelineRewound
from projections.story import spoken, tell

LIMIT = 2000
SUPPRESS_EMBEDS = 1 << 2
NEEDS_THREAD = 220001
MOST_TAKEN_BACK = 3

_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|^[#+-]")
_LIST_NUMBER = re.compile(r"^(\d+)\.(?= )")
_UNSEEN = "\N{ZERO WIDTH SPACE}"


class Discord:
    # 401 is its answer to a webhook whose token has been reset.
    GONE: tuple[int, ...] = (401, 404)

    def wants(self, hook: Hook, logged: Logged) -> bool:
        if logged.envelope.redo_of or logged.event.BOOKKEEPING:
            return False
        # A live clock would otherwise fill the channel with the time.
        return bool(hook.types) or not isinstance(logged.event, ClockAdvanced)

    def pack(self, feed: Feed, events: Sequence[Logged]) -> Iterator[tuple[Message, int]]:
        lines: list[str] = []
        for each in events:
            line = as_text(" ".join([tell(each.fact), *_consequences(feed, each)]))
            if _length("\n".join([*lines, line])) > LIMIT:
                break
            lines.append(line)
        yield _message(feed.hook, "\n".join(lines)), len(lines)
        # A server's filters may refuse a word or a link for ever. If they let these words by, that was the
        # cause; if not, the trouble is the channel's, and nothing is passed over.
        if lines[1:]:
            yield _message(feed.hook, lines[0]), 1
        yield (
            _message(feed.hook, f"Discord would not show event {events[0].seq}. It is in the tracker's log."),
            1,
        )

    def trial(self, feed: Feed) -> Message:
        return _message(feed.hook, as_text(f"A test from {feed.campaign.name}."))

    def pause(self, answer: Response) -> object:
        if answer.status == 429 and (seconds := _field(answer, "retry_after")) is not None:
            return seconds
        if answer.headers["X-RateLimit-Remaining"] == "0":
            return answer.headers["X-RateLimit-Reset-After"]
        return answer.headers["Retry-After"]

    def advice(self, answer: Response) -> str:
        if answer.status in self.GONE:
            return "Copy the channel's webhook URL again, and add that in place of this one."
        if _field(answer, "code") == NEEDS_THREAD:
            return "That channel is a forum: add the URL again, with ?thread_id= and a post's id."
        return ""


def _field(answer: Response, name: str) -> object:
    with suppress(msgspec.DecodeError, ValueError, LookupError, TypeError, RecursionError):
        return msgspec.json.decode(answer.body)[name]
    return None


def _consequences(feed: Feed, logged: Logged) -> Iterator[str]:
    """A correction's redone events are not told, so its own line says for whom it mattered and what went."""
    if not isinstance(logged.event, TimelineRewound):
        return
    main = feed.main
    later = takewhile(lambda each: not isinstance(each.event, TimelineRewound), main.log(logged.seq))
    end, gone = logged.seq, []
    for each in later:
        if was := each.envelope.redo_of:
            end = each.seq
            if isinstance(each.event, ActionSetAside) and not isinstance(
                main.event(was).event, ActionSetAside
            ):
                gone.append(each)
    before, after = (main.state_at(seq).survivors for seq in (logged.seq - 1, end))
    for id, now in after.items():
        if id in before and before[id].status != now.status:
            yield f"{now.name} is now {spoken(now.status)}, not {spoken(before[id].status)}."
    # A channel that is sent only some types may never have heard of these.
    if not feed.hook.types:
        yield from (tell(each.fact) for each in gone[:MOST_TAKEN_BACK])
        if gone[MOST_TAKEN_BACK:]:
            yield f"And {len(gone) - MOST_TAKEN_BACK} more."


def as_text(sentence: str) -> str:
    """One line that fits a message, in which nothing is markup or a mention."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(sentence.split()))
    line = _LIST_NUMBER.sub(r"\1\\.", line).replace("@", f"@{_UNSEEN}")
    if _length(line) <= LIMIT:
        return line
    return line.encode("utf-16-le")[: 2 * (LIMIT - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def _length(text: str) -> int:
    """An emoji counts as two, which is the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def _message(hook: Hook, content: str) -> Message:
    url = urlsplit(hook.url)
    # Without `wait`, Discord answers before it knows that the message was kept.
    query = urlencode(dict(parse_qsl(url.query)) | {"wait": "true"})
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    return Message(
        url._replace(query=query).geturl(), {"Content-Type": "application/json"}, msgspec.json.encode(body)
    )
