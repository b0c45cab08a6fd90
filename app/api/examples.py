"""Example values for the OpenAPI document, made to fit each schema."""

from typing import Any

from rules.action import ACTIONS

ACTION_ID = "19c3f0a7b2e4d8c1f5a90"
_BY_NAME: dict[str, Any] = {
    **dict.fromkeys(("id", "survivor", "carrier", "was", "who", "subjects", "survivors", "winners"), "vex"),
    **dict.fromkeys(("action", "actions", "forced"), ACTION_ID),
    **dict.fromkeys(("seq", "head", "first_seq", "last_seq", "base", "forked_at", "from_seq"), 41),
    **dict.fromkeys(("clock", "at", "since", "started_at", "infected_at"), 600),
    **dict.fromkeys(("recorded_at", "created_at"), "2026-03-01T19:42:10Z"),
    **dict.fromkeys(("ws", "bs", "s", "t", "i"), 3),
    **dict.fromkeys(("player", "scribes", "owner"), "Ann"),
    **dict.fromkeys(("weapon", "weapons"), "autogun"),
    **dict.fromkeys(("text", "after"), "Vex is bitten."),
    **dict.fromkeys(("sides", "faces"), 6),
    "actor": "gm",
    "battle": "docks",
    "before": "Orla is bitten.",
    "chance_of_turning": "1/2",
    "hash": "5f1c" * 16,
    "ld": 7,
    "mode": "infestation",
    "name": "Vex",
    "necrotic_at": 6360,
    "need": 4,
    "next_test_at": 660,
    "parent": "main",
    "party": "Dockers",
    "path": "/survivors/vex/status",
    "played_on": "2026-03-01",
    "reason": "Vex is not infected.",
    "request": ACTIONS["survivor.bite"].DECLARED.example,
}
_BY_SCHEMA: dict[str, dict[str, Any]] = {
    "BattleRecord": {"id": "docks", "name": "The docks", "result": "victory"},
    "BranchMade": {"id": "lucky-vex"},
    "BranchView": {"id": "lucky-vex"},
    "CampaignSummary": {"id": "aerni", "name": "The fall of Aerni Prime"},
    "CampaignView": {"id": "aerni", "name": "The fall of Aerni Prime"},
    "Difference": {"a": "turned", "b": "alive"},
    "EventView": {"type": "survivor.bitten", "data": {"survivor": "vex", "next_test_at": 660}},
    "IssuedToken": {"id": "19c3f0a7b2e4d8c1", "token": "shown-only-once", "role": "player", "name": "Ann"},
    "OpenBattle": {"id": "docks", "name": "The docks"},
    "Roll": {"name": "to_hit:mob"},
    "TokenView": {"id": "19c3f0a7b2e4d8c1", "role": "player", "name": "Ann"},
    "WeaponView": {"type": "autogun"},
}
_BY_TYPE = {"string": "", "integer": 1, "number": 1, "boolean": False}
# Lists and tables that lie under more schemas than this are shown empty, to keep an example short.
_DEEPEST = 6


def example_of(schema: dict[str, Any], components: dict[str, Any], name: str = "", depth: int = 0) -> Any:
    """`name` is the field that the schema describes."""
    if "$ref" in schema:
        title = schema["$ref"].rpartition("/")[2]
        made = example_of(components[title], components, name, depth + 1)
        return made | _BY_SCHEMA.get(title, {}) if isinstance(made, dict) else made
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return example_of(options[0], components, name, depth)
    if "const" in schema:
        return schema["const"]
    if given := schema.get("enum") or schema.get("examples"):
        return given[0]
    kinds = schema.get("type", "null")
    kinds = [kinds] if isinstance(kinds, str) else kinds
    if "properties" in schema:
        wanted = schema.get("required", ())
        return {key: example_of(schema["properties"][key], components, key, depth) for key in wanted}
    if kinds[0] == "array":
        item = example_of(schema["items"], components, name, depth) if depth < _DEEPEST else None
        return [item] * schema.get("minItems", int(item not in (None, "")))
    if kinds[0] == "object":
        return _mapping(schema, components, name, depth)
    known, plain = _BY_NAME.get(name), _BY_TYPE.get(kinds[0])
    if type(known) is type(plain):
        return known
    return None if "null" in kinds else schema.get("minimum", plain)


def _mapping(schema: dict[str, Any], components: dict[str, Any], name: str, depth: int) -> Any:
    if isinstance(known := _BY_NAME.get(name), dict):
        return known
    values = schema.get("additionalProperties") or {}
    keys = schema.get("propertyNames", {}).get("enum") or ([known] if isinstance(known, str) else [])
    return {key: example_of(values, components, "", depth) for key in keys if depth < _DEEPEST}
