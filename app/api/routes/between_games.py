"""The rolls that are owed and the ledger, at the head or at any earlier event or minute."""

from typing import Annotated

import msgspec
from msgspec import UNSET, Meta, UnsetType

from app.api.call import ApiCall
from app.api.paging import Order, PagedWhen, moment_of, page, slice_of
from app.api.route import B, route
from app.services.ledger import LedgerLine, ledger
from app.services.tokens import Role
from events.fields import Slug


class OwedView(msgspec.Struct):
    """It has a `survivor` or a `party`. `name` is the table's, and a roll may name the `debt`."""

    table: str
    name: str
    debt: str
    reason: str
    survivor: str | UnsetType = UNSET
    party: str | UnsetType = UNSET


class OwedList(msgspec.Struct):
    items: list[OwedView]
    next: str | None


class LedgerFilter(PagedWhen, kw_only=True):
    counter: Slug | None = None
    survivor: Slug | None = None
    party: Annotated[str, Meta(max_length=200)] = ""
    order: Order = "asc"


class LedgerList(msgspec.Struct):
    items: list[LedgerLine]
    next: str | None


@route("GET", B + "/owed", Role.VIEWER)
def list_owed(call: ApiCall, query: PagedWhen) -> OwedList:
    """List the rolls that are owed on the club's tables, oldest first."""
    moment = moment_of(call, query)
    found, cursor = slice_of(moment.state.owed, query, moment.seq)
    views = [
        OwedView(each.table, each.name, each.debt, each.reason, each.survivor or UNSET, each.party or UNSET)
        for each in found
    ]
    return OwedList(views, cursor)


@route("GET", B + "/ledger", Role.VIEWER)
def list_ledger(call: ApiCall, query: LedgerFilter) -> LedgerList:
    """List each change of a counter, with its cause and the balance after it."""
    moment = moment_of(call, query)
    lines = ledger(
        moment,
        counter=query.counter,
        survivor=query.survivor,
        party=query.party or None,
        past=query.position,
        backwards=query.order == "desc",
    )
    return LedgerList(*page(lines, query, lambda line: line.position, moment.seq))
