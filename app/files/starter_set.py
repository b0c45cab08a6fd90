"""The starter set: counters, items and tables of our own writing, and no part of the published rules."""

from importlib.resources import files

import msgspec

from events.records import Request


def starter_set() -> Request:
    """As the `house_rules` of a rules.set."""
    return msgspec.json.decode((files("app.files") / "starter_set.json").read_bytes(), type=Request)


def with_starter_set(house_rules: Request) -> Request:
    """A new campaign's own rules are laid over the set, as a later rules.set would lay them."""
    whole = starter_set()
    for rule in ("counters", "items", "tables"):
        for id, change in house_rules.get(rule, {}).items():
            if change is None and id in whole[rule]:
                del whole[rule][id]
            else:
                whole[rule][id] = None if change is None else whole[rule].get(id, {}) | change
    whole["after_battle"] = house_rules.get("after_battle") or whole["after_battle"]
    return house_rules | whole
