"""What a console offers is what the API allows, for every role in all five games."""

import json
import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

from rules.action import ACTIONS
from tests.support.pages import html_of, members_browser
from tests.support.skirmish import models

CONSOLE = "/c/aerni/main/battles/b"
# Ann and Bo play, Cas is the scribe, and Dee is elsewhere. A viewer gains nothing by a player's name.
PEOPLE = [("gm", "Gil"), *(("player", name) for name in ("Ann", "Bo", "Cas", "Dee")), ("viewer", "Ann")]
SQUAD = [models("Guard", 4, "lasgun")]
LONERS = [models("Captain", leader=True), *SQUAD]
GAMES = {
    "left-40k-dead": ({"antagonist": "Bo"}, [[models("Guard", 4, "smg")]], {}),
    "living-damned": ({"lord": "Bo"}, [SQUAD], {}),
    "zombie-night": ({}, [SQUAD, SQUAD], {"roll_off": [6, 1]}),
    "kill-team": ({}, [LONERS, LONERS], {"roll_off": [6, 1], "seize": [1]}),
}


def infestation(club, ann):
    for name, player in (("Vex", "Ann"), ("Orla", "Bo")):
        club.act("survivor.add", name=name, player=player, weapons=["autogun"])
    club.act("battle.start", battle="b", scribes=["Cas"])
    club.act("zombies.add", battle="b", id="mob", stage="necrotic", count=5)
    ann.act("zombies.destroy", by="vex", zombies="mob")
    yield
    club.act("survivor.kill", survivor="orla")
    ann.act("roll", battle="b", expression="D6", label="Luck")
    yield


def further_game(club, ann, mode):
    options, teams, dice = GAMES[mode]
    club.act("battle.start", battle="b", mode=mode, options=options, entrants=["Ann", "Bo"], scribes=["Cas"])
    for name, player, team in zip(("Reds", "Blues"), ("Ann", "Bo"), teams, strict=False):
        club.act("team.add", name=name, player=player, models=team)
    yield
    club.act("game.begin", dice=dice)
    ann.act("note", battle="b", text="The lights go out.")
    yield
    units = club.state()["battles"]["b"]["game"]["units"]
    own = next(id for id, unit in units.items() if unit["side"] == "reds")
    foes = [id for id, unit in units.items() if unit["side"] != "reds" and unit["place"] == "table"]
    foe = "boss-1" if mode == "zombie-night" else foes[0]
    club.act("living-damned.charge" if mode == "living-damned" else "unit.charge", unit=own, target=foe)
    yield


def filled_in(type, given, target):
    """What a link's form would send: the action's example, with the link's fields and the ticked target."""
    numbers = {name: float(value) for name, value in given.items() if value.isdigit()}
    request = ACTIONS[type].DECLARED.example | given | numbers
    if type == "fight":
        return {
            "type": type,
            "battle": "b",
            "attacks": [{"attacker": given["attacks.0.attacker"], "target": target}],
        }
    if type == "team.add":
        return request | {"models": SQUAD}
    return request | ({"target": target} if "target" in request else {})


def buttons_of(html, target):
    """Each button that can be pressed, as the path and the body that it sends."""
    found = []
    for body, rest in re.findall(r'data-tap="([^"]+)"([^>]*)>', html):
        aimed = dict.fromkeys(re.findall(r'data-aimed="(\w+)"', rest), target)
        if not rest.endswith("disabled"):
            found.append(
                ("corrections" if "data-path" in rest else "actions", json.loads(unescape(body)) | aimed)
            )
    for changes in re.findall(r'data-correct="([^"]+)"', html):
        found.append(("corrections", {"changes": json.loads(unescape(changes))}))
    for type, query in re.findall(r'<a class="button[^"]*" href="[^"]*/act/([\w.-]+)\?([^"]+)"', html):
        found.append(("actions", filled_in(type, dict(parse_qsl(unescape(query))), target)))
    return found


def is_on_anothers_unit(body):
    """A blow is shown on its dealer alone, though the victim's player may record it too."""
    return body.get("type") == "unit.fight" or (body.get("type") == "unit.wound" and "by" in body)


@pytest.mark.parametrize("mode", ["infestation", *GAMES])
def test_a_button_is_shown_to_those_whom_the_api_allows_and_to_nobody_else(app, club, mode):
    people = {who: (members_browser(app, club, *who), club.as_(*who)) for who in PEOPLE}
    ann, answers = people["player", "Ann"][1], set()
    for _ in further_game(club, ann, mode) if mode in GAMES else infestation(club, ann):
        pages = {who: html_of(browser, CONSOLE) for who, (browser, _) in people.items()}
        target = next(iter(re.findall(r'value="([^"]+)" data-aim', pages["gm", "Gil"])), None)
        shown = {who: buttons_of(html, target) for who, html in pages.items()}
        every = {json.dumps(each): each for buttons in shown.values() for each in buttons}.values()
        for who, (_, api) in people.items():
            for path, body in every:
                status = api.send("POST", path, body, query={"preview": "true"}).status_code
                answers.add((path, who[0], status))
                if (path, body) in shown[who]:
                    assert status != 403, (who, body)
                elif not is_on_anothers_unit(body) and body.get("type") != "team.add":
                    assert status == 403, (who, body)
    assert {
        (path, "player", status) for path in ("actions", "corrections") for status in (200, 403)
    } <= answers


@pytest.mark.parametrize("mode", ["infestation", *GAMES])
def test_an_action_that_is_left_out_of_a_players_menu_is_one_that_the_api_refuses(app, club, mode):
    def menu(*who):
        html = html_of(members_browser(app, club, *who), "/c/aerni/main/act?battle=b")
        return set(re.findall(r"/act/([\w.-]+)", html))

    ann = club.as_("player", "Ann")
    list(further_game(club, ann, mode) if mode in GAMES else infestation(club, ann))
    everything = menu("gm", "Gil")
    assert menu("player", "Dee") == {"note", "roll"}
    for name in ("Ann", "Cas"):
        api, left_out = club.as_("player", name), everything - menu("player", name)
        assert "survivor.set" in left_out
        for type in left_out:
            body = ACTIONS[type].DECLARED.example | {"battle": "b"}
            reply = api.send("POST", "actions", body, query={"preview": "true"})
            assert reply.status_code in (403, 409, 422), (name, type)
