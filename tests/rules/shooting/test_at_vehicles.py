import pytest

from tests.support.firing import needs, refusal, rolled, shoot, status, trial, under

rule = pytest.mark.rule


@pytest.fixture
def game(game):
    game.do("vehicle.add", id="car")
    game.do("vehicle.add", id="limo", armoured=True)
    return game.survivor("orla")


def board(game, vehicle, survivor):
    game.do("vehicle.board", vehicle=vehicle, survivors=[survivor])


@rule("V1")
@pytest.mark.parametrize(("weapon", "rolls"), [("cap-plasma-gun", 1), ("krak-grenade", 2)])
def test_a_blast_gets_two_damage_rolls_on_a_civilian_vehicle(game, weapon, rolls):
    game.survivor("vex", weapon)
    shoot(game, weapon, {"to_hit": [5], "penetrate": [4]}, target="car")
    assert game.campaign.vehicles["car"].damage_due == rolls


@rule("W7")
@pytest.mark.parametrize(("speed", "need"), [(0, None), (5, 2), (6, 4), (12, 4), (13, 6)])
def test_a_heavy_webber_hits_a_vehicle_by_its_speed_and_not_by_skill(game, speed, need):
    game.survivor("vex", "heavy-webber", profile={"bs": 1})
    game.do("vehicle.set", vehicle="car", speed=speed)
    assert needs(game, "heavy-webber", target="car") == need
    held = trial(game, "heavy-webber", need or 1, target="car").campaign.vehicles["car"]
    assert (held.web, held.speed) == ("held", 0)
    if need:
        missed = trial(game, "heavy-webber", need - 1, target="car")
        assert (missed.campaign.vehicles["car"].web, missed.campaign.phases) == (None, {})


@rule("W7")
def test_a_web_pistol_is_too_small_to_hold_a_vehicle(game):
    game.survivor("vex", "web-pistol")
    assert trial(game, "web-pistol", 5, target="car").campaign.vehicles["car"].web is None


@rule("V1", "W14")
def test_only_a_flash_reaches_those_in_a_closed_vehicle(game):
    game.survivor("vex", "frag-grenade", "photon-grenade")
    board(game, "limo", "orla")
    assert refusal(game, "frag-grenade", target="limo", covered=[under("orla")]) == "V1"
    for covered in ([], [under("orla")]):
        after = trial(
            game, "photon-grenade", dice={"to_hit": [4], "flash:orla": [6]}, target="limo", covered=covered
        )
        assert list(after["orla"].conditions) == ["dazzled"]
        assert len(after.last.record.dice["flash:orla"]) == 1


@rule("A9", "W6")
def test_a_mounted_weapon_neither_overheats_nor_needs_an_ogryn(game):
    game.survivor("vex", "hot-plasma-gun", "ripper-gun").zombies()
    assert refusal(game, "hot-plasma-gun", mounted=True) == "V1"
    board(game, "car", "vex")
    assert status(trial(game, "hot-plasma-gun"), "hot-plasma-gun") == "destroyed"
    assert status(trial(game, "hot-plasma-gun", mounted=True), "hot-plasma-gun") == "ready"
    assert rolled(trial(game, "ripper-gun", mounted=True)) == {"to_hit": 2}
