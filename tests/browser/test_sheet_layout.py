"""Saying how a sheet is read."""

from playwright.sync_api import expect

from tests.app.files.test_sheet_shapes import PRICES, book
from tests.browser.test_tools import HOME, choose


def test_a_player_picks_a_table_that_was_not_recognised_and_says_what_it_holds(club, member):
    ann = member("player", "Ann")
    ann.go(f"{HOME}/import")
    choose(ann, "band.xlsx", book(Prices=PRICES, Bande="Wer,Ilse,Udo\nBF,3,5\nKosten,50,20"))
    ann.sees("which column has the names")
    ann.page.get_by_role("radio", name="Bande").check()
    ann.page.locator("[data-column=Udo]").wait_for()
    ann.page.get_by_label("Models run across").check()
    ann.page.locator("[data-column=BF]").select_option("BS, as a roll")
    ann.page.locator("#layout:not([aria-busy=true]) [data-column=Wer]").select_option("Name")
    ann.sees("2 models")
    assert (ann.barriers(), ann.overflows()) == ([], False)
    ann.tap("Ask the GM for 2 survivors")
    ann.page.locator("[id^=proposal-]").wait_for()
    [proposal] = club.all("proposals")
    club.post(f"proposals/{proposal['id']}/approve", {})
    assert [club.get(f"survivors/{id}")["profile"]["bs"] for id in ("ilse", "udo")] == [4, 2]


def test_a_column_can_be_changed_after_a_mend_and_who_was_left_out_stays_out(club, member):
    ann = member("player", "Ann")
    ann.go(f"{HOME}/import")
    choose(ann, "band.csv", b"Name,BS,M\nIlse,3,4\nUdo,5,6")
    ann.sees('moves 4"')
    ann.page.get_by_role("checkbox", name="Udo").uncheck()
    ann.tap("Mend Ilse")
    ann.page.get_by_label("Move", exact=True).fill("5")
    ann.tap("Keep these changes")
    ann.sees("You have mended this one")
    ann.page.get_by_text("Choose the table").click()
    ann.page.locator("[data-column=BS]").select_option("BS, as a roll")
    ann.tap("Read it again")
    ann.sees('moves 4"')
    ann.sees("Ask the GM for 1 survivor")
    ann.tap("Mend Ilse")
    ann.page.get_by_label("Move", exact=True).fill("7")
    ann.tap("Keep these changes")
    ann.sees('moves 7"')
    ann.tap("Mend Udo")
    ann.page.go_back()
    ann.is_back()
    ann.page.go_back()
    ann.tap("Cancel", ann.dialog("Close it"))
    ann.is_back()
    ann.sees('moves 7"')
    ann.page.go_back()
    ann.tap("Close it")
    ann.sees("Choose a file")


def test_an_unknown_weapon_that_is_given_a_range_is_no_longer_for_close_combat(club, owner):
    gm = owner("laptop")
    gm.go(f"{HOME}/import")
    choose(gm, "band.csv", b"Name,Weapons\nIlse,harpoon")
    gm.tap("Mend the harpoon")
    for label, figure in (("Short range", "9"), ("Long range", "18"), ("Strength", "5")):
        gm.dialog("Mend the harpoon").get_by_label(label).fill(figure)
    gm.tap("Keep these changes")
    gm.is_back()
    expect(gm.page.locator("[data-weapons] small")).to_have_text('9"/18" · S5')


def test_a_team_check_is_told_how_to_read_a_sheet_and_mends_a_model(member):
    ann = member("player", "Ann")
    ann.go(f"{HOME}/team-check?mode=kill-team")
    choose(ann, "band.csv", b"Wer,Zaeh\nIlse,3\nUdo,4")
    ann.sees("which column has the names")
    ann.page.locator("[data-column=Wer]").select_option("Name")
    ann.page.get_by_role("checkbox", name="Udo").wait_for()
    expect(ann.page.locator("#verdict h2")).not_to_be_focused()
    ann.page.get_by_role("checkbox", name="Udo").uncheck()
    with ann.page.expect_file_chooser():
        ann.page.locator("[type=file]").click()
    ann.tap("Mend this model")
    dialog = ann.dialog("Mend Ilse")
    dialog.get_by_label("Name", exact=True).fill("Vex")
    dialog.get_by_label("Wounds").fill("4")
    ann.tap("Keep these changes")
    ann.sees("5 to 25 models: it has 1")
    ann.sees("the cost of Vex")
    assert [ann.page.get_by_role("checkbox", name=name).is_checked() for name in ("Vex", "Udo")] == [
        True,
        False,
    ]
    assert (ann.barriers(), ann.overflows()) == ([], False)
    ann.page.go_back()
    ann.tap("Cancel", ann.dialog("Leave"))
    ann.page.locator("[data-column=Zaeh]").select_option("Toughness")
    ann.tap("Read it again")
    ann.page.get_by_role("checkbox", name="Ilse").wait_for()
