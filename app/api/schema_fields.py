"""Fields that marshmallow lacks, or that it reads more loosely than JSON means them."""

from collections.abc import Mapping, Sequence
from typing import Any

import marshmallow as mm
from marshmallow import fields, validate

from rules.pace import ON_STEP


class Constant(fields.String):
    """The key that tells which of several objects this is."""

    def __init__(self, value: str) -> None:
        # apispec would describe a bare Equal as an enum, for which generators make a class.
        super().__init__(required=True, validate=lambda given: validate.Equal(value)(given))
        self.value = value


class Flag(fields.Boolean):
    """true or false, and not 1 or "yes"."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Number(fields.Float):
    """A number, and not a string that spells one. A whole one stays as it was given."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> float:
        if not isinstance(value, int | float):
            raise self.make_error("invalid")
        super()._deserialize(value, *args, **kwargs)
        return value


class Items(fields.List[Any]):
    """A list whose length is checked before its items, so that a huge one is refused at once."""

    def __init__(self, item: fields.Field[Any], least: int | None, most: int | None) -> None:
        super().__init__(item, validate=[validate.Length(least, most)] if least or most else [])
        self._most = most

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list) and self._most and len(value) > self._most:
            raise mm.ValidationError(f"The limit is {self._most} items, and there are {len(value)}.")
        return super()._deserialize(value, *args, **kwargs)


class Keyed(fields.Field[dict[Any, Any]]):
    """An object with free keys, whose errors are named by key alone."""

    def __init__(self, keys: fields.Field[Any], values: fields.Field[Any], most: int | None) -> None:
        super().__init__()
        self.keys, self.values, self.most = keys, values, most

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dict[Any, Any]:
        if not isinstance(value, dict):
            raise mm.ValidationError("Give an object.")
        if self.most and len(value) > self.most:
            raise mm.ValidationError(f"The limit is {self.most} keys, and there are {len(value)}.")
        table, errors = {}, {}
        for key, held in value.items():
            try:
                table[self.keys.deserialize(key)] = self.values.deserialize(held)
            except mm.ValidationError as error:
                errors[key] = error.messages
        if errors:
            raise mm.ValidationError(errors)
        return table


class Either(fields.Field[Any]):
    """One of several fields that take different JSON types."""

    def __init__(self, options: Sequence[fields.Field[Any]]) -> None:
        super().__init__()
        self.options = options

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        fitting = (each for each in self.options if isinstance(value, _json_type(each)))
        return next(fitting, self.options[0]).deserialize(value)


class Tagged(fields.Field[Any]):
    """One of several objects, told apart by one key. With a `component` name it is described once."""

    def __init__(
        self, key: str, schemas: Mapping[str, type[mm.Schema]], component: str | None = None
    ) -> None:
        super().__init__()
        self.key, self.schemas, self.component = key, schemas, component
        self._loaders: dict[str, mm.Schema] = {}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not isinstance(value, dict):
            raise mm.ValidationError("Give an object.")
        if not isinstance(tag := value.get(self.key), str) or tag not in self.schemas:
            raise mm.ValidationError({self.key: [f"Give one of: {', '.join(self.schemas)}."]})
        # A thousand actions take longer to check than many a tap takes in all.
        ON_STEP.get()()
        if tag not in self._loaders:
            self._loaders[tag] = self.schemas[tag]()
        return self._loaders[tag].load(value)


def _json_type(field: fields.Field[Any]) -> type | tuple[type, ...]:
    if isinstance(field, fields.String):
        return str
    if isinstance(field, fields.Number):
        return (int, float)
    if isinstance(field, fields.Boolean):
        return bool
    return list if isinstance(field, fields.List) else dict
