"""What people write in Markdown, on a page and in a Markdown chronicle."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from app.files.chronicle.markdown import rewritten
from app.markdown import markdown_html

LINK = '<a href="https://a.example/x" rel="nofollow noreferrer">'
trusting = MarkdownIt("commonmark", {"xhtmlOut": False}).enable("strikethrough")
trusting.validateLink = lambda url: True


def shown(text):
    return (
        str(markdown_html(text))
        .removeprefix('<div class="written">')
        .removesuffix("</div>")
        .replace("\n", "")
    )


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("one\r\ntwo", "<p>one<br>two</p>"),
        ("    indented", "<p>indented</p>"),
        ("## a\n##### b\n## c", "<h3>a</h3><h4>b</h4><h3>c</h3>"),
        ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>"),
        ("![a crane](https://a.example/x)", f"<p>{LINK}a crane</a></p>"),
        ("[![b](https://b.example)](https://a.example/x)", f"<p>{LINK}b</a></p>"),
        *(
            (f"[a]({url})", f"<p>[a]({url})</p>")
            for url in ("JavaScript:x", "data:image/png;x", "//a", "/join")
        ),
    ],
)
def test_how_it_is_shown(text, html):
    assert shown(text) == html


def test_a_chronicle_keeps_its_marks():
    text = "# T\n**a** *b* ~~c~~\n[d](https://a.example/x)\n\n> q\n\n3. e\n4. f\n\n- g\n\n---"
    expected = shown(text).replace(' rel="nofollow noreferrer"', "")
    assert trusting.render(rewritten(text, 2)).replace("\n", "") == expected


PIECES = [
    *"!\\`*[]\n >-",
    "```",
    "<img src=x>",
    "[a](https://a)",
    "![a](https://a)",
    "(javascript:x)",
    "[a]: x",
]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_nothing_loads_or_runs_even_in_a_trusting_reader(text):
    for html in (shown(text), trusting.render(rewritten(text, 2))):
        assert not re.search('<img|href="(?!https:)', html)
