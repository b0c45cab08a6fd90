"""An archive's lines, read one by one and checked against their hashes."""

import codecs
import hashlib
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import IO, Any, TypeVar

import msgspec
from msgspec.structs import replace

from app.files.archives.lines import (
    FORMAT,
    WITH_PICTURES,
    WITHOUT_PICTURES,
    End,
    EventLine,
    Frame,
    Header,
    LineHashes,
)
from app.files.limits import MIB, shown, too_large
from app.problems import Problem
from events.base import encode
from events.log.stored import Stored

MAX_ARCHIVE = 1000 * MIB
MAX_LINE = 32 * MIB

T = TypeVar("T")

_read_header = msgspec.json.Decoder(Header).decode
_read_event = msgspec.json.Decoder(EventLine).decode
_read_frame: Callable[[bytes], Frame] = msgspec.json.Decoder(Frame).decode
_EDITED = "It does not match its hash: it has been edited, or a line before it is missing."


def looks_like_archive(start: bytes) -> bool:
    first = start.removeprefix(codecs.BOM_UTF8).lstrip().partition(b"\n")[0]
    return first.startswith(b"{") and f'"{FORMAT}"'.encode() in first


class Lines:
    """`number` is that of the line last read, and `digest` covers all that has been read."""

    def __init__(self, file: IO[bytes], done: Callable[[int], None] = lambda _: None) -> None:
        self._file = file
        self._done = done
        self._size = 0
        self._hashes = LineHashes()
        self.number = 0
        self.digest = hashlib.sha256()

    def fault(self, why: str, code: str = "bad_archive") -> Problem:
        detail = f"Line {self.number} of the archive is refused. {why}"
        return Problem(422, code, detail, line=self.number, errors={"file": [detail]})

    def header(self) -> Header:
        line = self._expected()
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise self.fault("The file has been saved as UTF-16. Save it as UTF-8.")
        if not looks_like_archive(line):
            raise self.fault("It is not the header of an Infestation Tracker archive.")
        # A later version's header may have other fields, and another kind of check.
        fields: dict[str, Any] = self._decoded(msgspec.json.decode, line, "a header")
        if type(version := fields.get("version")) is int and version > WITH_PICTURES:
            why = f"It is of version {version}, from a newer release. Upgrade to import it."
            raise self.fault(why, "newer_release")
        header = self._decoded(_read_header, line, "a header")
        is_known = header.format == FORMAT and header.version in (WITHOUT_PICTURES, WITH_PICTURES)
        if self._hashes.hashed(header) != header or not is_known:
            raise self.fault(_EDITED)
        self.require_time(header.created_at)
        return header

    def frame(self) -> Frame:
        frame = self._decoded(_read_frame, self._expected(), "a branch, a picture or the last line")
        if self._hashes.hashed(frame) != frame:
            raise self.fault(_EDITED)
        if not isinstance(frame, End):
            self.require_time(frame.created_at)
        return frame

    def event(self, seq: int, previous: str) -> Stored:
        line = self._decoded(_read_event, self._expected(), f"event {seq}")
        if line.seq != seq:
            raise self.fault(f"It is event {line.seq}, where event {seq} should be.")
        data, meta = (bytes(part).decode(errors="replace") for part in (line.data, line.meta))
        row = Stored(seq, line.type, line.version, line.clock, data, meta, line.hash)
        if row.hash_after(previous) != row.hash:
            # A tool may have written the same JSON again with spaces or escapes of its own.
            data, meta = (
                encode(self._decoded(msgspec.json.decode, bytes(part), "JSON"))
                for part in (line.data, line.meta)
            )
            if (row := replace(row, data=data, meta=meta)).hash_after(previous) != row.hash:
                raise self.fault(_EDITED)
        return row

    def require_time(self, text: str) -> None:
        """The backups and the live clock set stored times against the wall clock."""
        with suppress(ValueError):
            if datetime.fromisoformat(text).tzinfo:
                return
        raise self.fault(f"{shown(text)} is not a time with its zone, such as 2026-03-01T19:42:10Z.")

    def finish(self) -> None:
        if self._next():
            raise self.fault("It comes after the archive's last line.")

    def _decoded(self, read: Callable[[bytes], T], line: bytes, what: str) -> T:
        try:
            return read(line)
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise self.fault(
                f"It should be {what}, and is damaged or cut short ({str(error)[:200]})."
            ) from None

    def _expected(self) -> bytes:
        if line := self._next():
            return line
        self.number += 1
        raise self.fault("It is missing: the file is cut short." if self._size else "The file is empty.")

    def _next(self) -> bytes:
        """The next line that is not blank, or nothing at the end."""
        blank = 0
        while line := self._file.readline(MAX_LINE + 1):
            self.number += 1
            self._size += len(line)
            self.digest.update(line)
            self._done(len(line))
            if self._size > MAX_ARCHIVE:
                raise too_large(f"The archive is over the limit of {MAX_ARCHIVE // MIB:,} MiB.")
            if len(line) > MAX_LINE:
                raise self.fault(f"It is longer than the limit of {MAX_LINE // MIB} MiB.")
            if line := line.removeprefix(codecs.BOM_UTF8).strip():
                return line
            if (blank := blank + 1) > 1000:
                raise self.fault("It follows a thousand empty lines.")
        return b""
