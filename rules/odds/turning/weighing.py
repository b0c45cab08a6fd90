"""All that could come of one recorded action: from another state, or with one other face."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.dice import Call, Chance
from rules.odds.faces import with_classes_settled
from rules.odds.paths import TooManyPaths, paths
from rules.odds.turning.alternatives import Alternative, Alternatives
from rules.odds.turning.differences import Differences, StateDifference, affecting, in_order
from rules.odds.turning.effort import ALIKE_DICE, DEPTH, ROUGH, Effort
from rules.odds.turning.played import PlayedAction, RolledDie, SearchContext
from rules.odds.turning.sampling import sampled
from rules.odds.turning.watched_state import Touched


class Weighing:
    """The alternatives of one played action, each worked out once. `number` seeds its samples."""

    def __init__(self, context: SearchContext, number: int, played: PlayedAction) -> None:
        self.played = played
        self._classes = context.classes
        self._number = number
        self._after: dict[tuple[Differences, Effort], Alternatives] = {}
        # By all that a weighing touched, then by the differences there. Effort is None if exact.
        self._weighed: dict[Touched, dict[tuple[Differences, Effort | None], Alternatives]] = {}

    def after(self, differences: Differences, effort: Effort) -> Alternatives:
        """What comes of the action after these differences."""
        if (key := (differences, effort)) not in self._after:
            self._after[key] = self._work_out(differences, effort)
        return self._after[key]

    def _work_out(self, differences: Differences, effort: Effort) -> Alternatives:
        if not (relevant := affecting(differences, self.played.touched)):
            return Alternatives({Alternative(differences): 1})
        if len(relevant) > 1 and (alternatives := self._one_by_one(relevant)):
            return alternatives.plus(differences - relevant)
        return self._already_weighed(differences, effort) or self._weigh_and_keep(differences, effort)

    def _already_weighed(self, differences: Differences, effort: Effort) -> Alternatives | None:
        """An action goes the same way from any two states that agree on all that it touched in one."""
        for touched, known in self._weighed.items():
            relevant = affecting(differences, touched)
            if alternatives := known.get((relevant, None)) or known.get((relevant, effort)):
                return alternatives.plus(differences - relevant)
        return None

    def _weigh_and_keep(self, differences: Differences, effort: Effort) -> Alternatives:
        start = self.played.start(differences)
        alternatives = self._weigh(partial(self.played.replay, start, None), effort)
        relevant = affecting(differences, touched := frozenset(start.touched))
        known = self._weighed.setdefault(touched, {})
        known[relevant, None if alternatives.exact else effort] = alternatives.less(differences - relevant)
        return alternatives

    def _one_by_one(self, differences: Differences) -> Alternatives | None:
        """A new turn looks over everyone, so many sets of differences affect it.

        Where it rolls nothing, and each of them alone touches only its own place, they are taken to
        do the same together.
        """
        if self.played.dice or ("survivors",) not in self.played.touched:
            return None
        left: set[StateDifference] = set()
        for difference in in_order(differences):
            alternatives = self.after(frozenset([difference]), ROUGH)
            if not alternatives.exact or len(alternatives.chances) > 1:
                return None
            [only] = alternatives.chances
            if only.fate_changes or any(each.place != difference.place for each in only.differences):
                return None
            left |= only.differences
        return Alternatives({Alternative(frozenset(left)): 1})

    def worth_trying(self) -> list[RolledDie]:
        """Its dice, but only the first few of those that were rolled together and came up alike."""
        played = self.played
        if played.dice:
            # Deciding it once with every die dealt as its class shows which faces the rules tell apart.
            with_classes_settled(lambda: played.replay(played.as_it_stood, self._as_its_class, lambda _: 1))
        seen: Counter[object] = Counter()
        tried = []
        for die in played.dice:
            seen[kind := (id(die.call), self._classes.like(die.call, die.face))] += 1
            if seen[kind] <= ALIKE_DICE:
                tried.append(die)
        return tried

    def _as_its_class(self, call: Call, _: int, face: int) -> int:
        return self._classes.deal_like(call, face)

    def other_faces(self, chosen: RolledDie, effort: Effort) -> Iterator[tuple[Sequence[int], Alternatives]]:
        """A die's classes of other faces, with what comes of the action on each."""

        def showing(other: int, call: Call, index: int, face: int) -> int:
            same = index == chosen.index_in_roll and call.name == chosen.call.name
            return self._classes.deal_like(call, other) if same else face

        tried = set(self._classes.like(chosen.call, chosen.face))
        for face in range(1, chosen.call.sides + 1):
            if face not in tried:
                replay = partial(self.played.replay, self.played.as_it_stood, partial(showing, face))
                alternatives = self._weigh(replay, effort)
                tried.update(faces := self._classes.like(chosen.call, face))
                yield faces, alternatives

    def _weigh(self, replay: Callable[[Chance], Alternative], effort: Effort) -> Alternatives:
        """Weigh the dice that were never rolled."""
        exact = True
        try:
            ways = paths(replay, self._classes, most=effort.paths, depth=DEPTH)
            found = [(float(p), each) for p, each in ways]
        except TooManyPaths:
            samples = (sampled(replay, self._number, sample) for sample in range(effort.samples))
            found, exact = [(1 / effort.samples, each) for each in samples], False
        chances: dict[Alternative, float] = {}
        for p, each in found:
            chances[each] = chances.get(each, 0) + p
        return Alternatives(chances, exact)
