"""`python -m tests.support.pictures` retakes docs/images, by following docs/first-club-night.md."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from app.demo import add_demo
from app.factory import create_app
from app.services.tracker import Tracker
from app.settings import Settings
from app.web.sign_in import owner_link
from tests.support.browser import Device, Server, launch
from tests.support.club import CLUB_NIGHT, OWNER_TOKEN, seeded_chance

IMAGES = Path(__file__).parents[2] / "docs" / "images"
GAP = 12


def screen(device):
    expect(device.page.locator(".toast:visible")).to_have_count(0)
    return Image.open(io.BytesIO(device.page.screenshot(animations="disabled")))


def save(name, *screens):
    """Side by side, in few colours, which keeps the file small."""
    sheet = Image.new("RGB", (sum(each.width + GAP for each in screens) - GAP, screens[0].height), "grey")
    for place, each in enumerate(screens):
        sheet.paste(each, (place * (each.width + GAP), 0))
    sheet.quantize(64, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


def under_more(gm, name):
    gm.follow("More")
    with gm.page.expect_navigation():
        gm.page.get_by_role("link").get_by_text(name, exact=True).click()


def invite(gm, name, phone):
    under_more(gm, "Players")
    gm.tap(name)
    gm.tap("Show their QR code")
    expect(gm.page.get_by_role("img", name=f"A QR code that signs {name} in")).to_be_visible()
    phone.page.goto(gm.page.get_by_label("Or send this link").input_value())
    phone.page.wait_for_url("**/c/*/main")
    gm.page.keyboard.press("Escape")


def set_up(gm, ann):
    gm.follow("New campaign")
    gm.page.get_by_label("Name", exact=True).fill("Hab Nine")
    gm.submit("Start the campaign")
    gm.follow("Add your survivors")
    for name, player in (("Vex", "Ann"), ("Orla", "Ben")):
        gm.page.get_by_label("Name", exact=True).fill(name)
        gm.page.get_by_label("Player", exact=True).fill(player)
        gm.page.get_by_role("combobox", name="Weapons").select_option(label="Autogun")
        gm.tap("Add to the roster")
        expect(gm.card(name)).to_contain_text("Autogun")
        expect(gm.page.get_by_role("combobox", name="Weapons")).to_have_value("")

    invite(gm, "Ann", ann)


def play(gm, ann):
    gm.follow("Home")
    gm.follow("Start a battle")
    gm.page.get_by_label("Name", exact=True).fill("The docks")
    gm.submit("Start battle")
    gm.open("Add zombies")
    gm.page.get_by_label("Name", exact=True).fill("Mob")
    gm.page.get_by_label("Stage").select_option(label="Necrotic")
    gm.page.get_by_label("Count").fill("8")
    gm.send("Add zombies")

    ann.follow("Battle")
    ann.tap("Kill", ann.card("Vex"))
    ann.sees("Vex destroys 1", ann.card("Vex"))
    console = screen(ann)
    ann.open("Shoot", ann.card("Vex"))
    ann.sees("to kill", ann.page.get_by_role("region", name="Odds"))
    form = screen(ann)
    ann.tap("Roll our dice")
    expect(ann.dialog("to hit")).to_be_visible()
    save("console", console, form, screen(ann))
    ann.roll("to hit", 1)
    ann.is_back()

    gm.tap("Bite", gm.card("Orla"))
    gm.sees("Orla is bitten", gm.card("Orla"))
    gm.tap("Next turn")
    gm.sees("Turn 2")
    gm.follow("End the battle")
    gm.tap("Everyone won", role="checkbox")
    gm.submit("End battle")


def afterwards(gm):
    gm.follow("Home")
    gm.tap("Advance to the next roll")
    expect(gm.dialog("for Orla's infection")).to_be_visible()
    save("infection", screen(gm))
    gm.roll("for Orla's infection", 6)
    gm.sees("Nobody carries a bite")
    under_more(gm, "Backups")
    with gm.page.expect_response(lambda reply: reply.request.method == "POST" and reply.ok):
        gm.tap("Back up now")


def look_round_the_demo(gm, phone):
    gm.go("/c/demo/main")
    gm.follow("Party")
    gm.follow("The city")
    save("city", screen(gm))
    gm.go("/c/demo/main/replay?at=200")
    gm.page.wait_for_selector(".chapter.current")
    save("replay", screen(gm))

    gm.go("/c/demo/main")
    invite(gm, "Cas", phone)
    home = screen(phone)
    phone.go("/c/demo/main/rolls")
    phone.page.wait_for_selector(".pad:not(.settling) .faces")
    dice = screen(phone)
    for face in (5, 2):
        phone.page.locator(".pad").get_by_role("button", name=str(face)).first.click()
    phone.sees("All rolled")
    phone.go("/c/demo/main/survivors/dray")
    save("between-games", home, dice, screen(phone))


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        settings = Settings(db=Path(folder) / "club.db", owner_token=OWNER_TOKEN)
        tracker = Tracker(settings.db, chance=seeded_chance(1), clock=lambda: CLUB_NIGHT)
        add_demo(tracker)
        server, browser = Server(create_app(settings, tracker)), launch(playwright)
        try:
            gm = Device(browser, server, "laptop", device_scale_factor=0.75)
            ann = Device(browser, server, "phone", device_scale_factor=0.8, color_scheme="dark")
            gm.page.goto(owner_link(tracker, server.url))
            set_up(gm, ann)
            play(gm, ann)
            afterwards(gm)
            look_round_the_demo(gm, ann)
        finally:
            server.stop()
            tracker.close()


if __name__ == "__main__":
    main()
