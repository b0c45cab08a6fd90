"""What the pages offer a player who has to ask, and what they show of a proposal."""

import re

import pytest

from rules.action import ACTIONS
from tests.support.pages import html_of, links_of, members_browser, owners_browser, text_of

HOME = "/c/aerni/main"
GAME = {
    "type": "battle.report",
    "name": "<b>Docks",
    "survivors": [],
    "rows": [{"survivor": "vex", "kills": 3}],
}


@pytest.fixture(autouse=True)
def roster(club):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers", weapons=["autogun"])
    club.act("survivor.add", name="Orla", player="Bob", weapons=["autogun"])


@pytest.fixture
def ann(app, club):
    return members_browser(app, club, "player", "Ann")


@pytest.fixture
def gm(app, tracker):
    return owners_browser(app, tracker)


def propose(club, *actions, **fields):
    return club.post("proposals", {"actions": list(actions), **fields}, query={"as": "Ann"})["id"]


@pytest.mark.parametrize("path", ["sheet", "party", "act/clock.advance", "act/survivor.wound?survivor=orla"])
def test_a_player_asks_on_the_screen_where_a_gm_acts(ann, gm, path):
    assert "data-asks" in html_of(ann, f"{HOME}/{path}")
    assert "Ask the GM" in text_of(ann, f"{HOME}/{path}")
    assert "data-asks" not in html_of(gm, f"{HOME}/{path}")


def test_nobody_asks_for_what_they_may_do_and_a_viewer_asks_for_nothing(app, club, ann):
    assert "data-asks" not in html_of(ann, f"{HOME}/act/survivor.wound?survivor=vex")
    club.as_("player", "Ann").fork("hers")
    assert "data-asks" not in html_of(ann, "/c/aerni/hers/sheet")
    viewer = members_browser(app, club, "viewer", "Ann")
    propose(club, GAME)
    assert "Docks" not in text_of(viewer, HOME)
    for path in ("sheet", "import"):
        html_of(viewer, f"{HOME}/{path}", 403)


def test_its_author_and_the_gm_see_it_on_home_with_its_problem_and_its_answer(app, club, ann, gm):
    id = propose(club, GAME, note="On Sunday.")
    assert "<b>Docks" in text_of(gm, HOME)
    assert "On Sunday." in text_of(ann, HOME)
    assert "Docks" not in text_of(members_browser(app, club, "player", "Bob"), HOME)
    club.act("battle.start", name="The chapel", survivors=["vex"])
    for each in (ann, gm):
        assert "It cannot happen as it stands. Vex is in The chapel." in text_of(each, HOME)
        assert 'value="3"' in html_of(each, f"{HOME}/sheet?proposal={id}")
    club.post(f"proposals/{id}/reject", {"reason": "Not this week."}, 200)
    assert "Turned down by owner: Not this week." in text_of(ann, HOME)
    assert "Docks" not in text_of(gm, HOME)
    assert "already been turned down" in text_of(ann, f"{HOME}/sheet?proposal={id}", 409)


def test_every_kind_of_action_that_can_wait_can_be_mended(club, gm):
    before, mended = club.all("actions")[-1]["id"], set()
    club.act("clock.advance", hours=1)
    for type, kind in ACTIONS.items():
        reply = club.send("POST", "proposals", {"actions": [kind.DECLARED.example]})
        if reply.status_code == 201:
            assert "Save the proposal" in text_of(gm, f"{HOME}/act/{type}?proposal={reply.json['id']}")
            club.send("DELETE", f"proposals/{reply.json['id']}")
            mended.add(type)
    assert mended >= {"survivor.add", "survivor.update", "roster.import", "rules.set", "clock.advance"}
    propose(club, {"type": "note", "text": "Rain."}, GAME, before=before)
    propose(club, GAME, time=30)
    links = [link for link in links_of(gm, HOME) if "proposal=" in link]
    places = [f'data-before="{before}"', f'data-before="{before}"', 'data-time="30"']
    assert [place in html_of(gm, link) for link, place in zip(links, places, strict=True)] == [True] * 3


def test_a_ruling_is_made_by_a_gm_and_asked_for_by_the_survivors_player(app, club):
    club.act("survivor.add", name="Ash", player="Di")
    for role, name, offered in ("gm", "Gwen", ["Make"]), ("player", "Di", ["Ask for"]), ("player", "Ed", []):
        text = text_of(members_browser(app, club, role, name), "/c/aerni/main/survivors/ash")
        assert re.findall("(Make|Ask for) a ruling", text) == offered
