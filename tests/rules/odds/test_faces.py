from fractions import Fraction as F

import pytest

from rules.dice import Call
from rules.odds.exact import every_way
from rules.odds.faces import FaceClasses
from rules.odds.paths import TooManyPaths, paths

DIE = Call("test", 1, 6, "for a test")


def matched(face):
    match face:
        case 1:
            return "jam"
        case int(n) if n >= 4:
            return "hit"
    return "miss"


def test_faces_that_a_rule_treats_alike_are_tried_once():
    found = paths(lambda chance: chance(DIE) >= 5, FaceClasses(), most=9, depth=9)
    assert found == [(F(1, 3), True), (F(2, 3), False)]


@pytest.mark.parametrize(
    "rule",
    [
        lambda a, b: a + b,
        lambda a, b: 7 - a > 2 * b,
        lambda a, b: max(a, b),
        lambda a, b: "abcdefg"[a] + f"{b}",
        lambda a, b: [a, b].count(6),
        lambda a, b: a in {1, 2} or b in (3, 4),
        lambda a, b: len(range(a)) // b,
        lambda a, b: (a, bool(b)),
        lambda a, b: {1: "jam"}.get(a, round(b) & 1),
        lambda a, b: isinstance(a, int) and a > 2 and not isinstance(b, str),
        lambda a, b: (matched(a), matched(b)),
    ],
)
def test_whatever_a_rule_does_with_a_face_the_chances_are_those_of_all_36_throws(rule):
    throws = [rule(a, b) for a in range(1, 7) for b in range(1, 7)]
    found = every_way(lambda chance: rule(chance(DIE), chance(DIE)))
    assert dict(found) == {result: F(throws.count(result), 36) for result in throws}


def test_interchangeable_dice_are_tried_in_one_order():
    def sixes(chance):
        return sum(chance(DIE) == 6 for _ in range(10))

    found = paths(sixes, FaceClasses(), most=11, depth=10, interchangeable={"test"})

    assert {count: chance for chance, count in found}[2] == 45 * F(1, 6) ** 2 * F(5, 6) ** 8
    with pytest.raises(TooManyPaths):
        paths(sixes, FaceClasses(), most=11, depth=10)
