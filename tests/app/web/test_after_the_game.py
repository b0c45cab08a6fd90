"""Rolls that are owed, stores and the ledger, on the pages."""

import json
import re
from html import unescape

import pytest

from tests.support.between_games import RULES
from tests.support.pages import html_of, links_of, members_browser, text_of

HOME = "/c/aerni/main"


@pytest.fixture
def parties(club):
    club.act("rules.set", house_rules=RULES)
    for name, player, party in (
        ("Vex", "Ann", "Dockers"),
        ("Kell", "Bo", "Dockers"),
        ("Orla", "Cy", "Wardens"),
    ):
        club.act("survivor.add", name=name, player=player, party=party)


@pytest.fixture
def game(club, parties):
    rows = [{"survivor": id, "fate": "out_of_action"} for id in ("vex", "kell", "orla")]
    rows[0]["kills"] = 4
    club.act("battle.report", battle="raid", rows=rows)


@pytest.fixture
def ann(app, club):
    return members_browser(app, club, "player", "Ann")


def next_roll(client, query=""):
    found = re.search(r'data-request="([^"]*)"', html_of(client, f"{HOME}/rolls?{query}"))
    return found and json.loads(unescape(found[1]))


def statement(client, path):
    rows = re.findall(r"<tr>(.*?)</tr>", html_of(client, path), re.S)[1:]
    cells = (re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row, re.S) for row in rows)
    return [[" ".join(re.sub("<[^>]*>", " ", cell).split()) for cell in row] for row in cells]


def test_a_player_is_led_through_their_own_rolls_and_their_partys(club, ann, game):
    for path in "", "/battles/raid":
        assert "3 rolls to make" in text_of(ann, HOME + path)
    made = []
    while request := next_roll(ann):
        made.append((request["table"], request.get("survivor") or request["party"]))
        club.act(request.pop("type"), **request, dice={"table": [4] if "party" in request else [4, 4]})
    assert made == [("injury", "vex"), ("advance", "vex"), ("loot", "Dockers")]
    assert "to make" not in text_of(ann, HOME)


def test_a_roll_that_owes_another_leads_on_to_it(club, gm, game):
    since = club.head
    club.act("table.roll", table="injury", survivor="orla", dice={"table": [6, 6]})
    assert next_roll(gm, f"since={since}") == {
        "type": "table.roll",
        "table": "advance",
        "survivor": "orla",
        "debt": "raid",
    }


def test_a_gm_sees_who_has_yet_to_roll_and_may_keep_to_one(club, gm, game):
    club.act("table.waive", table="injury", survivor="kell")
    club.act("table.waive", table="loot", party="Dockers")
    assert "Yet to roll: Ann and Cy." in text_of(gm, HOME)
    assert next_roll(gm, "player=Cy")["survivor"] == "orla"
    assert next_roll(gm, "player=Bo") is None


def test_only_a_gm_rolls_what_is_not_owed_and_never_by_an_old_link(gm, ann, parties):
    assert next_roll(gm, "table=loot&party=Wardens") == {
        "type": "table.roll",
        "table": "loot",
        "party": "Wardens",
    }
    assert next_roll(ann, "table=loot&party=Dockers") is None
    for query in "loot&party=Wardens&debt=raid", "loot&survivor=vex", "injury&survivor=nobody", "injury":
        assert next_roll(gm, f"table={query}") is None


def test_stores_last_longer_for_what_a_place_yields(club, gm, parties):
    assert "Food 5 -2 a day: enough for 2 days" in text_of(gm, f"{HOME}/party")
    club.act("location.add", name="The farm", held_by="Dockers", yields={"food": 1})
    assert "enough for 2 days" not in text_of(gm, f"{HOME}/party")
    assert "running low" not in text_of(gm, HOME)


def test_home_warns_a_player_of_their_own_stores(app, club, ann, parties):
    assert "Food is running low for Dockers (enough for 2 days)." in text_of(ann, HOME)
    assert "running low" not in text_of(members_browser(app, club, "player", "Cy"), HOME)
    club.act("clock.advance", days=3)
    assert "Food has run out for Dockers." in text_of(ann, HOME)


def test_the_clock_names_who_will_go_hungry_and_when(gm, parties):
    text = text_of(gm, f"{HOME}/act/clock.advance")
    assert "Food runs short for Dockers as day 4 begins. Vex and Kell will go without" in text
    assert "Food runs short for Wardens as day 7 begins. Orla will go without" in text


def test_upkeep_is_no_news_and_one_line_of_the_ledger(club, gm, ann, parties):
    club.act("counter.change", counter="food", party="Dockers", by=100, reason="A <b>lorry")
    club.act("location.add", name="The farm", held_by="Dockers", yields={"food": 1})
    club.act("clock.advance", days=40)
    for client in gm, ann:
        assert "lorry" in text_of(client, HOME)
        assert "begins" not in text_of(client, HOME)
    assert statement(ann, f"{HOME}/ledger?party=Dockers") == [
        ["2\N{EN DASH}41", "40 nights: The farm; Upkeep for 2 survivors Dockers · Food", "40", "80", "65"],
        ["1", "A &lt;b&gt;lorry Dockers · Food", "100", "", "105"],
        ["", "Opening balance Dockers · Food", "", "", "5"],
    ]


def test_the_ledger_is_paged_and_keeps_its_filter(club, gm, parties, monkeypatch):
    monkeypatch.setattr("app.web.pages.ledger.ROWS_A_PAGE", 2)
    for survivor in "vex", "orla", "vex", "vex":
        club.act("counter.change", counter="xp", survivor=survivor, by=1, reason="Drill")
    first = f"{HOME}/ledger?survivor=vex"
    [earlier] = [each for each in links_of(gm, first) if "past=" in each]
    assert [[row[-1] for row in statement(gm, each)] for each in (first, earlier)] == [["3", "2"], ["1"]]


def test_who_must_miss_a_game_is_shown_where_one_is_started(club, gm, game):
    club.act("table.roll", table="injury", survivor="vex", dice={"table": [3, 3]})
    for path in "act/battle.start", "sheet":
        assert "must miss 1 game" in text_of(gm, f"{HOME}/{path}")


def test_a_campaign_without_counters_or_tables_shows_none_of_it(club, gm):
    club.act("survivor.add", name="Vex", party="Dockers")
    for path in "", "/party", "/more", "/survivors/vex":
        assert not [each for each in links_of(gm, HOME + path) if re.search("/(ledger|rolls)", each)]


def test_a_result_says_its_row_once(club, ann, parties):
    since = club.head
    club.act("table.roll", table="hunger", survivor="vex", dice={"table": [2]})
    assert "Thin Vex gains 1 XP." in text_of(ann, f"{HOME}/rolls?since={since}")


def test_a_set_is_told_in_a_few_words(ann, parties):
    told = text_of(ann, f"{HOME}/log")
    assert "the counters Food and XP are set; the item Medkit is set" in told
    assert "rolls on Injuries for each wounded and Loot for each party" in told
