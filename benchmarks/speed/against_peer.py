"""Below HTTP: us and the peer, on one campaign."""

import random
import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from pathlib import Path

from app.services import play
from app.services.redoing import open_what_if, rework
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from benchmarks.speed.lean_peer import LeanPeer
from benchmarks.speed.peer import Peer
from benchmarks.speed.season import A_RECRUIT, Season, grow, seeded
from benchmarks.speed.timing import Seconds, costs, faster, ratio, row, side_by_side, spread
from events.log.history import History
from events.records import Request, faces_of
from projections.state.campaign import Campaign
from rules import engine
from rules.past.changes import Insert

ROUNDS = 9

Peers = dict[str, Peer | LeanPeer]


def run(folder: Path, scale: float) -> None:
    with closing(Tracker(folder / "ours.db", chance=seeded(3))) as tracker, ExitStack() as opened:
        branch, season = grow(tracker, "club", int(40_000 * scale))
        history = tracker.history(branch)
        peers: Peers = {
            "the peer": opened.enter_context(Peer(folder / "peer.db", history.entries())),
            "the lean peer": opened.enter_context(LeanPeer(folder / "lean.db", history.entries())),
        }
        _require_one_story(tracker, history, peers)
        _rebuild(tracker, history, peers)
        _past_state(tracker, history, peers)
        _what_if(tracker, history, peers, int(10_000 * scale))
        peers["the peer, not copying"] = opened.enter_context(
            Peer(folder / "eager.db", history.entries(), copying=False)
        )
        _require_one_story(tracker, history, peers)
        _actions(folder, tracker, history, season, peers)
        fates = _fates(tracker.states.at(tracker.history(branch)))
        for name, peer in peers.items():
            assert _fates(peer.replay(history.head)) == fates, name


def _require_one_story(tracker: Tracker, history: History, peers: Peers) -> None:
    middle = history.head // 2
    for name, peer in peers.items():
        assert peer.state_at(middle) == tracker.states.plain(history, middle), name
        assert peer.replay() == tracker.states.plain(history, history.head), name


def _fates(campaign: Campaign) -> object:
    """Leaves out the ids of actions, which each rival makes up for itself as it plays."""
    return [(each.id, each.status, each.wounds, each.kills) for each in campaign.survivors.values()]


def _rebuild(tracker: Tracker, history: History, peers: Peers) -> None:
    def rate(seconds: Seconds) -> str:
        return spread([history.head / each for each in seconds], "events/s")

    ours, reading, *theirs = side_by_side(
        ROUNDS,
        lambda: tracker.states.plain(history, history.head),
        lambda: deque(history.events(1, history.head), maxlen=0),
        *(peer.replay for peer in peers.values()),
    )
    for name, seconds in zip(peers, theirs, strict=True):
        faster(f"rebuild from event 1, against {name}", ours, seconds, rate)
    row("of that, reading with no fold", rate(reading), "", f"{ratio(reading, ours):.0%} of our time")


def _past_state(tracker: Tracker, history: History, peers: Peers) -> None:
    def uncached(seq: int) -> None:
        tracker.states.forget()
        tracker.states.at(history, seq)

    def at_random(read: Callable[[int], object]) -> Callable[[], object]:
        same_seqs = random.Random(4)
        return lambda: read(same_seqs.randint(1, history.head))

    reads = (at_random(peer.state_at) for peer in peers.values())
    ours, *theirs = side_by_side(ROUNDS, at_random(uncached), *reads, each=100)
    for name, seconds in zip(peers, theirs, strict=True):
        faster(f"state at a random past event, against {name}", ours, seconds)


def _what_if(tracker: Tracker, history: History, peers: Peers, actions: int) -> None:
    places = [(entry.id, entry.first_seq) for entry in history.entries(1)][-actions:]
    first, seq = places[0]
    changes = [Insert(A_RECRUIT, first)]
    ours, *theirs = side_by_side(
        3,
        lambda: open_what_if(OWNER, rework(tracker, OWNER, history.branch, changes), None),
        *(partial(peer.replay, seq - 1) for peer in peers.values()),
    )
    for name, seconds in zip(peers, theirs, strict=True):
        costs(f"a stored what-if over {len(places):,} actions, against {name}", ours, seconds, "replay")


def _actions(folder: Path, tracker: Tracker, history: History, season: Season, peers: Peers) -> None:
    each, chance, state = 200, seeded(5), tracker.states.at(history)
    script = list(islice(_played_on(season), ROUNDS * each))

    def through_the_script(take: Callable[[Request], object]) -> Callable[[], object]:
        requests = iter(script)
        return lambda: take(next(requests))

    def least(request: Request) -> None:
        """What no store can go below: the decision, and one durable row."""
        nonlocal state
        state = engine.play(state, request, chance, "bare").campaign
        with bare:
            bare.execute("INSERT INTO log VALUES (?)", ("x" * 500,))

    with closing(sqlite3.connect(folder / "bare.db")) as bare:
        bare.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (data)")
        ours, floor, *theirs = side_by_side(
            ROUNDS,
            through_the_script(lambda request: play.play(tracker, OWNER, history.branch, [request])),
            through_the_script(least),
            *(through_the_script(partial(peer.play, chance=chance)) for peer in peers.values()),
            each=each,
        )
    for name, seconds in zip(peers, theirs, strict=True):
        faster(f"one durable action, against {name}", ours, seconds)
    costs("the same, against deciding it and committing one bare row", ours, floor, "bare")


def _played_on(season: Season) -> Iterator[Request]:
    """The season's next requests with their dice, so that every rival plays the same game."""
    while True:
        record = season.entry().record
        assert record
        yield record.request | {"dice": faces_of(record.dice)}
