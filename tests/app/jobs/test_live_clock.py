import time
from datetime import timedelta

import pytest

from app.services import live_clock
from app.services.steady_time import system_uptime

PATH = "/campaigns/aerni/live-clock"


def switch(laptop, enabled=True, expect=200, **settings):
    response = laptop.club.send("PUT", PATH, {"enabled": enabled, **settings})
    assert response.status_code == expect, response.text


def minute(laptop):
    return laptop.club.state()["clock"]


def status(laptop):
    return laptop.club.get(PATH)["status"]


def bite_vex(laptop):
    laptop.club.act("survivor.add", name="Vex")
    laptop.club.act("survivor.bite", survivor="vex")


def test_it_is_off_until_a_gm_turns_it_on_and_time_while_off_never_counts(laptop):
    laptop.tick(days=2)
    assert (status(laptop), minute(laptop)) == ("off", 0)
    assert laptop.club.as_("player").send("PUT", PATH, {"enabled": True}).status_code == 403
    switch(laptop)
    laptop.tick(hours=1)
    switch(laptop, False)
    laptop.tick(days=2)
    switch(laptop)
    laptop.tick(hours=1)
    assert minute(laptop) == 120


@pytest.mark.parametrize("rate", [0, -1, 10_001, "fast"])
def test_a_rate_out_of_bounds_is_refused(laptop, rate):
    switch(laptop, rate=rate, expect=422)


def test_it_follows_real_time_at_its_rate_and_loses_no_fraction(laptop):
    switch(laptop, rate=7)
    for _ in range(12):
        laptop.tick(seconds=550)
    # 110 real minutes, in steps of 64 1/6 campaign minutes.
    assert minute(laptop) == 770
    assert {(each["request"]["type"], each["actor"]) for each in laptop.club.all("actions")} == {
        ("clock.advance", "live clock")
    }


def test_it_writes_once_a_campaign_hour_unless_something_falls_due(laptop):
    bite_vex(laptop)
    laptop.club.act("clock.advance", minutes=50)
    switch(laptop)
    laptop.tick(minutes=9)
    assert minute(laptop) == 50
    laptop.tick(minutes=1)
    assert [each["clock"] for each in laptop.club.all("events", type="infection.tested")] == [60]


@pytest.mark.parametrize("switched_off", [False, True])
def test_downtime_is_caught_up_exactly_once(laptop, switched_off):
    switch(laptop)
    laptop.tick()
    for away in (3, 0, 0):
        if switched_off:
            laptop.reboot(days=away)
        else:
            laptop.restart()
            laptop.tick(days=away)
    assert (minute(laptop), len(laptop.club.all("actions"))) == (3 * 1440, 1)


def test_an_advance_whose_time_cannot_be_counted_is_not_played(laptop, monkeypatch):
    switch(laptop)
    with monkeypatch.context() as patch:
        patch.setattr(live_clock, "_store", lambda *_: 1 / 0)
        laptop.tick(hours=2)
    assert minute(laptop) == 0
    laptop.tick()
    assert minute(laptop) == 120


def test_it_waits_during_a_battle_and_runs_from_its_end(laptop):
    switch(laptop)
    laptop.club.act("battle.start", battle="docks")
    laptop.tick(hours=1)
    laptop.tick(hours=3)
    assert (status(laptop), minute(laptop)) == ("waiting_for_battle", 0)
    laptop.club.act("battle.end", battle="docks")
    # The laptop is shut before the next tick.
    laptop.tick(days=1)
    assert (status(laptop), minute(laptop)) == ("running", 1440)


def test_it_can_stop_short_of_each_roll_for_the_tables_own_dice(laptop):
    bite_vex(laptop)
    switch(laptop, stop_at_rolls=True)
    laptop.tick(days=2)
    laptop.tick(days=2)
    assert (status(laptop), minute(laptop)) == ("waiting_for_roll", 59)

    laptop.club.act("clock.advance", until="roll", dice={"infection:vex": [3]})
    laptop.tick(minutes=30)
    assert (status(laptop), minute(laptop)) == ("running", 60)
    laptop.tick(minutes=30)
    assert (status(laptop), minute(laptop)) == ("waiting_for_roll", 119)

    laptop.club.act("clock.advance", until="roll", dice={"infection:vex": [6]})
    laptop.tick(hours=2)
    assert minute(laptop) == 240
    assert {each["dice"][0]["by"] for each in laptop.club.all("events", type="infection.tested")} == {"table"}


@pytest.mark.parametrize("days", [0.1, 30, 365, -0.1, -30, -365])
def test_setting_the_wall_clock_changes_no_game(laptop, days):
    switch(laptop)
    laptop.tick(minutes=30)
    for by, minutes in ((days, 120), (-days, 210)):
        laptop.set_wall_clock(days=by)
        laptop.tick(minutes=90)
        assert minute(laptop) == minutes


def test_a_wall_clock_that_is_set_while_the_server_is_stopped_changes_no_game(laptop):
    switch(laptop)
    laptop.tick()
    laptop.restart()
    laptop.now += timedelta(days=30)
    laptop.tick(hours=2)
    assert minute(laptop) == 120


@pytest.mark.parametrize(
    ("set_by", "set_at_boot_by", "played"), [(30, 0, 3), (30, -30, 1), (-30, 0, 1), (-30, 30, 3)]
)
def test_downtime_after_a_setting_is_at_most_what_really_passed(laptop, set_by, set_at_boot_by, played):
    switch(laptop)
    laptop.tick()
    laptop.set_wall_clock(days=set_by)
    laptop.reboot(days=set_at_boot_by, hours=2)
    laptop.tick(hours=1)
    assert minute(laptop) == played * 60


@pytest.mark.parametrize("days", [365, -365, -30])
def test_a_boot_with_the_wrong_date_changes_no_game_and_nor_does_putting_it_right(laptop, days):
    switch(laptop)
    laptop.tick()
    laptop.reboot(days=days)
    laptop.set_wall_clock(days=-days)
    laptop.tick(hours=1)
    laptop.reboot()
    assert minute(laptop) == 60


@pytest.mark.parametrize(("during", "after", "played"), [(9, 0, 2), (-9, 0, 2), (0, 9, 2), (0, -9, 0)])
def test_a_battles_hours_never_count_whenever_the_wall_clock_is_set(laptop, during, after, played):
    switch(laptop)
    laptop.club.act("battle.start", battle="docks")
    laptop.tick()
    laptop.set_wall_clock(days=during)
    laptop.tick(hours=3)
    laptop.club.act("battle.end", battle="docks")
    laptop.now += timedelta(days=after)
    laptop.tick(hours=2)
    assert minute(laptop) == played * 60


def test_the_systems_uptime_moves_on_within_one_boot():
    before = system_uptime()
    time.sleep(0.05)
    after = system_uptime()
    assert (after.boot, after.seconds > before.seconds) == (before.boot, True)


def test_an_advance_that_a_gm_undoes_is_not_played_again(laptop):
    switch(laptop)
    laptop.tick(hours=3)
    laptop.club.correct({"op": "drop", "action": laptop.club.all("actions")[0]["id"]})
    laptop.tick(seconds=1)
    assert minute(laptop) == 0


def test_it_runs_from_a_pause_and_does_not_wait_for_a_roll_that_is_paused(laptop):
    bite_vex(laptop)
    laptop.club.act("battle.start", battle="docks")
    switch(laptop, stop_at_rolls=True)
    laptop.tick(hours=3)
    laptop.club.act("battle.pause", battle="docks")
    laptop.tick(days=1)
    assert (status(laptop), minute(laptop)) == ("running", 1440)
    laptop.club.act("battle.resume", battle="docks")
    assert status(laptop) == "waiting_for_battle"


def test_its_advances_leave_home_to_the_story(laptop):
    club = laptop.club
    club.act("survivor.add", name="Vex")
    club.act("note", text="The lights go out.")
    switch(laptop)
    for _ in range(30):
        laptop.tick(hours=1)
    home = club.client.get("/c/aerni/main", headers={"Authorization": f"Bearer {club.token}"}).text
    assert minute(laptop) == 30 * 60
    assert "The lights go out." in home and "The clock moves on" not in home
