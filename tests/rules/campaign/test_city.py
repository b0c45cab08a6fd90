"""Who holds a place, and who is left there."""

import pytest

from projections.story import tell_all


@pytest.fixture
def city(game):
    game.survivor("vex", party="Dockers").survivor("orla", party="Wardens")
    game.do("location.add", id="docks", name="The docks", x=20, y=70, held_by="dockers")
    game.do("location.add", id="lab", name="The lab")
    return game


def place(game, id):
    return game.campaign.world.locations[id]


def where(game):
    return {id: group["location"] for id, group in game.state["zombies"].items()}


def turn(game, id="vex"):
    game.do("survivor.bite", survivor=id)
    game.do("clock.advance", hours=1, dice={f"infection:{id}": [1], f"decay:{id}": [6]})
    assert game[id].was == id


def test_a_place_is_moved_and_changes_hands_and_keeps_the_rest(city):
    city.do("location.update", location="docks", x=25.5)
    [claimed] = city.do("location.update", location="docks", held_by="Wardens")
    city.do("location.update", location="docks", name="The wharf")
    docks = place(city, "docks")
    assert (claimed.was, docks.held_by, docks.x, docks.y) == ("Dockers", "Wardens", 25.5, 70)
    city.do("location.update", location="docks", x=None, y=None, held_by=None)
    assert (place(city, "docks").x, place(city, "docks").held_by) == (None, None)


def test_half_a_spot_is_refused_and_an_unknown_holder_warned_of(city):
    assert "both" in city.refused("location.update", location="lab", x=5).detail
    assert "both" in city.refused("location.add", name="The mall", y=5).detail
    city.do("location.update", location="lab", held_by="Dokers")
    assert list(city.last.warnings) == ["Nobody is in a party called Dokers."]


def test_places_follow_a_party_that_is_renamed_or_merged(city):
    city.do("location.update", location="lab", held_by="Wardens")
    city.do("party.rename", party="Dockers", to="Rats")
    assert (place(city, "docks").held_by, city.campaign.world.holders) == ("Rats", ("Rats", "Wardens"))
    city.do("party.rename", party="Wardens", to="rats")
    assert (place(city, "lab").held_by, city.campaign.world.holders) == ("Rats", ("Rats",))


def test_groups_stay_where_they_were_left_and_parts_with_them(city):
    city.zombies("strays", location="lab").zombies("idlers", location="lab")
    city.do("battle.start", battle="raid", location="docks")
    city.zombies("mob", 5, battle="raid")
    city.do("zombies.merge", groups=["mob", "strays"])
    city.do("battle.end", battle="raid")
    city.do("zombies.split", zombies="mob", count=2, id="rest")
    assert where(city) == {"strays": "docks", "idlers": "lab", "mob": "docks", "rest": "docks"}


def test_a_battle_that_is_located_late_or_anew_takes_everyone_along(city):
    city.do("battle.start", battle="raid", location="lab")
    city.zombies("mob", battle="raid")
    city.do("battle.locate", battle="raid", location="docks")
    city.do("battle.end", battle="raid")
    turn(city)
    assert where(city) == {"mob": "docks", "vex": "docks"}
    assert {id: each.count for id, each in city.campaign.world.games.items()} == {"lab": 0, "docks": 1}


@pytest.mark.parametrize(
    ("later", "rises_at"),
    [({"location": "lab"}, "lab"), ({"location": "lab", "stakes": "exhibition"}, "docks"), ({}, None)],
)
def test_a_survivor_rises_where_they_last_fought(city, later, rises_at):
    for id, fields in (("first", {"location": "docks"}), ("second", later)):
        city.do("battle.start", battle=id, **fields)
        city.do("battle.end", battle=id)
    turn(city)
    assert where(city) == {"vex": rises_at}


def test_a_group_is_relocated_between_battles(city):
    city.zombies("mob", 3)
    city.do("zombies.relocate", zombies="mob", location="lab")
    assert where(city) == {"mob": "lab"}
    assert "no location" in city.refused("zombies.relocate", zombies="mob", location="moon").detail
    city.do("zombies.relocate", zombies="mob", location=None)
    assert where(city) == {"mob": None}
    city.do("battle.start", battle="raid")
    city.zombies("pack", battle="raid")
    assert "is in Raid" in city.refused("zombies.relocate", zombies="pack", location="lab").detail


def test_a_new_place_inherits_nothing_from_a_removed_one_of_its_id(city):
    city.do("battle.start", battle="raid", location="docks")
    city.zombies("mob", 2, battle="raid")
    city.do("battle.end", battle="raid")
    city.do("battle.start", battle="friendly", stakes="exhibition")
    city.do("zombies.destroy", zombies="mob", by="vex")
    city.do("location.remove", location="docks")
    city.do("location.add", id="docks", name="New docks")
    city.do("battle.end", battle="friendly")
    turn(city)
    assert (where(city), city.campaign.world.games) == ({"mob": None, "vex": None}, {})


def test_the_map_takes_a_picture_and_gives_it_up(city):
    for picture in ("ab" * 16, None):
        city.do("map.set", picture=picture)
        assert city.state["world"]["map_picture"] == picture


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        ({"yields": {"f": 3}}, "The docks now yields 3 Tinned food a day."),
        ({"yields": {}}, "The docks no longer yields anything."),
        ({"name": "The wharf", "notes": "Wet"}, "The docks is now called The wharf and has new notes."),
        ({"mix": {"putrid": 1}, "yields": {"f": 1}}, "The docks has a new mix of zombies."),
        ({"name": "The docks", "x": 20, "held_by": "Wardens"}, "The docks passes from Dockers to Wardens."),
        ({"x": 21}, "The docks has a new spot on the map."),
        ({"notes": ""}, "Nothing changes."),
    ],
)
def test_an_edit_of_a_place_tells_what_changed_and_no_more(city, edit, told):
    city.do("rules.set", house_rules={"counters": {"f": {"name": "Tinned food", "of": "party"}}})
    city.do("location.update", location="docks", yields={"f": 1})
    city.do("location.update", location="docks", **edit)
    assert tell_all(city.last.facts) == told


def test_a_yield_of_a_removed_counter_does_not_hold_up_an_edit_of_the_others(city):
    city.do("rules.set", house_rules={"counters": {"food": {"of": "party"}, "scrap": {"of": "party"}}})
    city.do("location.update", location="docks", yields={"food": 1, "scrap": 1})
    city.do("rules.set", house_rules={"counters": {"scrap": None}})
    city.do("location.update", location="docks", yields={"food": 4, "scrap": 1})
    assert tell_all(city.last.facts) == "The docks now yields 4 Food a day."
    assert "no counter" in city.refused("location.update", location="lab", yields={"scrap": 1}).detail
