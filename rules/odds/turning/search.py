"""Trying every die of a battle with its other faces, and following each to the battle's end."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import inf

from events.equipment.weapons import FiguresRecorded
from events.records import Entry
from projections.state.campaign import Campaign
from rules.odds.limits import TooLarge
from rules.odds.turning.alternatives import Alternative, Alternatives
from rules.odds.turning.answer import Effect, TurningPoint, turning_point
from rules.odds.turning.effort import FINE, ROUGH, Effort, steps_of
from rules.odds.turning.fates import WEIGHTS, FateMet, summed_changes
from rules.odds.turning.played import PlayedAction, RolledDie, SearchContext
from rules.odds.turning.ranking import RANKED, Candidate, Ending, Weighed, best
from rules.odds.turning.sampling import thinned
from rules.odds.turning.weighing import Weighing
from rules.past.changes import set_aside
from rules.past.recorded_dice import LaterBites, OldDice

MAX_ACTIONS = 1_000
MAX_SIZE = 150_000
"""The steps of deciding each action once for each of its dice that is tried."""


class Ranking(list[TurningPoint]):
    """It is `complete` unless the search ran out of steps with dice still to follow."""

    complete = True


class _OutOfSteps(Exception):
    pass


def turning_points(start: Campaign, entries: Sequence[Entry], battle: str) -> Ranking:
    """`entries` are all that was played from `start`, just before the battle, up to its last action."""
    search = _Search(start, entries, battle)
    candidates = search.candidates()
    screened = list(search.screen(candidates))
    ranking = Ranking(search.describe(*each) for each in search.refine(screened))
    ranking.complete = len(screened) == len(candidates)
    return ranking


def _too_long(why: str) -> TooLarge:
    return TooLarge(f"That battle is too long for turning points: {why}. Look at it from an earlier moment.")


class _Search:
    def __init__(self, start: Campaign, entries: Sequence[Entry], battle: str) -> None:
        standing = [entry for entry in entries if not set_aside(entry)]
        if sum(entry.battle == battle for entry in standing) > MAX_ACTIONS:
            raise _too_long(f"it has over {MAX_ACTIONS:,} actions")
        events = (fact.event for entry in standing for fact in entry.facts)
        recorded = [event.figures for event in events if isinstance(event, FiguresRecorded)]
        self._context = SearchContext(
            battle, OldDice(lambda _: ()), {each.id: each for each in reversed(recorded)}
        )
        later = LaterBites(start)
        for entry in entries:
            later.read(entry)
        for entry in entries:
            self._context.old_dice.deposit(entry, later)
        self._weighings: list[Weighing] = []
        self._fates: Counter[FateMet] = Counter()
        for number, entry in enumerate(standing):
            played = PlayedAction(self._context, entry, start)
            self._weighings.append(Weighing(self._context, number, played))
            self._fates.update(played.fates)
            start = played.after
        self._endings: dict[object, Ending] = {}

    def candidates(self) -> list[Candidate]:
        dice = [
            (step, weighing.played, die)
            for step, weighing in enumerate(self._weighings)
            if weighing.played.entry.battle == self._context.battle
            for die in weighing.worth_trying()
        ]
        if sum(steps_of(len(played.entry.facts), len(played.dice)) for _, played, _ in dice) > MAX_SIZE:
            raise _too_long(f"trying each of its dice once would take over {MAX_SIZE:,} steps")
        return [each for step, _, die in dice for each in self._other_faces(step, die, ROUGH)]

    def _other_faces(self, step: int, die: RolledDie, effort: Effort) -> Iterable[Candidate]:
        found: dict[object, Candidate] = {}
        weighing = self._weighings[step]
        order = weighing.played.dice.index(die)
        for faces, alternatives in weighing.other_faces(die, effort):
            if any(each.differences or each.fate_changes for each in alternatives.chances):
                empty = Candidate(step=step, order=order, die=die, faces=[], alternatives=alternatives)
                found.setdefault(_key(alternatives), empty).faces.extend(faces)
        return found.values()

    def screen(self, candidates: list[Candidate]) -> Iterator[Weighed]:
        """Follow each roughly while the steps last, starting with those that change most at once."""
        last_step = self._context.steps + ROUGH.steps
        for each in sorted(candidates, key=self._impact_at_once, reverse=True):
            if self._context.steps > last_step:
                return
            yield each, self._ending(each, ROUGH, inf)

    def _impact_at_once(self, candidate: Candidate) -> float:
        return self._changed(candidate.alternatives.chances.items()).impact

    def refine(self, screened: list[Weighed]) -> list[Weighed]:
        """Follow the best dice again finely while the steps last. The rest keep their rough figures.

        One whose rough figure was too high gives its place to the next, which is then followed in its turn.
        """
        last_step = self._context.steps + FINE.steps
        ranked, done = best(screened), set[tuple[int, int]]()
        with suppress(_OutOfSteps):
            while rough := next((each for each, _ in ranked[:RANKED] if each.which not in done), None):
                if self._context.steps > last_step:
                    break
                done.add(rough.which)
                faces = self._other_faces(rough.step, rough.die, FINE)
                fine = [(each, self._ending(each, FINE, last_step)) for each in faces]
                ranked = best([*(pair for pair in ranked if pair[0] is not rough), *fine])
        return ranked[:RANKED]

    def _ending(self, candidate: Candidate, effort: Effort, last_step: float) -> Ending:
        key = (candidate.step, _key(candidate.alternatives))
        known = self._endings.get((key, effort)) or self._endings.get(key)
        if known is None:
            known = self._follow(candidate.step, candidate.alternatives, effort, last_step)
            self._endings[key if known.exact else (key, effort)] = known
        return known

    def _follow(self, first: int, alternatives: Alternatives, effort: Effort, last_step: float) -> Ending:
        """Carry some alternatives through the later actions, merging those that come to the same."""
        chances, exact, step = alternatives.chances, alternatives.exact, first
        over: list[tuple[Alternative, float]] = []
        while step + 1 < len(self._weighings):
            if not all(alternative.differences for alternative in chances):
                over += [each for each in chances.items() if not each[0].differences]
                chances = {alternative: p for alternative, p in chances.items() if alternative.differences}
            if len(chances) > effort.alternatives:
                chances, exact = thinned(chances, effort.alternatives, first, step + 1), False
            if (affected := self._next_affected(chances, step)) is None:
                break
            step, following = affected, dict[Alternative, float]()
            for alternative, p in chances.items():
                if self._context.steps > last_step:
                    raise _OutOfSteps
                outcomes = self._weighings[step].after(alternative.differences, effort)
                exact &= outcomes.exact
                for after, share in outcomes.chances.items():
                    fate_changes = summed_changes(alternative.fate_changes, after.fate_changes)
                    later = Alternative(after.differences, fate_changes)
                    following[later] = following.get(later, 0) + p * share
            chances = following
        return self._changed([*over, *chances.items()], exact=exact)

    def _next_affected(self, alternatives: Iterable[Alternative], after: int) -> int | None:
        """The first later action that touches any of their differences. Those between go as played."""
        places = {place for way in alternatives for each in way.differences for place in each.seen_at}
        for step in range(after + 1, len(self._weighings)):
            if not places.isdisjoint(self._weighings[step].played.touched):
                return step
        return None

    def _changed(self, alternatives: Iterable[tuple[Alternative, float]], *, exact: bool = False) -> Ending:
        """A fate changes only between never and at all, so a second bite is none."""
        changed: dict[FateMet, float] = {}
        for alternative, p in alternatives:
            for met, more in alternative.fate_changes:
                if (self._fates[met] + more > 0) != (self._fates[met] > 0):
                    changed[met] = changed.get(met, 0) + p
        return Ending(changed, exact)

    def describe(self, candidate: Candidate, ending: Ending) -> TurningPoint:
        played, names = self._weighings[candidate.step].played, self._context.names
        weightiest = sorted(
            ending.changed.items(), key=lambda each: (-WEIGHTS[each[0].fate] * each[1], each[0])
        )
        effects = [
            Effect(met.model, names[met.model], met.fate, happens=not self._fates[met], p=round(p, 6))
            for met, p in weightiest
        ]
        return turning_point(played, candidate.die, sorted(candidate.faces), effects, ending)


def _key(alternatives: Alternatives) -> object:
    return frozenset((each, round(p, 12)) for each, p in alternatives.chances.items()), alternatives.exact
