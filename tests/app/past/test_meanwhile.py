"""Play goes on while a correction is worked out."""

import pytest

from app.services import redoing as rework
from rules.past.redo import Redo
from tests.support.club import Club
from tests.support.past import bite, drop, restore, status, wait


def meanwhile(monkeypatch, club, play):
    """Have someone play once while a redo is being worked out."""
    run, waiting = Redo.run, [play]

    def interrupted(self, steps):
        run(self, steps)
        if waiting:
            assert not club.client.application.extensions["infestation"].tracker.db.writing
            waiting.pop()(Club(club.client.application.test_client()))

    monkeypatch.setattr(Redo, "run", interrupted)


def test_a_correction_takes_in_actions_played_while_it_was_worked_out(club, monkeypatch):
    bitten = bite(club)
    meanwhile(monkeypatch, club, lambda other: wait(other, 1, 1, decay=1))
    assert len(club.correct(drop(bitten))["changed"]) == 1
    assert (status(club), club.state()["clock"]) == ("alive", 60)


def test_a_correction_starts_again_if_another_lands_first(club, monkeypatch):
    first, second = bite(club), bite(club, "orla")
    meanwhile(monkeypatch, club, lambda other: other.correct(drop(second)))
    club.correct(drop(first))
    assert (status(club), status(club, "orla")) == ("alive", "alive")


@pytest.mark.parametrize("head", ["*", "seen"])
def test_an_undo_that_races_its_own_repeat_gets_the_one_reply(club, monkeypatch, head):
    undo, first = {"changes": [drop(bite(club))]}, []
    headers = {"Idempotency-Key": "tap", "If-Match": f'"{club.head}"' if head == "seen" else head}
    meanwhile(monkeypatch, club, lambda other: first.append(other.post("corrections", undo, headers=headers)))
    assert [club.post("corrections", undo, headers=headers)] == first
    assert len(club.all("events", type="timeline.rewound")) == 1


def test_play_that_slips_in_just_before_the_lock_is_redone_and_counts_in_the_differences(club, monkeypatch):
    bitten, get_ready = bite(club), rework.PendingRedo.get_ready

    def then_play(work):
        get_ready(work)
        wait(club, 1, 1, decay=1)

    monkeypatch.setattr(rework.PendingRedo, "get_ready", then_play)
    assert {"path": "/survivors/vex/status", "a": "turned", "b": "alive"} in club.correct(drop(bitten))[
        "differences"
    ]


def test_play_that_slips_in_just_before_the_lock_can_still_refuse_a_correction(club, monkeypatch):
    bitten, get_ready = bite(club), rework.PendingRedo.get_ready

    def then_play(work):
        get_ready(work)
        club.act("infection.treat", survivor="vex", modifier=1)

    monkeypatch.setattr(rework.PendingRedo, "get_ready", then_play)
    assert club.correct(drop(bitten), expect=409)["code"] == "would_skip"
    assert status(club) == "infected"


def test_nobody_waits_while_states_are_compared_or_a_correction_is_refused(club, tracker, monkeypatch):
    bitten, locked = bite(club), []
    club.act("infection.treat", survivor="vex", modifier=1)
    fork = club.fork("clean", changes=[drop(bitten)])
    monkeypatch.setattr(rework, "differences", lambda *_: locked.append(tracker.db.writing) or [])
    with monkeypatch.context() as patch:
        patch.setattr(tracker.db, "write", lambda: pytest.fail("It took the lock."))
        club.correct(drop(bitten), expect=409)
        fork.post("adopt", expect=409)
    fork.post("adopt", {"on_conflict": "skip"})
    club.correct(restore(bitten))
    assert locked == [False, False]
