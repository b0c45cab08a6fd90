"""Users' text in Discord's markup, in which it stays text and its links stay links."""

import re

from app.markdown import parsed

_MARKUP = re.compile(r"[\\*_~`|<>\[\]]")
_BLOCK = re.compile(r"^(\d+(?=\. )|(?=[#+-]))")
_EVERYONE = re.compile(r"@(?=everyone|here)")
# It takes in pairs of brackets, and leaves the punctuation after it to the sentence.
_IN_LINK = r"""[^\s<>"\\()\[\]]|\([^\s<>"\\()]*\)|\[[^\s<>"\\\[\]]*\]"""
_LINK = re.compile(rf"(https?://(?:{_IN_LINK})+(?<![.,:;!?'*|`…]))", re.IGNORECASE)
_UNFINISHED = re.compile(r"<[^\s<>]*$")
_MARKS = {"strong": "**", "em": "*", "s": "~~"}


def as_text(sentence: str) -> str:
    """One line, in which nothing is markup or a mention."""
    return _escaped(" ".join(sentence.split()))


def from_markdown(written: str) -> str:
    """Paragraphs, lists and emphasis are kept, and a heading is bold. No link hides where it leads."""
    out: list[str] = []
    after_link = ""
    for token in (each for block in parsed(written, 0) for each in block.children or [block]):
        match token.type:
            case "text" | "code_inline":
                out.append(_escaped(token.content))
            case "fence":
                out.extend(f"{as_text(line)}\n" for line in token.content.splitlines())
            case "link_open":
                after_link = "" if token.info == "auto" else f" ({as_text(str(token.attrs['href']))})"
            case "link_close":
                out.append(after_link)
            case "list_item_open":
                out.append(f"{token.info}. " if token.info else "- ")
            case "heading_open":
                out.append("**")
            case "heading_close":
                out.append("**\n")
            case "paragraph_close":
                out.append("\n" if token.hidden else "\n\n")
            case "softbreak" | "hardbreak" | "bullet_list_close" | "ordered_list_close":
                out.append("\n")
            case _:
                out.append(_MARKS.get(token.tag, ""))
    return "".join(out).strip()


def cut(text: str, limit: int) -> str:
    """A link or a time that does not fit is left out whole."""
    if length(text) <= limit:
        return text
    start = text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    return _UNFINISHED.sub("", start).rstrip("\\") + "…"


def length(text: str) -> int:
    """An emoji counts as two, which is the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def _escaped(text: str) -> str:
    parts = _LINK.split(text)
    parts[::2] = (
        _EVERYONE.sub("@\N{ZERO WIDTH SPACE}", _MARKUP.sub(r"\\\g<0>", each)) for each in parts[::2]
    )
    # Between angle brackets, a link is read as it stands, and gets no preview.
    parts[1::2] = (f"<{each}>" for each in parts[1::2])
    return _BLOCK.sub(r"\1\\", "".join(parts))
