"""The page behind a read-only link. It needs no token."""

from flask import Flask, Response, request

from app.api.errors import as_problem
from app.api.heavy import once
from app.context import context_of
from app.files.chronicle import page
from app.files.chronicle.telling import chronicle_file
from app.problems import Problem
from app.services import branches, links
from app.services.branch_reader import OUTSIDER, BranchReader

_PRIVATE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}


def add_shared_pages(app: Flask) -> None:
    app.add_url_rule(links.PAGE, "shared_chronicle", _shared_chronicle)


def _shared_chronicle() -> Response:
    headers = page.headers() | _PRIVATE
    try:
        return Response(_chronicle(), content_type=page.MEDIA_TYPE, headers=headers)
    except Exception as error:
        # The usual error page would lack these headers, and its links would carry the secret away.
        problem = as_problem(error)
        return Response(problem.detail, problem.status, headers | problem.headers, mimetype="text/plain")


def _chronicle() -> bytes:
    tracker = context_of().tracker
    target = links.target_of(tracker, request.args.get("key", ""))
    if target is None or not branches.is_seen(tracker, target[0], OUTSIDER):
        raise Problem(
            404, "not_found", "This link is incomplete or has been revoked. Ask the GM for a new one."
        )
    return once(chronicle_file, BranchReader(tracker, target[0], OUTSIDER), "html", target[1])
