"""Records as CSV."""

from typing import Annotated

from flask import Response
from msgspec import Meta

from app.api.call import ApiCall
from app.api.paging import When, moment_of
from app.api.route import B, route
from app.api.uploads import download
from app.files.tables import MEDIA_TYPE, TABLES, Separator, as_csv
from app.services.tokens import Role


class CsvOptions(When, kw_only=True):
    separator: Annotated[
        Separator, Meta(description="Where the decimal mark is a comma, Excel expects a semicolon.")
    ] = "comma"


def _declare(table: str) -> None:
    def export(call: ApiCall, query: CsvOptions) -> Response:
        moment = moment_of(call, query)
        # Once the download has begun, a damaged log can no longer be answered with an error.
        _ = moment.state
        rows = TABLES[table](moment)
        return download(as_csv(rows, query.separator), MEDIA_TYPE, f"{call.campaign.id}-{table}.csv")

    export.__name__ = f"export_{table}"
    export.__doc__ = f"Download {table}.csv.\n\n{TABLES[table].__doc__}"
    route("GET", f"{B}/exports/{table}.csv", Role.VIEWER, replies={200: "text/csv"})(export)


for _table in TABLES:
    _declare(_table)
