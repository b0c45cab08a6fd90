"""The ledger, as a bank statement."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from flask import Response

from app.services.ledger import LedgerLine, ledger
from app.web.page import BRANCH, Nav, Visit, page

ROWS_A_PAGE = 50
MOST_READ = 3000


@dataclass
class StatementRow:
    """One change, or a run of midnights on one account. Its `lines` are newest first."""

    lines: list[LedgerLine] = field(default_factory=list)

    @property
    def paid_in(self) -> int:
        return sum(each.by for each in self.lines if each.by > 0)

    @property
    def paid_out(self) -> int:
        return -sum(each.by for each in self.lines if each.by < 0)

    @property
    def nights(self) -> int:
        return len({each.seq for each in self.lines})

    @property
    def causes(self) -> list[str]:
        return list(dict.fromkeys(each.cause for each in reversed(self.lines)))


@page(
    BRANCH + "/ledger",
    nav=Nav(
        "Ledger",
        "box",
        102,
        "The campaign",
        "What came in and what went out, and why.",
        wanted=lambda visit: bool(visit.state.house_rules.counters),
    ),
)
def statement(visit: Visit) -> Response:
    args = visit.request.args
    asked = {name: args[name] for name in ("counter", "survivor", "party") if args.get(name)}
    lines = ledger(
        visit.reader,
        counter=asked.get("counter"),
        survivor=asked.get("survivor"),
        party=asked.get("party"),
        past=visit.number("past") or 0,
        backwards=True,
    )
    rows, past = _rows(lines)
    chosen = visit.state.survivors.get(asked.get("survivor", ""))
    return visit.render(
        "ledger.html",
        asked=asked,
        rows=rows,
        openings=[] if past else _openings(rows),
        past=past,
        filters={
            "party": {name: name for name in visit.state.parties},
            "survivor": {each.id: each.name for each in (*visit.state.living(), chosen) if each},
            "counter": {id: rule.name for id, rule in visit.state.house_rules.counters.items() if rule},
        },
    )


def _openings(rows: Iterable[StatementRow]) -> list[LedgerLine]:
    """The first line of each account that did not begin empty."""
    firsts = {(each.survivor, each.party, each.counter): each for row in rows for each in row.lines}
    return [each for each in firsts.values() if each.balance != each.by]


def _rows(lines: Iterable[LedgerLine]) -> tuple[list[StatementRow], int | None]:
    """A page of rows and, if there are more, the position of its last line."""
    rows: list[StatementRow] = []
    run: dict[tuple[str | None, str | None, str], StatementRow] = {}
    past = None
    for read, line in enumerate(islice(lines, MOST_READ + 1)):
        account = line.survivor, line.party, line.counter
        if not line.nightly:
            run.clear()
        row = run.get(account)
        # A run that has begun is not cut short for want of room.
        if read == MOST_READ or (len(rows) >= ROWS_A_PAGE and not run):
            return rows, past
        if row is None:
            rows.append(row := StatementRow())
        if line.nightly:
            run[account] = row
        row.lines.append(line)
        past = line.position
    return rows, None
