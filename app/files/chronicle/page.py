"""A chronicle as one HTML file that loads nothing else."""

import base64
import hashlib
from functools import cache
from importlib.resources import files

import jinja2
import msgspec

from app.files.chronicle.story import Chronicle
from app.markdown import markdown_html

MEDIA_TYPE = "text/html; charset=utf-8"


@cache
def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


@cache
def _template() -> jinja2.Template:
    settings = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    settings.filters["markdown"] = markdown_html
    return settings.from_string(_source("chronicle.html"))


@cache
def policy() -> str:
    """A content security policy that lets in the page's own script and style, and nothing else."""
    script, style = (
        base64.b64encode(hashlib.sha256(_source(name).encode()).digest()).decode()
        for name in ("replay.js", "chronicle.css")
    )
    return (
        f"default-src 'none'; script-src 'sha256-{script}'; style-src 'sha256-{style}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


def headers() -> dict[str, str]:
    return {
        "Content-Security-Policy": f"{policy()}; frame-ancestors 'none'",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }


def as_html(chronicle: Chronicle) -> str:
    # With no < in it, no name can close the script element that holds it.
    frames = msgspec.json.encode(chronicle.frames).decode().replace("<", "\\u003c")
    script, style = _source("replay.js"), _source("chronicle.css")
    return _template().render(chronicle=chronicle, frames=frames, script=script, style=style, policy=policy())
