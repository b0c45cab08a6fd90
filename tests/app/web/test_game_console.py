"""What the console offers each player in a game of units."""

import json
import re
from html import unescape

import pytest

from tests.support.pages import html_of, links_of, members_browser, text_of
from tests.support.skirmish import models

CONSOLE = "/c/aerni/main/battles/b"
SQUAD = [models("Guard", 4, "lasgun")]
LONERS = [models("Captain", leader=True), models("Guard", 4, "lasgun")]
GAMES = {
    "left-40k-dead": ({"antagonist": "Bo"}, [[models("Guard", 4, "smg")]], {}),
    "living-damned": ({"lord": "Bo"}, [SQUAD], {}),
    "zombie-night": ({}, [SQUAD, SQUAD], {"roll_off": [6, 1]}),
    "kill-team": ({}, [LONERS, LONERS], {"roll_off": [6, 1], "seize": [1]}),
}


def set_up(club, mode, begin=True):
    """Ann's Reds play first, against Bo."""
    options, teams, dice = GAMES[mode]
    club.act("battle.start", battle="b", mode=mode, options=options)
    for name, player, team in zip(("Reds", "Blues"), ("Ann", "Bo"), teams, strict=False):
        club.act("team.add", name=name, player=player, models=team)
    if begin:
        club.act("game.begin", dice=dice)


def taps_of(browser):
    """The request of each tap that can be pressed, aimed at the first target."""
    html = html_of(browser, CONSOLE)
    targets = re.findall(r'name="target" value="([^"]+)"', html)
    found = re.findall(r'class="tap \w+" data-tap="([^"]+)"([^>]*)>', html)
    return [
        json.loads(unescape(request)) | ({"unit": targets[0]} if "data-aimed" in rest else {})
        for request, rest in found
        if not rest.endswith("disabled")
    ]


def steps_of(browser):
    steps = html_of(browser, CONSOLE).partition('id="game-steps"')[2].partition("</div>")[0]
    return set(re.findall(r"/act/([\w.-]+)", steps))


@pytest.mark.parametrize("mode", GAMES)
def test_each_tap_is_one_that_its_player_may_make(app, club, mode):
    set_up(club, mode)
    for name, deals in (("Ann", True), ("Bo", False)):
        taps, player = taps_of(members_browser(app, club, name=name)), club.as_("player", name)
        assert {"by" in tap for tap in taps} == {False, deals}
        for tap in taps:
            club.correct(
                {"op": "drop", "action": player.post("actions", tap | {"missing_dice": "roll"})["action"]}
            )
    assert taps_of(members_browser(app, club, "viewer", "Ann")) == []


def test_a_melee_offers_the_fight_and_a_blow_at_the_foe_in_either_sides_turn(app, club):
    set_up(club, "kill-team")
    units = club.state()["battles"]["b"]["game"]["units"]
    foe = next(id for id, unit in units.items() if unit["side"] == "blues")
    club.act("unit.charge", unit="guard", target=foe)
    bo = members_browser(app, club, name="Bo")
    blows = [(tap["by"], tap["unit"], tap["melee"]) for tap in taps_of(bo) if "by" in tap]
    assert blows == [(foe, "guard", True)]
    assert f"/c/aerni/main/act/unit.fight?battle=b&unit={foe}" in links_of(bo, CONSOLE)


def test_a_step_is_offered_only_to_whom_it_belongs_and_while_it_can_be_taken(app, club):
    set_up(club, "living-damned", begin=False)
    ann, bo = (members_browser(app, club, name=name) for name in ("Ann", "Bo"))
    assert steps_of(bo) - steps_of(ann) == {"living-damned.place"}
    assert "game.begin" in steps_of(ann)
    club.act("living-damned.place", barrels=1)
    club.act("game.begin")
    assert steps_of(ann) == steps_of(bo) == set()
    club.act("living-damned.shoot_barrel", unit="reds", range=20, dice={"to_hit": [6] * 4})
    assert steps_of(ann) == {"blast.resolve"}


@pytest.mark.parametrize(("name", "order"), [("Ann", ["reds", "infected"]), ("Bo", ["infected", "reds"])])
def test_a_players_own_side_comes_first(app, club, name, order):
    set_up(club, "left-40k-dead")
    html = html_of(members_browser(app, club, name=name), CONSOLE)
    assert re.findall(r'id="side-(\w+)"', html) == order


def buttons_of(browser, unit):
    """The labels of the forms on a unit's card."""
    card = html_of(browser, CONSOLE).partition(f'id="unit-{unit}"')[2].partition("</li>")[0]
    return re.findall(r'data-opens="([^"]+)"', card)


def test_only_an_entrant_is_told_to_add_a_team(app, club):
    club.act("battle.start", battle="b", mode="zombie-night", entrants=["Ann"])
    ann, dee = (members_browser(app, club, name=name) for name in ("Ann", "Dee"))
    assert "/c/aerni/main/act/team.add?battle=b&player=Ann" in links_of(ann, CONSOLE)
    assert "Add the teams" in text_of(ann, CONSOLE) and "Next turn" not in text_of(ann, CONSOLE)
    assert steps_of(ann) == {"team.add"}
    assert "ask the GM to add your team" in text_of(dee, CONSOLE)
    assert "Add the teams" not in text_of(dee, CONSOLE)


def test_next_turn_is_for_the_side_in_play_and_waits_for_a_blast(app, club):
    set_up(club, "living-damned", begin=False)
    club.act("living-damned.place", barrels=1)
    club.act("game.begin")
    ann, bo = (members_browser(app, club, name=name) for name in ("Ann", "Bo"))
    assert ["Next turn" in text_of(each, CONSOLE) for each in (ann, bo)] == [True, False]
    club.act("living-damned.shoot_barrel", unit="reds", range=20, dice={"to_hit": [6] * 4})
    assert "Next turn" not in text_of(ann, CONSOLE)


def test_zombie_night_has_buttons_for_the_helicopter_a_power_up_a_respawn_and_the_way_in(app, club):
    set_up(club, "zombie-night")
    ann, bo = (members_browser(app, club, name=name) for name in ("Ann", "Bo"))
    assert buttons_of(ann, "reds") == ["Shoot", "Charge", "Distance to helicopter"]
    # A 6 on the chart is the chainsaw.
    club.act("unit.wound", unit="zombies-1", by="reds", wounds=5, dice={"power_up": [3, 3]})
    assert "Use a power-up" in buttons_of(ann, "reds")
    club.act("unit.wound", unit="blues", wounds=4)
    assert buttons_of(bo, "blues") == []
    club.act("turn.next", battle="b")
    assert buttons_of(bo, "blues") == ["Respawn"]
    club.act("turn.next", battle="b", dice={"respawn": [6]})
    assert [buttons_of(each, "zombies-5") for each in (ann, bo)] == [["Pick the way in"], []]


def test_a_survivor_is_offered_loot_and_only_a_boomer_may_vomit(app, club):
    set_up(club, "left-40k-dead")
    ann, bo = (members_browser(app, club, name=name) for name in ("Ann", "Bo"))
    assert buttons_of(ann, "guard") == ["Shoot", "Charge", "Search loot", "Reach objective"]
    for menu in ("act?battle=b", "act?battle=b&unit=guard"):
        assert "Vomit" not in text_of(ann, f"/c/aerni/main/{menu}")
    club.act("left-40k-dead.search", unit="guard", dice={"search": [6], "loot": [3]})
    assert buttons_of(ann, "guard") == ["Charge", "Take loot", "Reach objective"]
    for _ in range(2):
        club.act("turn.next", battle="b")
    club.act("turn.next", battle="b", dice={"reserves": [6, 1, 1, 1]})
    club.act("left-40k-dead.deploy", kind="boomer")
    assert "Vomit" in buttons_of(bo, "boomer-1")


def test_a_transport_has_a_card_and_no_player_is_a_target_on_the_first_turn(app, club):
    def targets():
        return re.findall(r'name="target" value="([^"]+)"', html_of(ann, CONSOLE))

    set_up(club, "living-damned", begin=False)
    club.act("team.add", name="Greens", player="Cas", models=SQUAD)
    club.act("living-damned.place", transports=[{}])
    club.act("game.begin", dice={"roll_off": [6, 1]})
    ann = members_browser(app, club)
    assert targets() == ["horde-1", "horde-2", "transport-1"]
    assert "transport-1" in {tap["unit"] for tap in taps_of(ann) if "by" not in tap}
    assert "Board wreck" in buttons_of(ann, "reds")
    club.act("living-damned.embark", unit="reds", transport="transport-1")
    assert {"Drive wreck", "Leave wreck"} <= set(buttons_of(ann, "reds"))
    assert "In Rhino 1" in text_of(ann, CONSOLE)
    for _ in range(3):
        club.act("turn.next", battle="b")
    assert "greens" in targets()


def test_a_campaign_survivor_kills_from_their_unit_and_not_from_their_card(app, club):
    club.act("survivor.add", id="vex", name="Vex", player="Ann", weapons=["autogun"])
    club.act("battle.start", battle="b", mode="zombie-night")
    club.act("team.add", name="Reds", player="Ann", models=[{"survivor": "vex"}])
    club.act("game.begin")
    taps = taps_of(members_browser(app, club))
    assert [tap["type"] for tap in taps if "by" in tap] == ["unit.wound"]


def test_every_enemy_model_is_a_target_in_kill_team(app, club):
    set_up(club, "kill-team")
    assert html_of(members_browser(app, club), CONSOLE).count('name="target"') == 5


def test_the_distance_to_the_helicopter_opens_as_it_was_last_given(gm, club):
    set_up(club, "zombie-night")
    club.act("zombie-night.position", unit="reds", inches=17.5)
    links = re.findall(r'href="([^"]*zombie-night.position[^"]*)"', html_of(gm, CONSOLE))
    opened = [
        re.search(r'name="inches"[^>]* value="([^"]*)"', html_of(gm, unescape(each)))[1] for each in links
    ]
    assert opened == ["17.5", "72"]


def test_a_fallen_unit_is_listed_last_and_a_player_is_not_told_to_end_the_battle(app, gm, club):
    set_up(club, "kill-team")
    club.act("unit.wound", unit="guard")
    form = html_of(gm, "/c/aerni/main/act/unit.charge?battle=b")
    assert re.findall(r">([^<>]+)</option>", form)[-1] == "Guard (destroyed)"
    while (game := club.state()["battles"]["b"]["game"])["stage"] != "over":
        foe = next(id for id, each in game["units"].items() if each["side"] == "blues" and each["wounds"])
        club.act("unit.wound", unit=foe)
    told = text_of(members_browser(app, club, name="Ann"), CONSOLE)
    assert "when the GM ends the battle" in told
    assert "End the battle" not in told


def test_a_typed_team_has_its_leaders_tick_in_view(gm, club):
    club.act("battle.start", battle="b", mode="kill-team")
    row = html_of(gm, "/c/aerni/main/act/team.add?battle=b").partition('class="entry"')[2]
    assert 'name="leader"' in row.partition("<details>")[0]


def test_a_units_form_lists_only_the_units_that_it_can_act_on(app, gm, club):
    def options(browser, address, field):
        html = html_of(browser, f"/c/aerni/main/act/{address}&battle=b").partition(f'name="{field}"')[2]
        return re.findall(r"( selected)?>([^<>]+)</option>", html.partition("</select>")[0])[1:]

    set_up(club, "living-damned", begin=False)
    club.act("living-damned.place", transports=[{"name": "Truck"}])
    club.act("game.begin")
    ann = members_browser(app, club, name="Ann")
    assert options(ann, "living-damned.embark?unit=reds", "transport") == [(" selected", "Truck 1")]
    assert {name for _, name in options(ann, "unit.shoot?unit=reds", "target")} <= {"Horde 1", "Truck 1"}
    assert ("", "Horde 1") in options(gm, "living-damned.embark?unit=reds", "transport")


def test_a_typed_model_is_offered_the_games_weapons_and_none_that_it_has_no_figures_for(gm, club):
    club.act("battle.start", battle="b", mode="left-40k-dead", options={"antagonist": "Bo"})
    html = html_of(gm, "/c/aerni/main/act/team.add?battle=b").partition("<datalist")[2]
    names = {each.lower() for each in re.findall(r'value="([^"]+)"', html.partition("</datalist>")[0])}
    assert names & {"smg", "lasgun", "bayonet"} == {"smg", "lasgun"}
