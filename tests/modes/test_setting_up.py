"""What each game tells the table before it begins."""

import pytest

from projections.story import tell_all
from tests.support.skirmish import Skirmish


@pytest.mark.parametrize(
    ("mode", "facts"),
    [
        ("kill-team", ["four feet", '18" of a corner', "area terrain"]),
        ("living-damned", ['12" from every edge', 'within 12"', '6" from the others', 'at least 18"']),
        ("left-40k-dead", ["objective", '4" of one table edge', "loot"]),
        ("zombie-night", ['72"', "evenly along the far edge"]),
    ],
)
def test_the_distances_are_told(game, mode, facts):
    play = Skirmish(game, mode, begin=False)
    told = " ".join([tell_all(game.last.facts), *play.view["orders"]])
    assert [fact for fact in facts if fact not in told] == []


def test_a_module_that_is_off_needs_no_setting_up(game):
    play = Skirmish(game, "left-40k-dead", begin=False, safe_room=False, loot=False)
    assert play.view["orders"] == ["Add the teams, then begin the game."]
