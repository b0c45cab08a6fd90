"""Every change of a counter, read from the log as a bank statement."""

import heapq
from collections.abc import Iterator

import msgspec

from app.services.branch_reader import BranchReader
from events.campaign.counters import CounterChanged, MidnightPassed
from events.campaign.people import PartyRenamed
from events.log.stored import Logged
from projections.names import names_in, spelling

# More lines than any midnight has, so that a seq and a line make one number.
_LINES = 1_000_000


class LedgerLine(msgspec.Struct):
    """`keeper` is the survivor's or the party's name at the time, and `party` the name that it has now.

    `short` is what could not be paid. A `nightly` line is a midnight's yield or upkeep.
    """

    seq: int
    line: int
    clock: int
    action: str
    counter: str
    name: str
    survivor: str | None
    party: str | None
    keeper: str
    by: int
    balance: int
    short: int
    cause: str
    nightly: bool

    @property
    def position(self) -> int:
        return self.seq * _LINES + self.line


def ledger(
    reader: BranchReader,
    *,
    counter: str | None = None,
    survivor: str | None = None,
    party: str | None = None,
    past: int = 0,
    backwards: bool = False,
) -> Iterator[LedgerLine]:
    """The lines beyond a `position` or, with 0, all. They are read only as they are asked for."""
    party = party and (spelling(party, names_in(reader.state, "party")) or party)
    renames = list(reader.events(PartyRenamed))
    after, until = (0, past // _LINES or None) if backwards else (max(0, past // _LINES - 1), None)
    streams = (
        reader.events(kind, about=survivor, after=after, until=until, backwards=backwards)
        for kind in (CounterChanged, MidnightPassed)
    )
    for logged in heapq.merge(*streams, key=lambda each: each.seq, reverse=backwards):
        for line in _lines(logged, renames)[:: -1 if backwards else 1]:
            beyond = not past or (line.position < past if backwards else line.position > past)
            wanted = counter in (None, line.counter) and survivor in (None, line.survivor)
            if beyond and wanted and party in (None, line.party):
                yield line


def _lines(logged: Logged, renames: list[Logged]) -> list[LedgerLine]:
    event, envelope = logged.event, logged.envelope
    assert isinstance(event, CounterChanged | MidnightPassed)
    return [
        LedgerLine(
            seq=logged.seq,
            line=index,
            clock=logged.clock,
            action=envelope.action,
            counter=each.counter,
            name=each.name,
            survivor=each.survivor,
            party=_called_now(each.party, logged.seq, renames),
            keeper=each.party or envelope.names[each.survivor or ""],
            by=each.by,
            balance=each.balance,
            short=each.short,
            cause=each.reason,
            nightly=isinstance(event, MidnightPassed),
        )
        for index, each in enumerate(event.changes if isinstance(event, MidnightPassed) else [event])
    ]


def _called_now(party: str | None, seq: int, renames: list[Logged]) -> str | None:
    for each in renames:
        if each.seq > seq and isinstance(rename := each.event, PartyRenamed) and rename.party == party:
            party = rename.to
    return party
