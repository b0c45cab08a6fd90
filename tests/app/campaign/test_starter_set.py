"""The starter set, and the tick that adds it."""

import pytest

from app.files.starter_set import starter_set
from app.services.effect_words import EffectReader, effects_told
from benchmarks.starter_set import GAMES, SimulatedParty
from projections.story import tell_all
from rules.mode import MODES
from tests.support.club import seeded_chance
from tests.support.game import Game

PARTS = ("counters", "items", "tables", "after_battle")


def parts_of(club):
    rules = club.get(club.c)["house_rules"]
    return {part: rules[part] for part in PARTS}


def test_it_is_one_tick_or_later_one_action(club):
    assert not any(parts_of(club).values())
    assert club.act("rules.set", house_rules=starter_set())["warnings"] == []
    ticked = parts_of(club.new_campaign("ticked", starter_set=True))
    assert ticked == parts_of(club)
    assert len(ticked["items"]) == 12
    assert all(item["use"] for item in ticked["items"].values())


def test_a_new_campaigns_own_rules_are_laid_over_it(club):
    own = {
        "casualties": "out_of_action",
        "counters": {"food": {"start": 5}, "fuel": {"of": "party"}},
        "after_battle": [],
    }
    club = club.new_campaign("ticked", starter_set=True, house_rules=own)
    rules = club.get(club.c)["house_rules"]
    assert rules["casualties"] == "out_of_action"
    assert list(rules["counters"]) == ["xp", "food", "fuel"]
    assert (rules["counters"]["food"]["start"], rules["counters"]["food"]["when_out"]) == (5, "hunger")
    assert len(rules["after_battle"]) == 3


@pytest.mark.parametrize("own", [{"tables": {"hunger": None}}, {"counters": []}, {"items": {"medkit": 3}}])
def test_own_rules_that_do_not_fit_are_refused(club, own):
    club.post("/campaigns", {"name": "Ticked", "starter_set": True, "house_rules": own}, expect=422)
    club.get("/campaigns/ticked", expect=404)


@pytest.mark.parametrize("casualties", ["dead", "out_of_action"])
@pytest.mark.parametrize("mode", MODES)
def test_it_works_after_any_game_with_either_rule_for_casualties(mode, casualties):
    game = Game(seeded_chance(1), casualties=casualties, **starter_set())
    game.survivor("vex", party="Dockers", profile={"w": 2}).survivor("orla", party="Dockers")
    rows = [{"survivor": "vex", "wounds_taken": 1, "kills": 12}, {"survivor": "orla", "wounds_taken": 1}]
    game.do("battle.report", mode=mode, rows=rows, result="victory")
    living = ["vex"] if casualties == "dead" else ["vex", "orla"]
    assert {(each.table, each.survivor or each.party) for each in game.campaign.owed} == {
        *((table, id) for table in ("injury", "scavenging") for id in living),
        ("advance", "vex"),
        ("camp", "Dockers"),
    }
    while owed := next(iter(game.campaign.owed), None):
        game.do("table.roll", table=owed.table, survivor=owed.survivor, party=owed.party)


def test_raiders_take_all_the_food_and_it_is_told_so():
    game = Game(**starter_set()).survivor("vex", party="Dockers")
    raid = game.campaign.house_rules.tables["neighbours"].rows[0].effects
    assert effects_told(raid, game.campaign) == "lose all Food"
    assert EffectReader(game.campaign).read("lose all food") == raid
    game.do("table.roll", table="neighbours", party="Dockers", dice={"table": [1]})
    assert tell_all(game.last.facts).endswith("every crumb. Dockers give up 100 Food, all that was left.")


def test_every_item_can_be_found():
    whole = starter_set()
    rows = [row for table in whole["tables"].values() for row in table["rows"]]
    assert {each["item"] for row in rows for each in row.get("effects", ()) if "item" in each} == set(
        whole["items"]
    )


def test_a_new_party_on_lean_rations_does_not_starve_at_once():
    firsts = [SimulatedParty(str(n), size=5, days=14, casualties="dead").season() for n in range(6)]
    assert sum(game <= 2 for each in firsts for game in each.hungry) <= 1
    assert 0 < sum(len(each.hungry) for each in firsts) < 6 * GAMES / 3
    assert sum(each.starved for each in firsts) < sum(each.lost for each in firsts) / 5


def test_a_party_that_has_it_easy_is_still_mortal_after_ten_seasons():
    party = SimulatedParty("easy", size=5, days=7, casualties="out_of_action")
    later = [party.season() for _ in range(10)][5:]
    growth = [points for each in later for points in each.growth]
    assert sum(each.lost for each in later) >= 3
    assert 0 < sum(growth) / len(growth) < 7
