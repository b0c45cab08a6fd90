"""All that could come of one recorded action: from another state, or with one other face."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.dice import Call, Chance
from rules.odds.faces import settled
from rules.odds.paths import TooManyPaths, paths
from rules.odds.turning.departures import Departure, Departures, in_order, met
from rules.odds.turning.effort import ALIKE_DICE, DEPTH, ROUGH, Effort
from rules.odds.turning.reach import Reach
from rules.odds.turning.sampling import sampled
from rules.odds.turning.stories import Stories, Story
from rules.odds.turning.takes import PlayedAction, Retelling, RolledDie


class Retake:
    """`number` seeds its samples."""

    def __init__(self, shared: Retelling, number: int, played: PlayedAction) -> None:
        self.played = played
        self._classes = shared.classes
        self._number = number
        self._onward: dict[tuple[Departures, Effort], Stories] = {}
        # By all that a weighing touched, then by the departures that it met there. Effort is None if exact.
        self._weighed: dict[Reach, dict[tuple[Departures, Effort | None], Stories]] = {}

    def onward(self, departures: Departures, effort: Effort) -> Stories:
        """What comes of the action after these departures."""
        if (key := (departures, effort)) not in self._onward:
            self._onward[key] = self._work_out(departures, effort)
        return self._onward[key]

    def _work_out(self, departures: Departures, effort: Effort) -> Stories:
        if not (near := met(departures, self.played.reach)):
            return Stories({Story(departures): 1})
        if len(near) > 1 and (stories := self._one_by_one(near)):
            return stories.plus(departures - near)
        return self._recall(departures, effort) or self._learn(departures, effort)

    def _recall(self, departures: Departures, effort: Effort) -> Stories | None:
        """An action goes the same way from any two states that agree on all that it touched in one."""
        for reach, known in self._weighed.items():
            near = met(departures, reach)
            if stories := known.get((near, None)) or known.get((near, effort)):
                return stories.plus(departures - near)
        return None

    def _learn(self, departures: Departures, effort: Effort) -> Stories:
        start = self.played.start(departures)
        stories = self._weigh(partial(self.played.take, start, None), effort)
        near = met(departures, reach := frozenset(start.reach))
        known = self._weighed.setdefault(reach, {})
        known[near, None if stories.exact else effort] = stories.less(departures - near)
        return stories

    def _one_by_one(self, departures: Departures) -> Stories | None:
        """A new turn looks over everyone, so it meets many sets of departures.

        Where it rolls nothing, and each of them alone touches only its own place, they are taken to
        do the same together.
        """
        if self.played.dice or ("survivors",) not in self.played.reach:
            return None
        left: set[Departure] = set()
        for departure in in_order(departures):
            stories = self.onward(frozenset([departure]), ROUGH)
            if not stories.exact or len(stories.chances) > 1:
                return None
            [story] = stories.chances
            if story.marks or any(each.place != departure.place for each in story.departures):
                return None
            left |= story.departures
        return Stories({Story(frozenset(left)): 1})

    def worth_trying(self) -> list[RolledDie]:
        """Its dice, but only the first few of those that were rolled together and came up alike."""
        played = self.played
        if played.dice:
            # One take with every die dealt as its class shows which faces the rules tell apart.
            settled(lambda: played.take(played.as_it_stood, self._as_its_class, lambda _: 1))
        seen: Counter[object] = Counter()
        tried = []
        for die in played.dice:
            seen[kind := (id(die.call), self._classes.like(die.call, die.face))] += 1
            if seen[kind] <= ALIKE_DICE:
                tried.append(die)
        return tried

    def _as_its_class(self, call: Call, _: int, face: int) -> int:
        return self._classes.deal_like(call, face)

    def other_faces(self, chosen: RolledDie, effort: Effort) -> Iterator[tuple[Sequence[int], Stories]]:
        """A die's classes of other faces, with what comes of the action on each."""

        def showing(other: int, call: Call, index: int, face: int) -> int:
            same = index == chosen.index_in_roll and call.name == chosen.call.name
            return self._classes.deal_like(call, other) if same else face

        tried = set(self._classes.like(chosen.call, chosen.face))
        for face in range(1, chosen.call.sides + 1):
            if face not in tried:
                take = partial(self.played.take, self.played.as_it_stood, partial(showing, face))
                stories = self._weigh(take, effort)
                tried.update(faces := self._classes.like(chosen.call, face))
                yield faces, stories

    def _weigh(self, take: Callable[[Chance], Story], effort: Effort) -> Stories:
        """Weigh the dice that were never rolled."""
        exact = True
        try:
            ways = paths(take, self._classes, most=effort.paths, depth=DEPTH)
            found = [(float(p), each) for p, each in ways]
        except TooManyPaths:
            samples = (sampled(take, self._number, sample) for sample in range(effort.samples))
            found, exact = [(1 / effort.samples, each) for each in samples], False
        chances: dict[Story, float] = {}
        for p, each in found:
            chances[each] = chances.get(each, 0) + p
        return Stories(chances, exact)
