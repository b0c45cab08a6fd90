"""Finding an entry, and the ways from a story to Change."""

import pytest

from app.services import finding
from tests.support.pages import html_of, links_of, members_browser, text_of
from tests.support.past import dice, drop, insert, insert_at, replace, take_back

HOME = "/c/aerni/main"


@pytest.fixture
def bite(club, docks):
    bite = club.as_("gm", "Dee").act("survivor.bite", survivor="vex")["action"]
    club.act("battle.end", battle="docks")
    club.act("clock.advance", hours=5, dice={"infection:vex": [3, 3, 1], "decay:vex": [6]})
    return bite


def found(gm, query):
    return html_of(gm, f"{HOME}/log?{query}").count('<li id="entry-')


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("q=&subject=&battle=&kind=&actor=", 7),
        ("q=vex+bitten", 1),
        ("battle=docks", 4),
        ("kind=survivor.add", 2),
        ("kind=survivor.add&subject=orla", 1),
        ("kind=survivor.turned", 1),
        ("kind=survivor.turned&subject=orla", 0),
        ("actor=dee", 1),
    ],
)
def test_the_log_is_searched_and_filtered(gm, bite, query, count):
    assert found(gm, query) == count


def test_a_search_stays_text_and_goes_on_with_the_earlier_link(gm, bite, monkeypatch):
    assert "<script>" not in html_of(gm, f'{HOME}/log?q="><script>&actor="><script>')
    assert "kind of entry" in text_of(gm, f"{HOME}/log?kind=nap", 422)
    monkeypatch.setattr(finding, "MAX_SEARCHED", 1)
    assert "There is more before it" in text_of(gm, f"{HOME}/log?q=bitten")
    [earlier] = [link for link in links_of(gm, f"{HOME}/log?q=bitten") if "until=" in link]
    assert "q=bitten" in earlier


def test_no_correction_hides_the_trace_of_another(gm, club):
    old, new = (club.act("note", text=text)["action"] for text in ("Rain.", "Fog."))
    club.correct(replace(new, "note", text="Smog."), reason="Misheard.")
    club.correct(insert(new, "note", text="Hail."), reason="Forgotten.")
    club.correct(drop(old), reason="Twice.")
    for page in ("log", "corrections"):
        text = text_of(gm, f"{HOME}/{page}")
        assert "Why: Misheard. Was: Note: Fog. Now: Note: Smog." in text
        assert "Why: Forgotten. Put in: Note: Hail." in text
        assert "Why: Twice. Taken out: Note: Rain." in text
        assert text.count("Corrected by owner") == text.count("March 2026") == 3
        assert "after event" not in text


def test_a_battle_and_a_life_story_lead_to_change_for_those_who_may(app, gm, club, docks, bite):
    viewer = members_browser(app, club, "viewer", "Vi")
    for page in (docks, f"{HOME}/survivors/vex"):
        assert f"{HOME}/log/{bite}" in links_of(gm, page)
        assert f"{HOME}/log/{bite}" not in links_of(viewer, page)


def test_an_infections_die_says_whose_it_is(gm, club, bite):
    advance = club.all("actions", type="clock.advance")[-1]["id"]
    assert "Vex · Infection" in text_of(gm, f"{HOME}/log/{advance}")


def test_a_turning_is_filed_under_its_own_hour(gm, bite):
    for page in (HOME, f"{HOME}/survivors/vex"):
        assert "day 1, 03:00 Vex rolls 1 against the infection: it takes hold. Vex has turned." in text_of(
            gm, page
        )


def test_luck_says_what_it_leaves_out_and_shows_those_dice_in_the_average(gm, bite):
    luck = text_of(gm, f"{HOME}/standings").partition("Luck")[2]
    assert "Infection dice and Leadership tests are left out" in luck
    # 3, 3 and 1.
    assert "Ann 0 0 0.0 +0.0 +0.0 2.3" in luck


def test_a_game_put_into_the_middle_of_an_advance_carries_its_own_trace(gm, club):
    club.act("clock.advance", hours=5)
    club.correct(
        {"op": "insert", "time": 120, "with": {"type": "note", "text": "Hail."}}, reason="Forgotten."
    )
    club.act("note", text="Next.")
    assert "Why: Forgotten. Put in: Note: Hail." in text_of(gm, f"{HOME}/log?q=hail")
    listed = text_of(gm, f"{HOME}/corrections")
    assert "Put in: Note: Hail." in listed and "Next." not in listed


def test_only_a_gm_is_offered_to_take_a_correction_back(app, gm, club):
    club.correct(drop(club.act("note", text="Rain.")["action"]))
    assert "Take it back" in text_of(gm, f"{HOME}/corrections")
    assert "Take it back" not in text_of(members_browser(app, club), f"{HOME}/corrections")


@pytest.mark.parametrize("branch", ["main", "other"])
@pytest.mark.parametrize(
    ("subject", "battle", "count"), [("vex", "", 1), ("", "docks", 1), ("orla", "", 0), ("", "mill", 0)]
)
def test_what_is_undone_is_found_by_its_survivor_and_its_battle(
    gm, club, docks, branch, subject, battle, count
):
    bitten = club.act("survivor.bite", survivor="vex", battle="docks")["action"]
    club.fork("other", changes=[drop(bitten)])
    club.correct(drop(bitten))
    assert text_of(gm, f"/c/aerni/{branch}/log?subject={subject}&battle={battle}").count("Undone ·") == count


def test_what_is_undone_is_found_by_what_came_of_it_and_in_its_place(gm, club, bite):
    club.correct(drop(bite))
    club.act("survivor.bite", survivor="orla")
    text = text_of(gm, f"{HOME}/log?kind=survivor.bitten")
    assert text.index("Orla is bitten") < text.index("Vex is bitten")
    assert found(gm, "kind=survivor.died") == 0


def test_a_cut_advance_leaves_nothing_of_its_own_in_the_log_or_the_corrections(gm, club, bite):
    night = club.all("actions")[-1]["id"]
    club.correct(insert_at(90, "note", text="Hail."), dice(night, {"infection:vex": [4]}))
    assert "from day 1, 01:30" in text_of(gm, f"{HOME}/corrections")
    # The trace tells the whole night, of which this entry now holds only the second roll and the third.
    assert "Now: Vex rolls 3 against the infection: no change. Vex rolls 4" in text_of(gm, f"{HOME}/log")
    club.correct(take_back(club))
    assert text_of(gm, f"{HOME}/log").count("Undone ·") == 1


def test_a_correction_that_is_taken_back_says_so_until_that_is_taken_back(gm, club):
    club.correct(drop(club.act("note", text="Rain.")["action"]))
    for expected in ([False, True], [False, True, False]):
        club.correct(take_back(club))
        articles = html_of(gm, f"{HOME}/corrections").split("<article")[1:]
        assert ["This has been" in each for each in articles] == expected
        assert ["data-correct" not in each for each in articles] == expected
    assert "Undo the taking back" in articles[0] and "Take it back" in articles[2]
