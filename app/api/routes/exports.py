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
from rules.campaign.seasons import SeasonAsked


class CsvOptions(When, kw_only=True):
    separator: Annotated[
        Separator, Meta(description="Where the decimal mark is a comma, Excel expects a semicolon.")
    ] = "comma"


class StandingsCsvOptions(CsvOptions, kw_only=True):
    season: SeasonAsked = None


def _declare(table: str) -> None:
    def export(call: ApiCall, query: CsvOptions) -> Response:
        season = getattr(query, "season", None)
        content = once(csv_file, moment_of(call, query), table, query.separator, season)
        name = f"{table}-season-{season}" if season else table
        return download(content, MEDIA_TYPE, f"{call.campaign.id}-{name}.csv")

    if table == "standings":
        export.__annotations__["query"] = StandingsCsvOptions
    export.__name__ = f"export_{table}"
    export.__doc__ = f"Download {table}.csv.\n\n{TABLES[table].__doc__}"
    route("GET", f"{B}/exports/{table}.csv", Role.VIEWER, replies={200: "text/csv"}, errors=(429,))(export)


for _table in TABLES:
    _declare(_table)
