"""marshmallow schemas made from the structs that declare requests and replies."""

import inspect
import re
from collections.abc import Callable
from datetime import date, datetime
from functools import cache
from typing import Any, Literal

import marshmallow as mm
import msgspec
import msgspec.inspect as mi
from marshmallow import fields, validate

from app.api.schema_fields import Constant, Either, Flag, Items, Keyed, Number, Tagged
from rules.action import ACTIONS, Action

Use = Literal["request", "query", "reply"]
Field = fields.Field[Any]

_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:[0-5]\d)")
_names: dict[str, tuple[type, Use]] = {}
DESCRIPTIONS: dict[str, str] = {}


@cache
def schema_for(struct: type, use: Use) -> type[mm.Schema]:
    """A schema fills in no defaults: a request keeps only what was given."""
    info = mi.type_info(struct)
    assert isinstance(info, mi.StructType)
    declared: dict[str, Field] = {}
    if issubclass(struct, Action):
        declared["type"] = Constant(struct.DECLARED.type)
    elif info.tag_field:
        declared[info.tag_field] = Constant(str(info.tag))
    for each in info.fields:
        # msgspec reports a field that may be UNSET as optional, with no default.
        unset = each.default is each.default_factory is msgspec.NODEFAULT
        sparse = use != "reply" or info.cls.__struct_config__.omit_defaults or unset
        field = declared[each.encode_name] = field_for(each.type, use)
        field.required = each.required or not sparse
        if use != "reply" and isinstance(each.default, str | int) and each.default != "":
            # Generators take a body's field with a `default` to be one that is always sent.
            field.metadata = {**field.metadata, "default" if use == "query" else "x-default": each.default}
    schema = mm.Schema.from_dict(declared, name=_name_of(struct, use))
    meta = type("Meta", (), {"unknown": mm.INCLUDE if use == "reply" else mm.RAISE, "register": False})
    DESCRIPTIONS[schema.__name__] = description_of(struct)
    return type(schema.__name__, (schema,), {"Meta": meta})


def description_of(thing: object) -> str:
    return inspect.cleandoc(thing.__doc__ or "")


def field_for(kind: mi.Type, use: Use) -> Field:
    extra: dict[str, Any] = {}
    described: dict[str, Any] = {}
    if isinstance(kind, mi.Metadata):
        extra, described, kind = kind.extra or {}, kind.extra_json_schema or {}, kind.type
    field = _plain_field(kind, use, extra)
    shown = {name: extra[key] for key, name in (("format", "format"), ("refers", "x-refers")) if key in extra}
    field.metadata = {**field.metadata, **described, **shown}
    if "check" in extra:
        field.validators.append(_checked_by(extra["check"]))
    if extra.get("format") == "date":
        field.validators.append(_checked_by(_iso_date))
    elif extra.get("format") == "date-time":
        field.validators.append(_checked_by(_iso_moment))
    return field


def _plain_field(kind: mi.Type, use: Use, extra: dict[str, Any]) -> Field:
    if extra.get("action") and use == "request":
        return any_action()
    if "shape" in extra:
        return fields.Nested(schema_for(extra["shape"], use))
    match kind:
        case mi.BoolType():
            return fields.Boolean() if use == "query" else Flag()
        case mi.IntType():
            return fields.Integer(strict=use != "query", validate=_range(kind))
        case mi.FloatType():
            return fields.Float(validate=_range(kind)) if use == "query" else Number(validate=_range(kind))
        case mi.StrType():
            return _string(kind, extra.get("hint", "That is not in the right form."))
        case mi.LiteralType():
            plain = fields.String if isinstance(kind.values[0], str) else fields.Integer
            return plain(validate=validate.OneOf(kind.values))
        case mi.ListType() | mi.VarTupleType():
            return Items(field_for(kind.item_type, use), kind.min_length, kind.max_length)
        case mi.DictType():
            return Keyed(field_for(kind.key_type, use), field_for(kind.value_type, use), kind.max_length)
        case mi.StructType():
            return fields.Nested(schema_for(kind.cls, use))
        case mi.UnionType():
            return _union(kind, use)
        case mi.AnyType():
            return fields.Raw(allow_none=True)
    raise TypeError(f"The API cannot describe {kind}.")


def any_action() -> Tagged:
    return Tagged(
        "type", {name: schema_for(kind, "request") for name, kind in sorted(ACTIONS.items())}, "Action"
    )


def _union(kind: mi.UnionType, use: Use) -> Field:
    options = [each for each in kind.types if not isinstance(each, mi.NoneType)]
    structs = [each for each in options if isinstance(each, mi.StructType)]
    field: Field
    if len(options) == 1:
        field = field_for(options[0], use)
    elif len(structs) == len(options):
        field = Tagged(
            str(structs[0].tag_field), {str(each.tag): schema_for(each.cls, use) for each in structs}
        )
    else:
        field = Either([field_for(each, use) for each in options])
    # A parameter is left out by leaving it out.
    field.allow_none = kind.includes_none and use != "query"
    return field


def _string(kind: mi.StrType, hint: str) -> Field:
    checks: list[Callable[[Any], Any]] = []
    if kind.min_length or kind.max_length:
        checks.append(validate.Length(kind.min_length, kind.max_length))
    if not kind.pattern:
        return fields.String(validate=checks)
    pattern = re.compile(kind.pattern)

    def matches(text: str) -> None:
        # fullmatch, since $ would let a trailing newline through. Text that is too long is refused for that.
        if len(text) <= (kind.max_length or len(text)) and not pattern.fullmatch(text):
            raise mm.ValidationError(hint)

    return fields.String(validate=[*checks, matches], metadata={"pattern": kind.pattern})


def _range(kind: mi.IntType | mi.FloatType) -> list[validate.Range]:
    return [] if kind.ge is None and kind.le is None else [validate.Range(kind.ge, kind.le)]


def _checked_by(check: Callable[[Any], object]) -> Callable[[Any], None]:
    def validator(value: object) -> None:
        try:
            check(value)
        except ValueError as error:
            raise mm.ValidationError(str(error)) from None

    return validator


def _iso_date(text: str) -> None:
    try:
        valid = date.fromisoformat(text).isoformat() == text
    except ValueError:
        valid = False
    if not valid:
        raise ValueError("Give a date such as 2026-03-01.")


def _iso_moment(text: str) -> None:
    """The years are those that every system can put in its own zone."""
    try:
        valid = _MOMENT.fullmatch(text) and 1971 <= datetime.fromisoformat(text).year <= 2999
    except ValueError:
        valid = False
    if not valid:
        raise ValueError("Give a real date and time with its zone, such as 2026-03-05T19:00:00+01:00.")


def _name_of(struct: type, use: Use) -> str:
    """A name for the OpenAPI document, which has one namespace for all schemas."""
    name = struct.__name__ + {"request": "Request", "query": "Query", "reply": ""}[use]
    if _names.setdefault(name, (struct, use)) != (struct, use):
        raise TypeError(f"{struct} and {_names[name][0]} would share the schema name {name}.")
    return name
