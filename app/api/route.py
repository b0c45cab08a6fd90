"""How a route is declared. Its checks and its OpenAPI entry both follow from the handler's signature."""

import json
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar, get_type_hints

from flask import Request, Response, request
from werkzeug.datastructures import MultiDict

from app.api import etags
from app.api.call import ApiCall, reply
from app.api.reading import MAX_BODY, Reader, parse_json
from app.context import context_of
from app.problems import Problem, invalid, not_allowed
from app.services.tokens import Role
from rules.refusals import Refusal

PREFIX = "/api/v1"
C = "/campaigns/<campaign>"
B = C + "/branches/<branch>"

Handler = TypeVar("Handler", bound=Callable[..., Any])


@dataclass
class Route:
    """A handler takes a `ApiCall`, then `body` and `query` if it wants them, typed as what they must be.

    `replies` gives each status's type: a struct, None for no body, or a media type such as "text/csv".
    Without it, the handler's return type is the 200. `writes` routes take Idempotency-Key, and answer
    through `Call.commit`. One that reads its own body lists the media types in `upload`, and its
    size in `limit`. `errors` are statuses beyond those that any such route can give. Parameters in
    `lists` may be repeated, and arrive joined by commas.

    A GET's ETag follows from the head of the branch in its path, or of those that the parameters in
    `compares` name. If the reply also depends on anything else, say `beyond_log`: it is then tagged by
    its content, like one that reads no branch. One that is `streamed` has no tag.
    """

    method: str
    path: str
    role: Role
    handler: Callable[..., Any]
    replies: dict[int, Any] = field(default_factory=dict)
    errors: tuple[int, ...] = ()
    writes: bool = False
    if_match: bool = False
    upload: tuple[str, ...] = ()
    limit: int = MAX_BODY
    lists: tuple[str, ...] = ()
    example: Any = None
    compares: tuple[str, ...] = ()
    beyond_log: bool = False
    streamed: bool = False

    @property
    def is_tagged(self) -> bool:
        return self.method == "GET" and not self.streamed

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.handler, include_extras=True)

    @cached_property
    def body(self) -> Reader | None:
        return Reader(self.hints["body"], "request") if "body" in self.hints else None

    @cached_property
    def query(self) -> Reader | None:
        return Reader(self.hints["query"], "query") if "query" in self.hints else None

    def serve(self, **path: str) -> Response:
        call = ApiCall(context_of(), request._get_current_object(), path)  # type: ignore[attr-defined]
        with call.pace if self.writes else nullcontext():
            if self.upload:
                call.pace.step_aside()
            return self._answer(call)

    def _answer(self, call: ApiCall) -> Response:
        call.request.max_content_length = self.limit
        keyed = self.writes and not self.upload
        try:
            self._admit(call)
        except Problem:
            # What a repeat names may have been hidden since, perhaps by its own first run.
            with suppress(Problem):
                if keyed and (repeat := call.take_key(lambda: _canonical(self._given(call.request)))):
                    return repeat
            raise
        given = self._given(call.request)
        if keyed and (repeat := call.take_key(lambda: _canonical(given))):
            return repeat
        query = self._read_query(call.args)
        arguments = {"query": query} if self.query else {}
        if self.body:
            arguments["body"] = self.body.read(given)
        answer = partial(self._handle, call, arguments)
        if not self.is_tagged:
            return answer()
        read = [call.branch] if "branch" in call.path else []
        read += [call.branch_named(getattr(query, name), name) for name in self.compares]
        if read and not self.beyond_log:
            return etags.by_heads(call, read, answer)
        return etags.by_content(call, answer())

    def _handle(self, call: ApiCall, arguments: dict[str, Any]) -> Response:
        try:
            answer = self.handler(call, **arguments)
        except (Problem, Refusal):
            # A repeat that raced its first run is refused by what that has just written.
            if repeat := call.repeat():
                return repeat
            raise
        return answer if isinstance(answer, Response) else reply(answer)

    def _given(self, request: Request) -> Any:
        return parse_json(request.get_data() or b"{}" * self.body_is_optional) if self.body else None

    @property
    def body_is_optional(self) -> bool:
        return self.body is not None and self.body.empty is not None

    def _admit(self, call: ApiCall) -> None:
        for named in ("branch", "campaign"):
            if named in call.path:
                # Looking it up refuses one that is not there. A branch's campaign is checked with it.
                getattr(call, named)
                break
        if call.caller.role < self.role:
            needed = {Role.PLAYER: "a player or a GM", Role.GM: "a GM", Role.OWNER: "the owner"}[self.role]
            theirs = f"this token is a {call.caller.role.name.lower()}'s"
            if call.caller.name in call.caller.book.state.people.left:
                raise not_allowed(f"{call.caller.name} has left the campaign. Ask a GM to bring them back.")
            acting = f"you are acting for {call.caller.name}"
            raise not_allowed(
                f"That is for {needed}, and {theirs if call.args is call.request.args else acting}."
            )

    def _read_query(self, args: "MultiDict[str, str]") -> Any:
        if not args and self.query and self.query.empty:
            return self.query.empty
        for name, values in args.lists():
            # A mistyped ?preview must not write for real.
            if self.query is None:
                raise invalid(name, f"This route takes no parameter called {name}.")
            if len(values) > 1 and name not in self.lists:
                raise invalid(name, f"Give {name} once.")
        return self.query and self.query.read({name: ",".join(all) for name, all in args.lists()})


def _canonical(body: object) -> bytes:
    return json.dumps(body, sort_keys=True).encode()


ROUTES: list[Route] = []


def route(method: str, path: str, role: Role, **more: Any) -> Callable[[Handler], Handler]:
    """Declare a route, for this role and those above it. `more` takes the other fields of a `Route`."""

    def register(handler: Handler) -> Handler:
        ROUTES.append(Route(method, path, role, handler, **more))
        return handler

    return register
