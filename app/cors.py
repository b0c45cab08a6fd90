"""Letting pages on the sites that the owner lists call the API. They need a token: cookies are not let in."""

from collections.abc import Collection

from flask import Flask, Response, request

from app.api.route import PREFIX

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match",
    "Access-Control-Max-Age": "600",
}
_READABLE = "Content-Disposition, ETag, Idempotency-Replayed, Retry-After"


def allow_origins(app: Flask, origins: Collection[str]) -> None:
    def add_headers(response: Response) -> Response:
        if request.path.startswith(f"{PREFIX}/"):
            response.vary.add("Origin")
            if request.origin in origins:
                response.access_control_allow_origin = request.origin
                response.headers["Access-Control-Expose-Headers"] = _READABLE
                response.headers.update(_PREFLIGHT if request.method == "OPTIONS" else {})
        return response

    if origins:
        app.after_request(add_headers)
