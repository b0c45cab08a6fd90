"""The pages for players, parties and the campaign itself."""

import re

import pytest

from app.web.forms.actions import action_form
from app.web.forms.choices import Choices
from rules.action import ACTIONS
from tests.support.pages import html_of, members_browser, owners_browser, text_of

HOME = "/c/aerni/main"


def test_one_row_is_one_person_and_remove_signs_out_all_their_devices(app, tracker, club):
    club.act("survivor.add", name="Vex", player="Carol")
    club.act("survivor.add", name="Orla", player="Bob")
    devices = [members_browser(app, club, name=name) for name in ("Carol", "carol", "Caz")]
    club.act("player.rename", player="Caz", to="Carol")
    gm = owners_browser(app, tracker)
    text = text_of(gm, f"{HOME}/players")
    assert "Carol Player · 3 devices Plays Vex" in text and "Bob Not invited Plays Orla" in text
    assert "Caz and Carol are one player, called Carol. Undo" in text
    [remove] = re.findall(r'data-post="/api/v1([^"]+)" data-method="DELETE"', html_of(gm, f"{HOME}/players"))
    assert club.send("DELETE", remove).status_code == 204
    assert [each.get(HOME).status_code for each in devices] == [401] * 3


def test_a_signed_in_player_follows_a_rename(app, club):
    club.act("survivor.add", name="Vex", player="Ann")
    ann = members_browser(app, club)
    club.act("player.rename", player="Ann", to="Annie")
    assert "Signed in as Annie" in text_of(ann, f"{HOME}/more")


def test_only_a_gm_is_offered_a_partys_renaming_and_only_the_owner_a_deletion(app, tracker, club):
    club.act("survivor.add", name="Vex", party="Sump")
    browsers = [
        members_browser(app, club),
        members_browser(app, club, "gm", "Gil"),
        owners_browser(app, tracker),
    ]
    assert ["Rename Sump" in text_of(each, f"{HOME}/party") for each in browsers] == [False, True, True]
    assert ["Delete the campaign" in text_of(each, f"{HOME}/campaign") for each in browsers[1:]] == [
        False,
        True,
    ]


def test_an_imported_copy_can_be_told_from_its_original(app, tracker, club):
    club.post("/archives", query={"id": "copy"}, data=club.send("GET", f"{club.c}/archive").data)
    gm = owners_browser(app, tracker)
    assert text_of(gm, "/").count("Copy Imported on") == 1
    assert ["Copy: Aerni" in html_of(gm, path) for path in (HOME, "/c/copy/main")] == [False, True]


def test_forms_offer_the_players_and_parties_that_there_are(game):
    choices = Choices(game.survivor("vex", player="Ann", party="Sump").campaign, players=("Dan",))

    def field(type, name):
        return action_form(ACTIONS[type], choices, {}).by_name[name]

    assert field("survivor.add", "party").quick == ["Sump"]
    assert field("player.leave", "to").quick == ["Ann", "Dan"]
    assert [each.value for each in field("player.leave", "player").options] == ["Ann", "Dan"]
    assert [each.value for each in field("battle.end", "winners").options] == ["Sump", "Ann", "Dan"]


@pytest.mark.parametrize("kind", ["player", "party"])
def test_a_rename_has_no_undo_while_a_newcomer_has_the_old_name(app, tracker, club, kind):
    def rename(old, to):
        club.act(f"{kind}.rename", **{kind: old}, to=to)
        return text_of(gm, f"{HOME}/players")

    gm = owners_browser(app, tracker)
    club.act("survivor.add", name="Vex", **{kind: "Ash"})
    rename("Ash", "Birch")
    assert "first rename" not in rename("Birch", "Ash")
    rename("Ash", "Cedar")
    club.act("survivor.add", name="Orla", **{kind: "ash"})
    text = text_of(gm, f"{HOME}/players")
    assert "Cedar. To undo this, first rename the new ash," in text and "Cedar. Undo" not in text
    assert "Cedar. Undo" in rename("ash", "Elm")


def test_a_player_who_has_left_is_told_why_they_only_read(app, club):
    club.act("survivor.add", name="Vex", player="Ann")
    ann = members_browser(app, club)
    club.act("player.leave", player="Ann")
    assert "You have left this campaign" in text_of(ann, HOME)
    club.act("player.return", player="Ann")
    assert "You have left" not in text_of(ann, HOME)
