"""Renaming, merging and leaving, and deleting a campaign."""

from playwright.sync_api import expect

HOME = "/c/aerni/main"


def test_a_gm_merges_two_players_sees_one_leave_and_undoes_it(owner, club):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    club.act("survivor.add", name="Orla", player="Anne", party="Sump")
    club.as_("player", "Ann")
    gm = owner("phone")
    gm.go(f"{HOME}/players")
    anne, ann = (gm.page.get_by_role("listitem", name=name, exact=True) for name in ("Anne", "Ann"))
    anne.locator("summary").click()
    anne.get_by_label("The same player as").select_option(label="Ann")
    gm.tap("Merge Anne")
    gm.sees("Plays Vex and Orla", ann)
    ann.locator("summary").click()
    gm.tap("Leave for Ann")
    gm.sees("Has left", ann)
    assert (gm.overflows(), gm.barriers()) == (False, [])
    gm.tap("Bring back Ann")
    gm.sees("Plays Vex and Orla", ann)
    gm.page.locator("#changes button").first.click()
    gm.page.locator("dialog button.primary").click()
    gm.sees("Has left", ann)


def test_a_party_and_the_campaign_are_renamed_and_the_campaign_deleted(owner, club):
    club.act("survivor.add", name="Vex", party="Dockers")
    gm = owner("phone")
    gm.go(f"{HOME}/party")
    gm.page.get_by_text("Rename or merge").click()
    gm.page.get_by_label("New name").fill("Wharf Rats")
    gm.tap("Rename Dockers")
    expect(gm.page.get_by_role("heading", name="Wharf Rats")).to_be_visible()
    gm.go(f"{HOME}/campaign")
    gm.page.get_by_label("Name", exact=True).fill("Year two")
    gm.submit("Rename it")
    gm.tap("Delete the campaign")
    gm.sees("Delete Year two, with all its battles")
    assert len(club.all("/campaigns")) == 1
    gm.submit("Delete the campaign", gm.dialog("Delete the campaign"))
    assert club.all("/campaigns") == []


def test_a_slip_of_spelling_neither_adds_nor_merges_anyone_unasked(owner, club):
    club.act("survivor.add", name="Vex", player="Carol", party="Dockers")
    gm = owner("phone")
    gm.go(f"{HOME}/party")
    gm.page.get_by_text("Add a survivor").click()
    for label, typed in (("Name", "Pim"), ("Player", "Carl"), ("Party", "the dokcers")):
        gm.page.get_by_label(label, exact=True).fill(typed)
    gm.sees("This adds a new party.")
    gm.page.keyboard.press("Enter")
    gm.tap("Add Carl")
    gm.tap("Use Dockers")
    gm.is_told("Pim joins Dockers")
    assert club.state()["survivors"]["pim"]["player"] == "Carl"

    gm.go(f"{HOME}/players")
    gm.page.get_by_label("Name", exact=True).fill("Caroll")
    gm.tap("Show their QR code")
    gm.tap("Use Carol")
    gm.tap("Close", gm.dialog("Carol: scan this"))
    carl = gm.page.get_by_role("listitem", name="Carl", exact=True)
    carl.locator("summary").click()
    carl.get_by_label("New name").fill("carol")
    gm.tap("Rename Carl")
    gm.tap("Cancel")
    assert club.state()["survivors"]["pim"]["player"] == "Carl"
    gm.tap("Rename Carl")
    gm.tap("Merge into Carol")
    gm.sees("Plays Vex and Pim")
