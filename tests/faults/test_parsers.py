"""The small parsers. Files have their own fuzzing, in tests/app/files."""

import json
import os
import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from app.api.reading import Reader, parse_json
from app.files.text import decoded
from app.problems import Problem
from app.settings import BadSetting, origin
from app.webhooks import discord_text, guard
from events.fields import SLUG, DiceExpression
from rules.dice import read_expression
from rules.fields import slug

fuzz = settings(max_examples=60 * int(os.environ.get("INFESTATION_SEEDS", "1")))
EXPRESSIONS = Reader(DiceExpression, "request")
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


@fuzz
@given(VALUES, st.integers(0, 200), st.binary(max_size=3))
def test_a_spliced_body_is_read_as_text_that_can_be_stored_or_is_refused(value, place, noise):
    body = json.dumps(value, ensure_ascii=False).encode()
    assert parse_json(body) == value
    try:
        read = parse_json(body[:place] + noise + body[place:])
    except Problem as problem:
        assert problem.status in (400, 422)
    else:
        assert json.dumps(read, ensure_ascii=False).encode()


@fuzz
@given(st.integers(1, 20), st.integers(2, 100), st.integers(-999, 999), st.sampled_from("dD"))
def test_a_dice_expression_reads_as_it_is_written(count, sides, bonus, letter):
    assert read_expression(EXPRESSIONS.read(f" {count}{letter}{sides} {bonus:+} ")) == (count, sides, bonus)


@fuzz
@given(st.text("0123456789dD+- \n\u0663", max_size=8))
def test_any_dice_expression_that_is_accepted_can_be_rolled(text):
    with suppress(Problem):
        count, sides, _ = read_expression(EXPRESSIONS.read(text))
        assert (count, sides) == (0, 0) or (1 <= count <= 20 and 2 <= sides <= 100)


@fuzz
@given(st.text(max_size=130))
def test_any_name_gives_a_valid_id_or_none(name):
    assert re.fullmatch(f"({SLUG})?", slug(name))


@fuzz
@given(st.text('0123456789.",*W/ -e\xb2', max_size=20))
def test_any_cursor_or_head_is_understood_or_refused(club, text):
    for path in ("actions", "survivors", "events", "infections", "battles"):
        assert club.send("GET", path, query={"after": text}).status_code in (200, 422)
    note, preview = {"type": "note", "text": "Rain."}, {"preview": "true"}
    assert club.send("POST", "actions", note, {"If-Match": text}, preview).status_code in (200, 412, 422)


URLS = st.builds(
    "".join,
    st.lists(
        st.sampled_from(
            ["a.example", "A", "[", "]", "::1", ":", "443", "99999", "/", "?", "#", "@", "%", ".", " "]
        )
        | st.text(max_size=1),
        max_size=6,
    ),
)


@fuzz
@given(st.sampled_from(["http://", "HTTPS://", ""]), URLS)
def test_any_webhook_url_gives_a_sound_request_line_or_is_refused(scheme, rest):
    with suppress(guard.Refused):
        target = guard.target_of(scheme + rest)
        assert re.fullmatch(r"/[!-~]*", target.path) and re.fullmatch(r"[!-~]+", target.host)
        assert 0 < target.port < 65536


@fuzz
@given(st.sampled_from(["http://", "HTTPS://", ""]), URLS)
def test_any_origin_that_is_accepted_is_spelt_as_a_browser_would(scheme, rest):
    with suppress(BadSetting):
        spelt = origin(scheme + rest)
        assert (origin(spelt), spelt.lower(), spelt.count("/")) == (spelt, spelt, 2)


@fuzz
@given(st.text("\\*_~`|<>[]#@-1. a\n🧟", max_size=12), st.sampled_from([1, 500]))
def test_any_sentence_reaches_discord_as_one_line_of_plain_text_that_fits(text, times):
    line = discord_text.cut(discord_text.as_text(text * times), 2000)
    assert len(line.encode("utf-16-le")) <= 2 * 2000
    assert not re.search(r"[\\*_~`|<>\[\]\n]|^[#-]", re.sub(r"\\.", "x", line))


@fuzz
@given(st.binary(max_size=20))
def test_any_bytes_are_text_that_can_be_stored_or_are_refused(data):
    with suppress(Problem):
        text, _ = decoded(b"Name\n" + data)
        assert b"\0" not in text.encode()
