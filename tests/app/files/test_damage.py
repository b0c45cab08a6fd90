"""Limits, damage, and seeded fuzzing of the readers."""

import csv
import io
import json
import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.files import limits
from app.files.formulas import as_text, as_typed
from app.files.reading import read_list
from app.files.sheets.delimited import text_rows
from app.files.sheets.template import template_csv, template_xlsx
from app.problems import Problem
from app.services import imports
from app.services.branches import find
from app.services.campaigns import create
from app.services.tokens import OWNER
from tests.support.rosters import DIALECTS, SEEDS, night_shift, pick, roster, statline, zipped

SAMPLES = {dialect: night_shift(dialect) for dialect in DIALECTS} | {
    "csv": template_csv(),
    "exported": b'id,name,weapons,weapon figures\r\nvex,Vex,pike,"{""pike"":{""s"":4}}"\r\n',
    "xlsx": template_xlsx(),
}
ODD_VALUES = [
    None,
    "",
    " ",
    "-",
    "0",
    -1,
    1.5,
    "1e999",
    "NaN",
    10**30,
    True,
    [],
    {},
    [1],
    "\ud800",
    "名",
    "x" * 300,
    "²",
]


def said_to_unpack_to(size, name="a.ros"):
    data = bytearray(zipped(**{name: b" " * 100_000}))
    at = data.rindex(b"PK\x01\x02") + 24
    data[at : at + 4] = size.to_bytes(4, "little")
    return bytes(data)


REFUSED = {
    "empty": (lambda: b" \n", 422, "empty"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 422, "not a roster or a sheet"),
    "old Excel": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", 422, "Save it as xlsx"),
    "prose": (lambda: b"Dear all,\nsee you on Friday", 422, "one of them Name"),
    "only a header": (lambda: b"Name,WS\n", 422, "no survivors"),
    "a catalogue": (lambda: b"<catalogue/>", 422, "a game's data"),
    "other JSON": (lambda: b'{"name": "Vex"}', 422, "not a BattleScribe"),
    "no models": (roster, 422, "no models"),
    "entities": (lambda: b'<!DOCTYPE r [<!ENTITY a "b">]><roster name="&a;"/>', 422, "entities"),
    "deep XML": (lambda: b"<roster>" + b"<a>" * 101, 422, "nested"),
    "deep JSON": (lambda: b'{"roster":' + b"[" * 100_000, 422, "nested"),
    "deep forces": (lambda: b'{"forces":[' * 60 + b"]}" * 60, 422, "nested"),
    "two rosters": (lambda: zipped(**{"a.ros": b"", "b.ros": b""}), 422, "holds 2 files"),
    "a ZIP in a ZIP": (lambda: zipped(inner=SAMPLES["rosz"]), 422, "another ZIP"),
    "a false size": (lambda: said_to_unpack_to(10), 422, "damaged"),
    "size": (lambda: bytes(limits.MAX_FILE + 1), 413, "48 MiB"),
    "unpacked size": (lambda: said_to_unpack_to(limits.MAX_UNPACKED + 1), 413, "unpacks"),
    "unpacked workbook": (lambda: said_to_unpack_to(limits.MAX_SHEET + 1, "xl/workbook.xml"), 413, "unpacks"),
    "members": (lambda: zipped(**{str(number): b"" for number in range(1001)}), 413, "1,000 files"),
    "elements": (lambda: b"<roster>" + b"<a/>" * limits.MAX_ELEMENTS, 413, "elements"),
    "models": (lambda: roster(pick("model", "Grot", statline("Grot"), number=10**8)), 413, "10,000 models"),
    "survivors": (lambda: b"Name\n" + b"Vex\n" * 10_001, 413, "10,000 models"),
    "rows": (lambda: b"Name" + b"\n" * limits.MAX_ROWS + b"Vex", 413, "50,000 rows"),
    "columns": (lambda: b"Name,WS" + b",x" * 255, 413, "256 columns"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(case):
    make, status, cause = REFUSED[case]
    with pytest.raises(Problem) as problem:
        read_list(make())
    assert (problem.value.status, cause in problem.value.detail) == (status, True), problem.value.detail


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", [*DIALECTS, "xlsx"])
def test_a_cut_file_is_never_half_read(kind, seed):
    for length in random.Random(seed).sample(range(len(SAMPLES[kind])), 40):
        with pytest.raises(Problem):
            read_list(SAMPLES[kind][:length])


@pytest.fixture
def imported(tracker):
    """How many survivors a file would bring: 0 where it is refused, which is the only way to fail."""
    branch = find(tracker, create(tracker, OWNER, "aerni", "Aerni", {}))

    def attempt(data):
        try:
            return len(
                imports.preview(tracker, OWNER, branch, read_list(data), imports.ImportChoices()).survivors
            )
        except Problem as problem:
            assert problem.code in ("bad_file", "too_large")
            assert problem.detail.encode()
            return 0

    return attempt


def mangled(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at, source = rng.randrange(len(data)), rng.randrange(len(data))
        new = rng.choice(
            [b"", rng.randbytes(1), data[source : source + 9], bytes([rng.choice(b'09"<,;\n-')])]
        )
        data[at : at + rng.choice([0, 1, 1, 5])] = new
    return bytes(data)


@pytest.mark.parametrize("kind", SAMPLES)
def test_mangled_bytes_are_imported_or_refused_clearly(imported, kind):
    rng = random.Random(kind)
    assert imported(SAMPLES[kind])
    assert 0 in [imported(mangled(rng, SAMPLES[kind])) for _ in range(60 * len(SEEDS))]


def test_a_workbook_with_a_mangled_part_is_imported_or_refused_clearly(imported):
    rng, book = random.Random(1), zipfile.ZipFile(io.BytesIO(SAMPLES["xlsx"]))
    parts = {name: book.read(name) for name in book.namelist()}
    counts = {
        imported(zipped(**parts | {name: mangled(rng, parts[name])})) for name in [*parts] * 3 * len(SEEDS)
    }
    assert counts >= {0, 2}


def test_any_value_anywhere_in_a_roster_is_imported_or_refused_clearly(imported):
    def places(node):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node):
            yield node, key
            yield from places(inner) if isinstance(inner, dict | list) else ()

    rng, counts = random.Random(2), set()
    for _ in range(200 * len(SEEDS)):
        tree = json.loads(SAMPLES["json"])
        for node, key in rng.sample(list(places(tree)), 2):
            node[key] = rng.choice(ODD_VALUES)
        counts.add(imported(json.dumps(tree).encode()))
    assert counts >= {0, 5}


def test_any_text_in_any_cell_is_imported_or_refused_clearly(imported):
    columns = ["id", "WS", "T", "Save", "Inv", "Move", "Weapons", "Gear", "Player", "Profile", "Notes"]
    cells = st.text(max_size=12) | st.text('0123456789+-.,xe" ()/', max_size=5)

    @settings(max_examples=100 * len(SEEDS))
    @given(st.sampled_from(columns), cells, cells)
    def check(column, name, cell):
        name, cell = (text.replace('"', '""') for text in (name, cell))
        assert imported(f'Name,{column}\n"{name}","{cell}"'.encode()) in (0, 1)

    check()


@settings(max_examples=100 * len(SEEDS))
@given(st.text("'=+-@\t a", max_size=5))
def test_no_exported_text_is_a_formula_and_each_comes_back_as_it_was(text):
    assert not as_text(text).lstrip().startswith(("=", "+", "-", "@"))
    assert as_typed(as_text(text)) == text


@pytest.mark.parametrize("separator", ",;\t|")
def test_whatever_a_spreadsheet_writes_is_read_back_cell_for_cell(separator):
    rng = random.Random(separator)
    for _ in range(100 * len(SEEDS)):
        cells = ["".join(rng.choices('a",;|\t\r\n', k=rng.randrange(5))) for _ in range(6)]
        rows, text = (
            [["Name", "Player", "Party", "Notes"], [*cells[:3], "z"], [*cells[3:], "z"]],
            io.StringIO(),
        )
        csv.writer(text, delimiter=separator).writerows(rows)
        assert text_rows(text.getvalue()) == list(enumerate(rows, 1))
