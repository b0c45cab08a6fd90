"""Previews, comparisons, choices and counts say when they tell a secret."""

import pytest

from tests.support.pages import html_of, members_browser, text_of
from tests.support.secrets import hide_bite, hours

HOME = "/c/aerni/main"


@pytest.fixture
def laptop(app, gm):
    return members_browser(app, gm, "gm", "Gil")


def preview(club, *changes):
    return club.post("corrections", {"changes": list(changes)}, 200, query={"preview": "true"})


def test_a_preview_lists_the_actions_that_hold_a_secret_until_it_is_out(gm, bo):
    first = {"op": "drop", "action": bo.act("note", text="Rain.")["action"]}
    bite, night = hide_bite(gm), hours(gm, 3)
    gm.act("note", text="Sun.")
    assert preview(gm, first)["secret_actions"] == [bite, night]
    assert preview(gm, {"op": "drop", "action": bite})["secret_actions"] == [bite, night]
    assert "secret_actions" not in preview(bo.fork("mine"), first)
    gm.act("secret.reveal", survivor="vex")
    assert "secret_actions" not in preview(gm, first)


def test_a_preview_warns_that_a_secret_bite_will_be_open(gm):
    openly = {"type": "survivor.bite", "survivor": "vex"}
    change = {"op": "replace", "action": hide_bite(gm)}
    assert preview(gm, change | {"with": openly})["warnings"] == [
        "The bite on Vex will be no secret: everyone will see it."
    ]
    assert preview(gm, change | {"with": openly | {"secret": True}})["warnings"] == []


def test_a_comparison_marks_only_the_fate_that_is_secret(gm, bo, laptop):
    gm.fork("maybe")
    hide_bite(gm)
    gm.act("survivor.bite", survivor="orla")
    page = text_of(laptop, "/c/aerni/maybe/compare")
    assert "Secret On maybe, Vex lives; on main, Vex is infected." in page
    assert "On maybe, Orla lives" in page
    assert "Secret On maybe, Orla" not in page
    diff = bo.get(f"{bo.c}/diff", a="maybe", b="main")
    assert [each["survivor"] for each in diff["fates"]] == ["orla"]
    assert "secret" not in diff["parted"] | diff["fates"][0]


def test_the_list_of_what_ifs_marks_one_that_begins_with_a_secret(gm, laptop):
    hide_bite(gm.fork("maybe"))
    assert "Secret Vex is bitten." in text_of(laptop, f"{HOME}/branches")


def test_passing_time_marks_the_stops_that_a_hidden_bite_may_make(gm, laptop):
    gm.act("survivor.bite", survivor="orla")
    assert "secret" not in text_of(laptop, f"{HOME}/act/clock.advance").lower()
    hide_bite(gm)
    page = text_of(laptop, f"{HOME}/act/clock.advance")
    assert "next infection roll (secret) Until someone turns, recovers or decays (secret)" in page


def test_a_battles_count_of_bites_is_marked_if_one_is_secret(gm, laptop):
    gm.act("battle.report", battle="mill", rows=[{"survivor": "orla", "bites": 1}, {"survivor": "vex"}])
    gm.act("battle.report", battle="docks", rows=[{"survivor": "vex", "bites": 1, "secret": True}])
    paths = ("battles", "battles/docks", "battles/mill")
    assert ["Secret: the counts" in text_of(laptop, f"{HOME}/{each}") for each in paths] == [
        True,
        True,
        False,
    ]


def test_only_a_bite_that_would_give_a_hidden_one_away_asks_first(gm, laptop):
    gm.act("battle.start", battle="docks")
    gm.act("survivor.bite", survivor="orla")
    assert "An open bite" not in html_of(laptop, f"{HOME}/battles/docks")
    hide_bite(gm)
    assert html_of(laptop, f"{HOME}/battles/docks").count('data-confirm="An open bite') == 1
