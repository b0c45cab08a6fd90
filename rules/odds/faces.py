"""Faces that the rules do not tell apart, found by watching the rules rather than by knowing them.

A die is dealt as a `Faces`: several faces at once. It answers a comparison on which they all agree.
Anything else divides the faces into finer classes, and the caller starts again.
"""

import operator
from collections.abc import Callable, Hashable
from typing import Any, NoReturn, TypeVar, cast

from rules.dice import Call

T = TypeVar("T")
FaceClass = tuple[int, ...]


class ToldApart(BaseException):
    """The classes have just been made finer. No rule may catch this as though it were an error."""


class FaceClasses:
    """For each kind of roll, its faces in classes, lowest first."""

    def __init__(self) -> None:
        self._classes: dict[Hashable, list[FaceClass]] = {}

    def of(self, call: Call) -> list[FaceClass]:
        kind = (call.name.partition(":")[0], call.sides, call.need)
        if kind not in self._classes:
            self._classes[kind] = [tuple(range(1, call.sides + 1))]
        return self._classes[kind]

    def deal(self, call: Call, faces: FaceClass) -> int:
        """A die that shows any of one class's faces."""
        return faces[0] if len(faces) == 1 else cast(int, Faces(faces, self.of(call)))

    def like(self, call: Call, face: int) -> FaceClass:
        return next(faces for faces in self.of(call) if face in faces)

    def deal_like(self, call: Call, face: int) -> int:
        return self.deal(call, self.like(call, face))


def _comparison(compare: Callable[[int, Any], bool]) -> Callable[["Faces", object], bool]:
    def answer(self: "Faces", other: object) -> bool:
        if isinstance(other, Faces):
            self.tell_apart()
        yes = tuple(face for face in self.faces if compare(face, other))
        if 0 < len(yes) < len(self.faces):
            self.divide([yes, tuple(face for face in self.faces if face not in yes)])
        return bool(yes)

    return answer


class Faces:
    """Not an `int`, as built-ins read the value of an `int` subclass without asking it."""

    def __init__(self, faces: FaceClass, classes: list[FaceClass]) -> None:
        self.faces = faces
        self._classes = classes

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that `isinstance(face, int)` and `case int(n)` hold, as for any of its faces."""
        return int

    def divide(self, parts: list[FaceClass]) -> NoReturn:
        self._classes[:] = sorted([*(each for each in self._classes if each != self.faces), *parts])
        raise ToldApart

    def tell_apart(self, *_: object) -> NoReturn:
        self.divide([(face,) for face in self.faces])

    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __index__ = __int__ = __float__ = __hash__ = __neg__ = __abs__ = __str__ = __format__ = tell_apart
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __divmod__ = __pow__ = tell_apart
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = __rpow__ = tell_apart
    __and__ = __round__ = tell_apart


def with_classes_settled(work: Callable[[], T]) -> T:
    """Do some work again until it tells no more faces apart."""
    while True:
        try:
            return work()
        except ToldApart:
            continue
