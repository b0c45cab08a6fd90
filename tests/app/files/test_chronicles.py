"""Stories, and links to them."""

import html
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from app.files.chronicle import story
from app.files.chronicle.markdown import plain
from events.base import EVENT_TYPES
from rules.mode import MODES
from tests.support.random_play import random_requests
from tests.support.rosters import SEEDS

NASTY = "</script><img src=x> *Vex* [a](b) | `c`"
render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render


def told(club, path="chronicle", **query):
    response = club.send("GET", path, query=query)
    assert response.status_code == 200, response.text
    return response.text


def frames_of(page):
    return json.loads(re.search(r'id="frames">(.*?)</script>', page)[1])


def table_after(frames):
    cards = {key: card for frame in frames for key, card in frame.items()}
    return {card[1]: card[2:] for card in cards.values() if card}


@pytest.fixture
def played(club):
    club.act("survivor.add", name="Vex", player="Ann")
    club.act("survivor.add", name="Orla")
    club.act("battle.start", battle="docks", name="The docks", survivors=["vex"])
    club.act("battle.start", battle="mill", name="The mill", survivors=["orla"])
    club.act("zombies.add", id="mob", name="Mob", stage="necrotic", count=3, battle="docks")
    club.act("note", text="All quiet here", battle="mill")
    club.act("turn.next", battle="docks")
    club.act("zombies.destroy", zombies="mob", count=2, by="vex")
    club.act("survivor.bite", survivor="vex")
    club.correct({"op": "drop", "action": club.act("survivor.kill", survivor="orla")["action"]})
    club.act("battle.end", battle="docks", report="We ran.\n# And ran.")
    club.act("battle.end", battle="mill")
    club.act("clock.advance", days=1, dice={"infection:vex": [1], "decay:vex": [6]})
    club.act("note", text="Morning")
    return club


def test_a_campaign_is_told_in_chapters_and_without_what_was_taken_back(played):
    text = told(played)
    headings = ["Aerni", "Day 1", "The docks", "Turn 2", "The mill", "Day 1, continued", "Day 2", "Roll call"]
    assert re.findall(r"^#+ (.*)", text, re.MULTILINE) == headings
    docks = text[text.index("## The docks") : text.index("## The mill")]
    assert ("**Vex is bitten.**" in docks, "All quiet" in docks) == (True, False)
    assert "> We ran.\n>\n> ### And ran." in docks
    assert "| Vex | Ann |  | turned | 1 | 2 |" in text
    assert ("dies" in text, "corrected" in text, "Taken back" in text) == (False, False, False)
    assert re.findall(r"^## (.*)", told(played, from_day=2), re.MULTILINE) == ["Day 2", "Roll call"]


def test_a_battles_replay_holds_only_that_battle(played):
    page = told(played, "battles/docks/chronicle", format="html")
    frames = frames_of(page)
    assert table_after(frames[:3]) == {"Vex": ["alive", "1 of 1 wound"], "Mob": ["necrotic", "3 zombies"]}
    assert table_after(frames) == {
        "Vex": ["infected", "1 of 1 wound, 2 kills, 1 bite"],
        "Mob": ["necrotic", "1 zombie"],
    }
    assert (len(frames), "Orla" in page) == (page.count('class="passage"') + 1, False)
    assert re.findall(r'(?:src|href)="([^"]*)"', page) == ["data:,"]
    played.get("battles/nowhere/chronicle", 404)


def test_what_users_typed_stays_text(club):
    club.act("survivor.add", id="vex", name=NASTY, player=NASTY)
    club.act("battle.start", battle="docks", name=NASTY)
    club.act("note", text=f"\n\n# {NASTY}\n    - code")
    club.act("battle.end", battle="docks", report=NASTY, result=NASTY)
    for path in ("chronicle", "battles/docks/chronicle"):
        page, rendered = told(club, path, format="html"), render(told(club, path))
        assert ("<img" in page, page.count("</script>")) == (False, 2)
        assert NASTY in table_after(frames_of(page))
        assert not re.search("<(img|a|code|li|/script)", rendered)
        assert f"<td>{html.escape(NASTY)}</td>" in rendered


@settings(max_examples=150 * len(SEEDS))
@given(st.text("\\`*_[]()<>#|~&;!-+=.:1a \n", min_size=1, max_size=8).filter(str.strip))
def test_any_text_comes_through_markdown_as_it_is(text):
    assert render(plain(text)) == f"<p>{html.escape(' '.join(text.split()), quote=False)}</p>\n"


@pytest.mark.parametrize("mode", MODES)
def test_every_game_is_told_event_by_event(club, mode):
    events = club.post("batches", {"actions": random_requests(3, 60, mode)})["events"]
    text, frames = told(club), frames_of(told(club, format="html"))
    silent = ("clock.advanced", "action.passed", "turn.started", "battle.written_up")
    stories = [
        each for each in events if each["type"] not in silent and not EVENT_TYPES[each["type"]].BOOKKEEPING
    ]
    assert [each["text"] for each in stories if plain(each["text"]) not in text] == []
    cards = {key: card for frame in frames for key, card in frame.items()}
    shown = [card[2] for card in cards.values() if card and card[0] == "Survivors"]
    assert shown == [each["status"].replace("_", " ") for each in club.all("survivors")]
    for battle in club.all("battles"):
        assert plain(battle["name"]) in told(club, f"battles/{battle['id']}/chronicle")


def test_a_story_past_the_limit_is_refused(played, monkeypatch):
    monkeypatch.setattr(story, "MAX_EVENTS", 5)
    assert "fewer days" in played.get("chronicle", 413)["detail"]
    assert "Morning" in told(played, from_day=2)


def test_a_link_shows_the_story_to_anyone_until_it_is_revoked(played, tracker):
    link = played.post(f"{played.c}/links", {"battle": "docks"}, headers={"Idempotency-Key": "once"})
    secret, page = link["url"].partition("?key=")[2], played.client.get(link["url"])
    assert (page.status_code, "Vex is bitten" in page.text, "Orla" in page.text) == (200, True, False)
    assert (page.headers["Referrer-Policy"], page.headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert played.all(f"{played.c}/links") == [{key: link[key] for key in link if key != "url"}]
    stored = b"".join(
        path.read_bytes() for path in tracker.db.path.parent.glob("club.db*") if "lock" not in path.name
    )
    assert (link["id"].encode() in stored, secret.encode() in stored) == (True, False)
    assert played.send("GET", "state", headers={"Authorization": f"Bearer {secret}"}).status_code == 401

    other = played.new_campaign("elsewhere")
    assert other.send("DELETE", f"{other.c}/links/{link['id']}").status_code == 404
    assert played.send("DELETE", f"{played.c}/links/{link['id']}").status_code == 204
    gone = played.client.get(link["url"])
    assert (gone.status_code, gone.headers["Referrer-Policy"]) == (404, "no-referrer")
    assert played.all(f"{played.c}/links") == []


def test_a_link_dies_with_its_branch_or_campaign(club):
    club.fork("side")
    urls = [club.post(f"{club.c}/links", {"branch": branch})["url"] for branch in ("side", "main")]
    club.post(f"{club.c}/links", {"battle": "nowhere"}, 422)
    club.on("side").send("DELETE", "")
    assert [club.client.get(url).status_code for url in urls] == [404, 200]
    club.send("DELETE", club.c)
    assert club.client.get(urls[1]).status_code == 404


def test_a_failure_is_logged_without_the_links_secret(club, monkeypatch, caplog):
    url = club.post(f"{club.c}/links", {})["url"]
    monkeypatch.setattr(story, "of_campaign", None)
    assert club.client.get(url).status_code == 500
    assert ("TypeError" in caplog.text, url.partition("=")[2] in caplog.text) == (True, False)
