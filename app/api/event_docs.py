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
        schemas[name] = schema | {"title": name, "properties": shown, "required": required}
    return {PREFIX + name: schema for name, schema in (schemas | parts).items()}
