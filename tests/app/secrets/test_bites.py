"""A hidden bite, from the teeth to the reveal."""

import json

import pytest

from events.log.branches import branches
from events.log.history import History
from tests.support.secrets import brawl, hide_bite, hours, status, types


def test_only_the_gms_and_the_survivors_player_know(gm, ann, bo, viewer):
    before = bo.story()
    action = hide_bite(ann)
    for insider in (gm, ann):
        assert insider.state()["survivors"]["vex"]["infection"]["secret"] is True
        assert insider.get(f"actions/{action}")["secret"] is True
        assert [each["secret"] for each in insider.all("infections")] == [True]
    for outsider in (bo, viewer, gm.as_("viewer", "Ann")):
        assert outsider.story() == before
        assert outsider.all("infections") == outsider.all("actions", q="bitten") == []
        outsider.get(f"actions/{action}", expect=404)
    assert [status(gm, **{"as": name}) for name in ("Ann", "Bo")] == ["infected", "alive"]


def test_the_feed_keeps_its_seqs_with_blank_events(gm, bo):
    hide_bite(gm)
    hours(gm, 3)
    events = bo.all("events")
    assert [each["seq"] for each in events] == list(range(1, gm.head + 1))
    assert types(events[-3:]) == ["withheld", "withheld", "clock.advanced"]
    assert not any(value for key, value in events[-2].items() if key not in ("seq", "type", "version"))
    assert "withheld" not in types(bo.all("events", subject="vex") + bo.all("events", standing="true"))
    assert bo.all("actions")[-1]["request"] == {"type": "clock.advance", "hours": 1}


def test_the_hash_of_every_event_near_a_secret_has_a_salt_that_is_never_shown(gm, bo, tracker):
    gm.act("fight", **brawl(gm, "vex", "orla", secret=True))
    action = gm.all("actions")[-1]
    history = History(tracker.db, branches(tracker.db, "id = 'main'")[0])
    salts = {each.envelope.salt for each in history.logged(action["first_seq"], action["last_seq"])}
    assert len(salts) == action["last_seq"] - action["first_seq"] + 1
    assert not any(len(salt) < 32 or salt in json.dumps(bo.all("events")) for salt in salts)


def test_the_table_hears_of_the_bite_but_not_of_the_die(gm, ann, bo):
    gm.act("rules.set", house_rules={"secret_bites": True})
    fight = brawl(gm, "vex", "orla", dice={"bite": [1]})
    reply = bo.act("fight", **fight)
    assert sum(each["data"].get("bites", 0) for each in reply["events"]) == 1
    assert [status(each) for each in (gm, ann, bo)] == ["infected", "infected", "alive"]
    assert reply["warnings"] == []
    assert '"bite"' not in json.dumps([reply, bo.all("actions"), bo.all("events")])
    assert gm.all("actions")[-1]["request"]["dice"]["bite"] == [1]


def test_only_a_gm_is_asked_for_the_bite_die(gm, bo):
    fight = brawl(gm, "vex", "orla", secret=True, missing_dice="ask")
    assert "who is bitten" in gm.act("fight", expect=422, **fight)["detail"]
    bo.act("fight", **fight)
    assert sorted(status(gm, id) for id in ("vex", "orla")) == ["alive", "infected"]


def test_a_lone_victim_is_warned_of(gm, bo):
    assert "the table can tell" in bo.act("fight", **brawl(gm, "vex", secret=True))["warnings"][-1]


def test_a_sheet_shows_no_trace_of_a_secret_row(gm, bo):
    rows = [{"survivor": "vex", "kills": 2, "bites": 1, "secret": True}, {"survivor": "orla", "bites": 0}]
    gm.act("battle.report", battle="raid", rows=rows)
    assert bo.all("actions")[-1]["request"]["rows"] == [{"survivor": "vex", "kills": 2}, {"survivor": "orla"}]
    assert (bo.get("battles/raid")["bites"], gm.get("battles/raid")["bites"]) == ({}, {"vex": 1})


def test_a_bite_on_someone_openly_infected_is_open(gm, bo):
    gm.act("survivor.bite", survivor="vex")
    assert "no secret" in gm.act("survivor.bite", survivor="vex", secret=True)["warnings"][0]
    assert bo.state()["survivors"]["vex"]["bites"] == 2


def test_treatments_rulings_and_a_change_of_party_tell_nothing(gm, bo):
    gm.act("survivor.update", survivor="vex", party="Dockers")
    hide_bite(gm)
    gm.act("infection.treat", survivor="vex", modifier=1, note="The fever")
    gm.act("survivor.set", survivor="vex", bites=2, kills=1, reason="The fever")
    gm.act("survivor.update", survivor="vex", party="Wardens")
    assert "fever" not in json.dumps([bo.all("events"), bo.all("actions")])
    assert {row["bites_taken"] for row in bo.all("standings")} == {0}
    assert bo.state()["survivors"]["vex"]["kills"] == 1


ENDS = {
    "turned": {"type": "clock.advance", "hours": 1, "dice": {"infection:vex": [1]}},
    "recovered": {"type": "clock.advance", "hours": 1, "dice": {"infection:vex": [6]}},
    "died": {"type": "survivor.kill", "survivor": "vex"},
    "retired": {"type": "survivor.retire", "survivor": "vex"},
    "bitten openly": {"type": "survivor.bite", "survivor": "vex"},
    "confessed": {"type": "secret.reveal", "survivor": "vex"},
}


@pytest.mark.parametrize("end", ENDS)
def test_the_reveal_tells_the_whole_story_and_changes_nothing_that_was_read(gm, bo, end):
    hide_bite(gm)
    hours(gm, 3, 4)
    read, head = bo.all("events"), gm.head
    gm.post("actions", ENDS[end])
    rolled = end in ("turned", "recovered")
    [reveal] = bo.all("events", type="survivor.bitten,infection.treated")[:1]
    assert types(reveal["data"]["events"]) == ["survivor.bitten", *["infection.tested"] * (2 + rolled)]
    assert reveal["text"].endswith(f"bitten on day 1, 00:00, and hid it for {2 + rolled} hours.")
    assert bo.all("events")[:head] == read
    assert (status(bo, at=head), status(bo, time=90)) == ("alive", "infected")
    for path in ("state", "infections", "actions", "luck"):
        assert bo.get(path) == gm.get(path)


def test_a_reveal_passes_the_filter_of_the_battle_that_the_bite_was_in(gm, bo):
    gm.act("battle.report", battle="raid", rows=[{"survivor": "vex", "bites": 1, "secret": True}])
    gm.act("secret.reveal", survivor="vex")
    assert types(bo.all("events", battle="raid"))[-1] == "secret.revealed"
    assert bo.all("events", subject="orla", type="survivor.bitten") == []
    assert bo.get("battles/raid")["bites"] == {"vex": 1}


def test_only_its_owner_confesses_and_a_rival_cannot_fish(gm, ann, bo):
    refused = bo.act("secret.reveal", survivor="vex", expect=403)
    ann.act("secret.reveal", survivor="vex", expect=409)
    bite = hide_bite(ann)
    assert bo.act("secret.reveal", survivor="vex", expect=403) == refused
    assert bo.act("secret.reveal", action=bite, expect=403) == bo.act("secret.reveal", action="0", expect=403)
    ann.act("secret.reveal", action=bite)
    assert status(bo) == "infected"


def test_a_scribes_preview_of_a_death_reveals_nothing_but_the_death_does(gm, bo):
    brawl(gm)
    hide_bite(gm)
    kill = {"type": "survivor.kill", "survivor": "vex"}
    assert types(bo.post("actions", kill, 200, query={"preview": "true"})["events"]) == ["survivor.died"]
    assert types(bo.post("actions", kill)["events"]) == ["secret.revealed", "survivor.died"]


def test_a_slower_fever_rolls_less_often(gm):
    gm.act("rules.set", house_rules={"infection_every": 24})
    hide_bite(gm)
    gm.act("clock.advance", hours=49, dice={"infection:vex": [3, 3]})
    [record] = gm.all("infections")
    assert ([test["at"] for test in record["tests"]], record["next_test_at"]) == ([1440, 2880], 4320)


def test_dice_that_an_advance_did_not_need_name_nobody(gm, bo):
    hide_bite(gm)
    gm.act("clock.advance", minutes=5, dice={"infection:vex": [3], "decay:vex": [2]})
    assert bo.all("actions")[-1]["request"] == {"type": "clock.advance", "minutes": 5}


def test_the_live_clock_does_not_say_that_it_waits_for_a_hidden_roll(gm, bo):
    hide_bite(gm)
    gm.act("clock.advance", minutes=59)
    gm.send("PUT", f"{gm.c}/live-clock", {"enabled": True, "stop_at_rolls": True})
    assert [each.get(f"{gm.c}/live-clock")["status"] for each in (gm, bo)] == ["waiting_for_roll", "running"]
