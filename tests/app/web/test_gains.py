"""Experience, marks and packs on the pages."""

import json
import re
from html import unescape

import pytest

from tests.support.pages import html_of, members_browser, text_of

HOME = "/c/aerni/main"
RULES = {
    "counters": {"xp": {"name": "XP", "every": {"gained": 10, "table": "advance"}}},
    "tables": {"advance": {"name": "Advances", "rows": [{"from": 1, "to": 6, "text": "Wiser"}]}},
    "items": {"medkit": {"name": "Medkit", "use": [{"heal": 1}]}},
}


@pytest.fixture
def party(club):
    club.act("rules.set", house_rules=RULES)
    for id, player, party in (
        ("vex", "Ann", "Dockers"),
        ("kell", "Bo", "Dockers"),
        ("orla", "Cy", "Wardens"),
    ):
        club.act("survivor.add", id=id, name=id.capitalize(), player=player, party=party, weapons=["autogun"])
    club.act("item.add", survivor="vex", item="medkit", count=2)


def taps(client, path):
    """Each one-tap request about an item, as its type and whom it is for."""
    sent = re.findall(r'<input type="hidden" name="\.\.\." value="([^"]*)"', html_of(client, HOME + path))
    requests = [json.loads(unescape(each)) for each in sent]
    return {(each["type"], each.get("on") or each.get("to")) for each in requests if "item" in each}


@pytest.mark.parametrize("path", ["survivors/vex", "print/cards"])
def test_a_page_and_a_card_show_experience_marks_and_pack(gm, club, party, path):
    club.act("counter.change", counter="xp", survivor="vex", by=13, reason="Heroics")
    club.act("counter.change", counter="xp", survivor="vex", by=-2, reason="Training")
    club.act("mark.add", survivor="vex", name="One eye", profile={"bs": -1})
    text = text_of(gm, f"{HOME}/{path}")
    assert re.search(r"XP:? 11 \(?7 more to roll on Advances", text)
    assert "One eye (BS -1)" in text and "Medkit \N{MULTIPLICATION SIGN}2" in text


def test_a_pack_offers_what_its_visitor_may_do(app, gm, club, party):
    ann, bo = (members_browser(app, club, name=name) for name in ("Ann", "Bo"))
    anywhere = {("item.use", None), ("item.use", "kell"), ("item.give", "kell"), ("item.remove", None)}
    for path in ("", "/party", "/survivors/vex"):
        assert (taps(ann, path), taps(bo, path)) == (anywhere | {("stash.put", None)}, set())
    club.act("battle.start", battle="docks")
    assert taps(ann, "/battles/docks") == anywhere | {("item.give", "orla")}
    assert taps(gm, "/battles/docks") == anywhere | {("item.give", "orla"), ("item.use", "orla")}


def test_a_turned_friend_can_be_searched_from_the_console_once_destroyed(gm, club, party):
    club.act("survivor.set", survivor="vex", status="turned", reason="Bitten.")
    club.act("battle.start", battle="docks")
    assert taps(gm, "/survivors/vex") == set()
    club.act("zombies.destroy", zombies="vex", by="kell")
    assert taps(gm, "/battles/docks") == {("item.give", "kell"), ("item.give", "orla"), ("item.remove", None)}
    assert "Take from the body" in text_of(gm, f"{HOME}/battles/docks")


def test_the_stash_hands_out_uses_and_takes_in_items(gm, club, party):
    club.act("stash.add", party="Dockers", item="medkit")
    text = text_of(gm, f"{HOME}/stash")
    assert all(each in text for each in ("Who takes… Vex Kell", "Who uses… Kell Use", "Vex's Medkit"))


def test_a_life_story_keeps_to_what_mattered(gm, club, party):
    club.act("battle.start", battle="docks")
    club.act("zombies.add", battle="docks", id="mob", stage="necrotic", count=9)
    club.act("shoot", shooter="vex", weapon="autogun", target="mob", range=10, dice={"to_hit": [1]})
    for count in (1, 4):
        club.act("zombies.destroy", zombies="mob", count=count, by="vex")
    club.act("mark.add", survivor="vex", name="Grim")
    story = html_of(gm, f"{HOME}/survivors/vex").partition("Life story")[2].partition("</ol>")[0]
    told = re.findall(r"<p>(.*?)</p>", story)
    assert len(told) == 3
    assert "Grim" in told[0] and "4" in told[1] and "joins" in told[2]


def test_a_campaign_with_none_of_them_shows_none(gm, docks):
    assert not re.search('id="pack|id="marks|experience', html_of(gm, f"{HOME}/survivors/vex"))
