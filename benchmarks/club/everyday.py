"""What a club does each game night: its pages and its actions. The two clubs take turns."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import count
from pathlib import Path

import click
from flask.testing import FlaskClient

from app.factory import create_app
from app.services.sessions import invitation_code
from app.services.tokens import Role, issue
from app.services.tracker import Tracker
from app.settings import Settings
from app.web.sign_in import owner_link
from benchmarks.club.games import CAMPAIGN, OPEN_BATTLE, ClubNights, main_of
from benchmarks.speed.season import seeded
from benchmarks.speed.timing import milliseconds, ratio, row, side_by_side
from events.log import tags

ROUNDS, EACH, GAMES = 7, 3, 12


def signed_in(tracker: Tracker) -> FlaskClient:
    client = create_app(Settings(db=tracker.db.path), tracker).test_client()
    client.get(owner_link(tracker, "http://localhost"))
    return client


def fetch(client: FlaskClient, path: str) -> int:
    """Gives the answer's size."""
    if (answer := client.get(path)).status_code != 200:
        raise click.ClickException(f"{path} answered {answer.status_code}.")
    return len(answer.data)


def pages(clubs: list[Path]) -> None:
    with ExitStack() as opened:
        young, old = (_loaders(opened.enter_context(closing(Tracker(path)))) for path in clubs)
        for name in young:
            sizes = [young[name](), old[name]()]
            times = side_by_side(ROUNDS, young[name], old[name], each=EACH)
            first, tenth = (
                f"{n / 1000:,.0f} KB, {milliseconds(each)}" for n, each in zip(sizes, times, strict=True)
            )
            row(
                name,
                first,
                tenth,
                f"{sizes[1] / sizes[0]:.1f} in bytes, {ratio(times[1], times[0]):.1f} in time",
            )


def _loaders(tracker: Tracker) -> dict[str, Callable[[], int]]:
    history, client = main_of(tracker), signed_in(tracker)
    # A survivor's page has buttons for each item, so the two clubs' should carry as little as they can.
    standing = (each for each in tracker.states.at(history).survivors_in(OPEN_BATTLE) if each.standing)
    who = min(standing, key=lambda each: len(each.items)).id
    paths = {
        "home": "",
        "the battle console": f"/battles/{OPEN_BATTLE}",
        "every action": f"/act?battle={OPEN_BATTLE}",
        "the shot form": f"/act/shoot?battle={OPEN_BATTLE}&shooter={who}",
        "the fight form": f"/act/fight?battle={OPEN_BATTLE}",
        "starting a battle": "/act/battle.start",
        "ending a battle": f"/act/battle.end?battle={OPEN_BATTLE}",
        "the clock": "/act/clock.advance",
        "a sheet": "/sheet",
        "the party page": "/party",
        "a survivor": f"/survivors/{who}",
        "the stash": "/stash",
        "the city": "/locations",
        "battles": "/battles",
        "standings": "/standings",
        "the log": "/log",
        "printed cards": "/print/cards",
        "corrections": "/corrections",
    }
    home = f"/c/{CAMPAIGN}/main"
    loaders: dict[str, Callable[[], int]] = {
        name: partial(fetch, client, home + path) for name, path in paths.items()
    }
    # Each is a new step, from the start of the last game that ended.
    starts = [each.seq for each in history.tagged([tags.of_type("battle.started")])]
    steps = count(starts[-2], 3)
    club = ClubNights(tracker)

    def after_a_note(name: str) -> int:
        """So that nothing kept for the last head is of use."""
        club.send({"type": "note", "text": "Tea."})
        return loaders[name]()

    return loaders | {
        "a player's own page": partial(fetch, _as_player(tracker, history.branch.campaign), home),
        "a step of the replay": lambda: fetch(client, f"{home}/replay?step={next(steps)}"),
        "a note, and then home": partial(after_a_note, "home"),
        "a note, and then standings": partial(after_a_note, "standings"),
    }


def _as_player(tracker: Tracker, campaign: int) -> FlaskClient:
    client = create_app(Settings(db=tracker.db.path), tracker).test_client()
    token = issue(tracker, Role.PLAYER, "Ann", campaign)
    if client.post("/join", json={"code": invitation_code(tracker, campaign, token.id)}).status_code >= 400:
        raise click.ClickException("The player could not sign in.")
    return client


def actions(clubs: list[Path]) -> None:
    """Each is decided and stored durably. The figure is the mean, so that the snapshots count."""
    times: list[dict[str, list[float]]] = [defaultdict(list) for _ in clubs]
    with ExitStack() as opened:
        trackers = [opened.enter_context(closing(Tracker(path, chance=seeded(3)))) for path in clubs]
        for _ in zip(*map(_games, trackers, times), strict=True):
            pass
    for kind in ("any action", "shoot", "survivor.add", "battle.start", "battle.end", "clock.advance"):
        young, old = (statistics.mean(each[kind]) for each in times)
        name = kind if " " in kind else f"`{kind}`"
        row(name, f"{young * 1000:.2f} ms", f"{old * 1000:.2f} ms", f"{old / young:.1f}")


def _games(tracker: Tracker, times: dict[str, list[float]]) -> Iterator[None]:
    club = ClubNights(tracker)
    club.send({"type": "battle.end", "battle": OPEN_BATTLE})
    for number in range(1, GAMES + 1):
        for request in club.game(number):
            start = time.perf_counter()
            club.send(request)
            times["any action"].append(seconds := time.perf_counter() - start)
            times[request["type"]].append(seconds)
        yield
