"""The results sheet: nothing is entered that was not meant, and a forgotten game lands in its place."""

import pytest
from playwright.sync_api import expect

HOME = "/c/aerni/main"
SHEET = f"{HOME}/sheet"


@pytest.fixture(autouse=True)
def roster(club):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers", weapons=["autogun"])
    club.act("survivor.add", name="Orla", player="Ben", party="Rats", weapons=["laspistol"])
    club.act("survivor.add", name="Ash", player="Cat", party="Rats")


@pytest.fixture
def gm(owner):
    return owner("phone")


def tick(gm, *names):
    for name in names:
        gm.tap(name, role="checkbox")


def kills(gm, name):
    return gm.row(name).get_by_label("Kills", exact=True)


def choose_when(gm, label):
    with gm.page.expect_navigation():
        gm.page.get_by_label("When").select_option(label=label)


def test_enter_and_an_empty_sheet_enter_nothing_and_clear_asks(gm, club):
    gm.go(SHEET)
    name = gm.page.get_by_label("Battle", exact=True)
    name.fill("The docks")
    name.press("Enter")
    gm.tap("Untick everyone")
    gm.tap("Enter the game")
    gm.sees("Nobody is ticked")
    gm.tap("Clear")
    gm.tap("Cancel")
    expect(name).to_have_value("The docks")
    gm.tap("Clear")
    gm.tap("Clear the sheet")
    expect(name).to_have_value("")
    expect(kills(gm, "Vex")).to_be_enabled()
    assert club.all("battles") == []


def test_winners_are_ticked_a_draw_clears_them_and_players_get_points(gm, club):
    gm.go(SHEET)
    tick(gm, "Dockers won", "Draw")
    gm.page.get_by_label("Ann: points").fill("1")
    gm.page.reload()
    gm.submit("Enter the game")
    gm.go(SHEET)
    gm.page.get_by_text("Report, date and game").click()
    gm.page.get_by_label("Players with one-off teams").fill("Dan")
    tick(gm, "Draw", "Cat won", "Ben won", "Dan won", "Ash played")
    gm.page.reload()
    gm.submit("Enter the game")
    drawn, won = club.all("battles")
    assert (drawn["result"], drawn["winners"], drawn["points"]) == ("Draw", [], {"Ann": 1})
    assert (won["result"], won["winners"], won["victors"]) == ("Ben and Dan won", ["orla"], ["Dan"])


def test_a_sheet_opens_with_all_that_it_held_and_only_what_is_changed_changes(gm, club):
    vex = {"survivor": "vex", "kills": 2, "found": ["laspistol", "shotgun"], "ran_out": ["autogun"]}
    held = {
        "name": "The docks",
        "survivors": ["orla"],
        "scribes": ["Ann"],
        "rows": [vex | {"wounds_taken": 0, "fate": "out_of_action"}],
        "result": "Narrow victory",
        "winners": ["Dockers"],
        "points": {"Dockers": 3, "Cat": -1},
        "report": "It rained.\nA lot. ",
        "played_on": "2026-03-01",
        "zombies": "remove",
    }
    action = club.act("battle.report", **held)["action"]
    before = club.get(f"actions/{action}")["request"]
    gm.go(f"{HOME}/log/{action}")
    expect(kills(gm, "Vex")).to_have_value("2")
    expect(gm.page.get_by_label("Dockers won")).to_be_checked()
    expect(gm.page.get_by_label("Ash played")).not_to_be_checked()
    gm.tap("See what changes")
    gm.sees("Nothing in the story changes.")
    gm.tap("Close")
    gm.tap("One more kill", gm.row("Vex"))
    gm.tap("See what changes")
    gm.submit("Correct it")
    rows = [before["rows"][0] | {"kills": 3}, {"survivor": "orla"}]
    assert club.get(f"actions/{action}")["request"] == before | {"rows": rows}

    gm.go(f"{HOME}/log/{action}")
    tick(gm, "Orla played", "Ash played", "Draw")
    gm.tap("See what changes")
    gm.submit("Correct it")
    [battle] = club.all("battles")
    assert (battle["survivors"], battle["result"], battle["winners"]) == (["vex", "ash"], "Draw", [])


def test_a_game_put_in_before_an_entry_counts_only_for_those_who_are_ticked(gm, club):
    later = club.act("battle.report", name="Later", survivors=["vex"])["action"]
    gm.go(f"{HOME}/log/{later}")
    gm.page.get_by_text("Something else happened just before").click()
    gm.page.locator("details.offers", has_text="Enter a game that was played").locator("summary").click()
    with gm.page.expect_navigation():
        gm.page.get_by_role("link", name="Enter a game that was played").click()
    tick(gm, "Vex played", "Ash played", "Rats won")
    gm.tap("See what follows")
    gm.submit("Enter the game", gm.dialog("Before you enter it"))
    scores = {id: (each["battles"], each["wins"]) for id, each in club.state()["survivors"].items()}
    assert scores == {"vex": (1, 0), "orla": (1, 1), "ash": (0, 0)}
    assert club.all("battles")[-1]["name"] == "Later"
    assert club.all("corrections")[0]["changes"][0]["keep_times"]


def test_a_forgotten_game_takes_the_tables_dice_and_later_games_can_stay_as_played(gm, club):
    club.act("battle.report", name="First", survivors=["ash"])
    club.act("clock.advance", days=1)
    club.act("battle.report", name="Last", survivors=[], rows=[{"survivor": "vex", "kills": 6}])
    gm.go(SHEET)
    gm.tap("One more bite", gm.row("Vex"))
    choose_when(gm, "After First (day 1)")
    # A draft remembers when it happened.
    gm.go(SHEET)
    gm.sees("This game goes into the past, at day 1, 00:00.")
    gm.page.wait_for_load_state()
    gm.tap("See what follows")
    preview = gm.dialog("Before you enter it")
    preview.get_by_label("Reason").fill("It was in my coat.")
    gm.tap("Roll our own dice")
    gm.roll("for Vex's infection", 3, 1)
    gm.tap("Roll the rest for me", gm.dialog("Zombie Vex"))
    gm.sees("Vex, kills: 6 → 0", preview)
    gm.tap("Keep as played…")
    gm.sees("Later play is kept as it was played", preview)
    assert (gm.overflows(), gm.barriers()) == (False, [])
    gm.submit("Enter the game", preview)

    first, forgotten, last = club.all("battles")
    assert (first["name"], forgotten["bites"], last["kills"]) == ("First", {"vex": 1}, {"vex": 6})
    rolls = [roll for each in club.all("events", type="infection.tested") for roll in each["dice"]]
    assert [(each["faces"], each["by"]) for each in rolls] == [([3], "table"), ([1], "table")]
    assert club.all("events", type="timeline.rewound")[0]["data"]["reason"] == "It was in my coat."


def test_a_game_on_a_given_day_lists_those_who_lived_then_and_moves_no_later_game(gm, club):
    club.act("clock.advance", days=4)
    club.act("battle.report", name="Last", survivors=[], rows=[{"survivor": "vex", "fate": "dead"}])
    gm.go(SHEET)
    expect(gm.row("Vex")).to_have_count(0)
    choose_when(gm, "Day 2")
    gm.tap("One more kill", gm.row("Vex"))
    gm.tap("See what follows")
    gm.submit("Enter the game", gm.dialog("Before you enter it"))
    assert [(each["started_at"], each["kills"]) for each in club.all("battles")] == [
        (36 * 60, {"vex": 1}),
        (96 * 60, {}),
    ]
