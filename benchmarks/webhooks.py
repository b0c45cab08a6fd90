"""python -m benchmarks.webhooks: a backlog of CloudEvents, sent by the jobs to a receiver on loopback."""

import json
import multiprocessing
import statistics
import tempfile
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from multiprocessing.queues import Queue
from pathlib import Path

import click

from app.context import Context
from app.jobs.runner import Jobs
from app.services.tracker import Tracker
from app.settings import Settings
from app.webhooks import hooks
from benchmarks.speed.season import grow
from events.log.branches import campaigns


def _receive(protocol: str, count: int, said: "Queue[list[int]]") -> None:
    """In a process of its own. It says its port, and at the end the seqs that it was sent."""
    seqs: list[int] = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = protocol

        def do_POST(self) -> None:
            seqs.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["data"]["seq"])
            self.send_response_only(200)
            self.send_header("Content-Length", "2")
            self.end_headers()
            self.wfile.write(b"ok")

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        said.put([server.server_port])
        while len(seqs) < count:
            server.handle_request()
    said.put(seqs)


def _round(tracker: Tracker, jobs: Jobs, protocol: str, count: int) -> tuple[float, float]:
    """Events a second, and the tracker's milliseconds of processor for each."""
    processes = multiprocessing.get_context("spawn")
    said = processes.Queue()
    processes.Process(target=_receive, args=(protocol, count, said), daemon=True).start()
    [port], [campaign] = said.get(timeout=120), campaigns(tracker.db, "1")
    url = f"http://127.0.0.1:{port}/"
    hook = hooks.add(tracker, campaign, url=url, format="cloudevents", types=None, digest=False)
    hooks.HOOKS.update(tracker.db, hook.key, cursor=0)
    start, used = time.perf_counter(), time.process_time()
    jobs.tick()
    seqs = said.get(timeout=600)
    seconds, used = time.perf_counter() - start, time.process_time() - used
    jobs.wait(60)
    assert seqs == list(range(1, count + 1))
    return count / seconds, 1000 * used / count


@click.command()
@click.option("--events", default=10_000, show_default=True)
@click.option("--rounds", default=5, show_default=True)
def main(events: int, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Tracker(Path(folder, "club.db"))) as tracker:
        branch, _ = grow(tracker, "club", events)
        jobs = Jobs(Context(Settings(tracker.db.path, "", allow_private_webhooks=True), tracker))
        # The first backup is no part of it.
        jobs.tick()
        jobs.wait(600)
        for protocol, kind in (("HTTP/1.1", "keeps its connection"), ("HTTP/1.0", "closes each one")):
            rates, costs = zip(
                *(_round(tracker, jobs, protocol, branch.head) for _ in range(rounds)), strict=True
            )
            click.echo(
                f"A receiver that {kind}: {statistics.median(rates):.0f} events a second"
                f" ({min(rates):.0f}-{max(rates):.0f}), {statistics.median(costs):.2f} ms of processor each"
            )
        jobs.stop()


if __name__ == "__main__":
    main()
