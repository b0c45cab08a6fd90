"""Who plays: one row for each person, with their devices."""

import heapq
from dataclasses import dataclass
from itertools import islice

from flask import Response, redirect

from app.services import people, sessions
from app.services.tokens import Role, TokenRow
from app.web.page import BRANCH, Nav, Visit, page
from events.campaign.people import PartyRenamed, PlayerLeft, PlayerRenamed, PlayerReturned
from events.log.branches import MAIN
from events.log.stored import Logged
from projections.names import Named, followed, name_key, names_in, spelling
from projections.state.models import Survivor
from projections.story import tell

CHANGES_SHOWN = 5
_CHANGES = (PlayerRenamed, PlayerLeft, PlayerReturned, PartyRenamed)


@dataclass(frozen=True, kw_only=True)
class PersonRow:
    """`devices` holds when each signed in. A new one is invited with the newest of their `tokens`."""

    name: str
    tokens: list[TokenRow]
    devices: list[str]
    survivors: list[Survivor]
    has_left: bool


@page(
    BRANCH + "/players",
    Role.GM,
    nav=Nav("Players", "qr", 140, "The club", "Invite people with a QR code, and rename or merge them."),
)
def players(visit: Visit) -> Response:
    if visit.branch.id != MAIN:
        # Who is who is decided there.
        return redirect(visit.url("players", branch=MAIN))  # type: ignore[return-value]
    state, devices = visit.state, sessions.signed_in(visit.tracker, visit.campaign.key)
    rows = [
        PersonRow(
            name=name,
            tokens=person.tokens,
            devices=sorted(since for token in person.tokens for since in devices.get(token.id, ())),
            survivors=[each for each in state.living() if each.player == name],
            has_left=name in state.people.left,
        )
        for name, person in people.everyone(visit.tracker, visit.campaign.key, visit.names).items()
    ]
    found = (visit.reader.events(kind, backwards=True) for kind in _CHANGES)
    changes = islice(heapq.merge(*found, key=lambda each: -each.seq), CHANGES_SHOWN)
    return visit.render(
        "players.html",
        people=sorted(rows, key=lambda row: (row.has_left, name_key(row.name))),
        changes=[(each.envelope.action, tell(each.fact), _newcomer(visit, each, rows)) for each in changes],
    )


def _newcomer(visit: Visit, change: Logged, rows: list[PersonRow]) -> str | None:
    """Who else has taken the name that a rename gave up. Undoing it would make the two one."""
    kind: Named
    match change.event:
        case PlayerRenamed(player=old, to=new):
            kind, known = "player", [row.name for row in rows]
        case PartyRenamed(party=old, to=new):
            kind, known = "party", names_in(visit.state, "party")
        case _:
            return None
    holder = spelling(old, known)
    if holder and holder != followed(new, kind, visit.state, lambda: visit.reader.state_at(change.seq)):
        return holder
    return None
