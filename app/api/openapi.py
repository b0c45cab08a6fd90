"""The OpenAPI 3.1 document, made by apispec from the declared routes and actions."""

import inspect
import re
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from app.api.acting_for import AS
from app.api.event_docs import event_schemas
from app.api.examples import ACTION_ID, example_of
from app.api.problem_docs import PROBLEMS, ProblemDetails, problem_response
from app.api.route import PREFIX, ROUTES, Route
from app.api.schema_fields import Constant, Either, Keyed, Tagged
from app.api.schemas import DESCRIPTIONS, Field, any_action, description_of, schema_for
from app.services.tokens import Role
from events.discovery import import_all
from events.fields import MAX_NAME
from rules.action import ACTIONS, Declaration, Who

DOCUMENT_PATH = PREFIX + "/openapi.json"
HEALTH_PATH = "/healthz"

_ABOUT = (
    "An unofficial fan tool for tracking campaigns of Infestation. Every action is stored as immutable "
    "events, from which any past state can be read, replayed, corrected or forked. Replies may gain fields, "
    "and requests optional ones."
)
_FIRST_SUBJECTS = ("campaigns", "play", "projections", "log", "branches", "corrections")
_PATH_EXAMPLES = {
    "campaign": "aerni",
    "branch": "main",
    "survivor": "vex",
    "battle": "docks",
    "mode": "kill-team",
    "action": ACTION_ID,
}
_ROLES = {Role.VIEWER: "any token", Role.PLAYER: "a player or a GM", Role.GM: "a GM", Role.OWNER: "the owner"}
_WHO = {Who.OWN: "a player, for their own", Who.TABLE: "a scribe of its battle", Who.ANY_PLAYER: "any player"}
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Makes a retry safe: it is answered as before. One key with two bodies is 422.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}
_IF_MATCH = {
    "name": "If-Match",
    "in": "header",
    "description": 'The head that was last seen, in quotes, such as "57", or an ETag from this branch.',
    "schema": {"type": "string"},
}
_IF_NONE_MATCH = {
    "name": "If-None-Match",
    "in": "header",
    "description": "The ETag of an earlier reply. If that reply still holds, the answer is 304.",
    "schema": {"type": "string"},
}
_ETAG = {"ETag": {"description": "Send it back as If-None-Match.", "schema": {"type": "string"}}}
_FILE = {"type": "string", "format": "binary"}
_AS = {
    "name": AS,
    "in": "query",
    "description": "With a GM's token: have exactly this player's rights and sight, and act in their name.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_NAME},
}
_REPLAYED = {
    "Idempotency-Replayed": {
        "description": "Sent with the stored reply to a repeat.",
        "schema": {"type": "string", "enum": ["true"]},
    }
}
_OPEN_ROUTES = (
    (HEALTH_PATH, "health", "Check that it is up.", {"status": "ok"}),
    (DOCUMENT_PATH, "openapi", "This document.", {"openapi": "3.1.0"}),
)


def document() -> dict[str, Any]:
    import_all("app.api.routes")
    plugin = MarshmallowPlugin()
    spec = APISpec(
        "Infestation Tracker", "1", openapi_version="3.1.0", plugins=[plugin], info={"description": _ABOUT}
    )
    converter: Any = plugin.converter
    converter.add_attribute_function(_own_fields)
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    spec.components.schema("Action", _one_of(converter, any_action()))
    for status in PROBLEMS:
        spec.components.response(
            f"Problem{status}", problem_response(status, schema_for(ProblemDetails, "reply"))
        )

    subjects = dict.fromkeys(_FIRST_SUBJECTS, "")
    for route in ROUTES:
        subject = route.handler.__module__.rpartition(".")[2].replace("_", " ")
        subjects[subject] = description_of(inspect.getmodule(route.handler)).partition("\n\n")[0]
        _add(spec, route.method, PREFIX + route.path, _operation(route, converter) | {"tags": [subject]})
    subjects["service"] = "What is open to all."
    for path, name, summary, example in _OPEN_ROUTES:
        _add(spec, "GET", path, _open_route(name, summary, example) | {"tags": ["service"]})
    built = spec.to_dict()
    schemas = built["components"]["schemas"]
    _describe_schemas(schemas)
    _add_reply_examples(built)
    schemas |= event_schemas()
    tags = [{"name": name, "description": about} for name, about in subjects.items()]
    return built | {"security": [{"token": []}], "tags": tags}


def _add(spec: APISpec, method: str, path: str, operation: dict[str, Any]) -> None:
    parameters = [
        {
            "name": name,
            "in": "path",
            "schema": {"type": "string", "minLength": 1},
            "description": f"The {name.removesuffix('_id')}'s id.",
            "example": _PATH_EXAMPLES.get(name, "19c3f0a7b2e4d8c1"),
        }
        for name in re.findall(r"<(\w+)>", path)
    ]
    spec.path(
        re.sub(r"<(\w+)>", r"{\1}", path), operations={method.lower(): operation}, parameters=parameters
    )


def _open_route(name: str, summary: str, example: dict[str, str]) -> dict[str, Any]:
    content = {"application/json": {"schema": {"type": "object"}, "example": example}}
    responses = {"200": {"description": "OK", "content": content}, "503": "Problem503"}
    return {"operationId": name, "summary": summary, "security": [], "responses": responses}


def _operation(route: Route, converter: Any) -> dict[str, Any]:
    summary, _, more = description_of(route.handler).partition("\n\n")
    parameters: list[dict[str, Any]] = [_KEY] * route.writes + [_IF_MATCH] * route.if_match
    parameters += [_IF_NONE_MATCH] * route.is_tagged + [_AS] * ("<campaign>" in route.path)
    if route.query:
        parameters.insert(0, {"in": "query", "schema": schema_for(route.query.kind, "query")})
    replies = (route.replies or {200: route.hints["return"]}) | ({304: None} if route.is_tagged else {})
    operation = {
        "operationId": route.handler.__name__,
        "summary": summary,
        "description": f"{more}\n\nFor {_ROLES[route.role]}.".strip(),
        "x-role": route.role.name.lower(),
        "parameters": parameters,
        "responses": {str(status): _reply(route, status, kind) for status, kind in replies.items()}
        | {str(status): f"Problem{status}" for status in _errors(route)},
    }
    if route.body:
        media = {"schema": converter.field2property(route.body.field)}
        if isinstance(route.body.field, Tagged) and route.example is None:
            media["examples"] = {
                name: {"value": kind.DECLARED.example} for name, kind in sorted(ACTIONS.items())
            }
        else:
            media["example"] = route.example
        operation["requestBody"] = {
            "required": not route.body_is_optional,
            "content": {"application/json": media},
        }
    elif route.upload:
        operation["requestBody"] = {
            "required": True,
            "content": {kind: _upload(kind, route) for kind in route.upload},
        }
    return operation


def _upload(media_type: str, route: Route) -> dict[str, Any]:
    if media_type == "multipart/form-data":
        return {"schema": {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}}
    return {"schema": _FILE} | ({"example": route.example} if route.example else {})


def _reply(route: Route, status: int, kind: Any) -> dict[str, Any]:
    reply: dict[str, Any] = {"description": HTTPStatus(status).phrase}
    if status == 200 and 201 in route.replies:
        reply["description"] = "A preview. Nothing was written."
    elif route.writes:
        reply["headers"] = _REPLAYED
    elif route.is_tagged:
        reply["headers"] = _ETAG
    if isinstance(kind, str | tuple):
        reply["content"] = _download([kind] if isinstance(kind, str) else kind)
    elif kind is not None:
        reply["content"] = {"application/json": {"schema": schema_for(kind, "reply")}}
    return reply


def _download(media_types: Sequence[str]) -> dict[str, Any]:
    schemas = {each: {"type": "string"} if each.startswith("text/") else _FILE for each in media_types}
    if _FILE in schemas.values():
        # A generator reads a reply as the first type that it knows, and knows no other one for bytes.
        schemas = {"application/octet-stream": _FILE} | schemas
    return {each: {"schema": schema} for each, schema in schemas.items()}


def _errors(route: Route) -> list[int]:
    # Any route can meet an unknown parameter, a busy database or an event from a newer release.
    statuses = {401, 409, 422, 503, *route.errors}
    for applies, more in (
        (route.role > Role.VIEWER or route.method != "GET" or "<campaign>" in route.path, [403]),
        ("<" in route.path, [404]),
        (route.body or route.upload, [400, 413]),
        (route.writes, [507]),
        (route.if_match and (route.body or route.upload), [429]),
        (route.if_match, [412]),
    ):
        statuses.update(more if applies else ())
    return sorted(statuses)


def _own_fields(converter: Any, field: Field, ret: dict[str, Any]) -> dict[str, Any]:
    """JSON Schema for the fields that apispec does not know."""
    described: dict[str, Any] = {key: field.metadata[key] for key in ("examples",) if key in field.metadata}
    null = [{"type": "null"}] * field.allow_none
    if isinstance(field, Constant):
        # With the default, a generated class fills it in.
        described |= {"const": field.value, "default": field.value}
    elif isinstance(field, Keyed):
        described |= {
            "type": ["object", "null"] if null else "object",
            "propertyNames": converter.field2property(field.keys),
            "additionalProperties": converter.field2property(field.values),
        }
        if described["propertyNames"].get("type") != "string":
            del described["propertyNames"]
        described |= {"maxProperties": field.most} if field.most else {}
    elif isinstance(field, Either):
        described["anyOf"] = [*map(converter.field2property, field.options), *null]
    elif isinstance(field, Tagged):
        one = (
            {"$ref": f"#/components/schemas/{field.component}"}
            if field.component
            else _one_of(converter, field)
        )
        described |= {"anyOf": [one, *null]} if null else one
    elif null and "enum" in ret:
        # With null among the values, a generator makes three classes of one choice.
        values = [each for each in ret.pop("enum") if each is not None]
        described["anyOf"] = [{"type": ret.pop("type")[0], "enum": values}, *null]
    return described


def _one_of(converter: Any, field: Tagged) -> dict[str, Any]:
    refs = {tag: converter.resolve_nested_schema(schema()) for tag, schema in field.schemas.items()}
    mapping = {tag: ref["$ref"] for tag, ref in refs.items()}
    return {"oneOf": list(refs.values()), "discriminator": {"propertyName": field.key, "mapping": mapping}}


def _describe_schemas(schemas: dict[str, Any]) -> None:
    # apispec leaves additionalProperties out of any schema that it is given a description for.
    for name, schema in schemas.items():
        if description := DESCRIPTIONS.get(name):
            schema["description"] = description
    for kind in ACTIONS.values():
        schema, declared = schemas[schema_for(kind, "request").__name__], kind.DECLARED
        schema["title"], schema["examples"] = f"{declared.type} action", [declared.example]
        schema["description"] = f"{description_of(kind)}\n\n{_terms(declared)}"


def _terms(declared: Declaration) -> str:
    who = "; ".join(["a GM", *(words for flag, words in _WHO.items() if flag in declared.who)])
    rolls = ", ".join(f"`{name}{'ID' * name.endswith(':')}`" for name in sorted(declared.rolls))
    modes = f" Modes: {', '.join(declared.modes)}." if declared.modes else ""
    return f"Who may: {who}. Rolls: {rolls or 'none'}.{modes}"


def _add_reply_examples(built: dict[str, Any]) -> None:
    operations = (
        each for path in built["paths"].values() for key, each in path.items() if key != "parameters"
    )
    for reply in (reply for operation in operations for reply in operation["responses"].values()):
        if (media := reply.get("content", {}).get("application/json")) and "example" not in media:
            media["example"] = example_of(media["schema"], built["components"]["schemas"])
