"""A long redo holds little, and says how far it has got."""

from concurrent.futures import ThreadPoolExecutor

from app.services import traffic
from events.log import packed
from rules.past.redo import Redo
from tests.support.past import bite, drop, restore, status, wait


def test_a_story_comes_whole_out_of_its_packs(club, monkeypatch):
    monkeypatch.setattr(packed, "EVENTS_IN_A_PACK", 2)
    bitten = bite(club)
    wait(club, 1, 1, decay=1)
    for number in range(5):
        club.act("note", text=f"Night {number}")
    told = [each["text"] for each in club.all("actions")]
    club.correct(drop(bitten))
    assert status(club) == "alive"
    club.correct(restore(bitten))
    assert (status(club), [each["text"] for each in club.all("actions")]) == ("turned", told)


def test_only_whoever_asked_for_a_redo_is_told_how_far_it_has_got(club, monkeypatch):
    notes = [club.act("note", text=f"Night {number}")["action"] for number in range(4)]
    ann, take, seen = club.as_("player", "Ann"), Redo._finish, []

    def asked():
        return [each.get(f"{club.c}/progress")["percent"] for each in (club, ann)]

    def watched(*given):
        with ThreadPoolExecutor(1) as other:
            seen.append(other.submit(asked).result())
        take(*given)

    for name in ("BRIEF", "LONG"):
        monkeypatch.setattr(traffic, name, 0)
    monkeypatch.setattr(Redo, "_finish", watched)
    club.correct(drop(notes[0]))
    assert seen == [[0, None], [25, None], [50, None], [75, None]]
    assert asked() == [None, None]
