import pytest


@pytest.fixture
def party(game):
    game.survivor("vex", "autogun", party="Dockers").survivor("kell", party="Dockers", profile="trooper")
    game.do("weapon.run_out", survivor="vex", weapon="autogun")
    return game


def stash(game, party="Dockers"):
    return game.state["world"]["stashes"].get(party)


def statuses(weapons):
    return {id: weapon["status"] for id, weapon in weapons.items()}


@pytest.mark.rule("A2")
def test_a_reload_from_the_stash_refills_a_weapon_and_is_used_up(party):
    party.do("stash.add", ammo="autorifle", count=2)
    party.do("stash.resupply", survivor="vex", weapon="autogun")
    assert (party["vex"].weapons["autogun"].status, stash(party)["ammo"]) == ("ready", {"autogun": 1})
    assert party.refused("stash.resupply", survivor="vex", weapon="autogun").rule == "A2"


@pytest.mark.rule("A2")
def test_a_found_weapon_of_the_same_type_gives_its_ammo_once(party):
    party.do("stash.add", weapon="lasgun")
    assert party.refused("stash.resupply", survivor="vex", weapon="autogun").rule == "A2"
    party.do("stash.add", weapon="autogun")

    party.do("stash.resupply", survivor="vex", weapon="autogun")

    assert statuses(stash(party)["weapons"]) == {"lasgun": "ready", "autogun": "empty"}
    party.do("weapon.run_out", survivor="vex", weapon="autogun")
    assert party.refused("stash.resupply", survivor="vex", weapon="autogun").rule == "A2"


@pytest.mark.rule("A7")
def test_each_found_hand_flamer_has_d6_canisters(party):
    party.do("stash.add", weapon="hand flamer", count=2, dice={"canisters": [4, 1]})
    party.do("stash.take", survivor="kell", weapon="hand-flamer")
    assert party["kell"].weapons["hand-flamer"].canisters == 4
    assert stash(party)["weapons"]["hand-flamer-2"]["canisters"] == 1


def test_a_weapon_goes_in_and_out_as_it_is_and_a_loaded_one_is_taken_first(party):
    party.do("stash.put", survivor="vex", weapon="autogun")
    party.do("stash.add", weapon="autogun")
    assert party["vex"].weapons == {}
    for _ in range(2):
        party.do("stash.take", survivor="kell", weapon="autogun")
    assert statuses(party.state["survivors"]["kell"]["weapons"]) == {"autogun": "ready", "autogun-2": "empty"}
    assert stash(party) is None


def test_the_stash_is_out_of_reach_in_a_battle_and_to_another_party(party):
    party.do("stash.add", ammo="autogun")
    party.do("stash.add", weapon="lasgun")
    party.survivor("orla", party="Wardens").refused("stash.take", survivor="orla", weapon="lasgun")
    party.do("battle.start", battle="docks")
    for type, weapon in [("stash.take", "lasgun"), ("stash.put", "autogun"), ("stash.resupply", "autogun")]:
        assert "until the battle ends" in party.refused(type, survivor="vex", weapon=weapon).detail


def test_whose_stash_must_be_plain(party):
    party.survivor("orla", party="Wardens")
    assert party.refused("stash.add", item="Food").field == "party"
    assert party.refused("stash.add", item="Food", party="Dockerz").field == "party"
    assert party.refused("stash.add", item="Food", armour=4, party="Dockers").field == "weapon"
    party.survivor("loner").do("stash.add", item="Food")
    assert stash(party, "")["items"] == {"Food": 1}


@pytest.mark.parametrize(
    ("goods", "shelf", "left"),
    [
        ({"item": "Food"}, "items", {"Food": 1}),
        ({"ammo": "bolter"}, "ammo", {"boltgun": 1}),
        ({"armour": 4}, "armour", [{"save": 4}]),
        ({"weapon": "knife"}, "weapons", {"hand-weapon": {"type": "hand-weapon", "status": "ready"}}),
    ],
)
def test_no_more_can_be_removed_than_is_there(party, goods, shelf, left):
    party.refused("stash.remove", **goods)
    party.do("stash.add", **goods, count=3)
    party.do("stash.remove", **goods, count=2)
    assert stash(party)[shelf] == left
    party.refused("stash.remove", **goods, count=2)


def test_armour_taken_from_the_stash_is_swapped_for_what_was_worn(party):
    party.do("stash.add", armour=4)
    party.do("stash.take", survivor="kell", armour=4)
    assert (party["kell"].profile.save, stash(party)["armour"]) == (4, [{"save": 5}])
    party.do("stash.put", survivor="kell", armour=True)
    assert (party["kell"].profile.save, len(stash(party)["armour"])) == (None, 2)


@pytest.mark.rule("I2")
def test_armour_changes_hands_with_its_gear_and_its_proof_against_bites(party):
    party.survivor("orla", profile={"save": 3}, gear=["power_armour", "respirator"])
    party.do("armour.give", survivor="orla", to="kell")
    assert (party["orla"].profile.save, party["orla"].gear) == (5, ("respirator",))
    assert (party["kell"].profile.save, party["kell"].gear) == (3, ("power_armour",))
    assert party.refused("survivor.bite", survivor="kell").rule == "I2"
    party.do("survivor.bite", survivor="orla")
    assert "no armour" in party.refused("armour.give", survivor="vex", to="orla").detail


@pytest.mark.rule("I5")
def test_a_turned_survivors_armour_is_had_only_once_the_zombie_is_destroyed(party):
    party.do("survivor.set", survivor="kell", status="turned", reason="Bitten", dice={"decay:kell": [1]})
    assert party.refused("armour.give", survivor="kell", to="vex").rule == "I5"
    party.do("zombies.destroy", zombies="kell")
    party.do("armour.give", survivor="kell", to="vex")
    assert (party["vex"].profile.save, party["kell"].profile.save) == (5, None)
