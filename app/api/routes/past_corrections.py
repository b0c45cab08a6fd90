"""The corrections that have been made."""

from typing import Any

import msgspec

from app.api.call import ApiCall
from app.api.heavy import once
from app.api.paging import Order, Paged, pinned_seq
from app.api.route import B, route
from app.services import past_corrections
from app.services.past_corrections import PastCorrection
from app.services.tokens import Role
from rules.past.consequences import Changed, Skipped


class CorrectionFilter(Paged, kw_only=True):
    order: Order = "asc"


class CorrectionView(msgspec.Struct):
    """`changes` are as they were sent, or `adopted` names the branch. `text` tells the lists after it."""

    seq: int
    actor: str
    recorded_at: str
    reason: str
    rewound_to: int
    changes: list[dict[str, Any]]
    adopted: str | None
    text: str
    dropped: list[Changed]
    added: list[Changed]
    changed: list[Changed]
    skipped: list[Skipped]


class CorrectionList(msgspec.Struct):
    """A page ends early after a deep correction: go on until `next` is null."""

    items: list[CorrectionView]
    next: str | None


@route("GET", B + "/corrections", Role.VIEWER, errors=(429,))
def list_corrections(call: ApiCall, query: CorrectionFilter) -> CorrectionList:
    """List every correction and adoption ever made here, each with what it changed when it was made."""
    pin = pinned_seq(call, query)
    found, past = past_corrections.corrections(
        call.reader.as_of(pin), once, past=query.position, backwards=query.order == "desc", limit=query.limit
    )
    return CorrectionList([_view(each) for each in found], None if past is None else f"{pin}.{past}")


def _view(made: PastCorrection) -> CorrectionView:
    envelope, rewind, what = made.logged.envelope, made.rewind, made.what
    return CorrectionView(
        seq=made.logged.seq,
        actor=envelope.actor,
        recorded_at=envelope.recorded_at,
        reason=rewind.reason,
        rewound_to=rewind.to,
        changes=list(rewind.changes),
        adopted=rewind.adopted,
        text=" ".join(map(_told, made.lines)) or "Nothing in the story changed.",
        dropped=what.dropped,
        added=what.added,
        changed=what.changed,
        skipped=what.skipped,
    )


def _told(line: Changed | Skipped) -> str:
    if isinstance(line, Skipped):
        return f"Could no longer happen: {line.was}"
    if line.before and line.after:
        return f"Was: {line.before} Now: {line.after}"
    return f"Taken out: {line.before}" if line.before else f"Put in: {line.after}"
