from fractions import Fraction

import pytest
from msgspec.structs import astuple

from rules.core.charts import to_strike
from tests.support.enumerate import chances
from tests.support.game import Game

QUARTER = Fraction(1, 4)


def stages(game, **fields):
    request = {"type": "zombies.add", "id": "mob", "dice": {"decay:mob": [6]}, **fields}
    return chances(game.campaign, request, lambda outcome: outcome.campaign.zombies["mob"].stage)


@pytest.mark.rule("Z1")
@pytest.mark.parametrize(
    ("stage", "statline"),
    [
        ("fresh", (2, 2, 3, 4, 1, 3, 1, 7)),
        ("necrotic", (2, 0, 3, 4, 1, 3, 1, 0)),
        ("putrid", (1, 0, 3, 4, 1, 3, 1, 0)),
    ],
)
def test_each_stage_has_its_profile(game, stage, statline):
    assert astuple(game.zombies(stage=stage)["mob"].profile)[:8] == statline


@pytest.mark.rule("Z1")
@pytest.mark.parametrize(
    ("stage", "needs"), [("fresh", [4, 4, 4, 5]), ("necrotic", [4, 4, 4, 5]), ("putrid", [4, 5, 5, 5])]
)
def test_what_zombies_need_to_hit_ws_2_to_5(game, stage, needs):
    ws = game.zombies(stage=stage)["mob"].profile.ws
    assert [to_strike(ws, against) for against in (2, 3, 4, 5)] == needs


@pytest.mark.rule("Z1")
def test_zombies_count_as_armed(game):
    game.survivor().zombies()
    events = game.do("fight", attacks=[{"attacker": "mob", "target": "vex"}], dice={"to_hit:mob": [1]})
    assert [event.need for event in events if event.TYPE == "blows.struck"] == [4]


@pytest.mark.rule("Z2")
@pytest.mark.parametrize(
    ("stage", "armour", "save"),
    [
        ("fresh", None, None),
        ("fresh", 6, 6),
        ("necrotic", None, 5),
        ("necrotic", 6, 5),
        ("putrid", None, 5),
        ("putrid", 3, 3),
    ],
)
def test_the_rotting_save_on_5_or_on_better_armour_and_the_fresh_on_armour_alone(game, stage, armour, save):
    assert game.zombies(stage=stage, armour=armour)["mob"].profile.save == save


@pytest.mark.rule("Z2")
@pytest.mark.parametrize(("armour", "save"), [(None, 5), (6, 5), (4, 4)])
def test_armour_is_still_worn_after_decay(game, armour, save):
    game.zombies(stage="fresh", armour=armour).do("clock.advance", days=8)
    assert game["mob"].profile.save == save


@pytest.mark.rule("Z2")
def test_ap_5_beats_the_inherent_save(game):
    game.survivor("vex", "boltgun").zombies()
    dice = {"to_hit": [4], "to_wound": [4], "ignore": [1]}
    game.do("shoot", shooter="vex", weapon="boltgun", target="mob", range=20, dice=dice)
    assert game["mob"] is None


@pytest.mark.rule("Z8")
def test_an_encounter_is_necrotic_half_the_time(game):
    assert stages(game) == {"fresh": QUARTER, "necrotic": 2 * QUARTER, "putrid": QUARTER}


@pytest.mark.rule("Z8")
@pytest.mark.parametrize(("face", "stage"), list(enumerate(["fresh", "necrotic", "necrotic", "putrid"], 1)))
def test_the_stage_die_reads_fresh_necrotic_necrotic_putrid(game, face, stage):
    game.do("zombies.add", id="mob", dice={"stage": [face], "decay:mob": [1]}, spare=True)
    assert game["mob"].stage == stage


@pytest.mark.rule("Z8")
def test_a_club_sets_the_mix_and_a_sure_stage_takes_no_die():
    assert stages(Game(encounter_mix={"fresh": 3, "putrid": 1})) == {"fresh": 3 * QUARTER, "putrid": QUARTER}
    game = Game(encounter_mix={"putrid": 5})
    game.do("zombies.add", id="mob")
    assert game["mob"].stage == "putrid"


@pytest.mark.rule("Z8")
def test_a_locations_mix_shifts_as_its_outbreak_ages(game):
    shifts = [{"after_days": 10, "mix": {"putrid": 1}}, {"after_days": 3, "mix": {"necrotic": 1}}]
    game.do("location.add", name="Lab", mix={"fresh": 1}, shifts=shifts, outbreak_at=-1440)
    seen = []
    for minute in (2 * 1440 - 1, 2 * 1440, 9 * 1440 - 1, 9 * 1440):
        game.do("clock.advance", to=minute)
        seen += stages(game, location="lab")
    assert seen == ["fresh", "necrotic", "necrotic", "putrid"]
    assert len(stages(game)) == 3


@pytest.mark.rule("Z8")
def test_a_battles_location_gives_the_mix_until_it_is_removed(game):
    game.do("location.add", name="Crypt", mix={"putrid": 1})
    game.do("location.add", name="Street")
    game.do("battle.start", battle="raid")
    game.do("battle.locate", battle="raid", location="crypt")
    assert stages(game, battle="raid") == {"putrid": 1}
    assert stages(game, battle="raid", location="street")["necrotic"] == 2 * QUARTER

    game.do("location.update", location="crypt", mix={"fresh": 1})
    assert stages(game, battle="raid") == {"fresh": 1}
    game.do("location.remove", location="crypt")
    assert len(stages(game, battle="raid")) == 3


def test_bad_locations_are_refused(game):
    game.do("location.add", name="Lab")
    shift = {"after_days": 1, "mix": {"fresh": 1}}
    assert game.refused("location.add", name="Other", id="lab").code == "id_taken"
    assert game.refused("location.add", name="Other", shifts=[shift, shift]).field == "shifts"
    assert game.refused("location.update", location="lab").field == "location"
    assert game.refused("zombies.add", location="lob").field == "location"


def test_kills_come_off_the_group_and_go_to_the_killer(game):
    game.survivor().zombies(count=3)
    game.do("zombies.destroy", zombies="mob", count=2, by="vex")
    assert (game["mob"].count, game["vex"].kills) == (1, 2)
    game.refused("zombies.destroy", zombies="mob", count=2, by="vex")
    game.do("zombies.destroy", zombies="mob", count=2, by="vex", force=True)
    assert (game["mob"], game["vex"].kills) == (None, 3)


def test_kills_can_be_scored_with_no_group(game):
    game.survivor().do("zombies.destroy", count=2, by="vex")
    assert game["vex"].kills == 2
    assert game.refused("zombies.destroy", count=2).field == "zombies"


@pytest.mark.parametrize("end", ["zombies.destroy", "zombies.remove"])
def test_an_id_that_is_used_again_starts_with_nothing(game, end):
    game.zombies(at={"x": 1, "y": 2}).zombies("pack")
    game.do("zombies.merge", groups=["mob", "pack"])
    game.do(end, zombies="mob")
    game.zombies()
    assert (game.state["world"]["positions"], game.state["world"]["shambles"]) == ({}, [])
