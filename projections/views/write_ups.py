"""A write-up, as a battle's record shows it."""

import msgspec


class WriteUp(msgspec.Struct):
    """`id` is the action that first wrote it, and `text` is Markdown. A picture may have been deleted."""

    id: str
    author: str
    written_at: str
    text: str
    pictures: tuple[str, ...]
