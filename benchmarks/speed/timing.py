"""Timing rivals in turn, so that the machine's moods fall on them alike."""

import re
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil

Seconds = Sequence[float]
Show = Callable[[Seconds], str]


def side_by_side(rounds: int, *rivals: Callable[[], object], each: int = 1) -> list[list[float]]:
    """For each rival, a round's mean seconds per call. A round is `each` calls, so rare costs count."""
    samples: list[list[float]] = [[] for _ in rivals]
    for _ in range(rounds):
        for rival, seconds in zip(rivals, samples, strict=True):
            start = time.perf_counter()
            for _ in range(each):
                rival()
            seconds.append((time.perf_counter() - start) / each)
    return samples


def spread(values: Sequence[float], unit: str, scale: float = 1) -> str:
    """The median, then the least and the most."""
    median, least, most = (
        _figure(scale * each) for each in (statistics.median(values), min(values), max(values))
    )
    return f"{median} {unit} ({least}-{most})"


def milliseconds(seconds: Seconds) -> str:
    return spread(seconds, "ms", 1000)


def ratio(a: Seconds, b: Seconds) -> float:
    return statistics.median(a) / statistics.median(b)


def row(work: str, ours: str, other: str = "", result: str = "") -> None:
    print(f"| {work} | {ours} | {other} | {result} |", flush=True)


def faster(work: str, ours: Seconds, theirs: Seconds, show: Show = milliseconds) -> None:
    row(work, show(ours), show(theirs), f"{ratio(theirs, ours):.1f}x faster")


def costs(work: str, ours: Seconds, other: Seconds, label: str) -> None:
    row(work, milliseconds(ours), f"{label} {milliseconds(other)}", f"{ratio(ours, other):.2f}x its cost")


def peak_memory() -> float:
    """In MB. Only Linux says what it was at most; elsewhere, this is what it is now."""
    if (status := Path("/proc/self/status")).exists():
        return int(re.findall(r"VmHWM:\s*(\d+)", status.read_text(encoding="ascii"))[0]) / 1024
    return psutil.Process().memory_info().rss / 2**20


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
