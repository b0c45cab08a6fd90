"""A game from its plan to its result, between two time zones."""

HOME = "/c/aerni/main"


def test_a_game_is_planned_in_one_zone_and_reported_from_another(owner, club):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    club.act("survivor.add", name="Kell", player="Bo", party="Wardens")
    club.act("location.add", id="docks", name="The docks")
    gm = owner("laptop", timezone_id="Europe/Berlin")
    gm.go(f"{HOME}/act/battle.plan")
    for label, text in (
        ("Name", "The crane"),
        ("Date", "2026-07-02"),
        ("What to do", "Hold"),
        ("Points", "2"),
    ):
        gm.page.get_by_label(label, exact=True).fill(text)
    gm.page.locator("[name=location]").select_option(label="The docks")
    gm.page.get_by_label("Dockers").check()
    gm.submit("Plan it")
    gm.sees("Next game")
    [plan] = club.all("plans")
    assert (plan["scheduled_for"], plan["parties"]) == ("2026-07-02T19:00:00+02:00", ["Dockers"])

    abroad = owner("phone", timezone_id="America/New_York")
    abroad.go(f"{HOME}/act/battle.plan?battle=the-crane")
    assert abroad.page.get_by_label("Time", exact=True).input_value() == "13:00"
    abroad.page.get_by_label("What to do").fill("Hold the cab")
    abroad.submit("Save")
    abroad.sees("13:00")
    assert club.all("plans") == [
        plan | {"objectives": [{"id": "hold", "text": "Hold the cab", "points": 2}], "revision": 1}
    ]

    club.act("rules.set", house_rules={"counters": {"food": {"name": "Food", "of": "party"}}})
    gm.go(f"{HOME}/act/battle.plan?battle=the-crane")
    gm.page.get_by_label("Rewards").fill("D6 fod")
    gm.tap("Save")
    gm.sees("There is no counter called fod.", gm.page.locator(".entry"))
    gm.page.get_by_label("Rewards").fill("D6 food")
    gm.submit("Save")
    gm.sees("2 points, +D6 Food")

    abroad.go(f"{HOME}/sheet?battle=the-crane")
    abroad.page.get_by_label("Dockers: Hold the cab").check()
    abroad.page.get_by_label("Dockers: claims").check()
    abroad.tap("With our dice")
    abroad.roll("Food", 5)
    abroad.sees("The game is entered.")
    assert club.state()["parties"]["Dockers"]["counters"] == {"food": 5}
    record = club.get("battles/the-crane")
    assert (record["survivors"], record["points"], record["claimed_by"]) == (
        ["vex"],
        {"Dockers": 2},
        "Dockers",
    )
