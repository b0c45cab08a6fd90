"""What is printed agrees with the rules, and leaves nothing out."""

from typing import get_args

import pytest

from app.web.trait_words import TRAIT_WORDS
from events.equipment.traits import Trait
from rules.equipment.armoury import WEAPONS
from tests.support.pages import text_of

HOME = "/c/aerni/main"


def words(client, path):
    text = text_of(client, f"{HOME}/{path}").replace("\N{DOUBLE PRIME}", '"').replace("\N{EN DASH}", "-")
    return text.replace(" ?", "?").replace(" *", "*")


@pytest.mark.parametrize("path", ["print/cards", "print/reference", "survivors/vex", "rules"])
def test_a_weapon_shows_its_rounds_modifiers_shots_and_traits_with_their_marks(gm, club, path):
    club.act("rules.set", house_rules={"weapons": {"autogun": {"s": 5}}})
    arms = ["missile-launcher", "stub-gun", "autogun", "cap-plasma-pistol", "hand-flamer"]
    club.act("survivor.add", id="vex", name="Vex", weapons=arms)
    text = words(gm, path)
    for line in (
        'Frag 20/72" 0/0 4 6 1/0 - 1.5" radius',
        'Super krak 20/72" 0/0 8 3 1/0 - 0.5" radius',
        'Smoke 20/72" 0/0 - - 1/0 - 2" radius, smoke cloud',
        'Stub gun 8/16" 0/-1 3 - 1 4+ pistol, headshot only',
        'Autogun 12/24" +1/0 5* - 2/1 4+',
        'Cap plasma pistol 6/18" +2/-1 6 2? 2/1 4+',
        "Hand flamer Template Auto 4 5 1 4+ sets alight",
        "? is a guess",
    ):
        assert line in text


def test_a_house_ruled_round_is_marked_and_its_neighbours_are_not(gm, club):
    club.act("rules.set", house_rules={"weapons": {"cyclone": {"rounds": [{"id": "frag", "s": 5}]}}})
    club.act("survivor.add", name="Vex", weapons=["cyclone"])
    text = words(gm, "print/cards")
    assert 'Frag 20/72" 0/0 5* 6 1/0' in text and 'Super krak 20/72" 0/0 8 3 1/0' in text


def test_every_trait_has_its_words():
    assert set(TRAIT_WORDS) == set(get_args(Trait))


def test_the_reference_has_every_weapon_that_is_carried(gm, club):
    ids = list(WEAPONS)
    for start in range(0, len(ids), 8):
        club.act("survivor.add", name=f"No. {start}", weapons=ids[start : start + 8])
    text = words(gm, "print/reference").lower()
    assert [id for id in ids if id.replace("-", " ") not in text] == []


def test_the_reference_marks_the_zombies_figures_and_the_settings(gm, club):
    club.act("rules.set", house_rules={"profiles": {"putrid-zombie": {"t": 5}}, "necrotic_after_days": "2D6"})
    text = words(gm, "print/reference")
    assert "Fresh 2 2? 3 4 1? 3 1? 7? -" in text and "Putrid 1 - 3 5* 1? 3 1? - 5+" in text
    assert "Necrotic after days 2D6*" in text and "1, 2, 4, 6?" in text


def test_a_card_has_the_whole_survivor(gm, club):
    notes = "Owes the ferryman a favour. " * 20 + "The end."
    figures = {"move": 8, "invulnerable": 5}
    club.act("survivor.add", name="Vex", profile=figures, gear=["photon_visor"], notes=notes)
    club.act("survivor.add", name="Kell", profile="arbites")
    text = words(gm, "print/cards")
    for part in ('Move 8" WS 3 BS 3', "Inv 5+", "Gear: photon visor.", notes, "WS 4? BS 4?", "Sv 4+?"):
        assert part in text


def test_the_reference_calls_the_games_by_their_names(gm, club):
    club.act("rules.set", house_rules={"games": ["infestation", "living-damned"]})
    assert "Infestation, Night of the Living Damned" in text_of(gm, "/c/aerni/main/print/reference")
