"""M3: campaign survivors in any game, what lasts, and bites."""

import pytest

from projections.views.standings import standings
from tests.support.skirmish import Skirmish, by_unit, models

pytestmark = pytest.mark.rule("M3")


@pytest.fixture
def game(game):
    game.survivor("vex", "autogun", profile={"w": 2}, player="Ann")
    return game.survivor("orla", player="Ann")


def night(game, **more):
    return Skirmish(
        game, "zombie-night", [{"survivor": "vex"}, {"survivor": "orla"}], zombie_squads=1, **more
    )


def bloodshed(play):
    """Vex kills a zombie. Then Orla dies, and Vex loses a wound."""
    play.do(
        "unit.shoot",
        "reds",
        target="zombies-1",
        range=20,
        dice={"to_hit": [6], "to_wound": [4], "feel_no_pain": [1]},
    )
    play.do("unit.wound", "reds", wounds=2)


def condition(game):
    return [
        (each.status, each.wounds, each.kills, each.bites, each.bites_taken)
        for each in map(game.__getitem__, ("vex", "orla"))
    ]


def maul(play, hits, **dice):
    """The five zombies charge, the survivors miss, and the zombies' hits all wound on a 4."""
    play.next(shamble=[3, 3])
    play.do("unit.charge", "zombies-1", target="reds")
    rolls = by_unit(
        reds={"to_hit": [1, 1]},
        zombies_1={"to_hit": hits + [1] * (10 - len(hits)), "to_wound": [4] * len(hits)},
    )
    return play.do("unit.fight", "reds", dice=rolls | dice)


def test_with_campaign_stakes_wounds_deaths_and_kills_carry_over(game):
    bloodshed(night(game))
    game.do("battle.end", battle="b")
    assert condition(game) == [("alive", 1, 1, 0, 0), ("dead", 0, 0, 0, 0)]


def test_after_an_exhibition_only_the_result_is_left(game):
    before = condition(game)
    bloodshed(play := night(game, stakes="exhibition"))
    assert play["reds"].count == 1
    game.do("battle.end", battle="b", winners=["Ann"], points={"Ann": 2})
    assert condition(game) == before
    [ann] = [row for row in standings(game.campaign) if row.kind == "player"]
    assert (ann.wins, ann.points, ann.kills, ann.survivors_lost) == (1, 2, 0, 0)


@pytest.mark.parametrize("mode", ["infestation", "kill-team"])
def test_nothing_lasts_from_outcome_only_actions_in_an_exhibition(game, mode):
    game.zombies("mob", 3).do("survivor.bite", survivor="orla")
    game.do("survivor.wound", survivor="vex")
    before, infection = condition(game), game["orla"].infection
    game.do("battle.start", battle="b", mode=mode, stakes="exhibition", survivors=["vex", "orla"])
    game.do("zombies.add", id="props", stage="necrotic", battle="b")
    game.do("zombies.split", zombies="mob", count=1, battle="b")
    game.do("zombies.destroy", zombies="mob", count=2, by="vex")
    game.do("survivor.heal", survivor="vex")
    game.do("survivor.bite", survivor="vex")
    game.do("weapon.run_out", survivor="vex", weapon="autogun")
    game.do("survivor.kill", survivor="orla")
    game.do("battle.end", battle="b")
    assert (condition(game), game["orla"].infection) == (before, infection)
    assert game["vex"].weapons["autogun"].status == "ready"
    assert {id: (group.count, group.battle) for id, group in game.campaign.zombies.items()} == {
        "mob": (3, None)
    }


def test_nothing_lasts_from_an_exhibitions_results_sheet(game):
    before = condition(game)
    rows = [
        {"survivor": "vex", "kills": 4, "wounds_taken": 1, "bites": 2},
        {"survivor": "orla", "fate": "dead"},
    ]
    game.do("battle.report", mode="zombie-night", stakes="exhibition", rows=rows, result="victory")
    assert (condition(game), game["vex"].wins) == (before, 1)


def test_a_gms_ruling_stands_even_in_an_exhibition(game):
    night(game, stakes="exhibition")
    game.do("survivor.set", survivor="orla", status="dead", reason="The story calls for it.")
    game.do("battle.end", battle="b")
    assert game["orla"].status == "dead"


def test_outcome_only_actions_reach_the_models_on_the_table(game):
    play = night(game)
    game.do("survivor.wound", survivor="vex")
    game.do("survivor.kill", survivor="orla")
    assert [each.wounds for each in play["reds"].members] == [1, 0]
    game.do("survivor.heal", survivor="vex")
    assert play["reds"].members[0].wounds == 2


def test_a_survivor_cannot_be_fielded_twice_or_from_another_battle(game):
    game.do("battle.start", battle="docks", survivors=["orla"])
    play = Skirmish(game, "zombie-night", {"survivor": "vex"}, begin=False)
    for id, why in (("vex", "on the table already"), ("orla", "in another battle")):
        assert why in play.refused("team.add", name="More", models=[{"survivor": id}]).detail


def test_zombies_do_not_bite_unless_the_battle_says_so(game):
    maul(night(game), [6], **{"leadership:reds": [1, 1]})
    assert condition(game) == [("alive", 2, 0, 0, 0), ("dead", 0, 0, 0, 0)]


def test_with_bites_a_six_that_gets_through_costs_no_wound_and_goes_to_someone_at_random(game):
    maul(night(game, bites=True), [6], bite=[1])
    assert condition(game) == [("infected", 2, 0, 1, 1), ("alive", 1, 0, 0, 0)]


def test_a_save_of_4_or_better_cannot_be_bitten(game):
    play = Skirmish(game, "zombie-night", models("A", 2, profile={"save": 4}), zombie_squads=1, bites=True)
    maul(play, [6], **{"save:zombies-1": [1], "leadership:reds": [1, 1]})
    assert play["reds"].count == 1


def test_under_the_kinder_reading_a_6_on_such_armour_is_a_bite_that_is_lost(game):
    game.do("rules.set", house_rules={"sixes_always_bite": True})
    play = Skirmish(game, "zombie-night", models("A", 2, profile={"save": 4}), zombie_squads=1, bites=True)
    maul(play, [6], **{"save:zombies-1": [1]})
    assert play["reds"].count == 2


def test_one_off_teams_reach_the_standings_from_a_results_sheet(game):
    game.do(
        "battle.report", mode="kill-team", entrants=["Cy", "Di"], winners=["Di"], points={"Di": 5, "Cy": 2}
    )
    rows = {
        row.id: (row.points, row.battles, row.wins)
        for row in standings(game.campaign)
        if row.kind == "player"
    }
    assert rows == {"Di": (5, 1, 1), "Cy": (2, 1, 0), "Ann": (0, 0, 0)}


@pytest.mark.parametrize(
    ("mode", "options", "field"),
    [
        ("infestation", {"bites": True}, "options.bites"),
        ("kill-team", {"turns": 0}, "options.turns"),
        ("left-40k-dead", {"loot": "no"}, "options.loot"),
    ],
)
@pytest.mark.parametrize("type", ["battle.start", "battle.report"])
def test_options_are_checked_by_the_mode(game, type, mode, options, field):
    assert game.refused(type, mode=mode, options=options).field == field


def test_a_survivor_in_a_squad_scores_the_kills_of_their_blast(game):
    play = Skirmish(game, "zombie-night", [{"survivor": "vex", "weapons": ["frag missile"]}, models()])
    play.do("unit.shoot", "reds", target="zombies-1", range=20, dice={"scatter": [1]})
    dice = {"to_wound": [3, 3], "feel_no_pain": [1, 1]}
    play.do("blast.resolve", caught=[{"unit": "zombies-1", "models": 2}], dice=dice)
    assert game["vex"].kills == 2


def test_a_lone_survivor_scores_the_fearless_who_fall_for_losing_to_them(game):
    play = Skirmish(game, "left-40k-dead", [{"survivor": "vex"}, models("A", 3)])
    play.do("unit.charge", "vex", target="infected-1")
    dice = by_unit(vex={"to_hit": [4, 1], "to_wound": [4]}, infected_1={"to_hit": [1] * 3})
    play.do("unit.fight", "vex", dice=dice)
    assert (play["infected-1"].count, game["vex"].kills) == (1, 2)


def test_a_survivor_who_turns_as_the_clock_is_forced_on_fires_no_more(game):
    game.chance = lambda call: 1
    game.do("survivor.bite", survivor="vex")
    play = night(game)
    game.do("clock.advance", minutes=100_000, force=True)
    assert game.campaign.survivors["vex"].status == "turned"
    assert "nothing to shoot" in play.refused("unit.shoot", "reds", target="zombies-1", range=20).detail


def test_a_survivor_whom_another_squad_has_taken_on_does_not_respawn_with_the_first(game):
    play = Skirmish(game, "zombie-night", models(), [{"survivor": "vex"}, models()])
    for squad in ("reds", "blues"):
        play.do(".give_up", squad)
    play.do(".respawn", "reds", models=[{"survivor": "vex"}])
    play.next()
    play.do(".respawn", "blues")
    assert [each.id for each in play["blues"].members] == ["guard"]


@pytest.mark.parametrize(("stakes", "weapons"), [("exhibition", {"autogun", "molotov"}), ("campaign", set())])
def test_a_weapon_that_is_dropped_or_used_up_in_an_exhibition_comes_back(game, stakes, weapons):
    game.chance = lambda call: 1
    game.zombies("mob").do("weapon.add", survivor="vex", weapon="molotov")
    game.do("battle.start", battle="b", stakes=stakes)
    game.do("weapon.remove", survivor="vex", weapon="autogun")
    game.do("shoot", shooter="vex", weapon="molotov", target="mob", range=3)
    assert game["vex"].weapons == {}
    game.do("battle.end", battle="b")
    assert set(game["vex"].weapons) == weapons


def test_with_bites_on_only_a_6_to_hit_bites_and_a_lone_survivor_takes_it_unrolled(game):
    play = night(game, bites=True)
    game.chance = lambda call: 1
    maul(play, [6, 5])
    assert [each[0::3] for each in condition(game)] == [("infected", 1), ("dead", 0)]
    assert play.rolls("bite") == []


def test_the_dead_cannot_be_fielded_nor_a_survivor_twice_over(game):
    game.do("survivor.kill", survivor="orla")
    play = Skirmish(game, "zombie-night", begin=False)
    assert play.refused("team.add", name="X", models=[{"survivor": "orla"}]).rule == "M3"
    twins = [{"survivor": "vex", "count": 2}]
    assert play.refused("team.add", name="X", models=twins).field == "models.0.survivor"


def test_a_med_kit_gives_a_campaign_survivor_one_wound_back_for_good(game):
    game.do("survivor.update", survivor="vex", profile={"w": 3})
    play = Skirmish(game, "left-40k-dead", [{"survivor": "vex"}, models("A", 3)], advanced=False)
    play.do("unit.wound", "vex", wounds=2)
    play.do(".search", "vex", dice={"search": [4], "loot": [2]})
    play.next(2)
    play.do(".heal", "vex")
    assert (game["vex"].wounds, play["vex"].members[0].wounds) == (2, 2)


def test_a_barrels_kills_go_to_the_last_of_the_unit_that_set_it_off(game):
    play = Skirmish(game, "living-damned", [{"survivor": "vex"}, {"survivor": "orla"}], begin=False)
    play.do(".place", barrels=1)
    play.begin().do("unit.wound", "reds")
    play.do(".set_off", "reds", dice={"radius": [6]})
    dice = {"to_wound": [2, 2], "feel_no_pain": [1]}
    play.do("blast.resolve", caught=[{"unit": "horde-1"}, {"unit": "reds"}], dice=dice)
    assert game["vex"].kills == 1


def test_an_exhibition_takes_only_its_own_zombies_away(game):
    game.zombies("old").zombies("elsewhere").do("battle.start", battle="b", stakes="exhibition")
    game.zombies("new", battle="b").do("zombies.destroy", zombies="old", by="vex", battle="b")
    game.zombies("later").do("battle.end", battle="b")
    assert sorted(game.campaign.zombies) == ["elsewhere", "later", "old"]


def test_a_survivor_scores_nothing_for_a_friend_and_a_model_follows_a_logged_wound(game):
    play = Skirmish(game, "left-40k-dead", [{"survivor": "vex"}, models("A", 3)])
    play.do("unit.wound", "a", wounds=2, by="vex")
    game.do("survivor.wound", survivor="vex")
    assert (game["vex"].kills, play["vex"].members[0].wounds) == (0, 1)
