from playwright.sync_api import expect

from tests.app.web.test_many_dead import HOME, bury


def test_a_form_and_the_console_find_what_they_leave_out(owner, server, club):
    club.act("survivor.add", id="vex", name="Vex", weapons=["autogun"])
    bury(club, range(100, 114))
    club.act("battle.start", battle="docks")
    page = owner("phone").page

    def pick(words):
        page.get_by_label("Words to find").fill(words)
        page.get_by_role("dialog").get_by_role("link", name=words).click()

    page.goto(f"{server.url}{HOME}/act/stash.put")
    page.locator("select[name=survivor]").select_option(label="Find another…")
    pick("Old 100")
    expect(page.locator("select[name=survivor]")).to_have_value('"old-100"')
    expect(page.locator("select[name=weapon]")).to_contain_text("Shotgun")

    page.goto(f"{server.url}{HOME}/battles/docks")
    page.get_by_role("button", name="All targets").click()
    page.get_by_role("button", name="Find another…").click()
    pick("Left 100")
    expect(page.locator("#aim-left-100 input")).to_be_checked()
