"""One request, once its caller and its path are known, and the way in which it writes."""

import hashlib
import re
from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property
from typing import Any

import msgspec
from flask import Request, Response

from app.api.acting_for import AS, acting_for
from app.api.auth import authenticate
from app.api.viewpoint import onlooker, viewpoint_of
from app.context import Context
from app.problems import Problem, invalid
from app.services import branches, campaigns, people
from app.services.branch_reader import BranchReader
from app.services.name_book import NameBook
from app.services.pictures import Pictures
from app.services.receipts import Receipt
from app.services.tokens import Role
from app.services.traffic import Pace
from events.log.branches import Branch, CampaignRow, branch_at
from rules.pace import at_each_step

MAX_KEY = 255


def reply(value: object, status: int = 200) -> Response:
    return _response(status, b"" if value is None else msgspec.json.encode(value))


def _response(status: int, body: bytes) -> Response:
    response = Response(body, status, content_type="application/json")
    if not body:
        del response.headers["Content-Type"]
    return response


class ApiCall:
    def __init__(self, context: Context, request: Request, path: dict[str, str]) -> None:
        self.context = context
        self.tracker = context.tracker
        self.request = request
        self.path = path
        self.caller = people.as_today(self.tracker, authenticate(context, request))
        self.receipt: Receipt | None = None
        self.args = request.args
        self.viewpoint = seen = viewpoint_of(request)
        if seen and seen.player and "campaign" in path:
            self.caller = acting_for(self.tracker, self.caller, self.campaign, [seen.player])
        elif seen:
            self.caller = onlooker(self.caller)
        if AS in request.args and "campaign" in path:
            self.args = request.args.copy()
            self.caller = acting_for(self.tracker, self.caller, self.campaign, self.args.poplist(AS))

    @cached_property
    def campaign(self) -> CampaignRow:
        return campaigns.find(self.tracker, self.caller, self.path["campaign"])

    @cached_property
    def branch(self) -> Branch:
        return branches.reach(self.tracker, self.caller, self.path["campaign"], self.path["branch"])

    @cached_property
    def reader(self) -> BranchReader:
        return self.reader_of(self.branch)

    @cached_property
    def names(self) -> NameBook:
        return people.name_book(self.tracker, self.campaign.key)

    @cached_property
    def pictures(self) -> Pictures:
        return Pictures(self.tracker.db, self.campaign.key)

    @cached_property
    def pace(self) -> Pace:
        # A token is one asker, whoever it acts for.
        return Pace(self.tracker.traffic, self.caller.id.partition(" ")[0], is_gm=self.caller.role >= Role.GM)

    def branch_named(self, id: str, field: str | None = None) -> Branch:
        """Another of the campaign's, if the caller may see it."""
        return branches.find(self.tracker, self.campaign, id, field, caller=self.caller)

    def reader_of(self, branch: Branch) -> BranchReader:
        return BranchReader(self.tracker, branch, self.caller)

    def take_key(self, body: Callable[[], bytes]) -> Response | None:
        """Note the request's Idempotency-Key, and give the first reply if it is a repeat.

        `body` gives the body in a form that is the same for the same request.
        """
        if (key := self.request.headers.get("Idempotency-Key")) is None:
            return None
        if not 0 < len(key) <= MAX_KEY:
            raise invalid("Idempotency-Key", f"An Idempotency-Key has 1 to {MAX_KEY} characters.")
        query = sorted(item for item in self.args.items(multi=True) if item != ("preview", "false"))
        asked = hashlib.sha256(f"{self.request.method} {query}".encode() + body()).hexdigest()
        db, path = self.tracker.db, self.request.path
        self.receipt = Receipt(db=db, caller=self.caller, path=path, key=key, request=asked)
        return self.repeat()

    def commit(
        self, work: Callable[[], Any], status: int = 201, *, on: Branch | None = None, secret: bool = False
    ) -> Response:
        """Do a write, once, and answer with what it gives after it is on disk.

        If-Match is checked against the head of `on`. A reply with a `secret` is stored masked.
        """
        with self.tracker.traffic.holding(on) if on else nullcontext(), self.tracker.db.write():
            if repeat := self.repeat():
                return repeat
            if on and "If-Match" in self.request.headers:
                self.check_head(branch_at(self.tracker.db, on.key))
            # What has come this far is neither paused nor given up.
            with at_each_step(lambda: None):
                response = reply(work(), status)
            if self.receipt:
                self.receipt.keep(status, response.get_data(), secret=secret)
        return response

    def check_head(self, branch: Branch) -> None:
        if (header := self.request.headers.get("If-Match", "*").strip()) == "*":
            return
        # An ETag starts with the head.
        heads = [
            re.fullmatch(r'(?:W/)?"([0-9]{1,18})(?:-\w+)?"|([0-9]{1,18})', tag.strip())
            for tag in header.split(",")
        ]
        if not all(heads):
            raise invalid("If-Match", 'Give the head that you last saw, in quotes, such as "57".')
        if branch.head not in (int(head[1] or head[2]) for head in heads if head):
            detail = f"The branch has moved on to event {branch.head}. Look at what happened, then try again."
            raise Problem(412, "stale_head", detail, head=branch.head)

    def repeat(self) -> Response | None:
        """The first reply, if a write under this request's key is stored by now."""
        if self.receipt and (first := self.receipt.first_reply()):
            response = _response(*first)
            response.headers["Idempotency-Replayed"] = "true"
            return response
        return None
