"""A GM loads the starter set, edits it, and pastes a table of the club's own."""

PAGE = "/c/aerni/main/rules/between-games"


def test_a_club_makes_its_own_tables(owner, club):
    gm = owner("phone")
    gm.go(PAGE)
    gm.tap("Add the starter set")
    gm.submit("Load it", gm.dialog("The starter set"))
    head = club.head
    for screen in ("table?id=injury", "counter?id=xp", "item?id=medkit", "after-battle"):
        gm.go(f"{PAGE}/{screen}")
        gm.submit("Save")
    assert club.head == head

    gm.go(f"{PAGE}/counter?id=food")
    gm.page.get_by_label("When it runs out").select_option(label="No table")
    gm.page.get_by_label("Each midnight").fill("")
    gm.submit("Save")
    gm.go(f"{PAGE}/item")
    gm.page.get_by_label("Name").fill("Medkit")
    gm.page.get_by_label("What using it does").fill("heal 2")
    gm.submit("Save")

    gm.go(f"{PAGE}/table")
    gm.page.get_by_label("Paste the rows").fill("Weather\n1-2\tRain\tlose 1 food\n4+\tFog")
    gm.tap("Read the rows")
    fog = gm.page.locator(".typed-row").last
    gm.sees("No row covers 3.", fog)
    fog.get_by_label("Roll").fill("3+")
    gm.sees("66.7%", fog)
    gm.submit("Save")

    saved = club.get("set")
    assert (saved["counters"]["food"]["when_out"], saved["counters"]["food"]["daily_per_survivor"]) == (
        None,
        0,
    )
    assert saved["items"]["medkit-2"] == {"name": "Medkit", "use": [{"heal": 2}]}
    assert saved["tables"]["weather"]["rows"] == [
        {"from": 1, "to": 2, "text": "Rain", "effects": [{"counter": "food", "by": -1}]},
        {"from": 3, "to": 6, "text": "Fog"},
    ]
