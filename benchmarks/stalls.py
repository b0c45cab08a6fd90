"""python -m benchmarks.stalls: taps on a real server, idle and then beside all that could stall them."""

import json
import multiprocessing
import random
import socket
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import click

from app.jobs.snapshots import Snapshots
from app.services import branches, campaigns, people, play
from app.services.tokens import OWNER, Role
from app.services.tracker import Tracker
from benchmarks.speed.over_http import TOKEN, B, C, server
from benchmarks.speed.season import grow

NOTE = {"type": "note", "text": "Tap."}
GROUPS, FORKS, STALLED = 10_000, 250, 16
TAPS_A_SECOND = 20

Asked = tuple[str, str, object]
"""A method, a path and a body."""


def _prepare(path: Path, events: int) -> tuple[dict[str, str], str]:
    """The tokens by name, and the id of the campaign's first action."""
    with closing(Tracker(path)) as tracker:
        main, season = grow(tracker, "club", events)
        # The clock stands still during a battle.
        for battle in season.state.under_way():
            play.play(
                tracker, OWNER, main, [{"type": "battle.end", "battle": battle.id, "result": "victory"}]
            )
        main = tracker.history(main).branch
        roles = dict.fromkeys(("Ann", "Bo", "Cy", "Dee"), Role.PLAYER) | dict.fromkeys("1234", Role.VIEWER)
        callers = {name: people.invite(tracker, main.campaign, role, name) for name, role in roles.items()}
        crowded = branches.fork(tracker, callers["Ann"], main, "crowded")
        for start in range(0, GROUPS, 1000):
            adds = [{"type": "zombies.add", "id": f"g{n}", "count": 1} for n in range(start, start + 1000)]
            play.play(tracker, OWNER, crowded, adds)
        with tracker.db.write():
            nested = branches.find(tracker, campaigns.create(tracker, OWNER, "forks", "Forks", {}))
            for _ in range(FORKS):
                nested = branches.fork(tracker, OWNER, nested, None)
        # Or the server would still be making them while it is meant to be idle.
        list(Snapshots(tracker).run())
        return {name: each.secret for name, each in callers.items()}, next(
            tracker.history(main).entries(1)
        ).id


def _send(connection: HTTPConnection, token: str, asked: Asked, **headers: str) -> tuple[int, float]:
    """The status, and the seconds of any Retry-After."""
    method, path, body = asked
    headers |= {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    connection.request(method, path, None if body is None else json.dumps(body), headers)
    response = connection.getresponse()
    response.read()
    return response.status, float(response.headers.get("Retry-After", 0))


def _keep_asking(
    port: int, end: float, token: str, requests: Iterator[Asked], patience: float
) -> Counter[str]:
    seen: Counter[str] = Counter()
    while (left := end - time.time()) > 0:
        with closing(HTTPConnection("127.0.0.1", port, timeout=min(left, patience))) as connection:
            try:
                status, wait = _send(connection, token, next(requests))
            except TimeoutError:
                seen["hung up"] += 1
                continue
        seen[str(status)] += 1
        time.sleep(max(0, min(wait or 0.5, end - time.time())))
    return seen


def _stall(port: int, end: float, sent: str) -> Counter[str]:
    """Clients that send this, and neither read nor send any more."""
    with ExitStack() as held:
        for _ in range(STALLED):
            client = held.enter_context(socket.create_connection(("127.0.0.1", port), timeout=1))
            with suppress(OSError):
                client.sendall(sent.encode())
        time.sleep(max(0, end - time.time()))
    return Counter(held=STALLED)


def _loads(
    port: int, end: float, tokens: dict[str, str], first: str
) -> Iterator[tuple[str, Callable[[], Counter[str]]]]:
    def asking(
        token: str, each: Callable[[int], list[Asked]], patience: float = 60
    ) -> Callable[[], Counter[str]]:
        requests = (asked for number in count() for asked in each(number))
        return partial(_keep_asking, port, end, token, requests, patience)

    def what_if(id: str, changes: list[dict[str, object]]) -> list[Asked]:
        return [
            ("POST", f"{C}/branches", {"id": id, "changes": changes}),
            ("DELETE", f"{C}/branches/{id}", None),
        ]

    host = "HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    csv = f"GET {B}/exports/events.csv {host}Authorization: Bearer {tokens['4']}\r\n\r\n"
    upload = f"POST /api/v1/archives {host}Content-Length: {1000 * 2**20}\r\n\r\n" + "x" * 2**18
    yield "unread openapi.json", partial(_stall, port, end, f"GET /api/v1/openapi.json {host}\r\n" * 60)
    yield "unread CSV files", partial(_stall, port, end, csv)
    yield "uploads with no token", partial(_stall, port, end, upload)
    forecast = {"actions": [{"type": "clock.advance", "hours": 6}], "trials": 100_000}
    for number in range(STALLED):
        yield (
            "forecasts",
            asking(tokens[str(number % 2 + 1)], lambda _: [("POST", f"{B}/forecasts", forecast)], 5),
        )
    yield "chronicles", asking(tokens["3"], lambda _: [("GET", f"{B}/chronicle", None)])
    advances = {"actions": [{"type": "clock.advance", "minutes": 1}] * 1000}
    yield (
        "1,000 advances over 10,000 groups",
        asking(tokens["Ann"], lambda _: [("POST", f"{C}/branches/crowded/batches", advances)]),
    )
    yield (
        "800 identical inserts",
        asking(tokens["Bo"], lambda n: what_if(f"same-{n}", [{"op": "insert", "with": NOTE}] * 800)),
    )
    early: list[dict[str, object]] = [{"op": "insert", "before": first, "with": NOTE}]
    yield "what-ifs from the first action", asking(tokens["Cy"], lambda n: what_if(f"early-{n}", early))
    yield "the page of 250 nested forks", asking(TOKEN, lambda _: [("GET", "/c/forks/main/branches", None)])
    clock = {"enabled": True, "rate": 10_000}
    yield (
        "the live clock, and Home",
        asking(
            TOKEN,
            lambda _: [("PUT", "/api/v1/campaigns/forks/live-clock", clock), ("GET", "/c/forks/main", None)],
        ),
    )


def _load(port: int, end: float, tokens: dict[str, str], first: str) -> dict[str, Counter[str]]:
    """In a process of its own, so that it does not slow the one that times the taps."""
    loads, seen = list(_loads(port, end, tokens, first)), dict[str, Counter[str]]()
    with ThreadPoolExecutor(len(loads)) as threads:
        for name, future in [(name, threads.submit(load)) for name, load in loads]:
            seen.setdefault(name, Counter()).update(future.result())
    return seen


def _taps(port: int, token: str, seconds: float) -> tuple[float, str]:
    """Their median, and a line about them. Each has a key, as a page's does."""
    waits, failed, end = list[float](), 0, time.time() + seconds
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        while time.time() < end or len(waits) < TAPS_A_SECOND:
            began, key = time.perf_counter(), {"Idempotency-Key": str(time.time_ns())}
            failed += _send(connection, token, ("POST", f"{B}/actions", NOTE), **key)[0] != 201
            waits.append(1000 * (time.perf_counter() - began))
            time.sleep(random.uniform(0, 2 / TAPS_A_SECOND))
    median, p99 = statistics.median(waits), statistics.quantiles(waits, n=100, method="inclusive")[98]
    return (
        median,
        f"{len(waits)} taps, {failed} failed; ms: median {median:.1f}, p99 {p99:.0f}, most {max(waits):.0f}",
    )


@click.command()
@click.option("--events", default=10_000, show_default=True, help="The campaign's size.")
@click.option("--seconds", default=25, show_default=True, help="How long the load lasts.")
def main(events: int, seconds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        tokens, first = _prepare(db := Path(folder, "club.db"), events)
        with (
            server("-m", "app", "serve", "--port", "0", "--db", str(db)) as (port, _),
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
        ):
            # The other process's start, and the server's first backup and snapshots, are no part of it.
            process.submit(_stall, port, 0, "").result()
            _taps(port, tokens["Dee"], 4)
            idle, said = _taps(port, tokens["Dee"], 4)
            click.echo(f"idle: {said}")
            load = process.submit(_load, port, time.time() + seconds, tokens, first)
            loaded, said = _taps(port, tokens["Dee"], seconds)
            click.echo(f"loaded: {said}\nThe median is {loaded / idle:.1f} times its idle figure, beside:")
            for name, seen in load.result().items():
                click.echo(f"  {name}: {', '.join(f'{status} x{times}' for status, times in seen.items())}")


if __name__ == "__main__":
    main()
