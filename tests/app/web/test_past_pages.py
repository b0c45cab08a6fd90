"""The log, the replay and what-ifs, however long the past."""

import math
import re

from app.web.pages import what_if
from events.log.index import BLOCK
from tests.support.pages import html_of, links_of, text_of

HOME = "/c/aerni/main"


def test_paging_the_log_repeats_nothing_and_drops_nothing(gm, club):
    notes = club.post("batches", {"actions": [{"type": "note", "text": f"#{n}#"} for n in range(250)]})
    club.correct(
        {"op": "replace", "action": notes["actions"][120], "with": {"type": "note", "text": "#999#"}}
    )
    seen, page = [], f"{HOME}/log"
    while page:
        seen += map(int, re.findall(r"(?<!Was: )(?<!Now: )Note: #(\d+)#", text_of(gm, page)))
        page = next((link for link in links_of(gm, page) if "log?until=" in link), None)
    assert seen[::-1] == [*range(120), 999, *range(121, 250)]


def test_two_long_stories_stay_side_by_side_from_page_to_page(gm, club, monkeypatch):
    monkeypatch.setattr(what_if, "ACTIONS_A_PAGE", 5)
    notes = club.post("batches", {"actions": [{"type": "note", "text": f"#{n}#"} for n in range(24)]})
    extras = [
        {"op": "insert", "before": notes["actions"][at], "with": {"type": "note", "text": f"#{at}00#"}}
        for at in (1, 11)
    ]
    club.fork("other", changes=extras)
    pages, page = [], "/c/aerni/other/compare"
    while page:
        text = text_of(gm, page)
        pages.append(
            re.findall(r"On \w+: (?:Note: #(\d+)#|This does not)", text.partition("you are here")[2])
        )
        page = next((link for link in links_of(gm, page) if "there=" in link), None)
    assert pages == [
        ["", "100", *(str(n) for n in (1, 2, 3, 4) for _ in "ab")],
        ["", "1100", *(str(n) for n in (11, 12, 13, 14) for _ in "ab")],
        [],
    ]
    assert "The rest goes the same way." in text


def test_two_long_accounts_leave_out_what_they_share(gm, club):
    def recruits(*names):
        return {
            "type": "roster.import",
            "survivors": [{"id": name[0].lower(), "name": name} for name in names],
        }

    joined = club.post("actions", recruits("Ada", "Bo", "Cy", "Di", "Ed", "Flo"))["action"]
    other = recruits("Ada", "Bo", "Cy", "Dee", "Ed", "Flo")
    club.fork("other", changes=[{"op": "replace", "action": joined, "with": other}])
    stories = text_of(gm, "/c/aerni/other/compare").partition("you are here")[2]
    assert re.findall(r"\b(?:Bo|Cy|Di|Dee)\b|…", stories) == ["…", "Di", "…", "…", "Dee", "…"]


def test_an_adopted_what_if_says_so(gm, club):
    other = club.fork("other")
    other.act("note", text="Thaw.")
    assert "adopted" not in text_of(gm, "/c/aerni/other/compare")
    other.post("adopt", {})
    assert "This what-if has been adopted" in text_of(gm, "/c/aerni/other/compare")
    assert "Adopted by main" in text_of(gm, f"{HOME}/branches")


def test_the_forks_of_a_deleted_branch_stay_in_the_tree(gm, club):
    club.fork("parent").fork("child")
    club.on("parent").send("DELETE", "")
    text = text_of(gm, "/c/aerni/child/branches")
    assert "child You are here" in text and "parent" not in text


def test_a_page_reads_no_more_of_an_old_campaign_than_of_a_young_one(gm, club, tracker, docks, monkeypatch):
    club.act("battle.end", battle="docks")

    def age(hundreds):
        hour = [
            {"type": "clock.advance", "hours": 1},
            {"type": "survivor.update", "survivor": "vex", "notes": "Hm"},
        ]
        for _ in range(hundreds):
            club.post("batches", {"actions": hour * 50})

    def rows_read(path):
        read, rows = [], tracker.db.rows
        tracker.states.forget()
        with monkeypatch.context() as patch:
            patch.setattr(tracker.db, "rows", lambda *query: read.append(rows(*query)) or read[-1])
            html_of(gm, HOME + path)
        return sum(map(len, read))

    paths = [
        "",
        "/log",
        "/replay?step=400",
        "/survivors/vex",
        "/survivors/vex?until=300",
        "/party",
        "/battles",
    ]
    age(8)
    young = {path: rows_read(path) for path in paths}
    # A whole number of snapshots and of the index's blocks, so that as much lies past the last of each.
    age(math.lcm(100, BLOCK) // 100)
    old = {path: rows_read(path) for path in paths}
    # Home samples 24 states, each up to a snapshot's distance away, and finds each by bisection.
    assert old.pop("") < 24 * (100 + 20) + 200
    assert {path: read for path, read in old.items() if read > 1.2 * young[path]} == {}
