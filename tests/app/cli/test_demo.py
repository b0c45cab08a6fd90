from datetime import UTC, datetime, timedelta

import pytest

from app import demo
from tests.support.club import Club
from tests.support.processes import infestation


def test_the_demo_tells_its_story_and_the_same_one_each_time(app, db):
    infestation("demo", "--db", db)
    assert "demo-2" in infestation("demo", "--db", db)
    infestation("verify", "--db", db)
    club, again = (Club(app.test_client(), campaign=id) for id in ("demo", "demo-2"))

    events = club.all("events")
    assert [each["text"] for each in events] == [each["text"] for each in again.all("events")]
    assert {each["type"] for each in events} >= {
        "survivor.recovered",
        "survivor.turned",
        "weapon.ran_out",
        "weapon.resupplied",
        "zombies.decayed",
        "timeline.rewound",
    }
    assert len(club.all("battles")) == 5
    [waiting] = club.all("proposals")
    assert (waiting["status"], waiting["problem"], waiting["warnings"]) == ("pending", None, [])
    assert club.state()["clock"] > 14 * 1440


def test_the_demo_leaves_something_to_see_and_do_between_games(app, tracker):
    tracker.clock = lambda: datetime(2041, 12, 30, 23, 30, tzinfo=UTC)
    club = Club(app.test_client(), campaign=demo.add_demo(tracker).id)

    state = club.state()
    assert state["survivors"]["dray"]["marks"]
    assert any(each["items"] for each in state["survivors"].values())
    assert {each["survivor"] for each in club.all("owed")} == {"kell"}
    holders = {each.get("held_by") for each in club.all("locations")}
    assert holders == {"Dockers", "Ninth Platoon", "Chapel Watch", None}
    [plan] = club.all("plans")
    assert (
        timedelta(days=1)
        < datetime.fromisoformat(plan["scheduled_for"]) - tracker.clock()
        < timedelta(days=8)
    )
    assert state["zombies"]["vex"]["location"] == plan["location"]
    assert [(each["status"], len(each["awards"])) for each in club.all("seasons")] == [
        ("ended", 3),
        ("open", 0),
    ]


@pytest.mark.parametrize("seed", [demo.SEED, 1, 2])
def test_the_fates_in_the_demo_do_not_hang_on_the_seed(app, tracker, monkeypatch, seed):
    monkeypatch.setattr(demo, "SEED", seed)
    club = Club(app.test_client(), campaign=demo.add_demo(tracker).id)

    fates = {
        id: each["status"] for id, each in club.state()["survivors"].items() if each["status"] != "alive"
    }
    assert fates == {"vex": "turned", "pim": "dead", "kell": "infected"}
    for branch in ("field-surgery", "lucky-vex"):
        assert club.on(branch).state()["survivors"]["vex"]["status"] == "alive"
