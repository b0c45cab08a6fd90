import random
from fractions import Fraction

import pytest

from events.campaign.course import ClockAdvanced
from projections.state.counters import Keeper
from projections.story import DAY, tell_all
from rules.campaign.house_rules.results import row_chances
from rules.campaign.upkeep import outlooks
from rules.mode import MODES
from rules.refusals import Forbidden
from tests.support.between_games import RULES, one_row, row
from tests.support.club import seeded_chance
from tests.support.game import Game


def dockers(*args, **more):
    game = Game(*args, **RULES | {"casualties": "out_of_action"} | more)
    game.survivor("vex", "autogun", party="Dockers", profile={"w": 3, "bs": 3})
    return game.survivor("orla", party="Dockers", profile={"w": 2})


@pytest.fixture
def game():
    return dockers()


def owed(game):
    return [(each.table, each.survivor or each.party) for each in game.campaign.owed]


def food(game, party="Dockers"):
    return game.state["parties"][party]["counters"]["food"]


def happen(game, *effects, party=None, dice=None):
    game.do(
        "rules.set", house_rules={"tables": {"fate": one_row(*effects, of="party" if party else "survivor")}}
    )
    keeper = {"party": party} if party else {"survivor": "vex"}
    return game.do("table.roll", table="fate", dice={"table": [1]} | (dice or {}), **keeper)


def test_a_report_pays_the_living_and_owes_rolls(game):
    game.survivor("kell", party="Wardens")
    rows = [{"survivor": "vex", "kills": 3}, {"survivor": "orla", "wounds_taken": 1}]
    game.do(
        "battle.report", rows=[*rows, {"survivor": "kell", "kills": 9, "fate": "dead"}], winners=["Dockers"]
    )
    assert [game[id].counters["xp"] for id in ("vex", "orla", "kell")] == [1 + 3 + 2, 1 + 2, 0]
    assert owed(game) == [("injury", "orla"), ("loot", "Dockers"), ("advance", "vex")]


def test_only_this_battles_kills_and_wounds_count_even_once_healed(game):
    game.do("survivor.set", survivor="vex", kills=7, wounds=2, reason="From last year")
    game.do("battle.start", battle="docks")
    game.do("survivor.wound", survivor="orla")
    game.do("survivor.heal", survivor="orla")
    game.do("battle.end", battle="docks")
    assert (game["vex"].counters, owed(game)) == ({"xp": 1}, [("injury", "orla"), ("loot", "Dockers")])


@pytest.mark.parametrize(
    ("whom", "table", "expected"),
    [
        ("survivor", "injury", ["vex", "orla", "kell"]),
        ("wounded", "injury", ["vex", "orla"]),
        ("downed", "injury", ["orla"]),
        ("party", "loot", ["Dockers", "Wardens"]),
        ("winner", "loot", ["Wardens"]),
    ],
)
def test_who_is_owed_a_roll_after_a_battle(whom, table, expected):
    game = dockers(after_battle=[{"table": table, "for": whom}]).survivor("kell", party="Wardens")
    rows = [{"survivor": "vex", "wounds_taken": 1}, {"survivor": "orla", "fate": "out_of_action"}]
    game.do("battle.report", rows=rows, winners=["Wardens"])
    assert owed(game) == [(table, each) for each in expected]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("stakes", ["campaign", "exhibition"])
def test_every_game_pays_but_no_exhibition(mode, stakes):
    game, pays = dockers(seeded_chance(1)), stakes == "campaign"
    game.do("battle.report", mode=mode, stakes=stakes, rows=[{"survivor": "vex", "kills": 2}])
    game.do("battle.start", battle="next", mode=mode, stakes=stakes, survivors=["vex"])
    game.do("battle.end", battle="next")
    assert (game["vex"].counters["xp"], owed(game)) == (4 * pays, [("loot", "Dockers")] * 2 * pays)


def test_a_party_gains_once_for_a_battle_and_for_all_its_kills(game):
    game.do("rules.set", house_rules={"counters": {"food": {"gain": {"battle": 10, "kill": 1, "win": 100}}}})
    rows = [{"survivor": "vex", "kills": 2}, {"survivor": "orla", "kills": 1, "fate": "dead"}]
    game.do("battle.report", rows=rows, result="victory")
    assert food(game) == 5 + 10 + 3 + 100


def test_milestones_go_by_all_that_was_ever_gained(game):
    for by in (4, -4, 1, 11):
        game.do("counter.change", counter="xp", survivor="vex", by=by, reason="Drill")
    assert game["vex"].counters == {"xp": 12}
    assert [each.reason for each in game.campaign.owed] == ["5 XP gained", "10 XP gained", "15 XP gained"]


def test_a_counter_never_goes_below_nothing(game):
    spend = {"counter": "food", "party": "dockers", "by": -6, "reason": "A feast"}
    assert isinstance(game.refused("counter.change", **spend), Forbidden)
    game.do("table.roll", table="loot", party="Dockers", dice={"table": [1], "effect": [3]})
    assert food(game) == 2
    game.do("table.roll", table="loot", party="Dockers", dice={"table": [1], "effect": [3]})
    assert food(game) == 0


def test_a_later_counter_starts_for_everyone_and_a_new_start_changes_no_balance(game):
    game.do("rules.set", house_rules={"counters": {"grit": {"start": 3}, "food": {"start": 50}}})
    game.survivor("kell", party="Wardens")
    assert (game["vex"].counters["grit"], food(game), food(game, "Wardens")) == (3, 5, 50)
    assert game.campaign.house_rules.counters["food"].when_out == "hunger"


def test_a_roll_settles_the_oldest_debt_and_its_request_names_it(game):
    game.do("counter.change", counter="xp", survivor="vex", by=10, reason="Drill")
    game.do("table.roll", table="advance", survivor="vex", dice={"table": [3, 6]})
    assert tell_all(game.last.facts).startswith("Vex rolls 36 on Advances: Keen.")
    assert (game.last.record.request["debt"], game["vex"].profile.bs) == ("xp:5", 4)
    game.do("table.waive", table="advance", survivor="vex")
    assert owed(game) == []
    assert (
        "No roll on Advances is owed" in game.refused("table.waive", table="advance", survivor="vex").detail
    )


def test_effects_on_a_survivor(game):
    game.do("survivor.set", survivor="vex", wounds=1, reason="Hurt")
    game.do("weapon.run_out", survivor="vex", weapon="autogun")
    finds = [{"item": "Medkit", "count": "D3"}, {"weapon": "laspistol"}, {"counter": "food", "by": 2}]
    happen(game, *finds, {"resupply": True}, {"heal": 1}, {"bite": True}, {"treat": 2}, dice={"effect": [2]})
    vex = game.state["survivors"]["vex"]
    assert (vex["items"], vex["wounds"], vex["infection"]["treatment"], food(game)) == (
        {"medkit": 2},
        2,
        2,
        7,
    )
    assert {id: each["status"] for id, each in vex["weapons"].items()} == {
        "autogun": "ready",
        "laspistol": "ready",
    }


def test_effects_on_a_party(game):
    finds = [{"item": "medkit"}, {"weapon": "laspistol"}]
    happen(game, *finds, {"counter": "xp", "by": 2}, {"table": "injury"}, party="Dockers")
    stash = game.campaign.world.stash("Dockers")
    assert (stash.items, list(stash.weapons)) == ({"Medkit": 1}, ["laspistol"])
    assert (game["orla"].counters["xp"], owed(game)) == (2, [("injury", "vex"), ("injury", "orla")])


def test_death_ends_a_survivors_debts_and_the_rest_of_the_row(game):
    happen(game, {"table": "injury"}, {"table": "loot"}, {"die": True}, {"mark": "Late"}, {"table": "injury"})
    assert (game["vex"].status, game["vex"].marks, owed(game)) == ("dead", (), [("loot", "Dockers")])


def test_an_exhibition_is_no_shelter_from_a_roll(game):
    game.do("battle.start", battle="spar", stakes="exhibition")
    game.do("table.roll", table="injury", survivor="vex", battle="spar", dice={"table": [1, 1]})
    assert game["vex"].status == "dead"


def test_only_their_own_partys_games_are_missed(game):
    game.survivor("kell", party="Wardens")
    happen(game, {"miss": 1})
    game.do("battle.report", party="Wardens")
    game.do("battle.report", party="Dockers", stakes="exhibition")
    assert game.refused("battle.start", survivors=["vex"]).detail == "Vex has 1 game still to miss."
    assert game.do("battle.report", party="Dockers")[0].survivors == ("orla",)
    assert game.do("battle.report", party="Dockers")[0].survivors == ("vex", "orla")


def test_a_party_with_nobody_fit_sits_out_anyones_game(game):
    game.do("survivor.update", survivor="vex", party="Loners")
    happen(game, {"miss": 1})
    game.do("battle.report", party="Dockers")
    assert game["vex"].misses == 0


def test_debts_and_stores_follow_renames_merges_and_moves(game):
    game.survivor("kell", party="Wardens")
    game.do("battle.report", rows=[{"survivor": "vex", "wounds_taken": 1}])
    game.do("survivor.update", survivor="vex", party="Slip")
    game.do("survivor.update", survivor="vex", party="Wardens")
    game.do("party.rename", party="Dockers", to="Rats")
    assert owed(game) == [("injury", "vex"), ("loot", "Rats"), ("loot", "Wardens")]
    game.do("party.rename", party="Rats", to="Wardens")
    assert game.state["parties"] == {"Wardens": {"counters": {"food": 10}}}
    assert owed(game)[1:] == [("loot", "Wardens")] * 2


def test_a_debt_goes_with_its_table(game):
    game.do("battle.report")
    refusal = game.refused("rules.set", house_rules={"tables": {"loot": None}})
    assert refusal.detail == "Loot is still in use. First take it out of: After a battle."
    game.do("rules.set", house_rules={"tables": {"loot": None}, "after_battle": []})
    assert (owed(game), len(game.last.warnings)) == ([], 1)


def test_removing_a_counter_names_every_row_that_uses_it(game):
    refusal = game.refused("rules.set", house_rules={"counters": {"food": None}})
    assert refusal.detail.endswith("out of: Loot, the row for 1; Loot, the row for 2 to 3.")


def test_upkeep_falls_at_midnight_and_hunger_is_owed_once(game):
    game.do("clock.advance", minutes=DAY - 1)
    assert (food(game), outlooks(game.campaign)[Keeper(party="Dockers"), "food"].days) == (5, 2)
    game.do("clock.advance", minutes=DAY + 1)
    assert (food(game), owed(game)) == (1, [])
    game.do("clock.advance", days=5)
    assert (food(game), owed(game)) == (0, [("hunger", "vex"), ("hunger", "orla")])
    game.do("table.roll", table="hunger", survivor="vex", dice={"table": [4]})
    game.do("clock.advance", days=1)
    assert owed(game) == [("hunger", "orla"), ("hunger", "vex")]


def test_yields_are_eaten_the_same_night_and_the_paused_do_not_eat(game):
    game.do("location.add", id="farm", name="The farm", held_by="Dockers", yields={"food": 1})
    assert outlooks(game.campaign)[Keeper(party="Dockers"), "food"] == (5, -1, 5)
    game.do("clock.advance", days=5)
    assert (food(game), owed(game)) == (0, [])
    game.do("battle.start", battle="docks", survivors=["vex"])
    game.do("battle.pause", battle="docks")
    game.do("clock.advance", days=5)
    assert (food(game), owed(game)) == (0, [])


def test_a_campaign_without_upkeep_has_no_midnights():
    assert Game().survivor(party="Dockers").do("clock.advance", days=3) == [ClockAdvanced(3 * DAY)]


def test_the_longest_advance_is_taken_with_a_counter_for_each_of_many():
    game = Game(counters={"age": {"daily_per_survivor": 1}})
    for number in range(30):
        game.survivor(f"s{number}")
    game.do("clock.advance", days=3660)
    assert game["s29"].counters == {"age": 3660}


@pytest.mark.parametrize("seed", range(12))
def test_one_long_advance_and_many_short_ones_tell_the_same_story(seed):
    rng = random.Random(seed)
    water = {"start": rng.randint(0, 9), "daily_per_survivor": -2, "when_out": "loot"}
    calm = {"daily_per_survivor": 1, "every": {"gained": 3, "table": "advance"}}
    counters, end = RULES["counters"] | {"water": water, "calm": calm}, rng.randint(3, 9) * DAY
    cuts = {rng.choice([rng.randrange(1, end), rng.randrange(1, end // DAY) * DAY]) for _ in range(8)}
    stories = []
    for stops in ([end], [*sorted(cuts), end]):
        game = dockers(seeded_chance(seed), counters=counters, infection_every=12)
        game.do("survivor.bite", survivor="orla")
        game.facts.clear()
        for stop in stops:
            game.do("clock.advance", to=stop)
        told = [
            (each.clock, tell_all([each])) for each in game.facts if type(each.event) is not ClockAdvanced
        ]
        stories.append((told, game.state, owed(game)))
    assert stories[0] == stories[1]
    assert owed(game)


@pytest.mark.parametrize(
    ("table", "field", "words"),
    [
        (
            {"rows": [row(1, 2, ""), row(4, 6, "")]},
            "rows.1",
            "No row covers 3. There is a gap before the row for 4 to 6",
        ),
        ({"rows": [row(1, 5, "")]}, "rows.0", "No row covers 6"),
        ({"rows": [row(1, 3, ""), row(3, 6, "")]}, "rows.1", "row for 3 to 6 overlaps that for 1 to 3"),
        ({"rows": [row(6, 1, "")]}, "rows.0.to", "runs backwards"),
        ({"dice": "D66", "rows": [row(11, 66, ""), row(17, 20, "")]}, "rows.1", "can never come up"),
        ({}, "rows", "cover 1 to 6"),
        (
            one_row({"counter": "gold", "by": 1}),
            "rows.0.effects.0.counter",
            "1 to 6: There is no counter called gold",
        ),
        (one_row({"counter": "xp"}), "rows.0.effects.0.by", "by how much XP"),
        (one_row({"by": 1}), "rows.0.effects.0.counter", "which counter"),
        (one_row({}), "rows.0.effects.0", "needs one of"),
        (one_row({"table": "gone"}), "rows.0.effects.0.table", "no table called gone"),
        (one_row({"weapon": "autogunn"}), "rows.0.effects.0.weapon", "Did you mean autogun?"),
        (one_row({"item": "medkitt"}), "rows.0.effects.0.item", "Did you mean Medkit?"),
        (one_row({"die": True}, of="party"), "rows.0.effects.0.die", "A party cannot die"),
        (one_row({"table": "fate"}), "rows.0", "Fate, the row for 1 to 6: It owes a roll on Fate"),
    ],
)
def test_a_faulty_table_is_refused_by_its_row(game, table, field, words):
    refusal = game.refused("rules.set", house_rules={"tables": {"fate": table}})
    assert refusal.field == f"house_rules.tables.fate.{field}"
    assert words in refusal.detail


def test_tables_may_call_each_other_if_some_row_leads_out(game):
    tables = {"a": one_row({"table": "b"}), "b": one_row({"table": "a"})}
    assert "without end" in game.refused("rules.set", house_rules={"tables": tables}).detail
    tables["b"] = {"rows": [row(1, 5, "Again", {"table": "a"}), row(6, 6, "Rope", {"item": "Rope"})]}
    game.do("rules.set", house_rules={"tables": tables})
    assert game.last.warnings == ["B, the row for 6: Rope is none of the club's items, and so has no use."]


def test_each_rows_chance(game):
    tables = game.campaign.house_rules.tables
    assert row_chances(tables["injury"]) == [Fraction(ways, 36) for ways in (1, 5, 4, 5, 20, 1)]
    assert row_chances(tables["advance"]) == [Fraction(1, 2)] * 2


def test_a_change_of_the_rules_names_what_it_removes_and_what_is_rolled(game):
    def told(**changes):
        game.do("rules.set", house_rules=changes)
        return tell_all(game.last.facts).removeprefix("House rules from now on: ")

    told(
        counters={"c": {"name": "Scrap"}},
        items={"i": {"name": "Lab key"}},
        tables={"t": one_row() | {"name": "Fate"}},
    )
    assert told(after_battle=[{"table": "injury", "for": "survivor"}]) == (
        "after a battle come rolls on Injuries for each survivor."
    )
    assert told(counters={"c": None}, items={"i": None}, tables={"t": None}) == (
        "the counter Scrap is removed; the item Lab key is removed; the table Fate is removed."
    )


@pytest.mark.parametrize(
    ("fields", "xp", "warned"),
    [({}, 1, True), ({"party": "Dockers"}, 0, False), ({"survivors": []}, 0, False)],
)
def test_a_report_that_names_nobody_warns_of_the_party_that_it_pays_without_a_row(game, fields, xp, warned):
    game.survivor("kell", party="Wardens")
    game.do("battle.report", rows=[{"survivor": "vex"}], **fields)
    warning = "No party or survivors are named, so all who were free took part, Wardens included."
    assert list(game.last.warnings) == [warning] * warned
    assert game.state["survivors"]["kell"]["counters"]["xp"] == xp
