import pytest

from tests.support.rosters import gun, pick, roster, statline

CHECK = "/modes/kill-team/team-checks"


def upload(club, data, path=CHECK, expect=200, **query):
    response = club.send("POST", f"{path}/roster", data=data, query=query)
    assert response.status_code == expect, response.text
    return response.json


def details(findings):
    return " ".join(finding["detail"] for finding in findings)


@pytest.fixture
def army():
    cannon = gun("Lascannon", 'Range=48" Strength=9 AP=2', "Heavy 1", number=3, points=60)
    gunners = pick("model", "Gunner", statline("Gunner"), cannon, number=3, points=30)
    guards = pick("model", "Guard", statline("Guard"), number=4, points=20)
    colonel = pick("model", "Colonel", statline("Colonel"), points=90)
    return roster(
        pick("unit", "Platoon", gunners, guards, slot="Troops"), pick("unit", "Command", colonel, slot="HQ")
    )


def test_every_mode_is_listed_with_its_options_and_actions(club):
    modes = {mode["id"]: mode for mode in club.as_("viewer").get("/modes")["items"]}
    assert list(modes) == ["infestation", "kill-team", "left-40k-dead", "living-damned", "zombie-night"]
    plain, kill_team = modes["infestation"], modes["kill-team"]
    assert (plain["options"], kill_team["options"]["turns"]["default"]) == ({}, 8)
    asked = {"shoot", "note", "unit.fight", "unit.shoot", "kill-team.shoot"}
    assert asked & set(plain["actions"]) == {"shoot", "note"}
    assert asked & set(kill_team["actions"]) == {"note", "unit.fight", "kill-team.shoot"}
    assert [id for id, mode in modes.items() if mode["checks_teams"]] == [
        "kill-team",
        "living-damned",
        "zombie-night",
    ]


def test_a_bad_option_is_a_422_that_names_it(club):
    refused = club.act("battle.start", 422, mode="zombie-night", options={"distance": "far"})
    assert list(refused["errors"]) == ["options.distance"]


def test_a_typed_team_is_checked(club):
    report = club.post(CHECK, {"models": [{"name": "Marine", "count": 4, "points": 90}]}, 200)
    assert (report["legal"], report["points"], len(report["breaches"])) == (False, 360, 3)
    assert "slot of 4 x Marine" in details(report["unchecked"])


@pytest.mark.parametrize("mode", ["infestation", "left-40k-dead", "chess"])
def test_a_mode_with_no_limits_on_teams_has_no_check(club, mode):
    club.post(f"/modes/{mode}/team-checks", {"models": [{}]}, 404)


@pytest.mark.rule("K7", "K8", "N1")
def test_a_roster_file_is_checked_for_what_it_says_and_no_more(club, army):
    report = upload(club, army, leader="colonel")
    assert report["points"] == 200
    assert [finding["detail"] for finding in report["breaches"]] == [
        "No model over 80 points: it has Colonel.",
        "Only Elites, Troops, Fast Attack and Heavy Support: it has Colonel.",
        "At most 2 Heavy or Salvo upgrades: it has 3.",
    ]
    assert "monstrous" in details(report["unchecked"])
    assert "Platoon and Command" in details(
        upload(club, army, "/modes/living-damned/team-checks")["breaches"]
    )


def test_the_models_chosen_from_a_file_can_be_fielded_as_they_come_back(club, army):
    ids = [id for id, name in upload(club, army)["ids"].items() if name.startswith(("Guard", "Gunner"))]
    report = upload(club, army, only=",".join(ids), leader=ids[0])
    assert (report["legal"], report["points"]) == (None, 110)
    club.act("battle.start", battle="b", mode="kill-team")
    club.act("team.add", name="Reds", models=report["models"])
    assert len(club.state()["battles"]["b"]["game"]["units"]) == 7


@pytest.mark.rule("K9")
@pytest.mark.parametrize(("sergeants", "figures"), [(1, (3, 9)), (0, (1, 7))])
def test_a_leader_from_a_file_takes_the_figures_of_its_units_sergeant_for_free(club, sergeants, figures):
    guards = pick("model", "Guard", statline("Guard", Type="Infantry"), number=5, points=25)
    sergeant = pick(
        "model",
        "Sergeant",
        statline("Sergeant", "3 3 3 3 1 3 3 9 5+", Type="Infantry (Character)"),
        points=15,
    )
    army = roster(pick("unit", "Platoon", guards, *[sergeant] * sergeants, slot="Troops"))
    ids = [id for id, name in upload(club, army)["ids"].items() if name.startswith("Guard")]
    report = upload(club, army, only=",".join(ids), leader=ids[0])
    club.act("battle.start", battle="b", mode="kill-team")
    club.act("team.add", name="Reds", models=report["models"])
    leader = club.state()["battles"]["b"]["game"]["units"]["guard"]["models"]["guard"]["profile"]
    assert ((leader["a"], leader["ld"]), report["points"]) == (figures, 25)


@pytest.mark.parametrize("field", ["only", "leader"])
def test_an_id_that_the_file_lacks_is_refused(club, army, field):
    assert list(upload(club, army, expect=422, **{field: "nobody"})["errors"]) == [field]


def test_a_file_in_which_no_weapon_has_a_price_leaves_upgrades_unchecked(club):
    guards = pick("model", "Guard", statline("Guard"), gun("Plasma gun", number=6), number=6, points=250)
    report = upload(club, roster(pick("unit", "Platoon", guards, slot="Troops")))
    assert "At most 5 weapon upgrades" in details(report["unchecked"])
    assert (report["points"], report["breaches"]) == (250, [])


@pytest.mark.rule("H1")
def test_a_free_weapon_that_few_of_a_unit_carry_may_be_an_upgrade(club):
    def entry(name, weapon, number, points):
        return pick("model", name, statline(name), gun(weapon, number=number, points=points), number=number)

    entries = [
        entry("Guard", "Lasgun", 5, 0),
        entry("Burner", "Flamer", 2, 0),
        entry("Ace", "Meltagun", 1, 10),
    ]
    army = roster(pick("unit", "Platoon", *entries, slot="Troops"))
    report = upload(club, army, "/modes/zombie-night/team-checks")
    upgrades = [[weapon["upgrade"] for weapon in model["weapons"]] for model in report["models"]]
    assert upgrades == [[False], [None], [True]]
    assert "At most 2 upgrade weapons" in details(report["unchecked"])


def test_a_wound_that_the_game_forbids_is_recorded_with_a_warning(club):
    club.act("battle.start", battle="b", mode="living-damned")
    for name in ("Reds", "Blues"):
        club.act("team.add", name=name, models=[{"name": "Guard", "count": 4}])
    club.act("game.begin", dice={"roll_off": [6, 1]})
    assert club.act("unit.wound", unit="horde-1", by="reds")["warnings"] == []
    assert club.act("unit.wound", unit="blues", by="reds")["warnings"] == [
        "Players cannot harm each other on turn 1. (N6)"
    ]
