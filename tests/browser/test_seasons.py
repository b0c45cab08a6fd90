"""A small season, from its first plan to its yearbook."""

HOME = "/c/aerni/main"


def test_a_season_runs_from_its_first_plan_to_its_yearbook_and_a_second_begins(owner, club):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    club.act("location.add", id="docks", name="The docks")
    gm = owner("phone")
    gm.go(f"{HOME}/act/battle.plan?location=docks")
    for label, text in (("Name", "The crane"), ("What to do", "Hold"), ("Points", "2")):
        gm.page.get_by_label(label, exact=True).fill(text)
    gm.submit("Plan it")
    gm.follow("Its sheet")
    gm.page.get_by_label("Dockers: Hold").check()
    gm.page.get_by_label("Dockers: claims").check()
    gm.tap("Enter the game")
    gm.sees("The game is entered.")

    gm.go(f"{HOME}/standings")
    gm.follow("End the season")
    gm.page.get_by_label("Name of the season").fill("Winter")
    gm.tap("Add an award")
    own = gm.page.locator(".rows > .row").last
    own.get_by_label("Award", exact=True).fill("Best Painted")
    own.get_by_label("Goes to").select_option(label="Ann")
    own.get_by_label("Points").fill("1")
    assert (gm.barriers(), gm.overflows()) == ([], False)
    gm.submit("End the season")
    gm.follow("The yearbook")
    for text in ("Winter", "Longest survivor", "Best Painted", "The docks goes to Dockers."):
        gm.sees(text)
    assert (gm.barriers(), gm.overflows()) == ([], False)

    gm.go(f"{HOME}/standings")
    gm.sees("Season 2")
    first, second = ({row["name"]: row["points"] for row in club.all("standings", season=n)} for n in (1, 2))
    assert (first, second) == ({"Dockers": 2, "Vex": 2, "Ann": 1}, {"Dockers": 0, "Vex": 0, "Ann": 0})
