"""`infestation serve`."""

import gc
import logging
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import click
from werkzeug.middleware.proxy_fix import ProxyFix

from app.addresses import lan_urls, url_of
from app.backups import rotation
from app.cli import listening
from app.cli.base import db_option, main, opened
from app.context import context_of
from app.demo import add_demo
from app.factory import create_app
from app.heavy.queue import HeavyWork
from app.jobs.runner import Jobs
from app.services import tokens
from app.services.tracker import Tracker
from app.settings import Settings, origin
from app.web.sign_in import owner_link
from events.log.branches import campaigns
from events.log.errors import StorageError

# Of the server's threads, those that may be waiting for heavy work.
PLACES = 32
# While another thread computes, a tap waits this long after each query. Python's own is 0.005.
# Far less, and the threads that wait spend the processor on asking.
SWITCH_INTERVAL = 0.001


@main.command()
@db_option
@click.option("--host", help="The address to listen on. Default: 127.0.0.1, this computer only.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="Default: 8000. 0 takes a free one."
)
@click.option("--lan", is_flag=True, help="Let phones on the same network in, and show their address.")
@click.option(
    "--backups",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for rotating backups. Default: backups, beside the database.",
)
@click.option("--allow-origin", multiple=True, metavar="ORIGIN", help="A site whose pages may call the API.")
@click.option("--allow-private-webhooks", is_flag=True, help="Let webhooks go to private addresses.")
@click.option("--proxy", metavar="ADDRESS", help="The reverse proxy whose X-Forwarded headers are believed.")
@click.option("--demo", is_flag=True, help="Add the demo if the database has never had a campaign.")
def serve(
    db: Path,
    host: str | None,
    port: int,
    lan: bool,
    backups: Path | None,
    allow_origin: tuple[str, ...],
    allow_private_webhooks: bool,
    proxy: str | None,
    demo: bool,
) -> None:
    """Serve the pages and the API, and run the background jobs."""
    # Importing aiohttp takes a while, which no other command should pay for.
    from app.serving.server import HttpServer

    settings = Settings(db)
    settings = replace(
        settings,
        backups=backups.expanduser() if backups else settings.backups,
        allow_origins=(*settings.allow_origins, *map(origin, allow_origin)),
        allow_private_webhooks=allow_private_webhooks or settings.allow_private_webhooks,
    )
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    sys.setswitchinterval(SWITCH_INTERVAL)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # The port comes first, so that a start which fails uses up no token that is shown only once.
    with listening.listen(host, port) as listener, opened(db, create=True) as tracker:
        port = listener.getsockname()[1]
        with tracker.db.write():
            if demo and not campaigns(tracker.db):
                add_demo(tracker)
        heavy = HeavyWork(processes=True, places=PLACES)
        app = create_app(settings, tracker, heavy)
        app.config["LISTENS_ON"] = (host, port)
        served = _behind(proxy, app) if proxy else app
        server = HttpServer(served, listener, listening.connection_limit(), tracker.traffic.expect_tap)
        jobs = Jobs(context_of(app))
        _stop_on_signals(server.stop)
        try:
            phones = " or ".join(lan_urls(host, port)) or ("no network reaches this address" if lan else None)
            _greet(tracker, settings, url_of(host, port), phones)
            # A full collection stops every thread, and need not go over the program itself.
            gc.freeze()
            jobs.start()
            server.run()
        finally:
            # A second Ctrl+C need not wait for the rest.
            signal.signal(signal.SIGINT, signal.default_int_handler)
            heavy.close()
            jobs.stop()
        _back_up_at_the_end(tracker, settings.backup_folder)


def _behind(proxy: str, app: WSGIApplication) -> WSGIApplication:
    forwarded = ProxyFix(app, x_for=1, x_proto=1, x_host=1)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (forwarded if proxy in ("*", environ["REMOTE_ADDR"]) else app)(environ, start_response)

    return answer


def _stop_on_signals(stop: Callable[[], None]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: stop())
    # Closing the terminal sends SIGHUP. nohup sets it aside, as a shell does SIGINT for a background job.
    for name in ("SIGINT", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: stop())


def _back_up_at_the_end(tracker: Tracker, folder: Path) -> None:
    """Or the last hour of a club night would wait a week for its backup."""
    try:
        said = (file := rotation.catch_up(tracker, folder)) and f"Backed up to {file}."
    except (OSError, StorageError) as error:
        said = f"The last backup failed. {error}"
    if said:
        # The terminal may be gone.
        with suppress(OSError):
            click.echo(said)


def _greet(tracker: Tracker, settings: Settings, url: str, phones: str | None) -> None:
    lines = {"Database": settings.db.absolute(), "Backups": settings.backup_folder, "Phones": phones}
    # One write, or a full disk could take a token that was never shown.
    with tracker.db.write():
        if not settings.owner_token and not tokens.holder_by(tracker, "role", "owner"):
            lines["Owner's token"] = f"{tokens.issue_owner(tracker)} (shown only this once)"
        lines["Sign in"] = owner_link(tracker, url)
    for label, text in lines.items():
        if text:
            click.echo(f"{label + ':':15}{text}")
    click.echo(f"Serving on {url} (Ctrl+C stops it)")
