"""The console when things go wrong, and its longer forms."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import code_for

CONSOLE = "/c/aerni/main/battles/docks"


@pytest.fixture(autouse=True)
def battle(club):
    club.act("survivor.add", id="vex", name="Vex", player="Ann", weapons=["autogun"], profile={"w": 3})
    club.act("survivor.add", id="orla", name="Orla", player="Ben", weapons=["laspistol", "hand-weapon"])
    club.act("battle.start", battle="docks")
    club.act("zombies.add", battle="docks", id="mob", stage="necrotic", count=2)


@pytest.fixture
def ann(member):
    phone = member("player", "Ann")
    phone.go(CONSOLE)
    return phone


def types(club):
    return [each["request"]["type"] for each in club.all("actions")[4:]]


def test_a_tap_whose_answer_is_lost_lands_once(ann, club, server):
    server.loses_replies = True
    with ann.page.expect_response(lambda response: response.status == 502):
        ann.tap("Wound", ann.card("Vex"))
    with ann.page.expect_response(lambda response: response.status == 502):
        ann.page.reload()
    ann.sees("Waiting: Vex wounded")
    server.loses_replies = False
    expect(ann.page.get_by_text("Waiting: Vex wounded")).to_have_count(0)
    assert server.lost >= 2
    assert types(club) == ["survivor.wound"]


def test_a_waiting_tap_that_is_refused_is_shown_until_it_is_dismissed(ann, club):
    ann.context.set_offline(True)
    ann.tap("Bite", ann.card("Vex"))
    ann.sees("1 action waiting")
    assert ann.barriers() == []
    club.act("battle.end", battle="docks")
    ann.context.set_offline(False)
    ann.sees("Not recorded: Vex bitten")
    ann.go("/c/aerni/main")
    ann.sees("“Docks” is over.")
    assert ann.barriers() == []
    ann.tap("Dismiss")
    ann.page.reload()
    expect(ann.page.get_by_text("Not recorded")).to_have_count(0)
    assert types(club) == ["battle.end"]


def test_waiting_taps_can_be_undone_even_if_one_may_have_landed(ann, club, server):
    server.loses_replies = True
    with ann.page.expect_response(lambda response: response.status == 502):
        ann.tap("Wound", ann.card("Vex"))
    ann.tap("Bite", ann.card("Vex"))
    ann.tap("Undo Vex bitten", ann.card("Vex"))
    ann.tap("Undo Vex wounded", ann.card("Vex"))
    ann.tap("Empty", ann.card("Vex"))
    server.loses_replies = False
    ann.sees("Autogun: empty", ann.card("Vex"))
    assert types(club) == ["weapon.run_out"]


def test_waiting_taps_survive_signing_in_again(ann, club, server):
    server.loses_replies = True
    with ann.page.expect_response(lambda response: response.status == 502):
        ann.tap("Wound", ann.card("Vex"))
    ann.context.clear_cookies()
    ann.sees("You are signed out")
    server.loses_replies = False
    [token] = club.all(f"{club.c}/tokens")
    ann.join(code_for(club, token["id"]))
    ann.go(CONSOLE)
    ann.tap("Bite", ann.card("Vex"))
    ann.sees("Infected", ann.card("Vex"))
    assert types(club) == ["survivor.wound", "survivor.bite"]


def test_a_kill_comes_from_the_ticked_group_or_from_none(ann, club):
    club.act("zombies.add", battle="docks", id="crawlers", stage="putrid", count=1)
    ann.page.get_by_role("radio", name="Crawlers").check()
    ann.tap("Kill", ann.card("Vex"))
    expect(ann.page.get_by_role("radio", name="Crawlers")).to_have_count(0)
    expect(ann.page.get_by_role("radio", checked=True)).to_have_count(0)
    ann.tap("Kill", ann.card("Vex"))
    ann.tap("No group", ann.dialog("Which target?"))
    expect(ann.card("Vex").locator(".tally")).to_contain_text("Kills2")
    assert club.state()["zombies"]["mob"]["count"] == 2


def test_a_kill_too_many_on_the_last_group_asks_before_it_scores(ann, club):
    club.act("zombies.destroy", zombies="mob", count=2)
    expect(ann.page.get_by_role("radio", name="Mob")).to_have_count(0)
    ann.tap("Kill", ann.card("Vex"))
    expect(ann.dialog("Which target?")).to_be_visible()
    assert club.state()["survivors"]["vex"]["kills"] == 0


def test_a_fight_shows_its_odds_and_the_tracker_can_roll_it(ann, club):
    ann.open("Fight", ann.card("Vex"))
    # Each of two zombies bites 1 time in 12, and unarmed Vex strikes at the same moment: 23/144.
    expect(ann.page.get_by_role("region", name="Odds")).to_contain_text("16% of a bite")
    expect(ann.page.get_by_role("combobox", name="Weapon").first.locator("option")).to_have_text(
        ["Not set", "Autogun"]
    )
    ann.send("Roll for me")
    assert ann.taps == 2
    assert club.all("actions")[-1]["request"]["attacks"] == [
        {"attacker": "vex", "target": "mob"},
        {"attacker": "mob", "target": "vex"},
    ]


def test_a_mistaken_die_can_be_taken_back_and_dice_outlast_a_dropped_connection(ann, club):
    ann.open("Shoot", ann.card("Vex"))
    ann.page.get_by_label("Shots", exact=True).fill("2")
    ann.tap("Roll our dice")
    hit = ann.dialog("2 dice, 3+ to hit")
    for name in ("5", "Back", "1"):
        ann.tap(name, hit)
    ann.context.set_offline(True)
    ann.page.keyboard.press("2")
    ann.sees("1 action waiting")
    ann.context.set_offline(False)
    ann.is_told("Vex fires")
    assert club.all("actions")[-1]["request"]["dice"] == {"to_hit": [1, 2]}


def test_a_refused_form_keeps_what_was_typed_and_says_why_beside_the_field(owner, club):
    gm = owner("laptop")
    gm.go("/c/aerni/main/act/fight?battle=docks&attacks.0.attacker=orla&attacks.0.target=mob")
    models = gm.page.get_by_label("Models", exact=True)
    models.fill("0")
    gm.tap("Roll for me")
    expect(models).to_have_accessible_description("Give 1 to 1000.")
    expect(models).to_be_focused()
    expect(models).to_have_value("0")
    assert gm.barriers() == []
    assert types(club) == []


def test_a_gm_may_overrule_a_refusal(owner, club):
    gm = owner("laptop")
    gm.go("/c/aerni/main/act/clock.advance")
    gm.page.get_by_label("Hours").fill("2")
    gm.tap("Advance")
    gm.sees("The clock stands still")
    gm.submit("Do it anyway")
    assert club.state()["clock"] == 120


def test_undoing_an_earlier_tap_first_shows_what_it_would_change(owner, club):
    club.act("zombies.destroy", zombies="mob", by="vex")
    club.act("zombies.destroy", zombies="mob", by="orla")
    gm = owner("phone")
    gm.go(CONSOLE)
    gm.tap("Undo", gm.card("Vex"))
    gm.sees("Turns out differently")
    assert "mob" not in club.state()["zombies"]
    gm.tap("Correct it")
    expect(gm.page.get_by_role("radio", name="Mob")).to_be_checked()
    assert [each["kills"] for each in club.state()["survivors"].values()] == [0, 1]


def test_a_queued_actions_warning_stays_beside_its_undo_from_page_to_page(ann, club):
    club.act("fight", attacks=[{"attacker": "mob", "target": "vex"}], dice={"to_hit:mob": [1, 1]})
    shot = {"type": "shoot", "shooter": "vex", "weapon": "autogun", "target": "mob", "range": 3}
    ann.context.set_offline(True)
    ann.page.evaluate(
        """async (body) => {
            const main = document.querySelector("script[src*='main.js']").src;
            (await import(new URL("outbox.js", main))).queue({ body, label: "Vex shoots" });
        }""",
        shot | {"dice": {"to_hit": [1]}},
    )
    ann.context.set_offline(False)
    ann.sees("Vex is locked in close combat")
    ann.go("/c/aerni/main")
    assert ann.barriers() == []
    with ann.page.expect_response(lambda response: response.url.endswith("/corrections")):
        ann.tap("Undo", ann.row("Warning: Vex shoots"))
    assert types(club) == ["fight"]
    expect(ann.row("Warning: Vex shoots")).to_have_count(0)


def test_a_waiting_kill_on_a_group_that_has_gone_can_be_given_another_target(ann, club):
    ann.context.set_offline(True)
    ann.tap("Kill", ann.card("Vex"))
    club.act("zombies.destroy", zombies="mob", count=2)
    club.act("zombies.add", battle="docks", id="crawlers", stage="putrid", count=3)
    ann.context.set_offline(False)
    ann.sees("Crawlers")
    ann.tap("Another target")
    ann.dialog("Which target?").get_by_role("button", name="Crawlers").click()
    ann.sees("Vex destroys 1 of Crawlers", ann.card("Vex"))


def test_a_double_tap_on_undo_or_next_turn_counts_once(owner, club):
    for _ in range(2):
        club.act("survivor.wound", survivor="vex")
    gm = owner("phone")
    gm.go(CONSOLE)
    # The second tap comes at the worst time: just as the page has drawn what the first one did.
    twice = """(selector) => new Promise((resolve) => {
        const press = () => document.querySelector(selector).click();
        document.addEventListener("drawn", () => resolve(press()), {once: true});
        press();
    })"""
    gm.page.evaluate(twice, "#card-vex .last:not(.pending) button")
    expect(gm.page.get_by_role("button", name="Next turn")).to_be_enabled()
    gm.page.evaluate(twice, "#turn button")
    gm.tap("Bite", gm.card("Vex"))
    gm.sees("Infected", gm.card("Vex"))
    assert types(club) == ["survivor.wound", "turn.next", "survivor.bite"]


def test_next_turn_is_for_the_turn_that_was_on_the_screen(owner, club):
    gm = owner("phone")
    gm.go(CONSOLE)
    gm.context.set_offline(True)
    club.act("turn.next", battle="docks")
    gm.tap("Next turn")
    gm.context.set_offline(False)
    gm.is_told("has done that in the meantime")
    gm.sees("Turn 2")
    gm.tap("Next turn")
    gm.sees("Turn 3")
    assert types(club) == ["turn.next"] * 2


def test_an_answer_from_before_the_line_dropped_does_not_bring_it_back(ann):
    hold_the_next_answer = """() => new Promise((held) => {
        const real = fetch;
        window.fetch = async (url, options) => {
            const response = await real(url, options);
            if (url !== document.body.dataset.branchApi) return response;
            window.fetch = real;
            const data = await response.json();
            response.json = () => new Promise((read) => held(void (window.release = () => read(data))));
            return response;
        };
    })"""
    warns_after_it = """() => new Promise((resolve) => {
        release();
        setTimeout(() => resolve(!document.getElementById("connection").hidden));
    })"""
    ann.page.evaluate(hold_the_next_answer)
    ann.context.set_offline(True)
    ann.sees("No connection")
    assert ann.page.evaluate(warns_after_it)
    ann.context.set_offline(False)
    expect(ann.page.get_by_text("No connection")).to_have_count(0)


def test_a_slow_line_is_not_taken_for_a_dead_one(ann, club):
    lag_until_a_poll_gives_up = """() => new Promise((gaveUp) => {
        const real = fetch;
        window.fetch = async (url, options) => {
            if (url !== document.body.dataset.branchApi) return real(url, options);
            options.signal.addEventListener("abort", () => gaveUp());
            await new Promise((resume) => setTimeout(resume, 3000));
            return real(url, options);
        };
    })"""
    ann.page.evaluate(lag_until_a_poll_gives_up)
    club.act("turn.next", battle="docks")
    ann.sees("Turn 2")
    expect(ann.page.get_by_text("No connection")).to_have_count(0)


@pytest.mark.parametrize(
    ("path", "way_out"),
    [("/c/aerni/main/party", "main a"), ("/c/aerni/main/log", "#log-search button"), ("/", "main a")],
)
def test_no_way_out_of_any_page_leads_to_the_browsers_error_page(owner, path, way_out):
    gm = owner("phone")
    gm.go(path)
    gm.context.set_offline(True)
    gm.sees("No connection")
    gm.page.locator(way_out).first.click()
    gm.is_told("That page needs the connection.")
    gm.context.set_offline(False)
    expect(gm.page.get_by_text("No connection")).to_have_count(0)
    with gm.page.expect_navigation():
        gm.page.locator(way_out).first.click()


def test_a_kill_that_waited_past_the_battles_end_is_offered_no_other_target(ann, club):
    ann.context.set_offline(True)
    ann.tap("Kill", ann.card("Vex"))
    club.act("battle.end", battle="docks")
    ann.context.set_offline(False)
    ann.sees("“Docks” is over.")
    ann.sees("Who fought")
    expect(ann.page.get_by_role("button", name="Another target")).to_have_count(0)


def test_shoot_and_fight_open_with_no_connection_and_wait_like_taps(owner, club):
    club.act("zombies.add", battle="docks", id="crawlers", stage="putrid", count=3)
    gm = owner("phone")
    gm.go(CONSOLE)
    gm.open("Fight", gm.card("Vex"))
    gm.tap("Close")
    gm.open("Shoot", gm.card("Vex"))
    gm.tap("Close")
    gm.context.set_offline(True)
    gm.sees("No connection")
    gm.tap("Every action", role="link")
    gm.is_told("That page needs the connection.")
    gm.page.get_by_role("radio", name="Crawlers").check()
    gm.open("Shoot", gm.card("Orla"))
    assert (gm.barriers(), gm.overflows()) == ([], False)
    gm.send("Roll our dice")
    gm.sees("Waiting: Orla shoots", gm.card("Orla"))
    gm.context.set_offline(False)
    gm.roll("to hit", 1)
    gm.sees("Orla fires", gm.card("Orla"))
    gm.context.set_offline(True)
    gm.open("Fight", gm.card("Orla"))
    gm.send("Roll for me")
    with gm.page.expect_response("**/actions"):
        gm.context.set_offline(False)
    shot, fight = (each["request"] for each in club.all("actions")[5:])
    assert (shot["shooter"], shot["weapon"], shot["target"]) == ("orla", "laspistol", "crawlers")
    assert fight["attacks"] == [
        {"attacker": "orla", "target": "crawlers"},
        {"attacker": "crawlers", "target": "orla"},
    ]


def test_no_word_on_a_tap_is_broken_or_cut_off(ann, club):
    for gun in ("laspistol", "flamer"):
        club.act("weapon.add", survivor="vex", weapon=gun)
    ann.sees("Flamer empty")
    lines = ann.page.locator(".tap > span").evaluate_all(
        """(labels) => labels.map((label) => {
            const text = document.createRange();
            text.selectNodeContents(label);
            const fits = text.getBoundingClientRect().width <= label.parentElement.clientWidth;
            return fits && text.getClientRects().length <= label.textContent.split(" ").length;
        })"""
    )
    assert (lines, ann.overflows()) == ([True] * 7, False)
