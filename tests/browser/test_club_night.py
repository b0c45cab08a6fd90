"""One evening, from an empty tracker to a corrected mistake, on the GM's laptop and a player's phone."""

from playwright.sync_api import expect

from app.web.sign_in import owner_link
from tests.support.club import Club


def test_a_club_night(app, tracker, device, server):
    gm, ann = device("laptop"), device("phone")
    gm.page.goto(owner_link(tracker, server.url))
    record = Club(app.test_client(), campaign="hab-nine")
    start_a_campaign(gm, record)
    join(gm, ann, server)
    fight(gm, ann, record)
    lose_the_connection(ann, record)
    end_the_battle(gm, ann)
    enter_a_sheet(gm, record)
    pass_time(gm, record)
    try_a_what_if(ann, record)
    correct_a_mistake(gm, record)


def survivor(record, id):
    return record.state()["survivors"][id]


def start_a_campaign(gm, record):
    gm.sees("All quiet so far")
    gm.follow("New campaign")
    gm.page.get_by_label("Name", exact=True).fill("Hab Nine")
    gm.page.get_by_text("House rules", exact=True).click()
    gm.page.get_by_label("Casualties").select_option(label="Out of action")
    gm.submit("Start the campaign")
    gm.follow("Add your survivors")
    for name, player in (("Vex", "Ann"), ("Orla", "Ben")):
        gm.page.get_by_label("Name", exact=True).fill(name)
        gm.page.get_by_label("Player", exact=True).fill(player)
        gm.page.get_by_role("combobox", name="Weapons").select_option(label="Autogun")
        gm.tap("Add to the roster")
        expect(gm.card(name)).to_contain_text("Autogun")
        expect(gm.page.get_by_role("combobox", name="Weapons")).to_have_value("")
    state = record.state()
    assert state["house_rules"]["casualties"] == "out_of_action"
    assert [list(each["weapons"]) for each in state["survivors"].values()] == [["autogun"], ["autogun"]]


def join(gm, ann, server):
    gm.go("/c/hab-nine/main/players")
    gm.tap("Ann")
    gm.tap("Show their QR code")
    expect(gm.page.get_by_role("img", name="A QR code that signs Ann in")).to_be_visible()
    link = gm.page.get_by_label("Or send this link").input_value()
    ann.page.goto(link)
    ann.page.wait_for_url(f"{server.url}/c/hab-nine/main")
    assert not [address for address in server.addresses if link.partition("#")[2] in address]
    assert ann.page.evaluate("[isSecureContext, document.cookie]") == [False, ""]


def fight(gm, ann, record):
    gm.go("/c/hab-nine/main")
    gm.follow("Start a battle")
    gm.page.get_by_label("Name", exact=True).fill("The docks")
    gm.submit("Start battle")
    gm.open("Add zombies")
    gm.page.get_by_label("Name", exact=True).fill("Mob")
    gm.page.get_by_label("Stage").select_option(label="Necrotic")
    gm.page.get_by_label("Count").fill("8")
    gm.send("Add zombies")

    ann.follow("Battle")
    vex = ann.card("Vex")
    expect(ann.card("Orla").get_by_role("button")).to_have_count(0)
    ann.taps = 0
    ann.tap("Kill", vex)
    gm.sees("7 necrotic", gm.page.get_by_role("group", name="Zombies"))
    assert (ann.taps, survivor(record, "vex")["kills"]) == (1, 1)
    ann.sees("Vex destroys 1", vex)
    ann.tap("Undo", vex)
    gm.sees("8 necrotic", gm.page.get_by_role("group", name="Zombies"))
    assert (ann.taps, survivor(record, "vex")["kills"]) == (2, 0)

    # BS3 and +1 at short range, then S3 against T4, a 5+ save and a 4+ to shrug: 2/3 * 1/3 * 2/3 * 1/2.
    ann.taps = 0
    ann.open("Shoot", vex)
    expect(ann.page.get_by_role("region", name="Odds")).to_contain_text("7% to kill")
    ann.tap("Roll our dice")
    ann.roll("1 die, 3+ to hit", 6)
    assert ann.barriers() == []
    ann.roll("5+ to wound", 5)
    ann.roll("save", 2)
    ann.roll("4+ for Mob", 1)
    ann.roll("4+ to keep the autogun firing", 4)
    ann.is_back()
    assert (ann.taps, survivor(record, "vex")["kills"]) == (7, 1)
    dice = record.all("actions")[-1]["request"]["dice"]
    assert dice == {"to_hit": [6], "to_wound": [5], "save": [2], "ignore": [1], "ammo": [4]}


def lose_the_connection(ann, record):
    ann.context.set_offline(True)
    ann.sees("No connection")
    for name in ("Kill", "Kill", "Empty"):
        ann.tap(name, ann.card("Vex"))
    ann.sees("3 actions waiting")
    console = ann.page.url
    ann.page.close()
    assert survivor(record, "vex")["kills"] == 1

    ann.context.set_offline(False)
    ann.open_tab()
    ann.page.goto(console)
    ann.sees("Autogun: empty", ann.card("Vex"))
    assert survivor(record, "vex")["kills"] == 3


def end_the_battle(gm, ann):
    gm.follow("End the battle")
    gm.tap("Everyone won", role="checkbox")
    gm.submit("End battle")
    ann.sees("Who fought")


def enter_a_sheet(gm, record):
    gm.follow("Sheet")
    gm.page.get_by_label("Battle", exact=True).fill("The cellars")
    gm.tap("One more bite", gm.row("Orla"))
    gm.submit("Enter the game")
    expect(gm.page.locator("#infected")).to_contain_text("Orla")
    expect(gm.page.locator("#infected")).to_contain_text("Rolls at 01:00")
    expect(gm.page.locator("#dry")).to_contain_text("Vex")
    assert survivor(record, "orla")["status"] == "infected"


def pass_time(gm, record):
    gm.taps = 0
    gm.tap("Advance to the next roll")
    gm.roll("for Orla's infection", 3)
    expect(gm.page.locator("#infected")).to_contain_text("Rolls at 02:00")
    assert gm.taps == 2
    gm.tap("Advance to the next roll")
    gm.roll("for Orla's infection", 1)
    gm.tap("Roll the rest for me", gm.dialog("Zombie Orla"))
    gm.sees("Nobody carries a bite")
    expect(gm.page.locator("#decay")).to_contain_text("Zombie Orla")
    assert (record.state()["clock"], survivor(record, "orla")["status"]) == (120, "turned")


def try_a_what_if(ann, record):
    ann.follow("Replay")
    ann.tap("Last", role="link")
    ann.sees("The clock moves on to day 1, 02:00", ann.page.locator("#moment"))
    ann.taps = 0
    ann.tap("Infection: 1")
    ann.roll("what if", 6)
    ann.is_back()
    assert ann.taps == 2
    ann.sees("On what-if, Orla lives; on main, Orla turned on day 1.")
    ann.sees("Orla has turned", ann.page.get_by_role("region", name="The two stories"))
    ann.follow("What-if: what-if")
    ann.sees("You are here", ann.page.locator("#branch-what-if"))
    assert survivor(record, "orla")["status"] == "turned"


def correct_a_mistake(gm, record):
    """The bite on the sheet never happened."""
    gm.go("/c/hab-nine/main/log")
    gm.follow("Change", gm.page.get_by_role("listitem").filter(has_text="Orla is bitten"))
    gm.row("Orla").get_by_label("Bites", exact=True).fill("0")
    head = record.head
    gm.tap("See what changes")
    preview = gm.dialog("Before you correct it")
    gm.sees("Orla, status: turned → alive", preview)
    assert gm.barriers() == []
    assert record.head == head
    preview.get_by_label("Reason").fill("It was a scratch.")
    with gm.page.expect_navigation():
        preview.get_by_role("button", name="Correct it").click()
    gm.sees("It was a scratch.")
    assert survivor(record, "orla")["status"] == "alive"
