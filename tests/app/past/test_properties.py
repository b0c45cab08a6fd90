"""What must hold of any change to any campaign."""

import random

import pytest

from rules.past import redo
from tests.support.past import bite, dice, drop, insert, preview, restore, rolls_of, take_back, wait
from tests.support.random_past import CAMPAIGNS, play_on, play_random, random_change, told
from tests.support.random_play import random_requests

campaigns = pytest.mark.parametrize(("mode", "seed"), CAMPAIGNS)
SKIP = {"on_conflict": "skip"}
CONSEQUENCES = ("skipped", "changed", "dropped", "added", "restored", "absent", "forced", "new_dice")


@pytest.fixture
def club(club):
    return club.new_campaign("random")


@campaigns
def test_a_change_that_changes_nothing_gives_an_equal_state(club, mode, seed):
    rng = play_random(club, mode, seed)
    for _ in range(2):
        before, actions = (club.story(), told(club)), club.all("actions", limit=1000)
        first, other = actions[0], rng.choice(actions)
        reply = club.correct(
            {"op": "replace", "action": first["id"], "with": first["request"]},
            dice(other["id"], other["request"].get("dice", {})),
            missing_dice="ask",
        )
        assert (reply["changed"], reply["differences"]) == ([], [])
        assert (club.story(), told(club)) == before
        # And again, on a history that has itself been changed.
        club.correct(random_change(rng, club, mode)[0], **SKIP)


@campaigns
def test_a_change_and_its_reverse_give_the_original_story(club, mode, seed):
    rng = play_random(club, mode, seed)
    original = club.story(), told(club)
    for _ in range(6):
        change, reverse = random_change(rng, club, mode)
        reply = club.correct(change, **SKIP)
        club.correct(reverse(reply), missing_dice="ask")
        assert (club.story(), told(club)) == original, change


@campaigns
def test_what_a_redo_lets_stand_undecided_is_what_it_would_have_decided(club, monkeypatch, mode, seed):
    rng = play_random(club, mode, seed)
    note = insert(club.all("actions")[0]["id"], "note", text="Hm.")
    repeated, repeat = [], redo.Redo._repeat
    monkeypatch.setattr(redo.Redo, "_repeat", lambda *given: repeated.append(repeat(*given)))
    for round in range(3):
        changes, new_dice, stories = [note, random_change(rng, club, mode)[0]], [], []
        for every in (10**9, 1):
            monkeypatch.setattr(redo, "COMPARED_EVERY", every)
            branch = club.fork(f"round-{round}-{every}")
            reply = branch.correct(*changes, new_dice=new_dice, **SKIP)
            new_dice = reply["new_dice"]
            actions = [each | {"recorded_at": ""} for each in branch.all("actions", limit=1000)]
            stories.append((branch.story(), actions, [reply[part] for part in CONSEQUENCES]))
        assert stories[0] == stories[1], changes
        club = branch
    assert repeated


@campaigns
def test_any_run_of_corrections_can_be_taken_back_one_by_one(club, mode, seed):
    rng = play_random(club, mode, seed)
    made = []
    for _ in range(5):
        before = club.story(), told(club)
        club.correct(random_change(rng, club, mode)[0], on_conflict=rng.choice(["skip", "force"]))
        # One that leaves the story alone may still have changed a spare die.
        made.append((take_back(club), before))
    assert any(before != made[0][1] for _, before in made)
    for change, before in reversed(made):
        if (club.story(), told(club)) == before:
            club.send("POST", "corrections", {"changes": [change], "missing_dice": "ask", **SKIP})
        else:
            club.correct(change, missing_dice="ask", **SKIP)
        assert (club.story(), told(club)) == before


@campaigns
def test_what_is_stored_equals_its_preview_or_is_stale_whatever_is_played_meanwhile(club, mode, seed):
    rng = play_random(club, mode, seed)
    for round in range(4):
        branch = club.fork(f"round-{round}")
        change, conflicts = random_change(rng, branch, mode)[0], rng.choice(["skip", "force"])
        shown = preview(branch, change, on_conflict=conflicts)
        played = play_on(rng, branch, mode, round * 2)
        body = {"changes": [change], "on_conflict": conflicts, "new_dice": shown["new_dice"]}
        now = branch.post("corrections", body, 200, query={"preview": "true"})
        same = all(now[part] == shown[part] for part in CONSEQUENCES)
        assert same or played
        reply = branch.post("corrections", body | {"expect": shown["digest"]}, 201 if same else 409)
        if same:
            assert all(reply[part] == shown[part] for part in CONSEQUENCES)
            assert branch.state() | {"seq": 0} == now["state"] | {"seq": 0}
        else:
            assert (reply["code"], branch.head) == ("preview_stale", now["head"])


@campaigns
def test_a_corrected_campaign_equals_one_played_that_way_from_the_start(club, mode, seed):
    rng = play_random(club, mode, seed)
    compared = 0
    for attempt in range(25):
        branch = club.fork(f"try-{attempt}")
        if branch.correct(random_change(rng, club, mode)[0], **SKIP)["skipped"]:
            continue
        requests = [
            action["request"] | {"missing_dice": "ask"} for action in branch.all("actions", limit=1000)
        ]
        fresh = club.new_campaign(f"fresh-{attempt}")
        # Live play refuses what a redo caps or leaves out, but must never lack a die.
        response = fresh.send("POST", "batches", {"actions": requests})
        assert response.json.get("code") != "dice_needed"
        if response.status_code == 201:
            assert (fresh.story(), told(fresh)) == (branch.story(), told(branch))
            if (compared := compared + 1) == 3:
                break
    assert compared


def own_business(request):
    """Actions that touch only the models that they name."""
    if request["type"] == "battle.start":
        return "survivors" in request
    if request["type"] == "battle.end":
        return not request.get("points")
    if request["type"] in ("zombies.add", "zombies.destroy"):
        return True
    return request["type"].partition(".")[0] in ("survivor", "weapon", "shoot", "fight", "turn")


@pytest.mark.parametrize("seed", [seed for mode, seed in CAMPAIGNS if mode == "infestation"])
def test_a_change_does_not_reach_another_partys_battles(club, seed):
    rng = random.Random(seed)
    streams = [random_requests(f"{side}-{seed}", 45, allowed=own_business) for side in ("ours", "theirs")]
    alone = club.new_campaign("alone")
    alone.post("batches", {"actions": streams[1]})
    expected = alone.state()
    order = rng.sample([0, 1] * 45, 90)
    ids = club.post("batches", {"actions": [streams[side].pop(0) for side in order]})["actions"]
    ours = [id for id, side in zip(ids, order, strict=True) if side == 0]

    reply = club.correct(*map(drop, rng.sample(ours, 4)), **SKIP)

    assert {each["action"] for each in reply["skipped"] + reply["changed"] + reply["new_dice"]} <= set(ours)
    state = club.state()
    for part in ("survivors", "zombies", "battles"):
        assert {id: state[part].get(id) for id in expected[part]} == expected[part]


@pytest.mark.parametrize("seed", range(5))
def test_a_change_does_not_reach_the_same_survivors_infection_a_month_later(club, seed):
    rng = random.Random(seed)
    club.act("survivor.add", name="Vex")
    early, late = ([*(rng.randint(2, 5) for _ in range(rng.randrange(4))), 6] for _ in range(2))
    first = bite(club)
    month = wait(club, 720, *early)
    bite(club)
    for face in late:
        wait(club, 1, face)
    other = [*(rng.randint(2, 5) for _ in range(rng.randrange(7))), 6]
    for change in (dice(month, {"infection:vex": other}), drop(first), restore(first)):
        club.correct(change, missing_dice="ask")
        assert [face for minute, face in rolls_of(club) if minute > 720 * 60] == late


@campaigns
def test_earlier_states_events_and_forks_never_change(club, tracker, mode, seed):
    rng = play_random(club, mode, seed)
    seen = []
    for round in range(4):
        fork = club.fork(f"fork-{round}", at=rng.choice(club.all("actions", limit=1000))["last_seq"])
        states = {seq: club.state(at=seq) for seq in rng.sample(range(1, club.head + 1), 4)}
        seen.append((club.all("events", limit=1000), states, fork, fork.state(), told(fork)))
        club.correct(random_change(rng, club, mode)[0], on_conflict=rng.choice(["skip", "force"]))
    tracker.states.forget()
    events = club.all("events", limit=1000)
    for earlier, states, fork, *forked in seen:
        assert events[: len(earlier)] == earlier
        assert {seq: club.state(at=seq) for seq in states} == states
        assert [fork.state(), told(fork)] == forked


@campaigns
def test_a_what_if_a_preview_and_the_correction_agree_given_the_same_dice(club, mode, seed):
    rng = play_random(club, mode, seed)
    for round in range(4):
        change = random_change(rng, club, mode)[0]
        shown = preview(club, change)
        changes = [change, *shown["new_dice"]]
        what_if = club.fork(f"what-if-{round}", changes=changes, missing_dice="ask")
        reply = club.correct(*changes, missing_dice="ask", **SKIP)
        assert shown["state"] | {"seq": 0} == what_if.state() | {"seq": 0} == club.state() | {"seq": 0}
        assert (reply["skipped"], reply["changed"]) == (shown["skipped"], shown["changed"])


@campaigns
def test_adopting_a_what_if_equals_making_the_correction(club, mode, seed):
    rng = play_random(club, mode, seed)
    what_if = club.fork("what-if", changes=[random_change(rng, club, mode)[0]])
    what_if.post("adopt", SKIP)
    assert (club.story(), told(club)) == (what_if.story(), told(what_if))
