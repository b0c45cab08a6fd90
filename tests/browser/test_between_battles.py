"""The results sheet, the replay and what-ifs."""

from playwright.sync_api import expect

HOME = "/c/aerni/main"
NAMES = ["Ash", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo"]


def add_ten(club):
    added = [
        {"type": "survivor.add", "name": name, "weapons": ["autogun"], "party": "Dockers"} for name in NAMES
    ]
    club.post("batches", {"actions": added})


def test_a_paper_game_for_ten_takes_one_tap_for_each_mark_on_it(owner, club):
    add_ten(club)
    gm = owner("phone")
    gm.go(HOME)
    gm.follow("Sheet")
    for name in NAMES[:9]:
        gm.tap("One more kill", gm.row(name))
    gm.tap("One more kill", gm.row("Ash"))
    gm.tap("One more bite", gm.row("Bo"))
    gm.tap("One more wound", gm.row("Cy"))
    gm.tap("Autogun ran dry", gm.row("Dee"), "checkbox")
    gm.tap("Jo played", role="checkbox")
    gm.row("Eli").get_by_label("Found").select_option(label="Laspistol")
    gm.tap("Dockers won", role="checkbox")
    gm.page.get_by_label("Dockers: points").fill("3")
    gm.page.get_by_text("Report, date and game").click()
    gm.page.get_by_label("Mode").select_option(label="Zombie Night")
    # Nothing that was entered is lost to a reload.
    gm.page.reload()
    gm.submit("Enter the game")
    assert gm.taps == 15 + 2

    [battle] = club.all("battles")
    assert battle["survivors"] == [name.lower() for name in NAMES[:9]]
    assert battle["kills"] == dict.fromkeys(battle["survivors"], 1) | {"ash": 2}
    assert (battle["bites"], battle["dead"], battle["ran_out"]) == ({"bo": 1}, ["cy"], {"dee": ["autogun"]})
    assert (battle["result"], battle["points"]) == ("Dockers won", {"Dockers": 3})
    assert battle["winners"] == battle["survivors"]
    assert battle["mode"] == "zombie-night"
    assert "laspistol" in club.state()["survivors"]["eli"]["weapons"]


def test_ten_rows_and_their_button_fit_one_laptop_screen_and_a_bad_figure_is_marked_in_its_row(owner, club):
    add_ten(club)
    gm = owner("laptop")
    gm.go(f"{HOME}/sheet")
    expect(gm.page.get_by_role("button", name="Enter the game")).to_be_in_viewport(ratio=1)
    gm.tap("Ash played", role="checkbox")
    bites = gm.row("Dee").get_by_label("Bites", exact=True)
    bites.fill("99")
    gm.tap("Enter the game")
    expect(bites).to_have_attribute("aria-invalid", "true")
    gm.sees("50", gm.row("Dee"))
    assert club.all("battles") == []


def dry_gun(club):
    """Vex's second die is a 6, and the ammo roll fails."""
    club.act("survivor.add", id="vex", name="Vex", weapons=["autogun"])
    club.act("battle.start", battle="docks", name="The docks")
    club.act("zombies.add", battle="docks", id="mob", stage="necrotic", count=5, at={"x": 0, "y": 10})
    club.act("model.place", model="vex", at={"x": 0, "y": 0})
    dice = {"to_hit": [1, 6], "to_wound": [1], "ammo": [2]}
    club.act("shoot", shooter="vex", weapon="autogun", target="mob", shots=2, dice=dice)
    club.act("battle.end", battle="docks")


def test_the_replay_steps_scrubs_and_plays_and_each_moment_has_a_link(owner, club):
    dry_gun(club)
    story = club.all("events", battle="docks")
    gm = owner("laptop")
    gm.go(f"{HOME}/replay?battle=docks")
    told = gm.page.locator(".told")
    for key, index in (("ArrowRight", 1), ("End", -1), ("ArrowLeft", -2), ("Home", 0)):
        gm.page.keyboard.press(key)
        expect(told).to_have_text(story[index]["text"])
        expect(gm.page).to_have_url(f"{gm.server.url}{HOME}/replay?battle=docks&at={story[index]['seq']}")
    gm.page.get_by_role("slider").fill(str(len(story) - 2))
    expect(told).to_have_text(story[-3]["text"])
    gm.page.wait_for_url(f"**at={story[-3]['seq']}")
    gm.page.reload()
    expect(told).to_have_text(story[-3]["text"])
    expect(gm.page.get_by_role("img", name="The table from above, with Mob and Vex")).to_be_visible()
    gm.page.keyboard.press("Space")
    expect(told).to_have_text(story[-1]["text"])
    expect(gm.page.get_by_role("button", name="Play")).to_be_visible()


def test_a_turning_point_opens_as_a_what_if_that_can_be_adopted(owner, club):
    dry_gun(club)
    gm = owner("phone")
    gm.go(f"{HOME}/replay?battle=docks")
    with gm.page.expect_navigation():
        gm.page.get_by_role("button", name="What if").first.click()
    gm.sees("What-if: what-if")
    gm.sees("On what-if, Vex did not run dry in The docks; on main, Vex ran dry.")
    expect(gm.page.locator(".life.differs .is-dry")).to_have_count(1)
    gm.tap("Make this what happened…")
    gm.sees("Vex, autogun: empty → ready")
    gm.submit("Adopt it")
    expect(gm.page.get_by_text("What-if:")).to_have_count(0)
    assert club.state()["survivors"]["vex"]["weapons"]["autogun"]["status"] == "ready"


def test_one_die_of_several_can_be_corrected(owner, club):
    dry_gun(club)
    shot = club.all("actions")[-2]["id"]
    gm = owner("phone")
    gm.go(f"{HOME}/log/{shot}")
    gm.tap("To hit: 6")
    gm.page.get_by_label("It was entered wrongly").check()
    gm.tap("5", gm.dialog("what if"))
    gm.tap("Correct it")
    gm.is_told("The record is corrected.")
    assert club.get(f"actions/{shot}")["request"]["dice"]["to_hit"] == [1, 5]
