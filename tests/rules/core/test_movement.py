"""How far a survivor can go, and reach."""

import pytest


def place(game, **inches):
    for id, x in inches.items():
        game.do("model.place", model=id, at={"x": x, "y": 0})


@pytest.mark.rule("C7")
@pytest.mark.parametrize(
    ("gap", "fields", "short"), [(6, {}, False), (7, {}, True), (7, {"range": 5}, False)]
)
def test_a_charge_takes_its_range_from_positions(docks, gap, fields, short):
    place(docks.survivor().zombies(), vex=0, mob=gap)
    assert docks.do("charge", charger="vex", targets=["mob"], **fields)[0].falls_short is short


@pytest.mark.rule("W7")
def test_solvent_takes_its_range_from_positions(docks):
    place(docks.survivor().survivor("orla", "web-pistol").give("vex", "webbed"), vex=0, orla=2.5)
    assert docks.refused("web.dissolve", survivor="orla", model="vex").rule == "W7"
    place(docks, orla=2)
    docks.do("web.dissolve", survivor="orla", model="vex")
    assert docks.has("vex") == {}


@pytest.mark.rule("C7")
def test_difficult_ground_is_never_quicker_than_open(docks):
    docks.survivor(profile={"move": 5})
    [move] = docks.do("survivor.move", survivor="vex", difficult=True, dice={"move": [6, 1]})
    assert move.inches == 5
