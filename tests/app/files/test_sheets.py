"""Reading sheets as people save them."""

import csv
import io

import openpyxl
import pytest

from app.files.reading import read_list
from app.problems import Problem

ROWS = [
    ["Name", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Save", "Weapons", "Player", "Party", "Notes"],
    ["Zoë", 3, 4, 3, 3, 1, 3, 2, 8, "5+", "autogun, knife", "René", "Dockers", 'Says "no";\noften'],
    ["Orla", 2, 2, 3, 4, 2, 3, 1, 7, "-", "", "", "Dockers", ""],
]


def saved(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(change=lambda book: None, rows=ROWS):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(file)
    return file.getvalue()


def refusal(data, encoding=None):
    with pytest.raises(Problem) as problem:
        read_list(data if isinstance(data, bytes) else data.encode(), encoding)
    return problem.value


CLEAN = saved()


def test_a_clean_sheet():
    army = read_list(CLEAN.encode())
    zoe, orla = army.models
    assert (zoe.id, zoe.player, zoe.party, zoe.notes) == ("zoe", "René", "Dockers", 'Says "no";\noften')
    assert zoe.stats == {"ws": 3, "bs": 4, "s": 3, "t": 3, "w": 1, "i": 3, "a": 2, "ld": 8, "save": 5}
    assert [each.name for each in zoe.weapons] == ["autogun", "knife"]
    assert (orla.stats["save"], orla.weapons, orla.player, army.warnings) == (7, (), None, ())


def behind_a_cover(book):
    book.create_sheet("Cover", 0).append(["Our club"])


def party_merged(book):
    book.active.merge_cells("M2:M3")


LONG_HEADINGS = "NAME,Weapon Skill,ballistic_skill,Strength,TOUGHNESS,Wounds,Initiative,Attacks,Leadership,Sv"
VARIANTS = {
    **{repr(mark): saved(delimiter=mark).encode() for mark in ";\t|"},
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "all quoted": saved(quoting=csv.QUOTE_ALL).encode(),
    "lone CR": saved(lineterminator="\r", quoting=csv.QUOTE_ALL).encode(),
    "declared separator": f"sep=;\r\n{saved(delimiter=';')}".encode(),
    "titles and gaps": saved(
        [["Name", "Our gang, 2026"], [], ROWS[0], ["", ""], ROWS[1], [], ROWS[2]]
    ).encode(),
    "an empty first column": saved([["", *row] for row in ROWS]).encode(),
    "long headings": CLEAN.replace("Name,WS,BS,S,T,W,I,A,Ld,Save", LONG_HEADINGS).encode(),
    "decimal commas": saved(delimiter=";").replace(";4;", ";4,0;").replace("5+", "5").encode(),
    "other spellings of numbers": CLEAN.replace(",4,", ",4.00E+00,").replace(",8,", ", \uff18 ,").encode(),
    "a header again and a total": saved([*ROWS[:2], ROWS[0], ROWS[2], ["Total", 5, 6]]).encode(),
    "a title that could be a heading": saved([["Survivors"], *ROWS]).encode(),
    "a second table in another order": saved([*ROWS[:2], [], ROWS[0][::-1], ROWS[2][::-1]]).encode(),
    "a dash for no player": saved([*ROWS[:2], [*ROWS[2][:11], "-", *ROWS[2][12:]]]).encode(),
    "a separator after each row but the header": saved([ROWS[0], *([*row, ""] for row in ROWS[1:])]).encode(),
    "a code fence": f"```csv\n{CLEAN}```\n".encode(),
    "xlsx": workbook(),
    "xlsx behind a cover": workbook(behind_a_cover),
    "xlsx with merged cells": workbook(party_merged),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_usual_form_reads_as_the_clean_one(variant):
    assert read_list(VARIANTS[variant]).models == read_list(CLEAN.encode()).models


@pytest.mark.parametrize(
    ("names", "encoding", "told"),
    [
        ("Åsa, José Núñez, Conceição", "cp1252", "Western"),
        ("Łukasz Wójcik, Małgorzata", "cp1250", "Central European"),
        ("Пётр Иванов", "cp1251", "Cyrillic"),
        ("Νίκος Παππάς, Ελένη", "cp1253", "Greek"),
        ("田中 太郎, さくら", "cp932", "Japanese"),
        ("张伟, 李娜, 王小明", "gbk", "Simplified Chinese"),
        ("張偉, 李娜, 王小明", "cp950", "Traditional Chinese"),
        ("김민준, 이서연", "cp949", "Korean"),
    ],
    ids=range(8),
)
def test_a_guessed_encoding_is_told(names, encoding, told):
    army = read_list("\n".join(["Name", *names.split(", ")]).encode(encoding))
    assert [model.name for model in army.models] == names.split(", ")
    assert "not UTF-8" in army.warnings[0] and told in army.warnings[0]


@pytest.mark.parametrize(
    ("text", "row", "column", "cause"),
    [
        ("Name,WS,BS\nVex,4,0,3", 2, "D", "past the last heading"),
        ("Name,WS,BS,Notes\nVex,4,0,3,", 2, "C", "4,0 may be one figure"),
        ("Name,Weapons,Player,Notes\nVex,autogun,knife,Ann,", 2, "C", "looks like one of the weapons"),
        ('Name\tNotes\n"Doc\tlimps\nOrla\tsays "no"', 2, "A", "never closed"),
        (f"Name\n{'V' * 121}", 2, "A", "longer than 120"),
        ("Name,Weapons\nVex,51x knife", 2, "B", "at most 50 weapons"),
    ],
    ids=lambda value: value if isinstance(value, int) else str(value)[:20],
)
def test_what_is_unclear_is_refused_with_its_row_column_and_cause(text, row, column, cause):
    problem = refusal(text)
    assert (problem.status, problem.more["row"], problem.more["column"]) == (422, row, column)
    assert problem.detail.startswith(f"Row {row}, column {column}")
    assert cause in problem.detail


def test_a_quote_that_never_closes_does_not_swallow_the_rows_after_it():
    assert refusal('Name,Notes\nVex,"limps\nOrla,fine').detail.startswith("Row 2, column B: a quotation mark")


@pytest.mark.parametrize("encoding", ["mac_roman", "CP850", "latin-1", "utf-16-le"])
def test_an_encoding_that_is_given_is_used_without_a_warning(encoding):
    assert read_list(CLEAN.encode(encoding), encoding) == read_list(CLEAN.encode())


@pytest.mark.parametrize("encoding", ["klingon", "", "a\0", "hex", "unicode_escape", "punycode", "utf-7"])
def test_an_unknown_encoding_is_refused(encoding):
    assert "not a known encoding" in refusal(CLEAN, encoding).more["errors"]["encoding"][0]


def test_bytes_that_do_not_fit_the_encoding_are_refused_with_their_row():
    mixed = "Name\nZoë\n".encode() + "Émile".encode("cp1252")
    assert refusal(mixed, "utf-8").detail.startswith("Row 3 is not utf-8.")


def test_an_accent_far_down_a_long_sheet_is_read():
    assert names("Name,Notes\n" + f"Vex,{'a' * 5000}\n" * 50 + "Zoë,")[-1] == "Zoë"


def test_what_was_assumed_or_passed_over_is_told():
    army = read_list(b"Name\tWS\tBS\tColour\nVex\t3+\tn/a\tred\n\t\t\tblue\n")
    assert army.models[0].stats == {"ws": 4}
    assert [each.reason for each in army.skipped] == ["Row 3 has no name."]
    columns, roll, default = army.warnings
    assert (columns, roll) == (
        "These columns were not read: D (Colour).",
        "Vex: WS 3+ is a roll, and was read as 4.",
    )
    assert default.startswith("Vex: the sheet gives no BS, Strength")


def test_weapons_may_be_listed_in_any_usual_way():
    [model] = read_list(
        b"Name,Weapon 1,Weapon 2\nVex,2x knife + Auto gun,club and bow (old; bent) / axe x2"
    ).models
    assert [each.name for each in model.weapons] == [
        "knife",
        "knife",
        "Auto gun",
        "club",
        "bow (old; bent)",
        "axe",
        "axe",
    ]


def names(text):
    return [model.name for model in read_list(text.encode()).models]


def test_a_title_is_never_taken_for_the_header():
    assert names("Survivors\n\nName\nVex") == names("Survivors,\nName,Age\nVex,30") == ["Vex"]
    assert names("Name,Dockers,Player,Ann,Party,East\nName,Weapons\nVex,bow\nTotal: 1,") == ["Vex"]


def test_a_table_above_a_fuller_one_is_no_title():
    assert names("Name,WS\nVex,3\n\nName,WS,BS\nOrla,2,4") == ["Vex", "Orla"]


def test_a_nickname_keeps_its_quotes():
    assert names('Name\tWS\n"Mad" Dog\t3\nJo "Ace"\t3\n"Orla" \t3') == ['"Mad" Dog', 'Jo "Ace"', "Orla"]
    [dog] = read_list(b'Name,Weapons,Notes\n"Mad" Dog,"axe, bow","one\ntwo"').models
    assert (dog.name, len(dog.weapons), dog.notes) == ('"Mad" Dog', 2, "one\ntwo")


def test_a_column_about_something_else_is_not_read_as_the_survivors():
    headings = "Survivor,Name (player),WS (Weapon Skill),Wounds (left),Save (inv),Gun,Range,S,AP"
    army = read_list(f"{headings}\nVex,Ann,4,1,5+,autogun,24,6,-".encode())
    [vex] = army.models
    assert (vex.name, vex.player, vex.stats, vex.invulnerable) == ("Vex", "Ann", {"ws": 4}, 5)
    assert army.warnings[0] == "These columns were not read: D (Wounds (left)), G (Range), H (S), I (AP)."


def test_a_player_who_may_be_a_weapon_and_a_status_that_is_not_kept_are_told():
    stray, _, status = read_list(b"Name,Weapons,Player,Status\nVex,bow,Stone,dead").warnings
    assert stray.startswith('Row 2, column C (Player): "Stone" looks like one of the weapons')
    assert status.startswith("Vex: everyone arrives alive")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Title\nName,WS\n\nVex,four", 'Vex: WS "four" is not a whole number from 0 to 10'),
        ("Name,Save\nVex,1+", "a save from 2+ to 6+"),
        ("Name,Player\nVex,#REF!", "a formula that went wrong"),
        ("Name,Weapon figures\nVex,24 inches", "not as they were exported"),
        ("Name,WS,Weapon Skill\nVex,3,4", "not read: C (Weapon Skill)"),
        ("id,Name\nvex,Vex\nvex,Orla", "Orla: an earlier row"),
        ("Name,Count\nVex,D3", 'Count "D3" is not a whole number'),
        ("Name\tWS\nVex\t3\t9", "not read: C (no heading)"),
    ],
)
def test_one_unclear_cell_is_told_and_refuses_nothing(text, told):
    assert told in " ".join(read_list(text.encode()).warnings)


@pytest.mark.parametrize(
    ("cell", "weapons"),
    [
        *[(name, [name]) for name in ("12 gauge shotgun", "9 mm pistol", "two handed axe", "bow w/ sight")],
        *[(cell, ["axe"] * 2) for cell in ("2 axe", "2 x axe", "x2 axe", "axe*2", "axe (x2)")],
        ("Two hand weapons", ["hand weapons"] * 2),
        ("a pair of axes AND a club", ["axes", "axes", "club"]),
        ("?", []),
    ],
)
def test_a_number_in_a_weapons_name_is_a_count_unless_it_is_a_measure(cell, weapons):
    assert [
        each.name for each in read_list(f"Name,Weapons\nVex,{cell}".encode()).models[0].weapons
    ] == weapons
