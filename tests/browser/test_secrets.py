"""A hidden bite on two phones, and on a screen that everyone can see."""

from playwright.sync_api import expect

from tests.support.secrets import status

HOME = "/c/aerni/main"


def roster(club):
    club.act("survivor.add", id="vex", name="Vex", player="Ann", weapons=["autogun"])
    club.act("survivor.add", id="orla", name="Orla", player="Bo")


def test_one_phone_hides_a_bite_from_another_and_then_confesses(club, member):
    roster(club)
    club.act("battle.start", battle="docks", scribes=["Bo"])
    ann, bo = member("player", "Ann"), member("player", "Bo")
    for phone in (ann, bo):
        phone.go(f"{HOME}/battles/docks")
    ann.tap("Secret bite", ann.card("Vex"))
    ann.sees("Secret: Vex is bitten.", ann.card("Vex"))
    assert (ann.barriers(), ann.overflows()) == ([], False)
    expect(bo.page.locator("main")).to_have_attribute("data-head", str(club.head))
    expect(bo.card("Vex")).to_contain_text("Alive")
    bo.tap("Secret bite", bo.card("Vex"))
    bo.is_told("Recorded in secret.")

    ann.tap("Bite", ann.card("Vex"))
    ann.sees("An open bite also tells everyone of the one that Vex has hidden.")
    ann.tap("Cancel")

    ann.follow("Vex", ann.card("Vex"))
    expect(ann.page.get_by_text("Only Ann and the GMs know.")).to_be_visible()
    ann.tap("Confess Vex's bite")
    ann.page.get_by_role("dialog").get_by_role("button", name="Confess Vex's bite").dblclick()
    bo.sees("The secret is out: Vex was bitten on day 1")
    expect(bo.card("Vex")).to_contain_text("Infected")
    assert ann.page.url.endswith("/survivors/vex")


def test_a_gm_keeps_a_secret_in_one_tab_while_another_is_shared(club, member):
    roster(club)
    gm = member("gm", "Gil", "laptop")
    gm.go(HOME)
    gm.follow("Shared screen")
    shared = gm.page
    gm.open_tab()
    gm.go(f"{HOME}/sheet")
    gm.row("Vex").get_by_role("spinbutton", name="Bites").fill("1")
    gm.row("Vex").get_by_label("In secret").check()
    with gm.page.expect_navigation():
        gm.page.locator("form.sheet button.primary").click()
    gm.is_told("The game is entered.")
    gm.go(HOME)
    gm.tap("Advance to the next roll")
    gm.sees("roll it out of sight")
    gm.roll("Vex's infection", 3)
    gm.is_told("Secret:")

    gm.page = shared
    shared.bring_to_front()
    expect(shared.locator("main")).to_have_attribute("data-head", str(club.head))
    expect(shared.locator("#infected")).to_contain_text("Nobody carries a bite.")
    assert gm.barriers() == []
    gm.follow("Party")
    expect(gm.card("Vex")).to_contain_text("Alive")
    gm.follow("Back to my own view")
    expect(gm.card("Vex")).to_contain_text("Secret")


def test_a_preview_marks_what_is_secret_and_five_taps_have_room(club, member):
    roster(club)
    club.act("battle.start", battle="docks")
    bite = club.act("survivor.bite", survivor="vex", secret=True)["action"]
    gm = member("gm", "Gil")
    gm.go(f"{HOME}/battles/docks")
    taps = gm.card("Vex").locator(".tap")
    assert len({each.bounding_box()["y"] for each in taps.all()}) == 1
    spare = [
        each.bounding_box()["width"] - each.locator("span").bounding_box()["width"] for each in taps.all()
    ]
    assert (len(spare), min(spare) >= 8) == (5, True)

    gm.go(f"{HOME}/log/{bite}")
    gm.tap("It never happened")
    marked = gm.page.locator("dialog .secret")
    expect(marked.filter(has_text="Vex is bitten.")).to_have_count(1)
    expect(marked.filter(has_text="Vex, status: infected → alive")).to_have_count(1)


def test_a_sheet_that_waits_keeps_its_bite_secret_though_the_house_rule_goes(club, member):
    roster(club)
    club.act("rules.set", house_rules={"secret_bites": True})
    ann = member("player", "Ann")
    ann.go(f"{HOME}/sheet")
    ann.tap("One more bite", ann.row("Vex"))
    expect(ann.row("Vex").get_by_label("In secret")).to_be_checked()
    with ann.page.expect_navigation():
        ann.page.locator("form.sheet button.primary").click()
    club.act("rules.set", house_rules={"secret_bites": False})
    gm = member("gm", "Gil", "laptop")
    gm.go(HOME)
    gm.page.get_by_role("button", name="Approve").click()
    gm.is_told("Approved.")
    assert [status(club, **{"as": name}) for name in ("Ann", "Bo")] == ["infected", "alive"]
