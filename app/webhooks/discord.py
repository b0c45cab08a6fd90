"""Speaking to Discord: its address, its limits and its refusals."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec

from app.webhooks import digest, posts
from app.webhooks.discord_text import as_text, cut, length
from app.webhooks.hooks import DISCORD_PATH
from app.webhooks.message import AGENT, Feed, Message
from app.webhooks.posts import Post
from app.webhooks.transport import Response
from events.log.stored import Logged

# A URL with no version is routed to a deprecated one, whose waits are in milliseconds.
VERSION = 10
# Discord asks for this form. The tracker has no home page, so the address is one that nobody can own.
HEADERS = {
    "Content-Type": "application/json",
    "User-Agent": f"DiscordBot (https://infestation-tracker.invalid, 1) {AGENT}",
}
LIMIT = 2000
SUPPRESS_EMBEDS = 1 << 2

_COPY_AGAIN = "Copy the channel's webhook URL again, and give it as this one's new URL."
_WITH_THREAD = "Give a new URL that ends with ?thread_id= and the id of a post or thread that is open."
# What no retry will mend, by Discord's own code and else by the status.
_BY_CODE = {
    10003: f"It knows no such channel or thread. {_COPY_AGAIN}",
    50083: "That thread is archived. Open it again, then send a test.",
    160005: "That thread is locked. Unlock it, then send a test.",
    220001: f"That channel is a forum. {_WITH_THREAD}",
}
_BY_STATUS = {
    401: f"It no longer takes this URL. {_COPY_AGAIN}",
    403: "It does not let this webhook post there. Check the channel's permissions, and whether this "
    "network or a VPN is blocked, then send a test.",
    404: f"It says that this webhook is gone. {_COPY_AGAIN}",
}


class Discord:
    def address(self, url: str) -> str:
        parts = urlsplit(url)
        if found := DISCORD_PATH.fullmatch(parts.path):
            parts = parts._replace(path=f"/api/v{VERSION}/{found['webhook']}")
        # Without `wait`, Discord answers before it knows that the message was kept.
        return parts._replace(query=urlencode(dict(parse_qsl(parts.query)) | {"wait": "true"})).geturl()

    def wants(self, feed: Feed, logged: Logged) -> bool:
        if logged.envelope.redo_of or logged.event.BOOKKEEPING:
            return False
        return (digest.wants if feed.hook.digest else posts.wants)(feed, logged)

    def pack(self, feed: Feed, events: Sequence[Logged]) -> Iterator[tuple[Message, int]]:
        told = ((digest.post if feed.hook.digest else posts.post)(feed, each) for each in events)
        first = next(told)
        lines = [cut(first.text, LIMIT)]
        # A post with a card is a message of its own.
        for each in () if first.card else told:
            if each.card or length("\n".join([*lines, each.text])) > LIMIT:
                break
            lines.append(each.text)
        yield _message(Post("\n".join(lines), first.card)), len(lines)
        # A server's filters may refuse a word or a link for ever. If they let these words by, that was the
        # cause; if not, the trouble is the channel's, and nothing is passed over.
        if lines[1:] or first.card:
            yield _message(Post(lines[0])), 1
        yield _message(Post(f"Discord would not show event {events[0].seq}. It is in the tracker's log.")), 1

    def trial(self, feed: Feed) -> Message:
        return saying(f"A test from {feed.campaign.name}.")

    def pause(self, answer: Response) -> object:
        if answer.status == 429:
            return _number(answer, "retry_after") or answer.headers["Retry-After"]
        if answer.headers["X-RateLimit-Remaining"] == "0":
            return answer.headers["X-RateLimit-Reset-After"]
        return answer.headers["Retry-After"]

    def is_final(self, answer: Response) -> bool:
        return bool(self.advice(answer))

    def advice(self, answer: Response) -> str:
        return _BY_CODE.get(int(_number(answer, "code"))) or _BY_STATUS.get(answer.status, "")


def saying(sentence: str) -> Message:
    return _message(Post(as_text(sentence)))


def _number(answer: Response, name: str) -> float:
    with suppress(msgspec.DecodeError, ValueError, LookupError, TypeError, RecursionError):
        return msgspec.convert(msgspec.json.decode(answer.body)[name], float)
    return 0


def _message(post: Post) -> Message:
    # The flag that keeps previews away would hide a card too.
    more = {"embeds": [post.card]} if post.card else {"flags": SUPPRESS_EMBEDS}
    body = {"content": post.text, "allowed_mentions": {"parse": []}, **more}
    return Message(HEADERS, msgspec.json.encode(body))
