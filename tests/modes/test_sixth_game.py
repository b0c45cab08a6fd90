"""The example in docs/modes/adding-a-game.md, in a process of its own: a game registers for good."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PLAY = """
from tests.support.game import Game
from tests.support.skirmish import Skirmish, models

play = Skirmish(Game(), "last-stand", models("Guard", 2, "lasgun"), turns=2)
play.next(2)
play.do("unit.shoot", "reds", target="wave-1", range=20, dice={"to_hit": [4, 1], "to_wound": [4]})
print(play["wave-1"].count, play.do(".dig_in", "reds"), play.next(2))
"""
PAGE = (ROOT / "docs/modes/adding-a-game.md").read_text(encoding="utf-8")
# The example as it was first released. Games were written from it, so never edit it.
RELEASED = Path(__file__).with_name("released_last_stand.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "example", [re.findall(r"```python\n(.*?)```", PAGE, re.S)[0], RELEASED], ids=["manual", "released"]
)
def test_the_sixth_game_is_played_to_its_end(example):
    ran = subprocess.run(
        [sys.executable, "-c", example + PLAY], cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert (ran.stderr, ran.stdout.strip()) == ("", "3 Reds: gone to ground. Dawn comes.")
