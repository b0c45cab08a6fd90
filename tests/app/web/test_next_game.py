"""The pages of a planned game. The clock stands at 1 March 2026, 19:42 UTC."""

import re

import pytest

from tests.support.pages import html_of, links_of, members_browser, owners_browser, text_of

HOME = "/c/aerni/main"


@pytest.fixture
def gm(app, tracker, club):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    club.act("survivor.add", name="Kell", player="Bo", party="Wardens")
    club.act("location.add", id="docks", name="The docks")
    return owners_browser(app, tracker)


@pytest.fixture
def crane(gm, club):
    club.act(
        "battle.plan",
        battle="crane",
        name="The crane",
        scheduled_for="2026-03-12T19:00:00+01:00",
        location="docks",
        parties=["Dockers"],
        briefing="## Up top\n\n<b>Climb</b>",
        gm_notes="A trap.",
        objectives=[{"id": "cab", "text": "Hold the cab", "points": 2}],
    )


def test_with_no_plan_only_a_gm_is_offered_one(app, club, gm):
    assert "Next game" not in text_of(gm, HOME)
    assert f"{HOME}/act/battle.plan" in links_of(gm, HOME)
    assert "Plan a game" not in text_of(members_browser(app, club), f"{HOME}/overview")


def test_home_leads_with_the_next_game_and_a_players_page_with_theirs(app, club, gm, crane):
    club.act("battle.plan", name="The lock", scheduled_for="2026-03-01T18:00Z", parties=["Wardens"])
    club.act("battle.plan", name="Last month", scheduled_for="2026-02-01T18:00Z")
    home = text_of(gm, HOME)
    assert "Next game The lock Sunday 1 March 2026, 18:00 UTC For Wardens." in home
    assert "Last month Sunday 1 February 2026, 18:00 UTC · waiting for its result" in home
    own = text_of(members_browser(app, club), HOME)
    assert "Next game The crane Thursday 12 March 2026, 19:00 UTC+01:00 · The docks" in own
    assert "Hold the cab 2 points" in own


def test_the_briefing_is_markdown_and_its_notes_are_the_gms(app, club, gm, crane):
    seen = html_of(members_browser(app, club), f"{HOME}/plans/crane?secrets=yes")
    assert re.search(r"<h\d>Up top</h\d>", seen)
    assert "&lt;b&gt;Climb" in seen
    assert "A trap" not in seen
    for query, printed in (("", False), ("?secrets=yes", True)):
        paper, _, rest = html_of(gm, f"{HOME}/plans/crane{query}").partition("</article>")
        assert ("A trap" in paper, "A trap" in rest) == (printed, not printed)


def test_a_briefings_address_leads_to_the_record_once_it_is_played(club, gm, crane):
    club.act("battle.report", battle="crane", objectives={"cab": "Dockers"}, claimed_by="Dockers")
    record = text_of(gm, f"{HOME}/plans/crane")
    assert "The docks goes to Dockers." in record
    assert "Objectives Hold the cab Dockers , 2 points" in record
    html_of(gm, f"{HOME}/plans/lock", 404)


def test_starting_opens_with_what_the_plan_knows(gm, crane):
    html = html_of(gm, f"{HOME}/act/battle.start?battle=crane")
    assert re.findall(r'value="(\w+)" data-party="\w+" checked', html) == ["vex"]
    assert 'value="The crane"' in html
    assert "selected>The docks" in html


@pytest.mark.parametrize(("planned", "played"), [("02-26", "02-26"), ("03-12", "03-01")])
def test_a_plans_sheet_is_dated_as_planned_but_never_in_the_future(club, gm, planned, played):
    club.act("battle.plan", battle="lock", name="The lock", scheduled_for=f"2026-{planned}T19:00+01:00")
    assert f'name="played_on" value="2026-{played}"' in html_of(gm, f"{HOME}/sheet?battle=lock")


def test_an_objectives_rewards_are_told_in_words(club, gm):
    club.act("rules.set", house_rules={"counters": {"food": {"name": "Food", "of": "party"}}})
    effects = [{"counter": "food", "by": "D6"}, {"item": "Rope", "count": 2}, {"heal": True}]
    club.act("battle.plan", name="Raid", objectives=[{"text": "Loot", "points": 1, "effects": effects}])
    assert "Loot 1 point, +D6 Food, 2 \N{MULTIPLICATION SIGN} Rope, heal all wounds" in text_of(gm, HOME)


def test_the_form_that_corrects_an_end_has_its_objectives_in_words(club, gm, crane):
    club.act("battle.start", battle="crane")
    ended = club.act("battle.end", battle="crane", objectives={"cab": "Dockers"})["action"]
    assert re.search(r"<option [^>]*cab[^>]* selected>Hold the cab<", html_of(gm, f"{HOME}/log/{ended}"))
