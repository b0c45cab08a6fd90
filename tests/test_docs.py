"""The manual is true and whole: its `api` examples run as written, and it leaves nothing out."""

import json
import re
import shlex
from pathlib import Path

import pytest

from rules.action import ACTIONS
from tests.frozen.surface import error_codes
from tests.support.club import Club

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
LONGEST_ROW = 200
CALL = re.compile(r"^(?:(\w+)=\$\()?api ((?:'[^']*'|[^'\n|])+)(?:\| jq -r \.(\w+)\))?\n((?:# .*\n)*)", re.M)


def holds(actual, shown):
    """An example shows only part of a reply: some of an object's keys, some of a list's items."""
    if isinstance(shown, dict):
        return isinstance(actual, dict) and all(
            key in actual and holds(actual[key], shown[key]) for key in shown
        )
    if isinstance(shown, list) and shown:
        items = iter(actual)
        return all(any(holds(item, each) for item in items) for each in shown)
    return actual == shown


@pytest.mark.parametrize(
    "page", ["README.md", "docs/api.md", "docs/changing-the-past.md", "docs/proposals.md", "docs/secrets.md"]
)
def test_the_examples_give_the_replies_that_they_show(app, page):
    text, club, checked = (ROOT / page).read_text(encoding="utf-8"), Club(app.test_client()), 0
    names = dict(re.findall(r"^(\w+)=(/\S+)$", text, re.M))
    calls = CALL.findall(text)
    assert len(calls) == len(re.findall(r"^(?:\w+=\$\()?api ", text, re.M))
    for name, arguments, field, comment in calls:
        path, *body = shlex.split(re.sub(r"\$(\w+)", lambda found: names[found[1]], arguments))
        response = club.send("POST" if body else "GET", path, data=body[0] if body else None)
        shown = json.loads(comment.replace("\n#", "\n").removeprefix("#")) if comment else {}
        assert response.status_code < 300 or "code" in shown, response.text
        assert holds(response.json, shown), response.text
        checked += bool(shown)
        if name:
            names[name] = response.json[field]
    assert checked >= 3


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_tables_rows_are_short_enough_to_read(page):
    rows = re.findall(r"^\|.*", page.read_text(encoding="utf-8"), re.M)
    shown = [re.sub(r"\]\([^)]*\)", "]", row) for row in rows]
    assert [row for row in shown if len(row) > LONGEST_ROW] == []


def test_every_action_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in ACTIONS if f"`{name}`" not in manual] == []


def test_every_rule_is_in_the_manual_and_has_a_test():
    families = {
        "C": 8,
        "Z": 14,
        "I": 7,
        "A": 10,
        "W": 16,
        "F": 3,
        "V": 4,
        "M": 3,
        "L": 10,
        "N": 10,
        "H": 9,
        "K": 11,
    }
    ids = {f"{letter}{number}" for letter, count in families.items() for number in range(1, count + 1)}
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    tests = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("tests/**/test_*.py"))
    marked = set(re.findall(r"[A-Z]\d+", " ".join(re.findall(r"\brule\(([^)]*)\)", tests))))
    assert ids - set(re.findall(r"^(?:\| |#+ )([A-Z]\d+)\b", manual, re.M)) == set()
    assert marked == ids


def test_every_error_code_is_in_the_api_guide():
    codes = error_codes()
    table = (ROOT / "docs/api.md").read_text(encoding="utf-8").partition("## Errors")[2]
    # The sign-in page and the commands give these, and the API never does.
    assert {code for code in codes if f"`{code}`" not in table} <= {
        "bad_code",
        "database_foreign",
        "restore_refused",
    }
    assert {"would_skip", "disk_full", "wrong_mode"} <= codes
