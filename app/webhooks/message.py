"""What a format makes of events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from app.services import branches
from app.services.branch_reader import OUTSIDER, BranchReader
from app.services.tracker import Tracker
from app.webhooks.hooks import Hook
from app.webhooks.transport import Response
from events.log.branches import CampaignRow
from events.log.stored import Logged

AGENT = "InfestationTracker/1"


@dataclass(frozen=True)
class Feed:
    """A hook, with what it reads from."""

    tracker: Tracker
    campaign: CampaignRow
    hook: Hook

    @cached_property
    def main(self) -> BranchReader:
        return BranchReader(self.tracker, branches.find(self.tracker, self.campaign), OUTSIDER)


@dataclass(frozen=True, repr=False)
class Message:
    headers: dict[str, str]
    body: bytes


class Format(Protocol):
    def address(self, url: str) -> str:
        """Where to post, for the URL that a GM gave."""

    def wants(self, feed: Feed, logged: Logged) -> bool:
        """Of the events that the hook's `types` let through."""

    def pack(self, feed: Feed, events: Sequence[Logged]) -> Iterator[tuple[Message, int]]:
        """A message for the first of these events, and how many of them it holds.

        Any further ones are to be tried in turn, while the receiver answers 400.
        """

    def trial(self, feed: Feed) -> Message:
        """What a GM's test sends."""

    def pause(self, answer: Response) -> object:
        """How long the receiver asks to be left alone, as it gave it: in seconds, or until a date."""

    def is_final(self, answer: Response) -> bool:
        """Whether this refusal is one that no retry will mend."""

    def advice(self, answer: Response) -> str:
        """What a GM can do about a refusal, if it is a known one. Never the receiver's own words."""
