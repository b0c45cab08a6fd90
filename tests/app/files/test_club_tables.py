"""A club's tables from spreadsheets, effects in words, and sets."""

import io
import json
import re
from datetime import datetime

import msgspec
import openpyxl
import pytest

from app.files.starter_set import starter_set
from app.services.effect_words import EffectReader, effects_told
from events.campaign.effects import GameEffect
from rules.campaign.course import start
from tests.support.between_games import RULES
from tests.support.pages import html_of, members_browser, owners_browser, text_of

PAGE = "/c/aerni/main/rules/between-games"


@pytest.fixture
def ruled(club):
    club.act("rules.set", house_rules=RULES)
    return club


def pasted(club, cells, expect=200):
    return club.post("imports/table", data=cells, expect=expect)


def spans(draft):
    assert draft["errors"] == {}
    rows = draft["table"]["rows"]
    return draft["table"]["dice"], [(row["from"], row.get("to", row["from"])) for row in rows]


def test_results_are_read_as_people_write_them(club):
    for rolls, expected in {
        "2-3|4 to 6|7|8\N{EN DASH}11|12+": ("2D6", [(2, 3), (4, 6), (7, 7), (8, 11), (12, 12)]),
        "1 or less|2,3|4/5|6 or more": ("D6", [(1, 1), (2, 3), (4, 5), (6, 6)]),
        "3 or less|4-10|11+": ("2D6", [(2, 3), (4, 10), (11, 12)]),
        "11-16|21-56|61+": ("D66", [(11, 16), (21, 56), (61, 66)]),
        "01-05|06-99|00": ("D100", [(1, 5), (6, 99), (100, 100)]),
        "1-99|0": ("D100", [(1, 99), (100, 100)]),
        "3-5|6-9": ("D7+2", [(3, 5), (6, 9)]),
        "2-Mar|05-Apr|06/07/2026|Aug-12": ("2D6", [(2, 3), (4, 5), (6, 7), (8, 12)]),
        "Nov-16|21-66": ("D66", [(11, 16), (21, 66)]),
        "2026-03-01|4-6": ("D6", [(1, 3), (4, 6)]),
    }.items():
        cells = "\n".join(f"{roll}\tSomething, or other" for roll in rolls.split("|"))
        assert spans(pasted(club, cells)) == expected, rolls


@pytest.mark.parametrize(
    "cells",
    [
        "1-2,Hurt,miss 1 game\n3-6,Fine,\n",
        "Scrapes (D6);;\r\n\r\nRoll;Result;Effects\r\n1-2;Hurt;Misses the next game\r\n3+;Fine;none\r\n",
        "From\tTo\tText\tEffects\tChance\n1\t2\tHurt\tmiss a game\t33%\n3\t6\tFine\t\t67%",
        "#,Text,D6,Effects\n1,Hurt,1-2,miss 1 game\n2,Fine,3-6,-\n",
        "| D6 | Result | Effects |\n|---|---|---|\n| 1-2 | Hurt | miss 1 game |\n| 3-6 | Fine | |",
    ],
)
def test_a_sheet_reads_alike_however_it_is_laid_out(club, cells):
    draft = pasted(club, cells)
    assert draft["table"]["rows"] == [
        {"from": 1, "to": 2, "text": "Hurt", "effects": [{"miss": 1}]},
        {"from": 3, "to": 6, "text": "Fine"},
    ]
    assert draft["chances"] == [1 / 3, 2 / 3]


def test_a_table_copied_from_a_book(club):
    draft = pasted(club, "Weather\n1-2 Rain, and wind\n3+ Fog")
    assert (draft["id"], [row["text"] for row in draft["table"]["rows"]]) == (
        "weather",
        ["Rain, and wind", "Fog"],
    )


def test_a_workbook_whose_ranges_became_dates(club):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Injuries 2D6"], [datetime(2026, 3, 2), "Lost an eye", "-1 BS"], [4, "Cut"], ["5+", "Fine"]):
        book.active.append(row)
    book.save(file)
    draft = pasted(club, file.getvalue())
    assert spans(draft) == ("2D6", [(2, 3), (4, 4), (5, 12)])
    assert draft["table"]["rows"][0]["effects"] == [{"mark": "Lost an eye", "profile": {"bs": -1}}]


def test_each_fault_is_at_its_row_and_nothing_is_lost(ruled):
    head = ruled.head
    for cells, (path, says) in {
        "1-2,A\n4-6,B": ("rows.1", "No row covers 3."),
        "1-3,A\n3-6,B": ("rows.1", "overlaps that for 1 to 3, at 3"),
        "1-3,A,\n4-6,B,+1 Gold": (
            "rows.1.effects",
            "4-6: There is no counter called Gold",
        ),
        "1-3,A,roll again\n4-6,B,roll again": ("rows.0", "without end"),
        "2026-11-01,A\n31-66,B": ("rows.0.roll", "may have been 1-11 or 11-26"),
        "02. Mrz;A\n4-12;B": ("rows.0.roll", "not one unbroken run"),
    }.items():
        draft = pasted(ruled, cells)
        assert says in draft["errors"][path][0], cells
        assert (draft["table"], [row["text"] for row in draft["typed"]["rows"]]) == (None, ["A", "B"])
    assert ruled.head == head


def test_what_is_no_table_is_refused(club):
    assert "empty" in pasted(club, " ", 422)["detail"]
    assert "No table was found" in pasted(club, "Name,Player\nVex,Ann", 422)["detail"]
    assert "200 rows" in pasted(club, "1,A\n" * 201, 413)["detail"]


def test_effects_are_read_from_words(ruled):
    words = "lose d3 food; XP +2, medkit, Rope x2, 2 Medkit, autogun, "
    words += '"Big, slow" (T +1, I -1), roll on the loot table'
    assert ruled.post("effects/read", {"words": words}, 200)["effects"] == [
        {"counter": "food", "by": "-D3"},
        {"counter": "xp", "by": 2},
        {"item": "medkit"},
        {"item": "Rope", "count": 2},
        {"item": "medkit", "count": 2},
        {"weapon": "autogun"},
        {"mark": "Big, slow", "profile": {"t": 1, "i": -1}},
        {"table": "loot"},
    ]
    for words, says in {"feels ill": "not an effect", "BS -1": "a name", "99 bites": "limit"}.items():
        assert says in ruled.post("effects/read", {"words": words}, 422)["errors"]["words"][0]


def test_every_row_of_the_starter_set_reads_back_as_it_is_written():
    state = start("Aerni", starter_set(), "start").campaign
    rules = state.house_rules
    lists = [row.effects for table in rules.tables.values() for row in table.rows]
    lists += [item.use for item in rules.items.values()]
    lists += [
        (GameEffect(mark=name), GameEffect(item=name)) for name in ('A, "b" (c).', "x \N{EN DASH} 2", "death")
    ]

    def fields(effects):
        given = (msgspec.to_builtins(each).items() for each in effects)
        return [(key, str(value)) for each in given for key, value in each if (key, value) != ("count", 1)]

    for effects in lists:
        words = effects_told(effects, state)
        assert fields(EffectReader(state).read(words)) == [
            (key, "1" if (key, value) == ("bite", "True") else value) for key, value in fields(effects)
        ], words


def test_a_set_goes_to_another_campaign_with_the_weapons_that_it_names(ruled):
    weapons = {"nail-gun": {"like": "autogun", "s": 4}, "unnamed": {"like": "autogun"}}
    ruled.act(
        "rules.set", house_rules={"weapons": weapons, "items": {"crate": {"use": [{"weapon": "nail gun"}]}}}
    )
    file = ruled.send("GET", "set").data
    assert list(json.loads(file)["weapons"]) == ["nail-gun"]

    other = ruled.new_campaign("other")
    own = {"scrap": {}, "xp": {"daily_per_survivor": 3}}
    other.act("rules.set", house_rules={"counters": own, "weapons": {"nail-gun": {"s": 9}}})
    head = other.head
    preview = other.post("imports/set", data=file, query={"preview": "true"}, expect=200)
    assert [part["id"] for part in preview["replaced"]] == ["xp", "nail-gun"]
    assert {"rule": "tables", "id": "injury", "name": "Injuries"} in preview["added"]
    assert other.head == head

    other.post("imports/set", data=file)
    loaded = other.get("set")
    assert loaded["counters"].pop("scrap")["name"] == "Scrap"
    assert loaded == json.loads(file)
    assert "already has" in other.post("imports/set", data=file, expect=422)["detail"]


def test_a_faulty_set_says_where(club):
    for file, says in {
        '{"tables": ': "not a set",
        '{"roster": {}}': "holds no counters",
        '{"tables": {"loot": {"rows": [{"to": 6}]}}}': "tables, loot, rows, number 1, from",
        '{"tables": {"loot": {"rows": [{"from": 1, "to": 5}]}}}': "Loot: No row covers 6",
    }.items():
        assert says in club.post("imports/set", data=file, expect=422)["detail"]
    club.post("imports/set", data=" " * (2 * 1024 * 1024 + 1), expect=413)
    club.as_("player").post("imports/set", data=json.dumps(RULES), expect=403)


def test_everyone_reads_the_tables_and_only_a_gm_edits_them(ruled, app, tracker):
    player, gm = members_browser(app, ruled), owners_browser(app, tracker)
    assert "3-4 Lost an eye Mark: One eye (BS -1) 13.9%" in text_of(player, PAGE)
    assert "Edit Injuries" not in html_of(player, PAGE)
    for screen in ("table?id=injury", "counter?id=food", "item?id=medkit", "after-battle"):
        assert screen in html_of(gm, PAGE)
        html_of(gm, f"{PAGE}/{screen}")
        html_of(player, f"{PAGE}/{screen}", 403)
    html_of(gm, f"{PAGE}/table?id=gone", 404)


def test_every_gap_and_overlap_is_reported_at_once(club):
    rolls = ("2-3", "3-4", "8", "10-9", "13")
    rows = [{"roll": roll, "effects": "+1 Gold" * (roll == "8")} for roll in rolls]
    errors = club.post("tables/check", {"name": "Luck", "dice": "2D6", "rows": rows}, 200)["errors"]
    assert errors.pop("rows.2.effects")
    assert errors == {
        "rows.1": ["The row for 3 to 4 overlaps that for 2 to 3, at 3."],
        "rows.2": ["No row covers 5 to 7. There is a gap before the row for 8."],
        "rows.3": ["No row covers 11 to 12. There is a gap after the row for 10 to 9."],
        "rows.3.to": ["The row for 10 to 9 runs backwards. Put the lower result first."],
        "rows.4": ["The row for 13 can never come up: 2D6 gives 2 to 12."],
    }
    table = {"rows": [{"from": 2, "text": "A"}, {"from": 4, "to": 6, "text": "B"}]}
    detail = club.act("rules.set", 422, house_rules={"tables": {"luck": table}})["detail"]
    assert re.findall(r"No row covers (\d)", detail) == ["1", "3"]
