"""A request's players, parties and items, put in the spellings that the campaign already has."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from events.records import Request
from projections.names import Named, followed, names_in, spelling
from projections.state.campaign import Campaign
from rules.action import ACTIONS
from rules.mode import MODES, Mode

Spell = Callable[[str, Sequence[Named]], str]


class Speller(NamedTuple):
    """`mode` is the game whose options the request may hold."""

    spell: Spell
    mode: Mode | None


Respell = Callable[[Any, Speller], Any]


def respelt(request: Request, campaign: Campaign, invited: Callable[[], Sequence[str]] = tuple) -> Request:
    """The fields that are to be read in another spelling. `invited` are players who only have a token."""
    known: dict[Named, list[str]] = {}

    def spell(name: str, kinds: Sequence[Named]) -> str:
        known.update({kind: names_in(campaign, kind) for kind in kinds if kind not in known})
        if found := spelling(name, [each for kind in kinds for each in known[kind]]):
            return found
        name = ("player" in kinds and spelling(name, invited())) or name
        # A name that is new is spelt throughout the request as it was first met.
        known[kinds[0]].append(name)
        return name

    return _changed(request, spell)


def following_renames(request: Request, now: Campaign, then: Campaign) -> Request:
    """A request that was written `then`, with the names that its players and parties have `now`."""

    def spell(name: str, kinds: Sequence[Named]) -> str:
        kind = next((each for each in kinds if spelling(name, names_in(then, each))), kinds[-1])
        return followed(name, kind, now, lambda: then)

    return request | _changed(request, spell)


def _changed(request: Request, spell: Spell) -> Request:
    kind = ACTIONS.get(request["type"])
    if (respell := _for_struct(kind) if kind else None) is None:
        return {}
    spelt = respell(request, Speller(spell, MODES.get(request.get("mode", ""))))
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
