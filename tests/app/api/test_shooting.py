"""Shots over the API: asked-for dice, refusals, and a past that is changed under a marker."""

import pytest


@pytest.fixture
def club(club):
    club.act("survivor.add", id="vex", name="Vex", weapons=["grenade launcher", "shotgun"])
    club.act("survivor.add", id="orla", name="Orla")
    club.act("zombies.add", id="mob", stage="necrotic", count=4)
    return club


BLAST = {"shooter": "vex", "weapon": "grenade-launcher", "target": "mob", "range": 12}


def test_a_page_is_walked_through_a_blast_roll_by_roll(club):
    shot = BLAST | {"covered": [{"model": "mob", "count": 2, "partly": 1}], "missing_dice": "ask"}
    dice = {}
    for roll, faces in [
        ("to_hit", [6]),
        ("partly", [4]),
        ("to_wound", [5, 5, 1]),
        ("save", [1, 5]),
        ("ignore", [1]),
    ]:
        needs = club.act("shoot", 422, dice=dice, **shot)["needs"]
        assert (needs["roll"], needs["count"]) == (roll, len(faces))
        dice[roll] = faces
    club.act("shoot", dice=dice, **shot)
    state = club.state()
    assert state["zombies"]["mob"]["count"] == 3
    assert state["survivors"]["vex"]["weapons"]["grenade-launcher"]["spent"] == ["frag"]
    refused = club.act("shoot", 409, **BLAST)
    assert (refused["rule"], "krak" in refused["detail"]) == ("A4", True)
    assert "round" in club.act("shoot", 422, **BLAST, round="custard")["errors"]


def test_a_redone_blast_leaves_out_the_absent_and_covers_no_more_than_are_there(club):
    dice = {"to_hit": [4], "to_wound": [5] * 5, "save": [1] * 4, "ignore": [1] * 4}
    blast = club.act("shoot", **BLAST, covered=[{"model": "mob", "count": 4}, {"model": "orla"}], dice=dice)
    earlier = [
        {"type": "zombies.destroy", "zombies": "mob", "count": 3},
        {"type": "survivor.kill", "survivor": "orla"},
    ]
    reply = club.correct(*({"op": "insert", "before": blast["action"], "with": each} for each in earlier))
    assert (reply["skipped"], reply["new_dice"]) == ([], [])
    assert club.state()["survivors"]["vex"]["kills"] == 1


def test_a_player_lands_their_own_stray_and_nobody_elses(club):
    club.act("survivor.update", survivor="vex", player="Ann")
    club.act("battle.start", battle="docks")
    ann, bo = club.as_("player", "Ann"), club.as_("player", "Bo")
    ann.act("shoot", **BLAST, dice={"to_hit": [1]})
    landing = {"shooter": "vex", "covered": [{"model": "orla"}], "dice": {"to_wound": [4]}}
    bo.act("shot.land", 403, **landing)
    ann.act("shot.land", **landing)
    assert club.state()["survivors"]["orla"]["status"] == "dead"


def test_a_dead_shooters_marker_lands_in_their_battle_when_it_is_redone(club):
    club.act("battle.start", battle="docks")
    club.act("shoot", **BLAST, dice={"to_hit": [1]})
    club.act("survivor.kill", survivor="vex")
    club.act("zombies.add", id="pack", stage="necrotic")
    landing = club.act("shot.land", shooter="vex", covered=[{"model": "pack"}], dice={"to_wound": [1]})
    club.correct({"op": "dice", "action": landing["action"], "dice": {"to_wound": [5], "save": [5]}})
    assert club.state()["zombies"]["pack"]["battle"] == "docks"
