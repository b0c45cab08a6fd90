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
