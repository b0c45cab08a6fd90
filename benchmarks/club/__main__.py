"""python -m benchmarks.club"""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import click

from app.jobs.snapshots import Snapshots
from app.services.tracker import Tracker
from benchmarks.club import everyday, the_past
from benchmarks.club.games import play_years

YEARS = (1, 10)


@click.command()
@click.option("--keep", type=click.Path(path_type=Path), help="A folder to keep the two clubs in, for reuse.")
@click.option("--only", type=click.Choice(["pages", "actions", "past"]))
def main(keep: Path | None, only: str | None) -> None:
    """Print a Markdown table of a club's first year against its tenth."""
    with tempfile.TemporaryDirectory() as folder:
        clubs = [_club(keep or Path(folder), years) for years in YEARS]
        print("| | one year | ten years | ratio |\n|---|---|---|---|")
        parts = {"pages": everyday.pages, "actions": everyday.actions, "past": the_past.run}
        for name, measure in parts.items():
            if only in (None, name):
                measure([Path(shutil.copy(each, Path(folder) / f"{name}-{each.name}")) for each in clubs])


def _club(folder: Path, years: int) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    if not (path := folder / f"club{years}.db").exists():
        play_years(path, years)
    # Its snapshots are those that a server's jobs would keep, with today's code.
    with closing(Tracker(path)) as tracker:
        for _ in Snapshots(tracker).run():
            pass
    return path


if __name__ == "__main__":
    main()
