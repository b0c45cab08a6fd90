"""Trying every die of a battle with its other faces, and following each to the battle's end."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import inf

from events.equipment.weapons import FiguresRecorded
from events.records import Entry
from projections.state.campaign import Campaign
from rules.odds.limits import TooLarge
from rules.odds.turning.effort import FINE, ROUGH, Effort, steps_of
from rules.odds.turning.fates import WEIGHTS, FateMet, together
from rules.odds.turning.ranking import RANKED, Candidate, Ending, Weighed, best
from rules.odds.turning.retake import Retake
from rules.odds.turning.sampling import thinned
from rules.odds.turning.schedule import Schedule
from rules.odds.turning.stories import Stories, Story
from rules.odds.turning.takes import PlayedAction, Retelling, RolledDie
from rules.odds.turning.telling import Effect, TurningPoint, turning_point
from rules.past.changes import set_aside
from rules.past.recorded_dice import OldDice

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
    ranking = Ranking(search.told(*each) for each in search.refine(screened))
    ranking.complete = len(screened) == len(candidates)
    return ranking


def _too_long(why: str) -> TooLarge:
    return TooLarge(
        f"That battle is too long for turning points: {why}. Give `at` to look at its first part."
    )


class _Search:
    def __init__(self, start: Campaign, entries: Sequence[Entry], battle: str) -> None:
        standing = [entry for entry in entries if not set_aside(entry)]
        if sum(entry.battle == battle for entry in standing) > MAX_ACTIONS:
            raise _too_long(f"it has over {MAX_ACTIONS:,} actions")
        events = (fact.event for entry in standing for fact in entry.facts)
        recorded = [event.figures for event in events if isinstance(event, FiguresRecorded)]
        self._shared = Retelling(
            battle, OldDice(lambda _: ()), {each.id: each for each in reversed(recorded)}
        )
        self._shared.bank.deposit(start, entries)
        self._retakes: list[Retake] = []
        self._fates: Counter[FateMet] = Counter()
        for number, entry in enumerate(standing):
            played = PlayedAction(self._shared, entry, start)
            self._retakes.append(Retake(self._shared, number, played))
            self._fates.update(played.marks)
            start = played.after
        self._schedule = Schedule(each.played.reach for each in self._retakes)
        self._endings: dict[object, Ending] = {}

    def candidates(self) -> list[Candidate]:
        dice = [
            (step, retake.played, die)
            for step, retake in enumerate(self._retakes)
            if retake.played.entry.battle == self._shared.battle
            for die in retake.worth_trying()
        ]
        if sum(steps_of(len(played.entry.facts), len(played.dice)) for _, played, _ in dice) > MAX_SIZE:
            raise _too_long(f"trying each of its dice once would take over {MAX_SIZE:,} steps")
        return [each for step, _, die in dice for each in self._other_faces(step, die, ROUGH)]

    def _other_faces(self, step: int, die: RolledDie, effort: Effort) -> Iterable[Candidate]:
        found: dict[object, Candidate] = {}
        retake = self._retakes[step]
        order = retake.played.dice.index(die)
        for faces, stories in retake.other_faces(die, effort):
            if any(story.departures or story.marks for story in stories.chances):
                found.setdefault(_key(stories), Candidate(step, order, die, [], stories)).faces.extend(faces)
        return found.values()

    def screen(self, candidates: list[Candidate]) -> Iterator[Weighed]:
        """Follow each roughly while the steps last, starting with those that change most at once."""
        last_step = self._shared.steps + ROUGH.steps
        for each in sorted(candidates, key=lambda each: -self._changed(each.stories.chances.items()).impact):
            if self._shared.steps > last_step:
                return
            yield each, self._ending(each, ROUGH, inf)

    def refine(self, screened: list[Weighed]) -> list[Weighed]:
        """Follow the best dice again finely while the steps last. The rest keep their rough figures.

        One whose rough figure was too high gives its place to the next, which is then followed in its turn.
        """
        last_step = self._shared.steps + FINE.steps
        ranked, done = best(screened), set[tuple[int, int]]()
        with suppress(_OutOfSteps):
            while rough := next((each for each, _ in ranked[:RANKED] if each.which not in done), None):
                if self._shared.steps > last_step:
                    break
                done.add(rough.which)
                faces = self._other_faces(rough.step, rough.die, FINE)
                fine = [(each, self._ending(each, FINE, last_step)) for each in faces]
                ranked = best([*(pair for pair in ranked if pair[0] is not rough), *fine])
        return ranked[:RANKED]

    def _ending(self, candidate: Candidate, effort: Effort, last_step: float) -> Ending:
        key = (candidate.step, _key(candidate.stories))
        known = self._endings.get((key, effort)) or self._endings.get(key)
        if known is None:
            known = self._follow(candidate.step, candidate.stories, effort, last_step)
            self._endings[key if known.exact else (key, effort)] = known
        return known

    def _follow(self, first: int, stories: Stories, effort: Effort, last_step: float) -> Ending:
        """Carry some stories through the later actions, merging those that come to the same."""
        chances, exact, step = stories.chances, stories.exact, first
        over: list[tuple[Story, float]] = []
        while step + 1 < len(self._retakes):
            if not all(story.departures for story in chances):
                over += [each for each in chances.items() if not each[0].departures]
                chances = {story: p for story, p in chances.items() if story.departures}
            if len(chances) > effort.stories:
                chances, exact = thinned(chances, effort.stories, first, step + 1), False
            if (meeting := self._schedule.next_meeting(chances, step)) is None:
                break
            step, following = meeting, dict[Story, float]()
            for story, p in chances.items():
                if self._shared.steps > last_step:
                    raise _OutOfSteps
                if not self._schedule.meets(story, step):
                    following[story] = following.get(story, 0) + p
                    continue
                onward = self._retakes[step].onward(story.departures, effort)
                exact &= onward.exact
                for after, share in onward.chances.items():
                    later = Story(after.departures, together(story.marks, after.marks))
                    following[later] = following.get(later, 0) + p * share
            chances = following
        return self._changed([*over, *chances.items()], exact=exact)

    def _changed(self, stories: Iterable[tuple[Story, float]], *, exact: bool = False) -> Ending:
        """A fate changes only between never and at all, so a second bite is none."""
        changed: dict[FateMet, float] = {}
        for story, p in stories:
            for mark, more in story.marks:
                if (self._fates[mark] + more > 0) != (self._fates[mark] > 0):
                    changed[mark] = changed.get(mark, 0) + p
        return Ending(changed, exact)

    def told(self, candidate: Candidate, ending: Ending) -> TurningPoint:
        played, names = self._retakes[candidate.step].played, self._shared.names
        weightiest = sorted(
            ending.changed.items(), key=lambda each: (-WEIGHTS[each[0].fate] * each[1], each[0])
        )
        effects = [
            Effect(mark.model, names[mark.model], mark.fate, not self._fates[mark], round(p, 6))
            for mark, p in weightiest
        ]
        return turning_point(
            played, candidate.die, sorted(candidate.faces), effects, ending.impact, ending.exact
        )


def _key(stories: Stories) -> object:
    return frozenset((story, round(p, 12)) for story, p in stories.chances.items()), stories.exact
