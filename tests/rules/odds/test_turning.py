"""The search and its shortcuts, against redoing the whole battle for every face of every die."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from events.battles import BattleStarted
from events.records import Entry, faces_of
from projections.fold import evolve
from rules import engine
from rules.mode import MODES
from rules.odds.faces import FaceClasses
from rules.odds.paths import TooManyPaths, paths
from rules.odds.turning.fates import WEIGHTS, fates_met
from rules.odds.turning.search import RANKED, turning_points
from rules.past.changes import ChangeDice, plan
from rules.past.redo import Redo
from rules.refusals import Refusal
from tests.support.club import seeded_chance
from tests.support.game import Game
from tests.support.random_play import random_requests


def played(start, requests, chance):
    entries = []
    for number, request in enumerate(requests):
        try:
            outcome = engine.play(start, request, chance, f"b{number}")
        except Refusal:
            continue
        entries.append(Entry(f"b{number}", "gm", "", outcome.facts, outcome.record, outcome.battle))
        start = outcome.campaign
    return entries


def fates(start, entries, battle):
    state, met = start.draft(), set()
    for entry in entries:
        if entry.battle == battle:
            met |= {fate for fate, _ in fates_met(state, entry.facts)}
        evolve(state, [fact.event for fact in entry.facts])
    return met


def what_if(start, entries, battle, changes):
    """The chance that each fate is otherwise, by real redos over every way that new dice can fall."""
    before = fates(start, entries, battle)

    def redone(chance):
        story = []
        Redo(start, chance, story.append).run(plan(entries, changes, {}, {}))
        return fates(start, story, battle) ^ before

    changed = Counter()
    for chance, fate_changes in paths(redone, FaceClasses(), most=60, depth=12):
        changed.update(dict.fromkeys(fate_changes, chance))
    return changed


def check_effects(start, entries, battle, found):
    checked = 0
    for point in found:
        try:
            truth = what_if(start, entries, battle, point.changes) if point.exact else None
        except TooManyPaths:
            continue
        if truth is not None:
            claimed = {(each.model, each.fate): each.p for each in point.effects}
            assert claimed == pytest.approx({fate: float(p) for fate, p in truth.items()}, abs=1e-5), (
                point.text
            )
            checked += 1
    return checked


def skirmish(seed):
    game, rng = Game().survivor("vex", "autogun").survivor("orla", "boltgun", "knife"), random.Random(seed)
    game.zombies("mob", 2).zombies("stray")
    requests = [{"type": "battle.start", "battle": "raid"}]
    for (id, gun), turn in zip([("vex", "autogun"), ("orla", "boltgun")] * 2, (0, 1, 0, 0), strict=True):
        foe = rng.choice(["mob", "stray"])
        requests.append({"type": "shoot", "shooter": id, "weapon": gun, "target": foe, "range": 5})
        if rng.random() < 0.7:
            both = [{"attacker": foe, "target": id}, {"attacker": id, "target": foe}]
            requests.append({"type": "fight", "attacks": both})
        requests += [{"type": "turn.next", "battle": "raid"}] * turn
    return game.campaign, played(game.campaign, requests, seeded_chance(seed))


@pytest.mark.parametrize("seed", range(3))
def test_every_die_that_matters_is_found_with_its_true_impact(seed):
    start, entries = skirmish(seed)

    found = turning_points(start, entries, "raid")

    assert check_effects(start, entries, "raid", found)
    impacts = {(each.action, each.roll, each.index): each.impact for each in found if each.exact}
    sampled = {(each.action, each.roll, each.index) for each in found if not each.exact}
    floor = found[-1].impact if len(found) == RANKED else 0
    for entry in entries:
        for name, faces in faces_of(entry.record.dice).items():
            for index in range(len(faces)):
                most = Fraction()
                for face in range(1, entry.record.dice[name][index].sides + 1):
                    change = ChangeDice(entry.id, {name: [*faces[:index], face]})
                    changed = what_if(start, entries, "raid", [change])
                    most = max(most, sum(WEIGHTS[fate.fate] * p for fate, p in changed.items()))
                if (die := (entry.id, name, index)) in impacts:
                    assert impacts[die] == pytest.approx(most, abs=1e-5)
                else:
                    assert die in sampled or most <= floor + 1e-5


@pytest.mark.parametrize("mode", MODES)
def test_the_changes_do_what_is_claimed_in_random_battles_of_every_game(mode):
    checked = 0
    for seed in range(40):
        start = Game().campaign
        entries = played(start, random_requests(seed, 45, mode), seeded_chance(seed))
        for index, entry in enumerate(entries):
            if any(isinstance(fact.event, BattleStarted) and fact.event.mode == mode for fact in entry.facts):
                last = max(at for at, each in enumerate(entries) if each.battle == entry.battle)
                before = evolve(
                    start.draft(), [fact.event for each in entries[:index] for fact in each.facts]
                )
                during = entries[index : min(last + 1, index + 22)]
                found = turning_points(before, during, entry.battle)
                checked += check_effects(
                    before, during, entry.battle, [each for each in found if each.exact][:3]
                )
        if checked >= 3:
            return
    raise AssertionError("Too few turning points came up.")
