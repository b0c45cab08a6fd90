"""A campaign's survivor hides a bite in a game of units."""

import json
import re
from html import unescape

import pytest

from tests.support.pages import html_of, members_browser
from tests.support.secrets import status
from tests.support.skirmish import by_unit, models

VEX = {"survivor": "vex"}
GAMES = {
    "left-40k-dead": ({"antagonist": "Bo"}, [VEX, models("Guard", 3, "smg")]),
    "living-damned": ({"lord": "Bo"}, [VEX]),
    "zombie-night": ({}, [VEX]),
    "kill-team": ({}, [VEX | {"leader": True}, models("Guard", 4, "lasgun")]),
}


def bite_taps(client):
    taps = re.findall('data-tap="([^"]*)"', html_of(client, "/c/aerni/main/battles/b"))
    return [json.loads(unescape(each)) for each in taps if "survivor.bite" in each]


@pytest.mark.parametrize("mode", GAMES)
def test_secret_bite_is_beside_bite_in_every_game(app, gm, ann, bo, mode):
    options, team = GAMES[mode]
    gm.act("battle.start", battle="b", mode=mode, options=options)
    gm.act("team.add", name="Reds", player="Ann", models=team)
    if mode == "kill-team":
        gm.act(
            "team.add", name="Blues", player="Bo", models=[models("Captain", leader=True), models("Scout", 4)]
        )
    gm.act("game.begin")
    before = bo.story()
    _, secretly = bite_taps(members_browser(app, gm, "player", "Ann"))
    ann.post("actions", secretly)
    assert (status(ann), bo.story()) == ("infected", before)


@pytest.mark.parametrize("by_rule", [False, True])
@pytest.mark.parametrize(("face", "victim"), [(1, "vex"), (2, "orla")])
def test_a_units_fight_tells_who_is_bitten_only_to_their_player(gm, ann, bo, viewer, by_rule, face, victim):
    if by_rule:
        gm.act("rules.set", house_rules={"secret_bites": True})
    gm.act("battle.start", battle="b", mode="zombie-night", options={"zombie_squads": 1, "bites": True})
    gm.act("team.add", name="Reds", player="Ann", models=[VEX, {"survivor": "orla"}])
    gm.act("game.begin")
    gm.act("turn.next", battle="b", dice={"shamble": [3, 3]})
    gm.act("unit.charge", unit="zombies-1", target="reds")
    dice = by_unit(reds={"to_hit": [1, 1]}, zombies_1={"to_hit": [6] + [1] * 9, "to_wound": [4]})
    gm.act("unit.fight", unit="reds", dice=dice | {"bite": [face]}, **{} if by_rule else {"secret": True})

    for reader, knows in ((gm, True), (ann, victim == "vex"), (bo, victim == "orla"), (viewer, False)):
        infected = [id for id in ("vex", "orla") if status(reader, id) == "infected"]
        assert infected == [victim] * knows
        read = json.dumps([reader.all("actions"), reader.all("events")])
        assert ("is bitten" in read, '"bite"' in read) == (knows, knows)
