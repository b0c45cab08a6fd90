"""The public surface, and the ways in which a later one can break a program written for an earlier one."""

import re
from pathlib import Path

import click

from app.cli import main
from app.services.tokens import Role

ROOT = Path(__file__).parent.parent.parent
METHODS = ("get", "post", "put", "patch", "delete")
_LEAST = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_MOST = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_EXACT = ("pattern", "format", "multipleOf", "uniqueItems")
_INNER = ("items", "additionalProperties", "propertyNames")


def _source(*packages):
    files = (file for package in packages for file in (ROOT / package).rglob("*.py"))
    return "".join(file.read_text(encoding="utf-8") for file in files)


def error_codes():
    pattern = r'(?:\b[45]\d\d,\s+|StorageError\(\s*|\bcode(?:: str)? ?= ?)"([a-z_]+)"[,)]'
    return set(re.findall(pattern, _source("app", "events", "modes", "rules")))


def names():
    """What is public and is neither in the OpenAPI document nor a flag."""
    variables = re.findall(r'\b_(?:variable|path|switch)\("([A-Z_]+)"\)', _source("app"))
    return sorted(error_codes() | {f"INFESTATION_{name}" for name in variables})


def commands():
    """By command, each flag and argument, described in the words of a schema."""
    return {
        name: {flag: _described(param) for param in command.params for flag in param.opts}
        for name, command in sorted(main.commands.items())
    }


def _described(param):
    described = {
        "required": param.required,
        "repeats": param.multiple,
        "takes_value": not getattr(param, "is_flag", False),
        "enum": list(param.type.choices) if isinstance(param.type, click.Choice) else None,
        "minimum": getattr(param.type, "min", None),
        "maximum": getattr(param.type, "max", None),
        "default": param.default if type(param.default) in (int, str) else None,
    }
    return {word: value for word, value in described.items() if value is not None}


def command_breaks(old, new):
    for name, flags in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        for flag, now in new[name].items():
            if now["required"] and not flags.get(flag, {}).get("required"):
                yield f"{name} {flag} is newly required"
        for flag, was in flags.items():
            if (now := new[name].get(flag)) is None:
                yield f"{name} {flag} is gone"
                continue
            if was["repeats"] > now["repeats"] or was["takes_value"] != now["takes_value"]:
                yield f"{name} {flag} is given in another way"
            yield from (f"{name} {flag} is narrowed by {word}" for word in _narrowed(was, now))


class ApiBreaks(list):
    """A request must still be accepted, and a reply must still hold all that it did."""

    def __init__(self, old, new):
        self._documents, self._seen = (old, new), set()
        for path, item in old["paths"].items():
            for method in set(METHODS) & item.keys():
                if now := new["paths"].get(path, {}).get(method):
                    self._operation(f"{method} {path}", item[method], now)
                else:
                    self.append(f"{method} {path} is gone")
        for name in old["components"]["schemas"]:
            # An event type's name has a dot of its own, unlike the schemas of its parts.
            if name.startswith("event.") and name.count(".") > 1:
                self._event(name)

    def _event(self, name):
        old, new = (document["components"]["schemas"].get(name) for document in self._documents)
        if new:
            self._schema(name, old, new, sent=False)
        else:
            self.append(f"{name} is gone")

    def _operation(self, where, old, new):
        if new["operationId"] != old["operationId"]:
            self.append(f"{where} has another operationId")
        if _role(new) > _role(old):
            self.append(f"{where} needs a higher role")
        self._schema(where, _parameters(old), _parameters(new), sent=True)
        if new.get("requestBody", {}).get("required") and not old.get("requestBody", {}).get("required"):
            self.append(f"{where} newly needs a body")
        self._content(where, old.get("requestBody", {}), new.get("requestBody", {}), sent=True)
        for status, reply in old["responses"].items():
            if status in new["responses"]:
                self._content(
                    f"{where} {status}", *self._resolved(reply, new["responses"][status]), sent=False
                )
            elif status < "300":
                self.append(f"{where} no longer answers {status}")

    def _content(self, where, old, new, sent):
        for media_type, media in old.get("content", {}).items():
            offered = new.get("content", {})
            # A route that takes any bytes takes them under any name, but a form or JSON is parsed.
            is_file = sent and media["schema"].get("format") == "binary"
            if now := offered.get(media_type) or (is_file and offered.get("application/octet-stream")):
                self._schema(where, media["schema"], now["schema"], sent)
            else:
                self.append(f"{where} has lost {media_type}")

    def _resolved(self, *pair):
        for document, part in zip(self._documents, pair, strict=True):
            while "$ref" in part:
                _, _, section, name = part["$ref"].split("/")
                part = document["components"][section][name]
            yield part

    def _schema(self, where, old, new, sent):
        if "$ref" in old and "$ref" in new:
            if (key := (old["$ref"], new["$ref"], sent)) in self._seen:
                return
            self._seen.add(key)
        old, new = self._resolved(old, new)
        was, now = self._options(old, 0), self._options(new, 1)
        if "*" in now and sent:
            return
        if not sent and "*" not in was:
            self.extend(f"{where} may now be {kind}" for kind in now.keys() - was.keys() if "=" not in kind)
        for kind, option in was.items():
            if (other := now.get(kind, now.get("number") if kind == "integer" else None)) is not None:
                self._option(f"{where} {kind}" if "=" in kind else where, option, other, sent)
            elif sent:
                self.append(f"{where} no longer takes {kind}")

    def _options(self, schema, side):
        """A schema's alternatives, by JSON type or by tag."""
        if tags := schema.get("discriminator"):
            refs = {f"{tags['propertyName']}={tag}": {"$ref": ref} for tag, ref in tags["mapping"].items()}
            return {tag: self._lookup(ref, side) for tag, ref in refs.items()}
        if "anyOf" in schema:
            parts = (self._options(self._lookup(each, side), side) for each in schema["anyOf"])
            return {kind: option for part in parts for kind, option in part.items()}
        kinds = schema.get("type", "*")
        return {
            kind: {} if kind == "null" else schema for kind in ([kinds] if isinstance(kinds, str) else kinds)
        }

    def _lookup(self, schema, side):
        return list(self._resolved(*[schema if each == side else {} for each in (0, 1)]))[side]

    def _option(self, where, old, new, sent):
        old, new = _in_one_spelling(old), _in_one_spelling(new)
        if sent:
            self.extend(f"{where} is narrowed by {word}" for word in _narrowed(old, new))
        elif "enum" in new:
            self.extend(f"{where} is never {each}" for each in old.get("enum", ()) if each not in new["enum"])
        required = set(old.get("required", ())), set(new.get("required", ()))
        for name in required[1] - required[0] if sent else required[0] - required[1]:
            self.append(f"{where}.{name} is {'newly required' if sent else 'no longer always there'}")
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                self._schema(f"{where}.{name}", field, new["properties"][name], sent)
            else:
                self.append(f"{where}.{name} is gone")
        for word in _INNER:
            if isinstance(old.get(word), dict) and isinstance(new.get(word), dict):
                self._schema(f"{where}[]", old[word], new[word], sent)


def _in_one_spelling(schema):
    """Whether it may be null is told by its type."""
    values = [schema["const"]] if "const" in schema else schema.get("enum")
    same = {} if values is None else {"enum": [each for each in values if each is not None]}
    return schema | same | ({"default": schema["x-default"]} if "x-default" in schema else {})


def _role(operation):
    """A route that names none is open to all."""
    return Role[operation["x-role"].upper()] if "x-role" in operation else -1


def _parameters(operation):
    listed = operation.get("parameters", [])
    required = [each["name"] for each in listed if each.get("required")]
    return {
        "type": "object",
        "properties": {each["name"]: each["schema"] for each in listed},
        "required": required,
    }


def _narrowed(old, new):
    yield from (word for word in _LEAST if word in new and (word not in old or new[word] > old[word]))
    yield from (word for word in _MOST if word in new and (word not in old or new[word] < old[word]))
    yield from (word for word in _EXACT if word in new and new[word] != old.get(word))
    for word in _INNER:
        # Each may be a schema, or true for anything, or false for nothing.
        was, now = old.get(word, True), new.get(word, True)
        if (now is False and was is not False) or (was is True and now not in (True, {})):
            yield word
    if "enum" in new and not ("enum" in old and set(old["enum"]) <= set(new["enum"])):
        yield "enum"
    if "default" in old and new.get("default") != old["default"]:
        yield "default"
