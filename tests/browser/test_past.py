"""Changing the past through the pages: what the preview showed is stored, and can be taken back whole."""

import re

import pytest
from playwright.sync_api import expect

HOME = "/c/aerni/main"


@pytest.fixture(autouse=True)
def roster(club):
    club.act("survivor.add", name="Vex", player="Ann", weapons=["autogun"])
    club.act("survivor.add", name="Orla", player="Ben")


@pytest.fixture
def gm(owner):
    return owner("laptop")


@pytest.fixture
def what_if(club):
    return club.fork("maybe")


def infection_dice_shown(gm):
    line = gm.page.get_by_role("dialog").get_by_role("listitem").filter(has_text="Vex, infection:")
    return [int(face) for face in re.findall(r"\d", line.inner_text())]


def infection_dice(club):
    rolls = [roll for each in club.all("events", type="infection.tested") for roll in each["dice"]]
    return [roll["faces"][0] for roll in rolls], {roll["by"] for roll in rolls}


def preview_adoption(gm):
    gm.go("/c/aerni/maybe/compare")
    gm.tap("Make this what happened…")
    expect(gm.page.get_by_role("dialog")).to_be_visible()


def test_restoring_an_entry_brings_back_what_fell_out_with_it(gm, club):
    club.act("battle.start", battle="docks")
    mob = club.act("zombies.add", battle="docks", id="mob", stage="necrotic", count=8)["action"]
    club.act("zombies.destroy", zombies="mob", by="vex")
    club.act("battle.end", battle="docks")
    original = club.story()
    gm.go(f"{HOME}/log/{mob}")
    gm.tap("It never happened")
    gm.tap("Correct it, and leave out 1 action")
    gm.tap("Restore it")
    gm.sees("Comes back, now that it can happen")
    gm.tap("Correct it")
    gm.sees("It never happened")
    assert club.story() == original


def test_dice_and_a_reason_outlast_a_closed_dialog_a_stale_preview_and_a_lost_answer(gm, club, server):
    sheet = club.act("battle.report", survivors=["vex"])["action"]
    club.act("clock.advance", days=2)
    gm.go(f"{HOME}/log/{sheet}")
    gm.tap("One more bite", gm.row("Vex"))
    gm.tap("One more kill", gm.row("Vex"))
    gm.tap("See what changes")
    shown = infection_dice_shown(gm)
    gm.page.get_by_label("Reason").fill("Missed it.")
    gm.tap("Close")
    gm.tap("See what changes")
    assert infection_dice_shown(gm) == shown

    renamed = {"type": "battle.report", "name": "The docks", "survivors": ["vex"]}
    club.correct({"op": "replace", "action": sheet, "with": renamed})
    gm.tap("Correct it")
    gm.sees("Nothing was stored")
    assert infection_dice_shown(gm) == shown
    server.loses_replies = True
    gm.page.get_by_role("button", name="Correct it").click()
    gm.sees("The tracker did not answer", gm.dialog("Before you correct it"))
    server.loses_replies = False
    with gm.page.expect_navigation():
        gm.page.get_by_role("button", name="Correct it").click()
    assert infection_dice(club) == (shown, {"server"})
    assert [each["data"]["reason"] for each in club.all("events", type="timeline.rewound")] == [
        "",
        "Missed it.",
    ]


def test_an_adoption_stores_the_dice_that_it_showed_and_takes_in_no_play_unseen(gm, club, what_if):
    what_if.act("survivor.bite", survivor="vex")
    club.act("clock.advance", days=1)
    preview_adoption(gm)
    shown = infection_dice_shown(gm)
    what_if.act("note", text="The lights fail.")
    gm.tap("Adopt it")
    gm.sees("Nothing was stored")
    gm.sees("The lights fail.", gm.page.get_by_role("dialog"))
    gm.submit("Adopt it")
    assert infection_dice(club) == (shown, {"server"})


def test_an_adoption_takes_the_tables_dice_and_outlives_an_undo_on_main(gm, club, what_if):
    what_if.act("survivor.bite", survivor="vex")
    slip = club.act("survivor.bite", survivor="orla")["action"]
    club.correct({"op": "drop", "action": slip})
    club.act("clock.advance", hours=1)
    preview_adoption(gm)
    gm.tap("Roll our own dice")
    gm.roll("for Vex's infection", 3)
    gm.sees("Give our dice again")
    gm.tap("Close")
    gm.tap("Make this what happened…")
    gm.submit("Adopt it")
    assert infection_dice(club) == ([3], {"table"})
    assert [each["status"] for each in club.state()["survivors"].values()] == ["infected", "alive"]


def test_an_entry_that_both_stories_changed_is_named(gm, club):
    note = club.act("note", text="It rains.")["action"]

    def reworded(text):
        return [{"op": "replace", "action": note, "with": {"type": "note", "text": text}}]

    club.fork("maybe", changes=reworded("It snows."))
    club.correct(*reworded("It hails."))
    preview_adoption(gm)
    expect(gm.dialog("The two stories disagree")).to_contain_text(re.compile("It (rains|hails)"))


def test_a_nameless_game_put_in_before_a_nameless_battle_leaves_it_whole(gm, club):
    start = club.act("battle.start")["action"]
    club.act("survivor.bite", survivor="orla", battle="battle-1")
    club.act("battle.end", battle="battle-1")
    gm.go(f"{HOME}/sheet?when=before-{start}")
    gm.tap("One more kill", gm.row("Vex"))
    gm.tap("See what follows")
    gm.submit("Enter the game", gm.dialog("Before you enter it"))
    assert [(each["kills"], each["bites"]) for each in club.all("battles")] == [
        ({"vex": 1}, {}),
        ({}, {"orla": 1}),
    ]


def test_adopting_an_open_battle_leaves_a_later_sheet_whole(gm, club, what_if):
    what_if.act("battle.start", name="Imagined")
    club.act("battle.report", name="Real", survivors=[], rows=[{"survivor": "vex", "kills": 6}])
    preview_adoption(gm)
    gm.submit("Adopt it")
    battles = {each["name"]: (each["status"], each["kills"]) for each in club.all("battles")}
    assert battles == {"Real": ("ended", {"vex": 6}), "Imagined": ("open", {})}


def test_a_scribe_cannot_revive_her_dead_by_taking_back_the_end_of_a_battle(member, club, server):
    club.act("battle.start", battle="docks", scribes=["Ann"])
    ann = member("player", "Ann")
    ann.go(f"{HOME}/act/battle.end?battle=docks")
    # While its answer is lost, the end of the battle still has an Undo.
    server.loses_replies = True
    ann.tap("End battle")
    while not server.lost:
        ann.page.wait_for_timeout(50)
    club.act("battle.report", survivors=[], rows=[{"survivor": "vex", "fate": "dead"}])
    ann.page.get_by_role("button", name=re.compile("^Undo")).click()
    server.loses_replies = False
    ann.sees("Not recorded: Undo")
    assert club.state()["survivors"]["vex"]["status"] == "dead"
    assert club.all("corrections") == []


def test_an_edit_from_an_outdated_page_is_warned_of(gm, club):
    note = club.act("note", text="It rains.")["action"]
    gm.go(f"{HOME}/log/{note}")
    gm.page.get_by_label("Text").fill("It snows.")
    gm.tap("See what changes")
    gm.sees("Now: Note: It snows.")
    expect(gm.page.get_by_role("dialog").get_by_role("alert")).to_have_count(0)
    club.correct({"op": "replace", "action": note, "with": {"type": "note", "text": "It hails."}})
    gm.tap("Correct it")
    gm.sees("This entry has been corrected since you opened it")


def test_a_long_what_if_shows_that_it_has_begun_and_then_how_far_it_has_got(member, club):
    note, ann, held = club.act("note", text="Rain.")["action"], member("player", "Ann"), []
    progress = {"percent": None}
    ann.page.route("**/campaigns/*/branches", lambda route: held.append(route))
    ann.page.route("**/progress", lambda route: route.fulfill(json=progress))
    ann.go(f"{HOME}/log/{note}")
    ann.tap("It never happened")
    ann.sees("Working on it")
    progress["percent"] = 40
    ann.sees("Playing the story again… 40%")
    progress["percent"] = 99
    ann.sees("Finishing…")
    with ann.page.expect_navigation():
        held[0].continue_()
    ann.sees("Nobody's fate differs")
