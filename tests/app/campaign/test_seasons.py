"""Seasons over the API: what counts in which."""

from collections import Counter

import pytest

from tests.support.random_play import random_requests


def play(club, battle, points=None, **kills):
    rows = [{"survivor": id, "kills": count} for id, count in kills.items()]
    return club.act("battle.report", battle=battle, name=battle.title(), rows=rows, points=points or {})


def table(club, figure="points", kind="player", **query):
    return {row["name"]: row[figure] for row in club.all("standings", kind=kind, **query)}


@pytest.fixture
def winter(club):
    """Season 1 has had one game, and is over."""
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    club.act("survivor.add", name="Kell", player="Bo", party="Rats")
    play(club, "docks", {"Ann": 3, "Bo": 1}, vex=4, kell=2)
    return club.act("season.end", name="Winter")["action"]


def test_each_season_has_its_own_standings_and_all_time_has_both(club, winter):
    assert table(club, season=2) == {"Ann": 0, "Bo": 0}
    play(club, "mill", {"Bo": 5}, vex=1, kell=6)

    assert [table(club, **query) for query in ({"season": 1}, {"season": 2}, {})] == [
        {"Ann": 3, "Bo": 1},
        {"Bo": 5, "Ann": 0},
        {"Bo": 6, "Ann": 3},
    ]
    assert table(club, "kills", "survivor", season=2) == {"Kell": 6, "Vex": 1}
    assert [each["season"] for each in club.all("battles")] == [1, 2]
    listed = [(each["number"], each["name"], each["status"]) for each in club.as_("viewer").all("seasons")]
    assert listed == [(1, "Winter", "ended"), (2, "Season 2", "open")]
    assert "player,Bo,Bo,5,1,0,6," in club.send("GET", "exports/standings.csv", query={"season": 2}).text
    assert "player,Bo,Bo,6,2,0,8," in club.send("GET", "exports/standings.csv").text
    club.get("standings", 404, season=3)
    club.get("exports/standings.csv", 404, season=3)
    club.get("standings", 422, season=0)
    club.as_("player", "Ann").act("season.end", 403)


def test_renames_and_merges_reach_ended_seasons_and_count_a_shared_game_once(club, winter):
    club.act("award.give", title="Best Painted", player="Bo", points=2, season=1)
    play(club, "mill", {"Bo": 5}, vex=1, kell=6)
    club.act("player.rename", player="Bo", to="Ann")
    club.act("party.rename", party="Rats", to="Wharf Rats")
    club.act("survivor.add", name="Mo", player="Bo")

    assert (table(club, season=1), table(club, season=2)) == ({"Ann": 6}, {"Ann": 5, "Bo": 0})
    assert table(club, "battles", season=1) == {"Ann": 1}
    assert table(club, "battles", season=2) == {"Ann": 1, "Bo": 0}
    assert table(club, "kills", "party", season=1) == {"Dockers": 4, "Wharf Rats": 2}
    assert [each["player"] for each in club.all("seasons")[0]["awards"]] == ["Ann"]


def test_a_survivor_who_changes_hands_leaves_each_season_as_it_was(club, winter):
    club.act("survivor.update", survivor="vex", player="Bo")
    play(club, "mill", vex=1)

    assert (table(club, "kills", season=1), table(club, "kills", season=2)) == (
        {"Ann": 4, "Bo": 2},
        {"Bo": 1},
    )


def test_the_dead_are_listed_only_in_the_seasons_that_they_lived_in(club, winter):
    club.act("survivor.set", survivor="kell", status="dead", reason="Fell")
    club.act("season.end")
    club.act("survivor.update", survivor="kell", notes="Missed")

    assert table(club, "survivors_lost", "survivor", season=2) == {"Kell": 1, "Vex": 0}
    assert table(club, "survivors_lost", "survivor", season=3) == {"Vex": 0}
    club.act("survivor.set", survivor="kell", status="alive", reason="Only sleeping")
    assert table(club, "survivors_lost", season=3) == {"Ann": 0, "Bo": 0}


def test_a_forgotten_game_counts_in_the_season_that_it_is_put_into(club, winter):
    play(club, "mill", {"Bo": 5}, kell=6)
    game = {"type": "battle.report", "battle": "pier", "rows": [{"survivor": "vex"}], "points": {"Ann": 4}}
    club.correct({"op": "insert", "before": winter, "with": game})

    assert (table(club, season=1), table(club, season=2)) == ({"Ann": 7, "Bo": 1}, {"Bo": 5, "Ann": 0})
    assert club.get("battles/pier")["season"] == 1


def test_a_battle_being_played_holds_the_season_and_a_paused_one_counts_where_it_ends(club, winter):
    club.act("battle.start", battle="mill", name="The mill", survivors=["vex"])
    assert "The mill is being played" in club.act("season.end", 409)["detail"]
    club.act("battle.pause", battle="mill")
    assert "The mill is not over" in club.act("season.end")["warnings"][0]
    club.act("battle.resume", battle="mill")
    club.act("battle.end", battle="mill", points={"Ann": 2})

    assert (table(club, season=2)["Ann"], table(club, season=3)["Ann"]) == (0, 2)
    assert club.get("battles/mill")["season"] == 3


def test_an_award_just_after_the_end_can_be_for_the_ended_season_and_warns_if_it_names_none(club, winter):
    club.act("survivor.add", name="Mo")
    assert not club.act("award.give", title="Best Painted", player="Bo", points=4, season=1)["warnings"]
    club.act("award.give", title="Best Newcomer", survivor="mo", points=1, season=1)
    [warning] = club.act("award.give", title="First In", player="Ann", points=1)["warnings"]
    club.act("season.end")

    assert "meant for season 1" in warning
    assert [table(club, season=number) for number in (1, 2, 3)] == [
        {"Bo": 5, "Ann": 3},
        {"Ann": 1, "Bo": 0},
        {"Ann": 0, "Bo": 0},
    ]
    assert [table(club, kind="survivor", season=number)["Mo"] for number in (1, 2)] == [1, 0]
    assert [len(each["awards"]) for each in club.all("seasons")] == [2, 1, 0]


def test_undoing_an_end_takes_back_its_awards_and_joins_the_seasons(club, winter):
    ended = club.act("season.end", season=2, awards=[{"title": "Best Painted", "player": "Bo", "points": 9}])
    club.act("season.end", 409, season=2)
    club.act("award.give", title="Early Bird", player="Ann", points=1, season=3)
    club.correct({"op": "drop", "action": ended["action"]})

    assert table(club, season=2) == {"Ann": 1, "Bo": 0}
    assert len(club.all("seasons")) == 2


def test_a_hidden_bite_counts_in_its_own_season_and_only_for_those_who_know(club, winter):
    club.act("survivor.bite", survivor="vex", secret=True)
    club.act("season.end")
    bo = club.as_("player", "Bo")

    def bites(reader):
        return [table(reader, "bites_taken", season=number)["Ann"] for number in (2, 3)]

    assert (bites(club), bites(bo)) == ([1, 0], [0, 0])
    club.act("secret.reveal", survivor="vex")
    assert bites(bo) == [1, 0]


@pytest.mark.parametrize("seed", range(2))
def test_the_seasons_add_up_to_all_time(club, seed):
    requests = random_requests(seed, 120)
    for start in range(0, 120, 40):
        club.post("batches", {"actions": requests[start : start + 40]})
        club.act("award.give", title="Late", survivor=club.all("survivors")[-1]["id"], points=2, season=1)
    club.act("season.end", force=True)

    def totals(*seasons):
        found = Counter()
        for row in (row for query in seasons for row in club.all("standings", limit=1000, **query)):
            found.update(
                {(row["kind"], row["id"], name): row[name] for name in ("points", "battles", "wins")}
            )
        return found

    assert totals(*({"season": each["number"]} for each in club.all("seasons"))) == totals({})


def test_a_refusal_says_whether_force_would_lift_it(club):
    club.act("season.end")
    club.act("survivor.add", name="Vex")
    club.act("battle.start", battle="docks")
    assert "can_force" not in club.act("season.end", 409, season=1)
    club.act("season.end", 409, season=1, force=True)
    assert club.act("season.end", 409, season=2)["can_force"] is True
    club.act("season.end", season=2, force=True)
