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


def policy_for(**sources: str) -> str:
    """A content security policy that lets in a file's own `script` or `style`, and nothing else."""
    own = (
        f"{kind}-src 'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'; "
        for kind, text in sources.items()
    )
    return f"default-src 'none'; {''.join(own)}img-src data:; base-uri 'none'; form-action 'none'"


@cache
def policy() -> str:
    return policy_for(script=_source("replay.js"), style=_source("chronicle.css"))


def headers(files_policy: str = "") -> dict[str, str]:
    """For a chronicle, unless another file's policy is given."""
    return {
        "Content-Security-Policy": f"{files_policy or policy()}; frame-ancestors 'none'",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }


def as_html(chronicle: Chronicle) -> str:
    # With no < in it, no name can close the script element that holds it.
    frames = msgspec.json.encode(chronicle.frames).decode().replace("<", "\\u003c")
    script, style = _source("replay.js"), _source("chronicle.css")
    return _template().render(chronicle=chronicle, frames=frames, script=script, style=style, policy=policy())
