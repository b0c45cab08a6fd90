"""The replay's timeline and highlights, and correcting a die in it."""

from playwright.sync_api import expect

HOME = "/c/aerni/main"


def raid(club):
    """Vex runs dry, Orla is bitten, and in the night's second hour she turns."""
    club.act("survivor.add", id="vex", name="Vex", weapons=["autogun"])
    club.act("survivor.add", id="orla", name="Orla")
    club.act("battle.start", battle="raid")
    club.act("zombies.add", battle="raid", id="mob", stage="necrotic", count=5)
    dice = {"to_hit": [6], "to_wound": [1], "ammo": [2]}
    club.act("shoot", shooter="vex", weapon="autogun", target="mob", range=20, dice=dice)
    club.act("survivor.bite", survivor="orla")
    club.act("battle.end", battle="raid")
    return club.act("clock.advance", hours=3, dice={"infection:orla": [3, 1], "decay:orla": [6]})


def test_highlights_skip_the_rest_and_no_step_fetches_the_lines_again(owner, club):
    raid(club)
    gm = owner("laptop")
    gm.go(f"{HOME}/replay")
    told = gm.page.locator(".told")
    gm.tap("Only highlights", role="checkbox")
    gm.tap("Next", role="link")
    expect(gm.page.locator("#turning-note")).to_contain_text("Vex would not have run dry")
    gm.tap("Next", role="link")
    expect(told).to_have_text("Orla is bitten.")
    expect(gm.page.locator(".life.involved")).to_have_attribute("data-survivor", "orla")
    gm.tap("Play")
    expect(told).to_have_text("Orla has turned.")
    gm.page.get_by_label("Chapter").select_option(label="Raid")
    expect(told).to_contain_text("Raid begins")
    gm.page.locator(".lives .is-turned").click()
    expect(told).to_have_text("Orla has turned.")
    assert sum("replay/lives" in address for address in gm.server.addresses) == 1
    assert gm.barriers() == []


def test_a_corrected_die_shows_at_once_and_a_copied_link_still_works(owner, club):
    night = raid(club)
    first, second = (each["seq"] for each in night["events"] if each["type"] == "infection.tested")
    gm = owner("phone")
    gm.go(f"{HOME}/replay?at={second}")
    told = gm.page.locator(".told")
    gm.page.evaluate("addEventListener('copy', () => (window.copied = document.activeElement.value))")
    gm.tap("Link", role="link")
    gm.is_told("The link is copied.")
    link = gm.page.evaluate("copied")
    assert link == f"{gm.server.url}{HOME}/replay?at={second}"

    gm.tap("Previous", role="link")
    gm.page.wait_for_url(f"**at={first}")
    gm.tap("Infection: 3", gm.page.locator("#moment"))
    gm.page.get_by_label("It was entered wrongly").check()
    gm.tap("4", gm.dialog("what if"))
    gm.tap("Correct it")
    expect(told).to_contain_text("Orla rolls 4")
    gm.tap("Next", role="link")
    expect(told).to_contain_text("Orla rolls 1")
    expect(gm.page.locator("#timeline")).to_have_attribute("data-head", str(club.head))

    gm.page.goto(link)
    expect(told).to_contain_text("Orla rolls 1")
    gm.tap("Next", role="link")
    expect(told).to_have_text("Orla has turned.")


def test_the_tree_and_compare_give_one_parting_time(owner, club):
    night = raid(club)
    club.fork(
        "lucky", changes=[{"op": "dice", "action": night["action"], "dice": {"infection:orla": [3, 6]}}]
    )
    gm = owner("phone")
    gm.go(f"{HOME}/branches")
    gm.sees("Parts on day 1, 02:00")
    gm.follow("Compare")
    gm.sees("The stories part on day 1, 02:00")
    expect(gm.page.locator(".life.differs .ends")).to_have_text("lucky Alivemain Fresh zombie")


CUT_LABELS = """(boxes) => boxes.flatMap((box) => {
    const { left, right, bottom } = box.querySelector("rect").getBoundingClientRect();
    const isCut = (at) => at.width && at.top < bottom - 4 && (at.left < left - 1 || at.right > right + 1);
    const labels = [...box.querySelectorAll("span")];
    const inked = (label) => {
        const text = new Range();
        text.selectNodeContents(label);
        return text.getBoundingClientRect();
    };
    return labels.filter((each) => isCut(inked(each))).map((each) => each.textContent);
})"""


def test_a_chapters_title_is_shown_whole_or_not_at_all(owner, club):
    club.act("survivor.add", name="Vex")
    for name in "WWWWWWWWWWWWWWW", "The crane at the docks", "Mall":
        club.act("battle.report", name=name, rows=[{"survivor": "vex", "kills": 1}])
    club.fork("dream").act("battle.report", name="Pier", rows=[{"survivor": "vex", "fate": "dead"}])
    gm = owner("laptop")
    gm.go("/c/aerni/dream/replay")
    for width in 390, 900, 1000, 1280:
        gm.page.set_viewport_size({"width": width, "height": 800})
        assert gm.page.locator(".chapter").evaluate_all(CUT_LABELS) == []
    expect(gm.page.locator(".chapter span").get_by_text("Mall")).to_be_in_viewport()
