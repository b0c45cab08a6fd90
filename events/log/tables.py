"""Plain tables, whose rows are read as structs and written by sqlite-utils."""

from contextlib import suppress
from typing import Generic, TypeVar

import msgspec
from sqlite_utils.db import NotFoundError

from events.log.database import Database, Row


class TableRow(msgspec.Struct, frozen=True, array_like=True):
    """Its fields name the columns that are read, which need not be all."""


R = TypeVar("R", bound=TableRow)


class PlainTable(Generic[R]):
    """The columns named in `json` are stored as JSON. A change joins the write under way, or is its own."""

    def __init__(self, name: str, row: type[R], json: tuple[str, ...] = ()) -> None:
        self._name, self._row, self._json = name, row, json
        # Every request reads rows, and sqlite-utils' rows_where takes three times as long at best.
        self._select = f"SELECT {', '.join(row.__struct_fields__)} FROM {name} WHERE "

    def where(self, db: Database, where: str = "1", *params: object) -> list[R]:
        """Oldest first. `where` is SQL, so whatever a user gave goes in `params`."""
        return list(map(self._read, db.rows(f"{self._select}{where} ORDER BY rowid", params)))

    def first(self, db: Database, where: str = "1", *params: object) -> R | None:
        rows = db.rows(f"{self._select}{where} ORDER BY rowid LIMIT 1", params)
        return self._read(rows[0]) if rows else None

    def add(self, db: Database, **columns: object) -> R:
        with db.write():
            key = db.table(self._name).insert(self._encoded(columns)).last_rowid
            return self.where(db, "rowid = ?", key)[0]

    def put(self, db: Database, **columns: object) -> None:
        """Add a row in place of any that it clashes with."""
        with db.write():
            db.table(self._name).insert(self._encoded(columns), replace=True)

    def update(self, db: Database, key: int, **columns: object) -> None:
        """A row that has been deleted since it was read stays deleted."""
        with db.write(), suppress(NotFoundError):
            db.table(self._name).update(key, self._encoded(columns))

    def delete(self, db: Database, where: str, *params: object) -> None:
        with db.write():
            db.table(self._name).delete_where(where, params)

    def _read(self, row: Row) -> R:
        if self._json:
            cells = zip(self._row.__struct_fields__, row, strict=True)
            row = tuple(msgspec.json.decode(cell) if name in self._json else cell for name, cell in cells)
        return msgspec.convert(row, self._row, strict=False)

    def _encoded(self, row: dict[str, object]) -> dict[str, object]:
        return row | {name: msgspec.json.encode(row[name]).decode() for name in self._json if name in row}
