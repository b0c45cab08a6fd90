"""python -m benchmarks.files: a roster in, and an archive out and in, each at two sizes."""

import multiprocessing
import os
import platform
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

import click

from app.files.archives.importing import staged
from app.files.archives.writing import Archive
from app.files.reading import read_list
from app.services import branches, campaigns, imports
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from benchmarks.speed.season import grow

MODELS, EVENTS, ROUNDS = 500, 100_000, 5
STATLINE = {"WS": 4, "BS": 4, "S": 4, "T": 4, "W": 1, "I": 4, "A": 1, "LD": 8, "Save": "3+"}
GUN = {"Range": "24", "Strength": 4, "AP": 5, "Type": "Rapid Fire"}


def _selection(type: str, name: str, figures: Mapping[str, object], inner: str = "") -> str:
    """With ids as long as a real file's."""
    id = 'id="0a1b-2c3d-4e5f-6a7b::8c9d-0e1f-2a3b-4c5d" typeId="6e7f-8a9b-0c1d-2e3f"'
    values = "".join(f'<characteristic name="{k}" {id}>{v}</characteristic>' for k, v in figures.items())
    return (
        f'<selection {id} name="{name}" number="1" type="{type}"><profiles><profile {id} name="{name}">'
        f"<characteristics>{values}</characteristics></profile></profiles><selections>{inner}</selections>"
        f'<costs><cost name="pts" {id} value="5.0"/></costs></selection>'
    )


def _roster(models: int) -> bytes:
    """Squads of ten, each model written out with three weapons, one of them not in the armoury."""
    weapons = "".join(_selection("upgrade", name, GUN) for name in ("Boltgun", "Bolt pistol", "Arc rifle"))
    squad = _selection("unit", "Squad", {}, _selection("model", "Trooper", STATLINE, weapons) * 10)
    force = f"<force><selections>{squad * (models // 10)}</selections></force>"
    return f'<roster name="Host"><forces>{force}</forces></roster>'.encode()


def _import_roster(tracker: Tracker, data: bytes, models: int) -> float:
    branch = branches.find(tracker, campaigns.create(tracker, OWNER, None, "Club", {}))
    start = time.perf_counter()
    done = imports.import_list(tracker, OWNER, branch, read_list(data), imports.ImportChoices())
    assert len(done.survivors) == models
    return time.perf_counter() - start


def _rosters(folder: Path, models: int) -> None:
    """The sizes take turns, so that a machine whose speed drifts slows both alike."""
    rosters = {count: _roster(count) for count in (models, 10 * models)}
    seconds: dict[int, list[float]] = {count: [] for count in rosters}
    with closing(Tracker(folder / "rosters.db")) as tracker:
        for _ in range(ROUNDS):
            for count, data in rosters.items():
                seconds[count].append(_import_roster(tracker, data, count))
    for count, data in rosters.items():
        _row(f"import a roster of {count:,} models", len(data), statistics.median(seconds[count]), count)


def _export(stem: Path) -> None:
    with closing(Tracker(stem.with_suffix(".db"))) as tracker, stem.with_suffix(".jsonl").open("wb") as file:
        file.writelines(Archive(tracker, campaigns.find(tracker, OWNER, "club")))


def _import(stem: Path) -> None:
    with (
        closing(Tracker(stem.with_suffix(".copy"))) as tracker,
        stem.with_suffix(".jsonl").open("rb") as file,
        staged(file) as archive,
    ):
        archive.copy_ahead(tracker)
        archive.install(tracker)


def _measured(work: Callable[[Path], None], stem: Path) -> tuple[float, float | None]:
    """Seconds, and the process's peak memory in MB, which only Linux tells."""
    start = time.perf_counter()
    work(stem)
    seconds, status = time.perf_counter() - start, Path("/proc/self/status")
    if not status.exists():
        return seconds, None
    return seconds, int(re.findall(r"VmHWM:\s*(\d+)", status.read_text(encoding="ascii"))[0]) / 1024


def _in_a_new_process(work: Callable[[Path], None], stem: Path) -> tuple[float, float | None]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measured, work, stem).result()


def _check_copy(stem: Path) -> None:
    states = []
    for suffix in (".db", ".copy"):
        with closing(Tracker(stem.with_suffix(suffix))) as tracker:
            main = branches.find(tracker, campaigns.find(tracker, OWNER, "club"))
            states.append((main.hash, tracker.states.at(tracker.history(main))))
    assert states[0] == states[1], "the copy must be the original"


def _row(work: str, size: int, seconds: float, count: int, peak: float | None = None) -> None:
    memory = f"{peak:.0f} MB" if peak else ""
    print(f"| {work} | {size / 1e6:.1f} MB | {seconds:.2f} s | {seconds / count * 1e6:.0f} µs | {memory} |")


@click.command()
@click.option("--scale", default=1.0, help="A share of the full sizes, for a quick look.")
def main(scale: float) -> None:
    """Print a Markdown table. A roster's time is the median of five imports, and an archive's is of one."""
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores\n")
    print("| work | file | time | for each model or event | peak memory |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _rosters(folder, max(1, int(MODELS * scale) // 10) * 10)
        for times in (1, 10):
            stem = folder / f"archive-{times}"
            with closing(Tracker(stem.with_suffix(".db"))) as tracker:
                events = tracker.history(grow(tracker, "club", int(EVENTS * scale) * times)[0]).head
            for verb, work in (("export", _export), ("import", _import)):
                seconds, peak = _in_a_new_process(work, stem)
                size = stem.with_suffix(".jsonl").stat().st_size
                _row(f"{verb} an archive of {events:,} events", size, seconds, events, peak)
            _check_copy(stem)


if __name__ == "__main__":
    main()
