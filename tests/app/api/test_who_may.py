"""Who may take which action."""

import pytest


@pytest.fixture
def ann(club):
    club.act("survivor.add", name="Vex", player="Ann", profile={"w": 5})
    club.act("survivor.add", name="Orla", player="Bo", profile={"w": 5})
    club.act("zombies.add", id="mob", stage="necrotic", count=9)
    return club.as_("player", "Ann")


def test_a_player_acts_only_for_their_own_survivor(ann):
    assert ann.act("survivor.wound", survivor="vex")["events"][0]["actor"] == "Ann"
    ann.act("zombies.destroy", zombies="mob", count=1, by="vex")
    ann.act("fight", attacks=[{"attacker": "mob", "target": "vex", "models": 1}])
    ann.act("note", text="Hello")
    ann.act("survivor.wound", 403, survivor="orla")
    ann.act("zombies.destroy", 403, zombies="mob", count=1)
    ann.act("fight", 403, attacks=[{"attacker": "orla", "target": "mob"}])
    ann.act("survivor.update", 403, survivor="orla", name="Mine")
    ann.act("clock.advance", 403, hours=1)
    ann.act("survivor.wound", 403, survivor="vex", force=True)
    ann.post(
        "batches", {"actions": [{"type": "note", "text": "Hi"}, {"type": "clock.advance", "hours": 1}]}, 403
    )


def test_a_scribe_records_anything_in_their_battle_and_nothing_outside_it(club, ann):
    club.act("survivor.add", name="Kell")
    club.act("battle.start", battle="docks", survivors=["orla"], scribes=["Ann"])
    club.act("battle.start", battle="mill", survivors=["kell"])
    ann.act("survivor.wound", survivor="orla")
    ann.act("zombies.add", stage="putrid", battle="docks")
    ann.act("turn.next", battle="docks")
    ann.act("survivor.wound", 403, survivor="kell")
    ann.act("survivor.wound", 409, survivor="kell", battle="docks")
    ann.act("zombies.add", 403, stage="putrid")
    ann.act("turn.next", 403, battle="mill")
    ann.act("battle.end", battle="docks")
    ann.act("survivor.wound", 403, survivor="orla")


def test_a_player_does_anything_on_a_branch_of_their_own_but_cannot_have_main_adopt_it(club, ann):
    own = ann.fork("mine")
    own.act("clock.advance", hours=1)
    own.post("adopt", expect=403)
    bo = club.as_("player", "Bo").on("mine")
    bo.act("clock.advance", 403, hours=1)
    assert bo.send("DELETE", "").status_code == 403
    assert own.send("DELETE", "").status_code == 204


def test_a_refusal_says_who_could_take_this_action(club, ann):
    club.act("battle.start", battle="docks")
    assert ann.act("turn.next", 403, battle="docks")["detail"].endswith("for a scribe of its battle or a GM.")
    assert "names their battle" in ann.act("zombies.add", 403)["detail"]
    assert "own player" in ann.act("survivor.wound", 403, survivor="orla")["detail"]
