"""The dead and the roaming do not make a page larger, and can still be reached."""

from app.web import dry_run
from app.web.page import BRANCH, PAGES

HOME = "/c/aerni/main"
FORMS = ("shoot", "fight", "battle.end", "survivor.set", "stash.put", "zombies.relocate", "battle.start")


def bury(club, numbers):
    for n in numbers:
        club.act("survivor.add", id=f"old-{n}", name=f"Old {n}", player="Ann", weapons=["shotgun"])
        club.act("survivor.kill", survivor=f"old-{n}")
        club.act("zombies.add", id=f"left-{n}", name=f"Left {n}", stage="putrid", count=2)


def test_no_page_grows_with_the_dead(gm, club, docks):
    paths = [each.path.replace(BRANCH, HOME) for each in PAGES if each.nav and each.path.startswith(BRANCH)]
    paths += [docks, f"{HOME}/find", *(f"{HOME}/act/{type}?battle=docks" for type in FORMS)]
    sizes = []
    for numbers in (range(100, 135), range(135, 240)):
        bury(club, numbers)
        replies = {path: gm.get(path) for path in paths}
        assert [path for path, reply in replies.items() if reply.status_code >= 400] == []
        sizes.append({path: len(reply.data) for path, reply in replies.items()})
    assert [path for path in paths if sizes[1][path] > 1.2 * sizes[0][path]] == []


def test_those_left_out_can_be_found_and_used(gm, club, docks):
    bury(club, range(100, 135))
    club.act("survivor.kill", survivor="vex")
    party = gm.get(f"{HOME}/party").text
    assert "Vex" in party and "Old 100" not in party and "All 36 who are gone" in party
    assert "Old 100" in gm.get(f"{HOME}/find?kind=gone&skip=30").text
    found = gm.get(f"{HOME}/find?kind=model&q=OLD+100").text
    assert "Old 100" in found and "Old 101" not in found and "shotgun" in found
    for path, naming, name in (
        (f"{HOME}/act/stash.put?", "survivor=old-100", "Old 100"),
        (f"{HOME}/stash?", "body=old-100", "Old 100"),
        (f"{HOME}/zombies?", "q=left+100", "Left 100"),
        (f"{docks}?", "group=left-100", "Left 100"),
    ):
        assert name not in gm.get(path).text and name in gm.get(path + naming).text, path


def test_a_name_typed_whole_is_found_before_newer_ones_that_hold_it(gm, club):
    bury(club, (1, 10, 11))
    found = gm.get(f"{HOME}/find?kind=zombies&q=left+1").text
    assert found.index("<b>Left 1<") < found.index("<b>Left 11<") < found.index("<b>Left 10<")


def test_the_rules_are_asked_no_more_often_as_groups_are_left_about(gm, club, docks, monkeypatch):
    asked, decide, counts = [], dry_run.decide, []
    monkeypatch.setattr(dry_run, "decide", lambda *args, **more: asked.append(1) or decide(*args, **more))
    for numbers in (range(100, 102), range(102, 120)):
        bury(club, numbers)
        asked.clear()
        assert gm.get(f"{HOME}/act?battle=docks").status_code == 200
        counts.append(len(asked))
    assert 0 < counts[1] <= counts[0]


def test_a_button_that_would_take_too_many_attempts_is_offered(gm, docks, monkeypatch):
    def is_offered():
        return "act/condition.remove" in gm.get(f"{HOME}/act?battle=docks").text.split("Not for this")[0]

    assert not is_offered()
    monkeypatch.setattr(dry_run, "MOST_ATTEMPTS", 2)
    assert is_offered()
