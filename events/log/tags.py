"""What an event can be found by."""

from collections.abc import Iterator

import msgspec

from events.records import Pool, Secret

SECRET = "x:"
"""On each event of an action that touches a secret."""


class _Record(msgspec.Struct, gc=False):
    spare: Pool = {}


class _Envelope(msgspec.Struct, gc=False):
    """Only the fields that give tags, since skipping the rest is far quicker than reading them."""

    action: str
    battle: str | None = None
    names: dict[str, msgspec.Raw] = {}
    record: _Record | None = None
    secret: Secret | None = None
    secrets: tuple[msgspec.Raw, ...] = ()


_read_envelope = msgspec.json.Decoder(_Envelope).decode


def of_type(name: str) -> str:
    return f"t:{name}"


def about(model: str) -> str:
    return f"s:{model}"


def in_battle(battle: str) -> str:
    return f"b:{battle}"


def of_secret(id: str) -> str:
    return f"x:{id}"


def opening(action: str) -> str:
    """On an action's first event."""
    return f"a:{action}"


def holding(origin: str) -> str:
    """On the first event of an action that holds unused dice of this infection."""
    return f"h:{origin}"


def tags_of(type: str, meta: bytes) -> Iterator[str]:
    """From a stored event's type and envelope."""
    yield of_type(type)
    try:
        envelope = _read_envelope(meta)
    except (msgspec.DecodeError, UnicodeDecodeError):
        # Play goes on past a damaged envelope, which no fold reads. `verify` names it.
        return
    yield from map(about, envelope.names)
    if envelope.secrets:
        yield SECRET
    if envelope.secret:
        yield of_secret(envelope.secret.id)
    if envelope.battle:
        yield in_battle(envelope.battle)
    if envelope.record:
        yield opening(envelope.action)
        if spare := envelope.record.spare:
            threads = (die.thread for dice in spare.values() for die in dice)
            yield from {holding(origin) for thread in threads if thread for origin in thread.origins}
