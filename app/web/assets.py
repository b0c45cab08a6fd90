"""Styles, scripts and icons. Their address changes with their content, so a phone fetches each once."""

import hashlib
from functools import cache
from pathlib import Path

from flask import Response, abort, request

# Windows takes media types from its registry, where .js is often text/plain, and modules then fail.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FOLDER = Path(__file__).parent / "static"


@cache
def _assets() -> dict[str, bytes]:
    found = (path for path in sorted(_FOLDER.rglob("*")) if path.suffix in _TYPES)
    return {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in found}


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_assets().values())).hexdigest()[:10]


def source(name: str) -> str:
    """For a page that is one file."""
    return _assets()[name].decode()


def asset(name: str) -> str:
    return f"{request.script_root}/static/{_version()}/{name}"


def serve_asset(version: str, name: str) -> Response:
    if name not in _assets():
        abort(404)
    response = Response(_assets()[name], mimetype=_TYPES[Path(name).suffix])
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if version == _version() else "no-cache"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
