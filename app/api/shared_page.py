"""What is behind a read-only link. It needs no token, and reads no cookie."""

from collections.abc import Callable

from flask import Flask, Response, request

from app.api.errors import as_problem
from app.api.heavy import for_the_public
from app.context import context_of
from app.files.chronicle import page
from app.files.chronicle.telling import chronicle_file
from app.problems import Problem
from app.services import branches, links
from app.services.branch_reader import OUTSIDER, BranchReader

_PRIVATE = {"Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff", "X-Robots-Tag": "noindex"}


def add_shared_pages(app: Flask) -> None:
    add_linked(app, links.PAGES["chronicle"], _chronicle, page.headers() | {"Cache-Control": "no-store"})


def add_linked(app: Flask, path: str, view: Callable[[], Response], headers: dict[str, str]) -> None:
    def serve() -> Response:
        try:
            response = view()
        except Exception as error:
            # The usual error page has links, which would carry the secret away.
            problem = as_problem(error)
            response = Response(problem.detail, problem.status, problem.headers, mimetype="text/plain")
        response.headers.update(_PRIVATE | headers)
        return response

    app.add_url_rule(path, f"linked {path}", serve)


def opened(kind: links.LinkKind) -> tuple[BranchReader, str | None]:
    """The reader and the battle of the link that the request came by."""
    tracker = context_of().tracker
    target = links.target_of(tracker, request.args.get("key", ""), kind)
    if target is None or not branches.is_seen(tracker, target[0], OUTSIDER):
        raise Problem(
            404, "not_found", "This link is incomplete or has been revoked. Ask the GM for a new one."
        )
    return BranchReader(tracker, target[0], OUTSIDER), target[1]


def _chronicle() -> Response:
    reader, battle = opened("chronicle")
    return Response(for_the_public(chronicle_file, reader, "html", battle), content_type=page.MEDIA_TYPE)
