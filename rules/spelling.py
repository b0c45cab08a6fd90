"""A request's players, parties and items, put in the spellings that the campaign already has."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from msgspec import inspect

from events.records import Request
from projections.names import Named, names_in, spelling
from projections.state.campaign import Campaign
from rules.action import ACTIONS
from rules.mode import MODES


class Speller:
    """Reads one request. A name that is new is spelt throughout as it was first met."""

    def __init__(self, campaign: Campaign, request: Request, invited: Callable[[], Sequence[str]]) -> None:
        self.mode = MODES.get(request.get("mode", ""))
        self._campaign, self._invited = campaign, invited
        self._known: dict[Named, list[str]] = {}

    def spell(self, name: str, kinds: Sequence[Named]) -> str:
        if found := spelling(name, [each for kind in kinds for each in self._of(kind)]):
            return found
        name = ("player" in kinds and spelling(name, self._invited())) or name
        self._of(kinds[0]).append(name)
        return name

    def _of(self, kind: Named) -> list[str]:
        if kind not in self._known:
            self._known[kind] = names_in(self._campaign, kind)
        return self._known[kind]


Respell = Callable[[Any, Speller], Any]


def respelt(request: Request, campaign: Campaign, invited: Callable[[], Sequence[str]] = tuple) -> Request:
    """The fields that are to be read in another spelling. `invited` are players who only have a token."""
    kind = ACTIONS.get(request["type"])
    if (respell := kind and _for_struct(kind)) is None:
        return {}
    spelt = respell(request, Speller(campaign, request, invited))
    return {field: value for field, value in spelt.items() if value != request[field]}


@cache
def _for_struct(struct: type) -> Respell | None:
    return _for_type(inspect.type_info(struct))


def _for_type(kind: inspect.Type) -> Respell | None:
    """None where no name can be inside, as in most actions. A value of another shape is left as it is."""
    match kind:
        case inspect.Metadata(extra={"names": kinds}):
            return lambda name, speller: speller.spell(name, kinds) if isinstance(name, str) else name
        case inspect.Metadata(extra={"options_of": _}):
            return _options
        case inspect.Metadata():
            return _for_type(kind.type)
        case inspect.UnionType():
            return next(filter(None, map(_for_type, kind.types)), None)
        case inspect.CollectionType() if item := _for_type(kind.item_type):
            return lambda held, speller: (
                [item(each, speller) for each in held] if type(held) is list else held
            )
        case inspect.DictType():
            return _for_dict(_for_type(kind.key_type), _for_type(kind.value_type))
        case inspect.StructType():
            return _for_fields(
                {each.encode_name: how for each in kind.fields if (how := _for_type(each.type))}
            )
    return None


def _for_fields(fields: dict[str, Respell]) -> Respell | None:
    def respell(held: Any, speller: Speller) -> Any:
        if not isinstance(held, dict):
            return held
        return held | {name: how(held[name], speller) for name, how in fields.items() if name in held}

    return respell if fields else None


def _for_dict(keys: Respell | None, values: Respell | None) -> Respell | None:
    def respell(held: Any, speller: Speller) -> Any:
        if not isinstance(held, dict):
            return held
        spelt: dict[str, Any] = {}
        for key, value in held.items():
            key, value = keys(key, speller) if keys else key, values(value, speller) if values else value
            # Points under two spellings of one name all count.
            spelt[key] = spelt[key] + value if key in spelt and isinstance(value, int) else value
        return spelt

    return respell if keys or values else None


def _options(held: Any, speller: Speller) -> Any:
    respell = _for_struct(speller.mode.options) if speller.mode else None
    return respell(held, speller) if respell else held
