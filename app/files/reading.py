"""Telling from its content what a file is, and reading it as an army list."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from app.files.limits import MAX_FILE, MAX_SHEET, MAX_UNPACKED, MIB, too_large, unreadable
from app.files.rosters import tree
from app.files.rosters.army import army_of
from app.files.sheets.delimited import text_rows, text_sheet
from app.files.sheets.grid import Worksheet
from app.files.sheets.header import header_in
from app.files.sheets.layout import SheetLayout, read_sheets
from app.files.sheets.workbook import worksheets
from app.files.text import decoded, known_encoding
from app.files.zipped import Zipped, is_zip
from app.problems import Problem, invalid
from rules.survivors.army_list import ArmyList

_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook. Save it as xlsx or CSV",
    b"%PDF": "a PDF. Export the list as .ros, .rosz or JSON, or a sheet as xlsx or CSV",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
}
_XML = re.compile(r"\s*<(\?xml|!|(\w+:)?(roster|catalogue|gameSystem|html)\b)", re.IGNORECASE)
_JSON = re.compile(r'\s*+(?:(?://|#)[^\n]*+\s*+){0,20}(?P<json>(?:\[\s*)?\{\s*(?:"|\}|$))')
# "Line Squad [60pts]" or "Warboss (115 points)", as every list builder writes a unit in text.
_PRICED = re.compile(r"[\[(][^\[(\n]{0,30}[0-9] ?(?:pts?|points|PL)\b", re.IGNORECASE)

_SheetReader = Callable[[list[Worksheet]], ArmyList]


def read_list(
    data: bytes,
    encoding: str | None = None,
    *,
    layout: SheetLayout | None = None,
    counters: Mapping[str, str] | None = None,
) -> ArmyList:
    """A roster or a sheet. One that cannot be read raises a `Problem` that says why."""
    encoding = None if encoding is None else known_encoding(encoding)
    if len(data) > MAX_FILE:
        raise too_large(f"The file is over the limit of {MAX_FILE // MIB} MiB.")
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise unreadable(f"The file is {kind}.")
    read = partial(read_sheets, layout=layout or SheetLayout(), counters=counters or {})
    army = _from_zip(Zipped(data), encoding, read) if is_zip(data) else _from_text(data, encoding, read)
    if army.sheet is None and layout not in (None, SheetLayout()):
        raise invalid("layout", "The file is a roster, and only a sheet has a layout.")
    return army


def _from_zip(zipped: Zipped, encoding: str | None, read: _SheetReader) -> ArmyList:
    if "xl/workbook.xml" in zipped.names:
        return read(worksheets(zipped))
    if "mimetype" in zipped.names or "[Content_Types].xml" in zipped.names:
        raise unreadable("The file is an office document, but not xlsx. Save the sheet as xlsx or CSV.")
    zipped.check(MAX_UNPACKED)
    names = [name for name in zipped.names if name.lower().endswith(".ros")] or zipped.names
    if len(names) != 1:
        raise unreadable(f"The ZIP file should hold one roster, and holds {len(names)} files.")
    if is_zip(data := zipped.read(names[0])):
        raise unreadable("The ZIP file holds another ZIP file. Unpack it once.")
    return _from_text(data, encoding, read)


def _without_code_fence(text: str) -> str:
    """For what was pasted from a chat. The rows keep their numbers."""
    if fence := re.match(r"\s*```\w*(?=[\r\n])", text):
        return text[fence.end() :].rstrip().removesuffix("```")
    return text


def _is_a_list_as_text(text: str) -> bool:
    if len(_PRICED.findall(start := text[:5000])) < 2:
        return False
    try:
        return header_in(text_rows(start.rpartition("\n")[0])) is None
    except Problem:
        return False


def _from_text(data: bytes, encoding: str | None, read: _SheetReader) -> ArmyList:
    text, warning = decoded(data, encoding)
    text = _without_code_fence(text)
    if not text or text.isspace():
        raise unreadable("The file is empty.")
    if _XML.match(text):
        army = army_of(tree.from_xml(text))
    elif start := _JSON.match(text):
        army = army_of(tree.from_json(text[start.start("json") :]))
    elif len(text) > MAX_SHEET:
        raise too_large(f"The sheet is over the limit of {MAX_SHEET // MIB} MiB.")
    elif _is_a_list_as_text(text):
        raise unreadable(
            "The file is an army list as text, which has no figures to read. "
            "Export the list from BattleScribe or New Recruit as .ros, .rosz or JSON."
        )
    else:
        army = read([text_sheet(text)])
    return replace(army, warnings=(warning, *army.warnings)) if warning else army
