"""The calendar is written by icalendar, and read back here by vobject."""

from contextlib import closing
from datetime import UTC, datetime

import pytest
import vobject

from app.context import Context, context_of
from app.services.tracker import Tracker
from tests.support.club import Club
from tests.support.past import drop, replace, take_back

FIRST, LATER = datetime(2026, 3, 5, 18, tzinfo=UTC), datetime(2026, 3, 12, 18, tzinfo=UTC)


def entries(club, link):
    reply = club.client.get(link["feeds"]["calendar"])
    assert (reply.status_code, reply.mimetype) == (200, "text/calendar")
    return vobject.readOne(reply.text, validate=True).contents.get("vevent", [])


def test_a_game_moves_and_its_sequence_rises_however_it_is_moved(club, link):
    seen = entries(club, link)
    moved = club.act("battle.plan", battle="crane", scheduled_for=LATER.isoformat())["action"]
    seen += entries(club, link)
    club.correct(drop(moved))
    seen += entries(club, link)
    club.correct(take_back(club))
    seen += entries(club, link)
    club.correct(replace(moved, "battle.plan", battle="crane", scheduled_for="2026-03-05T13:00:00-05:00"))
    seen += entries(club, link)
    club.act("location.update", location="docks", name="The Quay")
    seen += entries(club, link)

    assert [each.dtstart.value for each in seen] == [FIRST, LATER, FIRST, LATER, FIRST, FIRST]
    assert [each.location.value for each in seen[-2:]] == ["The Docks", "The Quay"]
    assert len({each.uid.value for each in seen}) == 1
    sequences = [int(each.sequence.value) for each in seen]
    assert sequences == sorted(set(sequences))


def test_other_play_leaves_the_calendar_as_it_was(club, link):
    tag = club.client.get(link["feeds"]["calendar"]).headers["ETag"]
    club.act("clock.advance", hours=3)
    assert club.client.get(link["feeds"]["calendar"], headers={"If-None-Match": tag}).status_code == 304


def test_a_cancelled_game_goes_and_comes_back_if_that_is_undone(club, link):
    club.act("battle.plan", name="Some day")
    [was] = entries(club, link)
    cancelled = club.act("battle.cancel", battle="crane")["action"]
    assert entries(club, link) == []
    club.correct(drop(cancelled))
    [now] = entries(club, link)
    assert now.uid.value == was.uid.value
    assert int(now.sequence.value) > int(was.sequence.value)


def test_a_game_stays_while_it_is_played_and_then_tells_its_result(club, link):
    club.act("battle.start", battle="crane", survivors=["vex"])
    [during] = entries(club, link)
    club.act("battle.end", battle="crane", result="The cab held", winners=["Dockers"])
    [after] = entries(club, link)
    assert (during.summary.value, after.summary.value) == ("Crane", "Crane (played)")
    assert (after.uid.value, after.dtstart.value) == (during.uid.value, FIRST)
    assert after.description.value == "The cab held\n\nWon by Dockers."


def test_a_briefing_is_given_without_its_marks(club, link):
    briefing = "## Up\nBe **quick**, <b>.\n\n1. [Map](https://club.test/m)\n2. <https://club.test>\n\n* Dice"
    club.act("battle.plan", battle="crane", briefing=briefing, name="Crane")
    [entry] = entries(club, link)
    assert entry.description.value.startswith(
        "Up\n\nBe quick, <b>.\n\n1. Map (https://club.test/m)\n2. https://club.test\n\n- Dice"
    )


def test_text_stays_text_in_lines_of_75_bytes(club, link):
    name = "Up; down, and C:\\new"
    briefing = " ".join(["Żółć 🧟"] * 30) + "\nEND:VEVENT\r\nBEGIN:VEVENT\rSUMMARY:Forged"
    club.act("battle.plan", battle="crane", name=name, briefing=briefing, objectives=[{"text": "Hold on"}])
    club.send("PATCH", club.c, {"name": "Rats; mice, men"})
    [entry] = entries(club, link)
    assert entry.summary.value == name
    assert entry.description.value.splitlines() == [*briefing.splitlines(), "", "- Hold on"]
    lines = club.client.get(link["feeds"]["calendar"]).data.split(b"\r\n")
    assert max(map(len, lines)) <= 75
    assert all(len(line.decode().splitlines()) == 1 for line in lines[:-1])
    assert rb"X-WR-CALNAME:Rats\; mice\, men" in lines


@pytest.mark.parametrize("moment", ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:00-12:00"])
def test_no_date_that_a_plan_takes_stops_the_calendar(club, link, moment):
    club.send("POST", "actions", {"type": "battle.plan", "name": "Slip", "scheduled_for": moment})
    assert entries(club, link)[0].summary.value == "Crane"


def test_a_uid_survives_an_archive_and_differs_between_campaigns(app, club, link, tmp_path):
    def uid(gm):
        return entries(gm, gm.post(f"{gm.c}/links", {"kind": "club"}))[0].uid.value

    first, archive = uid(club), club.send("GET", f"{club.c}/archive").data
    club.post("/archives", data=archive, query={"id": "copy"})
    other = club.new_campaign("other")
    other.act("battle.plan", name="Crane", scheduled_for=FIRST.isoformat())
    assert len({first, uid(other), uid(Club(club.client, campaign="copy"))}) == 3
    with closing(Tracker(tmp_path / "new-laptop.db")) as tracker:
        app.extensions["infestation"] = Context(context_of(app).settings, tracker)
        club.post("/archives", data=archive, query={"id": "aerni"})
        assert uid(club) == first
