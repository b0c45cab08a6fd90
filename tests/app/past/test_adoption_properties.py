"""What must hold of any adoption, whatever has been corrected and played on either side."""

import re

import pytest

from app.services import branches
from events.base import EVENT_TYPES
from events.log.branches import campaigns
from tests.support.club import seeded_chance
from tests.support.game import Game
from tests.support.past import drop, preview_adoption
from tests.support.random_past import CAMPAIGNS, play_random, random_change
from tests.support.random_play import next_request


@pytest.fixture
def club(club):
    return club.new_campaign("random")


def story(club):
    return {action["id"]: action["text"] for action in club.all("actions", limit=1000)}


def told_events(club):
    events = club.all("events", standing="true", limit=1000)
    return [event for event in events if not EVENT_TYPES[event["type"]].BOOKKEEPING]


def spelt_out(text):
    """What a paragraph has in common with its events told one by one: each day, and no row as a reason."""

    def days(run):
        return " ".join(f"Day {day} begins: {run[3]}" for day in range(int(run[1]), int(run[2]) + 1))

    return re.sub(r" \([^()]*: [^()]*\)", "", re.sub(r"Each day from (\d+) to (\d+): (.*?\.)", days, text))


def by_action(events, field, cut):
    """A field of each action's events. The halves that are `cut` count with the rest of their advance."""
    advances = {event["action"] for event in events if event["type"] == "clock.advanced"}
    # What an advance was cut for may itself be an advance.
    advances -= {half[:-1] for half in cut}
    found, waiting = {}, []
    for event in events:
        if event["action"] in cut:
            waiting += [] if event["type"] == "clock.advanced" else [event[field]]
        elif event["action"] in advances:
            found.setdefault(event["action"], []).extend([*waiting, event[field]])
            waiting = []
        else:
            found.setdefault(event["action"], []).append(event[field])
    return found


def play_on(rng, tracker, club, mode, count):
    game = Game(seeded_chance(rng.random()))
    [campaign] = campaigns(tracker.db, "id = ?", club.campaign)
    game.campaign = tracker.states.at(tracker.history(branches.find(tracker, campaign, club.branch))).draft()
    club.post("batches", {"actions": [next_request(rng, game, mode) for _ in range(count)]})


def go_separate_ways(rng, tracker, club, mode):
    for _ in range(2):
        club.correct(random_change(rng, club, mode)[0], on_conflict="skip")
    play_on(rng, tracker, club, mode, 10)
    club.correct(drop(list(story(club))[-1]))


@pytest.mark.parametrize(("mode", "seed"), CAMPAIGNS)
def test_an_adoption_loses_nothing_silently_and_stores_what_it_showed(club, tracker, mode, seed):
    rng = play_random(club, mode, seed, length=40)
    for round in range(2):
        fork, base = club.fork(f"other-{round}"), story(club)
        for side in (fork, club):
            go_separate_ways(rng, tracker, side, mode)
        tried = fork.send("POST", "adopt", {}, query={"preview": "true"})
        if tried.status_code == 409:
            assert tried.json["code"] == "parent_corrected"
            assert {each["action"] for each in tried.json["actions"]} <= named_in(club) & named_in(fork)
            continue
        preview, accepted = preview_adoption(fork, on_conflict="skip")
        if late := rng.choice([None, club, fork]):
            play_on(rng, tracker, late, mode, 1)
        ours, theirs = story(club), story(fork)
        taken_back, happened = dropped_on(club), told_events(club)

        response = fork.send("POST", "adopt", accepted)

        if response.status_code == 409:
            assert late and (response.json["code"], story(club)) == ("preview_stale", ours)
            preview, accepted = preview_adoption(fork, on_conflict="skip")
            fork.post("adopt", accepted)
        else:
            assert response.status_code == 201
        merged = story(club)
        skipped, dropped = ({each["action"] for each in preview[part]} for part in ("skipped", "dropped"))
        shown = {
            each["action"]: each["after"]
            for each in preview["changed"] + preview["added"] + preview["restored"]
        }
        cut = {id for id in merged.keys() ^ ours.keys() if id[:-1] in merged | ours | theirs}
        untouched, events = ours.keys() - skipped - dropped - shown.keys() - cut, told_events(club)
        assert merged.keys() - cut == untouched | shown.keys()
        told = by_action(events, "text", cut)
        for id, text in shown.items():
            assert spelt_out(" ".join(told.get(id, ()))) == spelt_out(text)
        # A rename changes an action's words, but not what happens in it.
        then, now = (by_action(each, "type", cut) for each in (happened, events))
        assert all(now.get(id) == then.get(id) for id in untouched)
        if not late:
            assert club.state() | {"seq": 0} == preview["state"] | {"seq": 0}
        assert theirs.keys() - base.keys() <= merged.keys() | skipped | taken_back
        assert dropped == dropped_on(fork) & ours.keys()
        assert not taken_back & base.keys() & merged.keys()


def named_in(club):
    """The actions that corrections have named, and the advances that an insert at a minute may have cut."""
    rewinds = club.all("events", type="timeline.rewound")
    changes = [change for event in rewinds for change in event["data"].get("changes", ())]
    minutes = [change["time"] for change in changes if change.get("time") is not None]
    advances = [
        each for each in club.all("events", type="clock.advanced") if each["type"] == "clock.advanced"
    ]
    cut = {each["action"] for each in advances if any(minute < each["clock"] for minute in minutes)}
    return cut | {change.get("action") for change in changes}


def dropped_on(club):
    actions = club.all("actions", set_aside="true", limit=1000)
    return {action["id"] for action in actions if action["status"] == "dropped"}
