"""The data file against the figures written out a second time. A * marks a guess, and - is none."""

import pytest

from projections.state.campaign import Campaign
from rules.equipment.armoury import DATA, PROFILES, WEAPONS, type_id
from rules.shooting.rounds import loaded

FIGURES = (
    "short",
    "long",
    "to_hit_short",
    "to_hit_long",
    "s",
    "ap",
    "ammo",
    "shots",
    "shots_moving",
    "sustained",
)
GUNS = """
stub-gun           8   16  0   -1  3   -   4   1   -  0   pistol headshot_only
antique-pistol     6*  12* 0*  -1* 3*  -*  6*  1   -  0   pistol headshot_only
autopistol         8   16  2   0   3   -   4   2   1  0   pistol
laspistol          8   16  2   -1  3   -   2   2   1  0   pistol
bolt-pistol        8   16  2   0   4   5   6   2   1  0   pistol
cap-plasma-pistol  6   18  2   -1  6   2*  4   2   1  1   pistol capacitor
hot-plasma-pistol  6*  12  2*  -1* 7   2   4*  2   1  1*  pistol overheats
hand-flamer        -   -   0   0   4   5   4   1   -  0   pistol template canister
web-pistol         4   8   0   -1  -   -   6   1   -  0   pistol web
autogun            12  24  1   0   3   -   4   2   1  0
lasgun             12  24  1   0   3   -   2   2   1  0
boltgun            12  24  1   0   4   5   6   2   1  0
storm-bolter       12  24  1   0   4   5   6*  2   -  1
hunting-rifle      8   32  -1  0   3   -*  4   1   -  0
shotgun            4   18  1   -1  3   -   4   1*  -  0   knock_back
arbites-shotgun    4*  18* 1*  -1* 3*  -*  4*  2*  -  0   knock_back
sawn-off           4   8   2   0   3   -   4*  1   -  0   knock_back
ripper-gun         6   12  2*  -2  4   6   6*  2   -  2   knock_back bulky
bow                12  24  0   -1  3   -*  4*  1   -  0   headshot_only silent light_missile
crossbow           16  32  0   -1  4   -*  4*  1   0  0   headshot_only silent light_missile
handbow            8   16  0   -1  4   -*  4*  1   0  0   headshot_only silent light_missile one_handed
musket             12  24  0   -1  3   -*  6*  1   0  0   headshot_only
sling              9*  18  -1  -1  3   -*  -*  1   -  0   headshot_only silent stone
flamer             -   -   0   0   4   5   4   1   -  0   template
improvised-flamer  -   -   0   0   4   5   4   1   -  0   template unreliable
cap-plasma-gun     6   24  1   0   7   2*  4   2   1  1   capacitor
hot-plasma-gun     12* 24  1*  0*  7   2   4*  2   1  1*  overheats
heavy-cap-plasma   20  40  0   0   7   2*  4   1   0  0
hot-plasma-cannon  18* 36  0*  0*  7   2   4*  1   0  0   blast overheats
grenade-launcher   20  60  0   -1  -   -   -   1   -  0   grenade
missile-launcher   20  72  0   0   -   -   -   1   0  0   grenade
cyclone            20  72  0   0   -   -   -   1   0  0   grenade salvo mount_only
heavy-stubber      20  40  0   0   4   6   4   3   0  2
heavy-bolter       20  40  0   0   5   4   6   2   0  2
assault-cannon     12  32  1   0   6   4   4*  3   -  3   seizes mount_only
scatter-laser      20  60  1   0   6   6   2*  6   0  2*  random_shots
heavy-webber       12  24  0   0   -   -   6*  1   0  0   web
hand-weapon        -   -   0   0   -   -   -   1   -  0   melee
bayonet            -   -   0   0   -   -   -   1   -  0   accessory
two-handed-weapon  -   -   0   0   -   -   -   1   -  0   melee two_handed
spear              6   6   0   0   -   -   -   1   -  0   melee two_handed spear thrown silent headshot_only heavy_missile
chainsword         -   -   0   0   4   5   -   1   -  0   melee noisy
chainsaw           -   -   0   0   4   5   -   1   -  0   melee noisy
power-weapon       -   -   0   0   -   -   -   1   -  0   melee power
power-maul         -   -   0   0   5   -   -   1   -  0   melee power stun
suppressor-shield  -   -   0   0   3   -   -   1   -  0   shield
"""  # noqa: E501

STATS = ("ws", "bs", "s", "t", "w", "i", "a", "ld", "save")
MODELS = """
survivor         3   3   3   3   1   3   1   7   -
civilian         2   2   3   3   1   3   1   6   -
trooper          3   3   3   3   1   3   1   7   5
leader           4   4   3   3   1   4   1   8   -
arbites          4*  4*  3*  3*  1*  3*  1*  8*  4*
fresh-zombie     2   2*  3   4   1*  3   1*  7*  -
necrotic-zombie  2   0   3   4   1*  3   1*  0   5
putrid-zombie    1   0   3   4   1*  3   1*  0   5
"""


def rows(table):
    return [
        pytest.param(*(cells := line.split())[:1], cells[1:], id=cells[0])
        for line in table.strip().splitlines()
    ]


def check(held, row, names, cells):
    written = dict(zip(names, cells, strict=False))
    figures = {
        name: None if cell.rstrip("*") == "-" else int(cell.rstrip("*")) for name, cell in written.items()
    }
    assert {name: getattr(held, name) for name in names} == figures
    assert set(row.get("guessed", ())) == {name for name, cell in written.items() if cell.endswith("*")}


@pytest.mark.rule("W1")
@pytest.mark.parametrize(("id", "cells"), rows(GUNS))
def test_a_weapon_has_its_figures_and_owns_up_to_its_guesses(id, cells):
    check(WEAPONS[id], DATA["weapons"][id], FIGURES, cells)
    assert set(WEAPONS[id].traits) == set(cells[len(FIGURES) :])


@pytest.mark.parametrize(("id", "cells"), rows(MODELS))
def test_a_profile_has_its_figures_and_owns_up_to_its_guesses(id, cells):
    check(PROFILES[id], DATA["profiles"][id], STATS, cells)


@pytest.mark.rule("W7", "W13", "W14", "W15", "W16")
def test_each_marker_has_its_radius():
    radii = {"frag": 1.5, "krak": 0.5, "photon": 1.5, "smoke": 2, "blind": 2, "stumm": 2, "knockdown": 2}
    for round, radius in radii.items():
        thrown = WEAPONS[f"{round}-grenade"]
        assert (thrown.radius, thrown.long) == (radius, 6)
        assert {loaded(WEAPONS[id], round).radius for id in ("grenade-launcher", "missile-launcher")} == {
            radius
        }
    assert (WEAPONS["molotov"].radius, WEAPONS["heavy-webber"].radius) == (1.5, 2)


@pytest.mark.parametrize(
    ("id", "names"),
    [
        ("autogun", ["autorifle"]),
        ("boltgun", ["bolter"]),
        ("hand-weapon", ["knife", "club", "axe", "sword", "crowbar", "machete"]),
        ("bayonet", ["combat accessory"]),
        ("two-handed-weapon", ["fire axe", "sledgehammer"]),
        ("power-weapon", ["power sword", "Power Axe"]),
    ],
)
def test_a_weapon_answers_to_its_other_names(id, names):
    assert {type_id(Campaign(), name) for name in names} == {id}


def test_no_name_means_two_weapons_and_no_key_is_misspelt():
    for id, row in DATA["weapons"].items():
        assert {type_id(Campaign(), name) for name in (id, *row.get("also", ()))} == {id}
        assert set(row) <= {*WEAPONS[id].__struct_fields__, "also", "guessed", "thrown_as"}
        for written, round in zip(row.get("rounds", ()), WEAPONS[id].rounds, strict=True):
            assert set(written) <= {*round.__struct_fields__, "guessed"}
