"""A player's own page, and a paused table on the pages."""

import pytest

from tests.support.pages import html_of, links_of, members_browser, text_of
from tests.support.past import insert

HOME = "/c/aerni/main"


@pytest.fixture
def ann(app, club):
    club.act("survivor.add", name="Vex", player="Ann", weapons=["autogun", "assault-cannon"])
    club.act("survivor.add", name="Orla", player="Ben", weapons=["laspistol"])
    return members_browser(app, club)


def news_for(client, **headers):
    page = client.get(HOME, headers=headers).text
    return page.partition('id="news"')[2].partition("</section>")[0]


def test_it_is_what_a_players_phone_opens_on_and_leads_to_all_that_they_do(app, club, gm, ann):
    page = html_of(ann, HOME)
    assert 'id="card-vex"' in page and 'id="card-orla"' not in page
    for path in ("sheet", "act/survivor.add", "import", "act/survivor.update?survivor=vex", "overview"):
        assert f"{HOME}/{path}" in links_of(ann, HOME)
        html_of(ann, f"{HOME}/{path}")
    for other in (gm, members_browser(app, club, "viewer", "Vi")):
        assert "Dry guns" in text_of(other, HOME)
    assert "You have nobody yet" in text_of(members_browser(app, club, name="Cas"), HOME)


def test_it_says_what_needs_them_and_nothing_of_anyone_elses(club, ann):
    assert "Needs you now" not in text_of(ann, HOME)
    club.act("weapon.run_out", survivor="vex", weapon="autogun")
    club.act("weapon.jam", survivor="vex", weapon="assault-cannon")
    club.act("weapon.run_out", survivor="orla", weapon="laspistol")
    club.act("survivor.bite", survivor="vex")
    club.act("battle.start", name="The mill", survivors=["orla"], scribes=["Ann"])
    assert (
        text_of(ann, HOME)
        .partition("Needs you now ")[2]
        .startswith(
            "The mill is under way, at turn 1. To the table "
            "Vex is infected, and rolls on day 1, 01:00. See the odds "
            "Vex's autogun is empty. Resupply Vex's assault cannon is jammed. Repair "
        )
    )
    assert not any("orla" in link for link in links_of(ann, HOME))


def test_news_is_told_once_and_stays_while_the_page_is_open(club, ann):
    assert "Lately" in news_for(ann)
    club.act("note", text="Sirens.")
    assert "Sirens." in news_for(ann)
    club.act("note", text="Rain.")
    redrawn = news_for(ann, **{"X-Redraw": "1"})
    assert "Sirens." in redrawn and "Rain." in redrawn and "Orla" not in redrawn
    assert "Nothing new." in news_for(ann)


def test_news_of_anothers_game_is_only_its_result(club, ann):
    news_for(ann)
    club.act("battle.report", name="The mill", survivors=[], rows=[{"survivor": "orla", "bites": 1}])
    club.act("battle.report", name="The yard", survivors=[], rows=[{"survivor": "vex", "bites": 1}])
    told = news_for(ann)
    assert "The mill ends" in told and "Vex is bitten" in told and "Orla is bitten" not in told


def test_corrections_bring_news_of_what_they_added_and_not_of_all_that_was_redone(club, ann):
    club.act("note", text="Sirens.")
    news_for(ann)
    club.act("note", text="Rain.")
    for text in ("Thunder.", "Fog."):
        club.correct(insert(club.all("actions")[0]["id"], "note", text=text))
    told = news_for(ann)
    assert all(each in told for each in ("Rain.", "Thunder.", "Fog.", "put right"))
    assert "Sirens." not in told


@pytest.mark.parametrize("value", ["", "soon", "5-999999", "1-" + "9" * 40])
def test_a_look_that_makes_no_sense_is_a_first_look(ann, value):
    ann.set_cookie("looked", value, path=HOME)
    assert "Lately" in news_for(ann)


def test_the_console_pauses_and_resumes_for_those_who_may(app, club, gm, docks):
    ann, scribe = members_browser(app, club), members_browser(app, club, name="Cas")
    for client, offered in ((gm, True), (scribe, True), (ann, False)):
        assert ('value="battle.pause"' in html_of(client, docks)) is offered
    club.act("battle.pause", battle="docks")
    for client, offered in ((gm, True), (scribe, True), (ann, False)):
        page = html_of(client, docks)
        assert ('value="battle.resume"' in page) is offered
        assert 'id="paused"' in page and 'value="turn.next"' not in page
    assert "Docks: paused" in text_of(gm, HOME)
    assert "Docks is paused" in text_of(ann, HOME)
