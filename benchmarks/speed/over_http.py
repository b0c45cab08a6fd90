"""A real server on loopback, holding the old campaign: its writes, a full hall, and its memory."""

import json
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from app.demo import add_demo
from app.services.tracker import Tracker
from benchmarks.speed.timing import milliseconds, ratio, row, side_by_side, spread

TOKEN = "the-owners-token-for-a-benchmark"
C = "/api/v1/campaigns/club"
B = f"{C}/branches/main"
PHONES, WRITERS, SECONDS = 100, 10, 20


class Client:
    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}

    def fetch(self, path: str, body: object = None) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        self._connection.request("GET" if data is None else "POST", path, data, self.headers)
        response = self._connection.getresponse()
        content = response.read()
        if response.status not in (200, 201):
            raise RuntimeError(f"{path}: {response.status} {content[:200]!r}")
        return content

    def ask(self, path: str, body: object = None) -> Any:
        return json.loads(self.fetch(path, body))


@contextmanager
def server(*arguments: str) -> Iterator[tuple[int, int]]:
    """Its port and its process id."""
    environment = os.environ | {"INFESTATION_OWNER_TOKEN": TOKEN, "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.PIPE, text=True, env=environment
    ) as process:
        try:
            found = (re.match(r"Serving on http://127.0.0.1:(\d+)", line) for line in process.stdout or ())
            yield int(next(filter(None, found))[1]), process.pid
        finally:
            process.terminate()


def run(folder: Path, scale: float) -> None:
    with closing(Tracker(folder / "old.db")) as tracker:
        add_demo(tracker)
    ours = ("-c", "from app.cli import main; main()", "serve", "--port", "0", "--db", str(folder / "old.db"))
    with (
        server(*ours) as (port, pid),
        server("-m", "benchmarks.speed.bare_server", str(folder / "http.db")) as bare,
    ):
        _wait_for_jobs(pid)
        _writes(Client(port), Client(bare[0]))
        _full_hall(port, max(3, int(SECONDS * scale)))
        _memory(Client(port), pid)


def _wait_for_jobs(pid: int) -> None:
    """A server's first minutes on a new file go on snapshots and a backup. Only Linux shows when they end."""
    stat, used = Path(f"/proc/{pid}/stat"), -100
    for _ in range(200 if stat.exists() else 0):
        time.sleep(3)
        before, used = used, sum(map(int, stat.read_text(encoding="ascii").split()[13:15]))
        if used - before < 10:
            return


def _writes(ours: Client, bare: Client) -> None:
    ours.ask(f"{B}/actions", {"type": "survivor.add", "id": "bench", "name": "Bench"})
    bite = {"type": "survivor.bite", "survivor": "bench"}
    cure = {"type": "survivor.set", "survivor": "bench", "status": "alive", "reason": "Cured."}
    script = iter([bite, bite, bite, cure] * 10_000)
    mine, theirs = side_by_side(
        9, lambda: ours.fetch(f"{B}/actions", next(script)), lambda: bare.fetch("/log", bite), each=300
    )
    rates = [spread([1 / each for each in seconds], "a second") for seconds in (mine, theirs)]
    share = ratio(theirs, mine)
    row("writes over HTTP", rates[0], f"bare Flask {rates[1]}", f"{share:.2f} of it")


def _full_hall(port: int, seconds: int) -> None:
    start, end = Client(port).ask(B)["head"], time.monotonic() + seconds

    def phone(number: int) -> list[tuple[float, Any]]:
        client, writes, seen = Client(port), number < WRITERS, []
        time.sleep(random.random())
        while (now := time.monotonic()) < end:
            reply = client.ask(f"{B}/actions", {"type": "note", "text": "Tap."}) if writes else client.ask(B)
            seen.append((time.monotonic() - now, reply))
            time.sleep(max(0, now + (0.1 if writes else 1) - time.monotonic()))
        return seen

    with ThreadPoolExecutor(PHONES + WRITERS) as pool:
        seen = list(pool.map(phone, range(PHONES + WRITERS)))
    writes, polls = ([each for one in part for each in one] for part in (seen[:WRITERS], seen[WRITERS:]))
    client, after = Client(port), start
    stored: list[str] = []
    while after is not None:
        page = client.ask(f"{B}/events?limit=1000&after={after}")
        stored, after = stored + [event["action"] for event in page["items"]], page["next"]
    whole = sorted(stored) == sorted(reply["action"] for _, reply in writes)
    cuts = [statistics.quantiles([wait for wait, _ in part], n=100) for part in (polls, writes)]
    waits = [f"p50 {cut[49] * 1000:.1f} ms, p99 {cut[98] * 1000:.1f} ms" for cut in cuts]
    work = f"{PHONES} phones polling each second while {WRITERS} write ten times a second"
    result = f"{len(polls):,} polls, {len(writes):,} writes, {'each' if whole else 'NOT each'} stored once"
    row(work, f"polls {waits[0]}", f"writes {waits[1]}", result)


def _memory(client: Client, pid: int) -> None:
    head, rng = client.ask(B)["head"], random.Random(7)
    [reads] = side_by_side(5, lambda: client.fetch(f"{B}/state?at={rng.randint(1, head)}"), each=200)
    row("a whole past state over HTTP", milliseconds(reads))
    if not (status := Path(f"/proc/{pid}/status")).exists():
        return
    size = int(re.findall(r"VmHWM:\s*(\d+)", status.read_text(encoding="ascii"))[0]) / 1024
    row(f"the server's peak memory through all that, at {head:,} events", f"{size:.0f} MB")
