"""Tokens, branches and actions follow a person through renames; and campaigns are renamed."""

import pytest


@pytest.fixture
def ann(club):
    club.act("survivor.add", name="Vex", player="Ann", profile={"w": 9})
    return club.as_("player", "Ann")


def wound(who, expect=201, survivor="vex"):
    return who.act("survivor.wound", survivor=survivor, expect=expect)


def drop(who, reply, expect=201):
    return who.correct({"op": "drop", "action": reply["events"][0]["action"]}, expect=expect)


def holders(club):
    return [token["name"] for token in club.all(f"{club.c}/tokens")]


def test_a_token_and_a_survivor_share_the_first_spelling(club, ann):
    carol = club.as_("player", "Carol")
    club.act("survivor.add", name="Orla", player="carol", profile={"w": 9})
    assert club.state()["survivors"]["orla"]["player"] == "Carol"
    wound(carol, survivor="orla")
    wound(club.as_("player", "ANN "))
    assert holders(club) == ["Ann", "Carol", "Ann"]
    reply = club.post("actions", {"type": "survivor.wound", "survivor": "vex"}, query={"as": "ann"})
    assert reply["events"][0]["actor"] == "Ann"


def test_a_token_from_the_release_finds_another_spelling_and_follows_it(club, ann, tracker):
    with tracker.db.write():
        tracker.db.execute("UPDATE tokens SET name = 'aNN', since = 0")
    wound(ann)
    club.act("player.rename", player="Ann", to="Annie")
    wound(ann)


def test_a_token_follows_the_renames_that_stand(club, ann):
    club.act("player.rename", player="Ann", to="Annie")
    second = club.act("player.rename", player="Annie", to="Nan")
    assert wound(ann)["events"][0]["actor"] == "Nan"
    drop(club, second)
    assert wound(ann)["events"][0]["actor"] == "Annie"
    club.fork("other").act("player.rename", player="Annie", to="Zed")
    assert holders(club) == ["Annie"]


def test_two_players_can_swap_names(club, ann):
    bob = club.as_("player", "Bob")
    for old, new in (("Ann", "X"), ("Bob", "Ann"), ("X", "Bob")):
        club.act("player.rename", player=old, to=new)
    assert holders(club) == ["Bob", "Ann"]
    wound(ann)
    wound(bob, 403)


def test_a_newcomer_with_an_old_name_gains_nothing_even_after_a_redo(club, ann):
    note = club.act("note", text="Early.")
    club.act("battle.start", battle="docks", scribes=["Ann"])
    ann.fork("hers")
    old = club.fork("old")
    hers = wound(ann)
    club.act("player.rename", player="Ann", to="Annie")
    newcomer = club.as_("player", "Ann")
    newcomer.fork("new")
    drop(club, note)

    assert holders(club) == ["Annie", "Ann"]
    wound(newcomer, 403)
    wound(newcomer.on("old"), 403)
    wound(ann.on(old.branch))
    for who, own, others in ((ann, "hers", "new"), (newcomer, "new", "hers")):
        who.on(own).act("survivor.kill", survivor="vex", force=True)
        who.on(others).act("note", text="Mine?", force=True, expect=403)
    drop(newcomer, hers, 403)
    drop(ann, hers)


def test_an_archive_keeps_who_owns_each_branch_and_its_copy_is_marked(club, ann):
    ann.fork("hers")
    club.act("player.rename", player="Ann", to="Annie")
    club.as_("player", "Ann").fork("new")
    club.post("/archives", query={"id": "copy"}, data=club.send("GET", f"{club.c}/archive").data)
    for campaign in ("aerni", "copy"):
        assert [each["owner"] for each in club.all(f"/campaigns/{campaign}/branches")] == [
            None,
            "Annie",
            "Ann",
        ]
    assert [each["imported_at"] for each in club.all("/campaigns")] == [None, "2026-03-01T19:42:10Z"]


def test_luck_follows_a_merge(club, ann):
    club.act("survivor.add", name="Orla", player="Bob")
    for survivor in ("vex", "orla"):
        club.act("roll", expression="2D6", label="Luck", survivor=survivor)
    club.act("player.rename", player="Ann", to="Bob")
    assert {name: row["total"]["dice"] for name, row in club.get("luck")["players"].items()} == {"Bob": 4}
    wound(ann, survivor="orla")


def test_someone_who_only_has_a_token_can_be_renamed_but_a_slip_is_refused(club):
    club.as_("player", "Dan")
    club.act("player.rename", player="dan", to="Daniel")
    assert holders(club) == ["Daniel"]
    assert list(club.act("player.rename", player="Dan", to="D", expect=422)["errors"]) == ["player"]
    club.as_("player", "Eve")
    club.act("player.rename", player="Eve", to="DANIEL")
    assert holders(club) == ["Daniel", "Daniel"]


def test_a_player_who_has_left_only_reads_until_that_is_undone(club, ann):
    before = club.story()
    left = club.act("player.leave", player="Ann")
    assert "has left" in ann.act("note", text="Hello", expect=403)["detail"]
    assert ann.state()["survivors"]["vex"]["status"] == "retired"
    drop(club, left)
    assert club.story() == before
    wound(ann)


def test_removing_someone_revokes_all_their_tokens_and_nobody_elses(club, ann):
    laptop, bob = club.as_("player", "Nan"), club.as_("player", "Bob")
    club.act("player.rename", player="Nan", to="Ann")
    path = f"{club.c}/tokens/{club.all(f'{club.c}/tokens')[0]['id']}"
    assert [club.send("DELETE", path, query={"everywhere": "true"}).status_code for _ in "12"] == [204, 404]
    assert [who.send("GET", "state").status_code for who in (ann, laptop, bob)] == [401, 401, 200]


def test_a_campaign_is_renamed_everywhere(club):
    gm = club.as_("gm")
    assert gm.send("PATCH", club.c, {"name": "Year two"}).json["name"] == "Year two"
    assert gm.send("PATCH", club.c, {"name": " "}).status_code == 422
    assert club.get(club.c)["name"] == "Year two"
    assert "Year two" in club.send("GET", "chronicle").text


def test_a_proposal_stays_with_its_author_and_follows_their_name_and_party(club, ann):
    club.act("survivor.update", survivor="vex", party="Sump")
    recruit = {"type": "survivor.add", "name": "Kell", "player": "Ann", "party": "Sump"}
    path = f"proposals/{ann.post('proposals', {'actions': [recruit]})['id']}"
    club.act("player.rename", player="Ann", to="Annie")
    club.act("party.rename", party="Sump", to="Deep")
    newcomer = club.as_("player", "Ann")
    assert newcomer.all("proposals") == []
    assert newcomer.send("DELETE", path).status_code == 404
    assert ann.get(path)["by"] == "Annie"
    club.post(f"{path}/approve", {})
    kell = club.state()["survivors"]["kell"]
    assert (kell["player"], kell["party"], club.all("actions")[-1]["actor"]) == ("Annie", "Deep", "Annie")
