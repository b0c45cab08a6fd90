"""Nothing outlives the model, the place or the battle that it belongs to."""

import pytest

from tests.support.firing import next_turn, shoot, start_battle

GONE = [("zombies.destroy", {"count": 2}), ("zombies.remove", {})]


@pytest.fixture
def halted(docks):
    docks.survivor().zombies(count=2).vehicle("car", "vex")
    docks.do("vehicle.drive", vehicle="car", dice={"accelerate": [3]})
    docks.do("vehicle.ram", vehicle="car", mob=[{"zombies": "mob"}], dice={"to_wound": [1, 1]})
    docks.next_turn()
    return docks


@pytest.mark.rule("V4")
@pytest.mark.parametrize(("how", "fields"), GONE)
def test_a_new_group_with_an_old_id_does_not_block_a_vehicle(halted, how, fields):
    halted.do(how, zombies="mob", **fields)
    halted.zombies().do("vehicle.drive", vehicle="car", dice={"accelerate": [4]})
    assert halted.car["speed"] == 4


@pytest.mark.rule("V4")
def test_both_parts_of_a_split_group_block_a_vehicle(halted):
    halted.do("zombies.split", zombies="mob", count=1)
    halted.do("zombies.destroy", zombies="mob")
    assert halted.refused("vehicle.drive", vehicle="car").rule == "V4"


@pytest.mark.rule("A9")
@pytest.mark.parametrize(("how", "fields"), GONE)
def test_a_new_group_with_an_old_id_has_not_fired(docks, how, fields):
    shot = docks.survivor().shot("mob", "vex", "hot-plasma-gun")
    docks.zombies(count=2, stage="fresh", weapons=["hot-plasma-gun"]).do(
        "shoot", **shot, dice={"to_hit": [3]}
    )
    docks.do(how, zombies="mob", **fields)
    docks.zombies(stage="fresh", weapons=["hot-plasma-gun"]).do("shoot", **shot, dice={"to_hit": [2]})
    assert docks["mob"].weapons["hot-plasma-gun"].status == "ready"


@pytest.mark.rule("W15")
def test_a_cloud_does_not_follow_anyone_into_a_battle(game):
    game.survivor("vex", "autogun").zombies().do("cloud.add", kind="smoke", covered=["vex", "mob"])
    start_battle(game)
    game.do("model.place", model="mob", at={"x": 0, "y": 0}, battle="docks")
    assert shoot(game, "autogun", {"to_hit": [1]}).need == 3
    assert game.campaign.clouds["smoke"].inside == ()


def test_a_vehicle_sets_down_riders_who_are_not_in_its_battle(game):
    game.survivor("vex").survivor("orla").do("vehicle.add", id="car")
    game.do("vehicle.board", vehicle="car", survivors=["orla", "vex"])
    game.do("battle.start", battle="docks", survivors=["vex"])
    assert (game.campaign.vehicles["car"].occupants, game["orla"].aboard) == (("vex",), None)


@pytest.mark.rule("M3")
@pytest.mark.parametrize(("stakes", "status"), [("exhibition", "immobilised"), ("campaign", "destroyed")])
def test_a_vehicle_leaves_an_exhibition_as_it_came(game, stakes, status):
    game.survivor().do("vehicle.add", id="car")
    game.do("vehicle.damage", vehicle="car", result="immobilised")
    game.do("battle.start", battle="docks", stakes=stakes)
    game.do("vehicle.damage", vehicle="car", result="destroyed", battle="docks")
    game.do("battle.end", battle="docks")
    assert game.campaign.vehicles["car"].status == status


@pytest.mark.rule("A8")
def test_a_repair_goes_on_after_an_exhibition_gives_the_weapon_back(game):
    cannon = {"survivor": "vex", "weapon": "assault-cannon"}
    game.survivor("vex", "assault-cannon").do("weapon.jam", **cannon)
    game.do("weapon.repair", **cannon, dice={"repair": [2]})
    game.do("battle.start", battle="docks", stakes="exhibition")
    game.do("weapon.remove", **cannon)
    game.do("weapon.add", survivor="vex", weapon="assault-cannon")
    game.do("battle.end", battle="docks")
    game.do("clock.advance", hours=2)
    assert game["vex"].weapons["assault-cannon"].status == "ready"


@pytest.mark.rule("A10")
def test_a_jam_does_not_outlast_the_battle_of_one_who_retires(game):
    game.do("rules.set", house_rules={"sustained_fire": "classic"})
    start_battle(game.survivor("vex", "heavy-stubber").zombies())
    shoot(game, "heavy-stubber", {"to_hit": [4], "sustained": [6], "to_wound": [1]})
    game.do("survivor.retire", survivor="vex")
    next_turn(game)
    assert game["vex"].weapons["heavy-stubber"].status == "ready"


def test_a_forced_charge_does_not_lock_the_dead_in_combat(docks):
    docks.survivor().zombies().do("survivor.kill", survivor="vex")
    docks.do("charge", charger="mob", targets=["vex"], force=True)
    assert docks["vex"].combat is None


@pytest.mark.rule("W7")
def test_a_second_web_gives_no_second_try_in_a_turn(docks):
    docks.survivor("vex", profile={"w": 3}).survivor("orla", "web-pistol").give("vex", "webbed")
    docks.do("web.escape", model="vex", dice={"escape:vex": [1]})
    shoot(docks, "web-pistol", {"to_hit": [4]}, shooter="orla", target="vex")
    assert docks.refused("web.escape", model="vex").rule == "W7"
