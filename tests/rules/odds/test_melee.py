import random
from contextlib import suppress
from fractions import Fraction as F

import icepool
import pytest

from rules.odds import exact, limits
from rules.odds.limits import TooLarge
from rules.odds.paths import TooManyPaths
from tests.support.game import Game
from tests.support.odds import brute_odds, engine_odds, odds

TEN = [f"s{number}" for number in range(10)]


def fight(*attacks, **fields):
    entries = [
        {"attacker": one, "target": other, **(more[0] if more else {})} for one, other, *more in attacks
    ]
    return {"type": "fight", "attacks": entries, **fields}


@pytest.mark.rule("I1", "Z1")
def test_one_necrotic_attack_bites_one_time_in_twelve_and_wounds_one_in_six(game):
    found = odds(game.survivor().zombies().campaign, fight(("mob", "vex")))
    assert (found["bites"][1], found["wounds"][1]) == (F(1, 12), F(1, 6))


@pytest.mark.rule("I2")
def test_bites_are_lost_when_nobody_is_left(game):
    found = odds(game.survivor().zombies(count=2).campaign, fight(("mob", "vex")))
    # A bite counts only beside an attack that does nothing, 3 times in 4, or beside another bite.
    assert found["bites"] == {2: F(1, 144), 1: 2 * F(1, 12) * F(3, 4), 0: F(125, 144)}


@pytest.mark.rule("C6")
@pytest.mark.parametrize(("initiative", "spared"), [(4, F(1, 18)), (3, 0), (2, 0)])
def test_only_a_quicker_blow_stops_the_zombie_from_striking(game, initiative, spared):
    game.survivor("vex", "knife", profile={"i": initiative, "ws": 2}).zombies()
    found = odds(game.campaign, fight(("mob", "vex"), ("vex", "mob")))
    # Against WS2 the zombie still hits on 4+.
    assert found["vex"][1] == (1 - spared) * F(1, 6)
    assert found["mob"][1] == F(1, 18) * (F(5, 6) if initiative < 3 else 1)


@pytest.mark.parametrize(
    "request_",
    [
        fight(("mob", "vex")),
        fight(("mob", "vex", {"models": 1}), ("mob", "orla", {"models": 1})),
        fight(("vex", "orla"), ("orla", "vex")),
        fight(("vex", "orla", {"edge": 4})),
        fight(("mob", "vex"), dice={"to_wound:mob": [6, 1]}),
        fight(("mob", "vex"), dice={"to_hit:mob": [6, 4]}),
    ],
)
def test_small_fights_agree_with_brute_force(game, request_):
    game.survivor("vex", "knife").survivor("orla", profile={"i": 4}).zombies(count=2)
    assert odds(game.campaign, request_) == brute_odds(game.campaign, request_)


def random_fight(rng):
    game = Game(lambda call: 1, profiles={"putrid-zombie": {"w": 2}})
    arms = [[], ["power-weapon"], ["chainsword"], ["suppressor-shield"]]
    for id in ("vex", "orla"):
        profile = {
            "i": rng.randint(2, 4),
            "w": rng.randint(1, 2),
            "save": rng.choice([None, None, 4]),
            "s": 8,
        }
        game.survivor(id, *rng.choice(arms), profile=profile)
    game.zombies("mob", 2, rng.choice(["fresh", "putrid"])).zombies("stray", 1, "fresh")
    pairs = [(one, other) for one in ("vex", "orla") for other in ("mob", "stray")]
    pairs += [(other, one) for one, other in pairs] + [("vex", "orla")]
    attacks = [(*pair, {"models": 1}) for pair in rng.sample(pairs, 2)]
    attacks.append((*rng.choice(pairs[4:8]), {"models": 1}))
    attacks[0][2]["charging"] = rng.random() < 0.3
    if rng.random() < 0.2:
        game.do("survivor.kill", survivor="orla")
    return game.campaign, fight(*attacks, force=True)


def test_random_fights_agree_with_the_engine(monkeypatch):
    rng, compared = random.Random(1), 0
    monkeypatch.setattr(exact, "MAX_PATHS", 400)
    for _ in range(30):
        campaign, request = random_fight(rng)
        with suppress(TooManyPaths):
            assert odds(campaign, request) == engine_odds(campaign, request), request
            compared += 1
    assert compared >= 20


@pytest.mark.rule("W15", "W7")
def test_fights_in_smoke_and_webs_agree_with_the_engine():
    game = Game(lambda call: 4).survivor("vex", "smoke-grenade", "knife", profile={"i": 4, "s": 8})
    game.survivor("orla", "web-pistol", profile={"i": 2}).zombies(count=3, stage="fresh")
    game.do("shoot", shooter="orla", weapon="web-pistol", target="mob", range=2)
    game.do("shoot", shooter="vex", weapon="smoke-grenade", range=1, covered=[{"model": "vex"}])
    request = fight(("vex", "mob"), ("mob", "vex", {"models": 1}), ("mob", "orla", {"models": 1}))

    found = odds(game.campaign, request)

    assert found == engine_odds(game.campaign, request)
    assert found["mob"][1] == F(1, 6) * F(2, 3) * F(5, 6)


def horde(game, **profile):
    for id in TEN:
        game.survivor(id, "knife", profile=profile)
    game.zombies(count=30)
    return fight(*(("mob", id, {"models": 3}) for id in TEN), *((id, "mob") for id in TEN))


def as_fractions(die):
    return {count: F(weight, die.denominator()) for count, weight in die.items() if weight}


def test_thirty_zombies_against_ten_slower_survivors_agree_with_icepool(game):
    request, d6 = horde(game, i=2, w=2), icepool.d6
    none = icepool.Vector((0, 0))
    blow = icepool.map(
        lambda hit, wound: icepool.Vector((hit < 6, hit == 6)) if min(hit, wound) >= 4 else none, d6, d6
    )
    kill = ((d6 >= 3) & (d6 >= 5) & (d6 < 5) & (d6 < 4)).map({True: 1, False: 0})

    def survivor(taken):
        wounds, bites = min(2, taken[0]), taken[1]
        return (kill if wounds < 2 else icepool.Die([0])).map(
            lambda slain: icepool.Vector((wounds // 2 + slain, wounds + slain, wounds // 2, bites))
        )

    each = (3 @ blow).map(survivor, star=False)
    found = odds(game.campaign, request)

    assert found["kills"] == as_fractions(10 @ each.marginals[0])
    assert found["wounds"] == as_fractions(10 @ each.marginals[1])
    dead_and_bites = 10 @ each.map(lambda one: icepool.Vector(one[2:]), star=False)
    assert found["bites"] == as_fractions(
        dead_and_bites.map(lambda dead, bites: bites * (dead < 10), star=True)
    )


def test_ten_quicker_survivors_thin_the_horde_as_icepool_says(game):
    request, d6 = horde(game, i=4), icepool.d6
    slain = 10 @ ((d6 >= 3) & (d6 >= 5) & (d6 < 5) & (d6 < 4))
    wound = d6.map(lambda hit: hit in (4, 5)) & (d6 >= 4)

    def dead(slain):
        whole, rest = divmod(30 - slain, 3)
        return slain + whole @ (3 @ wound > 0) + (rest @ wound > 0)

    assert odds(game.campaign, request)["kills"] == as_fractions(slain.map(dead))


def test_past_the_limits_a_fight_is_refused(game, monkeypatch):
    request = horde(game)
    with pytest.raises(TooLarge, match="Leave out the dice for bite,"):
        odds(game.campaign, request | {"dice": {"to_hit:s0": [1], "bite": [1]}})
    monkeypatch.setattr(limits, "MAX_STEPS", 100)
    with pytest.raises(TooLarge, match="over 100 steps"):
        odds(game.campaign, request)
