"""An event as the log holds it, and its place in the hash chain."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator

import msgspec

from events.base import Event, NewerRelease, Value, decode, encode
from events.log.errors import DamagedEvent
from events.records import REQUEST_VERSION, ActionRecord, Entry, Fact, Roll, Secret, secrets_of

NO_HASH = "0" * 64
START = 1
"""The seq of a campaign's first event, which belongs to no action."""


class Envelope(Value, frozen=True):
    """An entry's first event also has its `size` in events and, unless it is a rewind, its `record`.

    `secret` is the one that the event belongs to, and `secrets` are its entry's. With those comes a
    `salt`, so that no guess at what is hidden can be tried against a hash.
    """

    action: str
    actor: str
    recorded_at: str
    battle: str | None = None
    names: dict[str, str] = {}
    rolls: tuple[Roll, ...] = ()
    redo_of: int | None = None
    size: int = 0
    record: ActionRecord | None = None
    groups: tuple[str, ...] = ()
    approved_by: str | None = None
    secret: Secret | None = None
    secrets: tuple[Secret, ...] = ()
    salt: str = ""


_read_envelope = msgspec.json.Decoder(Envelope).decode


class Stored(msgspec.Struct, frozen=True, gc=False):
    """A row of the log. `data` and `meta` stay as the text that was hashed."""

    seq: int
    type: str
    version: int
    clock: int
    data: str
    meta: str
    hash: str = ""

    @property
    def json(self) -> str:
        """The stored JSON, which covers every column but the hash."""
        return (
            f'{{"seq":{self.seq},"type":"{self.type}","version":{self.version},"clock":{self.clock},'
            f'"data":{self.data},"meta":{self.meta}}}'
        )

    def hash_after(self, previous: str) -> str:
        return hashlib.sha256((previous + self.json).encode()).hexdigest()

    def read(self) -> "Logged":
        try:
            event, envelope = decode(self.type, self.version, self.data), _read_envelope(self.meta)
        except msgspec.DecodeError as error:
            raise DamagedEvent(self.seq, error) from None
        if envelope.record and envelope.record.version > REQUEST_VERSION:
            raise NewerRelease(f"The action at event {self.seq} is from a newer release. Upgrade to open it.")
        return Logged(self.seq, self.clock, event, envelope, self.hash)


class Logged(msgspec.Struct, frozen=True, gc=False):
    """An event read back from the log. A reveal has `carried` the events that it makes public."""

    seq: int
    clock: int
    event: Event
    envelope: Envelope
    hash: str
    carried: tuple["Logged", ...] = ()

    @property
    def fact(self) -> Fact:
        envelope = self.envelope
        return Fact(self.event, self.clock, envelope.names, envelope.rolls, envelope.groups, envelope.secret)


Unchained = tuple[str, int, int, str, str]
"""A row without its seq and its hash."""


def chain(entries: Iterable[Entry], head: int, previous: str) -> Iterator[tuple[Stored, Logged]]:
    """Number and hash entries as the events that follow `head`."""
    for entry in entries:
        for fact, envelope in enveloped(entry):
            row = chained(unchained(fact, envelope), head := head + 1, previous)
            previous = row.hash
            yield row, Logged(head, fact.clock, fact.event, envelope, previous)


def enveloped(entry: Entry) -> Iterator[tuple[Fact, Envelope]]:
    touched = secrets_of(entry)
    for index, fact in enumerate(entry.facts):
        envelope = Envelope(
            action=entry.id,
            actor=entry.actor,
            recorded_at=entry.recorded_at,
            battle=entry.battle,
            names=fact.names,
            rolls=fact.rolls,
            redo_of=entry.redo_of[index] if entry.redo_of else None,
            size=0 if index else len(entry.facts),
            record=None if index else entry.record,
            groups=fact.groups,
            approved_by=entry.approved_by,
            secret=fact.secret,
            secrets=touched,
            salt=secrets.token_hex(16) if touched else "",
        )
        yield fact, envelope


def unchained(fact: Fact, envelope: Envelope) -> Unchained:
    return fact.event.TYPE, fact.event.VERSION, fact.clock, encode(fact.event), encode(envelope)


def chained(row: Unchained, seq: int, previous: str) -> Stored:
    return Stored(seq, *row, Stored(seq, *row).hash_after(previous))


def entries_of(events: Iterable[Logged]) -> Iterator[Entry]:
    """Gather events, from an entry's first, into whole entries."""
    held: list[Logged] = []
    for event in events:
        held.append(event)
        first = held[0].envelope
        if len(held) == first.size:
            facts = tuple([each.fact for each in held])
            redo_of = tuple([each.envelope.redo_of for each in held if each.envelope.redo_of])
            yield Entry(
                id=first.action,
                actor=first.actor,
                recorded_at=first.recorded_at,
                facts=facts,
                record=first.record,
                battle=first.battle,
                redo_of=redo_of,
                first_seq=held[0].seq,
                approved_by=first.approved_by,
                secrets=first.secrets,
            )
            held = []
