"""What open connections may hold while the server waits on their clients, and for how long."""

import time
from asyncio import Transport
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from app.files.limits import MIB

PATIENCE = 60.0
MAX_UNSENT = 128 * MIB
# Room for the largest archive, and more.
MAX_SPOOLED = 1200 * MIB


@dataclass
class _Wait:
    unsent: bytes = b""
    spooled: int = 0
    since: float = field(default_factory=time.monotonic)


class Connections:
    """When anything runs short, the client that has kept the server waiting longest is dropped first."""

    def __init__(self, most: int) -> None:
        self._most = most
        # The longest wait is first.
        self._waits: dict[Transport, _Wait] = {}
        self.working: set[Transport] = set()

    def opened(self, transport: Transport) -> None:
        # Its first request may have come already.
        if transport not in self.working:
            self._waits.setdefault(transport, _Wait())
        if self._count() > self._most:
            self.sweep()
        if self._count() > self._most and self._waits:
            self._drop(next(iter(self._waits)))

    def moved(self, transport: Transport, *, unsent: bytes = b"", spooled: int = 0) -> None:
        """A client has done its part so far. It has yet to take `unsent`, or to finish what is `spooled`."""
        if transport.is_closing():
            # It is watched until its last bytes are out, but needs no room.
            self._waits.setdefault(transport, _Wait())
            return
        before = self._waits.pop(transport, None)
        self._waits[transport] = _Wait(unsent, spooled)
        if spooled or (unsent and not (before and before.unsent is unsent)):
            self._make_room(transport)

    @contextmanager
    def worked_for(self, transport: Transport) -> Iterator[None]:
        """Meanwhile it is the client that waits."""
        self._waits.pop(transport, None)
        self.working.add(transport)
        try:
            yield
        finally:
            self.working.remove(transport)
            self.moved(transport)

    def sweep(self) -> None:
        oldest = time.monotonic() - PATIENCE
        for transport, wait in list(self._waits.items()):
            if wait.since < oldest:
                self._drop(transport)
            elif transport.is_closing() and not transport.get_write_buffer_size():
                del self._waits[transport]

    def drop_all(self) -> None:
        for transport in [*self._waits, *self.working]:
            self._drop(transport)

    def _count(self) -> int:
        return len(self._waits) + len(self.working)

    def _make_room(self, spared: Transport) -> None:
        spooled, unsent, counted = 0, 0, set()
        for transport, wait in list(reversed(self._waits.items())):
            spooled += wait.spooled
            # Many may be sent one kept answer.
            unsent += 0 if id(wait.unsent) in counted else len(wait.unsent)
            counted.add(id(wait.unsent))
            is_over = (wait.spooled and spooled > MAX_SPOOLED) or (wait.unsent and unsent > MAX_UNSENT)
            if is_over and transport is not spared:
                self._drop(transport)

    def _drop(self, transport: Transport) -> None:
        self._waits.pop(transport, None)
        transport.abort()
