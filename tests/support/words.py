"""Finding the API's words in what a page shows."""

import ast
import re
from html.parser import HTMLParser

from app.web.words import for_players

_CODE_WORD = re.compile(r"`|\b[A-Za-z]\w*_\w+|\b[a-z][\w-]+\.[a-z]\w+")
# What someone has to type just so: an address, a parameter of one, or a file's name.
_TYPED = re.compile(r"https?://\S+|\?\w+=|[\w-]*\.(csv|db|gz|html|json|jsonl|md|rosz?|xlsx|xml|zip)\b")
_SQL = re.compile(
    r"\b(SELECT|JOIN|FROM|WHERE|CREATE|INSERT|UPDATE|ALTER|DROP|PRAGMA|AND|ORDER BY|NULL)\b|[=>] \?"
)
# Their strings are patterns, or are for a programmer.
_UNSHOWN_CALLS = re.compile(r"re\.\w+|log\.\w+|.*\.r?partition|TypeError|RuntimeError|AssertionError")
_JINJA = re.compile(r"\{% block script %}\w+|\{\{.*?}}|\{%.*?%}|\{#.*?#}", re.DOTALL)


def code_words(messages):
    """Each message that has a backtick, or a dotted or underscored identifier."""
    return sorted({each for each in messages if _CODE_WORD.search(_TYPED.sub("", each))})


def python_messages(source):
    """Every string of several words that could reach a page, with a gap for each value put into it."""
    return _messages(ast.parse(source))


def _messages(node):
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():
            return
        case ast.Call(func) if _UNSHOWN_CALLS.fullmatch(ast.unparse(func)):
            return
        case ast.keyword("description" | "hint") | ast.Dict([ast.Constant("hint")]):
            # These are the OpenAPI document's too, and a page rewords them.
            yield from (for_players(each) for part in ast.iter_child_nodes(node) for each in _messages(part))
            return
        case ast.Constant(str(text)):
            inner = []
        case ast.JoinedStr(parts):
            text = "".join(part.value if isinstance(part, ast.Constant) else "…" for part in parts)
            inner = [part for part in parts if not isinstance(part, ast.Constant)]
        case _:
            text, inner = "", ast.iter_child_nodes(node)
    if re.search(r"\w,? | \w", text) and not _SQL.search(text):
        yield text
    for child in inner:
        yield from _messages(child)


def script_messages(source):
    """A script's sentences and labels, which start with a capital or a value, as a selector does not."""
    for comment, *quoted in re.findall(
        r'(//.*|/\*[\s\S]*?\*/)|"((?:[^"\\\n]|\\.)*)"|`((?:[^`\\]|\\.)*)`', source
    ):
        text = re.sub(r"\$\{(?:[^{}]|\{[^{}]*\})*(\}|$)", "…", "".join(quoted))
        if not comment and re.match(r" ?[A-Z][a-z]*\b.* |… [a-z]+ ", text):
            yield text


def template_messages(source):
    """A template's own words, including those that only a rare state of a page shows."""
    return Shown(_JINJA.sub(" ", source)).messages


class Shown(HTMLParser):
    """A page's words, and those that it keeps for a dialog or a screen reader."""

    SPOKEN = (
        "title",
        "alt",
        "placeholder",
        "label",
        "aria-label",
        "data-action",
        "data-confirm",
        "data-done",
    )

    def __init__(self, html):
        super().__init__()
        self.messages = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.messages += [value for name, value in attrs if name in self.SPOKEN and value]

    def handle_data(self, data):
        if self.cdata_elem != "style":
            self.messages.append(data.strip())
