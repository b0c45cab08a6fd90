"""No new rules, intent kept, and nothing silent."""

import pytest
from msgspec.structs import replace as changed

from rules.core import charts
from rules.equipment import armoury
from tests.support.past import bite, dice, drop, insert, replace, status, wait

SHOT = {"shooter": "vex", "weapon": "autogun", "target": "mob", "range": 10, "headshot": True}
KILL = {"to_hit": [5], "to_wound": [5], "save": [2]}


def test_new_code_does_not_alter_an_outcome_that_the_change_leaves_alone(club, monkeypatch):
    note = club.act("note", text="Before")["action"]
    shot = club.act("shoot", **SHOT, dice=KILL)["action"]
    monkeypatch.setattr(charts, "to_wound", lambda s, t: 6)
    assert club.correct(drop(note), missing_dice="ask")["changed"] == []
    assert club.get("survivors/vex")["kills"] == 1
    # Once a change does reach it, today's rules decide.
    club.correct(dice(shot, {"to_hit": [4]}))
    assert club.get("survivors/vex")["kills"] == 0


def test_new_code_that_wants_more_dice_rolls_none_for_a_record_that_stands(club, monkeypatch):
    note = club.act("note", text="Before")["action"]
    club.act("shoot", **SHOT, dice={"to_hit": [5], "to_wound": [2]})
    monkeypatch.setattr(charts, "to_wound", lambda s, t: 2)
    reply = club.correct(drop(note), missing_dice="ask")
    assert (reply["changed"], reply["new_dice"]) == ([], [])


def test_an_action_that_new_code_would_refuse_still_stands(club, monkeypatch):
    kell = club.act("survivor.add", name="Kell", profile="trooper")
    note = club.act("note", text="Before")["action"]
    bite(club, "kell")
    monkeypatch.setattr("rules.infection.bites.BITE_PROOF_SAVE", 5)
    assert club.correct(drop(note))["skipped"] == []
    assert status(club, "kell") == "infected"
    # But not once its survivor is gone.
    assert len(club.correct(drop(kell["action"]), on_conflict="skip")["skipped"]) == 1


def test_a_weapon_keeps_the_figures_that_the_campaign_recorded(club, monkeypatch):
    first = club.act("weapon.add", survivor="orla", weapon="lasgun")["action"]
    club.act("weapon.add", survivor="vex", weapon="lasgun")
    club.act("shoot", **SHOT | {"weapon": "lasgun"}, dice=KILL)
    monkeypatch.setitem(armoury.WEAPONS, "lasgun", changed(armoury.WEAPONS["lasgun"], s=1))
    assert club.correct(drop(first))["changed"] == []


def test_a_survivor_who_no_longer_turns_is_not_hit_by_shots_at_their_zombie(club):
    bite(club)
    advance = wait(club, 1, 1, decay=1)
    shot = club.act(
        "shoot", **SHOT | {"shooter": "orla", "target": "vex", "headshot": False}, dice={"to_hit": [1]}
    )
    for on_conflict in ("skip", "force"):
        body = {"changes": [dice(advance, {"infection:vex": [6]})], "on_conflict": on_conflict}
        reply = club.post(f"{club.c}/branches", body)
        assert [skipped["action"] for skipped in reply["skipped"]] == [shot["action"]]
        assert status(club.on(reply["id"])) == "alive"


def test_a_model_that_no_request_names_is_whatever_it_has_become(club):
    bite(club)
    advance = wait(club, 1, 1, decay=6)
    club.act("condition.add", model="vex", condition="webbed")
    wait(club, 1, 4)
    # With a 4 she is still living at the second advance, and rolls again in it.
    for face in (4, 1):
        club.correct(dice(advance, {"infection:vex": [face]}), on_conflict="skip", missing_dice="ask")
    assert "wear off for Zombie Vex." in club.all("actions")[-1]["text"]


def test_all_who_are_free_is_worked_out_afresh_and_the_absent_are_left_out(club):
    killed = club.act("survivor.kill", survivor="vex")["action"]
    club.act("battle.report", battle="first")
    named = club.act("battle.start", battle="second", survivors=["orla"])["action"]
    club.correct(drop(killed))
    assert club.get("battles/first")["survivors"] == ["vex", "orla"]
    assert club.correct(insert(named, "survivor.kill", survivor="orla"))["skipped"] == []
    assert club.get("battles/second")["survivors"] == []
    assert club.all("actions")[-1]["request"]["survivors"] == ["orla"]


def test_a_count_is_capped_at_what_is_there_and_the_request_stays(club):
    kills = club.act("zombies.destroy", zombies="mob", count=4, by="vex")["action"]
    reply = club.correct(insert(kills, "zombies.destroy", zombies="mob", count=3, by="orla"))
    assert reply["changed"] == [
        {
            "action": kills,
            "before": "Vex destroys 4 of Mob, leaving 1.",
            "after": "Vex destroys 2 of Mob, leaving none.",
        }
    ]
    assert club.all("actions")[-1]["request"]["count"] == 4


@pytest.fixture
def conflict(club):
    """A change that turns Vex before a kill that Vex really made."""
    bite(club)
    advance = wait(club, 1, 6)
    shot = club.act("shoot", **SHOT, dice=KILL)["action"]
    return dice(advance, {"infection:vex": [1], "decay:vex": [1]}), shot


def test_a_correction_that_would_skip_is_refused_with_the_list(club, conflict):
    change, shot = conflict
    head = club.head
    [skipped] = club.correct(change, expect=409)["skipped"]
    assert (skipped["action"], skipped["reason"], club.head) == (shot, "Vex has turned.", head)


def test_a_skipped_action_comes_back_when_the_edit_is_reversed(club, conflict):
    change, shot = conflict
    club.correct(change, on_conflict="skip")
    assert club.get(f"actions/{shot}")["status"] == "skipped"
    club.correct(dice(change["action"], {"infection:vex": [6]}), missing_dice="ask")
    assert club.get("survivors/vex")["kills"] == 1


def test_force_keeps_a_game_as_it_was_played_through_later_corrections_too(club, conflict):
    change, shot = conflict
    assert club.correct(change, on_conflict="force")["forced"] == [shot]
    assert club.correct(insert(shot, "note", text="Later"))["skipped"] == []
    vex = club.get("survivors/vex")
    assert (vex["status"], vex["kills"], club.get(f"actions/{shot}")["forced"]) == ("turned", 1, True)


def test_putting_a_name_right_keeps_the_id_that_was_made_from_it(club):
    added = club.act("survivor.add", name="Kel")["action"]
    bite(club, "kel")
    club.correct(replace(added, "survivor.add", name="Kell"))
    assert club.get("survivors/kel").items() >= {"name": "Kell", "status": "infected"}.items()


def test_force_that_lasts_is_told_whenever_it_is_needed_anew(club, conflict):
    change, shot = conflict
    club.correct(change, on_conflict="force")
    assert club.correct(insert(shot, "note", text="Later"))["forced"] == []
    assert club.correct(dice(change["action"], {"infection:vex": [6]}))["forced"] == []
    assert club.correct(change)["forced"] == [shot]
