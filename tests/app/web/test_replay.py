"""The replay's links, its timeline, and what-ifs on the same lines."""

import json
import re
from html import unescape

import pytest

from app.services import branches
from app.services.branch_reader import BranchReader
from app.services.tokens import OWNER
from app.web.passages import is_story
from app.web.replay_links import follow_link
from app.web.timeline import drawing
from projections.story import tell
from tests.support.long_campaign import long_campaign
from tests.support.pages import html_of, links_of, members_browser, text_of
from tests.support.random_past import CAMPAIGNS, play_random, random_change

HOME = "/c/aerni/main"
CORRECTED = "A correction has since"


def told(gm, path):
    return unescape(re.search(r'class="told">(.*?)<', html_of(gm, path))[1])


def next_link(gm, path):
    return unescape(re.search(r'id="go-next"[^>]*href="([^"]*)"', html_of(gm, path))[1])


def chapters(gm, path):
    found = re.findall(r'data-column="([^"]*)"', html_of(gm, path))
    return [json.loads(unescape(each)) for each in found]


def titles(gm, path):
    return [each["title"] for each in chapters(gm, path)]


def lines(gm, path):
    """By survivor, in the order drawn: the stretches of their line, and its marks."""
    rows = html_of(gm, path).partition('class="key"')[0].split('data-survivor="')[1:]
    return {
        row.partition('"')[0]: (
            re.findall(r'<line class="is-(\w+)', row),
            re.findall(r'"mark is-(?!decayed)(\w+)', row),
        )
        for row in rows
    }


def forked(gm, path):
    return re.findall(r'differs" data-survivor="([^"]*)', html_of(gm, path))


def note(text):
    return {"type": "note", "text": text}


@pytest.fixture
def night(club, docks):
    """Vex is bitten in turn 2, and turns at the second hour. A day later she is necrotic."""
    club.act("turn.next", battle="docks")
    club.act("survivor.bite", survivor="vex")
    club.act("battle.end", battle="docks")
    return club.act("clock.advance", days=3, dice={"infection:vex": [3, 1], "decay:vex": [1]})


def test_a_link_to_an_unchanged_moment_outlives_any_number_of_corrections(gm, club):
    first, second, _ = (club.act("note", text=text) for text in ("Rain.", "Wind.", "Fog."))
    for text in ("Snow.", "Hail."):
        club.correct({"op": "replace", "action": first["action"], "with": note(text)})
        link = f"{HOME}/replay?at={second['head']}"
        assert told(gm, link) == "Note: Wind."
        assert text in text_of(gm, link) and CORRECTED not in text_of(gm, link)
        assert told(gm, next_link(gm, link)) == "Note: Fog."


def test_a_link_to_a_changed_moment_shows_it_as_it_stands_and_says_how_it_read(gm, club):
    rain = club.act("note", text="It rains.")
    club.correct({"op": "replace", "action": rain["action"], "with": note("It snows.")})
    link = f"{HOME}/replay?at={rain['head']}"
    assert told(gm, link) == "Note: It snows."
    assert f"{CORRECTED} replaced this moment. It read: “Note: It rains.”" in text_of(gm, link)


def test_a_link_to_a_dropped_moment_leads_to_where_it_stood(gm, club):
    _, wind, _ = (club.act("note", text=text) for text in ("Rain.", "Wind.", "Fog."))
    club.correct({"op": "drop", "action": wind["action"]})
    link = f"{HOME}/replay?at={wind['head']}"
    assert (told(gm, link), told(gm, next_link(gm, link))) == ("Note: Rain.", "Note: Fog.")
    assert "taken this moment out" in text_of(gm, link)


def test_a_link_follows_its_event_when_that_moves_within_the_action(gm, club, night):
    turning = next(each for each in night["events"] if each["type"] == "survivor.turned")
    club.correct({"op": "dice", "action": night["action"], "dice": {"infection:vex": [3, 3, 3, 1]}})
    assert told(gm, f"{HOME}/replay?at={turning['seq']}") == "Vex has turned."


def test_a_link_outlives_its_battle(gm, club):
    game = club.act("battle.report", battle="raid")
    club.correct({"op": "drop", "action": game["action"]})
    assert "The whole campaign" in text_of(gm, f"{HOME}/replay?battle=raid&at={game['head']}")


def test_a_moment_leads_to_change_for_those_who_may(app, gm, club):
    rain = club.act("note", text="Rain.")
    link, change = f"{HOME}/replay?at={rain['head']}", f"{HOME}/log/{rain['action']}"
    assert change in links_of(gm, link)
    assert change not in links_of(members_browser(app, club, "viewer"), link)


def test_chapters_are_battles_and_nights_or_a_battles_turns(gm, club, night):
    for name in ("Raid", "Siege"):
        last = club.act("battle.report", name=name)
    club.correct(
        {"op": "replace", "action": last["action"], "with": {"type": "battle.report", "name": "Rout"}}
    )
    assert titles(gm, f"{HOME}/replay/lives") == ["The beginning", "Docks", "Days 1 to 4", "Raid", "Rout"]
    assert titles(gm, f"{HOME}/replay/lives?battle=docks") == ["Turn 1", "Turn 2"]


def test_a_life_runs_from_joining_through_a_bite_to_zombie_and_decay(gm, club, night):
    club.act("survivor.kill", survivor="orla")
    assert lines(gm, f"{HOME}/replay/lives") == {
        "vex": (["alive", "infected", "fresh", "necrotic"], ["joined", "bitten", "turned"]),
        "orla": (["alive"], ["joined", "dead"]),
    }
    assert lines(gm, f"{HOME}/replay/lives?battle=docks")["vex"] == (["alive", "infected"], ["bitten"])


@pytest.mark.parametrize("path", ["compare", "replay/lives"])
def test_a_what_if_forks_only_the_lines_that_it_changes(gm, club, night, path):
    club.fork("lucky", changes=[{"op": "dice", "action": night["action"], "dice": {"infection:vex": [3, 6]}}])
    club.act("battle.report", name="Only on main")
    page = f"/c/aerni/lucky/{path}"
    assert forked(gm, page) == ["vex"]
    assert {"turned", "recovered"} <= set(lines(gm, page)["vex"][1])


def test_a_game_that_is_put_in_forks_no_life_that_it_leaves_alone(gm, club, night):
    game = {"type": "battle.report", "survivors": ["orla"]}
    club.fork("more", changes=[{"op": "insert", "time": 600, "with": game}])
    assert forked(gm, "/c/aerni/more/replay/lives") == []
    assert lines(gm, "/c/aerni/more/compare") == {}


def test_the_tree_and_compare_agree_on_when_the_stories_part(gm, club, night):
    club.fork("lucky", changes=[{"op": "dice", "action": night["action"], "dice": {"infection:vex": [3, 6]}}])
    club.fork("twin")
    assert "The stories part on day 1, 02:00" in text_of(gm, "/c/aerni/lucky/compare")
    tree = text_of(gm, f"{HOME}/branches")
    assert "lucky Parts on day 1, 02:00" in tree and "twin The same story as main" in tree


def test_a_long_campaign_is_drawn_in_parts_that_join_up(gm, club, monkeypatch):
    monkeypatch.setattr(drawing, "MAX_CHAPTERS", 4)
    long_campaign(club, games=5)
    steps, at = set(), "1"
    while at:
        page = f"{HOME}/replay/lives?at={at}"
        part = chapters(gm, page)
        assert len(part) == 4
        steps.update(step for each in part for step in range(each["first"], each["last"] + 1))
        # With no correction, a step is a seq.
        now = club.state(at=part[-1]["last"])["survivors"]
        then = club.state(at=max(1, part[0]["first"] - 1))["survivors"]
        living = {id for id in now if id not in then or then[id]["status"] in ("alive", "infected")}
        assert living <= set(lines(gm, page))
        assert not [id for id in lines(gm, page) if id in then and then[id]["status"] == "dead"]
        at = re.search(r'data-later="(\d*)"', html_of(gm, page))[1]
    assert steps == set(range(1, club.head + 1))


def test_a_step_does_not_list_the_long_dead(gm, club):
    club.act("survivor.add", name="Pim")
    death = club.act("survivor.kill", survivor="pim")
    later = club.post("batches", {"actions": [note("Rain.")] * 6})
    assert "Pim 0 wounds" in text_of(gm, f"{HOME}/replay?at={death['head']}")
    assert "Pim" not in text_of(gm, f"{HOME}/replay?at={later['head']}")


@pytest.mark.parametrize(("mode", "seed"), CAMPAIGNS)
def test_after_any_change_lines_end_as_the_state_does_and_old_links_play_on(gm, club, tracker, mode, seed):
    rng = play_random(club, mode, seed)
    head = club.head
    change, _ = random_change(rng, club, mode)
    club.fork("before")
    club.send("POST", "corrections", {"changes": [change], "on_conflict": "skip"})
    reader = BranchReader(tracker, branches.reach(tracker, OWNER, "aerni", "main"), OWNER)
    state = reader.state
    stages = {group.was: group.stage for group in state.zombies.values()}
    for row in drawing.draw(reader, at=1).rows:
        survivor = state.survivors[row.id]
        living = "infected" if survivor.infection else "alive"
        lost = stages.get(row.id, "destroyed") if survivor.status == "turned" else survivor.status
        assert row.line.ending == (living if survivor.living else lost)
    for seq in range(1, head + 1):
        linked = follow_link(reader, seq)
        assert reader.seqs(after=linked.seq - 1, until=linked.seq)
        if not (linked.was or linked.gone) and is_story(reader.event(seq)):
            assert tell(reader.event(linked.seq).fact) == tell(reader.event(seq).fact)
    html_of(gm, "/c/aerni/before/compare")
    for battle in club.on("before").all("battles"):
        html_of(gm, f"/c/aerni/before/replay/lives?battle={battle['id']}")
