import msgspec
import pytest

from rules.battles.course import EndBattle
from rules.battles.sheets import Report
from tests.support.firing import status


@pytest.fixture
def game(game):
    game.survivor("vex", "autogun", "frag-grenade", profile={"w": 3}, party="Dockers")
    return game.survivor("orla", "frag-grenade", party="Dockers").survivor("kell", profile="arbites")


def report(game, *rows, **fields):
    game.do("battle.report", battle="docks", rows=list(rows), **fields)


def test_a_sheet_is_a_whole_battle(game):
    row = {
        "survivor": "vex",
        "kills": 3,
        "wounds_taken": 1,
        "bites": 2,
        "ran_out": ["autogun"],
        "found": ["bolter"],
    }
    report(game, row, survivors=["orla"], result="victory", points={"Dockers": 4})
    vex = game["vex"]
    assert (vex.kills, vex.wounds, vex.bites, vex.status, vex.points) == (3, 2, 2, "infected", 4)
    assert (status(game, "autogun"), status(game, "boltgun")) == ("empty", "ready")
    assert [(game[id].battles, game[id].wins) for id in ("vex", "orla", "kell")] == [(1, 1), (1, 1), (0, 0)]
    assert not game.campaign.battles


@pytest.mark.rule("C8")
@pytest.mark.parametrize(
    ("casualties", "row", "after"),
    [
        ("dead", {"wounds_taken": 9}, "dead"),
        ("out_of_action", {"wounds_taken": 3}, "alive"),
        ("out_of_action", {"fate": "dead"}, "dead"),
        ("dead", {"wounds_taken": 3, "fate": "out_of_action"}, "alive"),
    ],
)
def test_a_fate_follows_from_the_wounds_unless_it_is_given(game, casualties, row, after):
    game.do("rules.set", house_rules={"casualties": casualties})
    report(game, {"survivor": "vex"} | row)
    assert game["vex"].status == after
    assert after == "dead" or game["vex"].wounds == 1


@pytest.mark.rule("C8", "I2")
@pytest.mark.parametrize(
    ("row", "broken"),
    [
        ({"survivor": "vex", "wounds_taken": 3, "fate": "survived"}, "C8"),
        ({"survivor": "kell", "bites": 1}, "I2"),
    ],
)
def test_a_sheet_cannot_break_the_rules(game, row, broken):
    assert game.refused("battle.report", rows=[row]).rule == broken


@pytest.mark.parametrize(
    ("rows", "field"),
    [
        ([{"survivor": "vex"}, {"survivor": "vex"}], "rows.1.survivor"),
        ([{"survivor": "ghost"}], "rows.0.survivor"),
        ([{"survivor": "vex", "ran_out": ["lasgun"]}], "rows.0.ran_out.0"),
        ([{"survivor": "vex", "found": ["custard"]}], "rows.0.found.0"),
    ],
)
def test_a_slip_on_the_sheet_names_its_place(game, rows, field):
    assert game.refused("battle.report", rows=rows).field == field


@pytest.mark.rule("A4", "A7")
def test_grenades_are_shared_and_canisters_found_on_paper_too(game):
    report(game, {"survivor": "vex", "ran_out": ["frag"], "found": ["hand flamer"]}, dice={"canisters": [5]})
    assert "weapon.restocked" in [fact.event.TYPE for fact in game.last.facts]
    assert (status(game, "frag-grenade"), game["vex"].weapons["hand-flamer"].canisters) == ("ready", 5)


def test_a_report_takes_every_field_of_a_battles_end_in_the_same_form():
    ending, report = (
        {field.name: (field.type, field.default) for field in msgspec.structs.fields(kind)}
        for kind in (EndBattle, Report)
    )
    # There it names an open battle, and here a new one, which has no verdict of its own to overrule.
    del ending["battle"], ending["overrule"]
    assert {name: report.get(name) for name in ending} == ending
