"""sqlite-utils works inside our transactions, and never ends one."""

import sqlite3
from contextlib import closing

import pytest

from events.log.database import Database
from events.log.errors import StorageError
from events.log.tables import PlainTable, TableRow


class Poster(TableRow, frozen=True):
    key: int
    title: str
    shown: bool
    size: tuple[int, int] | None


POSTERS = PlainTable("posters", Poster, json=("size",))
FIRST = Poster(1, "null", True, (4, 3))

CHANGES = {
    "add": lambda db: POSTERS.add(db, title="Docks", shown=False, size=None),
    "put": lambda db: POSTERS.put(db, key=1, title="Docks", shown=False, size=None),
    "update": lambda db: POSTERS.update(db, 1, size=None),
    "delete": lambda db: POSTERS.delete(db, "key = ?", 1),
}


@pytest.fixture
def db(tmp_path):
    with closing(Database(tmp_path / "club.db")) as db:
        with db.write():
            db.execute("CREATE TABLE posters (key INTEGER PRIMARY KEY, title, shown, size NOT NULL)")
        POSTERS.add(db, title="null", shown=True, size=(4, 3))
        yield db


def committed(db):
    with closing(sqlite3.connect(db.path)) as other:
        return other.execute("SELECT * FROM posters").fetchall()


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_inside_a_write_neither_commits_early_nor_survives_a_rollback(db, change):
    before = committed(db)
    with pytest.raises(ZeroDivisionError), db.write():
        change(db)
        assert POSTERS.where(db) != [FIRST]
        assert committed(db) == before
        raise ZeroDivisionError
    assert POSTERS.where(db) == [FIRST]


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_on_its_own_is_one_immediate_transaction(db, change):
    before, said = committed(db), []
    db._writer.set_trace_callback(said.append)
    change(db)
    assert [sql for sql in said if sql.startswith(("BEGIN", "COMMIT"))] == ["BEGIN IMMEDIATE", "COMMIT"]
    assert committed(db) != before


def test_an_update_leaves_a_deleted_row_deleted(db):
    POSTERS.delete(db, "key = ?", 1)
    POSTERS.update(db, 1, title="Docks")
    assert POSTERS.first(db) is None


def test_only_a_migration_makes_a_table(db):
    with pytest.raises(StorageError, match="no such table"):
        PlainTable("pitcures", Poster).add(db, title="Docks")
