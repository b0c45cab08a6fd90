import pytest

from projections.story import tell_all
from projections.views.standings import standings
from rules.mode import MODES

THURSDAY = "2026-03-05T19:00:00+01:00"
OBJECTIVES = [{"id": "cab", "text": "Hold the cab", "points": 2}, {"text": "Cut the cable", "points": 1}]


@pytest.fixture
def game(game):
    game.survivor("vex", party="Dockers", player="Ann").survivor("kell", party="Wardens", player="Bo")
    game.survivor("orla", party="Strays").do("location.add", id="docks", name="The docks")
    game.do(
        "battle.plan",
        battle="crane",
        name="The crane",
        scheduled_for=THURSDAY,
        location="docks",
        parties=["dockers", "Wardens"],
        objectives=OBJECTIVES,
    )
    return game


def points(game):
    return {
        each.name: each.points for each in standings(game.campaign) if each.kind == "party" and each.points
    }


def holder(game):
    return game.campaign.world.locations["docks"].held_by


def test_planning_again_changes_only_what_is_given(game):
    assert tell_all(game.last.facts) == "The crane is planned for 2026-03-05, 19:00 (UTC+01:00) at The docks."
    game.do(
        "battle.plan", battle="crane", scheduled_for="2026-03-12T18:30Z", location=None, gm_notes="A trap."
    )
    plan = game.campaign.plans["crane"]
    assert (plan.name, plan.scheduled_for, plan.location) == ("The crane", "2026-03-12T18:30Z", None)
    assert (plan.parties, [each.id for each in plan.objectives]) == (
        ("Dockers", "Wardens"),
        ["cab", "cut-the-cable"],
    )
    assert tell_all(game.last.facts[:1]) == (
        "The plan for The crane changes its date and place. It is now set for 2026-03-12, 18:30 (UTC)."
    )
    game.do("battle.plan", battle="crane", name="The crane", gm_notes="Two traps.")
    assert (game.campaign.plans["crane"].revision, game.campaign.plans["crane"].gm_notes) == (1, "Two traps.")


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({}, "name"),
        ({"name": "A", "location": "moon"}, "location"),
        (
            {"name": "A", "objectives": [{"text": "A", "effects": [{"counter": "gold", "by": 1}]}]},
            "objectives.0.effects.0.counter",
        ),
        ({"name": "A", "mode": "chess"}, "mode"),
        ({"name": "A", "objectives": [OBJECTIVES[0]] * 2}, "objectives.1.id"),
    ],
)
def test_a_bad_plan_is_refused_by_field(game, fields, field):
    assert game.refused("battle.plan", battle="other", **fields).field == field


def test_a_cancelled_plan_is_gone_and_one_that_has_begun_stays(game):
    game.do("battle.plan", name="The lock")
    game.do("battle.cancel", battle="the-lock")
    assert list(game.campaign.plans) == ["crane"]
    assert game.refused("battle.cancel", battle="the-lock").field == "battle"
    game.do("battle.start", battle="crane")
    assert game.refused("battle.cancel", battle="crane").detail == "The crane has already begun."
    game.do("battle.end", battle="crane")
    assert game.campaign.plans == {}
    assert game.refused("battle.plan", battle="crane", name="Again").code == "id_taken"


@pytest.mark.parametrize("mode", MODES)
def test_starting_takes_up_the_plan(game, mode):
    game.do("battle.plan", battle="crane", mode=mode)
    game.chance = lambda call: 1
    game.do("battle.start", battle="crane")
    battle = game.campaign.battles["crane"]
    assert (battle.name, battle.mode, battle.survivors) == ("The crane", mode, ("vex", "kell"))
    assert game.campaign.world.scene("crane").location == "docks"
    game.do("battle.end", battle="crane", objectives={"cab": "Wardens"}, claimed_by="Wardens")
    assert (points(game), holder(game)) == ({"Wardens": 2}, "Wardens")


def test_what_is_given_at_the_start_overrules_the_plan(game):
    game.do("battle.plan", battle="crane", mode="kill-team")
    game.do("battle.start", battle="crane", name="The gantry", mode="infestation", party="Strays")
    battle = game.campaign.battles["crane"]
    assert (battle.name, battle.mode, battle.survivors) == ("The gantry", "infestation", ("orla",))


def test_a_made_up_id_is_never_a_plans(game):
    game.do("battle.plan", battle="battle-2", name="Second")
    game.do("battle.report", name="Crane")
    assert game.last.battle == "crane-2"
    game.do("battle.report")
    assert game.last.battle == "battle-3"
    game.do("battle.plan", name="Crane")
    assert list(game.campaign.plans) == ["crane", "battle-2", "crane-3"]


def test_objectives_add_to_the_points_that_are_given(game):
    achieved = {"cab": "dockers", "cut-the-cable": "Wardens"}
    game.do("battle.report", battle="crane", points={"Dockers": 3}, objectives=achieved, claimed_by="Dockers")
    assert (points(game), holder(game), game["vex"].points) == ({"Dockers": 5, "Wardens": 1}, "Dockers", 5)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"battle": "crane", "objectives": {"roof": "Dockers"}}, "objectives.roof"),
        ({"battle": "crane", "objectives": {"cab": "Nobody"}}, "objectives.cab"),
        ({"battle": "crane", "claimed_by": "Ann"}, "claimed_by"),
        ({"objectives": {"cab": "Dockers"}}, "objectives.cab"),
        ({"claimed_by": "Dockers"}, "claimed_by"),
    ],
)
def test_a_bad_ending_is_refused_by_field(game, fields, field):
    assert game.refused("battle.report", **fields).field == field


def test_a_plan_follows_its_party_and_loses_its_place(game):
    game.do("party.rename", party="Wardens", to="Dockers")
    game.do("location.remove", location="docks")
    plan = game.campaign.plans["crane"]
    assert (plan.parties, plan.location, plan.revision) == (("Dockers",), None, 2)
    game.do("battle.start", battle="crane")
    assert game.campaign.battles["crane"].survivors == ("vex", "kell")


def test_an_exhibition_scores_but_takes_no_ground(game):
    game.do(
        "battle.report", battle="crane", stakes="exhibition", objectives={"cab": "Ann"}, claimed_by="Dockers"
    )
    assert (game["vex"].points, holder(game)) == (2, None)
    assert game.last.warnings == ["The crane was an exhibition, so The docks does not change hands."]


@pytest.mark.parametrize(
    ("stakes", "by", "food", "xp"),
    [("campaign", "Dockers", 4, 2), ("campaign", "Ann", 4, 2), ("exhibition", "Dockers", 0, 0)],
)
def test_effects_go_to_the_party_and_to_those_of_it_who_fought(game, stakes, by, food, xp):
    counters = {"food": {"name": "Food", "of": "party"}, "xp": {"name": "XP", "of": "survivor"}}
    game.survivor("home", party="Dockers", player="Ann").do("rules.set", house_rules={"counters": counters})
    effects = [{"counter": "food", "by": "D6"}, {"counter": "xp", "by": 2}]
    game.do("battle.plan", battle="crane", objectives=[{"id": "cab", "text": "Hold", "effects": effects}])
    ending = {"objectives": {"cab": by}, "dice": {"effect": [food]} if food else {}}
    game.do("battle.report", battle="crane", survivors=["vex", "kell"], stakes=stakes, **ending)
    assert game.state["parties"]["Dockers"]["counters"]["food"] == food
    assert [game[id].counters.get("xp", 0) for id in ("vex", "home", "kell")] == [xp, 0, 0]
