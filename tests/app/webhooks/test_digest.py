from datetime import timedelta

import pytest

from app.webhooks.discord_text import length
from tests.support.past import drop, replace

SHEET = {
    "name": "The docks",
    "result": "victory",
    "report": "## The crane\nSee https://a.example/club_night, @everyone.",
    "rows": [
        {"survivor": "vex", "kills": 1, "bites": 1},
        {"survivor": "orla", "kills": 3, "fate": "dead"},
        {"survivor": "kit", "fate": "out_of_action"},
    ],
}


@pytest.fixture
def club(laptop, receiver):
    for name, player in (("Vex", "Ann"), ("Orla", "Ann"), ("Kit", "Bo")):
        laptop.club.act("survivor.add", name=name, player=player)
    laptop.hook(receiver.url, "discord", digest=True)
    return laptop.club


@pytest.fixture
def heard(laptop, receiver):
    """The messages since it was last called."""

    def heard():
        receiver.received.clear()
        laptop.tick(seconds=1)
        return [each.json for each in receiver.received]

    return heard


def lines(messages):
    return [line for each in messages for line in each["content"].splitlines()]


def fields(card):
    return {each["name"]: each["value"] for each in card["fields"]}


def test_a_battle_is_one_post(club, heard):
    club.act("battle.report", **SHEET)
    [post] = heard()
    [card] = post["embeds"]
    assert post["content"].startswith("The docks ends: victory.")
    assert (post["allowed_mentions"], "flags" in post) == ({"parse": []}, False)
    assert card["title"] == "The docks"
    assert card["description"] == "**The crane**\nSee <https://a.example/club_night>, @\u200beveryone."
    assert fields(card) == {
        "Who fought": "Ann: Vex and Orla\nBo: Kit",
        "Kills": "Orla 3, Vex 1",
        "Bitten": "Vex",
        "Fell": "Dead: Orla\nOut of action: Kit",
    }


def test_a_planned_game_is_told_as_it_is_set_moved_called_off_and_played(club, heard):
    club.act("location.add", id="docks", name="The Docks")
    club.act("survivor.update", survivor="vex", party="Rats")
    objectives = [{"id": "cab", "text": "Hold the cab"}]
    club.act("battle.plan", name="Crane", scheduled_for="2030-01-01T01:00:00+01:00", objectives=objectives)
    club.act("battle.plan", battle="crane", briefing="Bring rope.", gm_notes="An ambush.")
    club.act("battle.plan", battle="crane", location="docks", scheduled_for="2030-01-02T00:00:00Z")
    club.act("battle.plan", name="Pier_2")
    club.act("battle.cancel", battle="pier-2")
    assert lines(heard()) == [
        "Crane is planned for <t:1893456000:F> (<t:1893456000:R>).",
        "Crane has moved. It is now planned at The Docks for <t:1893542400:F> (<t:1893542400:R>).",
        "Pier\\_2 is planned, with no date yet.",
        "Pier\\_2 is called off.",
    ]
    club.act("battle.report", battle="crane", objectives={"cab": "Rats"}, claimed_by="Rats", **SHEET)
    [post] = heard()
    shown = fields(post["embeds"][0])
    assert (shown["Place"], shown["Objectives"]) == ("The Docks, now held by Rats", "Rats: Hold the cab")


@pytest.mark.parametrize("sent", [{"digest": True}, {}, {"types": ["battle.written_up"]}])
def test_a_write_up_brings_its_text_in_every_mode(laptop, receiver, heard, sent):
    club = laptop.club
    club.act("survivor.add", name="Vex")
    club.act("battle.report", battle="b", name="St. Ives", result="victory", rows=[{"survivor": "vex"}])
    laptop.hook(receiver.url, "discord", **sent)
    club.as_("player", "Ann").act("battle.write_up", battle="b", text="We *ran*, <@1>.")
    [post] = heard()
    assert post["content"] == "Ann writes up St. Ives."
    assert post["embeds"] == [{"title": "St. Ives", "description": "We *ran*, \\<@1\\>."}]


def test_a_game_in_play_says_nothing_until_it_ends_not_even_of_an_undo(club, heard):
    club.act("battle.start", name="Alley", survivors=["vex", "kit"])
    club.correct(drop(club.act("survivor.bite", survivor="kit")["action"]))
    club.act("survivor.bite", survivor="vex")
    assert heard() == []
    club.act("battle.end", battle="alley")
    [post] = heard()
    assert fields(post["embeds"][0])["Bitten"] == "Vex"


def test_between_battles_only_fates_are_told_and_no_secret(club, heard):
    club.act("note", text="Quiet.")
    club.act("survivor.bite", survivor="vex")
    club.act("survivor.bite", survivor="kit", secret=True)
    club.act("clock.advance", hours=1, dice={"infection:vex": [1], "infection:kit": [4]})
    assert lines(heard()) == ["Vex is bitten.", "Vex has turned."]
    club.act("secret.reveal", survivor="kit")
    assert lines(heard())[0].startswith("The secret is out: Kit was bitten")


def test_a_secret_bite_is_not_in_its_battles_post(club, heard):
    club.act("battle.report", **SHEET | {"rows": [{"survivor": "vex", "bites": 1, "secret": True}]})
    [post] = heard()
    assert list(fields(post["embeds"][0])) == ["Who fought"]


def test_the_largest_battle_keeps_within_discords_limits(club, heard):
    ids = [f"s{number}" for number in range(30)]
    added = [{"type": "survivor.add", "id": id, "name": id + "_" * 100} for id in ids]
    club.post("batches", {"actions": added})
    rows = [{"survivor": id, "kills": 1, "bites": 1, "fate": "dead"} for id in ids]
    club.act("battle.report", name="🧟_" * 60, result="victory", report="🧟_ " * 3000, rows=rows)
    [post] = heard()
    [card] = post["embeds"]
    assert length(post["content"]) <= 2000
    assert length(card["title"]) <= 256
    assert 1000 < length(card["description"]) <= 4096
    assert max(map(length, fields(card).values())) <= 1024
    assert (
        length("".join([card["title"], card["description"], *fields(card), *fields(card).values()])) <= 6000
    )


def test_a_report_that_a_filter_refuses_leaves_the_result(club, heard, receiver):
    receiver.refuses = b"crane"
    club.act("battle.report", **SHEET)
    [refused, kept] = heard()
    assert (kept["content"], "embeds" in kept) == (refused["content"], False)


def test_a_correction_is_one_short_line_and_no_battle_is_posted_again(club, heard):
    early = club.act("note", text="Early.")["action"]
    battle = club.act("battle.report", **SHEET)["action"]
    heard()
    club.correct(drop(early))
    assert lines(heard()) == ["The past is corrected."]
    club.correct(replace(battle, "battle.report", **SHEET | {"result": "defeat"}))
    [line] = lines(heard())
    assert "Now: The docks ends: defeat." in line
    club.correct(drop(battle), reason="Wrong night. " * 30)
    [line] = lines(heard())
    assert ("Orla is now alive, not dead." in line, len(line) < 400) == (True, True)


def test_waiting_proposals_are_counted_once_and_stay_private(club, heard, laptop, receiver):
    ann, asked = club.as_("player", "Ann"), {"actions": [{"type": "survivor.bite", "survivor": "vex"}]}
    ann.post("proposals", asked)
    receiver.answer(500)
    heard()
    laptop.now += timedelta(seconds=5)
    assert lines(heard()) == ["1 proposal is waiting for a GM."]
    assert heard() == []
    ann.post("proposals", asked)
    assert lines(heard()) == ["2 proposals are waiting for a GM."]


def test_a_hook_is_a_digest_only_when_asked_and_only_for_discord(laptop, receiver):
    for more in ({"format": "cloudevents"}, {"format": "discord", "types": ["note.added"]}):
        assert "digest" in laptop.hook(receiver.url, digest=True, expect=422, **more)["errors"]
    hook, club = laptop.hook(receiver.url, "discord", types=["note.added"]), laptop.club
    changed = club.send("PATCH", f"{club.c}/webhooks/{hook['id']}", {"digest": True}).json
    assert (hook["digest"], changed["digest"], changed["types"]) == (False, True, None)


def test_awards_and_the_end_of_a_season_are_news(club, heard):
    club.act("season.end", name="Winter", awards=[{"title": "Best Painted", "player": "Bo", "points": 2}])

    assert lines(heard()) == [
        "The award “Best Painted” goes to Bo, with 2 points.",
        "Season 1, Winter, ends, and season 2 begins.",
    ]
