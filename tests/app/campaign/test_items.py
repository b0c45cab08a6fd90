"""Items over the API: who may, what a secret shows, and the server's dice."""

import pytest

ITEMS = {
    "medkit": {"name": "Medkit", "use": [{"treat": 1}, {"heal": 1}]},
    "stimm": {"name": "Stimm", "use": [{"heal": "D3"}]},
    "mercy": {"name": "Mercy", "use": [{"die": True}]},
}


def recruit(club):
    club.act("rules.set", house_rules={"items": ITEMS})
    for id, player, party in (
        ("vex", "Ann", "Dockers"),
        ("kell", "Bo", "Dockers"),
        ("orla", "Cy", "Wardens"),
    ):
        details = {"player": player, "party": party, "profile": {"w": 3}}
        club.act("survivor.add", id=id, name=id.capitalize(), items=dict.fromkeys(ITEMS, 1), **details)
    return club


@pytest.fixture
def ann(club):
    return recruit(club).as_("player", "Ann")


def test_a_player_adds_anything_but_the_house_rules_items(club, ann):
    ann.act("item.add", survivor="vex", item="Lab key")
    ann.act("item.add", 403, survivor="kell", item="Lab key")
    assert "a GM or a scribe" in ann.act("item.add", 403, survivor="vex", item=" MEDKIT")["detail"]
    club.act("battle.start", battle="docks", scribes=["Ann"])
    ann.act("item.add", survivor="kell", item="medkit")


def test_trust_does_not_hand_out_the_house_rules_items(club, ann):
    club.act("rules.set", house_rules={"trust_players": True})
    for item, status in (("Rope", "approved"), ("medkit", "pending")):
        action = {"type": "survivor.add", "name": item, "player": "Ann", "items": {item: 1}}
        assert ann.post("proposals", {"actions": [action]})["status"] == status


def test_a_player_helps_their_own_party_and_a_scribe_anyone(club, ann):
    assert "another party" in ann.act("item.use", 403, survivor="vex", item="medkit", on="orla")["detail"]
    assert "harm's way" in ann.act("item.use", 403, survivor="vex", item="mercy", on="kell")["detail"]
    ann.act("item.use", 403, survivor="kell", item="medkit")
    ann.act("item.give", 403, survivor="kell", item="medkit", to="vex")
    ann.act("item.use", survivor="vex", item="medkit", on="kell")
    club.act("battle.start", battle="docks", scribes=["Ann"])
    ann.act("item.use", survivor="kell", item="medkit", on="orla")


def test_a_medkit_treats_a_secret_infection_and_shows_an_outsider_nothing(club):
    seen = []
    for campaign, bitten in ((club, "kell"), (club.new_campaign("twin"), "orla")):
        ann = recruit(campaign).as_("player", "Ann")
        campaign.act("survivor.bite", survivor=bitten, secret=True)
        reply = ann.act("item.use", survivor="vex", item="medkit", on="kell")
        events = [(each["seq"], each["type"], each["text"]) for each in reply["events"]]
        seen.append((events, reply.get("warnings"), ann.head, ann.state()["survivors"]))
    assert seen[0] == seen[1]
    assert club.get("survivors/kell")["infection"]["treatment"] == 1


def test_a_player_cannot_take_back_an_item_whose_die_the_server_rolled(club, ann):
    club.act("survivor.wound", survivor="vex")
    used = ann.act("item.use", survivor="vex", item="stimm")["action"]
    for query in ({}, {"preview": "true"}):
        refusal = ann.post("corrections", {"changes": [{"op": "drop", "action": used}]}, 403, query=query)
        assert "server rolled" in refusal["detail"]
    assert club.get("survivors/vex")["wounds"] == 3


def test_a_use_is_skipped_once_the_item_was_never_found(club):
    recruit(club).act("item.remove", survivor="vex", item="medkit")
    club.act("survivor.wound", survivor="vex")
    found = club.act("item.add", survivor="vex", item="medkit")["action"]
    club.act("item.use", survivor="vex", item="medkit")
    reply = club.correct({"op": "drop", "action": found}, on_conflict="skip")
    assert (len(reply["skipped"]), club.get("survivors/vex")["wounds"]) == (1, 2)
