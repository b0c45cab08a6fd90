"""Each page on the demo and on a campaign of 100,000 events. Run as `python -m benchmarks.pages`."""

import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import click
from flask.testing import FlaskClient

from app.demo import add_demo
from app.factory import create_app
from app.services import branches, play
from app.services.states import LUCK
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from app.settings import Settings
from app.web.sign_in import owner_link
from benchmarks.speed.season import grow
from benchmarks.speed.timing import milliseconds, ratio, side_by_side
from events.log.branches import Branch

ROUNDS, EACH = 7, 5


def pages_of(tracker: Tracker, campaign: str, branch: Branch) -> dict[str, str]:
    team = [id for id, each in tracker.states.at(tracker.history(branch)).survivors.items() if each.standing]
    start = {"type": "battle.start", "battle": "timed", "survivors": team[:7], "force": True}
    play.play(tracker, OWNER, branch, [start])
    # A running server's jobs keep this projection's snapshots up.
    tracker.states_of(LUCK).at(tracker.history(branch))
    paths = {
        "home": "",
        "console": "/battles/timed",
        "a shot's form": f"/act/shoot?battle=timed&shooter={team[0]}",
        "party": "/party",
        "a survivor": f"/survivors/{team[0]}",
        "battles": "/battles",
        "standings": "/standings",
        "log": "/log",
        "a search that finds nothing": "/log?q=xyzzy",
        "replay": f"/replay?step={branch.head // 2}",
    }
    return {name: f"/c/{campaign}/main{path}" for name, path in paths.items()}


def load(client: FlaskClient, path: str) -> None:
    if (status := client.get(path).status_code) != 200:
        raise click.ClickException(f"{path} answered {status}.")


@click.command()
@click.option("--events", default=100_000, show_default=True)
def main(events: int) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Tracker(Path(folder) / "pages.db")) as tracker:
        demo = add_demo(tracker)
        small = pages_of(tracker, demo.id, branches.find(tracker, demo))
        young, old = (
            pages_of(tracker, id, grow(tracker, id, size)[0])
            for id, size in (("young", 2000), ("old", events))
        )
        client = create_app(Settings(db=tracker.db.path), tracker).test_client()
        client.get(owner_link(tracker, "http://localhost"))
        click.echo(
            f"| page | the demo | 200 models, 2,000 events | 200 models, {events:,} events | old / young |"
        )
        click.echo("|---|---|---|---|---|")
        for name in small:
            rivals = [partial(load, client, pages[name]) for pages in (small, young, old)]
            times = side_by_side(ROUNDS, *rivals, each=EACH)
            click.echo(
                f"| {name} | {' | '.join(map(milliseconds, times))} | {ratio(times[2], times[1]):.1f} |"
            )


if __name__ == "__main__":
    main()
