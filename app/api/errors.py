"""Whatever goes wrong is answered as a problem: as JSON under the API, and elsewhere as a page."""

import logging

import msgspec
from flask import Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from app.api.auth import CSRF_HEADER
from app.problems import EXPLAINED, Busy, Problem, internal_error, problem_of

log = logging.getLogger(__name__)


def as_problem(error: Exception) -> Problem:
    if isinstance(error, EXPLAINED):
        return problem_of(error)
    if not isinstance(error, HTTPException):
        log.error("Unexpected failure in %s", request.endpoint, exc_info=error)
        return internal_error()
    if error.code == 413:
        return Problem(
            413, "too_large", f"The body is over the limit of {request.max_content_length:,} bytes."
        )
    details = {404: "There is nothing at that path.", 405: f"That path does not take {request.method}."}
    code = error.name.lower().replace(" ", "_")
    return Problem(error.code or 400, code, details.get(error.code or 400, error.description or error.name))


def answer_problem(error: Exception) -> Response:
    problem = as_problem(error)
    # A page's download goes straight to the API.
    is_put_off = isinstance(problem, Busy) and request.accept_mimetypes.best == "text/html"
    is_page = is_put_off or not request.path.startswith("/api/")
    headers = problem.headers
    # Only a page's script sends that header.
    if (is_page or CSRF_HEADER in request.headers) and (reword := current_app.extensions.get("for_page")):
        problem = reword(problem)
    if is_page and (page := current_app.extensions.get("error_page")):
        response = current_app.make_response(page(problem))
        response.headers.update(headers)
        return response
    response = Response(
        msgspec.json.encode(problem.body), problem.status, headers, content_type="application/problem+json"
    )
    if problem.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response
