"""A club's own weapon gets its behaviour from its traits and figures alone."""

import random
from typing import get_args

import pytest

from events.equipment.traits import Trait
from rules.campaign.house_rules.idle import idle_traits
from rules.equipment.armoury import WEAPONS
from rules.refusals import Refusal
from tests.support.club import seeded_chance
from tests.support.firing import aimed, refusal, shoot, start_battle, status, told, under
from tests.support.game import Game


def arm(game, **figures):
    game.do("rules.set", house_rules={"weapons": {"oddity": {"short": 6, "long": 12} | figures}})
    return game.survivor("vex", "oddity", profile={"w": 5}).zombies(count=5)


def test_a_blast_can_wound_web_and_burn_from_a_weapon_that_rests(game):
    arm(game, s=4, ap=5, ignites=5, traits=["blast", "web", "capacitor"])
    start_battle(game)
    dice = {"to_hit": [4], "to_wound": [4, 1, 1], "ignore": [1], "ignite:mob": [5, 4]}
    shoot(game, "oddity", dice, covered=[under("mob", 3)])
    counts = {name: each.count for name, each in game["mob"].conditions.items()}
    assert (game["mob"].count, counts, refusal(game, "oddity")) == (4, {"webbed": 2, "burning": 1}, "A9")


def test_a_round_brings_its_own_traits(game):
    arm(game, s=3, ammo=4, rounds=[{"id": "plain"}, {"id": "hot", "s": 8, "traits": ["overheats", "power"]}])
    shoot(game, "oddity", {"to_hit": [1]})
    shoot(game, "oddity", {"to_hit": [4], "to_wound": [2]}, round="hot")
    shoot(game, "oddity", {"to_hit": [1]}, round="hot")
    assert (game["mob"].count, status(game, "oddity"), game["vex"].wounds) == (4, "destroyed", 4)


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_traits_fires_and_leaves_a_sound_weapon(seed):
    rng, game = random.Random(seed), Game(seeded_chance(seed))
    game.do("rules.set", house_rules={"sustained_fire": rng.choice(["off", "classic", "gorkamorka"])})
    traits = rng.sample([trait for trait in get_args(Trait) if trait != "bulky"], 7)
    arm(
        game,
        traits=traits,
        shots=3,
        sustained=2,
        ammo=rng.choice([None, 4]),
        rounds=[{"id": "a"}, {"id": "b", "s": 5}],
    )
    game.survivor("orla", profile={"w": 50}).zombies("horde", count=500)
    start_battle(game)
    shoot(game, "oddity", target="horde", range="long")
    for _ in range(8):
        game.do("turn.next", battle="docks")
        fields = rng.choice([{"shots": 3}, {"round": "b"}, {"covered": [under("orla")]}, {"automatic": True}])
        try:
            game.do("shoot", force=rng.random() < 0.5, **aimed("oddity", target="horde", **fields))
        except Refusal:
            continue
        for weapon in game["vex"].weapons.values():
            assert not weapon.jams or weapon.status == "jammed"
            assert len(set(weapon.spent)) == len(weapon.spent)
    game.do("battle.end", battle="docks")
    assert not any(weapon.jams or weapon.rests_until for weapon in game["vex"].weapons.values())
    assert not game.campaign.phases


@pytest.mark.parametrize(
    ("figures", "warning"),
    [
        ({"short": 2, "long": 4, "traits": ["stun"]}, "gets nothing from stun until it has the trait melee."),
        ({"traits": ["melee", "web", "gas"]}, "gets nothing from web and gas until it has a range."),
        (
            {"like": "molotov", "ignites": None},
            "gets nothing from fire only until it has a figure for ignites.",
        ),
        ({"s": 5}, "neither shoots nor fights: give it a range, or the trait melee."),
    ],
)
def test_the_gm_is_told_of_a_trait_that_can_do_nothing(game, figures, warning):
    game.do("rules.set", house_rules={"weapons": {"oddity": figures}})
    assert told(game).endswith(f"The oddity {warning}")


def test_no_published_weapon_has_a_trait_that_can_do_nothing():
    assert [event for weapon in WEAPONS.values() for event in idle_traits(weapon)] == []


def test_a_weapon_that_rolls_for_its_shots_still_fires_fewer_on_the_move(game):
    arm(game, shots=6, shots_moving=2, traits=["random_shots"])
    assert shoot(game, "oddity", {"shots": [5], "to_hit": [1, 1]}, moved=True).shots == 2


def test_a_weapon_that_cannot_fail_its_ammo_roll_makes_none(game):
    arm(game, ammo=1)
    shoot(game, "oddity", {"to_hit": [6], "to_wound": [1]})
    shoot(game, "oddity", {"to_wound": [1]}, automatic=True)
    assert status(game, "oddity") == "ready"


def test_a_shield_strikes_with_its_own_traits(game):
    game.do("rules.set", house_rules={"weapons": {"oddity": {"s": 8, "traits": ["shield", "power"]}}})
    game.survivor("vex", "oddity").zombies()
    game.do(
        "fight", attacks=[{"attacker": "mob", "target": "vex", "charging": True}], dice={"to_wound:vex": [2]}
    )
    assert not game.campaign.zombies
