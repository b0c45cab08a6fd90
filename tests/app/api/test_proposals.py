"""A player asks, and a GM approves, mends or rejects."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.services.proposals import approval, rows
from app.services.tracker import Tracker
from app.upkeep.checks import verify
from tests.support.club import OWNER_TOKEN, Club
from tests.support.past import dice, drop, insert

DAY = 1440
KELL = {"type": "survivor.add", "name": "Kell", "player": "Ann", "party": "Dockers"}
WAIT = {"type": "clock.advance", "hours": 1}


@pytest.fixture
def gm(club):
    for name, player, party in (
        ("Vex", "Ann", "Dockers"),
        ("Orla", "Ann", "Dockers"),
        ("Dray", "Bob", "Ninth"),
    ):
        club.act("survivor.add", id=name.lower(), name=name, player=player, party=party)
    return club.as_("gm", "Greta")


@pytest.fixture
def ann(gm):
    return gm.as_("player", "Ann")


def report(*rows, **fields):
    return {"type": "battle.report", "survivors": [], "rows": list(rows), **fields}


def row(survivor="vex", **figures):
    return {"survivor": survivor, **figures}


def propose(player, *actions, expect=201, **fields):
    return player.post("proposals", {"actions": list(actions), **fields}, expect)


def approve(gm, proposal, status=201, headers=None, **terms):
    return gm.post(f"proposals/{proposal['id']}/approve", terms, status, headers=headers)


def preview(gm, proposal, status=200, **terms):
    return gm.post(f"proposals/{proposal['id']}/approve", terms, status, query={"preview": "true"})


def reread(reader, proposal):
    return reader.get(f"proposals/{proposal['id']}")


def kills(club):
    return club.get("survivors/vex")["kills"]


def test_nothing_is_entered_until_it_is_approved_and_then_it_is_its_authors(gm, ann):
    head = gm.head
    asked = propose(ann, report(row(kills=3), name="The docks"), note="On Sunday.")
    assert (asked["status"], asked["by"], asked["warnings"]) == ("pending", "Ann", [])
    assert "The docks" in asked["text"]
    assert preview(gm, asked)["state"]["survivors"]["vex"]["kills"] == 3
    assert gm.head == head
    done = approve(gm, asked)
    assert (done["head"], kills(gm)) == (gm.head, 3)
    assert {(each["actor"], each["approved_by"]) for each in gm.all("events", after=head)} == {
        ("Ann", "Greta")
    }
    assert gm.all("corrections") == []
    seen = reread(ann, asked)
    assert (seen["status"], seen["decided_by"]) == ("approved", "Greta")
    assert seen["entered"] == [done["added"][0]["action"]]


def test_only_a_gm_takes_it_back_and_its_approval_outlasts_a_redo_and_an_archive(club, gm, ann, tracker):
    asked = propose(ann, KELL)
    action = approve(gm, asked)["added"][0]["action"]
    assert "only a GM" in ann.correct(drop(action), expect=403)["detail"]
    gm.correct(insert(action, "note", text="Rain."))
    assert [each.get("approved_by") for each in gm.all("actions")[-2:]] == [None, "Greta"]
    archive = club.send("GET", f"{club.c}/archive").data
    assert club.send("POST", "/archives", data=archive, query={"id": "copy"}).status_code == 201
    copy = Club(club.client, campaign="copy")
    assert copy.all("events") == club.all("events")
    assert (copy.all("proposals"), verify(tracker)) == ([], [])
    gm.correct(drop(action))
    assert reread(ann, asked)["entered"] == []


def test_a_late_game_lands_at_its_minute_with_its_actions_in_order(gm, ann):
    gm.act("clock.advance", days=20)
    gm.post("actions", report(row(), name="Later"))
    asked = propose(ann, KELL, report(row("kell", kills=2), name="Late"), time=6 * DAY)
    approve(gm, asked)
    ends = gm.all("events", type="battle.ended", standing="true")
    games = [(each["data"]["name"], each["clock"]) for each in ends if each["type"] == "battle.ended"]
    assert games == [("Late", 6 * DAY), ("Later", 20 * DAY)]
    assert {each["request"]["type"] for each in gm.all("actions", actor="Ann")} == {
        "survivor.add",
        "battle.report",
    }
    assert [each["actor"] for each in gm.all("corrections")] == ["Greta"]


def test_what_it_would_skip_is_shown_and_must_be_accepted(gm, ann):
    later = gm.act("survivor.bite", survivor="vex")["action"]
    asked = propose(ann, report(row(fate="dead")), before=later)
    assert [each["action"] for each in preview(gm, asked)["skipped"]] == [later]
    assert approve(gm, asked, 409)["code"] == "would_skip"
    assert reread(ann, asked)["status"] == "pending"
    approve(gm, asked, on_conflict="skip")
    assert gm.get("survivors/vex")["status"] == "dead"


@pytest.mark.parametrize(
    ("fields", "status", "field"),
    [
        ({"actions": [KELL, report(row("vx"))]}, 422, "actions.1.rows.0.survivor"),
        ({"actions": [KELL | {"force": True}]}, 403, None),
        ({"actions": [KELL], "time": 1}, 422, "time"),
        ({"actions": [KELL], "time": 0, "before": "abc"}, 422, "time"),
        ({"actions": [KELL], "before": "abc"}, 422, "before"),
        ({"actions": [{"type": "infection.treat", "survivor": "vex", "modifier": 1}]}, 409, None),
        ({"actions": []}, 422, "actions"),
    ],
)
def test_it_is_checked_at_once(ann, fields, status, field):
    assert list(ann.post("proposals", fields, status).get("errors", [None])) == [field]
    assert ann.all("proposals") == []


def test_no_server_die_is_rolled_for_a_player_and_the_gm_gets_the_ones_that_were_shown(gm, ann, tracker):
    gm.act("survivor.bite", survivor="vex")
    tracker.chance = lambda call: pytest.fail("A server die was rolled.")
    asked = propose(ann, WAIT)
    assert reread(ann, asked)["text"] == "The rest depends on dice that are rolled when it is approved."
    assert propose(ann, WAIT | {"missing_dice": "ask"}, expect=422)["needs"]["roll"] == "infection:vex"
    preview(ann, asked, 403)
    tracker.chance = lambda call: 6
    shown = preview(gm, asked)
    tracker.chance = lambda call: 1
    approve(gm, asked, expect=shown["digest"], new_dice=shown["new_dice"])
    assert gm.get("survivors/vex")["status"] == "alive"


def test_the_gm_can_give_the_tables_dice(gm, ann):
    gm.act("survivor.bite", survivor="vex")
    asked = propose(ann, WAIT)
    action = approve(gm, asked, 422, missing_dice="ask")["needs"]["action"]
    assert list(approve(gm, asked, 422, changes=[dice("abc", {})])["errors"]) == ["changes.0.action"]
    approve(gm, asked, missing_dice="ask", changes=[dice(action, {"infection:vex": [6]})])
    [tested] = gm.all("events", type="infection.tested")
    assert (tested["dice"][0]["faces"], tested["dice"][0]["by"]) == ([6], "table")


def test_one_that_has_become_impossible_says_why_and_can_be_mended(gm, ann):
    asked = propose(ann, report(row(kills=1)))
    shown = preview(gm, asked)
    gm.act("battle.start", name="The chapel", survivors=["vex"])
    assert reread(ann, asked)["problem"] == "Vex is in The chapel."
    assert approve(gm, asked, 409)["within"] == "actions.0"
    mended = gm.send("PUT", f"proposals/{asked['id']}", {"actions": [report(row("orla", kills=1))]}).json
    assert (mended["by"], mended["edited_by"], mended["problem"]) == ("Ann", "Greta", None)
    assert approve(gm, asked, 409, expect=shown["digest"])["code"] == "preview_stale"
    approve(gm, asked)
    assert gm.get("survivors/orla")["kills"] == 1


def test_a_proposal_is_between_its_author_and_the_gms(gm, ann):
    bob = gm.as_("player", "Bob")
    first, second, his = propose(ann, KELL), propose(ann, WAIT), propose(bob, WAIT)
    for method in ("GET", "PUT", "DELETE"):
        body = {"actions": [WAIT]} if method == "PUT" else None
        assert bob.send(method, f"proposals/{first['id']}", body).status_code == 404
    gm.post(f"proposals/{first['id']}/reject", {"reason": "The party is full."}, 200)
    assert ann.send("DELETE", f"proposals/{second['id']}").status_code == 204
    assert [(each["status"], each["reason"]) for each in ann.all("proposals", limit=1)] == [
        ("rejected", "The party is full."),
        ("withdrawn", ""),
    ]
    assert [each["id"] for each in gm.all("proposals", status="pending")] == [his["id"]]
    assert [each["by"] for each in gm.all("proposals", order="desc", limit=1)] == ["Bob", "Ann", "Ann"]
    for closed in (first, second):
        assert approve(gm, closed, 409)["code"] == "not_pending"
        assert ann.send("PUT", f"proposals/{closed['id']}", {"actions": [WAIT]}).status_code == 409


def test_a_bot_asks_for_a_player_and_cannot_approve_as_them(gm, ann):
    asked = gm.post("proposals", {"actions": [KELL]}, query={"as": "Ann"})
    assert reread(ann, asked)["by"] == "Ann"
    gm.get(f"proposals/{asked['id']}", 404, **{"as": "Bob"})
    gm.post(f"proposals/{asked['id']}/approve", {}, 403, query={"as": "Ann"})


def test_a_backup_keeps_what_is_waiting(club, ann, tmp_path):
    asked = propose(ann, KELL)
    club.post("/backups", expect=200)
    [backup] = tmp_path.glob("backups/*.db")
    with closing(Tracker(backup)) as restored:
        assert [(each.id, each.asked.actions) for each in rows.PROPOSALS.where(restored.db)] == [
            (asked["id"], [KELL])
        ]


def test_twenty_may_wait(gm, ann):
    waiting = [propose(ann, WAIT) for _ in range(20)]
    assert propose(ann, WAIT, expect=409)["code"] == "too_many"
    propose(gm.as_("player", "Bob"), WAIT)
    approve(gm, waiting[0])
    propose(ann, WAIT)


def test_a_roster_file_is_previewed_and_asked_for(gm, ann):
    sheet = {"data": "Name,Weapons\nSable,autogun\nTobit,\n"}
    offer = ann.post("proposals/roster", None, 200, query={"preview": "true"}, **sheet)
    assert [each["id"] for each in offer["survivors"]] == ["sable", "tobit"]
    approve(gm, ann.post("proposals/roster", query={"player": "Ann", "only": "sable"}, **sheet))
    assert [each["id"] for each in gm.all("survivors", player="Ann")] == ["vex", "orla", "sable"]


@pytest.mark.parametrize("place", [{}, {"time": 0}])
def test_two_gms_and_a_retry_approve_it_once(app, gm, ann, place):
    gm.act("clock.advance", days=1)
    asked = propose(ann, report(row(kills=3)), **place)
    tokens = [gm.token, OWNER_TOKEN] * 2

    def send(token):
        path, key = f"proposals/{asked['id']}/approve", {"Idempotency-Key": "once"}
        return Club(app.test_client(), token).send("POST", path, {}, key)

    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(send, tokens))
    assert sorted(each.json.get("code", "ok") for each in replies) == [
        "not_pending",
        "not_pending",
        "ok",
        "ok",
    ]
    assert sum("Idempotency-Replayed" in each.headers for each in replies) == 1
    assert kills(gm) == 3


@pytest.mark.parametrize("meanwhile", ["approve", "edit", "play"])
def test_what_lands_while_it_is_worked_out_is_taken_into_account(gm, ann, monkeypatch, meanwhile):
    asked = propose(ann, report(row(kills=3)))
    rework = approval.rework

    def overtaken(*args, **more):
        monkeypatch.setattr(approval, "rework", rework)
        work = rework(*args, **more)
        if meanwhile == "approve":
            approve(gm, asked)
        elif meanwhile == "edit":
            ann.send("PUT", f"proposals/{asked['id']}", {"actions": [report(row(kills=1))]})
        else:
            gm.act("note", text="Rain.")
        return work

    monkeypatch.setattr(approval, "rework", overtaken)
    approve(gm, asked, 409 if meanwhile == "approve" else 201)
    assert kills(gm) == (1 if meanwhile == "edit" else 3)
    assert (gm.all("actions")[-1]["actor"], gm.all("corrections")) == ("Ann", [])


KILLED = """
import os, sys
from pathlib import Path
from app.services import branches
from app.services.proposals import rows
from app.services.proposals.approval import Approval, ApprovalTerms
from app.services.tokens import OWNER
from app.services.tracker import Tracker

tracker = Tracker(Path(sys.argv[1]))
main = branches.reach(tracker, OWNER, "aerni", "main")
[row] = rows.waiting(tracker, main)
approval = Approval(tracker, OWNER, main, row.asked, author="Ann", by="owner", terms=ApprovalTerms())
rows.close = lambda *args, **more: os._exit(9)
with tracker.db.write():
    approval.store(row)
"""


def test_a_kill_between_its_events_and_its_status_leaves_neither(gm, ann, tracker):
    asked, head = propose(ann, report(row(kills=3))), gm.head
    assert subprocess.run([sys.executable, "-c", KILLED, tracker.db.path], check=False).returncode == 9
    assert (gm.head, reread(gm, asked)["status"]) == (head, "pending")
    approve(gm, asked)
    assert kills(gm) == 3


def test_a_failure_after_its_events_undoes_them(gm, ann, monkeypatch):
    asked, head = propose(ann, report(row(kills=3))), gm.head
    with monkeypatch.context() as patch:
        patch.setattr(rows, "close", lambda *args, **more: 1 / 0)
        approve(gm, asked, 500)
    assert (gm.head, kills(gm)) == (head, 0)


IMPORT = {"type": "roster.import", "survivors": [{"id": "kell", "name": "Kell", "player": "Ann"}]}


@pytest.mark.parametrize(
    ("action", "status"),
    [
        (report(row(kills=1), points={"Dockers": 3}, winners=["Ann"]), "approved"),
        (KELL, "approved"),
        (KELL | {"party": "Newcomers"}, "approved"),
        (KELL | {"party": "Ninth"}, "pending"),
        (KELL | {"party": "ninth"}, "pending"),
        (KELL | {"party": "Bob"}, "pending"),
        (KELL | {"player": "Bob"}, "pending"),
        (report(row(), row("dray")), "pending"),
        (report(row(), survivors=None), "pending"),
        (report(row(), points={"Ninth": -3}), "pending"),
        (WAIT, "pending"),
        (IMPORT, "approved"),
        (IMPORT | {"weapon_types": {"doom-gun": {"s": 10, "short": 12, "long": 48}}}, "pending"),
    ],
)
def test_trusted_players_enter_only_their_own_games_and_recruits(gm, ann, action, status):
    gm.act("rules.set", house_rules={"trust_players": True})
    assert propose(ann, action)["status"] == status
    assert gm.all("actions")[-1].get("approved_by") == ("house rule" if status == "approved" else None)


def test_a_trusted_late_game_waits_if_it_reaches_later_play(gm, ann):
    gm.act("rules.set", house_rules={"trust_players": True})
    gm.act("clock.advance", days=3)
    gm.act("survivor.bite", survivor="vex")
    assert propose(ann, report(row(fate="dead")), time=DAY)["status"] == "pending"
    assert propose(ann, report(row(kills=2)), time=DAY)["status"] == "approved"
    assert kills(gm) == 2


def test_two_players_who_report_one_game_are_noticed(gm, ann):
    hers = propose(ann, report(row(kills=2), row("dray")))
    his = propose(gm.as_("player", "Bob"), report(row(kills=1), row("dray", kills=1), name="At Ann's"))
    assert his["warnings"] == ["This looks like a game that Ann has reported, which is waiting for a GM."]
    assert "Bob has reported" in preview(gm, hers)["warnings"][0]
    assert "Ann has reported" in gm.post("actions", report(row(kills=2)))["warnings"][0]


@pytest.mark.parametrize(
    ("again", "alike"),
    [
        (report(row("orla"), name="docks"), True),
        (report(row(kills=2)), True),
        (report(row(), name="Another", played_on="2026-03-01"), True),
        (report(row(kills=2), name="The docks", played_on="2026-03-08"), False),
        (report(row(kills=1)), False),
        (report(row(kills=2, fate="dead")), False),
        (report(row("orla", kills=2)), False),
    ],
)
def test_a_report_like_a_game_that_is_entered_gets_a_warning(gm, ann, again, alike):
    gm.post("actions", report(row(kills=2), name="The Docks", played_on="2026-03-01"))
    warning = "This looks like The Docks, which is already entered on day 1."
    assert propose(ann, again)["warnings"] == [warning] * alike
