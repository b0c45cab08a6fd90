"""Every fast path against a plain fold."""

import msgspec
import pytest

from app.services import branches, campaigns
from app.services.tokens import OWNER
from events.log.history import History
from events.past import TimelineRewound
from projections.fold import evolve
from projections.state.campaign import Campaign
from tests.support.random_past import CAMPAIGNS, play_random, random_change
from tests.support.random_play import random_requests

READINGS = ["state", "survivors", "infections", "ammo", "zombies", "battles", "standings"]


def history_of(tracker, club):
    return History(
        tracker.db, branches.find(tracker, campaigns.find(tracker, OWNER, club.campaign), club.branch)
    )


def plain_states(history):
    """The state after each seq, by the definition alone: no index, no snapshot, no cache."""
    states = [Campaign()]
    for event in history.events(1, history.head):
        rewound = isinstance(event, TimelineRewound)
        states.append(states[event.to] if rewound else evolve(states[-1].draft(), [event]))
    return states


@pytest.mark.parametrize(("mode", "seed"), CAMPAIGNS)
def test_the_fast_path_equals_a_plain_fold_on_every_branch(club, tracker, mode, seed):
    rng, requests = play_random(club, mode, seed, 1), random_requests(seed, 120, mode)
    for start in range(1, 120, 7):
        club.post("batches", {"actions": requests[start : start + 7]})
    family = [club]
    for number in range(3):
        parent = rng.choice(family)
        parent.correct(random_change(rng, parent, mode)[0], on_conflict="skip")
        family.append(
            parent.fork(f"fork-{number}", at=rng.choice(parent.all("actions", limit=1000))["last_seq"])
        )
        family[-1].act("note", text="On the fork.")
    assert tracker.db.row("SELECT count(*) FROM snapshots")[0] >= 2

    for branch in family:
        history = history_of(tracker, branch)
        plain = plain_states(history)
        # The head that the write path kept, and then seqs from snapshots and from each other.
        for seq in [history.head, *rng.sample(range(history.head), min(40, history.head))]:
            assert msgspec.json.encode(tracker.states.at(history, seq)) == msgspec.json.encode(plain[seq])
            assert tracker.states.at(history, seq) == plain[seq]
        standing = [event for event in branch.all("events", limit=1000) if history.stands(event["seq"])]
        for minute in (rng.randint(0, plain[-1].clock) for _ in range(5)):
            last = [event["seq"] for event in standing if event["clock"] <= minute][-1]
            assert branch.state(time=minute) == branch.state(at=last) | {"clock": minute}


@pytest.mark.parametrize(
    "harm", ["DELETE FROM snapshots", "UPDATE snapshots SET state = substr(state, 1, 40)"]
)
def test_losing_or_damaging_every_snapshot_changes_no_answer(club, tracker, harm):
    for request in random_requests(5, 120):
        club.post("actions", request)
    asked = [(path, at) for path in READINGS for at in (club.head // 2, club.head)]
    answers = [club.get(path, at=at) for path, at in asked]
    with tracker.db.write():
        assert tracker.db.execute(harm).rowcount
    tracker.states.forget()
    assert [club.get(path, at=at) for path, at in asked] == answers


def test_no_read_folds_more_than_the_run_since_a_snapshot(club, tracker, monkeypatch):
    for _ in range(30):
        club.post("batches", {"actions": [{"type": "note", "text": "Rain."}] * 20})
    fork = club.fork("fork", at=450)
    folded, events = [], History.events
    monkeypatch.setattr(History, "events", lambda self, a, b: folded.append(b - a + 1) or events(self, a, b))
    for read in (club.state, lambda: club.state(at=399), fork.state):
        tracker.states.forget()
        folded.clear()
        read()
        assert 0 <= sum(folded) <= 120 and folded


@pytest.mark.parametrize(("mode", "seed"), CAMPAIGNS)
def test_play_on_a_fork_never_alters_its_parent(club, mode, seed):
    requests = random_requests(seed, 80, mode)
    club.post("batches", {"actions": requests[:40]})
    before = club.all("events"), [club.get(path) for path in READINGS]
    fork = club.fork("fork")
    fork.post("batches", {"actions": requests[40:]})
    assert fork.story() != club.story()
    assert (club.all("events"), [club.get(path) for path in READINGS]) == before
