"""POST B/imports/roster."""

import io

import pytest

from tests.support.rosters import night_shift, pick, profile, roster, statline

PATH = "imports/roster"
IDS = ["zoe-brandt", "watchman-1", "watchman-2", "watchman-3", "corporal"]


def ids(reply):
    return [each["id"] for each in reply["survivors"]]


def test_an_import_is_what_its_preview_showed(club):
    choices = {"player": "Ann", "party": "Watch"}
    preview = club.post(PATH, expect=200, data=night_shift(), query=choices | {"preview": "true"})
    assert club.head == 1
    done = club.post(PATH, data=night_shift(), query=choices)
    assert done | {"action": None, "head": 1} == preview
    assert (ids(done), done["points"], done["skipped"][0]["name"]) == (IDS, 145, "Truck")
    assert [each["weapons"] for each in done["survivors"][:2]] == [["needle-pistol"], ["lasgun"]]
    zoe = club.get("survivors/zoe-brandt")
    assert (zoe["player"], zoe["party"], zoe["wounds"], zoe["profile"]["save"]) == ("Ann", "Watch", 2, 4)


@pytest.mark.parametrize(
    "how",
    [
        lambda data: {"data": data, "content_type": "application/x-www-form-urlencoded"},
        lambda data: {"data": data, "content_type": "application/json"},
        lambda data: {"data": {"anything": (io.BytesIO(data), "list.csv")}},
    ],
)
def test_a_file_is_known_by_its_content_however_it_is_sent(club, how):
    assert ids(club.post(PATH, **how(night_shift("rosz")))) == IDS


def test_an_encoding_may_be_given_wherever_a_sheet_is_read(club):
    sheet, mac = "Name\nZoë".encode("mac-roman"), {"encoding": "mac-roman"}
    assert "encoding" in club.post(PATH, expect=422, data=sheet, query={"encoding": "klingon"})["errors"]
    assert club.post(PATH, data=sheet, query=mac)["survivors"][0]["name"] == "Zoë"
    check = club.post("/modes/kill-team/team-checks/roster", expect=200, data=sheet, query=mac)
    assert check["ids"] == {"zoe": "Zoë"}


def test_a_preview_asked_for_in_the_form_is_not_taken_for_an_import(club):
    form = {"file": (io.BytesIO(night_shift()), "a.ros"), "preview": "true"}
    assert "query string" in club.post(PATH, expect=422, data=form)["detail"]
    assert club.head == 1


def test_an_unknown_weapon_is_kept_with_its_figures_and_reported(club):
    [warning] = club.post(PATH, data=night_shift())["warnings"]
    assert warning.startswith("Needle Pistol is not in the armoury. It is kept as needle-pistol")
    figures = club.state()["house_rules"]["weapons"]["needle-pistol"]
    assert figures == {"short": 6, "long": 12, "s": 4, "ap": 6, "ammo": 4, "traits": ["pistol"]}
    club.act("zombies.add", id="mob", stage="necrotic")
    shot = club.act(
        "shoot", shooter="zoe-brandt", weapon="needle-pistol", target="mob", range=12, dice={"to_hit": [1]}
    )
    assert shot["events"][0]["data"]["need"] == 7 - 4


def test_weapons_are_matched_however_they_are_spelt(club):
    sheet = (
        'Name,Weapons\nVex,"Auto gun, BOLTERS, Combat knives, Lasgun (old), Power Armour, Топор, Rakes, rake"'
    )
    done = club.post(PATH, data=sheet.encode())
    autogun, boltgun, knife, lasgun, axe, *rakes = done["survivors"][0]["weapons"]
    assert [autogun, boltgun, knife, lasgun, *rakes] == [
        "autogun",
        "boltgun",
        "hand-weapon",
        "lasgun",
        "rakes",
        "rakes-2",
    ]
    assert any(f"Топор is not in the armoury. It is kept as {axe}" in each for each in done["warnings"])
    assert club.get("survivors/vex")["gear"] == ["power_armour"]


def test_one_drop_undoes_an_import_and_one_restore_brings_it_back(club):
    before = club.story()
    action = club.post(PATH, data=night_shift())["action"]
    after = club.story()
    club.correct({"op": "drop", "action": action})
    assert club.story() == before
    club.correct({"op": "restore", "action": action})
    assert club.story() == after


def test_a_later_import_outlives_the_one_that_first_brought_its_weapon(club):
    first = club.post(PATH, data=night_shift())
    second = club.post(PATH, data=night_shift())
    assert ids(second) == [f"{id}-2" for id in IDS]
    assert "imported before" in second["warnings"][0]
    club.correct({"op": "drop", "action": first["action"]})
    assert list(club.get("survivors/zoe-brandt-2")["weapons"]) == ["needle-pistol"]


def test_one_preview_serves_for_several_imports(club):
    sheet = b"Name,WS\nGrot,1\nGrot,2\nGrot,3"
    assert ids(club.post(PATH, expect=200, data=sheet, query={"preview": "true"})) == [
        "grot",
        "grot-2",
        "grot-3",
    ]
    club.post(PATH, data=sheet, query={"only": "grot", "player": "Ann"})
    club.post(PATH, data=sheet, query={"only": "grot-2, grot-3", "player": "Bo"})
    roster = [(each["profile"]["ws"], each["player"]) for each in club.all("survivors")]
    assert roster == [(1, "Ann"), (2, "Bo"), (3, "Bo")]
    for only in ("grot", "ogre", ""):
        assert "only" in club.post(PATH, expect=422, data=sheet, query={"only": only})["errors"]


def test_a_party_or_player_in_another_letter_case_is_the_same_one(club):
    club.act("survivor.add", name="Vex", player="Ann")
    done = club.post(PATH, data=b"Name,Player,Party\nOrla,ANN,Dockers\nKell,Bo,dockers")
    assert [(each["player"], each["party"]) for each in done["survivors"]] == [
        ("Ann", "Dockers"),
        ("Bo", "Dockers"),
    ]
    assert "The player ANN is taken to be Ann." in done["warnings"]


def test_a_repeat_gets_the_first_reply_and_a_stale_head_is_refused(club):
    key = {"Idempotency-Key": "once"}
    first = club.post(PATH, data=night_shift(), headers=key | {"If-Match": '"1"'})
    assert club.post(PATH, data={"file": (io.BytesIO(night_shift()), "a.ros")}, headers=key) == first
    assert club.post(PATH, expect=422, data=b"Name\nVex", headers=key)["code"] == "idempotency_key_reused"
    club.post(PATH, expect=412, data=b"Name\nVex", headers={"If-Match": '"1"'})
    assert club.head == first["head"]


def test_one_bad_row_imports_nothing(club):
    problem = club.post(PATH, expect=422, data=b"Name,T\nVex,3\nOrla,3,5")
    assert (problem["code"], problem["row"], problem["column"], club.head) == ("bad_file", 3, "C", 1)


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_template_imports_as_it_is(club, format):
    template = club.send("GET", "/imports/template", query={"format": format}).data
    vex, orla = club.post(PATH, data=template)["survivors"]
    assert (vex["profile"]["bs"], vex["weapons"], orla["weapons"]) == (
        4,
        ["autogun", "hand-weapon"],
        ["stub-gun"],
    )


def test_a_weapon_matched_by_a_part_of_it_and_a_model_with_none_are_reported(club):
    barrels = (profile(name, 'Range=24" S=4 AP=5') for name in ("Boltgun", "Meltagun"))
    vet = pick("model", "Vet", statline("Vet"), pick("upgrade", "Combi-weapon", *barrels))
    done = club.post(PATH, data=roster(vet, pick("model", "Cook", statline("Cook"))))
    assert [each["weapons"] for each in done["survivors"]] == [["boltgun"], []]
    assert done["warnings"] == [
        "Cook: the list gives no weapon.",
        "Combi-weapon is taken to be the armoury's boltgun.",
    ]


def test_each_model_chosen_alone_is_what_the_whole_preview_showed(club):
    club.act("survivor.add", name="Vex")
    sheet = b"Name,Weapons,Party\nVex,Rakes,Dockers\nVex,rake,dockers\nOrla,RAKE,DOCKERS"
    for shown in reversed(club.post(PATH, expect=200, data=sheet, query={"preview": "true"})["survivors"]):
        assert club.post(PATH, data=sheet, query={"only": shown["id"]})["survivors"] == [shown]


def test_an_import_is_redone_as_it_was_when_the_past_before_it_changes(club):
    note = club.act("note", text="Before")["action"]
    club.post(PATH, data=night_shift())
    before = club.story()
    reply = club.correct({"op": "drop", "action": note})
    assert (reply["skipped"], reply["changed"], club.story()) == ([], [], before)


def test_a_form_with_a_nameless_part_is_refused(club):
    body = b"--x\r\nContent-Disposition: form-data\r\n\r\nName\r\n--x--\r\n"
    for path in (PATH, "/archives"):
        problem = club.post(path, expect=422, data=body, content_type="multipart/form-data; boundary=x")
        assert "only the file" in problem["detail"]


def test_a_name_that_looks_like_a_slip_for_another_is_warned_of(club):
    club.act("survivor.add", name="Vex", player="Carol")
    sheet = b"Name,Player,Party\nOrla,Carl,Dockers\nKell,Bo,Dokers\nPim,Carol,Ninth"
    assert [each for each in club.post(PATH, data=sheet)["warnings"] if "misspelt" in each] == [
        "Carl will be a new player, beside Carol. Is it misspelt?",
        "Dokers will be a new party, beside Dockers. Is it misspelt?",
    ]
