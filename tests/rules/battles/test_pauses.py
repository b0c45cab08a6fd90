import random

import pytest

from tests.support.club import seeded_chance
from tests.support.game import Game
from tests.support.random_play import random_game

DAY = 1440
DOCKS = {"battle": "docks"}


@pytest.fixture
def paused(game):
    """Vex was bitten at minute 0, and the docks are paused at minute 40. Orla is elsewhere."""
    game.survivor("vex").survivor("orla").do("survivor.bite", survivor="vex")
    game.do("clock.advance", minutes=40)
    game.do("battle.start", survivors=["vex"], **DOCKS)
    game.zombies(stage="fresh", dice={"decay:mob": [2]}, **DOCKS)
    game.do("battle.pause", **DOCKS)
    return game


def play_out(game):
    game.do("battle.resume", **DOCKS)
    game.do("battle.end", **DOCKS)


def test_rolls_and_decay_wait_for_as_long_as_the_clock_moved(paused):
    paused.do("survivor.bite", survivor="orla")
    paused.do("clock.advance", days=7, dice={"infection:orla": [3, 6]})
    assert (paused["orla"].status, paused["mob"].stage) == ("alive", "fresh")
    assert paused["mob"].necrotic_at == 40 + (2 + 2 + 7) * DAY
    play_out(paused)
    paused.do("clock.advance", until="roll", dice={"infection:vex": [3]})
    assert paused.campaign.clock == 60 + 7 * DAY


def test_one_who_turns_later_has_not_rotted_meanwhile(paused):
    paused.do("clock.advance", days=7)
    play_out(paused)
    paused.do("clock.advance", minutes=20, dice={"infection:vex": [1], "decay:vex": [3]})
    assert (paused["vex"].stage, paused["vex"].necrotic_at) == ("fresh", (3 + 2 + 7) * DAY)


def test_a_necrotic_group_has_not_aged_when_the_club_takes_up_going_putrid():
    game = Game(putrid_after_days=None)
    game.do("battle.start", **DOCKS)
    game.zombies(**DOCKS).do("battle.pause", **DOCKS)
    game.do("clock.advance", days=7)
    play_out(game)
    game.do("rules.set", house_rules={"putrid_after_days": "D3"})
    game.do("clock.advance", minutes=1, dice={"decay:mob": [2]})
    assert game["mob"].putrid_at == 9 * DAY


@pytest.mark.parametrize("stakes", ["campaign", "exhibition"])
def test_repairs_wait_too_and_an_exhibitions_end_brings_no_old_date_back(game, stakes):
    gun = {"survivor": "vex", "weapon": "assault-cannon"}
    game.survivor("vex", "assault-cannon").zombies(count=2, stage="fresh").do("weapon.jam", **gun)
    game.do("weapon.repair", dice={"repair": [2]}, **gun)
    game.do("battle.start", stakes=stakes, **DOCKS)
    game.do("zombies.destroy", zombies="mob", by="vex")
    game.do("battle.pause", **DOCKS)
    game.do("clock.advance", days=1)
    play_out(game)
    assert game["vex"].weapons["assault-cannon"].repaired_at == DAY + 120
    assert game["mob"].necrotic_at == (6 + 2 + 1) * DAY


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("survivor.wound", {"survivor": "vex"}),
        ("zombies.destroy", {"zombies": "mob"}),
        ("turn.next", DOCKS),
        ("battle.end", DOCKS),
        ("note", DOCKS | {"text": "Tea."}),
    ],
)
def test_it_takes_no_actions(paused, type, fields):
    assert paused.refused(type, **fields).detail.startswith("Docks is paused.")


def test_its_survivors_can_be_renamed_but_can_play_no_other_game(paused):
    paused.do("survivor.update", survivor="vex", name="Vexa")
    assert paused.refused("battle.start", survivors=["vex"]).detail == "Vexa is in Docks."


def test_it_is_paused_and_resumed_once(paused):
    assert paused.state["battles"]["docks"]["paused"]
    assert paused.refused("battle.pause", **DOCKS).detail == "Docks is already paused."
    paused.do("battle.resume", **DOCKS)
    assert paused.refused("battle.resume", **DOCKS).detail == "Docks is not paused."


def test_only_a_battle_under_way_holds_the_clock_and_the_refusal_offers_its_pause(paused):
    paused.do("battle.start", battle="mill")
    remedy = paused.refused("clock.advance", hours=1).remedy
    assert remedy.actions == [{"type": "battle.pause", "battle": "mill"}]
    assert paused.replay([*remedy.actions, {"type": "clock.advance", "hours": 1}])


@pytest.mark.parametrize("until", ["roll", "change"])
def test_nothing_is_coming_for_those_outside_time(paused, until):
    assert paused.refused("clock.advance", until=until).detail.startswith(f"No {until} is coming.")


@pytest.mark.parametrize("seed", range(6))
def test_one_long_advance_and_many_short_ones_agree(seed):
    whole, cut, rng = random_game(seed, 60), Game(), random.Random(seed)
    whole.do("rules.set", house_rules={"infection_every": 1})
    whole.survivor("waiting").do("survivor.bite", survivor="waiting")
    whole.do("battle.start", battle="last", survivors=["waiting"])
    assert whole.replay({"type": "battle.pause", "battle": each.id} for each in whole.campaign.under_way())
    cut.campaign, end = whole.campaign, whole.campaign.clock + 8 * DAY
    whole.chance, cut.chance = seeded_chance(seed), seeded_chance(seed)
    whole.do("clock.advance", to=end)
    while cut.campaign.clock < end:
        cut.do("clock.advance", to=min(end, cut.campaign.clock + rng.choice([1, 59, 60, 700, DAY])))
    assert cut.campaign == whole.campaign
    assert whole["waiting"].infection.next_test_at == end + 60
