import re

import pytest

from app.services import branches, campaigns
from app.services.branch_reader import BranchReader
from app.services.tokens import OWNER
from app.web.charts import charts
from app.web.table_map import table_map
from events.base import EVENT_TYPES
from rules.mode import MODES
from tests.support.pages import every_page, html_of, links_of, members_browser, owners_browser, text_of
from tests.support.random_play import random_requests

HOME = "/c/aerni/main"
MARKUP = "<b>Vex</b>\"'><i>"


def main_of(tracker):
    return BranchReader(tracker, branches.find(tracker, campaigns.find(tracker, OWNER, "aerni")), OWNER)


def test_names_stay_text_on_every_page(app, tracker, club):
    marked = club.new_campaign("marked", name=MARKUP)
    marked.as_("player", MARKUP)
    marked.act(
        "survivor.add", id="vex", name=MARKUP, party=MARKUP, player=MARKUP, notes=MARKUP, weapons=["bow"]
    )
    marked.act("battle.report", name=MARKUP, result=MARKUP, report=MARKUP, points={MARKUP: 1})
    marked.act("location.add", name=MARKUP, notes=MARKUP)
    marked.act("battle.start", battle="docks", name=MARKUP)
    marked.act("zombies.add", battle="docks", name=MARKUP, stage="fresh", at={"x": 1, "y": 1})
    marked.act("survivor.bite", survivor="vex")
    marked.act("note", text=MARKUP)
    gm = owners_browser(app, tracker)
    for path in every_page(marked):
        html = html_of(gm, path)
        assert "<b>Vex" not in html and "><i>" not in html, path
        assert "&lt;b&gt;Vex&lt;/b&gt;" in html or "/marked/" not in path, path


def test_every_page_has_a_strict_policy_and_needs_nothing_that_it_forbids(gm, club, docks):
    for path in [*every_page(club), "/join", "/nothing-here"]:
        page = gm.get(path)
        policy = page.headers["Content-Security-Policy"]
        if path.endswith("/yearbook"):
            # It is one file, whose policy lets in only its own style.
            assert policy.startswith("default-src 'none';") and "unsafe" not in policy
            continue
        assert "default-src 'self';" in policy and "object-src 'none'" in policy and "unsafe" not in policy
        assert not re.search(
            r"<style|<script(?![^>]* src=)| style=| on\w+=\"|(src|href)=\"(http|//)", page.text
        ), path


@pytest.mark.parametrize("role", ["gm", "player", "viewer"])
def test_nobody_is_shown_a_link_that_they_cannot_follow(app, club, docks, role):
    browser = members_browser(app, club, role)
    club.fork("other")
    starts = [
        HOME,
        docks,
        *(f"{HOME}/{path}" for path in ("more", "log", "replay", "branches", "survivors/vex")),
    ]
    links = {link for start in starts for link in links_of(browser, start) if link.startswith("/c/")}
    assert len(links) > 15
    assert {link for link in links if browser.get(link).status_code >= 400} == set()


@pytest.mark.parametrize("mode", MODES)
def test_whatever_is_played_can_be_shown_replayed_and_edited(gm, club, mode):
    for count, request in enumerate(random_requests(5, 48, mode), 1):
        played = club.post("actions", request)
        if count % 4 == 0:
            moment = text_of(gm, f"{HOME}/replay?at={played['head']}")
            told = [each["text"] for each in played["events"] if not EVENT_TYPES[each["type"]].BOOKKEEPING]
            assert not told or " ".join(told[-1].split()) in moment
            assert "It never happened" in text_of(gm, f"{HOME}/log/{played['action']}")
            for id, battle in club.state()["battles"].items():
                console = text_of(gm, f"{HOME}/battles/{id}")
                orders = () if battle["paused"] else (battle["game"] or {}).get("orders", ())
                assert all(order in console for order in orders)
    for path in every_page(club):
        html_of(gm, path)


def test_cards_show_conditions_and_the_reference_shows_house_rules(gm, club, docks):
    club.act("condition.add", model="vex", condition="burning")
    club.act("rules.set", house_rules={"necrotic_after_days": "2D6", "weapons": {"autogun": {"ammo": 5}}})
    assert "Burning Autogun" in text_of(gm, docks)
    reference = text_of(gm, f"{HOME}/print/reference")
    assert "Necrotic after days 2D6" in reference and re.search(
        r"Autogun 12/24\S+ \S+ 3 \S 2/1 5\+", reference
    )


def test_an_empty_campaign_says_what_to_do_next(gm):
    for path, advice in {
        "": "Add your survivors",
        "/party": "Add the first survivor",
        "/battle": "Start one",
        "/sheet": "Add survivors",
        "/branches": "Tap a die",
        "/players": "Type a name",
        "/standings": "Add some",
        "/print/cards": "Add survivors",
        "/replay": "No survivors yet",
    }.items():
        assert advice in text_of(gm, HOME + path)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/c/nowhere/main", 404),
        ("/c/aerni/nowhere", 404),
        (f"{HOME}/survivors/nobody", 404),
        (f"{HOME}/battles/none", 404),
        (f"{HOME}/act/dance", 404),
        (f"{HOME}/act/note?before=none", 404),
        (f"{HOME}/log/none", 404),
        (f"{HOME}/log?until=x", 422),
        (f"{HOME}/log?until=0", 200),
        (f"{HOME}/replay?at=0", 422),
        (f"{HOME}/replay?at={'9' * 30}", 422),
        (f"{HOME}/replay?step=999999", 200),
        (f"{HOME}/replay?battle=none", 404),
        (f"{HOME}/replay?battle=docks&at=1", 200),
        (f"{HOME}/compare?with=none", 404),
        (f"{HOME}/compare?here=999", 422),
        (f"{HOME}/act?battle=docks&unit=none", 200),
        (f"{HOME}/act/battle.start?survivors.0.x=1&options=2&name.3.y=4", 200),
        (f"{HOME}/act/shoot?shooter.0.x=1&covered=2&back=//elsewhere.test", 200),
    ],
)
def test_a_damaged_address_gets_a_page_and_never_a_fault(gm, docks, path, status):
    assert "elsewhere.test" not in html_of(gm, path, status)


def test_the_console_offers_each_role_only_what_it_may_do(app, club, docks):
    def offered(role, name):
        html = html_of(members_browser(app, club, role, name), docks)
        return set(re.findall(r'data-card="(\w+)"', html)), set(re.findall(r"/act/([\w.]+)", html))

    cards, actions = offered("player", "Ann")
    assert cards == {"vex"}
    assert {"shoot", "fight"} <= actions and not {"zombies.add", "turn.next", "survivor.set"} & actions
    cards, actions = offered("player", "Cas")
    assert cards == {"vex", "orla"}
    assert {"zombies.add", "battle.end"} <= actions and "survivor.set" not in actions
    assert offered("viewer", "Dee") == (set(), set())


def test_a_player_is_offered_undo_only_until_play_moves_on(app, club, docks):
    ann = members_browser(app, club)
    club.as_("player", "Ann").act("survivor.bite", survivor="vex")
    assert "Undo" in text_of(ann, docks)
    club.act("survivor.bite", survivor="orla")
    assert "Undo" not in text_of(ann, docks)


def test_home_tells_who_rolls_next_what_is_dry_and_what_decays(gm, club):
    club.act("survivor.add", id="vex", name="Vex", weapons=["autogun"])
    club.act("zombies.add", id="mob", stage="fresh", count=3, dice={"decay:mob": [1]})
    club.act("survivor.bite", survivor="vex")
    club.act("infection.treat", survivor="vex", modifier=1)
    club.act("weapon.run_out", survivor="vex", weapon="autogun")
    club.act("clock.advance", minutes=20)
    text = text_of(gm, HOME)
    assert "Vex 1 bite; 33% to turn Rolls at 01:00 in 40 minutes" in text
    assert "Vex Autogun: empty" in text
    assert "Fresh to necrotic Day 4 in 2 days 23 hours" in text


def test_the_standings_that_have_the_points_come_first(gm, club):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    club.act("battle.report", points={"Dockers": 3})
    assert re.findall("Parties|Players|Survivors", text_of(gm, f"{HOME}/standings")) == [
        "Parties",
        "Players",
        "Survivors",
    ]
    assert "Party Points Kills Wins Lost Dockers 3" in text_of(gm, HOME)


def test_charts_follow_campaign_time(club, tracker):
    club.act("survivor.add", id="vex", name="Vex")
    club.act("survivor.add", id="orla", name="Orla")
    club.act("survivor.bite", survivor="vex")
    club.act("clock.advance", days=23, dice={"infection:vex": [1], "decay:vex": [3]})
    fates, stages = (list(each.columns.values()) for each in charts(main_of(tracker)))
    assert fates == [[1, 1, 0, 0]] + [[1, 0, 1, 0]] * 23
    assert stages == [[0, 0, 0]] + [[1, 0, 0]] * 4 + [[0, 1, 0]] * 19


def test_the_map_keeps_distances_and_has_north_at_the_top(club, tracker, docks):
    club.act("model.place", model="vex", at={"x": 0, "y": 0})
    club.act("model.place", model="mob", at={"x": 6, "y": 12})
    drawn = table_map(main_of(tracker).state, "docks")
    vex, mob = drawn.markers
    assert (drawn.inches, mob.x - vex.x, vex.y - mob.y) == (6, drawn.square, 2 * drawn.square)
    assert all(0 < each.x < drawn.width and 0 < each.y < drawn.height for each in drawn.markers)
