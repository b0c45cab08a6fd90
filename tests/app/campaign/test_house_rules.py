import json
import re
from pathlib import Path

import pytest

from events.campaign.house_rules import BY_ID
from events.campaign.overrides import RoundOverride, Statline, WeaponOverride
from events.figures import Profile, Round, WeaponType
from rules.equipment import armoury

NAILGUN = {"short": 4, "long": 10, "to_hit_short": 1, "s": 8, "ap": 2, "ammo": 3}


def set_weapons(club, expect=201, **weapons):
    return club.act("rules.set", house_rules={"weapons": weapons}, expect=expect)


def figure(club, id, name, shelf="weapons", **when):
    row = club.get("armoury", **when)[shelf][id]
    return row["figures"][name], row["sources"][name]


def shoot(club, weapon="autogun", expect=201, **fields):
    return club.act("shoot", shooter="vex", weapon=weapon, target="mob", expect=expect, **fields)


@pytest.fixture
def armed(club):
    club.act("survivor.add", name="Vex", weapons=["autogun"])
    club.act("zombies.add", id="mob", stage="necrotic", count=5)
    return club


def test_every_figure_can_be_overridden():
    for figures, override in [(WeaponType, WeaponOverride), (Round, RoundOverride), (Profile, Statline)]:
        assert set(figures.__struct_fields__) - {"id"} <= set(override.__struct_fields__)


def test_the_armoury_says_which_figures_are_published_and_which_guessed(club):
    assert figure(club, "boltgun", "ammo") == (6, "published")
    assert figure(club, "storm-bolter", "ammo") == (6, "guess")
    assert figure(club, "necrotic-zombie", "t", "profiles") == (4, "published")
    assert figure(club, "fresh-zombie", "ld", "profiles") == (7, "guess")
    assert club.get("armoury")["charts"]["sustained_fire_die"] == {
        "faces": [1, 1, 2, 2, 3, "jam"],
        "source": "guess",
    }


def test_every_code_name_can_be_given_at_the_start_or_later(club):
    rules = {
        "casualties": "out_of_action",
        "headshot_auto_wounds": True,
        "encounter_mix": {"putrid": 1},
        "poor_eyesight": True,
        "infection_naturals": False,
        "extra_bite_modifier": -1,
        "necrotic_after_days": "2D6",
        "putrid_after_days": 9,
        "sustained_fire": "classic",
        "sustained_fire_die": [0, 1, 1, 2, "jam", "jam"],
        "weapons": {"nailgun": NAILGUN, "autogun": {"long": 30}},
        "profiles": {"trooper": {"save": 4}},
    }
    other = club.new_campaign("other", house_rules=rules)
    for name, value in rules.items():
        club.act("rules.set", house_rules={name: value})
    assert rules.items() <= other.state()["house_rules"].items()
    assert club.state()["house_rules"] == other.state()["house_rules"]
    assert club.get("armoury") == other.get("armoury")
    assert other.get("armoury")["charts"]["sustained_fire_die"]["source"] == "club"


def test_an_override_reaches_carried_weapons_and_rewrites_no_history(armed):
    shoot(armed, range=30, expect=409)
    before = armed.act("clock.advance", hours=1)["head"]
    events = armed.all("events")
    armed.act("clock.advance", hours=1)

    set_weapons(armed, autogun={"long": 30})

    shoot(armed, range=30)
    assert figure(armed, "autogun", "long") == (30, "club")
    assert figure(armed, "autogun", "short") == (12, "published")
    assert (
        figure(armed, "autogun", "long", at=before)
        == figure(armed, "autogun", "long", time=60)
        == (24, "published")
    )
    assert armed.all("events")[:before] == events


def test_overrides_merge_figure_by_figure_and_can_be_taken_back(club):
    set_weapons(club, boltgun={"long": 30, "ap": None}, lasgun={"s": 4})
    set_weapons(club, boltgun={"s": 5, "reset": ["long"]})
    assert club.state()["house_rules"]["weapons"] == {"boltgun": {"s": 5, "ap": None}, "lasgun": {"s": 4}}
    assert [figure(club, "boltgun", name) for name in ("long", "ap")] == [(24, "published"), (None, "club")]

    set_weapons(club, boltgun=None, lasgun={"reset": ["s"]})

    assert club.state()["house_rules"]["weapons"] == {}
    assert club.get("armoury") == club.get("armoury", at=1)


def test_rounds_merge_by_id(club):
    set_weapons(club, shotgun={"rounds": [{"id": "slug", "s": 5}, {"id": "gas", "remove": True}]})
    set_weapons(club, shotgun={"rounds": [{"id": "slug", "ap": 6}, {"id": "salt", "s": 1}]})
    rounds = {each["id"]: each for each in club.get("armoury")["weapons"]["shotgun"]["rounds"]}
    assert list(rounds) == ["scatter", "slug", "executioner", "salt"]
    slug = {
        name: (rounds["slug"]["figures"][name], rounds["slug"]["sources"][name])
        for name in ("s", "ap", "to_hit_long")
    }
    assert slug == {"s": (5, "club"), "ap": (6, "club"), "to_hit_long": (-2, "published")}


def test_a_clubs_own_weapon_is_found_by_name_and_fires_by_its_figures(armed):
    set_weapons(armed, **{"nail-gun": NAILGUN})
    armed.act("weapon.add", survivor="vex", weapon="Nailgun")

    # BS3 at +1 hits on 3+; S8 wounds T4 on 2+; AP2 allows no save; twice T is not ignored.
    reply = shoot(armed, "nail-gun", range=4, missing_dice="ask", dice={"to_hit": [3], "to_wound": [2]})

    assert (armed.state()["zombies"]["mob"]["count"], reply["unused_dice"]) == (4, {})
    row = armed.get("armoury")["weapons"]["nail-gun"]
    assert (row["own"], set(row["sources"].values())) == (True, {"club"})


def test_like_copies_a_weapon_as_it_stands_and_may_take_over_another_name(club):
    set_weapons(club, shotgun={"long": 20})
    set_weapons(club, blunderbuss={"like": "shotgun", "s": 4}, sword={"like": "knife", "s": 4})
    set_weapons(club, shotgun=None)
    club.act("survivor.add", name="Vex", weapons=["Sword", "knife"])
    weapons = club.get("armoury")["weapons"]
    assert [weapons["blunderbuss"]["figures"][name] for name in ("short", "long", "s")] == [4, 20, 4]
    assert len(weapons["blunderbuss"]["rounds"]) == len(weapons["shotgun"]["rounds"])
    assert list(club.state()["survivors"]["vex"]["weapons"]) == ["sword", "hand-weapon"]


def test_an_own_weapon_is_struck_off_only_when_nobody_has_it(armed):
    set_weapons(armed, nailgun=NAILGUN)
    armed.act("weapon.add", survivor="vex", weapon="nailgun")
    assert "Vex" in set_weapons(armed, nailgun=None, expect=409)["detail"]
    armed.act("stash.put", survivor="vex", weapon="nailgun")
    set_weapons(armed, nailgun=None, expect=409)
    armed.act("stash.remove", weapon="nailgun")
    set_weapons(armed, nailgun=None)
    armed.act("weapon.add", survivor="vex", weapon="nailgun", expect=422)


def test_a_zombie_stages_profile_reaches_groups_in_play_and_those_that_decay_into_it(armed):
    armed.act("zombies.add", id="pack", stage="fresh", armour=3, dice={"decay:pack": [1]})
    armed.act("rules.set", house_rules={"profiles": {"necrotic-zombie": {"w": 2, "save": 4}}})
    assert armed.state()["zombies"]["pack"]["wounds"] == 1
    armed.act("clock.advance", days=3)
    groups = armed.state()["zombies"].values()
    assert [(each["wounds"], each["profile"]["save"]) for each in groups] == [(2, 4), (2, 3)]

    armed.act("rules.set", house_rules={"profiles": {"necrotic-zombie": None}})
    assert [each["wounds"] for each in armed.state()["zombies"].values()] == [1, 1]


def test_a_profile_serves_those_who_join_from_then_on(armed):
    profiles = {"survivor": {"bs": 4}, "ogryn": {"like": "trooper", "s": 5, "w": 3}}
    armed.act("rules.set", house_rules={"profiles": profiles})
    armed.act("survivor.add", name="Orla")
    armed.act("survivor.add", name="Nork", profile="Ogryn")
    profiles = [each["profile"] for each in armed.state()["survivors"].values()]
    assert [(each["bs"], each["s"], each["save"]) for each in profiles] == [
        (3, 3, None),
        (4, 3, None),
        (3, 5, 5),
    ]


def test_a_later_edit_of_the_data_file_changes_no_recorded_weapon(armed, monkeypatch):
    monkeypatch.setitem(armoury.WEAPONS, "autogun", WeaponType("autogun", 1, 2, s=9))
    set_weapons(armed, autogun={"long": 30})
    assert figure(armed, "autogun", "s")[0] == 3
    set_weapons(armed, autogun=None)
    assert figure(armed, "autogun", "long")[0] == 24


def test_dropping_an_override_redoes_later_shots_with_the_default(club):
    override = set_weapons(club, autogun={"s": 8, "ap": 2})["action"]
    club.act("survivor.add", name="Vex", weapons=["autogun"])
    club.act("zombies.add", id="mob", stage="necrotic", count=5)
    shoot(club, range=8, dice={"to_hit": [4], "to_wound": [2]})
    assert club.state()["zombies"]["mob"]["count"] == 4
    club.correct({"op": "drop", "action": override})
    assert (club.state()["zombies"]["mob"]["count"], figure(club, "autogun", "s")) == (5, (3, "published"))


@pytest.mark.parametrize(
    ("rules", "field"),
    [
        ({"zombie_speed": 9}, "zombie_speed"),
        ({"casualties": "maimed"}, "casualties"),
        ({"necrotic_after_days": "D6+"}, "necrotic_after_days"),
        ({"putrid_after_days": "21D6"}, "putrid_after_days"),
        ({"encounter_mix": {"fresh": 0}}, "encounter_mix"),
        ({"gas_cloud_chart": ["stays"]}, "gas_cloud_chart"),
        ({"sustained_fire_die": [1, 1, 2, 2, 3, "boom"]}, "sustained_fire_die.5"),
        ({"weapons": None}, "weapons"),
        ({"weapons": {"Nail Gun": {}}}, "weapons.Nail Gun"),
        ({"weapons": {"autogun": {"range": 30}}}, "weapons.autogun.range"),
        ({"weapons": {"autogun": {"ammo": 7}}}, "weapons.autogun.ammo"),
        ({"weapons": {"autogun": {"short": 25}}}, "weapons.autogun.short"),
        ({"weapons": {"autogun": {"shots_moving": 3}}}, "weapons.autogun.shots_moving"),
        ({"weapons": {"autogun": {"traits": ["laser"]}}}, "weapons.autogun.traits.0"),
        ({"weapons": {"autogun": {"reset": ["colour"]}}}, "weapons.autogun.reset.0"),
        ({"weapons": {"bow": {"traits": ["random_shots"]}}}, "weapons.bow.shots"),
        ({"weapons": {"shotgun": {"rounds": [{"id": "slug", "long": 2}]}}}, "weapons.shotgun.rounds"),
        ({"weapons": {"autogn": {"long": 30}}}, "weapons.autogn.short"),
        ({"weapons": {"autogn": None}}, "weapons.autogn"),
        ({"weapons": {"bolter": {"s": 5}}}, "weapons.bolter"),
        ({"weapons": {"nailgun": {"like": "stapler"}}}, "weapons.nailgun.like"),
        ({"profiles": {"ogryn": {"w": 0}}}, "profiles.ogryn.w"),
        ({"profiles": {"ogryn": {"like": "troll"}}}, "profiles.ogryn.like"),
        ({"profiles": {"ogryn": None}}, "profiles.ogryn"),
    ],
)
def test_a_bad_house_rule_names_its_field_and_writes_nothing(club, rules, field):
    changed = club.act("rules.set", house_rules=rules, expect=422)
    started = club.post("/campaigns", {"id": "other", "name": "Other", "house_rules": rules}, 422)
    assert list(changed["errors"]) == list(started["errors"]) == [f"house_rules.{field}"]
    assert club.head == 1
    club.get("/campaigns/other", 404)


def test_the_manual_gives_every_default_and_its_examples_work(club):
    manual = (Path(__file__).parents[3] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    for name, default in club.state()["house_rules"].items():
        assert name in BY_ID or f"| `{name}` | `{json.dumps(default)}` |" in manual
    for example in re.findall(r"```json\n(.*?)```", manual, re.DOTALL):
        club.post("actions", json.loads(example))
    examples = re.findall(r"^\| [a-z][^|]* \| `(\{.*\})` \|$", manual, re.MULTILINE)
    assert len(examples) == 7
    for example in examples:
        set_weapons(club, **json.loads(example))
