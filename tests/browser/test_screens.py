"""The screens that are made for everyday jobs."""

from playwright.sync_api import expect

HOME = "/c/aerni/main"


def test_a_battle_is_started_for_one_party_and_time_passes_to_a_day_and_an_hour(owner, club):
    for name, party in (("Vex", "Dockers"), ("Orla", "Dockers"), ("Kell", "Rats")):
        club.act("survivor.add", name=name, party=party)
    gm = owner("phone")
    gm.go(f"{HOME}/act/clock.advance")
    gm.page.get_by_label("How long").select_option("Until a day and time")
    gm.page.get_by_label("Day", exact=True).fill("3")
    gm.page.get_by_label("Time", exact=True).fill("18:30")
    gm.submit("Advance")
    assert club.state()["clock"] == 2 * 1440 + 18 * 60 + 30
    gm.follow("Pass time")
    gm.tap("Until 06:00")
    gm.submit("Advance")
    assert club.state()["clock"] == 3 * 1440 + 6 * 60

    gm.follow("Start a battle")
    for name in ("Vex", "Orla", "Kell"):
        gm.page.get_by_role("checkbox", name=name).uncheck()
    gm.tap("Start battle")
    gm.sees("Nobody is ticked")
    gm.tap("Only Dockers")
    gm.submit("Start battle")
    assert club.all("battles")[0]["survivors"] == ["vex", "orla"]
    gm.page.go_back()
    assert gm.page.url.endswith(HOME)


def test_a_find_goes_into_the_stash_and_out_to_whoever_needs_it(owner, club):
    club.act("survivor.add", name="Vex", party="Dockers", weapons=["autogun", "shotgun"])
    club.act("survivor.add", name="Orla", party="Dockers")
    club.act("weapon.run_out", survivor="vex", weapon="autogun")
    gm = owner("phone")
    gm.go(f"{HOME}/stash")
    gm.page.get_by_text("Add a find").click()
    gm.page.get_by_role("combobox", name="Ammo").select_option(label="Autogun")
    gm.page.get_by_label("Count").fill("2")
    gm.tap("Add to the stash")
    gm.sees("Autogun ammo \N{MULTIPLICATION SIGN}2")
    gm.page.get_by_label("What to leave").select_option(label="Vex's shotgun")
    gm.tap("Leave in the stash")
    gm.page.get_by_label("Who takes Shotgun").select_option(label="Orla")
    gm.tap("Take Shotgun")
    expect(gm.page.get_by_label("Who takes Shotgun")).to_have_count(0)
    assert (gm.barriers(), gm.overflows()) == ([], False)

    gm.go(HOME)
    gm.follow("Resupply Vex")
    expect(gm.page.get_by_label("The stash, which has 2 reloads")).to_be_checked()
    gm.submit("Resupply")
    vex, orla = club.state()["survivors"].values()
    assert (vex["weapons"]["autogun"]["status"], list(orla["weapons"])) == ("ready", ["shotgun"])
    gm.go(f"{HOME}/stash")
    gm.tap("Strike off one Autogun ammo")
    gm.sees("Nothing has been put by.")


def test_a_transport_that_is_left_as_it_opens_is_a_rhino(owner, club):
    club.act("battle.start", battle="b", mode="living-damned")
    gm = owner("laptop")
    gm.go(f"{HOME}/act/living-damned.place?battle=b")
    gm.tap("Add to transports")
    gm.submit("Place scenery")
    assert "Rhino 1" in str(club.state()["battles"]["b"])


def test_a_checked_team_and_campaign_survivors_are_fielded_without_typing_them(owner, club):
    for name in ("Vex", "Orla"):
        club.act("survivor.add", name=name, player="Ann")
    club.act("battle.start", battle="b", name="The yard", mode="living-damned")
    gm = owner("phone")
    gm.go(f"{HOME}/team-check?mode=living-damned")
    sheet = b"Name,BS,Weapons\nSable,4,autogun\nRook,3,lasgun\n"
    gm.page.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": sheet})
    gm.follow("Field it in The yard")
    gm.page.get_by_label("Name", exact=True).first.fill("Blues")
    gm.submit("Add team")
    gm.go(f"{HOME}/act/team.add?battle=b")
    gm.page.get_by_label("Name", exact=True).first.fill("Reds")
    gm.tap("Orla Ann", role="checkbox")
    gm.submit("Add team")
    blues, reds = (each["request"]["models"] for each in club.all("actions")[-2:])
    assert [(each["name"], each["profile"]["bs"]) for each in blues] == [("Sable", 4), ("Rook", 3)]
    assert reds == [{"survivor": "orla"}]


def test_an_imports_receipt_and_its_undo_are_there_after_back(owner, club):
    gm = owner("phone")
    gm.go(f"{HOME}/import")
    gm.page.get_by_label("Or paste cells").fill("Name\nVex\nOrla")
    gm.tap("Preview the cells")
    gm.tap("Import 2 survivors")
    gm.follow("See the party")
    gm.page.go_back()
    gm.tap("Undo 2 survivors")
    expect(gm.page.get_by_text("Vex, Orla")).to_have_count(0)
    assert club.state()["survivors"] == {}
