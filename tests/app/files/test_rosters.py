"""Reading BattleScribe and New Recruit rosters."""

from pathlib import Path

import pytest

from app.files.reading import read_list
from rules.survivors.army_list import STATS
from tests.support.rosters import DIALECTS, gun, night_shift, pick, profile, roster, statline

REAL = Path(__file__).parents[4] / "shared" / "rosters"


def line(model):
    return [model.stats.get(stat) for stat in STATS]


def armed(*units):
    return [(model.name, [each.name for each in model.weapons]) for model in read_list(roster(*units)).models]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_reads_the_same(dialect):
    army = read_list(night_shift(dialect))
    assert [(model.id, model.points) for model in army.models] == [
        ("zoe-brandt", 60),
        *[(f"watchman-{number}", 8 + 20 / 4) for number in (1, 2, 3)],
        ("corporal", 6 + 20 / 4),
        ("truck", 35),
    ]
    assert [(unit.category, unit.points) for unit in army.units] == [("HQ", 60), ("Troops", 85)]
    assert army.points == 145
    captain, watchman, *_, truck = army.models
    assert (captain.name, line(captain), captain.character) == (
        "Zoë Brandt",
        [5, 4, 3, 3, 2, 4, 3, 9, 4],
        True,
    )
    [pistol] = captain.weapons
    assert (pistol.type, pistol.range, pistol.s, pistol.ap, pistol.points) == ("Pistol", 12, 4, 6, 10)
    assert [each.name for each in watchman.weapons] == ["Lasguns"]
    assert (truck.on_foot, truck.armour, truck.weapons) == (False, (11, 10, 10), ())
    assert [each.name for each in army.skipped] == ["Truck"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("dialect", ["2.03", "json"])
def test_a_roster_may_have_been_saved_again_in_another_encoding(dialect, encoding):
    assert read_list(night_shift(dialect).decode().encode(encoding)).models[0].name == "Zoë Brandt"


@pytest.mark.parametrize("dialect", ["2.03", "json"])
def test_a_roster_that_is_not_unicode_warns_of_the_guess_until_its_encoding_is_given(dialect):
    data = night_shift(dialect).decode().encode("cp1252")
    assert read_list(data).warnings[0].startswith("The file is not UTF-8, and was read as")
    assert read_list(data, "cp1252") == read_list(night_shift(dialect))


def test_json_that_was_pasted_with_a_fence_or_a_comment_is_still_json():
    for pasted in (b"```json\n%s\n```\n", b"// from New Recruit\n%s"):
        assert read_list(pasted % night_shift("json")) == read_list(night_shift("json"))


def test_a_statline_on_the_unit_goes_to_the_model_of_its_name():
    unit = pick(
        "unit",
        "Scouts",
        statline("Scout"),
        statline("Scout Sergeant", "4 4 3 3 1 3 2 8 4+"),
        statline("Hound"),
        pick("upgrade", "Scout w/ shotgun", gun("Shotgun", number=2), number=2),
        pick("model", "1) Scout Sergeant"),
    )
    army = read_list(roster(unit))
    assert [(model.name, model.stats["ws"]) for model in army.models] == [
        ("Scout w/ shotgun 1", 3),
        ("Scout w/ shotgun 2", 3),
        ("Scout Sergeant", 4),
    ]
    assert [each.name for each in army.skipped] == ["Hound"]


def test_a_statline_may_be_on_a_child_upgrade_or_only_on_a_sibling():
    adept = pick("model", "Adept", pick("upgrade", "Magos", statline("Magos", "3 4 3 4 2 3 2 9 3+")))
    grots = pick(
        "unit",
        "Mob",
        pick("model", "Grot", statline("Grot", "2 3 2 2 1 2 1 5 -")),
        pick("model", "Grot w/ flag"),
    )
    assert [(model.name, model.stats["t"]) for model in read_list(roster(adept, grots)).models] == [
        ("Adept", 4),
        ("Grot", 2),
        ("Grot w/ flag", 2),
    ]


def test_a_suit_changes_its_wearer_but_a_drone_is_another_model():
    suit = pick("upgrade", "Heavy suit", statline("Commander in heavy suit", "4 4 4 5 3 3 3 9 2+"))
    drones = pick("upgrade", "Drone", statline("Drone"), gun("Carbine", number=2), number=2)
    commander = pick("model", "Commander", statline("Commander"), suit, drones, gun("Rifle"))
    assert armed(commander) == [
        ("Commander in heavy suit", ["Rifle"]),
        ("Drone 1", ["Carbine"]),
        ("Drone 2", ["Carbine"]),
    ]


def test_a_character_who_is_a_unit_keeps_their_place_beside_a_retinue_or_a_transport():
    servant = pick("model", "Servant", statline("Servant"))
    lord = pick("unit", "Lord", statline("Lord"), gun("Pistol"), servant)
    truck = pick("model", "Truck", profile("Truck", "Front=10 Side=10 Rear=10"))
    medic = pick("unit", "Field Medics", statline("Medic"), truck)
    assert [name for name, _ in armed(lord, medic)] == ["Lord", "Servant", "Field Medics", "Truck"]


def test_a_model_with_a_pet_may_have_its_statline_on_the_unit():
    handler = pick("model", "Handler", pick("upgrade", "Hound", statline("Hound")))
    boys = pick("upgrade", "Boy w/ club", number=2)
    unit = pick("unit", "Mob", statline("Handler"), statline("Wild Boy"), handler, boys)
    assert [name for name, _ in armed(unit)] == ["Handler", "Hound", "Boy w/ club 1", "Boy w/ club 2"]


def test_a_table_of_damage_is_no_model():
    tracks = [profile("Beast 2", "W=3-5 M=4 BS=5+"), profile("Beast 3", "S=5 T=6 A=1", Remaining_W="1-2")]
    beast = pick("unit", "Beast", statline("Beast"), pick("upgrade", "Damage", *tracks))
    assert armed(beast) == [("Beast", [])]


def test_number_is_a_total_and_a_name_may_hold_one():
    pair = pick("model", "Gunner", statline("Gunner"), gun("Pistol", number=4), number=2)
    grots = pick("unit", "Mob", statline("Grot"), pick("upgrade", "3 Grots"), pick("model", "Ogre", number=0))
    assert armed(pair, grots) == [
        *[(f"Gunner {number}", ["Pistol", "Pistol"]) for number in (1, 2)],
        *[(f"Grot {number}", []) for number in (1, 2, 3)],
    ]


def test_a_squads_free_weapon_goes_to_all_and_one_that_was_paid_for_to_one_of_the_ranks():
    leader = pick("model", "Boss", statline("Boss"), gun("Rifle"))
    ranks = pick("model", "Hand", statline("Hand"), number=2)
    unit = pick("unit", "Crew", leader, ranks, gun("Rifle"), gun("Flamer", points=5), gun("Melta", points=9))
    assert armed(unit) == [
        ("Boss", ["Rifle"]),
        ("Hand 1", ["Rifle", "Flamer"]),
        ("Hand 2", ["Rifle", "Melta"]),
    ]
    assert "does not say who has the Flamer" in read_list(roster(unit)).models[1].doubts[-1]


def test_a_weapons_modes_are_one_weapon_and_a_bundle_is_several():
    figures = 'Range=12" S=6 AP=-2 D=1'
    plasma = pick(
        "upgrade", "Plasma gun", profile("➤ Plasma gun - low", figures), profile("Plasma gun (high)", figures)
    )
    bundle = pick(
        "upgrade", "Frag & Krak grenades", profile("Frag grenade", figures), profile("Krak grenade", figures)
    )
    [model] = read_list(
        roster(pick("model", "Vet", statline("Vet"), plasma, bundle, pick("upgrade", "Vox")))
    ).models
    assert [each.name for each in model.weapons] == ["Plasma gun", "Frag grenade", "Krak grenade"]
    assert (model.weapons[0].ap, model.wargear) == (3, ("Vox",))


def test_a_skill_written_as_a_roll_is_converted_and_what_is_missing_is_told():
    army = read_list(
        roster(pick("model", "Major", profile("Major", 'M=6" WS=2+ BS=4+ S=3 T= W=4 A=D3 Ld=9 Sv=4+/5++')))
    )
    assert (line(army.models[0]), army.models[0].invulnerable) == ([5, 3, 3, None, 4, None, None, 9, 4], 5)
    assert army.warnings == (
        "Major: the list gives no usable Toughness, Initiative and Attacks, so the default stands in.",
    )


def test_skills_strength_and_attacks_may_sit_on_the_weapons():
    weapons = [
        pick("upgrade", "Fist", profile("Fist", "Range=Melee A=3 WS=4+ S=8 AP=-2 D=2")),
        pick("upgrade", "Knife", profile("Knife", "Range=Melee A=2 WS=3+ S=4 AP=0 D=1")),
        pick("upgrade", "Rifle", profile("Rifle", 'Range=24" A=2 BS=5+ S=5 AP=0 D=1')),
    ]
    model = pick("model", "Ghoul", profile("Ghoul", 'M=5" T=4 SV=7+ W=1 LD=8+ OC=1'), *weapons)
    assert line(read_list(roster(model)).models[0]) == [4, 2, 4, 4, 1, None, 2, 6, 7]


def test_another_games_statline_is_not_converted_but_its_model_is_offered():
    army = read_list(roster(pick("model", "Sneak", profile("Sneak", "M=3 APL=2 GA=1 DF=3 SV=5+ W=10"))))
    [model] = army.models
    assert (model.stats, model.on_foot, model.points, model.character, army.points) == (
        {},
        True,
        None,
        None,
        None,
    )
    assert "cannot be converted" in army.warnings[0]


def test_a_count_in_a_weapons_name_is_that_many_unless_the_profile_is_the_pairs():
    figures = 'Range=12" S=4 AP=5'
    pistols = pick("upgrade", "Two Pistols", profile("Pistol", figures))
    rifles = pick("upgrade", "2x Rifle", profile("Rifle", figures))
    pair = pick("model", "Vet", statline("Vet"), pistols, rifles, gun("Two claws"), gun("Two handed axe"))
    assert armed(pair) == [("Vet", ["Pistol", "Pistol", "Rifle", "Rifle", "Two claws", "Two handed axe"])]


@pytest.mark.parametrize("name", ["Standard Wargear", "Rifle and sidearm"])
def test_a_bundle_need_not_name_all_its_weapons(name):
    bundle = pick("upgrade", name, *(profile(each, 'Range=12" S=3 AP=-') for each in ("Rifle", "Pistol")))
    assert armed(pick("model", "Vet", statline("Vet"), bundle)) == [("Vet", ["Rifle", "Pistol"])]


@pytest.mark.parametrize("notes", ["customNotes", "customDescription"])
def test_what_the_player_wrote_on_a_unit_of_one_is_its_models(notes):
    unit = pick("unit", "Praetor", pick("model", "Guard Praetor", statline("Praetor")), customName="Old Tom")
    written = b'customName="Old Tom"><%s>Limps</%s>' % (notes.encode(), notes.encode())
    [model] = read_list(roster(unit, dialect="2.03").replace(b'customName="Old Tom">', written)).models
    assert (model.name, model.notes) == ("Old Tom", "Limps")


def test_a_hidden_profile_is_not_in_force():
    lines = statline("Sergeant"), statline("Veteran", "4 4 3 3 1 3 2 9 5+")
    data = roster(pick("model", "Sergeant", *lines), dialect="1.15")
    army = read_list(data.replace(b'<profile name="Sergeant"', b'<profile hidden="true" name="Sergeant"'))
    assert (army.models[0].stats["ld"], army.skipped) == (9, ())


def test_a_dash_before_an_invulnerable_save_is_no_armour():
    army = read_list(
        roster(pick("model", "Seer", statline("Seer", "5 \u2013 3 3 3 5 4 10 -/4++")), dialect="1.15")
    )
    assert (line(army.models[0]), army.models[0].invulnerable, army.warnings) == (
        [5, 0, 3, 3, 3, 5, 4, 10, 7],
        4,
        (),
    )


@pytest.mark.parametrize(
    ("name", "text", "save"),
    [
        ("Invulnerable Save", "4+", 4),
        ("Ward", "Models in this unit have a 5+ invulnerable save.", 5),
        ("Shield", "A model with a shield has a 3+ invulnerable save.", None),
    ],
)
def test_a_units_invulnerable_save_is_its_models_if_it_holds_for_all(name, text, save):
    unit = pick("unit", "Guard", profile(name, "", Description=text), pick("model", "Vet", statline("Vet")))
    assert read_list(roster(unit)).models[0].invulnerable == save


def test_a_free_leader_is_priced_as_one_of_the_ranks_out_of_the_units_own_cost():
    ranks = pick("model", "Hand", statline("Hand"), number=3, points=30)
    unit = pick("unit", "Crew", pick("model", "Boss", statline("Boss")), ranks, points=18)
    assert [model.points for model in read_list(roster(unit)).models] == [10 + (18 - 10) / 4] * 4


@pytest.mark.skipif(not REAL.is_dir(), reason="the real rosters are not beside this checkout")
@pytest.mark.parametrize(
    ("file", "points", "on_foot", "name", "figures"),
    [
        ("hh1-dark-angels.ros", 840, 26, "Legion Centurion", [5, 5, 4, 4, 2, 5, 3, 9, 3]),
        ("hh1-mechanicum.ros", 1715, 51, "Tech-thrall 10", [2, 2, 4, 3, 1, 2, 1, 7, 5]),
        ("hh3-small-game-newrecruit.rosz", 747, 36, "Centurion", [6, 5, 4, 4, 3, 5, 4, 9, 2]),
        ("killteam2021-orks.rosz", None, 8, "Bomb Squig", [None] * 9),
        ("40k8-yarrick-bs201.ros", 130, 1, "Commissar Yarrick", [5, 5, 3, 4, 4, None, 3, 9, 4]),
        ("40k9-servitors.rosz", 30, 4, "Servitor 4", [2, 2, 3, 3, 1, None, 1, 6, 4]),
        ("40k10-death-guard-newrecruit.json", 995, 28, "Poxwalker 10", [2, None, 3, 4, 1, None, 2, 6, 7]),
    ],
)
def test_real_rosters(club, file, points, on_foot, name, figures):
    data = (REAL / file).read_bytes()
    assert {model.name: line(model) for model in read_list(data).models}[name] == figures
    imported = club.post("imports/roster", data=data)
    assert (imported["points"], len(imported["survivors"])) == (points, on_foot)
    assert len(club.state()["survivors"]) == on_foot
