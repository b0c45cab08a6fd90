"""Plans over the API: who sees what, proposals, and changes to the past."""

import pytest

from tests.support.past import drop, insert, preview_adoption, replace, requests, restore

CRANE = {
    "name": "The crane",
    "location": "docks",
    "parties": ["Dockers"],
    "objectives": [{"id": "cab", "text": "Hold the cab", "points": 2}],
}
WON = {"battle": "the-crane", "objectives": {"cab": "Dockers"}, "claimed_by": "Dockers"}


@pytest.fixture
def planned(club):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    club.act("location.add", id="docks", name="The docks")
    return club.act("battle.plan", **CRANE, gm_notes="A trap.")["action"]


def test_plans_are_listed_by_their_real_times(club, planned):
    club.act("battle.plan", name="London", scheduled_for="2026-03-05T19:00:00Z")
    club.act("battle.plan", name="Sydney", scheduled_for="2026-03-06T01:00:00+11:00")
    assert [each["id"] for each in club.all("plans", limit=2)] == ["sydney", "london", "the-crane"]
    club.act("battle.start", battle="london")
    assert [each["id"] for each in club.all("plans")] == ["sydney", "the-crane"]


@pytest.mark.parametrize(
    "stamp",
    [
        "2026-03-05",
        "2026-03-05T19:00",
        "2026-02-30T19:00Z",
        "2026-03-05T19:00+25:00",
        "0001-01-01T00:00+14:00",
    ],
)
def test_a_time_must_be_real_and_have_a_zone(club, stamp):
    assert list(club.act("battle.plan", 422, name="A", scheduled_for=stamp)["errors"]) == ["scheduled_for"]


def test_only_a_gm_plans_and_reads_the_notes(club, planned):
    ann = club.as_("player", "Ann")
    assert club.all("plans")[0]["gm_notes"] == "A trap."
    assert ann.all("plans")[0]["name"] == "The crane"
    assert "trap" not in str([ann.all(path) for path in ("plans", "events", "actions")])
    ann.act("battle.cancel", 403, battle="the-crane")


def test_a_proposed_report_takes_up_the_plan_but_a_claim_is_never_trusted(club, planned):
    club.act("rules.set", house_rules={"trust_players": True})
    asked = club.as_("player", "Ann").post("proposals", {"actions": [{"type": "battle.report", **WON}]})
    assert asked["status"] == "pending"
    club.post(f"proposals/{asked['id']}/approve", {})
    record = club.get("battles/the-crane")
    assert (record["name"], record["location"]) == ("The crane", "docks")
    assert (record["objectives"], record["points"], club.all("plans")) == (
        {"cab": "Dockers"},
        {"Dockers": 2},
        [],
    )


def test_a_game_outlasts_its_plan_and_follows_its_correction(club, planned):
    club.act("battle.report", **WON)
    story = club.story()
    club.correct(drop(planned))
    record = club.get("battles/the-crane")
    assert (record["survivors"], record["points"], record["location"]) == (["vex"], {}, None)
    club.correct(restore(planned))
    assert club.story() == story
    dearer = CRANE | {"name": "The gantry", "objectives": [{"id": "cab", "text": "Hold it", "points": 5}]}
    club.correct(replace(planned, "battle.plan", **dearer))
    record = club.get("battles/the-crane")
    assert (record["name"], record["points"]) == ("The gantry", {"Dockers": 5})


def test_a_game_stays_the_game_that_was_played(club):
    planned = club.act("battle.plan", name="Raid", mode="kill-team")["action"]
    club.act("battle.start", battle="raid")
    club.correct(drop(planned))
    assert club.get("battles/raid")["mode"] == "kill-team"


def test_a_game_put_into_the_past_leaves_a_later_plan_its_id(club, planned):
    club.correct(insert(planned, "battle.report", name="The crane"))
    assert ([each["id"] for each in club.all("battles")], club.all("plans")[0]["id"]) == (
        ["the-crane-2"],
        "the-crane",
    )


def test_an_adopted_game_keeps_to_its_own_plan(club, planned):
    branch = club.fork("what-if")
    club.act("battle.plan", name="The lock", briefing="Main's.")
    club.act("battle.plan", battle="the-crane", name="The crane", briefing="Changed since.")
    branch.act("battle.plan", name="The lock", briefing="The branch's.")
    branch.act("battle.plan", battle="the-lock", parties=["Dockers"])
    branch.act("battle.report", battle="the-lock")
    branch.act("battle.report", name="The crane", **WON)
    branch.post("adopt", preview_adoption(branch, on_conflict="skip")[1])
    assert [each["battle"] for each in requests(club) if each["type"] == "battle.report"] == [
        "the-lock-2",
        "the-crane",
    ]
    assert [(each["id"], each["briefing"], each["parties"]) for each in club.all("plans")] == [
        ("the-lock", "Main's.", [])
    ]
