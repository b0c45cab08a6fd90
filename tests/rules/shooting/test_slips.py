"""What the rules forbid, and the tracker records with a warning."""

import pytest

from tests.support.firing import shoot


def warned(docks, weapon, **fields):
    shoot(docks, weapon, {"to_hit": [1]}, **fields)
    return " ".join(docks.last.warnings)


@pytest.mark.rule("C6")
def test_shooting_while_locked_in_combat(docks):
    docks.survivor("vex", "autogun").zombies()
    assert not warned(docks, "autogun")
    docks.do("charge", charger="mob", targets=["vex"])
    assert warned(docks, "autogun") == "Vex is locked in close combat, and may not shoot."


@pytest.mark.rule("W5", "C1")
@pytest.mark.parametrize(
    ("weapon", "moved", "shots"), [("stub-gun", False, 1), ("autogun", False, 2), ("autogun", True, 1)]
)
def test_more_shots_in_a_turn_than_the_weapon_has(docks, weapon, moved, shots):
    docks.survivor("vex", weapon).zombies()
    for _ in range(2):
        docks.next_turn()
        told = [warned(docks, weapon, moved=moved) for _ in range(shots + 2)]
        assert ["already fired" in each for each in told] == [False] * shots + [True, True]


@pytest.mark.rule("W5")
def test_a_table_that_logs_no_turns_is_told_once(docks):
    docks.survivor("vex", "stub-gun").zombies()
    assert [bool(warned(docks, "stub-gun")) for _ in range(4)] == [False, True, False, False]


@pytest.mark.rule("W5")
def test_outside_a_battle_there_are_no_turns(game):
    game.survivor("vex", "stub-gun").zombies()
    assert not any(warned(game, "stub-gun") for _ in range(2))


CHARGE = {"type": "charge", "charger": "vex", "targets": ["mob"]}
BLOWS = {
    "type": "fight",
    "attacks": [{"attacker": "vex", "target": "mob", "charging": True}],
    "dice": {"to_hit:vex": [1, 1]},
}


@pytest.mark.rule("C7")
@pytest.mark.parametrize(
    ("then", "deed"),
    [(CHARGE, "charge"), (BLOWS, "charge"), ({"type": "survivor.move", "survivor": "vex"}, "move")],
)
def test_charging_or_moving_after_heavy_fire(docks, then, deed):
    warned(docks.survivor("vex", "heavy-stubber").zombies(), "heavy-stubber")
    assert docks.replay([then])
    assert docks.last.warnings == [f"Vex has fired the heavy stubber this turn, and so may not {deed}."]


@pytest.mark.rule("C7")
@pytest.mark.parametrize(
    ("weapon", "gear", "turns"),
    [("laspistol", [], 0), ("heavy-stubber", [], 1), ("heavy-stubber", ["terminator_armour"], 0)],
)
def test_a_pistol_a_turn_ago_or_terminator_armour_leaves_the_charge_free(docks, weapon, gear, turns):
    warned(docks.survivor("vex", weapon, gear=gear).zombies(), weapon)
    for _ in range(turns):
        docks.next_turn()
    assert docks.replay([CHARGE])
    assert docks.last.warnings == []
