"""Records as CSV."""

from typing import Annotated

from flask import Response
from msgspec import Meta

from app.api.call import ApiCall
from app.api.heavy import once
from app.api.paging import When, moment_of
from app.api.route import B, route
from app.api.uploads import download
from app.files.tables import MEDIA_TYPE, TABLES, Separator, csv_file
from app.services.tokens import Role
from events.fields import Slug
from rules.campaign.seasons import SeasonAsked


class CsvOptions(When, kw_only=True):
    separator: Annotated[
        Separator, Meta(description="Where the decimal mark is a comma, Excel expects a semicolon.")
    ] = "comma"


class StandingsCsvOptions(CsvOptions, kw_only=True):
    season: SeasonAsked = None


class LedgerCsvOptions(CsvOptions, kw_only=True):
    counter: Slug | None = None
    survivor: Slug | None = None
    party: Annotated[str, Meta(max_length=200)] = ""


_OPTIONS = {"standings": StandingsCsvOptions, "ledger": LedgerCsvOptions}


def _declare(table: str) -> None:
    def export(call: ApiCall, query: CsvOptions) -> Response:
        own = (name for name in query.__struct_fields__ if name not in CsvOptions.__struct_fields__)
        filters = {name: value for name in own if (value := getattr(query, name))}
        content = once(csv_file, moment_of(call, query), table, query.separator, **filters)
        name = f"{table}-season-{filters['season']}" if "season" in filters else table
        return download(content, MEDIA_TYPE, f"{call.campaign.id}-{name}.csv")

    export.__annotations__["query"] = _OPTIONS.get(table, CsvOptions)
    export.__name__ = f"export_{table}"
    export.__doc__ = f"Download {table}.csv.\n\n{TABLES[table].__doc__}"
    route("GET", f"{B}/exports/{table}.csv", Role.VIEWER, replies={200: "text/csv"}, errors=(429,))(export)


for _table in TABLES:
    _declare(_table)
