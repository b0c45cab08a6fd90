"""Bytes as text, in whichever encoding a program saved them, and text made fit to be a name."""

import re
import unicodedata
from typing import Any

from app.files.limits import shown, unreadable
from app.problems import invalid

# What spreadsheets save text in, where it is not Unicode.
LEGACY_ENCODINGS = {
    "cp1252": "Windows Western",
    "mac-roman": "Mac Roman",
    "cp850": "DOS Western",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
    "cp1253": "Windows Greek",
    "cp1254": "Windows Turkish",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
}
# These spell other letters in ASCII, so plain text such as "axe+bow" can pass for them.
_NEVER = ("utf-7", "hz")
_ADVICE = "choose the right encoding, or save it as UTF-8 (in Excel, CSV UTF-8)"
_NOT_TEXT = (
    "The file is not a roster or a sheet: it is not text, a ZIP file or an xlsx workbook. "
    f"If it is text, {_ADVICE}."
)
_INVISIBLE = re.compile(r"[\u200b\u2060\ufeff\xad]|\x1b\[[0-9;]*m")
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f]+")


def known_encoding(name: str) -> str:
    """Python's name for an encoding that a user has named."""
    from chardet.registry import lookup_encoding

    # Python's own list has codecs that no file is saved in, such as punycode.
    if (known := lookup_encoding(name)) is None or known in _NEVER:
        raise invalid("encoding", f"{shown(name)} is not a known encoding. Give one such as utf-8 or cp1252.")
    return known


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text, and a warning where its encoding was a guess."""
    # Imported here, so that starting the tracker does not wait for it.
    from chardet import detect

    options: dict[str, Any] = {"exclude_encodings": _NEVER, "prefer_superset": True, "compat_names": False}
    used = encoding or detect(data, max_bytes=len(data) + 1, **options)["encoding"]
    if used is None:
        raise unreadable(_NOT_TEXT)
    try:
        text = data.decode(used).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        row = len((data[: error.start].decode(used, "replace") + "?").splitlines())
        raise unreadable(f"Row {row} is not {used}. Unless it is damaged, {_ADVICE}.", row=row) from None
    if "\0" in text:
        raise unreadable(_NOT_TEXT)
    if encoding or used.startswith("utf") or text.isascii():
        return text, None
    name = f"{LEGACY_ENCODINGS[used]} ({used})" if used in LEGACY_ENCODINGS else used
    return text, f"The file is not UTF-8, and was read as {name}. If a name looks wrong, {_ADVICE}."


def one_line(text: str) -> str:
    """Text with single spaces, and nothing in it that cannot be seen."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return _BREAKS.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text))).strip()
