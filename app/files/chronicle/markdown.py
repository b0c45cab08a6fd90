"""A chronicle as Markdown, in which nothing that anyone typed is markup."""

import re
from collections.abc import Iterator

from app.files.chronicle.story import Chronicle, Paragraph

MEDIA_TYPE = "text/markdown; charset=utf-8"

_ENTITIES = {"<": "&lt;", ">": "&gt;"}
_MARKUP = re.compile(
    r"[\\`*_\[\]<>#|~$@{}]|&(?=#|\w+;)|:(?=//)|(?<=www)\."
    # These mean something only at the start of a line.
    r"|^[-+=]|(?:(?<=^\d)|(?<=^\d\d)|(?<=\d{3}))[.)](?= |$)"
)


def as_markdown(chronicle: Chronicle) -> str:
    return "\n\n".join(_blocks(chronicle)) + "\n"


def plain(text: str) -> str:
    """Text on one line that Markdown shows just as it is."""
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), " ".join(text.split()))


def _blocks(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {plain(chronicle.title)}"
    yield f"*{plain(chronicle.about)}*"
    for chapter in chronicle.chapters:
        if chapter.title:
            yield f"## {plain(chapter.title)}"
        if chapter.about:
            yield f"*{plain(chapter.about)}*"
        for passage in chapter.passages:
            yield from _passage(passage, "###" if chapter.title else "##")
    if len(chronicle.roll) > 1:
        header, *rows = [f"| {' | '.join(map(plain, row))} |" for row in chronicle.roll]
        yield "## Roll call"
        yield "\n".join([header, "|" + " --- |" * len(chronicle.roll[0]), *rows])


def _passage(passage: Paragraph, level: str) -> Iterator[str]:
    if passage.turn:
        yield f"{level} Turn {passage.turn}"
    if passage.sentences:
        yield " ".join(
            f"**{plain(text)}**" if fateful else plain(text) for text, fateful in passage.sentences
        )
    if lines := [line for line in passage.report.splitlines() if line.strip()]:
        yield "\n>\n".join(f"> {plain(line)}" for line in lines)
