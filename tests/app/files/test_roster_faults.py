"""The ways in which catalogues hide who is who, who has what, and what it does."""

from pathlib import Path

import pytest

from app.files.reading import read_list
from app.problems import Problem
from tests.support.rosters import gun, pick, profile, roster, statline

LISTS = Path(__file__).parent / "lists"


def sample(number):
    return next(LISTS.glob(f"{number:02}-*")).read_bytes()


def arms(data):
    return [[each.name for each in model.weapons] for model in read_list(data).models]


def squad(*parts, size=4):
    return roster(pick("unit", "Crew", pick("model", "Hand", statline("Hand"), number=size), *parts))


def armoury(club, data):
    reply = club.post("imports/roster", data=data)
    return reply, club.state()["house_rules"]["weapons"]


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (1, [["Autogun"], []]),
        (3, [["Autogun", "Grenade launcher"], *[["Autogun"]] * 4]),
        (4, [["Lasgun"]] * 5),
        (6, [["Boat hook"], ["Boat hook"], ["Mallet"], ["Mallet"], ["Chainsword"]]),
        (7, [*[["Bolters"]] * 4, ["Bolter"]]),
    ],
)
def test_who_has_what(number, expected):
    assert arms(sample(number)) == expected


def test_a_guess_is_told_on_the_models_that_it_touches_and_a_pair_stays_together():
    assert [bool(each.doubts) for each in read_list(sample(3)).models] == [True] + [False] * 4
    assert [each.wargear for each in read_list(sample(6)).models] == [(), (), ("Lid",), ("Lid",), ()]


def test_the_plainer_of_two_free_guns_is_the_squads_whichever_comes_first():
    flamer = gun("Flamer", "Range=Template Strength=4 AP=5", "Assault 1")
    assert arms(squad(flamer, gun("Rifle"), size=3)) == [["Rifle", "Flamer"], ["Rifle"], ["Rifle"]]


def test_what_is_left_over_from_an_even_share_is_not_lost():
    assert list(map(len, arms(squad(gun("Pistol", number=6))))) == [2, 2, 1, 1]


def test_a_weapon_has_the_profile_that_is_written_on_a_squad_mate_or_on_the_unit():
    named = pick("model", "Mate", statline("Mate"), pick("upgrade", "Harpoon"))
    unit = pick("unit", "Crew", pick("model", "Hand", statline("Hand"), gun("Harpoon")), named)
    assert [model.weapons[0].range for model in read_list(roster(unit)).models] == [24, 24]
    profiles = [profile(name, 'Range=18" S=4 AP=-') for name in ("Shoota", "Slugga")]
    boys = [pick("model", f"Boy w/ {name}", number=2) for name in ("shoota", "slugga")]
    mob = pick("unit", "Mob", statline("Boy"), *profiles, *boys)
    assert arms(roster(mob)) == [["Shoota"], ["Shoota"], ["Slugga"], ["Slugga"]]


def test_a_leader_is_found_under_another_name_than_his_statlines():
    assert [model.stats["w"] for model in read_list(sample(1)).models] == [3, 1]
    tough = "4 4 3 3 2 3 2 9 5+"
    lord = pick("unit", "Lord Marshal", statline("Praetor", tough), pick("model", "Page", statline("Page")))
    assert [(each.name, each.stats["w"]) for each in read_list(roster(lord)).models] == [
        ("Lord Marshal", 2),
        ("Page", 1),
    ]
    *_, veteran = read_list(
        squad(statline("Sergeant", tough), pick("upgrade", "Veteran Sergeant", gun("Axe")))
    ).models
    assert (veteran.name, veteran.stats["w"], veteran.weapons[0].name) == ("Veteran Sergeant", 2, "Axe")


def test_the_ranks_never_take_their_leaders_statline():
    on_the_unit = pick(
        "unit", "Watch", statline("Sergeant"), pick("model", "Guard", number=4), pick("model", "Sergeant")
    )
    for data in (sample(2), roster(on_the_unit)):
        *guards, sergeant = read_list(data).models
        assert ([each.stats for each in guards], sergeant.stats["t"]) == ([{}] * 4, 3)
        assert all("no statline" in each.doubts[0] for each in guards)


def test_a_hammers_strength_is_not_its_bearers(club):
    reply, weapons = armoury(club, sample(9))
    [smith] = reply["survivors"]
    assert (smith["profile"]["s"], weapons["forge-hammer"]["s"]) == (3, 10)
    assert "no usable Strength" in smith["doubts"][-1]


def test_an_invulnerable_save_is_kept_if_it_always_holds_and_only_by_who_has_it():
    runner, *divers = read_list(sample(10)).models
    assert [each.invulnerable for each in (runner, *divers)] == [None, 4, 4]
    assert "invulnerable save of Dash is left out" in runner.doubts[0]
    shield = pick("upgrade", "Shield", profile("Shield", "", Description="Confers a 3++ save."), points=5)
    assert [each.invulnerable for each in read_list(squad(shield, size=2)).models] == [3, None]


def test_weapons_keep_what_makes_them_so(club):
    reply, weapons = armoury(club, sample(8))
    assert weapons == {
        "pipe-bombs": {
            "short": 3,
            "long": 6,
            "s": 3,
            "shots": 6,
            "traits": ["thrown", "grenade", "random_shots"],
        },
        "oil-sprayer": {"s": 4, "ammo": 4, "traits": ["template"]},
        "deck-cannon": {
            "short": 18,
            "long": 36,
            "s": 6,
            "ammo": 4,
            "shots": 12,
            "shots_moving": 0,
            "traits": ["random_shots"],
        },
        "steam-fist": {"s": 3 * 2, "ap": 2, "traits": ["melee"]},
        "boarding-axe": {"s": 3 + 2, "traits": ["melee"]},
    }
    assert any("2D6 shots are rolled as one D12" in each for each in reply["warnings"])


@pytest.mark.parametrize(
    ("written", "figures", "told"),
    [
        ({"Range": '24"', "Type": "Rapid Fire 2"}, {"shots": 4, "shots_moving": 2}, ""),
        ({"Range": '24"', "A": "2", "Keywords": "Rapid Fire 1"}, {"shots": 3, "shots_moving": 2}, ""),
        ({"Range": '24"', "Type": "Salvo 2/4, Shred"}, {"shots": 4, "shots_moving": 2}, "Left out: Shred."),
        (
            {"Range": '24"', "A": "D3", "D": "2", "Keywords": "Blast"},
            {"traits": ["random_shots"]},
            "Damage 2",
        ),
        ({"Range": "Template", "Type": "Assault 1, Blaze"}, {"traits": ["template"], "ignites": 1}, ""),
        ({"Range": '12"', "A": "D6", "Keywords": "Torrent, Pistol"}, {"traits": ["template", "pistol"]}, ""),
        (
            {"Rng S": '8"', "Rng L": '24"', "Acc S": "+1", "Am": "6+"},
            {"short": 8, "to_hit_short": 1, "ammo": 6},
            "",
        ),
        ({"Range": '12"', "S": "User", "Type": "Assault 1"}, {"s": None}, ""),
        ({"Range": '12"', "S": "*"}, {"s": 3}, "no usable Strength"),
        ({"Range": "E", "S": "S+1"}, {"s": 4, "traits": ["melee"]}, "fixed at 4"),
        (
            {"Range": "-", "S": "D", "Type": "Melee, Two-handed"},
            {"traits": ["melee", "two_handed"]},
            "cannot be used",
        ),
    ],
)
def test_each_editions_way_of_writing_a_weapon(club, written, figures, told):
    weapon = pick("upgrade", "Thing", ("Thing", {"S": "4", "AP": "-"} | written))
    reply, weapons = armoury(club, roster(pick("model", "Vet", statline("Vet"), weapon)))
    assert {key: weapons["thing"].get(key) for key in figures} == figures
    assert told in reply["warnings"][0]


def test_a_fist_goes_by_each_bearers_strength_however_the_list_is_shared_out(club):
    fist = gun("Steam fist", "Range=Melee S=x2 AP=2", "Melee")
    data = roster(
        *(
            pick("model", name, statline(name, f"3 3 {s} 3 1 3 1 7 5+"), fist)
            for name, s in (("Vet", 3), ("Ogre", 5))
        )
    )
    for id, weapon, s in (("ogre", "steam-fist-s10", 10), ("vet", "steam-fist", 6)):
        [survivor] = club.post("imports/roster", data=data, query={"only": id})["survivors"]
        assert (survivor["weapons"], club.state()["house_rules"]["weapons"][weapon]["s"]) == ([weapon], s)


def test_a_thrown_weapon_strikes_with_its_own_figures_in_a_fight(club):
    reply, weapons = armoury(club, sample(12))
    assert reply["survivors"][0]["weapons"] == ["lance", "lance-melee"]
    assert (weapons["lance"]["s"], weapons["lance-melee"]) == (4, {"s": 6, "ap": 3, "traits": ["melee"]})


@pytest.mark.parametrize(
    "text",
    [sample(16), 'Da Boyz (200 Points)\n\nWarboss (115 points)\n  • 1x Choppa, 12" long\n'.encode()],
)
def test_a_list_as_text_is_refused_with_what_to_export(text):
    with pytest.raises(Problem, match=r"army list as text.*\.rosz or JSON"):
        read_list(text)


def test_a_sheet_with_prices_in_its_names_is_still_a_sheet():
    assert len(read_list(b"Name,WS\nVex (10 pts),3\nOrla (12 pts),4").models) == 2


def skirmisher(*weapons):
    arms = (
        pick("upgrade", name.lstrip("\u2316\u2694 "), profile(name, "A=4 WS/BS=4+ D=3/4", SR=rules))
        for name, rules in weapons
    )
    return roster(pick("model", "Raider", profile("Raider", "M=3 APL=2 DF=3 SV=5+ W=10"), *arms))


def test_a_gun_that_has_only_a_mark_or_a_rule_for_its_range_is_a_gun(club):
    data = skirmisher(
        ("\u2316 Thumper", "-"),
        ("\u2316 Popper", "Rng \u2b1f"),
        ("Darts", 'Range 8", Silent'),
        ("\u2694 Hook", "-"),
    )
    reply, _ = armoury(club, data)
    new = reply["new_weapons"]
    assert {id: each.get("long") for id, each in new.items()} == {
        "thumper": 24,
        "popper": 6,
        "darts": 8,
        "hook": None,
    }
    assert (new["darts"]["traits"], new["hook"]["traits"]) == (["silent"], ["melee"])
    assert new["thumper"].get("shots", 1) == 1
    told = next(each for each in reply["warnings"] if each.startswith("Thumper"))
    assert 'no limit, so 24" stands in' in told and told.endswith("Left out: Damage 3/4, WS/BS 4+, A 4.")


def test_a_grenade_that_is_written_as_any_gun_is_thrown_but_its_launcher_is_not(club):
    arms = [gun(name, 'Range=8" S=3 AP=-', "Assault 1") for name in ("Tar bombs", "Tar bomb thrower")]
    reply, _ = armoury(club, roster(pick("model", "Vane", statline("Vane"), *arms)))
    assert [each.get("traits", []) for each in reply["new_weapons"].values()] == [["thrown", "grenade"], []]


def test_a_weapons_column_that_this_game_lacks_is_said_to_be_left_out(club):
    maul = profile("Slow maul", "IM=-2 AM=A SM=+1 AP=4")
    reply, _ = armoury(club, roster(pick("model", "Vane", statline("Vane"), maul)))
    assert any(each.endswith("Left out: IM -2.") for each in reply["warnings"])


def test_a_team_check_tells_what_was_assumed(club):
    check = club.post("/modes/kill-team/team-checks/roster", expect=200, data=sample(2))
    assert "no statline" in check["warnings"][0]
    check = club.post("/modes/kill-team/team-checks/roster", expect=200, data=sample(8))
    told = [each.partition(":")[0] for each in check["warnings"]]
    assert told == ["Pipe bombs", "Deck cannon", "Steam fist", "Boarding axe"]


@pytest.mark.parametrize("is_an_option", [True, False])
def test_the_half_of_a_pair_that_has_no_profile_takes_a_squad_mates(is_an_option):
    axe = profile("Axe", "Range=- Strength=4 AP=-", Type="Melee")
    if is_an_option:
        boss = pick("model", "Boss", statline("Boss"), pick("upgrade", "Scrap rifle and Axe", axe))
    else:
        boss = pick("model", "Boss w/ Scrap rifle and Axe", statline("Boss"), pick("upgrade", "Axe", axe))
    hand = pick("model", "Hand", statline("Hand"), gun("Scrap rifle"))
    held = arms(roster(pick("unit", "Crew", hand, boss)))
    assert [sorted(each) for each in held] == [["Scrap rifle"], ["Axe", "Scrap rifle"]]


def test_the_rule_that_makes_a_template_is_not_said_to_be_left_out(club):
    rules = profile("Brazier", 'Range=8" S=4 AP=0', Abilities="It automatically hits. It glows.")
    reply, _ = armoury(club, roster(pick("model", "Vane", statline("Vane"), rules)))
    assert any(each.endswith('Left out: "It glows.".') for each in reply["warnings"])
