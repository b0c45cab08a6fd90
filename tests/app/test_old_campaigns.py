"""The dead, and groups left lying about, cost nothing. Work is counted, never timed."""

import pickle
import random
import sys

import msgspec
import pytest
from msgspec.structs import replace

from app.jobs.snapshots import Snapshots
from app.upkeep import checks
from events.log.branches import branches
from projections.fold import evolve
from projections.patches import apply_patch, read_patch, write_patch
from projections.snapshot import freeze, thaw
from projections.state.campaign import Campaign
from projections.state.roster import by_decay_date, in_play, sides_on, undated
from rules import engine
from rules.campaign.course import start
from rules.fields import free_id
from tests.support.club import seeded_chance
from tests.support.random_past import CAMPAIGNS
from tests.support.random_play import random_requests

NIGHT = [
    {"type": "survivor.add", "id": "orla", "name": "Orla", "party": "dockers", "player": "ann"},
    {"type": "battle.start", "battle": "docks", "party": "Dockers"},
    {"type": "zombies.add", "id": "mob", "battle": "docks", "count": 5},
    {"type": "fight", "attacks": [{"attacker": "orla", "target": "mob"}]},
    {"type": "turn.next", "battle": "docks"},
    {"type": "survivor.bite", "survivor": "vex"},
    {"type": "battle.end", "battle": "docks", "points": {"Dockers": 3}, "zombies": "remove"},
    {"type": "clock.advance", "hours": 23},
]


def played(state, requests):
    chance = seeded_chance(1)
    for number, request in enumerate(requests):
        state = engine.play(state, request, chance, f"action-{number}").campaign
    return state


def with_a_past(size):
    """Vex, with so many dead comrades, so many groups that will go necrotic, and so many that have."""
    food = {"name": "Food", "of": "party", "start": 50, "daily_per_survivor": -1}
    first = [
        {"type": "survivor.add", "name": "Vex", "party": "Dockers", "player": "Ann"},
        {"type": "zombies.add", "id": "fresh", "count": 1, "stage": "fresh"},
    ]
    state = played(start("Aerni", {"counters": {"food": food}}, "start").campaign, first)
    vex, fresh = state.survivors["vex"], state.zombies["fresh"]
    for n in range(size):
        state.survivors[f"dead-{n}"] = replace(vex, id=f"dead-{n}", status="dead")
        state.zombies[f"fresh-{n}"] = replace(fresh, id=f"fresh-{n}", necrotic_at=100_000 + n)
        state.zombies[f"old-{n}"] = replace(fresh, id=f"old-{n}", stage="necrotic")
    return state


def lines_run(work):
    lines, before = 0, sys.gettrace()

    def count(*_):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        work()
    finally:
        sys.settrace(before)
    return lines


def test_a_game_night_runs_no_more_code_for_a_long_past():
    young, old = with_a_past(2), with_a_past(500)
    # The first fills the caches.
    _, few, many = (lines_run(lambda state=state: played(state, NIGHT)) for state in (young, young, old))
    assert many == few > 1000


@pytest.mark.parametrize(
    ("taken", "free"),
    [(range(2, 2), 2), ({*range(2, 500)} - {99}, 99), *((range(2, n), n) for n in (101, 200, 201, 10_000))],
)
def test_a_free_id_is_found_without_trying_all_that_are_taken(taken, free):
    ids, tried = {"mob", *(f"mob-{n}" for n in taken)}, []
    assert free_id("mob", lambda id: tried.append(id) or id in ids) == f"mob-{free}"
    assert len(tried) < 125


def indexes(state):
    return (
        [each.id for each in state.in_play()],
        [sides_on(state.survivors, side) for side in ("player", "party")],
        list(by_decay_date(state.zombies)),
        undated(state.zombies),
    )


@pytest.mark.parametrize(("mode", "seed"), CAMPAIGNS)
def test_indexes_and_patches_agree_with_the_plain_state(club, tracker, mode, seed):
    requests, luck = random_requests(seed, 120, mode), random.Random(seed)
    club.post("batches", {"actions": requests})
    history = tracker.history(branches(tracker.db)[0])
    states = [Campaign()]
    for event in history.events(1, history.head):
        states.append(state := evolve(states[-1].draft(), [event]))
        assert indexes(state) == indexes(thaw(freeze(state)))
        # A base may be of a later time, as it is after a correction.
        for one, base in [(state, other := luck.choice(states)), (other, state)]:
            patched = apply_patch(base.draft(), read_patch(write_patch(one, base, 1)))
            assert msgspec.json.encode(patched) == msgspec.json.encode(one)
            assert indexes(patched) == indexes(one)


def test_one_who_comes_back_has_their_old_place():
    back = {"type": "survivor.set", "survivor": "dead-1", "status": "alive", "reason": "Found."}
    state = played(with_a_past(3), [NIGHT[0], back])
    assert [each.id for each in state.living()] == ["vex", "dead-1", "orla"]
    assert in_play(pickle.loads(pickle.dumps(state)).survivors) == state.living()


def test_a_roster_keeps_its_indexes_through_any_change_that_a_dict_takes():
    roster = with_a_past(1).survivors
    vex = roster.pop("vex")
    assert roster.pop("vex", None) is None and vex not in in_play(roster)
    for put_back in (roster.update, roster.__ior__, lambda _: roster.setdefault("vex", vex)):
        put_back({"vex": vex})
        assert vex in in_play(roster)
        assert roster.popitem() == ("vex", vex) and vex not in in_play(roster)
    roster.update(vex=vex)
    roster.clear()
    assert in_play(roster) == []


def test_a_patch_keeps_an_order_that_equality_cannot_see():
    base = Campaign(stoppages={"a": 1, "b": 1, "c": 1})
    now = Campaign(stoppages={"a": 1, "c": 1, "b": 1})
    assert list(apply_patch(base.draft(), read_patch(write_patch(now, base, 1))).stoppages) == ["a", "c", "b"]


@pytest.fixture
def old_club(club, tracker):
    """A long roster by its second snapshot, and then four more with only notes between."""
    luck = random.Random(1)
    recruits = [{"type": "survivor.add", "name": luck.randbytes(12).hex()} for _ in range(199)]
    for actions in [recruits[:99], recruits[99:], *[[{"type": "note", "text": "Rain."}] * 100] * 4]:
        club.post("batches", {"actions": actions})
    return club


def snapshots(tracker):
    sql = "SELECT seq, state FROM snapshots WHERE branch = 1 AND kind = ? ORDER BY seq"
    return dict(tracker.db.rows(sql, (tracker.states.kind,)))


def test_what_has_not_changed_is_stored_once_and_held_once(old_club, tracker):
    _, whole, *later = snapshots(tracker).values()
    assert len(later) == 4 and sum(map(len, later)) < len(whole) / 4

    tracker.states.forget()
    history = tracker.history(branches(tracker.db)[0])
    one, other = (tracker.states.at(history, seq).survivors for seq in (350, 550))
    assert len(one) == 199 and all(one[id] is other[id] for id in one)
    assert checks.verify(tracker) == []


@pytest.mark.parametrize("harm", ["DELETE FROM snapshots", "UPDATE snapshots SET state = 'torn'"])
def test_patches_that_lose_their_base_change_no_answer_and_are_replaced(old_club, tracker, harm):
    answer, base = old_club.state(at=550), list(snapshots(tracker))[1]
    with tracker.db.write():
        tracker.db.execute(f"{harm} WHERE seq = {base}")
    tracker.states.forget()
    assert old_club.state(at=550) == answer
    assert checks.verify(tracker)

    list(Snapshots(tracker).run())
    tracker.states.forget()
    assert checks.verify(tracker) == [] and len(snapshots(tracker)) == 6
