"""A state as what has changed since an earlier one, its base. The two then share all the rest in memory."""

import zlib
from functools import partial
from itertools import compress, filterfalse, islice, takewhile
from operator import contains, is_not
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.msgpack import encode
from msgspec.structs import asdict

from projections.state.parts import revive_part

T = TypeVar("T", bound=msgspec.Struct)

# No zlib stream, and so no whole snapshot, begins with it.
_MARK = b"+"


class StatePatch(NamedTuple):
    """`base` is a seq. `changed` has the fields that differ, but of a dict only the entries that do.

    `gone` has, for each such dict, the keys to take out first.
    """

    base: int
    gone: dict[str, list[str]]
    changed: dict[str, msgspec.Raw]


_decoder = msgspec.msgpack.Decoder(StatePatch)


def write_patch(state: T, base: T, base_seq: int) -> bytes:
    gone: dict[str, list[str]] = {}
    changed: dict[str, Any] = {}
    for field, now in asdict(state).items():
        was = getattr(base, field)
        if isinstance(now, dict):
            gone[field], changed[field] = _entries(now, was)
        elif not is_same(now, was):
            changed[field] = now
    return _MARK + zlib.compress(encode((base_seq, gone, changed)))


def read_patch(snapshot: bytes) -> StatePatch | None:
    """None for a whole snapshot, and for one that is damaged."""
    try:
        return _decoder.decode(zlib.decompress(snapshot[1:])) if snapshot[:1] == _MARK else None
    except (zlib.error, msgspec.DecodeError):
        return None


def apply_patch(draft: T, patch: StatePatch) -> T | None:
    """Change a draft of the base. None where the patch does not fit it."""
    try:
        changed = msgspec.msgpack.decode(encode(patch.changed), type=type(draft), dec_hook=revive_part)
        for field in patch.changed:
            if field not in patch.gone:
                setattr(draft, field, getattr(changed, field))
                continue
            held = getattr(draft, field)
            for key in patch.gone[field]:
                del held[key]
            for key, value in getattr(changed, field).items():
                held[key] = value
    except (msgspec.DecodeError, TypeError, KeyError):
        return None
    return draft


def _entries(now: dict[str, Any], was: dict[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """The keys that go and the entries that come. One that has lost its place in the order does both."""
    # Each search goes on from where the last ended, so this stops at the first key that is new or has moved.
    later: Any = iter(was)
    kept = list(takewhile(partial(contains, later), now))
    replaced = compress(kept, map(is_not, now.values(), map(was.get, kept)))
    come = {key: now[key] for key in replaced if not is_same(now[key], was[key])}
    come.update(islice(now.items(), len(kept), None))
    return list(filterfalse(set(kept).__contains__, was)), come


def is_same(one: object, other: object) -> bool:
    """Equal dicts may differ in their order, which rules can see."""
    return one is other or encode(one) == encode(other)
