"""A chronicle as Markdown, in which nothing that anyone typed is markup but in a report or a write-up."""

import re
from collections.abc import Iterator

from markdown_it.tree import SyntaxTreeNode

from app.files.chronicle.story import Chronicle, Paragraph
from app.markdown import parsed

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
    return _escaped(" ".join(text.split()))


def rewritten(text: str, under: int) -> str:
    """Someone's Markdown written out again, so that it is as safe in any reader as on the tracker's pages."""
    return _written(SyntaxTreeNode(parsed(text, under)))


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), text)


def _written(node: SyntaxTreeNode) -> str:
    parts = [_written(child) for child in node.children]
    match node.type:
        case "root" | "list_item":
            return "\n\n".join(parts)
        case "blockquote":
            return _quoted("\n\n".join(parts))
        case "bullet_list" | "ordered_list":
            marks = (f"{item.info}{item.markup} " for item in node.children)
            items = zip(marks, parts, strict=True)
            return "\n".join(mark + part.replace("\n", "\n" + " " * len(mark)) for mark, part in items)
        case "heading":
            return f"{'#' * int(node.tag[1])} {' '.join(parts[0].split())}"
        case "hr":
            return "___"
        case "softbreak" | "hardbreak":
            return "  \n"
        case "strong" | "em" | "s":
            return node.markup + "".join(parts) + node.markup
        case "link":
            return f"[{''.join(parts)}](<{node.attrs['href']}>)"
        case "text" | "code_inline" | "fence":
            # Before a link, an exclamation mark would make it an image.
            return re.sub("!$", r"\\!", "  \n".join(map(_escaped, node.content.splitlines())))
    return "".join(parts)


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _blocks(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {plain(chronicle.title)}"
    yield f"*{plain(chronicle.about)}*"
    for chapter in chronicle.chapters:
        if chapter.title:
            yield f"## {plain(chapter.title)}"
        if chapter.about:
            yield f"*{plain(chapter.about)}*"
        level = 3 if chapter.title else 2
        for passage in chapter.passages:
            yield from _passage(passage, level)
        for each in chapter.write_ups:
            yield f"{'#' * level} As {plain(each.author)} tells it"
            yield rewritten(each.text, level)
    if len(chronicle.roll) > 1:
        header, *rows = [f"| {' | '.join(map(plain, row))} |" for row in chronicle.roll]
        yield "## Roll call"
        yield "\n".join([header, "|" + " --- |" * len(chronicle.roll[0]), *rows])


def _passage(passage: Paragraph, level: int) -> Iterator[str]:
    if passage.turn:
        yield f"{'#' * level} Turn {passage.turn}"
    if passage.sentences:
        yield " ".join(
            f"**{plain(text)}**" if fateful else plain(text) for text, fateful in passage.sentences
        )
    if passage.report.strip():
        yield _quoted(rewritten(passage.report, level - 1))
