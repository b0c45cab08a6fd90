"""The tree of branches, and two stories side by side."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby, islice

from flask import Response

from app.problems import invalid
from app.services import branches
from app.services.branch_reader import BranchReader
from app.services.diff_story import Parting, diff_story, first_to_differ, parting
from app.web.city.sites import differing_sites
from app.web.page import BRANCH, Nav, Visit, page
from app.web.secrets import told
from app.web.timeline.drawing import draw
from events.log.branches import MAIN, Branch
from events.records import Entry
from rules.past.consequences import change_in

ACTIONS_A_PAGE = 200
BRANCHES_A_PAGE = 50
# Deeper forks would leave no room on a phone.
MAX_DEPTH = 4


@dataclass(frozen=True)
class BranchNode:
    """`above` has the keys of those that it is drawn under. It is `apart` if the last is not its origin."""

    branch: Branch
    origin: str
    parted: Parting | None
    above: tuple[int, ...]
    apart: bool
    forks: list["BranchNode"]


@dataclass(frozen=True)
class Row:
    """One action on each branch. Where it does not happen, its text is empty."""

    clock: int
    here: str
    there: str


@page(BRANCH + "/branches", nav=Nav("What-ifs", "branch", 130, "The past", "Every way it might have gone."))
def tree(visit: Visit) -> Response:
    """Oldest first. `after` is the key at which the page before ended."""
    tracker, caller, main = visit.tracker, visit.caller, visit.branch_named(MAIN)
    later = branches.visible(tracker, visit.campaign, caller, max(visit.number("after") or 0, main.key))
    shown = list(islice(later, BRANCHES_A_PAGE))
    nodes = {main.key: BranchNode(main, MAIN, None, (), False, [])}
    for branch in shown:
        origin = branches.forked_from(tracker, branch, caller)
        # An adopted story agrees with its origin for years, which is long to read and says nothing.
        parted = None if branch.adopted else parting(visit.reader_of(branch), visit.reader_of(origin))
        near = nodes.get(origin.key, nodes[main.key])
        above = (*near.above, near.branch.key)[:MAX_DEPTH]
        nodes[branch.key] = BranchNode(branch, origin.id, parted, above, above[-1] != origin.key, [])
        nodes[above[-1]].forks.append(nodes[branch.key])
    return visit.render(
        "branches.html", main_branch=nodes[main.key], after=next(later, None) and shown[-1].key
    )


@page(BRANCH + "/compare")
def compare(visit: Visit) -> Response:
    """This branch beside the one named by `with`, or else its parent. `here` and `there` page the stories.

    A page begins at a difference, so years that go the same way need no turning.
    """
    tracker, here = visit.tracker, visit.reader
    origin = branches.forked_from(tracker, visit.branch, visit.caller)
    other = visit.request.args.get("with") or origin.id
    there = visit.reader_of(visit.branch_named(other))
    story, shared = diff_story(here, there), here.last_shared(there)
    after = [
        _start(here, visit.number("here") or shared, "here"),
        _start(there, visit.number("there") or shared, "there"),
    ]
    is_first = after == [shared, shared]
    first = story.first if is_first else first_to_differ(here, there, after)
    sides = [
        list(islice(reader.actions(entry.first_seq - 1), ACTIONS_A_PAGE)) if entry else []
        for reader, entry in zip((here, there), first or (None, None), strict=True)
    ]
    rows, later = _aligned(*sides)
    # A side that has run out stays at its head.
    later = later and {"here": here.seq, "there": there.seq} | later
    return visit.render(
        "compare.html",
        other=other,
        origin=origin.id,
        story=story,
        is_first=is_first,
        drawing=draw(here, there),
        places=differing_sites(here.state, there.state),
        there=there.state,
        runs=[(same, list(run)) for same, run in groupby(rows, lambda row: row.here == row.there)],
        later=later,
        adoptable=there.branch.key == visit.branch.parent
        and visit.caller.runs(origin)
        and not visit.branch.adopted,
    )


def _start(reader: BranchReader, after: int, name: str) -> int:
    if after > reader.seq or not reader.ends_action(after):
        raise invalid(name, "That page of the comparison does not exist.")
    return after


def _texts(one: Entry | None, other: Entry | None) -> list[str]:
    """Two long accounts leave out what they share, unless that would unmark a secret."""
    texts: list[str] = [told(each.facts) if each else "" for each in (one, other)]
    if not (one and other) or any(fact.secret for fact in (*one.facts, *other.facts)):
        return texts
    change = change_in(one.id, one.facts, other.facts)
    return [change.brief_before or texts[0], change.brief_after or texts[1]] if change else texts


def _aligned(here: list[Entry], there: list[Entry]) -> tuple[list[Row], dict[str, int] | None]:
    """Pair the actions up, and give where the next page starts.

    An action keeps its id on every branch. Those played apart pair up by their kind and their minute.
    """
    shared = {entry.id for entry in here} & {entry.id for entry in there}

    def key(entry: Entry) -> object:
        kind = entry.record and entry.record.request["type"]
        return entry.id if entry.id in shared else (kind, entry.facts[0].clock)

    ids = [list(map(key, side)) for side in (here, there)]
    blocks = SequenceMatcher(None, ids[0], ids[1], autojunk=False).get_opcodes()
    full = ACTIONS_A_PAGE in (len(here), len(there))
    if full and len(blocks) > 1 and blocks[-1][0] != "equal":
        # Their partners may be on the next page.
        blocks.pop()
    rows = []
    for tag, a, a_end, b, b_end in blocks:
        ours, theirs = here[a:a_end], there[b:b_end]
        pairs: list[tuple[Entry | None, Entry | None]] = [
            *((e, None) for e in ours),
            *((None, e) for e in theirs),
        ]
        for one, other in zip(ours, theirs, strict=True) if tag == "equal" else pairs:
            if any(texts := _texts(one, other)):
                rows.append(Row(next(each.facts[0].clock for each in (one, other) if each), *texts))
    if not full:
        return rows, None
    ends = zip(("here", "there"), (here, there), (blocks[-1][2], blocks[-1][4]), strict=True)
    return rows, {
        name: side[end - 1].last_seq if end else side[0].first_seq - 1 for name, side, end in ends if side
    }
