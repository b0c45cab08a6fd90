"""A player asks from a phone, and the GM only says yes."""

import pytest
from playwright.sync_api import expect

HOME = "/c/aerni/main"
DAY = 1440
TEAM = ("Vex", "Orla", "Pim", "Kell", "Tobit")


@pytest.fixture(autouse=True)
def roster(club):
    club.act("survivor.add", name="Dray", player="Bob", party="Ninth")
    for name in TEAM:
        club.act("survivor.add", name=name, player="Ann", party="Dockers", weapons=["autogun"])


@pytest.fixture
def ann(member):
    return member("player", "Ann")


@pytest.fixture
def gm(owner):
    return owner("phone")


def test_a_game_of_five_takes_under_25_taps_and_its_approval_two(ann, gm, club):
    gm.go(f"{HOME}/party")
    ann.go(HOME)
    ann.follow("Sheet")
    for name, kills in zip(TEAM, (3, 2, 2, 1, 1), strict=True):
        for _ in range(kills):
            ann.tap("One more kill", ann.row(name))
    ann.tap("One more bite", ann.row("Pim"))
    ann.tap("One more wound", ann.row("Tobit"))
    ann.tap("Autogun ran dry", ann.row("Vex"), "checkbox")
    ann.tap("Dockers won", role="checkbox")
    ann.submit("Ask the GM")
    ann.sees("Waiting", ann.card("Ann: A game"))
    assert (ann.taps, club.all("battles")) == (15, [])

    gm.follow("Home")
    gm.sees("Pim is bitten", gm.card("Ann: A game"))
    assert (gm.barriers(), gm.overflows()) == ([], False)
    gm.tap("Approve")
    expect(gm.card("Ann: A game")).to_have_count(0)
    assert gm.taps == 2
    ann.sees("Approved", ann.card("Ann: A game"))
    roster = club.state()["survivors"]
    assert [each["kills"] for each in roster.values()] == [0, 3, 2, 2, 1, 1]
    assert (roster["dray"]["battles"], roster["pim"]["status"], roster["vex"]["wins"]) == (0, "infected", 1)


def test_a_game_a_fortnight_late_is_mended_and_lands_in_its_place(ann, gm, club):
    club.act("clock.advance", days=16)
    club.act("battle.report", name="The chapel", survivors=["dray"])
    club.act("survivor.bite", survivor="pim")
    ann.go(f"{HOME}/sheet")
    with ann.page.expect_navigation():
        ann.page.get_by_label("When").select_option(label="Day 3")
    ann.page.get_by_label("Battle", exact=True).fill("The docks")
    ann.row("Pim").get_by_label("Fate").select_option("dead")
    ann.page.get_by_label("Note for the GM").fill("Sorry that it is late.")
    ann.submit("Ask the GM")

    gm.go(HOME)
    gm.sees("Can no longer happen")
    gm.follow("Mend")
    gm.tap("One more kill", gm.row("Vex"))
    gm.submit("Save the proposal")
    gm.sees("Sorry that it is late.")
    gm.tap("Approve, and leave out 1 action")
    gm.is_told("Approved.")
    games = [each for each in club.all("actions") if each["request"]["type"] == "battle.report"]
    assert [(each["request"]["name"], each["actor"]) for each in games] == [
        ("The docks", "Ann"),
        ("The chapel", "owner"),
    ]
    noon = 2 * DAY + 720
    assert [club.state(time=at)["survivors"]["vex"]["kills"] for at in (noon - 1, noon)] == [0, 1]
    assert club.state()["clock"] == 16 * DAY


def test_recruits_are_asked_for_edited_withdrawn_and_turned_down(ann, gm, club):
    ann.go(f"{HOME}/party")
    ann.page.get_by_text("Add a survivor").click()
    ann.page.get_by_label("Name", exact=True).fill("Sabel")
    ann.tap("Ask the GM")
    ann.is_told("waiting for the GM")
    ann.follow("Import a roster or sheet")
    ann.page.get_by_label("Or paste cells").fill("Name\nAsh\nBirch\n")
    ann.tap("Preview the cells")
    ann.tap("Ask the GM for 2 survivors")
    ann.tap("Withdraw", ann.card("Ann: Recruits"))
    ann.tap("Withdraw", ann.dialog("Withdraw"))
    ann.sees("Ask the GM for 2 survivors")
    ann.follow("Edit")
    ann.page.get_by_label("Name", exact=True).fill("Sable")
    ann.submit("Ask the GM again")
    [recruit] = club.all("proposals", status="pending")[0]["actions"]
    assert (recruit["name"], recruit["player"], recruit["party"]) == ("Sable", "Ann", "Dockers")

    gm.go(HOME)
    gm.sees("Sable, for Ann")
    gm.tap("Turn down")
    gm.page.get_by_label("Reason, for the player").fill("Five is enough.")
    gm.tap("Turn it down")
    expect(gm.card("Ann: A recruit")).to_have_count(0)
    ann.page.reload()
    ann.sees("Five is enough.")


def test_a_sheet_whose_answer_is_lost_is_not_asked_for_again_after_a_reload(ann, club, server):
    ann.go(f"{HOME}/sheet")
    ann.tap("One more kill", ann.row("Vex"))
    server.loses_replies = True
    ann.tap("Ask the GM")
    ann.sees("did not answer")
    server.loses_replies = False
    ann.page.reload()
    ann.submit("Ask the GM")
    assert len(club.all("proposals")) == 1


def test_a_form_that_is_refused_for_want_of_rights_offers_to_ask(ann, club):
    ann.go(f"{HOME}/act/survivor.wound")
    ann.page.get_by_label("Survivor").select_option(label="Dray")
    ann.page.locator("form button.primary").click()
    ann.submit("Ask the GM")
    assert club.all("proposals")[0]["actions"][0]["survivor"] == "dray"


def test_a_double_tap_does_not_approve_the_proposal_that_moves_up(gm, club):
    for text in ("Rain.", "Sirens."):
        club.post("proposals", {"actions": [{"type": "note", "text": text}]})
    gm.go(HOME)
    # The second press comes at once, however busy the machine is.
    is_resting = gm.page.locator("[data-approve]").evaluate_all(
        "([first, next]) => (first.click(), next.click(), !next.ariaBusy)"
    )
    gm.is_told("Approved.")
    assert is_resting and len(club.all("proposals", status="pending")) == 1
