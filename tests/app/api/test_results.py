"""The record, the standings and the exports agree on who won, and on what was killed and lost."""

import csv
import io

import pytest

from tests.support.pages import html_of, owners_browser, text_of
from tests.support.skirmish import models
from tests.support.whole_games import Table

MAIN = "/c/aerni/main"


@pytest.fixture
def gm(app, tracker):
    return owners_browser(app, tracker)


@pytest.fixture
def docks(club):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    club.act("survivor.add", name="Orla", player="Bo", party="Millers")
    club.act("survivor.add", name="Kell", player="Cy", party="Idlers")
    club.act("battle.start", battle="b", name="The docks", survivors=["vex", "orla"])
    return club


@pytest.fixture
def two_nil(club):
    """A game of Kill Team, in which Ann's Reds have killed two of Bo's Blues."""
    table = Table(club, "kill-team")
    table.team("Ann", "Reds", models("Captain", leader=True), models("Guard", 4, "lasgun"))
    table.team("Bo", "Blues", models("Nob", leader=True), models("Boy", 4))
    table.act("Bo", "game.begin", dice={"roll_off": [4, 2], "seize": [3]})
    for boy in ("boy", "boy-2"):
        club.act("unit.wound", unit=boy, by="guard")
    return club


@pytest.fixture
def wiped_out(two_nil):
    for id in ("boy-3", "boy-4", "nob", "nob"):
        two_nil.act("unit.wound", unit=id, by="guard", dice={"leadership": [1] * 20})
    return two_nil


def end(club, **fields):
    return club.act("battle.end", battle="b", **fields)


def table_of(club, *fields):
    return {row["name"]: tuple(row[field] for field in fields) for row in club.all("standings")}


def winners(club):
    return {name for name, (wins,) in table_of(club, "wins").items() if wins}


def exported(club, name):
    return list(csv.DictReader(io.StringIO(club.send("GET", f"exports/{name}.csv").text.lstrip("\ufeff"))))


@pytest.mark.parametrize("result", ["Dockers won", "Narrow victory"])
def test_a_result_that_names_no_winner_counts_no_win_and_is_warned_of(docks, result):
    [warning] = end(docks, result=result)["warnings"]
    assert "names no winner" in warning
    assert winners(docks) == set()


@pytest.mark.parametrize(
    ("result", "won"),
    [
        ("dockers", {"Vex", "Ann", "Dockers"}),
        ("Victory!", {"Vex", "Ann", "Dockers", "Orla", "Bo", "Millers"}),
        ("Draw", set()),
        ("A bloody defeat", set()),
        (None, set()),
    ],
)
def test_a_plain_result_is_read_without_a_warning(docks, result, won):
    assert end(docks, result=result)["warnings"] == []
    assert winners(docks) == won


def test_a_sheet_is_warned_of_in_the_same_way(docks):
    sheet = docks.act("battle.report", rows=[{"survivor": "kell"}], result="Idlers won")
    assert "names no winner" in sheet["warnings"][0]


def test_a_winner_who_took_no_part_is_warned_of(docks):
    assert "Idlers took no part" in end(docks, winners=["Idlers"])["warnings"][0]
    assert docks.get("battles/b")["won_by"] == []


def test_the_winners_are_shown_wherever_the_battle_is(docks, gm):
    told = end(docks, result="Narrow victory", winners=["Dockers"])["events"][-1]["text"]
    # A Discord channel is sent this sentence.
    assert told == "The docks ends: Narrow victory. Won by Dockers."
    for path in ("", "/battles", "/battles/b"):
        assert "Won by Dockers." in text_of(gm, MAIN + path)
    assert "Won by Dockers." in docks.send("GET", "chronicle").text
    assert docks.get("battles/b")["won_by"] == ["Dockers"]
    assert exported(docks, "battles")[0]["won by"] == "Dockers"


def test_winners_are_not_told_twice(docks):
    assert end(docks, result="Ann won", winners=["Ann"])["events"][-1]["text"] == "The docks ends: Ann won."


def test_a_draw_that_is_chosen_after_a_win_counts_no_win(wiped_out):
    assert end(wiped_out, result="Draw", overrule=True)["warnings"] == []
    assert table_of(wiped_out, "wins", "points") == {"Ann": (0, 0), "Bo": (0, 0)}


def test_the_word_draw_alone_leaves_the_games_win_and_says_so(wiped_out):
    reply = end(wiped_out, result="Draw")
    assert "counts as a win for Ann" in reply["warnings"][0]
    assert "Won by Ann." in reply["events"][-1]["text"]


def test_choosing_the_games_own_winner_keeps_its_words(wiped_out):
    end(wiped_out, winners=["Ann"], points={"Ann": 5}, overrule=True)
    assert wiped_out.get("battles/b")["result"] == "Victory to Reds, by wiping out the enemy"
    assert table_of(wiped_out, "wins", "points") == {"Ann": (1, 5), "Bo": (0, 0)}


def test_kill_team_that_is_stopped_early_is_scored(two_nil):
    end(two_nil)
    assert two_nil.get("battles/b")["result"] == "Victory to Reds, 2 to 0"
    assert table_of(two_nil, "wins", "points") == {"Ann": (1, 2), "Bo": (0, 0)}


@pytest.mark.parametrize(("result", "won"), [("Bo", {"Bo"}), ("Draw", set()), ("Out of time", {"Ann"})])
def test_a_result_that_says_who_won_comes_before_the_score_so_far(two_nil, result, won):
    end(two_nil, result=result)
    assert winners(two_nil) == won


def test_one_off_teams_reach_the_record_the_standings_and_the_csv(two_nil, gm):
    assert [team["kills"] for team in two_nil.get("battles/b")["teams"]] == [2, 0]
    end(two_nil)
    assert table_of(two_nil, "kills", "models_lost", "survivors_lost") == {"Ann": (2, 0, 0), "Bo": (0, 2, 0)}
    assert "Ann and Bo · 2 kills, 0 bites, 2 dead" in text_of(gm, f"{MAIN}/battles")
    assert "Reds Ann 2 0 Blues Bo 0 2" in text_of(gm, f"{MAIN}/battles/b")
    assert "Models lost" in text_of(gm, f"{MAIN}/standings")
    assert "Blues" in two_nil.send("GET", "battles/b/chronicle").text.rpartition("Players")[2]
    [row] = exported(two_nil, "battles")
    assert (row["players"], row["kills"], row["models lost"]) == ("Ann, Bo", "2", "2")
    assert row["teams"] == "Reds (Ann): 2 kills, 0 lost; Blues (Bo): 0 kills, 2 lost"
    assert [row["models lost"] for row in exported(two_nil, "standings")] == ["0", "2"]


@pytest.mark.parametrize(("stakes", "lasting"), [("campaign", 3), ("exhibition", 0)])
def test_a_squad_of_survivors_kills_for_its_player_and_its_party_once(club, stakes, lasting):
    for name in ("Vex", "Orla"):
        club.act("survivor.add", name=name, player="Ann", party="Dockers")
    club.act("battle.start", battle="b", mode="zombie-night", stakes=stakes)
    club.act("team.add", name="Reds", models=[{"survivor": "vex"}, {"survivor": "orla"}])
    club.act("game.begin")
    club.act("unit.wound", unit="zombies-1", wounds=2, by="reds")
    club.act("unit.wound", unit="reds", by="zombies-1")
    club.act("unit.wound", unit="zombies-1", by="reds")
    end(club)
    rows = table_of(club, "kills", "models_lost")
    assert (rows["Ann"], rows["Dockers"], rows["Vex"]) == ((lasting, 0), (lasting, 0), (lasting // 3, 0))
    assert exported(club, "battles")[0]["kills"] == "3"


def test_players_get_points_from_sheets(docks, gm):
    assert 'type="number" name="Cy"' in html_of(gm, f"{MAIN}/sheet")
    for _ in range(3):
        docks.act("battle.report", rows=[{"survivor": "kell"}], winners=["Cy"], points={"Cy": 2})
    assert table_of(docks, "wins", "points")["Cy"] == (3, 6)


def test_ending_a_battle_asks_who_won_and_what_becomes_of_the_zombies(docks, gm):
    screen = f"{MAIN}/act/battle.end?battle=b"
    assert "Left to roam" not in text_of(gm, screen)
    docks.act("zombies.add", battle="b", name="Porters", stage="necrotic", count=4)
    text = text_of(gm, screen)
    assert "Dockers won Millers won Ann won Bo won" in text
    assert "4 zombies left: Porters Left to roam Gone for good" in text
    assert "Idlers" not in text
    docks.act("location.add", id="pier", name="The Pier")
    docks.act("battle.locate", battle="b", location="pier")
    assert "Porters Left at The Pier Gone for good" in text_of(gm, screen)
    assert "The docks" in text_of(gm, f"{MAIN}/act/battle.end")


def test_the_screen_opens_on_the_games_own_score(two_nil, gm):
    html = html_of(gm, f"{MAIN}/act/battle.end?battle=b")
    assert 'value="Ann" data-winner checked' in html
    assert 'name="Ann" value="2"' in html
