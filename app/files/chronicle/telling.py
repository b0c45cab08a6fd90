"""A chronicle as the bytes of a file."""

from typing import Literal

from app.files.chronicle import markdown, page, story
from app.services.branch_reader import BranchReader


def chronicle_file(
    reader: BranchReader, format: Literal["markdown", "html"], battle: str | None, from_day: int = 1
) -> bytes:
    """Of one battle, or else of the campaign."""
    chronicle = story.of_battle(reader, battle) if battle else story.of_campaign(reader, from_day)
    return (markdown.as_markdown if format == "markdown" else page.as_html)(chronicle).encode()
