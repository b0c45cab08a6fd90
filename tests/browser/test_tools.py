"""Files in and out, and the background jobs, from the pages."""

import re
import socket
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect
from standardwebhooks import Webhook

from app.context import Context
from app.settings import Settings
from app.webhooks import guard
from tests.support.club import CLUB_NIGHT, OWNER_TOKEN
from tests.support.receiver import Receiver
from tests.support.rosters import night_shift

HOME = "/c/aerni/main"


@pytest.fixture
def receiver(app, tracker, monkeypatch):
    settings = Settings(tracker.db.path, OWNER_TOKEN, allow_private_webhooks=True)
    app.extensions["infestation"] = Context(settings, tracker)

    def resolve(host, port):
        if (host, port) != ("bot.example", receiver.port):
            raise socket.gaierror(socket.EAI_NONAME, "Unknown")
        return ["127.0.0.1"]

    monkeypatch.setattr(guard, "resolve", resolve)
    with closing(Receiver()) as receiver:
        yield receiver


def choose(device, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    device.page.locator("[type=file]").set_input_files(file)


def downloaded(device, name, role="button"):
    with device.page.expect_download() as download:
        device.tap(name, role=role)
    return Path(download.value.path()).read_bytes()


def players(club):
    return {each["name"]: each["player"] for each in club.state()["survivors"].values()}


def test_a_roster_is_shared_between_two_players_and_one_share_undone(club, owner):
    gm = owner("phone")
    gm.go(f"{HOME}/import")
    gm.page.get_by_label("Or paste cells").fill("Name,WS\nVex,3\nOrla,3,<b>lots</b>")
    gm.tap("Preview the cells")
    gm.sees(re.compile(r"Row 3, column C: .*<b>lots</b>"))

    choose(gm, "list.txt", night_shift("rosz"))
    gm.sees("Truck")
    gm.sees("Needle Pistol")
    assert (gm.barriers(), gm.overflows(), players(club)) == ([], False, {})

    gm.page.get_by_label("Watch Squad").uncheck()
    gm.page.get_by_label("Player", exact=True).fill("Ann")
    gm.tap("Import 1 survivor")
    gm.sees("4 models left")
    gm.page.get_by_label("Player", exact=True).fill("Bo")
    gm.tap("Import 4 survivors")
    gm.sees("4 survivors for Bo")
    assert list(players(club).values()) == ["Ann", "Bo", "Bo", "Bo", "Bo"]

    gm.tap("Undo 4 survivors for Bo")
    gm.sees("4 models left")
    assert players(club) == {"Zoë Brandt": "Ann"}


def test_a_player_moves_a_weapon_and_mends_figures_before_asking(club, member):
    ann = member("player", "Ann")
    ann.go(f"{HOME}/import")
    choose(ann, "list.ros", night_shift())
    ann.page.get_by_role("checkbox", name="Watchman 3").uncheck()
    ann.tap("Mend Zoë Brandt")
    dialog = ann.dialog("Mend Zoë Brandt")
    dialog.get_by_label("Name", exact=True).fill("Zoë")
    dialog.get_by_label("Save").fill("")
    dialog.get_by_label("needle pistol").select_option("Give it to Corporal")
    dialog.get_by_label("Add a weapon").fill("lazgun")
    ann.tap("Keep these changes", dialog)
    ann.sees(re.compile("Did you mean lasgun"))
    assert (ann.barriers(), ann.overflows()) == ([], False)
    dialog.get_by_label("Add a weapon").fill("lasgun")
    ann.tap("Keep these changes", dialog)
    ann.tap("Mend the needle pistol")
    ann.page.get_by_role("dialog").get_by_label("Strength").fill("5")
    ann.tap("Keep these changes")
    ann.sees(re.compile("S5 · AP6"))
    ann.tap("Ask the GM for 4 survivors")
    ann.sees("1 model left")
    [proposal] = club.all("proposals")
    club.post(f"proposals/{proposal['id']}/approve", {})
    zoe, corporal = club.get("survivors/zoe-brandt"), club.get("survivors/corporal")
    assert (zoe["name"], zoe["profile"]["save"], list(zoe["weapons"])) == ("Zoë", None, ["lasgun"])
    assert list(corporal["weapons"]) == ["lasgun", "needle-pistol"]
    assert club.state()["house_rules"]["weapons"]["needle-pistol"]["s"] == 5


def test_a_wrong_guess_at_an_encoding_is_put_right_in_the_preview(club, owner):
    gm = owner("phone")
    gm.go(f"{HOME}/import")
    choose(gm, "sheet.csv", "Name\nZoë\nRené\nVex".encode("mac-roman"))
    gm.page.get_by_role("checkbox", name="Vex").uncheck()
    gm.page.get_by_label("read the file as").select_option("cp949")
    gm.sees(re.compile("Row 2 is not cp949"))
    gm.page.get_by_label("read the file as").select_option("mac-roman")
    gm.sees("René")
    gm.tap("Import 2 survivors")
    gm.sees("Zoë, René")
    assert list(players(club)) == ["Zoë", "René"]


def test_a_story_is_downloaded_and_shared_and_its_archive_comes_back(club, owner):
    club.act("survivor.add", name="Vex")
    club.act("note", text="Before the fight.")
    club.act("battle.start", battle="docks", name="The docks", survivors=["vex"])
    gm = owner("laptop")
    gm.go(f"{HOME}/export?battle=docks")
    battle = downloaded(gm, "Markdown").decode()
    assert "The docks" in battle
    assert "Before the fight" not in battle
    gm.page.locator("#battle").select_option("")
    assert b"Before the fight" in downloaded(gm, "Web page")
    gm.page.get_by_label("Between cells").select_option("semicolon")
    assert b"vex;Vex;" in downloaded(gm, "Survivors as CSV")
    archive = downloaded(gm, "Download the archive", "link")

    gm.tap("Make a link")
    dialog = gm.dialog("A read-only link")
    link = "/chronicle?" + dialog.get_by_label("Link").input_value().partition("?")[2]
    gm.tap("Copy", dialog)
    gm.sees("Copied.")
    gm.tap("Done", dialog)
    assert "Before the fight" in club.client.get(link).text
    gm.tap(revoke := "Revoke the link to The whole campaign")
    gm.tap(revoke, gm.page.get_by_role("dialog"))
    gm.is_told("That link no longer works.")
    assert (club.client.get(link).status_code, gm.barriers()) == (404, [])

    gm.go("/archive")
    choose(gm, "aerni.jsonl", archive.replace(b"Before the fight", b"After the fight"))
    gm.tap("Import it")
    gm.sees(re.compile(r"[Ll]ine \d+"))
    choose(gm, "aerni.jsonl", archive)
    gm.tap("Import it")
    expect(gm.page.get_by_label("New id")).to_have_attribute("aria-invalid", "true")
    gm.page.get_by_label("New id").fill("Second try")
    gm.submit("Import it")
    assert gm.page.url.endswith("/c/second-try/main")


def test_a_webhook_is_added_tested_and_deleted(club, owner, receiver):
    gm = owner("phone")
    gm.go(f"{HOME}/webhooks")
    gm.page.get_by_label("URL").fill(receiver.url)
    assert gm.page.get_by_label("What to send").input_value() == "Everything"
    gm.page.get_by_label("What to send").select_option("Only some events")
    gm.page.get_by_label("Survivor bitten").uncheck()
    gm.tap("Add it")
    secret = gm.page.get_by_label("Secret", exact=True).input_value()
    gm.tap("Done")
    [hook] = club.all(f"{club.c}/webhooks")
    fates = ["survivor.recovered", "survivor.turned", "survivor.died"]
    assert hook["types"] == [*fates, "battle.ended", "battle.written_up"]

    receiver.answer(500)
    gm.tap("Send a test")
    gm.sees("The receiver answered 500.", gm.page.locator(".hook"))
    gm.tap("Send a test")
    gm.sees("Delivered.")
    sent = receiver.received[-1]
    signature = Webhook(secret).sign(sent.headers["webhook-id"], CLUB_NIGHT, sent.body.decode())
    assert (sent.headers["webhook-signature"], b"webhook.test" in sent.body) == (signature, True)
    assert (gm.barriers(), gm.overflows()) == ([], False)
    assert secret not in gm.page.content()

    receiver.answer(410)
    gm.tap("Send a test")
    gm.sees("New URL")

    gm.tap("Delete")
    gm.tap("Delete", gm.dialog("Delete"))
    gm.is_told("The webhook is deleted.")
    assert club.all(f"{club.c}/webhooks") == []


def test_the_live_clock_is_turned_on_and_off_and_a_backup_taken(club, owner):
    gm = owner("phone")
    gm.go(f"{HOME}/live-clock")
    gm.tap("A day a week")
    gm.sees("A real week is 1 day in the campaign.")
    gm.tap("Turn it on")
    gm.sees("Running")
    clock = club.get(f"{club.c}/live-clock")
    assert (clock["rate"], clock["stop_at_rolls"]) == (pytest.approx(1 / 7, rel=0.001), True)
    gm.tap("Turn it off")
    gm.sees("Campaign time passes only when a GM passes it.")
    assert club.get(f"{club.c}/live-clock") == clock | {"enabled": False, "status": "off"}

    gm.go(f"{HOME}/backups")
    gm.tap("Back up now")
    gm.sees("Last taken just now")
    assert Path(club.get("/backups")["file"]).is_file()


def test_a_player_checks_a_team_from_a_file_and_as_typed(member):
    ann = member("player", "Ann")
    ann.go(f"{HOME}/team-check?mode=kill-team")
    choose(ann, "list.ros", night_shift())
    ann.sees("Not legal")
    ann.sees("145 points")
    ann.page.get_by_role("checkbox", name="Truck").uncheck()
    expect(ann.page.locator("#verdict")).to_be_hidden()
    ann.tap("Check it")
    ann.sees("110 points")
    assert (ann.barriers(), ann.overflows()) == ([], False)

    choose(ann, "sheet.csv", "Name\nZoë\nRené".encode("mac-roman"))
    ann.sees(re.compile("The file is not UTF-8"))
    ann.page.get_by_label("read the file as").select_option("mac-roman")
    expect(ann.page.get_by_role("checkbox", name="René")).to_be_checked()

    ann.page.get_by_label("The team is").select_option("Typed here")
    ann.page.get_by_label("Count", exact=True).fill("10")
    ann.page.get_by_label("Points", exact=True).fill("50")
    ann.tap("Check it")
    ann.sees("it costs 500")
