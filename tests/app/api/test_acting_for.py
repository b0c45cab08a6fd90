"""A GM's token with `as`. Every route is tried with it in test_roles.py."""

import pytest

NOTE = {"type": "note", "text": "Hello"}


@pytest.fixture
def bot(club):
    club.act("survivor.add", name="Vex", player="Ann", profile={"w": 3})
    club.act("survivor.add", name="Orla", player="Bob", profile={"w": 3})
    return club.as_("gm", "Bot")


def test_it_gives_the_players_rights_and_records_their_name(bot):
    def wound(survivor, expect, **more):
        request = {"type": "survivor.wound", "survivor": survivor, **more}
        return bot.post("actions", request, expect, query={"as": "Ann"})

    assert {event["actor"] for event in wound("vex", 201)["events"]} == {"Ann"}
    wound("orla", 403)
    wound("vex", 403, force=True)
    assert "acting for Ann" in bot.get(f"{bot.c}/tokens", 403, **{"as": "Ann"})["detail"]


def test_a_branch_made_for_a_player_is_theirs(bot):
    bot.post(f"{bot.c}/branches", {"id": "hers"}, query={"as": "Ann"})
    bot.as_("player", "Ann").on("hers").act("clock.advance", hours=1)
    bot.as_("player", "Bob").on("hers").act("clock.advance", hours=1, expect=403)


def test_idempotency_keys_are_kept_apart(bot):
    def send(query):
        return bot.send("POST", "actions", NOTE, {"Idempotency-Key": "1"}, query)

    everyone = [{"as": "Ann"}, {"as": "Bob"}, None]
    first = [send(query).json for query in everyone]
    assert [reply["events"][0]["actor"] for reply in first] == ["Ann", "Bob", "Bot"]
    assert [send(query).json for query in everyone] == first


@pytest.mark.parametrize("given", ["", " ", "x" * 121, ["Ann", "Bob"]])
def test_a_bad_name_is_refused_rather_than_leaving_a_gms_rights(bot, given):
    assert list(bot.post("actions", NOTE, 422, query={"as": given})["errors"]) == ["as"]


def test_it_is_documented_on_a_campaigns_routes_and_refused_elsewhere(bot, spec):
    for path, item in spec["paths"].items():
        for operation in (each for key, each in item.items() if key != "parameters"):
            named = [each["name"] for each in operation.get("parameters", ())]
            assert ("as" in named) == ("{campaign}" in path), path
    assert list(bot.get("/campaigns", 422, **{"as": "Ann"})["errors"]) == ["as"]
