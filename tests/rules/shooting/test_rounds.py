"""Each kind of round and of thrown thing has its figures, in every weapon that takes it."""

import pytest

from rules.equipment.armoury import PROFILES, WEAPONS
from rules.shooting.rounds import loaded

rule = pytest.mark.rule
PAYLOADS = {"photon": "flash", "smoke": "smoke", "blind": "blind", "stumm": "stumm", "knockdown": "knockdown"}


def figures(id, round, *names):
    return tuple(getattr(loaded(WEAPONS[id], round), name) for name in names)


def traits(id, round=None):
    return set(loaded(WEAPONS[id], round).traits)


@rule("W6")
@pytest.mark.parametrize("id", ["shotgun", "arbites-shotgun", "sawn-off", "ripper-gun"])
def test_every_shotgun_takes_the_same_shells(id):
    assert figures(id, "slug", "to_hit_short", "to_hit_long", "s") == (0, -2, 4)
    assert figures(id, "gas", "s", "radius") == (3, 1)
    shells = ("scatter", "slug", "gas")
    assert [traits(id, shell) - traits(id) for shell in shells] == [{"scatter"}, {"curved"}, {"gas"}]
    if id == "arbites-shotgun":
        assert figures(id, "executioner", "s", "ap") == (4, 5)
    else:
        assert figures(id, "executioner", "to_hit_short", "to_hit_long", "s") == (0, -2, 4)


@rule("W4", "F2")
@pytest.mark.parametrize("id", ["bow", "crossbow", "handbow"])
def test_every_bow_takes_explosive_and_fire_arrows(id):
    assert figures(id, "explosive", "s", "ap") + figures(id, "fire", "ignites") == (4, 5, 5)


@rule("W13", "W14", "W15")
@pytest.mark.parametrize(("id", "frag"), [("grenade-launcher", 3), ("missile-launcher", 4)])
def test_a_launchers_rounds_are_those_of_the_grenades(id, frag):
    assert figures(id, "frag", "s", "ap") + figures(id, "krak", "s", "ap") == (frag, 6, 6, 4)
    assert all(trait in traits(id, round) for round, trait in PAYLOADS.items())


@rule("W8", "W13")
@pytest.mark.parametrize("id", ["missile-launcher", "cyclone"])
def test_missiles_have_their_warheads_and_markers(id):
    warheads = [figures(id, round, "s", "ap", "radius") for round in ("frag", "super-krak")]
    assert warheads == [(4, 6, 1.5), (8, 3, 0.5)]


@rule("W12", "W13", "A4")
@pytest.mark.parametrize("kind", ["frag", "ogryn-frag", "krak", *PAYLOADS])
def test_a_grenade_is_thrown_singly_up_to_6_inches_with_no_modifier(kind):
    id = f"{kind}-grenade"
    assert figures(id, None, "long", "to_hit_short", "shots", "sustained") == (6, 0, 1, 0)
    assert {"thrown", "grenade"} <= traits(id)


@rule("W13")
def test_an_ogryns_grenade_is_a_frag_at_s4():
    assert figures("ogryn-frag-grenade", None, "s", "ap", "radius") == (4, 6, 1.5)


@rule("W3", "W12", "W16")
@pytest.mark.parametrize("id", ["throwing-knife", "throwing-axe", "stone", "improvised-missile", "molotov"])
def test_other_things_are_thrown_singly_and_all_but_a_molotov_silently(id):
    assert (figures(id, None, "shots", "sustained"), "silent" in traits(id)) == ((1, 0), id != "molotov")


@rule("F2")
@pytest.mark.parametrize("id", ["flamer", "hand-flamer", "improvised-flamer", "improvised-hand-flamer"])
def test_every_flamer_is_s4_ap5_and_always_sets_alight(id):
    assert figures(id, None, "s", "ap", "shots", "ignites") == (4, 5, 1, 1)


@rule("A6", "A7")
def test_an_improvised_hand_flamer_is_a_hand_flamer_that_is_unreliable():
    assert traits("improvised-hand-flamer") == traits("hand-flamer") | {"unreliable"}


@rule("A9")
def test_a_maximal_shot_is_s10_to_72_inches():
    assert figures("heavy-cap-plasma", "maximal", "s", "long") == (10, 72)


@rule("C7")
@pytest.mark.parametrize("id", ["survivor", "civilian", "trooper", "leader", "arbites"])
def test_the_living_all_move_6_inches(id):
    assert PROFILES[id].move == 6
