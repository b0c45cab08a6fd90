"""No other site may show a reply of ours in a frame, unless its view says so."""

from flask import Flask, Response, g

_NOBODY = "frame-ancestors 'none'"


def let_be_framed() -> None:
    """For the request in hand."""
    g.may_be_framed = True


def forbid_framing(app: Flask) -> None:
    @app.after_request
    def add_headers(response: Response) -> Response:
        if not g.get("may_be_framed"):
            response.headers["X-Frame-Options"] = "DENY"
            if _NOBODY not in (policy := response.headers.get("Content-Security-Policy", "")):
                response.headers["Content-Security-Policy"] = f"{policy}; {_NOBODY}" if policy else _NOBODY
        return response
