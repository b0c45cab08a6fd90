"""CSV exports."""

import csv
import io

import pytest

from app.files.tables import TABLES
from events.log.branches import branches

NAMES = [
    "=SUM(A1)",
    "+1",
    "-Vex",
    "@here",
    "'=quoted",
    "'Arry",
    'Zoë "Z"; jr, 名',
    "Total",
    "Name",
    "#N/A",
    "-",
]


def rows(club, table, **query):
    response = club.send("GET", f"exports/{table}.csv", query=query)
    assert response.data.startswith(b"\xef\xbb\xbf")
    assert response.headers["Content-Disposition"] == f'attachment; filename="aerni-{table}.csv"'
    text = io.StringIO(response.data.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text, delimiter=";" if query.get("separator") else ","))


@pytest.fixture
def played(club):
    club.act("survivor.add", id="vex", name="=Vex", party="@Dockers", weapons=["autogun"])
    club.act("battle.start", battle="docks", name="+Docks")
    club.act("zombies.add", id="mob", stage="necrotic", count=3, battle="docks")
    dice = {"to_hit": [6], "to_wound": [1], "ammo": [3]}
    club.act("shoot", shooter="vex", weapon="autogun", target="mob", range=10, dice=dice)
    club.act("zombies.destroy", zombies="mob", count=2, by="vex")
    club.act("survivor.bite", survivor="vex")
    club.act("battle.end", battle="docks", points={"@Dockers": 3}, report="-A close thing")
    club.act("stash.add", item="=Rope", count=2)
    club.act("rules.set", house_rules={"counters": {"food": {"name": "=Food", "of": "party"}}})
    club.act("counter.change", counter="food", party="@Dockers", by=3, reason="+Found")
    club.correct({"op": "drop", "action": club.act("note", text="Never said")["action"]})
    return club


def test_each_table_holds_its_records(played):
    def picked(table, *columns):
        return [[row[column] for column in columns] for row in rows(played, table)]

    assert picked("survivors", "name", "status", "kills") == [["'=Vex", "infected", "2"]]
    assert picked("ammo", "weapon", "need", "roll", "passed") == [["autogun", "4", "3", "no"]]
    assert picked("infections", "survivor", "status", "bitten") == [["vex", "open", "day 1, 00:00"]]
    assert picked("battles", "name", "kills", "bites", "report") == [["'+Docks", "2", "1", "'-A close thing"]]
    assert ["party", "'@Dockers", "3"] in picked("standings", "kind", "name", "points")
    assert picked("stash", "party", "kind", "name", "count") == [["'@Dockers", "item", "'=Rope", "2"]]
    standing = played.all("events", standing="true")
    assert picked("events", "seq", "type") == [[str(each["seq"]), each["type"]] for each in standing]


@pytest.mark.parametrize("table", TABLES)
def test_no_cell_is_a_formula_and_an_early_table_is_shorter(played, table):
    cells = [cell for row in rows(played, table) for cell in row.values()]
    assert cells
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []
    assert len(rows(played, table, at=1)) == (table == "events")


@pytest.mark.parametrize("query", [{}, {"separator": "semicolon"}])
def test_an_exported_roster_imports_again(club, query):
    profile = {"bs": 0, "w": 3, "save": 4, "invulnerable": 5, "move": 9}
    for name in NAMES:
        details = {"player": name, "party": name, "notes": f"{name}\nand more", "gear": ["scanner"]}
        club.act("survivor.add", name=name, profile=profile, weapons=["knife", "knife", "bow"], **details)
    club.act("survivor.add", id="plain", name="Orla")
    other = club.new_campaign("elsewhere")
    other.post("imports/roster", data=club.send("GET", "exports/survivors.csv", query=query).data)
    assert other.state()["survivors"] == club.state()["survivors"]


def test_the_roster_takes_counters_items_and_marks_out(club):
    counters = {
        "xp": {"name": "XP", "start": 4},
        "scars": {"name": "Wounds", "start": 2},
        "food": {"of": "party"},
    }
    club.act("rules.set", house_rules={"counters": counters})
    club.act("survivor.add", id="vex", name="Vex", items={"Medkit": 2, "Rope; long": 1})
    club.act("mark.add", survivor="vex", name="One eye", profile={"bs": -1})
    [row] = rows(club, "survivors")
    assert sorted(list(row.items())[-4:]) == [
        ("XP", "4"),
        ("counter: scars", "2"),
        ("items", 'Medkit x2; "Rope; long"'),
        ("marks", "One eye (BS -1)"),
    ]


def test_the_clubs_own_weapons_keep_their_ids_and_figures(club, tracker):
    own = {
        "nail_gun": {"short": 4, "long": 8.5, "s": 4, "ammo": 5, "traits": ["pistol"]},
        "swords": {"s": 5, "traits": ["melee"]},
        "scanner": {"like": "grenade-launcher", "s": 7},
    }
    club.act("rules.set", house_rules={"weapons": own})
    club.act("survivor.add", name="Vex", weapons=[*own, "nail_gun", "autogun"])
    other = club.new_campaign("elsewhere")
    other.post("imports/roster", data=club.send("GET", "exports/survivors.csv").data)
    assert other.state()["survivors"] == club.state()["survivors"]
    ours, theirs = (tracker.states.at(tracker.history(each)).armoury for each in branches(tracker.db))
    assert (theirs, theirs["nail_gun"].long, theirs["scanner"].s) == (ours, 8.5, 7)


@pytest.mark.parametrize("separator", ["comma", "semicolon"])
def test_a_cell_is_quoted_for_whichever_separator_the_spreadsheet_splits_at(club, separator):
    club.act("survivor.add", id="vex", name="a;=1+1", party="b,=1+1", notes="c\t=1+1")
    text = club.send("GET", "exports/survivors.csv", query={"separator": separator}).text
    assert [cell in text for cell in ('"a;=1+1"', '"b,=1+1"', '"c\t=1+1"')] == [True] * 3
