"""What is tapped or typed is entered once: it is neither lost nor doubled."""

import pytest
from playwright.sync_api import expect

from tests.support.between_games import RULES
from tests.support.pages import code_for, invitation

HOME = "/c/aerni/main"
CONSOLE = f"{HOME}/battles/docks"
FAULT = {"status": 500, "json": {"code": "internal", "detail": "Something broke."}}
BUSY = {"status": 503, "json": {"code": "database_busy", "detail": "The database is busy."}}


@pytest.fixture(autouse=True)
def party(club):
    club.act("survivor.add", id="orla", name="Orla", player="Ben", weapons=["laspistol"])
    club.act("survivor.add", id="vex", name="Vex", player="Ann", weapons=["autogun"], profile={"w": 3})


@pytest.fixture
def ann(member, club):
    club.act("battle.start", battle="docks")
    club.act("zombies.add", battle="docks", id="mob", stage="necrotic", count=2)
    phone = member("player", "Ann")
    phone.go(CONSOLE)
    return phone


@pytest.fixture
def gm(owner):
    laptop = owner("laptop")
    laptop.go(f"{HOME}/sheet")
    return laptop


def kills(device, name):
    return device.row(name).get_by_label("Kills", exact=True)


def vex(club):
    return club.state()["survivors"]["vex"]


def test_a_sheet_that_is_entered_offline_is_sent_from_the_next_page_that_is_opened(gm, club):
    kills(gm, "Vex").fill("2")
    gm.context.set_offline(True)
    gm.tap("Enter the game")
    gm.sees("1 action waiting")
    assert gm.barriers() == []
    gm.page.close()
    assert club.all("battles") == []

    gm.context.set_offline(False)
    gm.open_tab()
    gm.go(f"{HOME}/battles")
    gm.sees("2 kills")
    gm.page.wait_for_function("() => !Object.keys(localStorage).length")
    gm.follow("Sheet")
    expect(kills(gm, "Vex")).to_have_value("")
    assert [each["kills"] for each in club.all("battles")] == [{"vex": 2}]


def test_a_sheet_whose_answer_is_lost_is_not_entered_again_after_a_reload(gm, club, server):
    kills(gm, "Vex").fill("2")
    server.loses_replies = True
    gm.tap("Enter the game")
    gm.sees("1 action waiting")
    gm.page.reload()
    expect(gm.page.locator("form.sheet")).to_have_attribute("inert", "")
    server.loses_replies = False
    gm.is_told("The game is entered.")
    assert [each["kills"] for each in club.all("battles")] == [{"vex": 2}]


def test_a_waiting_sheet_can_be_taken_back_and_one_that_is_refused_later_can_be_put_right(gm, club):
    gm.context.set_offline(True)
    gm.sees("No connection")
    gm.tap("Enter the game")
    gm.tap("Undo Results sheet")
    bites = gm.row("Vex").get_by_label("Bites", exact=True)
    bites.fill("99")
    gm.tap("Enter the game")
    gm.sees("1 action waiting")
    gm.page.close()

    gm.context.set_offline(False)
    gm.open_tab()
    gm.go(HOME)
    gm.sees("Not recorded: Results sheet")
    gm.follow("Edit it")
    bites = gm.row("Vex").get_by_label("Bites", exact=True)
    expect(bites).to_have_attribute("aria-invalid", "true")
    bites.fill("1")
    gm.submit("Enter the game")
    assert [each["bites"] for each in club.all("battles")] == [{"vex": 1}]


def test_a_form_goes_on_when_another_tab_has_sent_it(gm, club):
    sheet = gm.page
    sheet.route("**/actions", lambda route: route.abort())
    gm.tap("Enter the game")
    gm.sees("1 action waiting")
    gm.open_tab()
    gm.go(f"{HOME}/more")
    gm.page = sheet
    gm.is_told("The game is entered.")
    assert len(club.all("battles")) == 1


def test_a_form_keeps_its_key_through_a_fault_and_says_why_a_busy_tracker_keeps_it_waiting(gm, club, server):
    server.loses_replies = True
    with gm.page.expect_response(lambda response: response.status == 502):
        gm.tap("Enter the game")
    replies = [BUSY]
    gm.page.route("**/actions", lambda route: route.fulfill(**replies[-1]))
    gm.sees("The database is busy.")
    replies.append(FAULT)
    gm.sees("Not confirmed: Results sheet")
    gm.page.unroute("**/actions")
    server.loses_replies = False
    gm.submit("Try again")
    assert len(club.all("battles")) == 1


def test_a_form_that_is_no_action_lands_once_even_if_it_is_edited(gm, club, server):
    gm.go(f"{HOME}/players")
    name = gm.page.get_by_label("Name", exact=True)
    name.fill("Ann")
    server.loses_replies = True
    gm.tap("Show their QR code")
    gm.sees("The tracker did not answer")
    server.loses_replies = False
    name.fill("Beatrix")
    gm.tap("Show their QR code")
    gm.sees("Your earlier try did get through")
    assert [each["name"] for each in club.all(f"{club.c}/tokens")] == ["Ann"]


def test_a_shot_that_waited_behind_a_tap_asks_for_its_dice_on_a_later_page(ann, club, server):
    server.loses_replies = True
    ann.tap("Wound")
    ann.open("Shoot")
    ann.page.get_by_label("Shots", exact=True).fill("1")
    ann.tap("Roll our dice")
    ann.sees("2 actions waiting")
    ann.go(CONSOLE)
    server.loses_replies = False
    ann.tap("Roll")
    ann.roll("1 die, 3+ to hit", 1)
    ann.sees("Vex fires", ann.card("Vex"))
    wound, shot = (each["request"] for each in club.all("actions")[4:])
    assert (wound["type"], shot["dice"]) == ("survivor.wound", {"to_hit": [1]})


def test_a_draft_outlives_a_change_of_roster_but_not_being_entered(gm, club):
    kills(gm, "Vex").fill("2")
    gm.tap("Autogun ran dry", gm.row("Vex"), "checkbox")
    club.act("weapon.run_out", survivor="orla", weapon="laspistol")
    club.act("survivor.add", name="Ash")
    gm.page.reload()
    gm.sees("This is what you typed earlier")
    gm.submit("Enter the game")
    [battle] = club.all("battles")
    assert (battle["kills"], battle["ran_out"]) == ({"vex": 2}, {"vex": ["autogun"]})
    gm.page.go_back()
    expect(kills(gm, "Vex")).to_have_value("")


def test_the_ticked_group_is_still_ticked_after_a_shot(ann, club):
    club.act("zombies.add", battle="docks", id="crawlers", stage="putrid", count=9)
    ann.page.get_by_role("radio", name="Crawlers").check()
    ann.open("Shoot")
    ann.send("Roll for me")
    ann.page.reload()
    expect(ann.page.get_by_role("radio", name="Crawlers")).to_be_checked()


def test_a_tab_from_before_signing_in_again_still_sends_its_taps(ann, club):
    console = ann.page
    ann.open_tab()
    ann.join(code_for(club, club.all(f"{club.c}/tokens")[0]["id"]))
    ann.page.close()
    ann.page = console
    ann.tap("Wound")
    expect(ann.card("Vex").locator(".tally")).to_contain_text("2/3")
    assert vex(club)["wounds"] == 2


def test_a_tap_from_a_token_that_was_removed_is_shown_to_its_successor(ann, club):
    [token] = club.all(f"{club.c}/tokens")
    club.send("DELETE", f"{club.c}/tokens/{token['id']}")
    ann.sees("You are signed out")
    ann.tap("Wound")
    ann.join(invitation(club)[1])
    ann.sees("It was entered under an earlier sign-in")
    assert vex(club)["wounds"] == 3
    with ann.page.expect_response("**/actions"):
        ann.tap("Try again")
    assert vex(club)["wounds"] == 2


def test_a_tap_waits_out_a_proxys_fault_and_one_that_meets_the_trackers_is_shown(ann, club):
    replies = [{"status": 504, "json": {"message": "Gateway timeout"}}, FAULT]
    ann.page.route("**/actions", lambda route: route.fulfill(**replies.pop(0)), times=2)
    ann.tap("Wound")
    ann.sees("Not confirmed: Vex wounded")
    assert (replies, vex(club)["wounds"]) == ([], 3)
    with ann.page.expect_response("**/actions"):
        ann.tap("Try again")
    assert vex(club)["wounds"] == 2


def test_dice_that_were_tapped_in_outlast_a_fault(ann, club):
    ann.open("Shoot")
    ann.page.get_by_label("Shots", exact=True).fill("1")
    ann.tap("Roll our dice")
    expect(ann.dialog("to hit")).to_be_visible()
    ann.page.route("**/actions", lambda route: route.fulfill(**FAULT), times=1)
    ann.roll("to hit", 1)
    ann.sees("Not confirmed: Vex shoots")
    ann.tap("Try again")
    ann.is_told("Vex fires")
    assert club.all("actions")[-1]["request"]["dice"] == {"to_hit": [1]}


def test_a_tap_on_a_message_does_not_reach_what_it_hides(ann):
    ann.open("Shoot")
    # With no timeouts the message stays, and only the tap can put it away.
    ann.page.evaluate("() => { window.setTimeout = () => 0 }")
    ann.send("Roll for me")
    # Playwright refuses to click what would not itself take the tap.
    ann.page.locator(".toast").click()
    expect(ann.page.locator(".toast")).to_have_count(0)


def tap_twice(device, control, between):
    """The second tap comes to the same spot, once the first has done its work."""
    control.scroll_into_view_if_needed()
    box, mouse = control.bounding_box(), device.page.mouse
    mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    between()
    device.page.evaluate("() => { window.reached = false; window.onclick = () => (window.reached = true) }")
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    assert not device.page.evaluate("window.reached")


def test_the_second_tap_of_two_reaches_nothing_after_a_form_a_message_or_a_link(member, club):
    club.act("rules.set", house_rules=RULES)
    club.act("counter.change", counter="xp", survivor="vex", by=4, reason="A gift")
    ann = member("player", "Ann")
    page = ann.page
    ann.go(f"{HOME}/survivors/vex")
    page.evaluate(
        "() => { const set = setTimeout; window.setTimeout = (work, wait) => wait < 3000 && set(work, wait) }"
    )
    page.locator(".stores summary").click()
    page.get_by_label("What for").fill("A bribe")
    tap_twice(ann, page.get_by_role("button", name="Spend XP"), lambda: ann.sees("XP 3"))
    tap_twice(ann, page.locator(".toast"), lambda: expect(page.locator(".toast")).to_have_count(0))
    tap_twice(ann, page.get_by_role("link", name="The ledger"), lambda: page.wait_for_url("**/ledger?*"))
