"""The standings page, the screens for awards and for a season's end, and the yearbook."""

import base64
import hashlib
import re

import pytest

from app.web.seasons import yearbook
from tests.support.pages import html_of, links_of, members_browser, text_of
from tests.support.photos import fetch, halves, saved, upload

HOME = "/c/aerni/main"


def play(club, battle, kills, **more):
    rows = [{"survivor": id, "kills": count} for id, count in kills.items()]
    club.act("battle.report", battle=battle, name=f"The {battle}", survivors=list(kills), rows=rows, **more)


@pytest.fixture
def gm(app, club):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    club.act("survivor.add", name="Kell", player="Bo", party="Rats")
    club.act("clock.advance", days=2)
    club.act("survivor.add", name="Mo", player="Bo", party="Rats")
    club.act("location.add", id="docks", name="The docks")
    play(
        club,
        "pier",
        {"vex": 4, "kell": 1, "mo": 4},
        points={"Dockers": 3},
        location="docks",
        claimed_by="Dockers",
    )
    play(club, "mill", {"kell": 1})
    return members_browser(app, club, "gm", "Gwen")


def suggested(gm):
    row = r'name="title" value="([^"]+)".*? selected>(.*?)<.*?<small>(.*?)<'
    return re.findall(row, html_of(gm, f"{HOME}/act/season.end"), re.DOTALL)


def test_awards_are_suggested_from_the_public_record_with_ties(club, gm):
    club.act("survivor.bite", survivor="kell")
    club.act("survivor.bite", survivor="kell")
    club.act("survivor.set", survivor="kell", status="alive", reason="Cured")
    for _ in range(3):
        club.act("survivor.bite", survivor="vex", secret=True)

    assert suggested(gm) == [
        ("Most kills", "Vex", "From the record: 4 kills, in a tie."),
        ("Most kills", "Mo", "From the record: 4 kills, in a tie."),
        ("Longest survivor", "Kell", "From the record: 3 days and 2 battles."),
        ("Most bites survived", "Kell", "From the record: 2 bites."),
    ]
    club.act("award.give", title="most kills", survivor="vex")
    assert [title for title, *_ in suggested(gm)] == ["Longest survivor", "Most bites survived"]
    club.act("season.end")
    assert suggested(gm) == []


def test_ending_a_season_tells_of_a_game_that_still_waits(club, gm):
    screen, bo = f"{HOME}/act/season.end", club.as_("player", "Bo")
    bo.post(f"{club.b}/proposals", {"actions": [{"type": "survivor.add", "name": "Ida", "player": "Bo"}]})
    assert "is waiting" not in text_of(gm, screen)
    bo.post(f"{club.b}/proposals", {"actions": [{"type": "battle.report", "survivors": ["kell"]}]})
    assert "A game that Bo reported is waiting." in text_of(gm, screen)


def test_the_standings_open_on_this_season_and_an_award_on_the_one_just_ended(club, gm):
    def points(query=""):
        return re.search(r"Dockers (\d+)", text_of(gm, f"{HOME}/standings{query}"))[1]

    def offered():
        return re.search(r'value="(\d)" selected', html_of(gm, f"{HOME}/act/award.give"))[1]

    club.act("season.end", name="Winter", awards=[{"title": "Bravest", "survivor": "vex"}])
    assert offered() == "1"
    assert "Undo the end" in text_of(gm, f"{HOME}/standings?season=1")
    assert "The last game of season 1" in gm.get(f"{HOME}/sheet").text
    play(club, "yard", {"vex": 0}, points={"Dockers": 2})

    assert (points(), points("?season=1"), points("?season=all"), offered()) == ("2", "3", "5", "2")
    life = text_of(gm, f"{HOME}/survivors/vex")
    assert "Bravest, season 1" in life
    assert "The award “Bravest” goes to Vex." in life
    for path in ("standings?season=3", "standings?season=0", "yearbook?season=3"):
        assert gm.get(f"{HOME}/{path}").status_code == 404


def test_a_long_table_is_cut_short_and_leads_on(club, gm):
    recruits = [{"type": "survivor.add", "name": f"Recruit {number}"} for number in range(22)]
    club.post("batches", {"actions": recruits})
    first = links_of(gm, f"{HOME}/standings")
    rest = links_of(gm, next(link for link in first if "skip" in link))

    assert [sum("survivors/" in link for link in links) for links in (first, rest)] == [20, 5]


def test_the_yearbook_tells_its_own_season_and_nothing_secret(club, gm):
    photo = upload(club)["id"]
    club.act("survivor.set", survivor="mo", status="dead", reason="Fell")
    club.act("survivor.update", survivor="mo", picture=photo, gm_notes="HIDDEN")
    club.act("survivor.bite", survivor="vex", secret=True)
    club.act("season.end", name="<Winter>", awards=[{"title": "Best Painted", "player": "Bo"}])
    play(club, "yard", {"kell": 9}, location="docks", claimed_by="Rats")
    club.act("survivor.set", survivor="kell", status="dead", reason="Fell")
    club.act("battle.write_up", battle="pier", text="We **held** <script>x</script>", pictures=[photo])
    club.act("party.rename", party="Dockers", to="Wharfies")
    reply = gm.get(f"{HOME}/yearbook?season=1&download=yes")
    book, text = reply.text, text_of(gm, f"{HOME}/yearbook?season=1")

    assert reply.headers["Content-Disposition"] == 'attachment; filename="aerni-season-1.html"'
    assert re.findall("<h[13]>(.*?)<", book) == ["&lt;Winter&gt;", "The pier", "The mill"]
    for told in (
        "Battles 2 Survivors 3 Kills 10 Bites 0 Fallen 1",
        "The docks, held by Wharfies",
        "Best Painted Bo",
        "Vex destroyed 4 zombies in The pier.",
        "Vex 3 4 0 1 0 0",
        "We held <script>x</script>",
        "In memory of the fallen Mo Bo, Rats Died, day 3. 1 battle, 4 kills Made by",
    ):
        assert told in text
    assert re.findall('(?:src|href)="(.{6})', book) == ["data:,", "data:i", "data:i"]
    assert not re.search(r"<script|HIDDEN|url\(|@import", book)
    style = re.search("<style>(.*)</style>", book, re.DOTALL)[1]
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    assert f"default-src 'none'; style-src 'sha256-{digest}'" in reply.headers["Content-Security-Policy"]


def test_the_yearbook_remembers_a_friend_who_hid_a_bite_turned_and_was_laid_to_rest(club, gm):
    club.act("battle.start", battle="yard", name="The yard", survivors=["mo"])
    club.act("survivor.bite", survivor="mo", secret=True)
    club.act("battle.end", battle="yard")
    club.act("clock.advance", minutes=30)
    club.act("survivor.set", survivor="mo", status="turned", reason="It took hold")
    club.act("zombies.destroy", zombies="mo", by="vex")
    text = text_of(gm, f"{HOME}/yearbook")

    assert "Turned after a bite in The yard, day 3." in text
    assert "hid it for 30 minutes" in text
    assert "Vex laid Mo to rest on day 3." in text


def test_pictures_shrink_and_then_are_left_out_to_keep_within_the_limit(club, gm, monkeypatch):
    photos = [upload(club, saved(halves((1600, 1200))))["id"] for _ in range(2)]
    small = 23 + len(base64.b64encode(fetch(club, photos[0], thumbnail="true").data))
    monkeypatch.setattr(yearbook, "MAX_PICTURE_BYTES", small + 10)
    club.act("battle.write_up", battle="pier", pictures=photos)
    book = html_of(gm, f"{HOME}/yearbook")

    assert [len(url) for url in re.findall('<img src="(.*?)"', book)] == [small]
    assert "There was no room for 1 more picture." in book


def test_undoing_a_seasons_end_leaves_every_page_as_it_was_and_restoring_it_does_too(app, club, gm):
    link = club.post(f"{club.c}/links", {"kind": "club"})["url"]

    def shown():
        pages = [text_of(gm, f"{HOME}/{path}") for path in ("standings", "survivors/vex", "act/season.end")]
        return *pages, text_of(app.test_client(), link)

    before = shown()
    awards = [{"title": "Best Painted", "survivor": "vex", "points": 5}]
    ended = club.act("season.end", name="Winter", awards=awards)["action"]
    after = shown()
    [book] = {
        each for each in links_of(gm, f"{HOME}/standings?season=1") if each.endswith("yearbook?season=1")
    }
    assert "Best Painted" in text_of(gm, book) and all(a != b for a, b in zip(before, after, strict=True))

    club.correct({"op": "drop", "action": ended})
    assert shown() == before
    assert "Best Painted" not in text_of(gm, book)
    html_of(gm, f"{HOME}/standings?season=2", 404)
    club.correct({"op": "restore", "action": ended})
    assert shown() == after
