import pytest

from app.services import finding
from tests.support.past import drop, replace
from tests.support.random_play import random_requests


@pytest.fixture
def night(club):
    club.act("survivor.add", id="vex", name="Vex O'Neil", player="Ann", party="Rats")
    club.act("survivor.add", id="zoe", name="Zoë", player="Bo Li", party="Rats")
    club.act("survivor.add", id="orla", name="Orla", player="ann", party="Owls")
    club.act("battle.start", battle="docks", survivors=["vex", "zoe"])
    club.act("survivor.bite", survivor="vex")
    club.act("battle.end", battle="docks")
    club.as_("gm", "Cas Day").act("note", text='It is 100% "dark" (again).')
    club.act("clock.advance", hours=3, dice={"infection:vex": [3, 1], "decay:vex": [6]})
    return club


def types(club, **query):
    return [each["request"]["type"] for each in club.all("actions", **query)]


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ({"name": "NEI"}, ["vex"]),
        ({"name": "o\N{RIGHT SINGLE QUOTATION MARK}n"}, ["vex"]),
        ({"name": "zoe"}, ["zoe"]),
        ({"name": "%"}, []),
        ({"player": " bo  LI"}, ["zoe"]),
        ({"player": "Bo"}, []),
        ({"party": "rats"}, ["vex", "zoe"]),
        ({"party": "rats", "status": "alive"}, ["zoe"]),
        ({"status": "turned"}, ["vex"]),
        ({"status": "infected", "time": 90}, ["vex"]),
    ],
)
def test_survivors_are_found(night, query, ids):
    assert [each["id"] for each in night.all("survivors", limit=1, **query)] == ids


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "TURNED vex"}, ["clock.advance"]),
        ({"q": "turned orla"}, []),
        ({"q": '100% "dark" ('}, ["note"]),
        ({"q": ".*"}, []),
        ({"q": "dark OR turned' --"}, []),
        ({"type": "note,battle.end"}, ["battle.end", "note"]),
        ({"subject": "orla"}, ["survivor.add"]),
        ({"battle": "docks"}, ["battle.start", "survivor.bite", "battle.end"]),
        ({"battle": "docks", "subject": "vex", "q": "bitten"}, ["survivor.bite"]),
        ({"actor": "cas day"}, ["note"]),
    ],
)
def test_actions_are_found_in_either_order(night, query, found):
    assert types(night, limit=1, **query) == found
    assert types(night, limit=1, order="desc", **query) == found[::-1]


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        ("actions", "type", "nap"),
        ("actions", "q", "x" * 201),
        ("events", "order", "up"),
        ("survivors", "status", "ill"),
    ],
)
def test_a_bad_filter_is_named(club, path, field, value):
    assert list(club.get(path, expect=422, **{field: value})["errors"]) == [field]


def test_what_was_undone_is_found_only_when_asked_for(club):
    club.correct(drop(club.act("note", text="Rain.")["action"]))
    assert (types(club, q="rain"), types(club, q="rain", set_aside="true")) == ([], ["note"])


def test_a_long_search_stops_and_says_where_to_go_on(club, monkeypatch):
    monkeypatch.setattr(finding, "MAX_SEARCHED", 5)
    club.post("batches", {"actions": [{"type": "note", "text": f"#{n}#"} for n in range(20)]})
    for order in ("asc", "desc"):
        first = club.get("actions", q="#10#", order=order)
        assert first["items"] == [] and first["next"]
        assert [each["text"] for each in club.all("actions", q="#10#", order=order)] == ["Note: #10#"]


@pytest.mark.parametrize(
    ("path", "query"), [("actions", {}), ("events", {}), ("events", {"standing": "true"})]
)
def test_a_correction_between_pages_shifts_nothing(club, path, query):
    notes = club.post("batches", {"actions": [{"type": "note", "text": f"#{n}#"} for n in range(8)]})
    whole, first = club.all(path, **query), club.get(path, order="desc", limit=3, **query)
    club.correct(replace(notes["actions"][1], "note", text="Other."))
    rest = club.all(path, order="desc", limit=3, after=first["next"], **query)
    assert first["items"] + rest == whole[::-1]


def test_every_filter_agrees_with_the_whole_log_of_a_corrected_campaign(club):
    played = club.post("batches", {"actions": random_requests(5, 150)})["actions"]
    for index in (145, 140, 60):
        club.correct(drop(played[index]), on_conflict="skip")
    club = club.fork("copy")
    actions, events = club.all("actions"), club.all("events", standing="true")
    assert club.all("actions", order="desc", limit=7) == actions[::-1]
    for subject in list(club.state()["survivors"])[:3]:
        theirs = {each["action"] for each in events if subject in each["subjects"]}
        wanted = [each for each in actions if each["id"] in theirs]
        assert wanted and club.all("actions", subject=subject, limit=7) == wanted
        assert club.all("actions", subject=subject, order="desc", limit=7) == wanted[::-1]
    for query in ({}, {"subject": subject}, {"type": "survivor.added,battle.started"}):
        for standing in ("true", "false"):
            asked = query | {"standing": standing}
            assert club.all("events", order="desc", limit=9, **asked) == club.all("events", **asked)[::-1]
