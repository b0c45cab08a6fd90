"""How much a roster or a sheet may hold, and the ways in which one is refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from app.problems import Problem

MIB = 1024 * 1024
MAX_FILE = 48 * MIB
MAX_UNPACKED = 48 * MIB
MAX_SHEET = 16 * MIB
MAX_ZIP_MEMBERS = 1000
MAX_ELEMENTS = 500_000
MAX_NESTING = 100
MAX_ROWS = 50_000
MAX_TABLES = 1000
MAX_COLUMNS = 256


def unreadable(detail: str, **where: Any) -> Problem:
    return Problem(422, "bad_file", detail, errors={"file": [detail]}, **where)


def too_large(detail: str) -> Problem:
    return Problem(413, "too_large", detail)


def no_room(error: OSError) -> Problem:
    # Where no folder takes a file, the error lists their paths.
    why = "no folder takes one" if isinstance(error, FileNotFoundError) else error.strerror
    return Problem(
        507, "disk_full", f"A temporary file cannot be written ({why}). Free some space and try again."
    )


@contextmanager
def temporary_files() -> Iterator[None]:
    """Around work that touches no other file."""
    try:
        yield
    except OSError as error:
        raise no_room(error) from error


def too_deep() -> Problem:
    return unreadable(f"The file is nested more than {MAX_NESTING} deep, which no roster is.")


def shown(text: str) -> str:
    """Some of a file's text, short enough for a message."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:40]}…"'


def too_many_tables() -> Problem:
    return too_large(f"The worksheet has more than the limit of {MAX_TABLES:,} tables.")
