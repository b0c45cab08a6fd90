"""What people write in Markdown, made safe to show. Raw HTML stays text, and nothing is loaded."""

from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://", "mailto:"))


# An indented paragraph is meant as prose, and references would let a short text repeat a long address.
_PARSER = _Parser("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
_PARSER.enable("strikethrough").disable(["code", "reference"])


def parsed(text: str, under: int) -> list[Token]:
    """Its tokens, with no images, and with headings that follow on from one of the level `under`."""
    tokens = _PARSER.parse(text)
    headings = [each for each in tokens if each.type in ("heading_open", "heading_close")]
    levels = sorted({each.tag for each in headings})
    for heading in headings:
        heading.tag = f"h{min(under + 1 + levels.index(heading.tag), 6)}"
    for each in tokens:
        each.children = each.children and _with_links_for_images(each.children)
    return tokens


def markdown_html(text: str, under: int = 2) -> Markup:
    html = _PARSER.renderer.render(parsed(text, under), _PARSER.options, {})
    return Markup(f'<div class="written">{html}</div>')


def markdown_text(text: str) -> str:
    """Without its marks, for a reader that shows only plain text."""
    plain = ""
    for block in parsed(text, under=1):
        if block.type == "list_item_open":
            plain += f"{block.info}. " if block.info else "- "
        elif block.type == "fence":
            plain += block.content
        elif block.children:
            plain += "".join(_words(block.children)) + "\n"
        if block.level == 0 and block.nesting < 1:
            plain += "\n"
    return plain.strip()


def _words(inline: list[Token]) -> Iterator[str]:
    address = ""
    for before, each in pairwise([inline[0], *inline]):
        address = str(each.attrs.get("href", address))
        if each.type == "link_close" and before.content != address:
            yield f" ({address})"
        yield "\n" if each.type.endswith("break") else each.content


def _with_links_for_images(inline: list[Token]) -> list[Token]:
    tokens, in_link = [], False
    for each in inline:
        in_link = each.type == "link_open" or (in_link and each.type != "link_close")
        if each.type != "image":
            tokens.append(each)
            continue
        address = str(each.attrs["src"])
        words = Token("text", "", 0, content=each.content or address)
        link = [Token("link_open", "a", 1, attrs={"href": address}), words, Token("link_close", "a", -1)]
        tokens += [words] if in_link else link
    for each in tokens:
        if each.type == "link_open":
            each.attrs["rel"] = "nofollow noreferrer"
    return tokens
