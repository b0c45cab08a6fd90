"""L1, L10, and the modules that can be switched off."""

import pytest
from msgspec.structs import astuple

from tests.modes.left_40k_dead.steps import active
from tests.support.skirmish import Skirmish, models


@pytest.mark.rule("L1")
def test_four_lone_survivors_have_the_games_profile_and_a_package_each(start):
    play = start()
    assert astuple(play["zoe"].members[0].profile)[:9] == (4, 4, 3, 4, 2, 4, 2, 7, None)
    arms = {
        id: [(arm.kind, arm.range, arm.s, arm.ap, arm.shots) for arm in play[id].members[0].arms]
        for id in ("zoe", "bill", "louis")
    }
    assert arms == {
        "zoe": [("rapid_fire", 24, 4, None, 1)],
        "bill": [("assault", 12, 4, None, 2)],
        "louis": [("pistol", 12, 3, None, 1), ("melee", 0, None, None, 1)],
    }


@pytest.mark.rule("L1")
@pytest.mark.parametrize(
    "team",
    [
        models("A", 3),
        models("A", 4, "boltgun"),
        models("A", 4, profile="arbites"),
        models("A", 4, armour=[10, 10, 10]),
    ],
)
def test_any_other_team_is_refused_unless_the_module_is_off(game, team):
    assert (
        Skirmish(game, "left-40k-dead", begin=False).refused("team.add", name="X", models=[team]).rule == "L1"
    )
    game.do("battle.start", battle="free", mode="left-40k-dead", options={"survivors": False})
    game.do("team.add", battle="free", name="X", models=[team])
    assert len(game.campaign.battles["free"].game.of_side("x")) == team["count"]


@pytest.mark.rule("L1", "M3")
def test_a_campaign_survivor_loses_armour_and_ap_but_cover_still_saves(game):
    game.survivor("vex", "boltgun", profile="arbites")
    play = Skirmish(game, "left-40k-dead", [{"survivor": "vex"}, models("A", 3)])
    [vex] = play["vex"].members
    assert (vex.profile.save, vex.arms[0].ap, game["vex"].profile.save) == (None, None, 4)
    play.do(
        ".shoot",
        "vex",
        target="infected-1",
        range=20,
        cover=4,
        dice={"to_hit": [3], "to_wound": [3], "save": [4]},
    )
    assert play["infected-1"].count == 3


@pytest.mark.rule("L10")
def test_the_objective_alerts_the_horde_and_opens_the_safe_room(start):
    play = start(advanced=False)
    assert play.refused(".escape", "zoe").rule == play.refused(".objective", "zoe", inches=5).rule == "L10"
    play.do(".objective", "zoe", inches=4)
    assert len(active(play)) == 8
    for id in ("zoe", "bill", "louis"):
        play.do(".escape", id)
    play.next()
    play.do(".boss", kind="tank")
    assert play.view["result"] is None
    play.do("unit.wound", "francis", wounds=2)
    assert play.view["result"] == "Victory to Reds, with 3 in the safe room"


@pytest.mark.rule("L10")
def test_the_antagonist_wins_when_every_survivor_is_dead(start):
    play = start(antagonist="Di")
    for id in ("zoe", "bill", "louis", "francis"):
        play.do("unit.wound", id, wounds=2)
    assert (play.state.won.players, play.refused("turn.next", battle="b").code) == (("Di",), "game_over")


@pytest.mark.parametrize(
    ("module", "type", "fields"),
    [
        ("pool", ".return", {}),
        ("alerts", ".alert", {}),
        ("advanced", ".deploy", {"kind": "hunter"}),
        ("loot", ".search", {"unit": "zoe"}),
        ("boss", ".boss", {"kind": "tank"}),
        ("safe_room", ".objective", {"unit": "zoe"}),
    ],
)
def test_a_module_that_is_off_refuses_its_actions(start, module, type, fields):
    assert "switched off" in start(**{module: False}).refused(type, **fields).detail


def test_with_modules_off_squads_are_active_cars_are_quiet_and_clearing_the_table_wins(start):
    play = start(alerts=False, car_alarms=False, pool=False, advanced=False, safe_room=False)
    assert len(active(play)) == 8
    play.do(".shoot", "bill", target="infected-1", range=6, car=1, dice={"to_hit": [1, 1]})
    for number in range(1, 9):
        play.do("unit.wound", f"infected-{number}", wounds=3)
    assert (play.view["pool"], play.state.won.sides) == (0, ("reds",))


def test_without_the_infected_module_the_table_starts_empty(start):
    play = start(infected=False, advanced=False, safe_room=False)
    assert (play.state.of_side("infected"), play.view["stage"]) == ([], "play")


@pytest.mark.rule("L9")
@pytest.mark.parametrize("turns", [0, 1])
def test_the_boss_comes_whenever_the_players_like(start, turns):
    play = start()
    for _ in range(turns):
        play.next()
    play.do(".boss", kind="witch")
    assert (play["witch-1"].on_table, play.game.last.warnings) == (True, [])


@pytest.mark.rule("L10")
def test_the_safe_room_is_entered_as_a_vehicle_is(start):
    play = start()
    play.do(".objective", "zoe")
    assert """within 2" of the safe room's entrance""" in play.view["orders"][-1]
    for id, inches, warnings in ("zoe", 2, 0), ("bill", 2.5, 1):
        play.do(".escape", id, inches=inches)
        assert (play[id].place, len(play.game.last.warnings)) == ("escaped", warnings)
