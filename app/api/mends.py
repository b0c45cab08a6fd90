"""A preview's mends, which come as JSON text because the request's body is the file."""

import msgspec

from app.api.reading import Reader, parse_json
from app.files.mends import Mends
from app.problems import Problem, invalid


class _Mending(msgspec.Struct):
    """Puts the parameter's name at the start of each error's path."""

    mends: Mends


_reader = Reader(_Mending, "request")


def mends_in(text: str | None) -> Mends:
    try:
        given = parse_json((text or "{}").encode(errors="surrogateescape"))
    except Problem as problem:
        raise invalid("mends", problem.detail.replace("The body is", "The mends are")) from None
    mends: Mends = _reader.read({"mends": given}).mends
    return mends
