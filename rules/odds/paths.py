"""Every way that an action's dice can fall, with one face standing for each class of faces."""

from collections.abc import Callable, Container
from fractions import Fraction
from typing import TypeVar

from rules.dice import Call, Chance
from rules.odds.faces import FaceClasses, with_classes_settled

T = TypeVar("T")


class TooManyPaths(Exception):
    pass


def paths(
    run: Callable[[Chance], T],
    classes: FaceClasses,
    *,
    most: int,
    depth: int,
    interchangeable: Container[str] = (),
) -> list[tuple[Fraction, T]]:
    """What `run` gives along each path, and the path's chance.

    The dice of one `interchangeable` roll are tried in only one order. Raises `TooManyPaths` past
    `most` paths, or on a path of more than `depth` dice.
    """

    def walk_all() -> list[tuple[Fraction, T]]:
        walk, found = _Walk(classes, depth, interchangeable), []
        while True:
            result = run(walk.deal)
            found.append((walk.chance, result))
            if not walk.step():
                return found
            if len(found) + walk.ahead > most:
                raise TooManyPaths

    return with_classes_settled(walk_all)


class _Walk:
    """Depth first and from the highest faces down, since those tend to call for the most dice."""

    def __init__(self, classes: FaceClasses, depth: int, interchangeable: Container[str]) -> None:
        self._classes = classes
        self._depth = depth
        self._interchangeable = interchangeable
        self._path: list[int] = []
        self._begin()

    def _begin(self) -> None:
        self._dealt = 0
        self._ways = self._out_of = 1
        self._call: Call | None = None
        self._in_roll = self._in_class = 0

    @property
    def chance(self) -> Fraction:
        return Fraction(self._ways, self._out_of)

    @property
    def ahead(self) -> int:
        """The fewest paths that are still to come."""
        return 1 + sum(self._path)

    def deal(self, call: Call) -> int:
        at, classes = self._dealt, self._classes.of(call)
        if at == self._depth:
            raise TooManyPaths
        unordered = call is self._call and call.name.partition(":")[0] in self._interchangeable
        if at == len(self._path):
            self._path.append(self._path[-1] if unordered else len(classes) - 1)
        # The multinomial coefficient, a die at a time: the orders that this one order stands for.
        self._in_roll = self._in_roll + 1 if unordered else 1
        self._in_class = self._in_class + 1 if unordered and self._path[at] == self._path[at - 1] else 1
        faces = classes[self._path[at]]
        self._ways *= len(faces) * self._in_roll
        self._out_of *= call.sides * self._in_class
        self._dealt, self._call = at + 1, call
        return self._classes.deal(call, faces)

    def step(self) -> bool:
        """Turn to the next path, if there is one."""
        while self._path and not self._path[-1]:
            self._path.pop()
        if self._path:
            self._path[-1] -= 1
        self._begin()
        return bool(self._path)
