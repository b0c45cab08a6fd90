"""The lines of an archive. docs/files.md describes them for other programs."""

import hashlib
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from events.fields import Name, PictureId, Slug
from events.log.stored import Stored

FORMAT = "infestation-archive"
# An archive with no pictures keeps the version that the first release reads.
WITHOUT_PICTURES, WITH_PICTURES = 1, 2
MEDIA_TYPE = "application/x-ndjson"

Whole = Annotated[int, Meta(ge=0, le=2**53)]
Time = Annotated[str, Meta(max_length=40)]


class _Line(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, tag_field="kind"):
    """A line that is no event. `check` covers its other fields and the check before it."""

    check: str = ""


class Header(_Line, frozen=True, tag="header"):
    format: str
    version: int
    id: Slug
    name: Name
    created_at: Time


class BranchLine(_Line, frozen=True, tag="branch"):
    """Its events follow it, from `forked_at` + 1 to `head`."""

    id: Slug
    parent: Slug | None
    forked_at: Whole
    base: Whole
    head: Whole
    owner: Name | None
    created_at: Time
    adopted: bool
    hidden: bool


class PictureLine(_Line, frozen=True, tag="picture"):
    """These follow the last branch's events. `content` is a WebP file, in base64."""

    id: PictureId
    sender: Name
    created_at: Time
    content: bytes


class Head(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    head: int
    hash: str


class End(_Line, frozen=True, tag="end"):
    branches: list[Head]


class EventLine(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`data` and `meta` are kept as they were written, since that text is what is hashed."""

    seq: Whole
    type: Annotated[str, Meta(max_length=100)]
    version: Whole
    clock: Whole
    data: msgspec.Raw
    meta: msgspec.Raw
    hash: str


Frame = BranchLine | PictureLine | End
L = TypeVar("L", bound=_Line)


class LineHashes:
    """Chains the lines that are not events, as the events' own hashes chain those."""

    def __init__(self) -> None:
        self._last = ""

    def hashed(self, line: L) -> L:
        bare = msgspec.json.encode(replace(line, check=""))
        self._last = hashlib.sha256(self._last.encode() + bare).hexdigest()
        return replace(line, check=self._last)


def event_line(row: Stored) -> str:
    return f'{row.json[:-1]},"hash":"{row.hash}"}}'
