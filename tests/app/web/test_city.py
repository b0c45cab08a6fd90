"""The map: how it is laid out, and what the pages say of it."""

import re
from itertools import combinations
from math import dist

import pytest

from app.web.city.drawing import draw_city
from app.web.city.ground import ground_of
from tests.support.pages import html_of, members_browser, owners_browser, text_of

B = "/c/aerni/main"


@pytest.fixture
def gm(app, tracker):
    return owners_browser(app, tracker)


@pytest.fixture
def docks(club):
    """Vex was bitten at the docks, which the Dockers hold, and has turned. The bite's action is given."""
    club.act("rules.set", house_rules={"counters": {"food": {"name": "Food", "of": "party"}}})
    for name in ("Vex", "Orla"):
        club.act("survivor.add", name=name, party="Dockers")
    club.act("location.add", id="docks", name="The <docks>", held_by="Dockers", yields={"food": 3})
    club.act("location.add", id="lab", name="The lab")
    club.act("battle.start", battle="raid", name="The raid", location="docks")
    club.act("zombies.add", id="mob", stage="putrid", count=4, battle="raid")
    bite = club.act("survivor.bite", survivor="vex")["action"]
    club.act("battle.end", battle="raid")
    club.act("clock.advance", hours=1, dice={"infection:vex": [1]})
    return bite


def spots(game):
    return {pin.site.place.id: (pin.x, pin.y) for pin in draw_city(game.campaign).pins}


@pytest.mark.parametrize("count", [1, 8, 40])
@pytest.mark.parametrize("shape", [None, (1600, 900)])
def test_labels_keep_apart_and_inside_the_frame(game, count, shape):
    for number in range(count):
        corner = {"x": 100 * (number % 2), "y": 100 * (number // 2)} if number < 4 else {}
        game.do("location.add", name=f"The {'very ' * (number % 7)}old mill {number}", **corner)
    drawing = draw_city(game.campaign, shape)
    assert all(dist((a.x, a.y), (b.x, b.y)) > 60 for a, b in combinations(drawing.pins, 2))
    for width in ("narrow", "wide"):
        boxes = [label.box for pin in drawing.pins if (label := pin.labels[width])]
        assert len(boxes) >= (count if count < 10 else 20)
        assert all(x >= 0 and y >= 0 and x + w <= 1000 and y + h <= drawing.height for x, y, w, h in boxes)
        for (x, y, w, h), (a, b, c, d) in combinations(boxes, 2):
            assert x + w <= a or a + c <= x or y + h <= b or b + d <= y
        assert not any(x < p.x < x + w and y < p.y < y + h for x, y, w, h in boxes for p in drawing.pins)


def test_nothing_else_moves_when_a_place_is_put_or_added(game):
    for number in range(6):
        game.do("location.add", id=f"p{number}", name="A place")
    before = spots(game)
    game.do("location.update", location="p0", x=0, y=0)
    game.do("location.add", id="new", name="Another")
    assert (before | {"p0": (36, 36)}).items() < spots(game).items()
    assert ground_of.__wrapped__("Test") == ground_of.__wrapped__("Test") != ground_of("Other")


def test_the_page_tells_all_that_is_at_a_place(app, club, gm, docks):
    club.act("battle.plan", battle="return", name="The return", location="docks")
    card = (
        "The <docks> D Held by Dockers Yields 3 Food a day Planned The return Fought The raid "
        "Zombies 1 fresh, 4 putrid Turned Zombie Vex Fresh"
    )
    assert card in text_of(gm, f"{B}/locations")
    assert "<docks>" not in html_of(gm, f"{B}/locations")
    assert "data-arrange" in html_of(gm, f"{B}/locations")
    assert "data-arrange" not in html_of(members_browser(app, club), f"{B}/locations")
    assert "The <docks> Map Zombie Vex" in text_of(gm, f"{B}/zombies")


def test_a_holder_is_paid_at_each_midnight_before_upkeep(club, docks):
    club.act("rules.set", house_rules={"counters": {"food": {"daily_per_survivor": -2}}})
    club.act("location.update", location="lab", yields={"food": 50})
    club.act("clock.advance", days=2)
    # Orla alone eats, and nobody holds the lab.
    assert [line["balance"] for line in club.all("ledger", counter="food")] == [3, 1, 4, 2]
    assert list(club.act("location.update", location="lab", yields={"fuel": 1}, expect=422)["errors"]) == [
        "yields.fuel"
    ]


def test_those_left_at_a_place_are_offered_first_there(club, gm, docks):
    club.act("battle.start", battle="study", location="lab")
    club.act("survivor.bite", survivor="orla")
    club.act("battle.end", battle="study")
    club.act("clock.advance", hours=1, dice={"infection:orla": [1]})
    club.act("survivor.add", name="Hicks")
    assert "Zombie Vex is still here." in text_of(gm, f"{B}/act/battle.start?location=docks")
    club.act("battle.start", battle="again", location="docks")
    assert re.findall(r'id="aim-(\w+)"', html_of(gm, f"{B}/battles/again")) == ["vex", "mob", "orla"]
    form = html_of(gm, f"{B}/act/zombies.destroy?battle=again")
    assert form.index("Zombie Vex") < form.index("Mob (4") < form.index("Zombie Orla")


def test_the_replay_shows_the_map_as_it_was_and_a_step_leaves_out_the_ground(club, gm, docks):
    before = club.head
    club.act("location.update", location="docks", held_by=None)
    assert ", held by Dockers" in text_of(gm, f"{B}/replay?at={before}")
    assert ", held by Dockers" not in text_of(gm, f"{B}/replay?at={club.head}")
    step = gm.get(f"{B}/replay?at={before}", headers={"X-Redraw": "1"}).text
    assert 'class="water"' in html_of(gm, f"{B}/replay")
    assert 'class="pin"' in step
    assert 'class="water"' not in step


def test_a_what_if_shows_how_the_map_would_differ(club, gm, docks):
    what_if = club.fork("unbitten")
    assert "How the map differs" not in text_of(gm, "/c/aerni/unbitten/compare")
    what_if.correct({"op": "drop", "action": docks})
    what_if.act("location.update", location="lab", held_by="Dockers")
    text = text_of(gm, "/c/aerni/unbitten/compare")
    assert "On main: Zombies: 1 fresh, 4 putrid. Zombie Vex here. On unbitten: Zombies: 4 putrid." in text
    assert "The lab On main: Held by nobody. On unbitten: Held by Dockers." in text


def test_a_what_if_names_only_the_turned_who_differ(club, gm, docks):
    what_if = club.fork("worse")
    what_if.act("survivor.bite", survivor="orla")
    what_if.act("clock.advance", hours=1, dice={"infection:orla": [1]})
    text = text_of(gm, "/c/aerni/worse/compare")
    assert "Nobody else who turned. On worse: Zombies: 2 fresh, 4 putrid. Zombie Orla here." in text


def test_a_place_is_published_with_every_field_even_before_it_has_a_holder(club):
    club.act("location.add", id="bare", name="Bare")
    unset = {"x": None, "y": None, "held_by": None, "picture": None, "yields": {}}
    [listed] = (each for each in club.all("locations") if each["id"] == "bare")
    for place in (listed, club.state()["world"]["locations"]["bare"]):
        assert place.items() >= unset.items() and "gm_notes" not in place
