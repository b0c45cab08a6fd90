"""A battle's write-ups, as they stand after any that were mended or withdrawn."""

from collections.abc import Iterable

from app.services.branch_reader import BranchReader
from app.services.name_book import NameBook
from events.log.stored import Logged
from events.write_ups import BattleWrittenUp, WriteUpMended, WriteUpWithdrawn
from projections.views.write_ups import WriteUp


def write_ups_among(reader: BranchReader, events: Iterable[Logged]) -> list[WriteUp]:
    found: dict[str, WriteUp] = {}
    names = NameBook(reader.state, reader.seq, reader.state_at)
    for each in events:
        match each.event:
            case BattleWrittenUp(write_up=id, text=text, pictures=pictures):
                actor = each.envelope.actor
                author = names.now(actor, each.seq) if names.was_changed(actor) else actor
                found[id] = WriteUp(id, author, each.envelope.recorded_at, text, pictures)
            case WriteUpMended(write_up=id, text=text, pictures=pictures) if id in found:
                found[id].text, found[id].pictures = text, pictures
            case WriteUpWithdrawn(write_up=id):
                found.pop(id, None)
    return list(found.values())


def write_ups(reader: BranchReader, battle: str) -> list[WriteUp]:
    """Without reading the battle's other events, since its console asks after every tap."""
    if not (events := list(reader.events(BattleWrittenUp, battle=battle))):
        return []
    # No change comes before its write-up, and nothing after a withdrawal counts.
    for kind in (WriteUpMended, WriteUpWithdrawn):
        events += reader.events(kind, battle=battle)
    return write_ups_among(reader, events)
