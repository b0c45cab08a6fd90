"""What the console of an Infestation battle offers."""

import re

from tests.support.pages import html_of, members_browser, text_of

MENU = "/c/aerni/main/act?battle=docks"


def forms_in(html):
    return set(re.findall(r"/act/([\w.-]+)", html))


def test_the_newest_roaming_groups_are_listed_and_a_friend_who_turned_comes_first(gm, club):
    for number in range(12):
        club.act("zombies.add", id=f"old-{number}", stage="putrid")
    club.act("survivor.add", id="pell", name="Pell")
    club.act("survivor.bite", survivor="pell")
    club.act("clock.advance", hours=1, dice={"infection:pell": [1]})
    for number in range(12):
        club.act("zombies.add", id=f"new-{number}", stage="putrid")
    club.act("survivor.add", name="Vex")
    club.act("battle.start", battle="docks")
    groups = re.findall(r'name="zombies" value="([^"]+)"', html_of(gm, "/c/aerni/main/battles/docks"))
    assert (len(groups), groups[:2]) == (13, ["pell", "new-11"])


def test_a_console_shows_the_few_actions_that_suit_the_moment(gm, club, docks):
    usual = {"shoot", "fight", "zombies.add", "zombies.turn", "battle.end"}
    assert forms_in(html_of(gm, docks)) == usual
    club.act("condition.add", model="vex", condition="webbed")
    assert forms_in(html_of(gm, docks)) == usual | {"web.escape"}


def test_a_vehicle_has_a_card_and_is_driven_only_with_somebody_aboard(gm, club, docks):
    club.act("vehicle.add", battle="docks", id="van")
    assert {each for each in forms_in(html_of(gm, docks)) if "vehicle" in each} == {"vehicle.board"}
    club.act("vehicle.board", vehicle="van", survivors=["vex"])
    assert {"vehicle.drive", "vehicle.leave"} <= forms_in(html_of(gm, docks))


def test_a_tap_that_would_be_refused_is_greyed_in_its_place(app, club, docks):
    def greyed():
        return re.findall(r'class="tap (\w+)"[^>]* disabled>', html_of(ann, docks))

    ann = members_browser(app, club)
    assert greyed() == []
    club.act("weapon.run_out", survivor="vex", weapon="autogun")
    assert greyed() == ["empty"]
    club.act("survivor.kill", survivor="vex")
    assert greyed() == ["aim", "wound", "bite", "secret", "empty"]


def test_the_menu_leaves_out_what_would_be_refused_but_a_gm_can_reach_it(app, gm, club, docks):
    idle = {"vehicle.drive", "web.escape", "shot.land", "cloud.remove"}
    scribes = forms_in(html_of(members_browser(app, club, name="Cas"), MENU))
    assert {"shoot", "fight", "note", "zombies.split"} <= scribes and not idle & scribes
    allowed, _, refused = html_of(gm, MENU).partition("Not for this battle just now")
    assert idle <= forms_in(refused) and not idle & forms_in(allowed)
    assert "Every action" in text_of(gm, docks)


def test_the_menu_offers_an_edit_that_lacks_only_what_its_form_asks_for(gm, club, docks):
    club.act("location.add", id="pier", name="The pier")
    assert "location.update" in forms_in(html_of(gm, MENU).partition("Not for this battle")[0])


def test_shoot_is_offered_while_any_gun_can_be_fired(app, club):
    club.act("survivor.add", id="vex", name="Vex", player="Ann", weapons=["heavy-stubber", "laspistol"])
    club.act("battle.start", battle="docks")
    club.act("zombies.add", battle="docks", id="mob", stage="necrotic")
    club.act("survivor.move", survivor="vex")
    club.act("shoot", 409, shooter="vex", weapon="heavy-stubber", target="mob", range=5)
    assert "shoot" in forms_in(html_of(members_browser(app, club), "/c/aerni/main/battles/docks"))
