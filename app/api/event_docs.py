"""Each event type's `data`, as the OpenAPI document describes it."""

from typing import Any

import msgspec

from app.api.log_views import HIDDEN_FIELDS
from events.base import EVENT_TYPES

PREFIX = "event."


def event_schemas() -> dict[str, Any]:
    """`event.TYPE` for each type, with the schemas of their parts. No request is checked by these."""
    types = sorted(EVENT_TYPES)
    refs, parts = msgspec.json.schema_components(
        [EVENT_TYPES[name] for name in types], ref_template=f"#/components/schemas/{PREFIX}{{name}}"
    )
    schemas, written = {}, msgspec.json.encode(parts)
    for name, ref in zip(types, refs, strict=True):
        part = ref["$ref"].rpartition(PREFIX)[2]
        # One event may also be a part of another.
        schema = parts[part] if msgspec.json.encode(ref["$ref"]) in written else parts.pop(part)
        shown = {key: field for key, field in schema["properties"].items() if key not in HIDDEN_FIELDS}
        # An event is shown with its defaults filled in, though its parts are not.
        unset = {
            each.name for each in msgspec.structs.fields(EVENT_TYPES[name]) if each.default is msgspec.UNSET
        }
        required = [key for key in shown if key not in unset]
        schemas[name] = schema | {"title": f"{name} event", "properties": shown, "required": required}
    # Generators name a class after its title, and a reply's schema may have the same name as a part.
    schemas |= {name: part | {"title": f"{name} part"} for name, part in parts.items()}
    return {PREFIX + name: _for_generators(schema) for name, schema in schemas.items()}


def _for_generators(schema: Any) -> Any:
    """The same, with no `default`, which they take for always there, and with each tuple as a list."""
    if isinstance(schema, list):
        return [_for_generators(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    plain: dict[str, Any] = {}
    for word, value in schema.items():
        if word == "properties":
            plain[word] = {name: _for_generators(field) for name, field in value.items()}
        elif word == "default":
            plain["x-default"] = value
        else:
            plain[word] = _for_generators(value)
    if members := plain.pop("prefixItems", None):
        plain["items"] = members[0] if members.count(members[0]) == len(members) else {"anyOf": members}
    return plain
