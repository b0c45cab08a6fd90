"""The club's public page and its standings, as a stranger gets them."""

import csv
import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from html import unescape
from urllib.parse import urljoin

import pytest

from app.context import context_of
from app.web.public import edition
from tests.support.club import CLUB_NIGHT
from tests.support.pages import every_page, html_of, owners_browser, text_of
from tests.support.photos import upload
from tests.support.processes import PATIENCE, eventually

FORECAST = {"actions": [{"type": "clock.advance", "hours": 1}], "trials": 1}


@pytest.fixture
def stranger(app):
    return app.test_client()


def addresses(link):
    return [link["url"], *link["feeds"].values()]


def referred_to(stranger, link):
    found = re.findall(r'(?:href|src)="([^"]*)"', html_of(stranger, link["url"]))
    return [urljoin(link["url"], unescape(each)) for each in found]


def play(club, battle="raid", **fields):
    rows = [{"survivor": "vex", "kills": 3}]
    club.act("battle.report", battle=battle, name=battle.title(), rows=rows, **fields)


def test_the_page_has_the_next_game_the_standings_the_map_the_reports_and_the_fallen(club, link, stranger):
    play(club, report="## The *long* night")
    club.as_("player", "Cy").act("battle.write_up", battle="raid", text="We **ran**.")
    club.act("survivor.kill", survivor="orla")
    text = text_of(stranger, link["url"])
    for words in (
        "Next game Crane Thursday 5 March 2026, 19:00 UTC+01:00 · The Docks",
        "The Docks, held by Dockers",
        "The long night As Cy tells it We ran .",
        "In memory Orla Cy, Wardens Died",
    ):
        assert words in text
    assert re.search(r"Dockers \d+ 3 ", text)


def test_a_game_whose_day_has_gone_by_is_no_longer_next(club, link, stranger, tracker):
    club.act("battle.plan", name="Bridge", scheduled_for="2026-03-12T19:00:00Z")
    assert "Next game Crane" in text_of(stranger, link["url"])
    tracker.clock = lambda: CLUB_NIGHT + timedelta(days=6)
    assert "Next game Bridge" in text_of(stranger, link["url"])


def test_nobody_leads_until_somebody_has_scored(club, link, stranger):
    leaders = re.compile(r'class="leader">\s*<th scope="row">(\w+)')
    assert leaders.findall(stranger.get(link["url"]).text) == []
    club.act("award.give", title="Best Painted", player="Cy", points=1)
    assert leaders.findall(stranger.get(link["url"]).text) == ["Cy"]


def test_an_empty_campaign_has_a_page_and_feeds(club, stranger):
    link = club.post(f"{club.c}/links", {"kind": "club"})
    assert [stranger.get(each).status_code for each in addresses(link)] == [200] * 4


def test_the_feeds_hold_this_season_for_any_site_and_no_formula(club, link, stranger):
    play(club)
    club.act("season.end")
    play(club, "siege")
    club.act("survivor.update", survivor="vex", name="=1+1")
    as_csv, as_json = (stranger.get(link["feeds"][f"standings_{kind}"]) for kind in ("csv", "json"))
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(as_csv.data.decode("utf-8-sig")))}
    assert (rows["vex"]["name"], rows["vex"]["kills"]) == ("'=1+1", "3")
    assert as_json.json == {"campaign": "Aerni", "season": 2, "items": club.all("standings", season=2)}
    assert as_json.headers["Access-Control-Allow-Origin"] == "*"


def test_it_leads_nowhere_else_and_gives_its_key_to_nobody(club, link, stranger):
    bait = "https://elsewhere.example/<key>"
    play(club, report=f"<script>{bait}</script> [a]({bait}) [b](https://elsewhere.example/&lt;key&gt;)")
    club.act("survivor.update", survivor="vex", name="<key><host>")
    reply, key = stranger.get(link["url"]), link["url"].partition("key=")[2]
    assert reply.headers["Referrer-Policy"] == "no-referrer"
    assert "Set-Cookie" not in reply.headers
    assert "<script>" not in reply.text
    ours = [each for each in referred_to(stranger, link) if "elsewhere.example" not in each]
    webcal = link["feeds"]["calendar"].replace("http:", "webcal:")
    assert {each for each in ours if "/static/" not in each} == {*link["feeds"].values(), webcal}
    assert reply.text.count(key) == 4
    assert {stranger.get(each).status_code for each in ours if each != webcal} == {200}
    assert stranger.get(f"/api/v1{club.c}", headers={"Authorization": f"Bearer {key}"}).status_code == 401


def test_a_key_opens_only_its_own_kind_of_page(club, link, stranger):
    story = club.post(f"{club.c}/links", {})
    assert "feeds" not in story
    assert [each["kind"] for each in club.all(f"{club.c}/links")] == ["club", "chronicle"]
    assert stranger.get(story["url"].replace("/chronicle?", "/club?")).status_code == 404
    assert stranger.get(link["url"].replace("/club?", "/chronicle?")).status_code == 404
    play(club)
    assert "battle" in club.post(f"{club.c}/links", {"kind": "club", "battle": "raid"}, 422)["errors"]


def test_only_the_pictures_on_the_page_come_through_until_they_are_deleted(club, link, stranger):
    told, ground, living = (upload(club)["id"] for _ in range(3))
    play(club)
    club.act("battle.write_up", battle="raid", text="Look.", pictures=[told])
    club.act("map.set", picture=ground)
    club.act("survivor.update", survivor="vex", picture=living)
    shown = [each for each in referred_to(stranger, link) if "/picture?" in each]
    assert [stranger.get(each).mimetype for each in shown] == ["image/webp"] * 3
    assert stranger.get(shown[-1].replace(told, living)).status_code == 404

    tag = stranger.get(shown[-1]).headers["ETag"]
    club.send("DELETE", f"{club.c}/pictures/{told}")
    assert stranger.get(shown[-1], headers={"If-None-Match": tag}).status_code == 404
    assert told not in html_of(stranger, link["url"])


def test_each_is_304_until_it_changes_and_404_once_it_is_revoked(club, link, stranger):
    club.act("map.set", picture=upload(club)["id"])
    [picture] = (each for each in referred_to(stranger, link) if "/picture?" in each)
    replies = {each: stranger.get(each) for each in (*addresses(link), picture)}
    assert all(each.cache_control.no_cache for each in replies.values())

    def again():
        tags = {url: {"If-None-Match": reply.headers["ETag"]} for url, reply in replies.items()}
        return [stranger.get(url, headers=tag).status_code for url, tag in tags.items()]

    assert again() == [304] * 5
    play(club)
    assert again() == [200, 200, 200, 304, 304]
    club.send("DELETE", f"{club.c}/links/{link['id']}")
    assert again() == [404] * 5


def test_it_alone_may_be_framed(app, tracker, club, link, stranger):
    play(club)
    club.act("map.set", picture=upload(club)["id"])
    owner, api = owners_browser(app, tracker), f"/api/v1{club.b}"
    linked = [each for each in referred_to(stranger, link) if each.startswith("http:")]
    others = [
        *(each.rule for each in app.url_map.iter_rules() if not each.arguments),
        *(club.post(f"{club.c}/links", {})["url"], "/club?key=wrong", "/nowhere", "/c/aerni//main"),
        *(f"{api}/state", f"{api}/chronicle?format=html", f"{api}/survivors/nobody", *linked),
    ]
    replies = [owner.get(each) for each in (*every_page(club), *others)]
    replies += [stranger.get("/c/aerni/main"), stranger.post(link["url"])]
    assert {each.status_code // 100 for each in replies} == {2, 3, 4}
    for each in replies:
        assert each.headers["X-Frame-Options"] == "DENY", each.request.path
        assert "frame-ancestors 'none'" in each.headers["Content-Security-Policy"], each.request.path
    page = stranger.get(link["url"])
    assert "X-Frame-Options" not in page.headers
    assert "frame-ancestors" not in page.headers["Content-Security-Policy"]


class Builds:
    """It counts them, and holds them up while `allowed` is clear."""

    def __init__(self, monkeypatch):
        self.count, self.allowed, self._calendar = 0, threading.Event(), edition.calendar_file
        self.allowed.set()
        monkeypatch.setattr(edition, "calendar_file", self)

    def __call__(self, *args):
        self.count += 1
        assert self.allowed.wait(PATIENCE)
        return self._calendar(*args)


def test_it_is_built_once_for_each_change_whichever_link_is_opened(club, link, stranger, monkeypatch):
    builds, second = Builds(monkeypatch), club.post(f"{club.c}/links", {"kind": "club"})
    for expected in (1, 2):
        for url in (*addresses(link), *addresses(second)) * 2:
            assert stranger.get(url).status_code == 200
        assert builds.count == expected
        club.act("clock.advance", hours=1)
    assert link["url"].partition("key=")[2] not in html_of(stranger, second["url"])


@pytest.mark.parametrize("seen_before", [False, True])
def test_a_crowd_leaves_room_for_members_and_gets_the_last_copy(app, club, link, monkeypatch, seen_before):
    def visit(n):
        return app.test_client().get(link["url"], environ_base={"REMOTE_ADDR": f"192.0.2.{n}"})

    builds, queue = Builds(monkeypatch), context_of(app).heavy._wanted
    before = visit(0).text if seen_before else None
    play(club)
    builds.allowed.clear()
    with ThreadPoolExecutor(3) as threads:
        waiting = [threads.submit(visit, n) for n in range(3)]
        eventually(lambda: queue and len(queue[0].waiting) == 3)
        late = visit(4)
        club.post("forecasts", FORECAST, expect=200)
        builds.allowed.set()
    assert all("Raid" in each.result().text for each in waiting)
    assert builds.count == 1 + seen_before
    if seen_before:
        assert late.text == before
    else:
        assert (late.status_code, late.headers["Refresh"]) == (429, "3")
        assert "X-Frame-Options" not in late.headers


def test_a_full_queue_refuses_no_stranger_while_there_is_a_copy(club, link, stranger, monkeypatch):
    before = html_of(stranger, link["url"])
    monkeypatch.setattr("app.heavy.queue.MAX_QUESTIONS", 0)
    club.post("forecasts", FORECAST, expect=503)
    assert html_of(stranger, link["url"]) == before
    play(club)
    assert html_of(stranger, link["url"]) == before
