"""What the results sheet opens with."""

import pytest

from app.web.forms.result import ResultChoice
from tests.support.pages import html_of, owners_browser, text_of

HOME = "/c/aerni/main"


@pytest.fixture
def gm(app, tracker, club):
    club.act("survivor.add", name="Vex", party="Dockers")
    return owners_browser(app, tracker)


@pytest.mark.parametrize(
    "when", ["after-nothing", "after-", "day-0", "day-2", "day-x", "before-none", "soon"]
)
def test_a_time_that_is_not_in_the_story_is_refused(gm, when):
    assert "not in the story" in text_of(gm, f"{HOME}/sheet?when={when}", 422)


def test_straight_after_the_latest_entry_is_now(gm, club):
    club.act("battle.report", battle="docks")
    assert "Enter the game" in text_of(gm, f"{HOME}/sheet?when=after-docks")
    later = club.act("note", text="Rain.")["action"]
    assert f'data-before="{later}"' in html_of(gm, f"{HOME}/sheet?when=after-docks")


def test_a_day_means_its_noon_or_now_if_that_is_still_to_come(gm, club):
    club.act("clock.advance", hours=27)
    assert 'data-time="720"' in html_of(gm, f"{HOME}/sheet?when=day-1")
    assert 'data-time="1620"' in html_of(gm, f"{HOME}/sheet?when=day-2")


@pytest.mark.parametrize("type", ["battle.report", "battle.start"])
def test_nobody_is_called_absent_from_the_battle_that_an_entry_opens(gm, club, type):
    action = club.act(type, survivors=["vex"])["action"]
    assert "not in this battle" not in text_of(gm, f"{HOME}/log/{action}")


@pytest.mark.parametrize(
    ("held", "shown"),
    [
        ({"result": "victory!"}, ([], "Victory", "")),
        ({"result": "ann"}, (["Ann"], "", "")),
        ({"result": "Ann won"}, ([], "", "Ann won")),
        ({"result": "Ann won", "winners": ["Ann"]}, (["Ann"], "", "")),
        ({"result": "Draw", "winners": ["Ann"]}, (["Ann"], "", "Draw")),
    ],
)
def test_a_recorded_result_opens_ticked_as_it_was_counted(held, shown):
    choice = ResultChoice.of([], ["Ann"], held)
    assert (choice.winners, choice.plain, choice.words) == shown
