"""A preview's mends and layout, which come as JSON text because the request's body is the file."""

from typing import Annotated

import msgspec
from msgspec import Meta

from app.api.reading import Reader, parse_json
from app.files.mends import Mends
from app.files.sheets.layout import SheetLayout
from app.problems import Problem, invalid

MendsText = Annotated[
    Annotated[str, Meta(max_length=250_000)] | None,
    Meta(
        description="What to put right, as JSON, by the preview's ids: "
        '{"models": {ID: {name, profile, weapons}}, "weapons": {ID: {name, figures}}}.'
    ),
]
LayoutText = Annotated[
    Annotated[str, Meta(max_length=50_000)] | None,
    Meta(
        description="How to read a sheet, as JSON, from the choices in the preview's `sheet`: "
        '{"table": ID, "across": false, "headed": true, "columns": {NAME: FIELD}}.'
    ),
]


class _Settled(msgspec.Struct):
    """Puts the parameter's name at the start of each error's path."""

    mends: Mends = Mends()
    layout: SheetLayout = SheetLayout()


_reader = Reader(_Settled, "request")


def _read(name: str, text: str | None, subject: str) -> _Settled:
    try:
        given = parse_json((text or "{}").encode(errors="surrogateescape"))
    except Problem as problem:
        raise invalid(name, problem.detail.replace("The body is", subject)) from None
    read: _Settled = _reader.read({name: given})
    return read


def mends_in(text: str | None) -> Mends:
    return _read("mends", text, "The mends are").mends


def layout_in(text: str | None) -> SheetLayout:
    return _read("layout", text, "The layout is").layout
