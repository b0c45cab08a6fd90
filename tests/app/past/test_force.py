"""on_conflict "force" keeps games as they were really played."""

import pytest

from tests.support.past import bite, dice, drop, insert, preview, wait

HEADSHOT = {"to_hit": [5], "to_wound": [6], "save": [1]}
BLOW = {"to_hit:vex": [6], "to_wound:vex": [6], "save:vex": [1], "ignore:vex": [1], "to_hit:orla": [1]}


@pytest.fixture
def turns(club):
    """The change by which Vex, who recovered, turned before all that follows."""
    bite(club)
    return dice(wait(club, 1, 6), {"infection:vex": [1], "decay:vex": [6]})


def play_battle(club, **who):
    """Vex destroys one zombie by a shot and one in a fight, beside Orla."""
    club.act("battle.start", battle="docks", **who)
    club.act("shoot", shooter="vex", weapon="autogun", target="mob", range=5, headshot=True, dice=HEADSHOT)
    club.act("fight", attacks=[{"attacker": id, "target": "mob"} for id in ("vex", "orla")], dice=BLOW)
    club.act("battle.end", battle="docks")


@pytest.mark.parametrize(
    ("who", "roster"), [({"survivors": ["vex", "orla"]}, ["vex", "orla"]), ({}, ["orla"])]
)
def test_a_battle_keeps_the_shots_and_blows_of_someone_now_absent(club, turns, who, roster):
    play_battle(club, **who)
    assert club.correct(turns, on_conflict="force", missing_dice="ask")["skipped"] == []
    for _ in range(2):
        battle, state = club.get("battles/docks"), club.state()
        assert (battle["survivors"], battle["kills"]) == (roster, {"vex": 2})
        assert (state["survivors"]["vex"]["status"], state["zombies"]["mob"]["count"]) == ("turned", 3)
        again = club.correct(insert(turns["action"], "note", text="Decided again"))
        assert (again["changed"], again["forced"]) == ([], [])


@pytest.mark.parametrize(("on_conflict", "kills"), [("force", 3), ("skip", 0), ("refuse", 0)])
def test_only_force_keeps_an_absent_survivors_row_of_a_report(club, turns, on_conflict, kills):
    report = club.act("battle.report", rows=[{"survivor": "vex", "kills": 3}, {"survivor": "orla"}])["action"]
    reply = club.correct(turns, on_conflict=on_conflict)
    assert (club.get("survivors/vex")["kills"], reply["forced"]) == (kills, [report] * bool(kills))


def test_force_does_not_bring_back_someone_whom_an_earlier_correction_left_out(club, turns):
    play_battle(club, survivors=["vex", "orla"])
    club.correct(turns, on_conflict="skip")
    reply = club.correct(insert(turns["action"], "note", text="Unrelated"), on_conflict="force")
    assert (reply["changed"], reply["forced"]) == ([], [])


def test_where_force_is_no_help_the_action_goes_on_without_the_absent(club, turns):
    found = club.act("weapon.add", survivor="vex", weapon="lasgun")["action"]
    rows = [{"survivor": "vex", "ran_out": ["lasgun"]}, {"survivor": "orla", "kills": 1}]
    club.act("battle.report", rows=rows)
    assert club.correct(turns, drop(found), on_conflict="force")["skipped"] == []
    assert club.get("survivors/orla")["kills"] == 1


def test_a_survivor_who_would_vanish_from_a_sheet_is_reported_and_can_be_kept(club, turns):
    wait(club, 1)
    report = club.act("battle.report", rows=[{"survivor": "vex", "kills": 6}, {"survivor": "orla"}])["action"]
    shown = preview(club, turns)
    assert shown["absent"] == [{"action": report, "survivor": "vex", "reason": "Vex has turned."}]
    assert (shown["skipped"], shown["can_keep_as_played"]) == ([], True)
    kept = preview(club, turns, on_conflict="force")
    assert (kept["absent"], kept["can_keep_as_played"], kept["forced"]) == ([], False, [report])
    assert kept["state"]["survivors"]["vex"]["kills"] == 6


def test_keeping_as_played_is_offered_only_where_force_would_help(club, turns):
    play_battle(club, survivors=["vex", "orla"])
    assert preview(club, turns)["can_keep_as_played"]
    no_zombies = preview(club, drop(club.all("actions")[2]["id"]))
    assert no_zombies["skipped"] and not no_zombies["can_keep_as_played"]
