"""A paused battle over the API: who may, its records, forecasts, and changing the past around it."""

import pytest

from tests.support.past import bite, drop, insert_at

DAY = 1440
DOCKS = {"battle": "docks"}


@pytest.fixture
def docks(club):
    club.act("survivor.add", name="Vex", player="Ann")
    club.act("survivor.add", name="Orla", player="Ben")
    bite(club)
    club.act("battle.start", survivors=["vex"], scribes=["Cas"], **DOCKS)
    return club


def next_roll(club):
    [record] = club.all("infections")
    assert record["next_test_at"] == club.get("survivors/vex")["infection"]["next_test_at"]
    return record["next_test_at"]


def test_a_gm_or_its_scribe_pauses_and_resumes_it(docks):
    ann, cas = docks.as_("player", "Ann"), docks.as_("player", "Cas")
    for type, paused in (("battle.pause", True), ("battle.resume", False)):
        ann.act(type, expect=403, **DOCKS)
        cas.act(type, **DOCKS)
        assert docks.get("battles/docks")["paused"] is paused


def test_the_refusal_to_pass_time_holds_the_pause_that_lifts_it(docks):
    remedy = docks.act("clock.advance", days=2, expect=409)["remedy"]
    docks.post("batches", {"actions": [*remedy["actions"], {"type": "clock.advance", "days": 2}]})
    assert next_roll(docks) == 2 * DAY + 60


def test_a_forecast_leaves_them_as_they_are(docks):
    docks.act("battle.pause", **DOCKS)
    found = docks.post("forecasts", {"actions": [{"type": "clock.advance", "days": 1}], "trials": 20}, 200)
    assert (found["survivors"]["vex"]["infected"]["p"], found["passed_over"]) == (1, [])


def test_a_game_goes_into_the_pause_at_its_minute_and_comes_out_again(docks):
    docks.act("battle.pause", **DOCKS)
    docks.act("clock.advance", days=7)
    docks.act("battle.resume", **DOCKS)
    before = docks.story()
    late = docks.correct(insert_at(DAY, "battle.report", rows=[{"survivor": "orla", "kills": 2}]))
    assert (late["changed"], next_roll(docks)) == ([], 7 * DAY + 60)
    docks.correct(insert_at(2 * DAY, "battle.report", rows=[{"survivor": "vex"}]), expect=409)
    docks.correct(drop(late["added"][0]["action"]))
    assert docks.story() == before


def test_dropping_a_pause_is_at_odds_with_the_time_that_passed_and_nothing_else(docks):
    pause = docks.act("battle.pause", **DOCKS)["action"]
    advance = docks.act("clock.advance", days=7)["action"]
    docks.act("battle.resume", **DOCKS)
    assert [each["action"] for each in docks.correct(drop(pause), expect=409)["skipped"]] == [advance]


def test_an_adopted_resumption_comes_after_the_time_that_the_parent_passed(docks):
    docks.act("battle.pause", **DOCKS)
    branch = docks.fork("played-on")
    branch.act("battle.resume", **DOCKS)
    branch.act("turn.next", **DOCKS)
    docks.act("clock.advance", days=7)
    assert branch.post("adopt")["skipped"] == []
    assert (docks.get("battles/docks")["turn"], next_roll(docks)) == (2, 7 * DAY + 60)


def test_an_adopted_pause_comes_after_the_parents_play_in_that_battle(docks):
    branch = docks.fork("left-set-up")
    branch.act("battle.pause", **DOCKS)
    branch.act("clock.advance", days=7)
    docks.act("turn.next", **DOCKS)
    assert branch.post("adopt")["skipped"] == []
    assert (docks.get("battles/docks")["turn"], next_roll(docks)) == (2, 7 * DAY + 60)
