import csv
import html
import json
import re
from pathlib import Path

import pytest

from tests.support.between_games import RULES, one_row
from tests.support.pages import html_of, members_browser
from tests.support.past import dice, drop, insert, insert_at, preview, restore, store

DAY = 1440
ROLL = {"type": "table.roll", "table": "injury", "survivor": "vex"}


@pytest.fixture
def gm(club):
    club.act("rules.set", house_rules=RULES | {"trust_players": True})
    for id, player, party in (
        ("vex", "Ann", "Dockers"),
        ("orla", "Ann", "Dockers"),
        ("kell", "Bo", "Wardens"),
    ):
        club.act("survivor.add", id=id, name=id.capitalize(), player=player, party=party, profile={"w": 3})
    return club


@pytest.fixture
def ann(gm):
    return gm.as_("player", "Ann")


def hurt(gm, survivor="vex"):
    rows = [{"survivor": survivor, "wounds_taken": 1}]
    return gm.act("battle.report", name="The docks", party="Dockers", rows=rows)["action"]


def owed(club):
    return [(each["table"], each.get("survivor") or each["party"]) for each in club.all("owed", limit=1)]


def statement(club, **query):
    return [(each["by"], each["balance"], each["cause"]) for each in club.all("ledger", limit=1, **query)]


def test_a_player_rolls_only_what_is_theirs_and_owed(gm, ann):
    assert "No roll on Injuries is owed for Vex" in ann.post("actions", ROLL, 403)["detail"]
    hurt(gm)
    assert gm.get("owed")["items"][0]["reason"] == "Wounded in The docks"
    bo = gm.as_("player", "Bo")
    bo.post("actions", ROLL, 403)
    bo.act("table.roll", table="loot", party="Dockers", expect=403)
    ann.act("table.waive", table="injury", survivor="vex", expect=403)
    ann.act("table.roll", table="loot", party="dockers")
    ann.post("actions", ROLL | {"dice": {"table": [4, 4]}})
    ann.post("actions", ROLL, 403)
    assert owed(gm) == []


def test_a_player_only_spends_and_only_their_own(ann):
    for party, by, status in (
        ("Dockers", 1, 403),
        ("Wardens", -1, 403),
        ("Dockers", -6, 409),
        ("Dockers", -5, 201),
    ):
        ann.act("counter.change", counter="food", party=party, by=by, reason="A trade", expect=status)


def test_a_refusal_says_who_may_spend_a_partys_stores(ann):
    spend = {"type": "counter.change", "counter": "food", "party": "Wardens", "by": -1, "reason": "A trade"}
    assert "for a player with a living survivor in Wardens or" in ann.post("actions", spend, 403)["detail"]


@pytest.mark.parametrize("then", ["nothing", "her own action", "a battle"])
def test_a_mistyped_die_can_be_undone_while_others_roll(gm, ann, then):
    hurt(gm)
    hurt(gm, "kell")
    typed = ann.post("actions", ROLL | {"dice": {"table": [1, 2]}})["action"]
    gm.as_("player", "Bo").act("table.roll", table="injury", survivor="kell")
    if then == "her own action":
        ann.act("note", text="Poor Vex.")
    elif then == "a battle":
        hurt(gm, "orla")
    kell = gm.get("survivors/kell")
    if then == "nothing":
        ann.correct(drop(typed))
    else:
        assert "moved on" in ann.correct(drop(typed), expect=403)["detail"]
    assert (("injury", "vex") in owed(gm), gm.get("survivors/kell")) == (then == "nothing", kell)


def test_the_ledger_reads_like_a_statement_through_renames_and_edits(gm):
    gm.act("counter.change", counter="food", party="Dockers", by=1, reason="=A gift")
    gm.act("clock.advance", days=2)
    hurt(gm)
    gm.act("party.rename", party="Dockers", to="Rats")
    gm.act(
        "rules.set", house_rules={"counters": {"food": None}, "tables": {"loot": None}, "after_battle": []}
    )
    lines = [(1, 6, "=A gift"), (-2, 4, "Upkeep for 2 survivors"), (-2, 2, "Upkeep for 2 survivors")]
    assert statement(gm, party="rats") == lines
    assert statement(gm, counter="food", order="desc") == statement(gm, counter="food")[::-1]
    assert len(statement(gm, counter="food")) == 5
    assert statement(gm, survivor="vex") == [(1, 1, "The docks: played")]
    assert ",Rats,Food,Dockers,1,6,0,'=A gift" in gm.send("GET", "exports/ledger.csv").text


def test_a_roll_no_longer_owed_is_skipped_and_a_new_one_appears(gm):
    report = hurt(gm)
    roll = gm.post("actions", ROLL | {"dice": {"table": [1, 2]}})["action"]
    rows = [{"survivor": "orla", "wounds_taken": 1}]
    change = {
        "op": "replace",
        "action": report,
        "with": {"type": "battle.report", "party": "Dockers", "rows": rows},
    }
    [skipped] = gm.correct(change, on_conflict="skip")["skipped"]
    assert (skipped["action"], "no longer owed" in skipped["reason"]) == (roll, True)
    assert (owed(gm), gm.get("survivors/vex")["marks"]) == ([("injury", "orla"), ("loot", "Dockers")], [])


def test_a_roll_follows_its_battle_when_an_adoption_gives_that_another_id(gm):
    other = gm.fork("other")
    for club in (other, gm):
        hurt(club)
    other.post("actions", ROLL | {"dice": {"table": [1, 2]}})
    assert other.post("adopt", {})["skipped"] == []
    assert [each["debt"] for each in gm.all("owed") if each["table"] == "injury"] == ["the-docks"]


def test_a_changed_die_keeps_a_survivor_out_of_the_next_game(gm):
    hurt(gm)
    roll = gm.post("actions", ROLL | {"dice": {"table": [1, 2]}})["action"]
    gm.act("battle.start", battle="next", survivors=["vex", "orla"])
    gm.act("battle.end", battle="next")
    other = gm.fork("other")
    [absent] = other.correct(dice(roll, {"table": [3, 3]}))["absent"]
    assert absent["reason"] == "Vex must miss this game."
    told = "On main, Vex has 2 XP and the mark One eye; on other, 1 XP and no mark One eye."
    assert told in gm.get(f"{gm.c}/diff", a="main", b="other")["story"]


def test_a_roll_for_hunger_outlives_a_change_in_when_it_began(gm):
    gm.act("clock.advance", days=4)
    gm.act("table.roll", table="hunger", survivor="vex", dice={"table": [1]})
    spent = insert_at(DAY + 60, "counter.change", counter="food", party="Dockers", by=-3, reason="Rats")
    assert gm.correct(spent)["skipped"] == []
    found = insert_at(60, "counter.change", counter="food", party="Dockers", by=9, reason="Tins")
    assert len(gm.correct(found, on_conflict="skip")["skipped"]) == 1
    assert (gm.get("survivors/vex")["status"], owed(gm)) == ("alive", [])


def test_a_forecast_takes_upkeep_in(gm):
    asked = {"actions": [{"type": "clock.advance", "days": 3}], "trials": 10}
    stores = {name: held["food"] for name, held in gm.post("forecasts", asked, 200)["parties"].items()}
    assert {name: (each["mean"], each["out"]["p"]) for name, each in stores.items()} == {
        "Dockers": (0, 1),
        "Wardens": (2, 0),
    }


@pytest.mark.parametrize("effect", [{"treat": 1}, {"heal": 1}])
def test_care_looks_the_same_to_an_outsider_whoever_is_infected(gm, effect):
    gm.act("rules.set", house_rules={"tables": {"care": one_row(effect)}})
    for id in ("vex", "orla"):
        gm.act("survivor.wound", survivor=id)
    gm.act("survivor.bite", survivor="vex", secret=True)
    bo, seen = gm.as_("player", "Bo"), []
    for id in ("vex", "orla"):
        before = gm.head
        gm.act("table.roll", table="care", survivor=id, dice={"table": [1]})
        events = bo.all("events", after=before)
        seen.append([(each["type"], each["text"].replace(id.capitalize(), "")) for each in events])
    assert seen[0] == seen[1]
    assert bo.get("survivors/vex")["infection"] is None
    assert gm.get("survivors/vex")["infection"]["treatment"] == effect.get("treat", 0)


@pytest.mark.parametrize(("faces", "bites"), [([1, 1], 1), ([2, 3], 2)])
def test_a_tables_death_or_bite_brings_a_secret_out(gm, ann, faces, bites):
    hurt(gm)
    gm.act("survivor.bite", survivor="vex", secret=True)
    ann.post("actions", ROLL | {"dice": {"table": faces}})
    assert gm.as_("viewer").get("survivors/vex")["bites_taken"] == bites


class TestNoSecondRoll:
    @pytest.fixture(autouse=True)
    def rolled(self, gm, tracker):
        """The server rolls 1 and 2, which costs an eye, and after that only 4s."""
        self.report, faces, self.calls = hurt(gm), iter([1, 2]), []
        tracker.chance = lambda call: self.calls.append(call) or next(faces, min(4, call.sides))

    def scarred(self, gm):
        return [each["name"] for each in gm.get("survivors/vex")["marks"]] == ["One eye"]

    def test_by_undoing_or_correcting(self, gm, ann):
        roll = ann.post("actions", ROLL)["action"]
        for change in (drop(roll), dice(roll, {"table": []}), drop(self.report), insert(roll, **ROLL)):
            ann.correct(change, expect=403)
        gm.correct(drop(roll))
        gm.correct(restore(roll))
        assert self.scarred(gm)

    def test_by_undoing_after_someone_else(self, gm, ann):
        roll = ann.post("actions", ROLL)["action"]
        gm.act("note", text="Next.")
        ann.correct(drop(roll), expect=403)
        assert self.scarred(gm)

    @pytest.mark.parametrize("role", ["player", "gm"])
    def test_by_undoing_the_typed_roll_that_led_to_it(self, gm, ann, role):
        typed = ann.post("actions", ROLL | {"dice": {"table": [6, 6]}})["action"]
        (ann if role == "player" else gm).act("table.roll", table="advance", survivor="vex")
        head = gm.head
        ann.correct(drop(typed), expect=403)
        ann.correct(drop(typed), on_conflict="skip", expect=403)
        assert (gm.head, len(self.calls)) == (head, 2)

    def test_by_undoing_a_typed_roll_that_it_came_after(self, gm, ann):
        typed = ann.act("table.roll", table="loot", party="Dockers", dice={"table": [4]})["action"]
        gm.post("actions", ROLL)
        ann.correct(drop(typed))
        assert (self.scarred(gm), len(self.calls), owed(gm)) == (True, 2, [("loot", "Dockers")])

    def test_by_undoing_a_typed_roll_that_changed_its_outcome(self, gm, ann):
        hurt(gm)
        typed = ann.post("actions", ROLL | {"dice": {"table": [1, 2]}})["action"]
        gm.post("actions", ROLL)
        ann.correct(drop(typed), expect=403)
        assert (gm.get("survivors/vex")["profile"]["bs"], len(self.calls)) == (1, 2)

    def test_by_undoing_the_end_of_the_battle(self, gm, ann):
        gm.act("table.waive", table="injury", survivor="vex")
        gm.act("battle.start", battle="next", scribes=["Ann"])
        ann.act("survivor.wound", survivor="vex")
        end = ann.act("battle.end", battle="next")["action"]
        ann.post("actions", ROLL)
        ann.correct(drop(end), expect=409)
        ann.correct(drop(end), on_conflict="skip", expect=403)
        assert self.scarred(gm)

    def test_by_previewing(self, gm, ann):
        ann.post("actions", ROLL, 200, query={"preview": "true"})
        ann.post("actions", ROLL)
        assert (len(self.calls), self.scarred(gm)) == (4, False), "a preview's dice bind nothing"

    def test_by_forking(self, gm, ann):
        fork = ann.fork("luckier")
        ann.post("actions", ROLL)
        fork.post("actions", ROLL)
        fork.post("adopt", {}, 403)
        assert gm.on("luckier").send("POST", "adopt", {}).status_code == 409, "one debt, and two rolls"
        assert self.scarred(gm)

    def test_by_proposing_and_withdrawing(self, gm, ann):
        sent = ann.post("proposals", {"actions": [ROLL]})
        assert (sent["status"], "on Injuries" in json.dumps(sent)) == ("pending", False)
        ann.send("DELETE", f"proposals/{sent['id']}")
        assert self.calls == []

    def test_by_asking_for_dice(self, gm, ann):
        asked = ann.send("POST", "actions", ROLL | {"missing_dice": "ask", "dice": {"table": [6]}})
        assert (asked.json["code"], self.calls) == ("dice_needed", [])

    def test_by_a_batch_that_fails_on_a_bad_roll(self, gm, ann):
        heal = {"type": "survivor.heal", "survivor": "vex"}
        assert [
            "come last" in ann.post("batches", {"actions": [ROLL, heal]}, 403)["detail"] for _ in "ab"
        ] == [True] * 2
        ann.post("batches", {"actions": [heal, ROLL]})

    def test_by_giving_a_face_that_only_a_bad_row_refuses(self, ann):
        ann.act("table.roll", table="loot", party="Dockers", dice={"effect": [6]}, expect=422)
        assert self.calls == []

    def test_by_a_timed_insert(self, gm, ann):
        gm.act("clock.advance", days=1)
        ann.post("actions", ROLL)
        ann.correct(insert_at(60, **ROLL), expect=403)
        assert ann.post("proposals", {"actions": [ROLL], "time": 60})["status"] == "pending"
        note = insert_at(60, "note", text="A quiet night")
        store(gm, preview(gm, note), note)
        assert (len(self.calls), self.scarred(gm)) == (2, True)


def test_the_manuals_example_works(club):
    manual = (Path(__file__).parents[3] / "docs" / "between-games.md").read_text(encoding="utf-8")
    club.post("actions", json.loads(re.findall(r"```json\n(.*?)```", manual, re.DOTALL)[0]))
    assert set(club.state()["house_rules"]["counters"]) == {"xp", "food"}


def test_the_ledgers_page_downloads_what_it_shows(app, gm):
    hurt(gm)
    gm.act("party.rename", party="Wardens", to="R&D")
    for party in "Dockers", "R&D":
        gm.act("counter.change", counter="food", party=party, by=2, reason="A gift")
    browser = members_browser(app, gm)
    for query, keepers in {
        "": ["Vex", "Orla", "Dockers", "R&D"],
        "party=R%26D&counter=food": ["R&D"],
        "survivor=orla": ["Orla"],
        "counter=xp": ["Vex", "Orla"],
    }.items():
        [link] = re.findall(
            r'href="([^"]*ledger.csv[^"]*)', html_of(browser, f"/c/aerni/main/ledger?{query}")
        )
        rows = csv.DictReader(browser.get(html.unescape(link)).text.splitlines())
        assert [row["name"] for row in rows] == keepers
