"""Sheets in the shapes that warbands are kept in, and settling what cannot be guessed."""

import io
import json
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from app.files.reading import read_list
from app.files.sheets.layout import SheetLayout
from app.problems import Problem
from rules.survivors.army_list import NO_SAVE

LISTS = Path(__file__).with_name("lists")
PATH = "imports/roster"
STATS = "M,WS,BS,S,T,W,I,A,Ld"
VEX, ORLA = "4,4,3,3,3,1,4,1,8", "4,2,3,3,4,1,3,1,7"
GANG = f"Name,{STATS},Weapons\nVex,{VEX},sword\nOrla,{ORLA},bow"
PRICES = "Name,Cost,Range,S\ndagger,2,,3\nbow,10,24,3\nclub,3,,3\naxe,5,,4"


def book(merged=(), **sheets):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for title, text in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Old" else "visible"
        for line in text.splitlines():
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    for cells in merged:
        sheet.merge_cells(cells)
    workbook.save(file)
    return file.getvalue()


def beside(left, right, gap=1):
    left, right = left.splitlines(), right.splitlines()
    width = max(line.count(",") for line in left) + gap + 1
    rows = zip([*left, *[""] * len(right)], [*right, *[""] * len(left)], strict=True)
    return "\n".join(one + "," * (width - one.count(",")) + other for one, other in rows)


def turned(text):
    return "\n".join(map(",".join, zip(*(line.split(",") for line in text.splitlines()), strict=True)))


def read(data, **layout):
    return read_list(data if isinstance(data, bytes) else data.encode(), layout=SheetLayout(**layout))


def brief(army):
    return [
        (each.name, each.stats.get("ws"), [weapon.name for weapon in each.weapons]) for each in army.models
    ]


def mordheim(name, stats, weapon):
    return f"NAME:,{name},,,,,,,,,EQUIPMENT\nTYPE:,Youngblood,,,,,,,,,{weapon}\n{STATS}\n{stats}\n"


def necromunda(name, stats, weapon):
    arms = f"Weapon,Rng,Str,AP,D,Am\n{weapon},12,3,-,1,4+"
    return f"{name},,,,,,,,,,Cost: 95\n{STATS},Cl,Wil,Int\n{stats},7+,7+,7+\n{arms}\nSkills: Nerves\n"


def kill_team(name, stats, weapon):
    return f"Name,{STATS}\n{name},{stats}\nWeapon,Range,Type,S,AP,D\n{weapon},12,Assault 1,3,0,1\n"


def paired(between, within=" ", name_end="\n"):
    def card(name, stats, weapon):
        pairs = map(within.join, zip(STATS.split(","), stats.split(","), strict=True))
        return f"{name}{name_end}{between.join(pairs)}\nWeapons: {weapon}\n"

    return card


def blocks(shape, join="\n".join):
    return join([shape("Vex", VEX, "sword"), shape("Orla", ORLA, "bow")])


ONE, TWO = (f"Name,{STATS},Weapons\n{row}" for row in GANG.splitlines()[1:])
SHAPES = {
    "behind prices and rules": book(Prices=PRICES, Rules="Name the leader first.", Sheet3=GANG),
    "behind the types": book(Data=f"Name,{STATS},Save,Weapons\nTroll,{VEX},4+,club", Sheet2=GANG),
    "behind a hidden one": book(Old=f"Name,{STATS},Save,Weapons\nTroll,{VEX},4+,club", Now=GANG),
    "behind an empty form": book(Blank=f"Name,{STATS},Save,Weapons,Notes\nTroll", Now=GANG),
    "under prices": book(A=f"{PRICES}\n\n{GANG}"),
    "over prices": book(A=f"{GANG}\n\nItem,Cost\nrope,5\nlamp,10"),
    "over named prices": book(A=f"{GANG}\n\nName,Cost\nrope,5\nlamp,10"),
    "left of prices": book(A=beside(GANG, "Weapon,Cost\ndagger,2\nclub,3\naxe,5\nspear,10")),
    "right of prices that start higher": book(A=beside(PRICES, f"\n{GANG}")),
    "side by side": book(A=beside(ONE, TWO)),
    "side by side with no gap": book(A=beside(ONE, TWO, gap=0)),
    "titles, subheadings and remarks": book(
        A=f"The Dockers\nWarband name:,Dockers,Rating:,90\n\nName,{STATS},Weapons\nHeroes\nVex,{VEX},sword\n"
        f"Henchmen\nOrla,{ORLA},bow\nTotal,8,6\n\nTreasury\nGold,35"
    ),
    "a spacer column": f"Name,,{STATS},,Weapons\nVex,,{VEX},,sword\nOrla,,{ORLA},,bow",
    "no heading over the names": GANG.removeprefix("Name"),
    "names under another word": GANG.replace("Name", "Wer").replace(",", ";"),
    "a type where there is no name": f"Name,Type,{STATS},Weapons\nVex,Boss,{VEX},sword\n,Orla,{ORLA},bow",
    "weapons on a further row": f"Name,{STATS},Weapons\nVex,{VEX}\n,,,,,,,,,,sword\nOrla,{ORLA},bow",
    "a merged name": book(
        ["A2:A3", "C2:C3"], A=f"Name,{STATS},Weapons\nVex,{VEX}\n,,,,,,,,,,sword\nOrla,{ORLA},bow"
    ),
    "across": turned(GANG),
    "across with an empty corner": book(A=turned(GANG).removeprefix("Name")),
    "a list of labels for each": book(A=f"{turned(ONE)}\n\n{turned(TWO)}"),
    "Mordheim's cards": book(A=blocks(mordheim)),
    "Mordheim's cards, two abreast": book(A=blocks(mordheim, lambda two: beside(*two))),
    "Necromunda's cards": book(A=blocks(necromunda)),
    "Necromunda's cards, two abreast": book(A=blocks(necromunda, lambda two: beside(*two))),
    "cards with labels over their values": book(
        A=blocks(lambda name, stats, weapon: f"Name,Type,Weapons\n{name},Boss,{weapon}\n{STATS}\n{stats}\n")
    ),
    "over a table of something else": book(A=f"{GANG}\n\nSpell,School,Roll,Range\nLeap,Summoner,far,near"),
    "Kill Team's cards": book(A=blocks(kill_team)),
    "cards of pairs, a cell for each": book(A=blocks(paired(","))),
    "cards of pairs, two abreast": book(A=blocks(paired(",", ": "), lambda two: beside(*two))),
    "cards of pairs after their names": book(A=blocks(paired(",", "", ","))),
    "cards of pairs after their names, two abreast": book(
        A=blocks(paired(",", "", ","), lambda two: beside(*two))
    ),
    "cards of pairs, all in one cell": book(A=blocks(paired(" / "))),
    "cards of pairs, one under another": book(A=blocks(paired("\n"))),
    "cards of pairs, with a cell for each half": book(A=blocks(paired(",", ","))),
    "cards of pairs with labelled names": book(A=blocks(lambda *card: "Name:," + paired(",")(*card))),
    "cards of pairs, typed": blocks(paired(" ")),
    "cards with a kind under each name": book(A=blocks(paired(",", name_end="\nGanger\n"))),
    "cards with a kind over each name": book(A=blocks(lambda *card: "Ganger\n" + paired(",")(*card))),
    "cards with a label's value under each name": book(A=blocks(paired(",", name_end="\nPlayer:,Ann\n"))),
    "cards with many labels under each name": book(
        A=blocks(paired(",", name_end="\nPlayer: Ann\nParty: Rats\nType: Hand\nCost: 50\nXP: 3\n"))
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_two_models(shape):
    assert brief(read(SHAPES[shape])) == [("Vex", 4, ["sword"]), ("Orla", 2, ["bow"])]


def test_what_was_passed_over_is_told():
    assert 'not "Prices" and "Rules"' in read(SHAPES["behind prices and rules"]).warnings[0]
    assert "not read: A!A5:B7" in read(SHAPES["over prices"]).warnings[0]
    skipped = read(SHAPES["titles, subheadings and remarks"]).skipped
    assert [each.name[:8] for each in skipped] == ["Heroes", "Henchmen", "Total", "Treasury", "Gold"]


def test_a_card_of_pairs_keeps_all_its_weapons_and_tells_what_it_does_not_read():
    army = read("Vex\nWS 4, BS 3, T 5 Cl 7+, Sv 5+\nWeapons: sword, bow\nOwes Tam a drink")
    assert brief(army) == [("Vex", 4, ["sword", "bow"])]
    assert army.models[0].stats == {"ws": 4, "bs": 3, "t": 5, "save": 5}
    assert "were not read: Cl, Other text" in army.warnings[1]


@pytest.mark.parametrize(
    ("statline", "stats"),
    [
        ("M 5,WS 4,BS 3,T 4", {"move": 5, "ws": 4, "bs": 3, "t": 4}),
        ("WS 4(5),BS 3,T 4", {"ws": 4, "bs": 3, "t": 4}),
        ("WS 4 BS D6 T 4 Sv 4+/5++", {"ws": 4, "t": 4, "save": 4}),
        ("WS4 BS3 T4 and a limp", {"ws": 4, "bs": 3, "t": 4}),
        ("WS,4.0,BS,3.0,T,4.0", {"ws": 4, "bs": 3, "t": 4}),
        ("WS,4,BS,,S,3,T,4", {"ws": 4, "s": 3, "t": 4}),
    ],
)
def test_one_odd_statline_loses_no_card(statline, stats):
    army = read(book(A=f"Vex\n{statline}\nWeapons: sword\n\nOrla\nWS 2,BS 4,T 3\nWeapons: bow"))
    assert brief(army) == [("Vex", 4, ["sword"]), ("Orla", 2, ["bow"])]
    assert army.models[0].stats == stats


def test_a_card_may_go_by_its_kind_and_a_weapons_strength_starts_none():
    army = read(book(A="Wizard\nS,3,T,4,W,2\nstaff,S 5\nWarrior\nS,4,T,3,W,1"))
    assert [(each.name, each.stats["s"]) for each in army.models] == [("Wizard", 3), ("Warrior", 4)]


def test_frostgraves_letters_are_not_this_games():
    army = read("Name,Type,M,F,S,A,W,H,Items\nIlse,Wizard,6,+2,+1,10,+4,14,staff")
    assert (army.models[0].stats, army.models[0].items) == ({"move": 6}, {"staff": 1})
    assert "B (Type), D (F), E (S), F (A), G (W)" in army.warnings[0]
    band = "Wizard,Ilse\nM,F,S,A,W,H\n6,+2,+0,10,+4,14\n\nSoldier,M,F,S,A,W,H\nThug,6,+2,+0,10,-1,10"
    assert [each.name for each in read(band).models] == ["Ilse", "Thug"]


def test_a_remark_under_a_models_weapons_is_reported():
    army = read(kill_team("Vex", VEX, "sword") + "Abilities,Never runs")
    assert (brief(army), army.skipped[0].name) == ([("Vex", 4, ["sword"])], "Abilities")


@pytest.mark.parametrize(
    ("cell", "toughness"),
    [*((each, 4) for each in ("4*", "4(5)", "4 (5)", "4/5", "4\xb9", "4 on foot"))]
    + [
        (each, None) for each in ("-", "D6", "2D6", "#REF!", "four", "3,5", "1.000", "=1+2", date(2026, 3, 4))
    ],
)
def test_an_odd_cell_is_a_doubt_about_its_own_model(cell, toughness):
    workbook, file = openpyxl.load_workbook(io.BytesIO(book(A=GANG))), io.BytesIO()
    workbook.active["F2"] = cell
    workbook.save(file)
    vex, orla = read(file.getvalue()).models
    assert (vex.stats.get("t"), vex.stats["ws"], orla.doubts) == (toughness, 4, ())
    assert str(cell) in vex.doubts[0]


def preview(club, data, expect=200, **layout):
    data = data if isinstance(data, bytes) else (LISTS / data).read_bytes()
    return club.post(PATH, expect=expect, data=data, query={"preview": "true", "layout": json.dumps(layout)})


def test_a_count_makes_several_and_a_bare_skill_can_be_called_a_roll(club):
    guessed = preview(club, "13-sheet-skill-as-roll.csv")["survivors"]
    assert (len(guessed), guessed[-1]["name"], guessed[-1]["profile"]["bs"]) == (15, "Club Men 10", 5)
    assert any(each.startswith("BS") and "may be a roll" in each for each in guessed[-1]["doubts"])
    last = preview(club, "13-sheet-skill-as-roll.csv", columns={"BS": "bs-roll", "ws": "ws"})["survivors"][-1]
    assert (last["profile"]["ws"], last["profile"]["bs"]) == (3, 2)
    assert "roll" not in str(last["doubts"])


@pytest.mark.parametrize(
    ("file", "told"),
    [
        ("14-sheet-type-column.csv", "taken from column B (type)"),
        ("15-sheet-footnote.csv", 'Foreman: Toughness "5*" was read as 5'),
        ("17-sheet-price-list.xlsx", "not read: Costs!A7:C9"),
    ],
)
def test_small_files_of_each_kind(club, file, told):
    reply = preview(club, file)
    assert [each["name"] for each in reply["survivors"]] == ["Foreman", "Hand"]
    assert told in " ".join(reply["warnings"])


def test_a_column_with_no_heading_is_reported(club):
    reply = preview(club, "19-sheet-side-calculation.xlsx")
    assert (len(reply["survivors"]), reply["warnings"][0]) == (
        2,
        "These columns were not read: E (no heading).",
    )


def test_any_table_on_offer_can_be_chosen_and_so_can_any_cells(club):
    data = book(Old="Name,WS\nTroll,3", Now=f"{GANG}\n\nName,WS,BS\nKell,3,3\nDunn,3,3")
    tables = preview(club, data)["sheet"]["tables"]
    assert tables[0] == {"id": "Old", "hidden": True, "cells": [["Name", "WS"], ["Troll", "3"]]}
    names = {
        id: " ".join(each["name"] for each in preview(club, data, table=id)["survivors"])
        for id in [*(each["id"] for each in tables), "a1:c2"]
    }
    assert names == {
        "Old": "Troll",
        "Now": "Vex Orla Kell Dunn",
        "Now!A1:K3": "Vex Orla",
        "Now!A5:C7": "Kell Dunn",
        "a1:c2": "Vex",
    }


def test_a_file_with_no_known_heading_is_refused_with_its_choices(club):
    data = b"Wer;Vex;Orla\nKG;4;2"
    sheet = preview(club, data, expect=422)["sheet"]
    assert sheet["columns"][0] == {"name": "Wer", "field": "none", "cells": ["KG"]}
    settled = preview(club, data, table=sheet["table"], across=True, columns={"Wer": "name", "KG": "ws"})
    assert [(each["name"], each["profile"]["ws"]) for each in settled["survivors"]] == [
        ("Vex", 4),
        ("Orla", 2),
    ]


def test_a_table_with_no_headings_keeps_its_first_row():
    army = read("Vex,4\nOrla,2", headed=False, columns={"column A": "name", "column B": "ws"})
    assert brief(army) == [("Vex", 4, []), ("Orla", 2, [])]


@pytest.mark.parametrize(
    "layout",
    [{"table": "Nowhere"}, {"table": "X9:Y9"}, {"columns": {"Hat": "ws"}}, {"columns": {"WS": "hat"}}],
)
def test_a_layout_that_does_not_fit_is_refused(layout):
    with pytest.raises(Problem) as problem:
        read(GANG, **layout)
    assert list(problem.value.more["errors"]) == [f"layout.{next(iter(layout))}"]


GROWTH = {
    "counters": {"xp": {"name": "Experience", "every": {"gained": 5, "table": "up"}}, "kills": {"start": 2}},
    "tables": {"up": {"dice": "D6", "rows": [{"from": 1, "to": 6, "text": "Better"}]}},
}


def test_the_roster_comes_back_with_its_counters_items_and_marks_and_owes_no_rolls(club):
    club.act("rules.set", house_rules=GROWTH)
    items = {"Medkit": 120, "Rope, long": 2, "2 keys": 1, "Map x2": 1}
    club.act("survivor.add", id="kell", name="Kell", profile={"bs": 4}, items=items)
    club.act("mark.add", survivor="kell", name="One eye", profile={"bs": -1, "save": -1, "ld": 1})
    club.act("mark.add", survivor="kell", name='"Grim" (very)')
    club.act("counter.change", survivor="kell", counter="xp", by=12, reason="Old hand")
    club.act("counter.change", survivor="kell", counter="kills", by=-2, reason="Recount")
    owed = club.all("owed")
    assert len(owed) == 2
    club.post(PATH, data=club.send("GET", "exports/survivors.csv").data, query={"only": "kell-2"})
    old, new = (club.get(f"survivors/{id}") for id in ("kell", "kell-2"))
    assert (new["counters"], new["profile"]["bs"], len(new["items"])) == ({"xp": 12, "kills": 0}, 3, 4)
    assert [new[key] for key in ("items", "marks", "profile")] == [
        old[key] for key in ("items", "marks", "profile")
    ]
    assert club.all("owed") == owed
    club.act("mark.remove", survivor="kell-2", name="One eye")
    assert club.get("survivors/kell-2")["profile"]["bs"] == 4


def test_what_a_players_sheet_grants_waits_for_a_gm_who_is_shown_it(club):
    club.act("rules.set", house_rules=GROWTH)
    ann, sheet, head = club.as_("player", "Ann"), b"Name,XP,Skills\nKell,40,Giant (T +3)", club.head
    ann.post(PATH, expect=403, data=sheet)
    proposal = ann.post("proposals/roster", data=sheet)
    assert club.head == head
    told = json.dumps(club.get(f"proposals/{proposal['id']}"))
    assert "gains 40 Experience" in told and "Giant (T +3)" in told


def test_a_campaigns_template_has_its_columns(club):
    club.act("rules.set", house_rules=GROWTH)
    for format in ("csv", "xlsx"):
        template = club.send("GET", "imports/template", query={"format": format}).data
        fields = [each["field"] for each in preview(club, template)["sheet"]["columns"]]
        assert sorted(fields[-4:]) == ["counter:kills", "counter:xp", "items", "marks"]


def test_an_item_that_is_nearly_one_of_the_clubs_is_doubted(club):
    club.act("rules.set", house_rules={"items": {"medkit": {"name": "Medkit"}}})
    doubt = "medkits is none of the club's items, and so has no use. Did you mean Medkit?"
    read = club.post(PATH, data=b"Name,Items\nKell,medkits; Rope; MEDKIT")
    assert [each for each in read["warnings"] if "items" in each] == [doubt]
    assert doubt in json.dumps(club.act("item.add", survivor="kell", item="medkits"))


@pytest.mark.parametrize("shape", [str, turned])
def test_names_under_an_empty_corner_come_before_types(shape):
    army = read(book(Band=shape(f",Type,{STATS}\nVex,Captain,{VEX}\nOrla,Champion,{ORLA}")))
    assert [each.name for each in army.models] == ["Vex", "Orla"]


def test_sections_under_an_empty_corner_are_not_names():
    army = read(f",Type,{STATS}\nCrew,Captain,{VEX}\nCrew,Champion,{ORLA}")
    assert [each.name for each in army.models] == ["Captain", "Champion"]
    assert "The names were taken from column B (Type)." in army.warnings


@pytest.mark.parametrize(("cell", "save"), [("4+/5++", 4), ("4+ (5++)", 4), ("-/5++", NO_SAVE)])
def test_a_save_cell_may_hold_the_invulnerable_one_too(cell, save):
    [vex] = read(f"Name,Save\nVex,{cell}").models
    assert (vex.stats["save"], vex.invulnerable) == (save, 5)


@pytest.mark.parametrize("name", ["3x Henchmen", "3 X Henchmen", "Henchmen x3", "Henchmen (\xd73)"])
def test_a_name_may_hold_a_count(name):
    army = read(f"Name,{STATS}\n{name},{VEX}\n3 Xenos,{VEX}\nServitor X3,{VEX}")
    names = ["Henchmen 1", "Henchmen 2", "Henchmen 3", "3 Xenos", "Servitor X3"]
    assert [each.name for each in army.models] == names
    assert "was taken for a count" in army.warnings[0]
    assert [each.name for each in read(f"id,Name\nh,{name}").models] == [name]


def test_a_number_in_brackets_is_reported_and_not_guessed_at():
    [model] = read(f"Name,{STATS}\nHenchmen (3),{VEX}").models
    assert (model.name, "not taken for a count" in model.doubts[0]) == ("Henchmen (3)", True)


@pytest.mark.parametrize(
    "text",
    [
        f"Name,{STATS}\nVex,{VEX}\n\nDead\nName,{STATS}\nOrla,{ORLA}",
        f"The Fallen:\nName,{STATS}\nOrla,{ORLA}\n\nLiving\nName,{STATS}\nVex,{VEX}",
        f"Name,{STATS}\nDead heroes\nOrla,{ORLA}\nHenchmen\nVex,{VEX}",
        beside(f"Dead Rabbits\nName,{STATS}\nVex,{VEX}", f"DEAD\nName,{STATS}\nOrla,{ORLA}"),
    ],
)
def test_those_under_a_heading_of_the_dead_are_pointed_out(text):
    doubted = {each.name: "heading above" in "".join(each.doubts) for each in read(text).models}
    assert doubted == {"Vex": False, "Orla": True}
