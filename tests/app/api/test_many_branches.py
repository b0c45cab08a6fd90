"""A player's share of branches, and more forks and inserts than anyone needs."""

import pytest
from msgspec.structs import replace

from app.jobs.snapshots import Snapshots
from app.services import branches
from events.log.branches import add_branch
from events.log.branches import branches as rows
from rules.past.changes import Insert, insert_ids

NOTE = {"type": "note", "text": "Quiet."}


def test_a_players_branches_are_counted_even_when_deleted_or_renamed(club, monkeypatch):
    monkeypatch.setattr(branches, "MAX_BRANCHES_EACH", 2)
    dee, eli = club.as_("player", "Dee"), club.as_("player", "Eli")
    dee.fork("one").send("DELETE", "")
    two = dee.fork("two")
    club.act("player.rename", player="Dee", to="Deirdre")
    for more in ({}, {"changes": [{"op": "insert", "with": NOTE}]}):
        refused = dee.post(f"{club.c}/branches", more, 409)
        assert refused["code"] == "too_many" and "2 what-ifs" in refused["detail"]
    two.post("actions", NOTE)
    eli.fork("theirs")
    for id in "abc":
        club.fork(id)


def test_a_player_whose_branches_are_full_still_plays_on_main(club, monkeypatch):
    monkeypatch.setattr(branches, "MAX_EVENTS_EACH", 5)
    club.post("batches", {"actions": [NOTE] * 9})
    dee = club.as_("player", "Dee")
    one, two = dee.fork("one"), dee.fork("two")
    three = two.fork("three")
    one.post("batches", {"actions": [NOTE] * 4})
    one.send("DELETE", "")
    last = two.post("actions", NOTE)["action"]
    for refused in (
        two.post("actions", NOTE, 409),
        two.correct({"op": "drop", "action": last}, expect=409),
        three.post("adopt", {}, 409),
        dee.post(f"{club.c}/branches", {}, 409),
    ):
        assert "5 events" in refused["detail"]
    dee.correct({"op": "drop", "action": dee.post("actions", NOTE)["action"]})
    assert two.send("DELETE", "").status_code == 204


def test_a_deleted_branch_loses_its_snapshots_and_gets_no_more(club, tracker):
    gone = club.fork("gone")
    gone.post("batches", {"actions": [NOTE] * 1000})
    kept, [row] = gone.fork("kept"), rows(tracker.db, "id = 'gone'")
    story = kept.state()

    def snapshots():
        return tracker.db.rows("SELECT seq FROM snapshots WHERE branch = ?", (row.key,))

    assert snapshots()
    gone.send("DELETE", "")
    assert not snapshots()
    list(Snapshots(tracker).run())
    assert not snapshots()
    tracker.states.forget()
    assert kept.state() == story


def test_two_thousand_nested_forks_are_listed_and_compared(club, tracker):
    [branch] = rows(tracker.db)
    with tracker.db.write():
        for number in range(1, 2001):
            branch = add_branch(
                tracker.db, replace(branch, id=f"f{number}", parent=branch.key, forked_at=1, base=1)
            )
    club.on("f2000").post("actions", NOTE)
    headers = {"Authorization": f"Bearer {club.token}"}

    def page(path):
        response = club.client.get(f"/c/aerni/f2000/{path}", headers=headers)
        assert response.status_code == 200
        return response.text

    first, last = page("branches"), page(f"branches?after={branch.key - 50}")
    assert 'id="branch-f50"' in first and 'id="branch-f51"' not in first and "Later what-ifs" in first
    assert "from f1999" in last and "Later what-ifs" not in last
    page("compare?with=main")


@pytest.mark.parametrize("size", [200, 800])
def test_identical_inserts_take_one_hash_each(size):
    tried = []
    ids = insert_ids([Insert(NOTE)] * size, tried.append)
    assert len(set(ids.values())) == len(tried) == size


def test_identical_inserts_pass_over_ids_that_exist():
    first = list(insert_ids([Insert(NOTE)] * 4, lambda _: False).values())
    assert list(insert_ids([Insert(NOTE)] * 2, first[::2].__contains__).values()) == first[1::2]
