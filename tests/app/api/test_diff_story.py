import pytest

from tests.support.skirmish import models


@pytest.fixture
def bitten(club):
    club.act("survivor.add", id="orla", name="Orla")
    club.act("survivor.add", id="vex", name="Vex")
    club.act("clock.advance", days=2)
    club.act("survivor.bite", survivor="orla")
    return club


def diff(club, a, b):
    return club.get(f"{club.c}/diff", a=a, b=b)


def test_a_what_if_tells_where_it_parts_and_whose_fate_differs(bitten):
    shared = bitten.head
    night = bitten.act("clock.advance", hours=3, dice={"infection:orla": [3, 1], "decay:orla": [1]})
    bitten.fork(
        "lucky", changes=[{"op": "dice", "action": night["action"], "dice": {"infection:orla": [3, 6]}}]
    )

    told = diff(bitten, "lucky", "main")

    fate = "On lucky, Orla lives; on main, Orla turned on day 3."
    assert told["fates"] == [{"survivor": "orla", "a": "alive", "b": "turned", "text": fate}]
    assert (told["parted"]["seq"], told["parted"]["clock"]) == (shared, (48 + 2) * 60)
    assert told["parted"]["a"].startswith("Orla rolls 6") and told["parted"]["b"].startswith("Orla rolls 1")
    assert told["story"][0] == "The branches part on day 3, 02:00."
    assert told["story"][-1] == fate


def test_a_plain_fork_has_not_parted(bitten):
    bitten.fork("twin")

    told = diff(bitten, "main", "twin")

    assert (told["parted"], told["fates"], told["differences"]) == (None, [], [])
    assert told["story"] == ["The same things happen on main and on twin."]


def test_actions_that_were_redone_to_the_same_end_are_no_parting(bitten):
    first = bitten.all("actions")[0]["id"]
    bitten.fork("twin")
    bitten.correct({"op": "replace", "action": first, "with": {"type": "survivor.add", "name": "Orla"}})
    bitten.act("survivor.kill", survivor="vex")

    told = diff(bitten, "main", "twin")

    assert (told["parted"]["a"], told["parted"]["b"]) == ("Vex dies.", "")
    assert "On twin: Nothing more happens." in told["story"]


def test_sister_branches_compare_the_same_end_on_different_days_and_newcomers(bitten):
    early, late = bitten.fork("early"), bitten.fork("late")
    early.act("survivor.kill", survivor="orla")
    late.act("survivor.set", survivor="orla", status="alive", reason="A cure")
    late.act("clock.advance", days=1)
    late.act("survivor.kill", survivor="orla")
    late.act("survivor.add", name="Pim")

    assert [fate["text"] for fate in diff(bitten, "early", "late")["fates"]] == [
        "On early, Orla died on day 3; on late, Orla died on day 4.",
        "On early, Pim never joined; on late, Pim lives.",
    ]


def test_a_death_that_was_undone_is_not_the_one_that_is_told(bitten):
    bitten.fork("twin")
    bitten.correct({"op": "drop", "action": bitten.act("survivor.kill", survivor="vex")["action"]})
    bitten.act("survivor.retire", survivor="vex")

    told = diff(bitten, "main", "twin")

    assert told["parted"]["a"] == "Vex retires."
    assert told["fates"][0]["text"] == "On main, Vex retired on day 3; on twin, Vex lives."


def test_what_a_turning_point_weighs_is_a_fate_though_no_status_differs(club):
    club.act("survivor.add", id="vex", name="Vex", weapons=["autogun"])
    club.act("battle.start", battle="raid")
    club.act("zombies.add", id="mob", stage="necrotic", count=3, battle="raid")
    dice = {"to_hit": [6], "to_wound": [1], "ammo": [2]}
    shot = club.act("shoot", shooter="vex", weapon="autogun", target="mob", range=20, dice=dice)
    bite = club.act("survivor.bite", survivor="vex")
    club.act("battle.end", battle="raid")
    club.act("clock.advance", hours=1, dice={"infection:vex": [6]})
    club.fork("loaded", changes=[{"op": "dice", "action": shot["action"], "dice": {"ammo": [4]}}])
    club.fork("whole", changes=[{"op": "drop", "action": bite["action"]}])

    text = "On loaded, Vex did not run dry in Raid; on main, Vex ran dry."
    assert diff(club, "loaded", "main")["fates"] == [
        {"survivor": "vex", "a": "alive", "b": "alive", "text": text}
    ]
    assert (
        diff(club, "whole", "main")["story"][-1]
        == "On whole, Vex was not bitten in Raid; on main, Vex was bitten."
    )


def test_a_turning_point_about_a_one_off_model_names_it_in_the_story(club):
    club.act("battle.start", battle="b", mode="kill-team")
    club.act("team.add", name="Reds", models=[models("Captain", leader=True), models("Guard", 4, "lasgun")])
    club.act("team.add", name="Blues", models=[models("Nob", leader=True), models("Boy", 4)])
    club.act("game.begin", dice={"roll_off": [4, 2], "seize": [3]})
    club.act("kill-team.shoot", unit="guard", target="boy", range=20, dice={"to_hit": [4], "to_wound": [4]})
    point = club.all("battles/b/turning-points")[0]
    club.fork("other", changes=point["changes"], on_conflict="skip")

    assert any(line.startswith("On other, Boy ") for line in diff(club, "other", "main")["story"])


def test_a_death_from_before_the_parting_is_told_with_its_day(bitten):
    bitten.act("survivor.kill", survivor="vex")
    bitten.fork("back").act("survivor.set", survivor="vex", status="alive", reason="A mistake")

    [fate] = diff(bitten, "main", "back")["fates"]

    assert fate["text"] == "On main, Vex died on day 3; on back, Vex lives."
