"""Who is shown what on the pages for files and background jobs."""

import shutil
from contextlib import closing
from datetime import timedelta

import pytest

from tests.support.background import Laptop

HOME = "/c/aerni/main"
MARKUP = "<img src=x>"


@pytest.fixture
def laptop(tmp_path):
    with closing(Laptop(tmp_path)) as laptop:
        yield laptop


def page(club, path, expect=200):
    response = club.client.get(path, headers={"Authorization": f"Bearer {club.token}"})
    assert response.status_code == expect, response.text
    return " ".join(response.text.split())


def break_the_folder(laptop):
    shutil.rmtree(laptop.settings.backup_folder)
    laptop.settings.backup_folder.write_text("In the way.", encoding="utf-8")


@pytest.mark.parametrize("path", ["webhooks", "live-clock", "backups"])
def test_some_pages_are_for_gms(club, path):
    page(club.as_("gm"), f"{HOME}/{path}")
    page(club.as_("player"), f"{HOME}/{path}", 403)


def test_only_the_owner_is_offered_the_import_of_a_campaign(club):
    gm = club.as_("gm")
    assert ('href="/archive"' in page(club, "/"), 'href="/archive"' in page(gm, "/")) == (True, False)
    page(gm, "/archive", 403)


def test_a_viewer_gets_stories_and_tables_but_no_links_or_archive(club):
    club.act("survivor.add", name="Vex")
    club.act("battle.start", battle="docks", name=MARKUP, survivors=["vex"])
    link = club.post(f"{club.c}/links", {"battle": "docks"})
    gms, viewers = (page(club.as_(role), f"{HOME}/export") for role in ("gm", "viewer"))

    assert viewers.count("/exports/") == 8
    assert [each in gms for each in (link["id"], "aerni/archive")] == [True, True]
    assert [each in viewers for each in (link["id"], "aerni/archive")] == [False, False]
    assert link["url"].partition("key=")[2] not in gms
    assert (MARKUP in gms, "&lt;img src=x&gt; (day 1)" in gms) == (False, True)


def test_a_failing_webhook_shows_its_cause_and_no_secret(laptop):
    club = laptop.club
    hook = club.post(f"{club.c}/webhooks", {"url": "https://bot.example/hush", "format": "cloudevents"})
    laptop.take_notes(2)
    for seconds in (0, 5, 15):
        laptop.tick(seconds=seconds)
    assert "not getting through" not in page(club, HOME)
    laptop.tick(seconds=60)
    assert "A webhook is not getting through." in page(club, HOME)
    assert "not getting through" not in page(club.as_("player"), HOME)

    shown = page(club, f"{HOME}/webhooks")
    for words in ("bot.example", "The host was not found.", "in 5 minutes", "2 events to catch up on"):
        assert words in shown
    assert ("hush" in shown, hook["secret"] in shown) == (False, False)


def test_a_gm_is_told_of_a_failing_backup_and_the_owner_of_its_cause(laptop):
    owner, gm, player = laptop.club, laptop.club.as_("gm"), laptop.club.as_("player")
    laptop.tick()
    assert "Backups are" not in page(gm, HOME)
    assert "Backups are working." in page(gm, "/")
    break_the_folder(laptop)
    laptop.tick(hours=3)

    for path in (HOME, "/"):
        assert "Backups are failing. The last good one was taken 3 hours ago." in page(gm, path)
        assert "Backups are" not in page(player, path)
    folder = str(laptop.settings.backup_folder)
    assert f"Cannot write {folder}" in page(owner, "/backups")
    assert folder not in page(gm, "/backups")


def test_a_gm_is_told_when_the_folder_of_backups_has_gone(laptop):
    club = laptop.club
    laptop.tick()
    shutil.rmtree(laptop.settings.backup_folder)
    assert club.get("/backups")["missing"]
    assert "The last backup is not in its folder." in page(club, "/")
    assert "Missing" in page(club, "/backups")
    assert "infestation restore" not in page(club, "/backups")
    assert not club.post("/backups", expect=200)["missing"]
    assert "Working" in page(club, "/backups")


def test_a_gm_is_told_when_the_backups_have_silently_stopped(laptop):
    laptop.tick()
    laptop.take_notes(1)
    laptop.now += timedelta(days=2)
    assert "A backup is overdue. The last good one was taken 2 days ago." in page(laptop.club, HOME)
    laptop.tick()
    assert "overdue" not in page(laptop.club, HOME)


def test_everyone_is_told_that_the_live_clock_waits_for_a_roll(laptop):
    club, waiting = laptop.club, "The live clock is waiting for an infection roll."
    club.act("survivor.add", name="Vex")
    club.act("survivor.bite", survivor="vex")
    club.send("PUT", f"{club.c}/live-clock", {"enabled": True, "stop_at_rolls": True})
    assert "Time is passing by itself." in page(club, HOME)
    laptop.tick(days=2)
    assert waiting in page(club.as_("player"), HOME)
    assert "Make the roll" in page(club, f"{HOME}/live-clock")
    club.fork("other")
    assert waiting not in page(club, "/c/aerni/other")
