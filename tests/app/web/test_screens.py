"""What the everyday screens offer."""

import re

import msgspec
import pytest
from msgspec import UNSET

from app.web.forms.edits import is_edit
from events.figures import Profile, WeaponType
from rules.action import ACTIONS
from tests.support.filled_in import HOME, edit_forms, fill_in
from tests.support.pages import html_of, links_of, members_browser, text_of


def options_of(html, name):
    select = re.search(rf'<select name="{name}".*?</select>', html, re.S)[0]
    return re.findall(r'<option value="[^"][^>]*>([^<]*)', select)


def test_each_field_that_an_edit_may_leave_unset_opens_with_its_present_value(app, gm, club):
    fill_in(club)
    forms = {path.partition("/act/")[2].partition("?")[0]: path for path in edit_forms(club, gm)}
    for type in (type for type, kind in ACTIONS.items() if is_edit(kind)):
        opened = set(re.findall(r'name="(\w+)" data-was', html_of(gm, forms[type])))
        unset = {each.name for each in msgspec.structs.fields(ACTIONS[type]) if each.default is UNSET}
        figures = set(Profile.__struct_fields__) if "profile" in unset else set()
        assert opened
        assert (unset - {"profile"}) | figures <= opened, type


def test_a_weapon_opens_with_every_figure_even_one_that_is_as_most_weapons_have_it(gm):
    opened = dict(
        re.findall(r'name="(\w+)" data-was="([^"]*)"', html_of(gm, f"{HOME}/rules/weapons?name=knife"))
    )
    assert opened.keys() == set(WeaponType.__struct_fields__) - {"id", "rounds"}
    assert (opened["shots"], opened["long"]) == ("1", "null")


def test_an_edit_asks_for_its_subject_before_it_shows_any_field(gm, club):
    fill_in(club)
    html = html_of(gm, f"{HOME}/act/survivor.update?back=party")
    assert "<form" not in html.partition("<main")[2]
    assert 'href="?back=party&amp;survivor=vex"' in html


def test_zombies_are_listed_with_the_turned_first_and_a_turned_survivors_page_has_the_stage(gm, club):
    club.act("survivor.add", name="Vex")
    for number in range(25):
        club.act("zombies.add", name=f"Mob {number}", stage="necrotic", count=2)
    club.act("survivor.set", survivor="vex", status="turned", reason="Bitten.", dice={"decay:vex": [1]})
    listed = text_of(gm, f"{HOME}/zombies")
    assert all(f"Mob {number} \N{MULTIPLICATION SIGN}2" in listed for number in range(25))
    assert listed.index("Vex") < listed.index("Mob")
    # D6+2 days from the start of day 1.
    assert "Now a fresh zombie. Necrotic from day 4, 00:00." in text_of(gm, f"{HOME}/survivors/vex")


@pytest.fixture
def dockers(club):
    club.act("survivor.add", name="Vex", party="Dockers", player="Ann", weapons=["autogun"])
    club.act("stash.add", party="Dockers", weapon="shotgun")
    club.act("stash.add", party="Dockers", ammo="autogun", count=2)


@pytest.mark.usefixtures("dockers")
def test_only_what_is_in_a_stash_is_offered_from_it(gm):
    assert options_of(html_of(gm, f"{HOME}/act/stash.take"), "weapon") == ["Shotgun"]
    assert options_of(html_of(gm, f"{HOME}/act/stash.remove"), "ammo") == ["Autogun"]


@pytest.mark.usefixtures("dockers")
def test_resupply_offers_the_stash_and_only_comrades_who_have_that_ammo(gm, club):
    for name, party, gun in (
        ("Orla", "Dockers", "autogun"),
        ("Kell", "Dockers", "lasgun"),
        ("Rook", "Rats", "autogun"),
    ):
        club.act("survivor.add", name=name, party=party, weapons=[gun])
    club.act("weapon.run_out", survivor="vex", weapon="autogun")
    sources = "comes from The stash, which has 2 reloads Orla Another autogun that was found"
    assert sources in text_of(gm, f"{HOME}/act/weapon.resupply?survivor=vex&weapon=autogun")


@pytest.mark.usefixtures("dockers")
def test_a_stash_outlives_its_party(gm, club):
    club.act("survivor.kill", survivor="vex")
    assert "Nobody is left in Dockers" in text_of(gm, f"{HOME}/party")
    assert "Autogun ammo \N{MULTIPLICATION SIGN}2" in text_of(gm, f"{HOME}/stash")


@pytest.mark.usefixtures("dockers")
def test_the_stash_offers_a_player_only_their_own_survivors(app, club):
    club.act("survivor.add", name="Orla", party="Dockers", player="Ben", weapons=["lasgun"])
    offered = text_of(members_browser(app, club, "player", "Ann"), f"{HOME}/stash")
    assert "Who takes… Vex Take" in offered
    assert not re.search("Orla|Strike off|Add a find", offered)
    assert "<form" not in html_of(members_browser(app, club, "viewer", "Vi"), f"{HOME}/stash")


def test_games_that_a_campaign_does_not_play_stay_out_of_its_pages_but_not_its_api(gm, club):
    def offered():
        links = " ".join(links_of(gm, f"{HOME}/more") + links_of(gm, f"{HOME}/act"))
        return "team-check" in links, "vehicle.add" in links

    assert len(options_of(html_of(gm, f"{HOME}/act/battle.start"), "mode")) == 5
    assert offered() == (True, True)
    club.act("rules.set", house_rules={"games": ["infestation"]})
    assert offered() == (False, True)
    assert "Kill Team" not in text_of(gm, f"{HOME}/act/battle.start") + text_of(gm, f"{HOME}/sheet")
    club.act("rules.set", house_rules={"games": ["zombie-night", "kill-team"]})
    assert offered() == (True, False)
    assert options_of(html_of(gm, f"{HOME}/act/battle.start"), "mode") == ["Kill Team", "Zombie Night"]
    club.act("battle.start", mode="living-damned")
    refused = club.act("rules.set", expect=422, house_rules={"games": ["chess"]})
    assert list(refused["errors"]) == ["house_rules.games"]


def test_the_house_rules_list_weapons_by_name_and_offer_back_only_the_clubs_figures(gm, club):
    assert '<option value="autogun">Autogun</option>' in html_of(gm, f"{HOME}/rules")
    club.act("rules.set", house_rules={"profiles": {"trooper": {"ld": 9, "bs": 5}}})
    ticks = html_of(gm, f"{HOME}/rules/profiles?name=trooper").partition('data-name="reset"')[2]
    assert re.findall(r'type="checkbox" name="" value="&#34;(\w+)', ticks) == ["bs", "ld"]
    assert "Back to the usual" not in text_of(gm, f"{HOME}/rules/profiles?name=leader")
