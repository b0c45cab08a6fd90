"""Write-ups, and a survivor's picture, over the API and on the pages."""

import pytest

from rules.action import ACTIONS
from tests.support.pages import html_of, members_browser, text_of
from tests.support.photos import GONE, upload

HOME = "/c/aerni/main"


@pytest.fixture
def ann(club):
    club.act("survivor.add", name="Vex", player="Ann")
    club.act("battle.start", battle="docks", name="The docks", survivors=["vex"])
    return club.as_("player", "Ann")


def write(who, text, expect=201, **more):
    return who.act("battle.write_up", expect, **{"battle": "docks", "text": text} | more).get("action")


def written(club):
    return [(each["author"], each["text"]) for each in club.get("battles/docks")["write_ups"]]


def test_any_player_writes_up_an_open_a_paused_or_a_finished_battle(club, ann):
    bo = club.as_("player", "Bo")
    write(ann, "Open")
    club.act("battle.pause", battle="docks")
    write(bo, "Paused")
    club.act("battle.resume", battle="docks")
    club.act("battle.end", battle="docks")
    write(bo, "Over")

    assert written(club) == [("Ann", "Open"), ("Bo", "Paused"), ("Bo", "Over")]
    write(club.as_("viewer"), "No", 403)
    write(ann, "Nowhere", 422, battle="mill")
    write(ann, " ", 422)
    write(ann, "x" * 10_001, 422)


def test_only_its_author_or_a_gm_mends_or_withdraws_one_however_late(club, ann):
    bo = club.as_("player", "Bo")
    slip = club.act("note", text="A slip")["action"]
    club.act("battle.end", battle="docks")
    first, second = write(ann, "Frist"), write(bo, "Rude")
    club.act("clock.advance", days=9)
    club.act("player.rename", player="Ann", to="Anna")
    club.correct({"op": "drop", "action": slip})

    write(bo, "Mine now", 403, write_up=first)
    bo.act("write_up.withdraw", 403, battle="docks", write_up=first)
    write(ann, "Not a write-up", 422, write_up=slip)
    write(ann, "First", write_up=first)
    club.act("write_up.withdraw", battle="docks", write_up=second)
    assert written(club) == [("Anna", "First")]

    write(bo, "Back again", 422, write_up=second)
    ann.act("write_up.withdraw", battle="docks", write_up=first)
    assert written(club) == []


def test_a_write_up_is_on_its_battles_page_and_in_its_chronicle(app, club, ann):
    picture, browser = upload(ann)["id"], members_browser(app, club)
    id = write(ann, "A draft")
    assert "A draft" in text_of(browser, f"{HOME}/battles/docks")
    club.act("battle.end", battle="docks", report="## The crane")
    club.act("clock.advance", days=1)
    gone = upload(ann)["id"]
    write(ann, "# Ours\n<b>x</b>", write_up=id, pictures=[picture, gone])
    ann.send("DELETE", f"{club.c}/pictures/{gone}")

    page = html_of(browser, f"{HOME}/battles/docks")
    assert all(each in page for each in ("<h3>The crane</h3>", "<h3>Ours</h3>", "&lt;b&gt;x", "Withdraw"))
    assert (f"{picture}?thumbnail=true" in page, gone in page) == (True, False)
    assert "Withdraw" not in html_of(members_browser(app, club, name="Bo"), f"{HOME}/battles/docks")
    assert picture in html_of(browser, f"{HOME}/battles") and picture in html_of(
        browser, f"{HOME}/battles/docks/write-up?write_up={id}"
    )
    for path, level in (("chronicle", 3), ("battles/docks/chronicle", 2)):
        text, html = (club.send("GET", path, query={"format": each}).text for each in ("markdown", "html"))
        assert f"\n{'#' * level} As Ann tells it\n\n#{'#' * level} Ours\n\n&lt;b&gt;x" in text
        assert (html.count("data:image/webp"), f"<h{level + 1}>Ours" in html) == (1, True)
        assert "A draft" not in text + html
    for path in ("", "/replay", "/replay?battle=docks", "/log", "/survivors/vex"):
        html_of(browser, HOME + path)


def test_a_deleted_picture_leaves_a_public_chronicle_at_once(club, ann):
    picture, link = upload(ann)["id"], club.post(f"{club.c}/links", {})["url"]
    write(ann, "Look", pictures=[picture])
    assert "data:image/webp" in club.client.get(link).text

    ann.send("DELETE", f"{club.c}/pictures/{picture}")
    upload(ann)

    assert "data:image/webp" not in club.client.get(link).text


def test_a_player_gives_their_own_survivor_a_picture_which_pages_can_do_without(app, club, ann):
    picture, browser = upload(ann)["id"], members_browser(app, club)
    club.as_("player", "Bo").act("survivor.update", 403, survivor="vex", picture=picture)
    told = ann.act("survivor.update", survivor="vex", picture=picture)["events"][0]["text"]

    assert (told, club.get("survivors/vex")["picture"]) == ("Vex has a new picture.", picture)
    pages = (f"{HOME}/survivors/vex", f"{HOME}/battles/docks")
    assert all(f"{picture}?thumbnail" in html_of(browser, each) for each in pages)
    ann.send("DELETE", f"{club.c}/pictures/{picture}")
    assert not any(f"{picture}?thumbnail" in html_of(browser, each) for each in pages)
    ann.act("survivor.update", survivor="vex", picture=None)
    assert club.get("survivors/vex")["picture"] is None


def test_live_play_names_only_the_campaigns_own_pictures_and_a_redo_keeps_a_deleted_one(club, ann):
    club.act("location.add", id="pier", name="The pier")
    first = club.act("note", text="Early")["action"]
    own, foreign = upload(club)["id"], upload(club.new_campaign("other"))["id"]
    takers = {
        "map.set": {},
        "location.add": {"name": "The lab"},
        "location.update": {"location": "pier"},
        "survivor.update": {"survivor": "vex"},
    }
    named = {
        type for type, kind in ACTIONS.items() if any("picture" in each for each in kind.__struct_fields__)
    }
    assert named == {*takers, "battle.write_up"}
    for type, fields in takers.items():
        for id in GONE, foreign:
            assert list(club.act(type, 422, picture=id, **fields)["errors"]) == ["picture"]
        club.act(type, picture=own, **fields)
    refused = ann.act("battle.write_up", 422, battle="docks", pictures=[own, GONE])
    assert list(refused["errors"]) == ["pictures.1"]

    club.send("DELETE", f"{club.c}/pictures/{own}")
    assert club.correct({"op": "drop", "action": first})["skipped"] == []
