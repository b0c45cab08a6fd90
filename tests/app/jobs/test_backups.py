import itertools
import re
import shutil
from contextlib import closing
from datetime import date, timedelta

from app.backups.rotation import worth_keeping
from tests.support.background import Laptop, tamper
from tests.support.photos import upload

# The database's mark is random, and may itself look like a number.
NUMBERED = re.compile(r".+-[0-9a-f]{6}-(\d{5})-\d{4}-\d\d-\d\d\.db")


def numbers(laptop):
    names = (path.name for path in laptop.settings.backup_folder.glob("*.db"))
    return sorted(int(found[1]) for name in names if (found := NUMBERED.fullmatch(name)))


def test_a_backup_is_taken_in_each_hour_in_which_something_happened(laptop):
    assert laptop.club.get("/backups")["succeeded_at"] is None
    laptop.tick()
    first = laptop.tracker.now()
    laptop.tick(hours=2)
    assert laptop.club.get("/backups").items() >= {"succeeded_at": first, "up_to_date": True}.items()

    laptop.take_notes(1)
    laptop.restart()
    laptop.tick(minutes=59)
    assert (numbers(laptop), laptop.club.get("/backups")["up_to_date"]) == ([1], False)
    laptop.tick(days=30)
    laptop.tick(seconds=1)
    assert numbers(laptop) == [1, 2]
    assert len(list(laptop.settings.backup_folder.iterdir())) == 2


def test_what_is_kept_outside_the_log_is_backed_up_too(laptop):
    club = laptop.club
    ann = club.as_("player", "Ann")

    def backed_up(reply):
        assert not club.get("/backups")["up_to_date"]
        laptop.tick(hours=1)
        assert club.get("/backups")["up_to_date"]
        return reply

    def recruit(name):
        return {"actions": [{"type": "survivor.add", "name": name, "player": "Ann"}]}

    laptop.tick()
    proposal = backed_up(ann.post("proposals", recruit("Vex")))["id"]
    backed_up(ann.send("PUT", f"proposals/{proposal}", recruit("Rex")))
    backed_up(ann.send("DELETE", f"proposals/{proposal}"))
    picture = backed_up(upload(club))["id"]
    backed_up(club.send("DELETE", f"{club.c}/pictures/{picture}"))


def test_the_newest_are_kept_even_when_the_wall_clock_has_jumped_back(laptop):
    laptop.now = laptop.now.replace(hour=0)
    laptop.tick()
    laptop.now -= timedelta(days=400)
    for _ in range(8):
        laptop.take_notes(1)
        laptop.tick(hours=1)
    # The first is still the last of its day.
    assert numbers(laptop) == [1, 4, 5, 6, 7, 8, 9]


def test_older_backups_thin_out_to_days_and_then_months():
    days = [str(date(2025, 1, 1) + timedelta(days=each // 2)) for each in range(2 * 455)]
    assert days[-1] == "2026-03-31"
    kept = [days[place] for place in sorted(worth_keeping(days))]

    month_ends = [day for day, later in itertools.pairwise(days) if day[:7] != later[:7]]
    daily = [f"2026-03-{day}" for day in range(18, 29)]
    assert kept == month_ends[-11:] + daily + days[-6:]


def test_a_new_database_leaves_the_backups_of_a_lost_one_alone(laptop, tmp_path):
    laptop.tick()
    [old] = laptop.settings.backup_folder.iterdir()
    with closing(Laptop(tmp_path / "new", backups=old.parent)) as fresh:
        fresh.now = fresh.now.replace(hour=0)
        for _ in range(8):
            fresh.take_notes(1)
            fresh.tick(hours=1)
    assert old.exists()
    assert len(list(old.parent.iterdir())) == 1 + 6


def test_what_a_killed_backup_left_is_cleared_away(laptop):
    laptop.tick()
    [first] = laptop.settings.backup_folder.iterdir()
    first.with_name(first.name.replace("-00001-", "-00007-") + ".partial").write_bytes(b"half")
    laptop.take_notes(1)
    laptop.tick(hours=1)
    assert [path.suffix for path in first.parent.iterdir()] == [".db", ".db"]


def test_a_failure_is_shown_and_tried_again(laptop):
    laptop.tick()
    first, folder = laptop.tracker.now(), laptop.settings.backup_folder
    shutil.rmtree(folder)
    folder.write_text("In the way.", encoding="utf-8")
    laptop.tick(hours=1)

    seen = laptop.club.get("/backups")
    assert (seen["succeeded_at"], seen["failed_at"], seen["up_to_date"]) == (
        first,
        laptop.tracker.now(),
        False,
    )
    assert "backups" in seen["error"]
    assert laptop.club.as_("gm").get("/backups") == seen | {"folder": None, "file": None, "error": None}

    folder.unlink()
    laptop.tick(minutes=5)
    assert laptop.club.get("/backups").items() >= {"up_to_date": True, "failed_at": None}.items()


def test_copies_of_a_damaged_database_never_push_out_a_good_one(laptop):
    laptop.take_notes(3)
    laptop.tick()
    tamper(laptop.tracker, "UPDATE events SET clock = 9 WHERE seq = 2")
    for _ in range(7):
        laptop.take_notes(1)
        laptop.tick(hours=1)

    assert numbers(laptop) == [1]
    assert len(list(laptop.settings.backup_folder.glob("*-damaged.db"))) == 1
    assert "aerni/main: Event 2 is damaged" in laptop.club.get("/backups")["error"]


def test_a_failure_is_over_when_the_stick_is_back_though_nothing_has_happened(laptop):
    laptop.tick()
    folder = laptop.settings.backup_folder
    stick = folder.rename(folder.with_name("unplugged"))
    folder.write_text("In the way.", encoding="utf-8")
    laptop.tick(hours=1)
    assert laptop.club.get("/backups")["failed_at"]

    folder.unlink()
    stick.rename(folder)
    laptop.tick(minutes=5)
    assert laptop.club.get("/backups")["failed_at"] is None


def test_a_backup_is_overdue_only_when_play_has_waited_two_hours_for_the_job(laptop):
    def overdue(**later):
        laptop.now += timedelta(**later)
        return laptop.club.get("/backups")["overdue"]

    assert [overdue(hours=1), overdue(hours=2)] == [False, True]
    laptop.tick()
    assert not overdue(days=7)
    # After a quiet week the last backup is old, but the job has kept looking.
    laptop.tick()
    laptop.take_notes(1)
    assert [overdue(minutes=119), overdue(minutes=2)] == [False, True]


def test_a_gm_asks_for_a_backup_and_never_fills_the_rotation_with_the_same_one(laptop):
    gm = laptop.club.as_("gm")
    for _ in range(2):
        assert gm.post("/backups", expect=200)["up_to_date"]
    laptop.tick()
    assert numbers(laptop) == [1]

    shutil.rmtree(laptop.settings.backup_folder)
    laptop.settings.backup_folder.write_text("In the way.", encoding="utf-8")
    failed = gm.post("/backups", expect=200)
    assert (failed["failed_at"], failed["error"]) == (laptop.tracker.now(), None)
    laptop.settings.backup_folder.unlink()
    laptop.tick(minutes=5)
    assert gm.get("/backups")["failed_at"] is None
