"""python -m benchmarks.speed"""

import os
import platform
import sqlite3
import tempfile
from pathlib import Path

import click

from benchmarks.speed import against_age, against_peer, deepest_redo, over_http


@click.command()
@click.option("--scale", default=1.0, help="A share of the full sizes, for a quick look.")
@click.option("--only", type=click.Choice(["peer", "redo", "age"]), help="One part; age takes in HTTP.")
def main(scale: float, only: str | None) -> None:
    """Print a Markdown table of medians, each with the least and the most of its rounds."""
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores\n")
    print("| work | ours | against | result |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        if only in (None, "peer"):
            against_peer.run(Path(folder), scale)
        if only in (None, "redo"):
            deepest_redo.run(Path(folder), scale)
        if only in (None, "age"):
            against_age.run(Path(folder), scale)
            over_http.run(Path(folder), scale)


main()
