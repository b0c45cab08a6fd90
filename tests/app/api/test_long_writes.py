"""Long writes beside taps. Whatever comes between is played from another thread."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from types import SimpleNamespace

import pytest

from app.services import play, traffic
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from app.services.traffic import Pace
from events.log.branches import branches as rows
from events.log.errors import StorageError
from events.log.lock import WriteLock
from rules.pace import ON_STEP

NOTE = {"type": "note", "text": "Quiet."}
ROTTING = [{"type": "zombies.add", "id": f"mob-{n}", "count": 1} for n in range(25)]
BITES = [{"type": "survivor.bite", "survivor": f"s{n}"} for n in range(10)]
LONG = {"actions": [*ROTTING, *BITES, {"type": "clock.advance", "hours": 3}]}


@pytest.fixture
def crowd(club):
    adds = [{"type": "survivor.add", "id": f"s{n}", "name": f"S{n}"} for n in range(10)]
    club.post("batches", {"actions": adds})
    return club


def elsewhere(work):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result(60)


def after_each_decision(monkeypatch, then):
    """Gives what each decision of a long write came to. `then` is told how many there have been."""
    decided, decide, here = [], play._decide, threading.get_ident()

    def watched(*args):
        outcome = decide(*args)
        if threading.get_ident() == here:
            decided.append([fact for entry in outcome[0] for fact in entry.facts])
            then(len(decided))
        return outcome

    monkeypatch.setattr(play, "_decide", watched)
    return decided


def faces(facts):
    return [face for fact in facts for roll in fact.rolls for face in roll.faces]


def test_a_batch_that_a_tap_overtakes_is_stored_once_with_the_same_dice(crowd, tracker, monkeypatch):
    head, locked = crowd.head, []

    def tap(times):
        locked.append(tracker.db.writing)
        if times == 1:
            elsewhere(lambda: crowd.post("actions", NOTE))

    decided = after_each_decision(monkeypatch, tap)
    key = {"Idempotency-Key": "k"}
    taken = crowd.post("batches", LONG, headers=key)
    assert locked == [False, False]
    assert faces(decided[0]) == faces(decided[1]) != []
    assert [each["seq"] for each in taken["events"]] == list(range(head + 2, crowd.head + 1))
    assert crowd.post("batches", LONG, headers=key) == taken
    assert len(crowd.state()["zombies"]) >= 25 and crowd.state()["clock"] == 180


@pytest.mark.parametrize(
    ("between", "headers", "status"),
    [(ROTTING[0], {}, 409), (NOTE, {"If-Match": "HEAD"}, 412)],
)
def test_what_comes_between_is_met_as_if_it_had_come_first(crowd, monkeypatch, between, headers, status):
    head = crowd.head
    after_each_decision(monkeypatch, lambda _: elsewhere(lambda: crowd.post("actions", between)))
    crowd.post("batches", LONG, status, headers=dict.fromkeys(headers, str(head)))
    assert crowd.head == head + 1


def test_nothing_is_stored_on_a_branch_that_was_deleted_meanwhile(crowd, monkeypatch):
    other = crowd.fork("other")
    after_each_decision(monkeypatch, lambda _: elsewhere(lambda: other.send("DELETE", "")))
    other.post("batches", LONG, 404)


def test_taps_wait_for_a_second_try_but_only_on_its_branch(crowd, monkeypatch):
    other, head, taps = crowd.fork("other"), crowd.head, []
    with ThreadPoolExecutor(1) as thread:

        def tap(times):
            taps.append(thread.submit(crowd.post, "actions", NOTE))
            elsewhere(lambda: other.post("actions", NOTE))
            if times == 1:
                taps[0].result(60)

        after_each_decision(monkeypatch, tap)
        taken = crowd.post("batches", LONG)
    assert [each.result()["head"] for each in taps] == [head + 1, taken["head"] + 1]


def test_another_process_cannot_put_it_off_for_ever(crowd, tracker, monkeypatch):
    other, [main] = Tracker(tracker.db.path), rows(tracker.db)

    def tap(_):
        if not tracker.db.writing:
            elsewhere(lambda: play.play(other, OWNER, main, [NOTE]))

    decided = after_each_decision(monkeypatch, tap)
    crowd.post("batches", LONG)
    other.close()
    assert len(decided) == 3 and faces(decided[0]) == faces(decided[2])


def test_an_advance_that_proves_long_leaves_the_lock_and_keeps_its_dice(crowd, tracker, monkeypatch):
    crowd.post("batches", {"actions": BITES})
    monkeypatch.setattr(traffic, "BRIEF", 1e-9)
    rolled, chance = [], tracker.chance

    def roll(call):
        rolled.append((tracker.db.writing, chance(call)))
        return rolled[-1][1]

    tracker.chance = roll
    decided = after_each_decision(monkeypatch, lambda _: None)
    crowd.act("clock.advance", hours=3)
    assert rolled[0][0] and not rolled[-1][0]
    assert [faces(each) for each in decided] == [[face for _, face in rolled]]


def test_a_tap_is_decided_once_under_the_lock(crowd, tracker, monkeypatch):
    monkeypatch.setattr(traffic, "BRIEF", 1e-9)
    locked = []
    after_each_decision(monkeypatch, lambda _: locked.append(tracker.db.writing))
    crowd.post("actions", NOTE)
    assert locked == [True]


def test_an_import_is_planned_again_if_its_id_is_taken_meanwhile(club, tracker, monkeypatch):
    def tap(times):
        assert not tracker.db.writing
        if times == 1:
            elsewhere(lambda: club.act("survivor.add", name="Sable"))

    after_each_decision(monkeypatch, tap)
    done = club.post("imports/roster", data="Name,BS\nSable,4\n", content_type="text/csv")
    assert [each["id"] for each in done["survivors"]] == ["sable-2"]


def take_places(stack, tracker, *askers, is_gm=False):
    for asker in askers:
        stack.enter_context(pace := Pace(tracker.traffic, asker, is_gm=is_gm))
        pace.admit(place=True)


def test_long_work_past_its_places_is_refused_and_taps_are_not(crowd, tracker):
    dee, notes = crowd.as_("player", "Dee").fork("mine"), {"actions": [NOTE] * 21}
    with ExitStack() as stack:
        take_places(stack, tracker, "a", "a", "b", "b")
        refused = dee.send("POST", "batches", notes)
        assert (refused.status_code, refused.json["code"]) == (503, "busy")
        assert refused.headers["Retry-After"]
        dee.post("actions", NOTE)
        crowd.post("batches", notes)
    with ExitStack() as stack:
        take_places(stack, tracker, *[OWNER.id] * 3, is_gm=True)
        assert crowd.post("batches", notes, 429)["code"] == "too_many_requests"
    dee.post("batches", notes)
    assert not tracker.traffic.placed and not tracker.traffic.taps


def test_a_what_if_needs_a_place_once_it_proves_long(crowd, tracker, monkeypatch):
    dee = crowd.as_("player", "Dee")
    for name in ("BRIEF", "LONG"):
        monkeypatch.setattr(traffic, name, 1e-9)
    what_if = {"changes": [{"op": "drop", "action": crowd.post("actions", NOTE)["action"]}]}
    crowd.post("batches", {"actions": BITES})
    with ExitStack() as stack:
        take_places(stack, tracker, "a", "b", "c", "d")
        assert dee.post(f"{dee.c}/branches", what_if, 503)["code"] == "busy"
        # On main, a refusal that came after the dice would let her roll again.
        monkeypatch.setattr(traffic, "FEW_STEPS", 3)
        dee.post("actions", NOTE)
    dee.post(f"{dee.c}/branches", what_if)


@pytest.fixture
def now(monkeypatch):
    """The time, which passes only in sleep. Each step takes a millisecond of processor."""
    now = [100.0]

    class Time:
        monotonic = staticmethod(lambda: now[0])
        thread_time = staticmethod(count(0, 0.001).__next__)

        @staticmethod
        def sleep(seconds):
            now[0] += seconds

    monkeypatch.setattr(traffic, "time", Time)
    monkeypatch.setattr(traffic, "BRIEF", 0.005)
    return now


def steps(number):
    for _ in range(number):
        ON_STEP.get()()


def test_long_work_waits_for_a_tap_that_has_only_just_arrived(tracker, now):
    with Pace(tracker.traffic, "long", is_gm=False):
        tracker.traffic.expect_tap()
        steps(20)
    assert now[0] == pytest.approx(100 + traffic.ON_ITS_WAY, abs=0.002)


@pytest.mark.parametrize("holds_main", [False, True])
def test_long_writes_take_turns_unless_others_wait_for_one(tracker, now, holds_main):
    now[0] = traffic.TURN / 2
    Pace(tracker.traffic, "first", is_gm=False).admit(place=True)
    branch = SimpleNamespace(key=1, owner=None if holds_main else "Ann")
    with Pace(tracker.traffic, "second", is_gm=False), tracker.traffic.holding(branch):
        steps(100)
    assert now[0] == pytest.approx(traffic.TURN / 2 if holds_main else traffic.TURN)


def test_long_work_waits_for_a_tap_but_not_for_ever(tracker, now):
    with Pace(tracker.traffic, "long", is_gm=False):
        steps(20)
        assert now == [100]
        tracker.traffic.taps.add(0)
        steps(20)
    assert now[0] == pytest.approx(100 + traffic.GIVEN_WAY, abs=0.005)


def test_waiting_for_our_own_write_blames_no_other_program(tmp_path):
    lock = WriteLock(tmp_path / "lock", 0.01)
    with lock, pytest.raises(StorageError, match="The tracker is still storing"):
        elsewhere(lock.__enter__)
    lock.close()
