"""`infestation export` and `infestation import`."""

import pytest
from click.testing import CliRunner

from app.cli import main
from tests.support.rosters import night_shift


@pytest.fixture
def run(club, tracker, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, expect=0, db=tracker.db.path, **more):
        result = CliRunner().invoke(main, [*line.split(), "--db", str(db)], catch_exceptions=False, **more)
        assert result.exit_code == expect, result.output
        return result.output

    return run


def test_a_roster_is_previewed_and_then_imported(run, club, tmp_path):
    (tmp_path / "list").write_bytes(night_shift("rosz"))
    preview = run("import list --preview")
    assert "corporal: Corporal  WS3 BS3 S3 T3 W1 I3 A2 Ld8 Sv5+  lasgun" in preview
    assert ("Skipped Truck" in preview, "Would import 5 survivors" in preview, club.head) == (True, True, 1)
    run("import list --only corporal,watchman-1 --only watchman-2 --player Ann")
    assert [each["player"] for each in club.all("survivors")] == ["Ann"] * 3


def test_a_sheet_is_read_in_the_encoding_given(run):
    sheet = "Name\nZoë".encode("cp850")
    assert "not a known encoding" in run("import - --encoding klingon", 1, input=sheet)
    assert "zoe: Zoë" in run("import - --encoding cp850", input=sheet)


def test_an_archive_moves_a_campaign_to_a_new_database(run, tmp_path):
    run("import -", input=b"Name\tBS\nVex\t4\n")
    run("export -o a.jsonl")
    assert "there already" in run("export -o a.jsonl", 1)
    assert "--id" in run("import a.jsonl", 1)
    assert "sound" in run("import a.jsonl --preview", db="new.db")
    assert not (tmp_path / "new.db").exists()
    assert "Imported Aerni as aerni: 2 events on 1 branch." in run("import a.jsonl", db="new.db")
    assert run("export survivors", db="new.db").splitlines()[1].startswith("vex,Vex,3,4,")
    assert "Line 3" in run("import - --id cut", 1, input=(tmp_path / "a.jsonl").read_bytes()[:600])


def test_a_chronicle_and_a_template_take_their_format_from_the_files_name(run, club, tmp_path):
    run("export template -o sheet.xlsx")
    assert (tmp_path / "sheet.xlsx").read_bytes().startswith(b"PK")
    run("import sheet.xlsx")
    club.act("battle.start", battle="docks", name="The docks")
    assert run("export chronicle --battle docks").startswith("# The docks")
    run("export chronicle -o story.html")
    assert "<h1>Aerni</h1>" in (tmp_path / "story.html").read_text(encoding="utf-8")


def test_a_slip_is_told_in_a_line(run, club):
    club.new_campaign("elsewhere")
    assert "Choose with --campaign: aerni, elsewhere." in run("export", 1)
    assert "--battle does not apply" in run("export survivors --battle docks", 2)
    assert "lower-case" in run("import - --id Bad!", 2, input=b"")
    assert "Row 2, column C" in run("import - --campaign aerni", 1, input=b"Name,T\nVex,3,5")


def test_a_sheets_columns_are_listed_and_chosen(run):
    sheet, layout = b"Wer,BF\nVex,3", '{"columns":{"Wer":"name","BF":"bs-roll"}}'
    assert "Columns: Wer = none, BF = none" in run("import -", 1, input=sheet)
    assert "vex: Vex  WS3 BS4" in run(f"import - --layout {layout}", input=sheet)


def test_a_preview_is_mended(run):
    mends = '{"models":{"vex":{"name":"Orla"}}}'
    assert "vex: Orla" in run(f"import - --preview --mends {mends}", input=b"Name\nVex")
    assert "not JSON" in run("import - --mends {", 1, input=b"Name\nVex")
