"""What the demo's club does away from the table: its city, its rolls, its season and its next game."""

from datetime import timedelta

from app.demo.stage import DemoCampaign

# Id, name, x, y, holder, Food a day.
_PLACES = (
    ("fish-market", "The fish market", 22, 70, None, 2),
    ("ferry", "The ferry slip", 68, 60, None, 0),
    ("pump-house", "The pump house", 48, 48, None, 1),
    ("checkpoint", "Checkpoint Nine", 80, 82, None, 0),
    ("barracks", "The barracks", 78, 24, "Ninth Platoon", 1),
    ("granary", "The granary", 18, 30, None, 3),
    ("chapel", "The chapel", 46, 12, "Chapel Watch", 0),
)

# The faces for each of the starter set's tables, used in turn. None of them changes a fate, or a later shot.
_FACES = {
    "injury": ([4, 5], [3, 4], [5, 5]),
    "advance": ([3, 3], [4, 5], [4, 6]),
    "camp": ([3, 4], [1, 2], [5, 5], [2, 3]),
    "scavenging": ([2, 4], [2, 1], [4, 3], [1, 4], [2, 5], [3, 1], [4, 6], [2, 2], [5, 3], [1, 5], [2, 6]),
}


def draw_the_city(stage: DemoCampaign) -> None:
    for id, name, x, y, holder, food in _PLACES:
        yields = {"food": food} if food else {}
        stage.act("location.add", id=id, name=name, x=x, y=y, held_by=holder, yields=yields)


def make_the_rolls(stage: DemoCampaign, but: str = "") -> None:
    """All that are owed, but for one survivor's."""
    while owed := next((each for each in stage.state.owed if each.survivor != but), None):
        faces = _FACES[owed.table]
        dice = {"table": faces[stage.rolls[owed.table] % len(faces)]}
        stage.rolls[owed.table] += 1
        who = {"survivor": owed.survivor} if owed.survivor else {"party": owed.party}
        stage.act("table.roll", table=owed.table, dice=dice, **who)


def end_the_season(stage: DemoCampaign) -> None:
    awards = [
        {"title": "Held the stairs", "survivor": "vex", "points": 2},
        {"title": "One more sack", "survivor": "pim"},
        {"title": "Best-fed band", "party": "Chapel Watch", "points": 1},
    ]
    stage.act("season.end", name="The last ferry", awards=awards)


def plan_the_next_game(stage: DemoCampaign) -> None:
    """A week after the day on which the demo is made."""
    evening = (stage.tracker.clock() + timedelta(days=7)).replace(hour=19, minute=0, second=0, microsecond=0)
    stage.act(
        "battle.plan",
        battle="the-stairs",
        name="Back to the stairs",
        scheduled_for=evening.isoformat(),
        location="pump-house",
        parties=["Dockers", "Ninth Platoon"],
        briefing="The taps have run dry again, and everyone knows who is standing by the valve.\n\n"
        "Orla has asked to go in first.",
        gm_notes="The ferry crew come up the culvert on turn 3.",
        objectives=[
            {"text": "Open the valve", "points": 2, "effects": [{"counter": "food", "by": "2D6"}]},
            {"text": "Lay Vex to rest", "points": 3},
        ],
    )
