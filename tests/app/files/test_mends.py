"""Putting a preview right before it is imported."""

import json

import pytest

from tests.support.rosters import gun, night_shift, pick, roster, statline

PATH = "imports/roster"
MENDS = {
    "models": {
        "zoe-brandt": {"name": "Zoë", "profile": {"t": 4, "save": None}, "weapons": ["Bolter"]},
        "corporal": {"weapons": ["lasgun", "needle-pistol"]},
        "watchman-1": {"weapons": ["needle-pistol"]},
    },
    "weapons": {"needle-pistol": {"name": "Dart gun", "figures": {"s": 5, "ap": None, "traits": ["silent"]}}},
}


def mended(mends, **more):
    return {"mends": json.dumps(mends), **more}


def test_what_is_imported_is_the_mended_preview(club):
    preview = club.post(PATH, expect=200, data=night_shift(), query=mended(MENDS, preview="true"))
    done = club.post(PATH, data=night_shift(), query=mended(MENDS))
    assert done | {"action": None, "head": 1} == preview
    zoe, *_, corporal = done["survivors"]
    assert (zoe["name"], zoe["weapons"]) == ("Zoë", ["boltgun"])
    assert [zoe["profile"][key] for key in ("ws", "t", "save")] == [5, 4, None]
    assert (corporal["weapons"], corporal["listed_weapons"]) == (
        ["lasgun", "dart-gun"],
        ["lasgun", "needle-pistol"],
    )
    dart = club.state()["house_rules"]["weapons"]["dart-gun"]
    assert (dart["long"], dart["s"], dart["ap"], dart["traits"]) == (12, 5, None, ["silent"])
    assert {listed: each["id"] for listed, each in done["new_weapons"].items()} == {
        "needle-pistol": "dart-gun"
    }


@pytest.mark.parametrize("name", [None, "Dart gun"])
def test_a_mended_weapon_serves_each_share_of_the_list(club, name):
    for id in ("corporal", "watchman-1"):
        weapons = {"needle-pistol": MENDS["weapons"]["needle-pistol"] | {"name": name}}
        mends = {"models": {id: MENDS["models"][id]}, "weapons": weapons}
        done = club.post(PATH, data=night_shift(), query=mended(mends, only=id))
        [survivor] = done["survivors"]
        assert done["warnings"] == []
        assert club.state()["house_rules"]["weapons"][survivor["weapons"][-1]]["s"] == 5


def test_a_sheets_weapon_may_be_named_as_the_armourys_or_given_figures(club):
    mends = {
        "weapons": {"slugga": {"name": "bolt pistol", "figures": {"s": 9}}, "rake": {"figures": {"s": 4}}}
    }
    done = club.post(PATH, data=b'Name,Weapons\nVex,"Slugga, Rake"', query=mended(mends))
    assert done["survivors"][0]["weapons"] == ["bolt-pistol", "rake"]
    assert club.state()["house_rules"]["weapons"] == {"rake": {"s": 4, "traits": ["melee"]}}
    assert "The armoury's bolt pistol keeps its figures. A house rule can change them." in done["warnings"]


@pytest.mark.parametrize(
    ("mends", "field"),
    [
        ("{", "mends"),
        ("[]", "mends"),
        ({"models": {"ogre": {}}}, "mends"),
        ({"models": {"corporal": {"profile": {"t": 0}}}}, "mends.models.corporal.profile.t"),
        ({"models": {"corporal": {"wepons": []}}}, "mends.models.corporal.wepons"),
        ({"models": {"corporal": {"weapons": ["lazgun"]}}}, "mends.models.corporal.weapons"),
        ({"weapons": {"lasgun": {"figures": {"s": 9}}}}, "mends.weapons.lasgun"),
    ],
)
def test_a_mend_that_cannot_be_made_is_refused_and_nothing_is_imported(club, mends, field):
    query = {"mends": mends} if isinstance(mends, str) else mended(mends)
    assert list(club.post(PATH, expect=422, data=night_shift(), query=query)["errors"]) == [field]
    assert club.head == 1


def test_a_warning_goes_with_the_figures_that_are_mended(club):
    def preview(**profile):
        query = mended({"models": {"vex": {"profile": profile}}}, preview="true")
        sheet = b"Name,WS,BS,S,T,W,I\nVex,3,?,3,3,1,3\nOrla,3,3,3,3,1,3"
        reply = club.post(PATH, expect=200, data=sheet, query=query)
        return reply["survivors"][0]["doubts"], reply["warnings"]

    orla = "Orla: the sheet gives no Attacks and Leadership, so the default stands in."
    assert len(preview()[0]) == 2
    assert preview(bs=4, a=2)[0] == ["The sheet gives no Leadership, so the default stands in."]
    assert preview(bs=4, a=2, ld=8) == ([], [orla])


def test_a_new_weapon_is_told_as_the_table_writes_it(club):
    figures = {"short": 3, "long": 6.5, "s": 3, "ap": None, "ammo": 4, "traits": ["two_handed"]}
    done = club.post(
        PATH, data=b"Name,Weapons\nVex,Rake", query=mended({"weapons": {"rake": {"figures": figures}}})
    )
    told = 'New to the armoury: the rake (short range 3", long range 6.5", S3, ammo 4+, two handed).'
    assert club.get(f"actions/{done['action']}")["text"].startswith(told)


TEAM_CHECK = "/modes/kill-team/team-checks/roster"


def checked(club, data, expect=200, **query):
    query = {name: json.dumps(each) for name, each in query.items()}
    return club.post(TEAM_CHECK, expect=expect, data=data, query=query)


def test_a_team_check_takes_a_layout_and_mends(club):
    sheet = "Wer,BF,Weapons\nIlse,3,lasgun\nUdo,5,flamer"
    assert [each["name"] for each in checked(club, sheet, 422)["sheet"]["columns"]] == [
        "Wer",
        "BF",
        "Weapons",
    ]
    layout = {"columns": {"Wer": "name", "BF": "bs-roll"}}
    ilse = {"name": "Vex", "profile": {"t": 4, "save": None}, "weapons": ["lasgun", "flamer"]}
    report = checked(club, sheet, layout=layout, mends={"models": {"ilse": ilse, "udo": {"weapons": []}}})
    vex, udo = report["models"]
    assert (vex["name"], vex["profile"], udo["profile"]) == (
        "Vex",
        {"bs": 4, "t": 4, "save": None},
        {"bs": 2},
    )
    assert [each["weapons"] for each in report["listed"]] == [["lasgun", "flamer"], []]
    assert ["Toughness" in each["doubts"][0] for each in report["listed"]] == [False, True]


def test_a_teams_weapon_is_mended_for_all_who_carry_it(club):
    data = roster(pick("model", "Hand", statline("Hand"), gun("Zapper", "Range=18 S=D6 AP=-"), gun("Popper")))
    mends = {"zapper": {"figures": {"s": 5, "long": 12}}, "popper": {"name": "laspistol"}}
    assert checked(club, data)["warnings"][0].startswith("Zapper: its Strength")
    report = checked(club, data, mends={"weapons": mends})
    told = [(each["name"], each["range"], each["s"]) for each in report["models"][0]["weapons"]]
    assert (told, report["warnings"]) == ([("Zapper", 12, 5), ("laspistol", None, None)], [])


@pytest.mark.parametrize(
    ("mends", "cause"),
    [
        ({"models": {"udo": {}}}, "no model called udo"),
        ({"weapons": {"bow": {}}}, 'no weapon "bow"'),
        ({"weapons": {"lasgun": {"figures": {"ammo": 2}}}}, "has no ammo"),
    ],
)
def test_a_mend_that_a_team_cannot_take_is_refused(club, mends, cause):
    assert cause in checked(club, "Name,Weapons\nIlse,lasgun", 422, mends=mends)["detail"]


def test_a_teams_figures_go_over_the_profile_that_its_sheet_names(club):
    [model] = checked(club, "Name,Profile,WS\nIlse,survivor,5")["models"]
    assert (model["profile"]["ws"], model["profile"]["t"]) == (5, 3)


def test_a_share_of_a_list_has_only_its_own_models_warnings(club):
    sheet = b"Name,WS,BS,S,T,W,I,A,Ld\nIlse,3,3,3,4(5),1,3,1,7\nUdo,3*,3,3,3,1,3,1,7"
    reply = club.post(PATH, expect=200, data=sheet, query={"preview": "true", "only": "udo"})
    assert reply["warnings"] == ['Udo: WS "3*" was read as 3.']
