"""From a request's bytes and query string to checked values."""

import codecs
import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import marshmallow as mm
import msgspec
import msgspec.inspect as mi

from app.api.schemas import Field, Use, field_for
from app.problems import Malformed, Problem, invalid

MAX_BODY = 2 * 1024 * 1024
MAX_DEPTH = 20
MAX_ERRORS = 50


def parse_json(body: bytes) -> Any:
    try:
        # Bytes that are not UTF-8 become lone surrogates, which are refused below by field.
        text = body.removeprefix(codecs.BOM_UTF8).decode("utf-8", "surrogateescape")
        value = _decoder.decode(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Problem(400, "not_json", f"The body is not JSON: {error}.") from None
    _check_text(value, ())
    return value


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON value")


_decoder = json.JSONDecoder(parse_constant=_no_constant)


def _too_deep() -> Problem:
    return invalid("body", f"The body is nested more than {MAX_DEPTH} deep.")


def _check_text(value: object, path: tuple[object, ...]) -> None:
    if isinstance(value, str):
        if not value.isascii() and any("\ud800" <= letter <= "\udfff" for letter in value):
            raise invalid(".".join(map(str, path)) or "body", "That text is not valid Unicode. Send UTF-8.")
    elif isinstance(value, dict | list):
        if len(path) >= MAX_DEPTH:
            raise _too_deep()
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_text(key, path)
            _check_text(inner, (*path, key))


class Reader:
    """Checks JSON against a declared type with marshmallow, and gives it as that type."""

    def __init__(self, kind: Any, use: Use) -> None:
        self.kind = kind
        self._use = use

    @cached_property
    def field(self) -> Field:
        return field_for(mi.type_info(self.kind), self._use)

    @cached_property
    def empty(self) -> Any:
        """What `{}` reads as, or None if something is required. It is shared, so never change it."""
        try:
            return self.read({})
        except Problem:
            return None

    def read(self, value: Any) -> Any:
        try:
            return msgspec.convert(self.field.deserialize(value), self.kind)
        except mm.ValidationError as error:
            errors = dict(_flattened(error.messages, ""))
        except msgspec.ValidationError as error:
            errors = {"body": [f"{error}."]}
        raise Malformed(dict(list(errors.items())[:MAX_ERRORS]))


def _flattened(messages: Any, path: str) -> Iterator[tuple[str, list[str]]]:
    if not isinstance(messages, dict):
        yield path or "body", [str(message) for message in messages]
        return
    for key, inner in messages.items():
        step = "" if key == "_schema" else str(key)[:100]
        yield from _flattened(inner, ".".join(filter(None, (path, step))))
