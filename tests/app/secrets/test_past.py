"""Corrections, branches, adoption and archives keep a secret both secret and whole."""

import json

import pytest

from tests.support.past import dice, drop, restore
from tests.support.secrets import brawl, hide_bite, hours, status

SHEET = {"type": "battle.report", "battle": "raid"}
ROWS = [{"survivor": "vex", "bites": 1, "secret": True}, {"survivor": "orla"}]


def replace(action, request):
    return {"op": "replace", "action": action, "with": request}


def branches_of(club):
    return [each["id"] for each in club.all(f"{club.c}/branches")]


def test_a_correction_makes_a_bite_secret_with_a_warning_and_open_again(gm, bo):
    bite = {"type": "survivor.bite", "survivor": "vex"}
    id = gm.post("actions", bite)["action"]
    hours(gm, 3)
    assert "was public" in gm.correct(replace(id, bite | {"secret": True}), reason="Hush.")["warnings"][0]
    assert (status(gm), status(bo)) == ("infected", "alive")
    assert [[each["reason"] for each in club.all("corrections")] for club in (gm, bo)] == [["Hush."], [""]]
    gm.correct(replace(id, bite))
    assert bo.story() == gm.story()


def test_a_correction_that_only_passes_over_a_secret_keeps_its_reason(gm, bo):
    note = gm.act("note", text="One.")["action"]
    hide_bite(gm)
    gm.correct(drop(note), reason="Twice.")
    assert (status(gm), status(bo), bo.all("corrections")[0]["reason"]) == ("infected", "alive", "Twice.")


@pytest.mark.parametrize("whole", [True, False])
def test_what_is_taken_back_keeps_its_secret(gm, bo, whole):
    id = hide_bite(gm) if whole else gm.post("actions", SHEET | {"rows": ROWS})["action"]
    gm.act("infection.treat", survivor="vex", modifier=1)
    advance = hours(gm, 3)
    for change in (dice(advance, {"infection:vex": [4]}), drop(id), restore(id)):
        gm.correct(change, on_conflict="skip", reason="The bite.")
        read = json.dumps([bo.all("events"), bo.all("actions", set_aside="true"), bo.all("corrections")])
        assert not [
            word for word in ("bitten", "The bite", '"bites": 1', "infection:", "treat") if word in read
        ]
    assert gm.all("infections")[0]["modifier"] == 1


def test_taking_back_the_turning_hides_the_infection_again(gm, bo):
    hide_bite(gm)
    gm.correct(drop(hours(gm, 1)))
    assert (status(gm), status(bo)) == ("infected", "alive")


def test_a_players_undo_passes_over_a_secret_and_keeps_it(gm, bo):
    wound = bo.act("survivor.wound", survivor="orla")["action"]
    hide_bite(gm)
    body = {"changes": [drop(wound)]}
    preview = bo.post("corrections", body, 200, query={"preview": "true"})
    assert preview["state"]["survivors"]["vex"]["status"] == "alive"
    reply = bo.post("corrections", body | {"expect": preview["digest"]})
    assert [each["path"] for each in reply["differences"]] == ["/survivors/orla/wounds"]
    assert (status(gm), gm.get("survivors/orla")["wounds"]) == ("infected", 3)


def test_a_trusted_report_in_the_past_keeps_a_later_secret(gm, bo):
    gm.act("rules.set", house_rules={"trust_players": True})
    gm.act("clock.advance", hours=2)
    hide_bite(gm)
    asked = {
        "actions": [SHEET | {"survivors": ["orla"], "rows": [{"survivor": "orla", "kills": 1}]}],
        "time": 30,
    }
    assert bo.post("proposals", asked)["status"] == "approved"
    assert (status(gm), status(bo), gm.get("survivors/orla")["kills"]) == ("infected", "alive", 1)


def test_a_branch_made_by_one_who_knows_is_seen_only_by_those_who_know(gm, ann, bo):
    gm.fork("before")
    hide_bite(ann)
    gm.fork("gms", at=2)
    ann.fork("anns").act("secret.reveal", survivor="vex")
    assert (branches_of(bo), branches_of(ann)) == (["main", "before"], ["main", "before", "gms", "anns"])
    bo.on("anns").get("state", expect=404)
    bo.get(f"{bo.c}/diff", expect=422, a="main", b="anns")
    bo.post(f"{bo.c}/branches", {"from": "anns"}, 422)
    assert status(bo) == "alive"
    ann.act("secret.reveal", survivor="vex")
    assert branches_of(bo) == branches_of(ann)


def test_on_an_outsiders_branch_the_secret_neither_shows_nor_acts(gm, ann, bo):
    bite = hide_bite(gm)
    first = hours(gm, 3)
    mine = bo.fork("mine")
    mine.act("survivor.update", survivor="vex", player="Bo")
    mine.act("secret.reveal", survivor="vex", expect=409)
    mine.correct(drop(bite), expect=422)
    mine.correct(dice(first, {"infection:vex": [1]}))
    gm.on("mine").act("clock.advance", hours=2, dice={"infection:vex": [1]})
    for seq in range(2, mine.head + 1):
        assert status(mine, at=seq) == "alive"
    ann.act("secret.reveal", survivor="vex")
    assert [status(each.on("mine")) for each in (gm, ann, bo)] == ["alive"] * 3
    assert mine.all("infections") == []


def test_an_outsider_sees_a_bite_that_they_imagine_on_their_own_branch(gm, bo, viewer):
    hide_bite(mine := bo.fork("mine"))
    assert (status(mine), status(mine.fork("deeper")), status(viewer.on("mine"))) == (
        "infected",
        "infected",
        "alive",
    )


@pytest.mark.parametrize("how", ["bite", "sheet", "fight"])
def test_adopting_an_outsiders_what_if_loses_no_secret(gm, bo, how):
    first = gm.act("note", text="One.")["action"]
    changes = [drop(first)]
    if how == "bite":
        hide_bite(gm)
    elif how == "sheet":
        id = gm.post("actions", SHEET | {"rows": ROWS})["action"]
        changes += [replace(id, SHEET | {"rows": [{"survivor": "vex", "kills": 5}, {"survivor": "orla"}]})]
    else:
        id = gm.act("fight", **brawl(gm, "vex", "orla", secret=True, dice={"bite": [1]}))["action"]
        gm.act("battle.end", battle="docks")
        changes += [dice(id, {"to_hit:mob": [6, 2]})]
    gm.act("survivor.update", survivor="orla", name="Orla B", gm_notes="Watch her.")
    gm.act("note", text="Hush.", secret=True)
    hours(gm, 3)
    mine = bo.fork("mine", changes=changes)
    mine.act("clock.advance", hours=1)
    assert [status(mine, id) for id in ("vex", "orla")] == ["alive", "alive"]
    last = mine.all("actions")[-1]["id"]
    reply = gm.on("mine").post("adopt", {"changes": [dice(last, {"infection:vex": [4]})]})
    assert reply["skipped"] == []
    assert [test["roll"] for test in gm.all("infections")[0]["tests"]] == [3, 4]
    assert (status(gm), status(bo), gm.get("survivors/orla")["gm_notes"]) == (
        "infected",
        "alive",
        "Watch her.",
    )
    assert gm.get("survivors/vex")["kills"] == 5 * (how == "sheet")
    assert [len(club.all("actions", q="hush")) for club in (gm, bo)] == [1, 0]


def test_an_archive_keeps_a_secret_and_a_branch_without_it(gm, bo):
    hide_bite(gm)
    bo.fork("mine").act("clock.advance", hours=3)
    bo.get(f"{bo.c}/archive", expect=403)
    archive = gm.send("GET", f"{gm.c}/archive").data
    gm.post("/archives", data=archive, content_type="application/x-ndjson", query={"id": "copy"})
    copy = type(gm)(gm.client, campaign="copy")
    seen = [
        status(each) for each in (copy, copy.as_("player", "Ann"), copy.as_("player", "Bo"), copy.on("mine"))
    ]
    assert seen == ["infected", "infected", "alive", "alive"]


def test_a_secret_that_another_brings_to_ones_branch_neither_shows_nor_acts(gm, bo):
    mine = bo.fork("mine")
    hide_bite(gm.on("mine"))
    assert (status(gm.on("mine")), status(mine)) == ("infected", "alive")
    hours(mine, 1)
    assert status(mine) == "alive"


def test_a_proposal_that_a_gm_edits_tells_its_author_nothing(gm, bo):
    hide_bite(gm)
    id = bo.post("proposals", {"actions": [SHEET]})["id"]
    edit = {"actions": [SHEET | {"rows": [{"survivor": "vex", "fate": "dead"}]}]}
    assert gm.send("PUT", f"proposals/{id}", edit).status_code == 200
    gm.post(f"proposals/{id}/reject", {"reason": "No."}, 200)
    assert "Vex dies." in (text := bo.get(f"proposals/{id}")["text"]) and "bitten" not in text


def test_a_sheet_that_goes_on_without_the_bitten_survivor_still_hides_the_bite(gm, bo):
    id = gm.post("actions", SHEET | {"rows": ROWS})["action"]
    gm.correct({"op": "insert", "before": id, "with": {"type": "survivor.retire", "survivor": "vex"}})
    assert gm.get(f"actions/{id}")["request"]["rows"] == ROWS
    assert bo.get(f"actions/{id}")["request"]["rows"] == [{"survivor": "vex"}, {"survivor": "orla"}]
