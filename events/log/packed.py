"""Entries on their way to the log, encoded and compressed, so that a long redo holds little."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, starmap

import msgspec

from events.log.stored import Stored, Unchained, chained, enveloped, unchained
from events.records import Entry

EVENTS_IN_A_PACK = 1000
EVENTS_IN_A_PART = 500

_Encoded = list[tuple[str, list[Unchained]]]
_unpack = msgspec.msgpack.Decoder(_Encoded).decode


class PackedEntries:
    def __init__(self) -> None:
        self._packs: list[bytes] = []
        self._loose: _Encoded = []
        self._loose_events = 0

    def add(self, entry: Entry) -> None:
        self._loose.append((entry.id, _encoded(entry)))
        self._loose_events += len(entry.facts)
        if self._loose_events >= EVENTS_IN_A_PACK:
            self._packs.append(zlib.compress(msgspec.msgpack.encode(self._loose), 1))
            self._loose, self._loose_events = [], 0

    @property
    def is_long(self) -> bool:
        return bool(self._packs)

    def parts(
        self, head: int, previous: str, *, first: Iterable[Entry], revised: Iterable[Entry]
    ) -> Iterator[list[Stored]]:
        """The events that follow `head`, after those of `first`. One `revised` replaces that of its id.

        Each part ends with an entry.
        """
        part: list[Stored] = []
        instead = {entry.id: entry for entry in revised}
        packed = chain.from_iterable(_unpack(zlib.decompress(pack)) for pack in self._packs)
        for id, rows in chain(((each.id, _encoded(each)) for each in first), packed, self._loose):
            if len(part) >= EVENTS_IN_A_PART:
                yield part
                part = []
            for each in _encoded(instead[id]) if id in instead else rows:
                part.append(chained(each, head := head + 1, previous))
                previous = part[-1].hash
        if part:
            yield part


def _encoded(entry: Entry) -> list[Unchained]:
    return list(starmap(unchained, enveloped(entry)))
