import re
import tomllib
from pathlib import Path

import pytest

from app.services import branches, campaigns
from app.services.branch_reader import BranchReader
from app.services.tokens import OWNER

ROOT = Path(__file__).parents[2]
WAY_ROUND = re.compile(
    r"\.(states|states_of|_states|history|_history)\b"
    r"|\b(FROM|JOIN) (events|snapshots|tags)\b"
    r"|(\[|table\()[\"'](events|snapshots|tags)[\"'](\]\.|\))"
)


def modules_behind_the_reader():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    [allowed] = (each["allowed_importers"] for each in contracts if "branch reader" in each["name"])
    return tuple(f"{name}." for name in allowed)


def test_nothing_reaches_the_log_or_the_states_by_an_attribute_or_a_query():
    behind, found = modules_behind_the_reader(), []
    for path in [*ROOT.glob("app/**/*.py"), *ROOT.glob("app/**/*.html")]:
        name = ".".join(path.relative_to(ROOT).parts)
        if not name.startswith(behind):
            found += [(name, match[0]) for match in WAY_ROUND.finditer(path.read_text("utf-8"))]
    assert found == []


@pytest.fixture
def reader(club, tracker):
    """Seq 1 is the start, 2 to 4 are notes, and 5 rewinds to 2: 6 drops "two" and 7 is "three" again."""
    ids = [club.act("note", text=text)["action"] for text in ("one", "two", "three")]
    club.correct({"op": "drop", "action": ids[1]})
    return BranchReader(tracker, branches.find(tracker, campaigns.find(tracker, OWNER, "aerni")), OWNER)


@pytest.mark.parametrize(
    ("bounds", "seqs"),
    [
        ({}, [1, 2, 5, 6, 7]),
        ({"until": 4}, [1, 2]),
        ({"until": 0}, []),
        ({"after": 1, "until": 6}, [2, 5, 6]),
        ({"after": 5, "until": 99}, [6, 7]),
    ],
)
def test_only_what_stands_is_read_between_two_seqs(reader, bounds, seqs):
    assert [each.seq for each in reader.events(**bounds)] == seqs
    assert [each.seq for each in reader.events(**bounds, backwards=True)] == seqs[::-1]
    assert [seq for run in reader.seqs(**bounds) for seq in run] == seqs


def test_a_reader_of_the_past_knows_nothing_of_a_later_correction(reader):
    then = reader.as_of(4)
    assert [each.seq for each in then.events()] == [1, 2, 3, 4]
    assert [each.seq for each in then.log(0, standing=True)] == [1, 2, 3, 4]
