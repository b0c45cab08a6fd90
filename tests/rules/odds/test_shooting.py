from fractions import Fraction as F

import icepool
import pytest

from rules.equipment.armoury import WEAPONS
from rules.odds.limits import TooLarge
from rules.refusals import Forbidden
from tests.support.game import Game
from tests.support.odds import brute_odds, engine_odds, odds

GUNS = [id for id, figures in WEAPONS.items() if figures.shoots]
ROUNDS = [(id, round) for id in GUNS for round in [each.id for each in WEAPONS[id].rounds] or [None]]


def range_with(weapon, *, mob=1, **house_rules):
    game = Game(lambda call: 1, **house_rules)
    game.survivor("vex", weapon, gear=["ogryn"]).survivor("orla", profile={"w": 2, "save": 5})
    return game.zombies("mob", mob)


def shot(weapon, **fields):
    return {"type": "shoot", "shooter": "vex", "weapon": weapon, "target": "mob", "range": "long"} | fields


@pytest.mark.rule("C1", "C4", "Z3", "Z4", "A1", "A3")
def test_the_known_answers():
    game = range_with("autogun")
    assert odds(game.campaign, shot("autogun"))["kills"][1] == F(1, 18)
    assert odds(game.campaign, shot("autogun", headshot=True))["kills"][1] == F(2, 27)
    assert odds(game.campaign, shot("autogun"))["out_of_ammo"][1] == F(1, 12)
    game.do("zombies.add", id="gunner", stage="fresh", weapons=["autogun"])
    assert odds(game.campaign, shot("autogun", shooter="gunner", target="vex"))["out_of_ammo"][1] == F(1, 9)


@pytest.mark.rule("A10")
def test_two_shots_of_a_heavy_bolter_kill_at_most_eight_under_the_classic_rule():
    game = range_with("heavy-bolter", mob=20, sustained_fire="classic")
    kills = odds(game.campaign, shot("heavy-bolter", shots=2))["kills"]
    # Two hits, two 3s, and eight wounds on 3+ that are not ignored.
    assert (max(kills), kills[8]) == (8, (F(1, 2) * F(1, 6)) ** 2 * (F(2, 3) * F(1, 2)) ** 8)


@pytest.mark.parametrize(("weapon", "round"), ROUNDS)
def test_every_row_of_the_armoury_agrees_with_brute_force(weapon, round):
    game = range_with(weapon)
    game.survivor("pim")
    request = shot(weapon, target="pim", shots=1, round=round)
    assert odds(game.campaign, request) == brute_odds(game.campaign, request)


@pytest.mark.parametrize(("weapon", "round"), ROUNDS)
def test_every_row_agrees_with_the_engine_on_a_crowd(weapon, round):
    game, figures = range_with(weapon, mob=3), WEAPONS[weapon]
    request = shot(weapon, round=round, shots=1 if round else min(2, figures.shots))
    crowd = [{"model": "mob", "count": 1, "partly": 1}, {"model": "orla"}]
    for more in ({"covered": crowd, "scattered": [{"model": "vex"}]}, {"covered": crowd}, {"headshot": True}):
        try:
            found = odds(game.campaign, request | more)
        except Forbidden:
            continue
        assert found == engine_odds(game.campaign, request | more)
        return
    raise AssertionError("No shot was accepted.")


@pytest.mark.rule("A10")
@pytest.mark.parametrize("rule", ["classic", "gorkamorka"])
@pytest.mark.parametrize("weapon", [id for id in GUNS if WEAPONS[id].sustained])
def test_sustained_fire_agrees_with_the_engine(weapon, rule):
    game = range_with(weapon, mob=3, sustained_fire=rule, sustained_fire_die=[1, 1, 1, 2, 2, "jam"])
    burst = {"shots": 1} if rule == "classic" else {"sustained_dice": 1}
    request = shot(
        weapon, spread=[{"model": "orla"}], round="slug" if WEAPONS[weapon].rounds else None, **burst
    )
    assert odds(game.campaign, request) == engine_odds(game.campaign, request)


@pytest.mark.rule("A10")
@pytest.mark.parametrize(
    ("rule", "burst"), [("classic", {"shots": 1}), ("gorkamorka", {"sustained_dice": 1})]
)
def test_sustained_fire_agrees_with_brute_force(rule, burst):
    game = range_with("heavy-bolter", sustained_fire=rule, sustained_fire_die=[1, 1, 1, 1, 1, "jam"])
    request = shot("heavy-bolter", target="orla", **burst)
    assert odds(game.campaign, request) == brute_odds(game.campaign, request)


@pytest.mark.parametrize(
    ("weapon", "fields"),
    [
        ("assault-cannon", {"shots": 3}),
        ("scatter-laser", {"modifier": -9}),
        ("cyclone", {"alone": True, "scattered": [{"model": "orla"}]}),
        ("autogun", {"shots": 2, "modifier": -4}),
        ("autogun", {"shots": 2, "automatic": True}),
        ("hot-plasma-gun", {"shots": 2}),
        ("heavy-bolter", {"headshot": True}),
        ("flamer", {"shooter": "gunner"}),
        ("shotgun", {"shooter": "gunner", "round": "slug"}),
        ("hot-plasma-gun", {"shooter": "gunner", "shots": 3}),
    ],
)
def test_odd_shots_at_tough_zombies_agree_with_the_engine(weapon, fields):
    tough = {"profiles": {"necrotic-zombie": {"w": 2}}}
    game = range_with(weapon, mob=2, sustained_fire="classic" if "headshot" in fields else "off", **tough)
    game.do("zombies.add", id="gunner", stage="fresh", count=2, weapons=[weapon])
    request = shot(weapon, **fields)
    assert odds(game.campaign, request) == engine_odds(game.campaign, request)


@pytest.mark.rule("F3")
@pytest.mark.parametrize("weapon", ["autogun", "hot-plasma-gun"])
def test_a_shot_by_an_edge_and_one_with_given_dice_agree_with_brute_force(weapon):
    game = range_with(weapon).survivor("pim")
    for request in (
        shot(weapon, target="pim", edge=3),
        shot(weapon, target="pim", shots=2, dice={"to_wound": [6, 1], "ammo": [1]}),
    ):
        assert odds(game.campaign, request) == brute_odds(game.campaign, request)


def test_a_marker_that_lands_later_agrees_with_brute_force():
    game = range_with("frag-grenade").survivor("pim")
    game.do("shoot", shooter="vex", weapon="frag-grenade", target="mob", range=3, dice={"to_hit": [1]})
    request = {
        "type": "shot.land",
        "shooter": "vex",
        "covered": [{"model": "pim", "partly": 1}, {"model": "orla"}],
    }
    assert odds(game.campaign, request) == brute_odds(game.campaign, request)


def as_fractions(die):
    return {count: F(weight, die.denominator()) for count, weight in die.items() if weight}


def test_a_long_burst_and_a_wide_template_agree_with_icepool():
    d6 = icepool.d6
    game = range_with("assault-cannon", mob=6, sustained_fire="gorkamorka").survivor("pim", "flamer")
    shots = 3 @ icepool.Die([1, 1, 2, 2, 3, 0])
    # S6 against T4 wounds on 2+, and AP4 beats the save.
    kill = (d6 >= 4) & (d6 >= 2) & (d6 < 4)
    assert odds(game.campaign, shot("assault-cannon"))["kills"] == as_fractions((shots @ kill).clip(None, 6))

    game.zombies("horde", 30)
    covered = [{"model": "horde", "count": 20, "partly": 10}]
    burnt = (20 + 10 @ (d6 >= 4)) @ ((d6 >= 4) & (d6 < 4))
    request = shot("flamer", shooter="pim", target="horde", covered=covered)
    assert odds(game.campaign, request)["kills"] == as_fractions(burnt)


def test_sixty_shots_are_worked_out_and_more_are_refused():
    game = range_with("autogun", mob=100)
    game.do("zombies.add", id="squad", stage="fresh", count=150, weapons=["autogun"])
    found = odds(game.campaign, shot("autogun", shooter="squad", shots=60))
    assert found["out_of_ammo"][0] == F(8, 9) ** 60
    assert found["kills"][0] == (1 - F(1, 3) * F(1, 3) * F(2, 3) * F(1, 2)) ** 60
    with pytest.raises(TooLarge, match="60 shots"):
        odds(game.campaign, shot("autogun", shooter="squad", shots=61))
