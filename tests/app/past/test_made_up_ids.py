"""An id that was made up never collides."""

import pytest

from tests.support.past import dice, drop, insert, replace, restore, rolls_of, status, wait


def sheet(survivor, kills):
    return {"rows": [{"survivor": survivor, "kills": kills}]}


def add_group(club, count):
    return club.act("zombies.add", stage="necrotic", count=count)["action"]


def counts(club):
    return {id: group["count"] for id, group in club.state()["zombies"].items() if id != "mob"}


def test_inserted_games_leave_the_real_battle_its_id(club):
    club.act("battle.report", **sheet("vex", 1))
    real = club.act("battle.start")["action"]
    club.act("battle.end", battle="battle-2")
    for kills in (2, 3):
        reply = club.correct(insert(real, "battle.report", **sheet("orla", kills)))
        assert (reply["skipped"], reply["changed"]) == ([], [])
    kills = [club.get(f"battles/battle-{number}")["kills"] for number in (1, 2, 3, 4)]
    assert kills == [{"vex": 1}, {}, {"orla": 2}, {"orla": 3}]


def test_later_inserts_and_given_dice_follow_the_newcomer(club):
    real = club.act("battle.report", **sheet("vex", 1))["action"]
    add_group(club, 9)
    club.correct(
        insert(real, "battle.start"),
        insert(real, "zombies.add", stage="fresh", count=4, battle="battle-1", dice={"decay:zombies": [2]}),
        insert(real, "zombies.destroy", zombies="zombies", count=3, by="orla"),
        insert(real, "battle.end", battle="battle-1"),
    )
    assert (club.get("battles/battle-2")["kills"], counts(club)) == (
        {"orla": 3},
        {"zombies-2": 1, "zombies": 9},
    )
    assert club.all("actions")[4]["request"]["dice"]["decay:zombies-2"][0] == 2


def test_an_id_that_was_typed_is_not_changed(club):
    real = club.act("battle.report", name="Docks")["action"]
    problem = club.correct(insert(real, "battle.report", battle="docks"), expect=409)
    assert [each["action"] for each in problem["skipped"]] == [real]
    fork = club.fork("other")
    for side in (fork, club):
        added = side.act("zombies.add", id="gate", stage="necrotic")["action"]
    assert [each["action"] for each in fork.post("adopt", expect=409)["skipped"]] == [added]


def test_nameless_battles_and_groups_on_both_sides_keep_their_own_kills(club):
    fork = club.fork("other")
    for side, survivor, size, kills in ((fork, "orla", 4, 1), (club, "vex", 9, 2)):
        side.act("battle.start")
        side.act("zombies.add", stage="necrotic", count=size, battle="battle-1")
        side.act("zombies.destroy", zombies="zombies", count=kills, by=survivor)
        blows = {f"to_hit:{survivor}": [1], "to_hit:zombies": [1] * 20}
        side.act("fight", attacks=[{"attacker": survivor, "target": "zombies"}], dice=blows)
        side.act("battle.end", battle="battle-1")
    reply = fork.post("adopt", {"missing_dice": "ask"})
    assert (reply["changed"], counts(club)) == ([], {"zombies-2": 3, "zombies": 7})
    assert [club.get(f"battles/battle-{number}")["kills"] for number in (1, 2)] == [{"vex": 2}, {"orla": 1}]
    again = club.correct(insert(club.all("actions")[0]["id"], "note", text="Again"), missing_dice="ask")
    assert (again["changed"], again["skipped"]) == ([], [])


def test_two_survivors_of_one_name_keep_their_own_dice_in_a_shared_advance(club):
    advance = wait(club, 1)
    fork = club.fork("other")
    for side, player, face in ((fork, "Ann", 3), (club, "Bo", 6)):
        side.correct(
            insert(advance, "survivor.add", name="Kell", player=player),
            insert(advance, "survivor.bite", survivor="kell", force=side is club),
            dice(advance, {"infection:kell": [face]}),
        )
    fork.post("adopt", {"missing_dice": "ask"})
    assert (rolls_of(club, "kell"), rolls_of(club, "kell-2")) == ([(60, 6)], [(60, 3)])
    assert (club.get("survivors/kell-2")["player"], status(club, "kell-2")) == ("Ann", "infected")


KINDS = {
    "vehicle": ({"type": "vehicle.add", "kind": "car"}, "vehicle.remove", "vehicle", "car", "car-2"),
    "location": ({"type": "location.add", "name": "Mill"}, "location.remove", "location", "mill", "mill-2"),
    "cloud": ({"type": "cloud.add", "kind": "smoke"}, "cloud.remove", "cloud", "smoke", "smoke-2"),
    "part": (
        {"type": "zombies.split", "zombies": "mob", "count": 1},
        "zombies.remove",
        "zombies",
        "mob-2",
        "mob-3",
    ),
    "import": (
        {"type": "roster.import", "survivors": [{"id": "kell", "name": "Kell"}]},
        *("survivor.retire", "survivor", "kell", "kell-2"),
    ),
}


@pytest.mark.parametrize(("made", "type", "field", "id", "other"), KINDS.values(), ids=KINDS)
def test_whatever_a_branch_made_gets_another_id(club, made, type, field, id, other):
    fork = club.fork("other")
    for side in (fork, club):
        side.post("actions", made)
    fork.act(type, **{field: id})
    fork.post("adopt")
    assert club.all("actions")[-2]["request"][field] == other
    club.act(type, **{field: id})


def test_teams_of_one_name_get_an_id_each(club):
    club.act("battle.start", battle="raid", mode="kill-team")
    fork = club.fork("other")
    for side in (fork, club):
        side.act("team.add", name="Reds", models=[{"name": "Guard", "count": 5}], force=True)
    fork.post("adopt")
    assert [action["request"]["id"] for action in club.all("actions")[4:]] == ["reds-2", "reds"]


def test_a_unit_is_followed_when_another_takes_its_id(club):
    club.act("battle.start", battle="raid", mode="kill-team")
    team = {"models": [{"name": "Guard", "count": 5}], "force": True}
    reds = club.act("team.add", name="Reds", **team)["action"]
    blues = club.act("team.add", name="Blues", models=[{"name": "Ganger", "count": 5}], force=True)["action"]
    club.act("game.begin", force=True)
    club.act("unit.wound", unit="guard", force=True)
    club.correct(drop(blues), insert(reds, "team.add", name="Greens", **team))
    assert club.all("actions")[-1]["request"]["unit"] == "guard-6"


def test_a_weapon_is_followed_when_another_takes_its_id_and_back_again(club):
    found = club.act("weapon.add", survivor="vex", weapon="lasgun")["action"]
    club.act("weapon.run_out", survivor="vex", weapon="lasgun")
    story = club.story()
    [added] = club.correct(insert(found, "weapon.add", survivor="vex", weapon="lasgun"))["added"]
    weapons = club.get("survivors/vex")["weapons"]
    assert (weapons["lasgun"]["status"], weapons["lasgun-2"]["status"]) == ("ready", "empty")
    club.correct(drop(added["action"]))
    assert club.story() == story


def test_a_group_that_now_outlives_its_id_has_it_only_until_the_change_is_taken_back(club):
    add_group(club, 4)
    gone = club.act("zombies.remove", zombies="zombies")["action"]
    add_group(club, 9)
    club.act("zombies.destroy", zombies="zombies", count=2, by="vex")
    story = club.story()
    club.correct(drop(gone), missing_dice="ask")
    assert counts(club) == {"zombies": 4, "zombies-2": 7}
    club.correct(restore(gone), missing_dice="ask")
    assert club.story() == story


def test_a_battle_that_a_what_if_knocked_out_by_taking_its_id_comes_back_when_it_is_adopted(club):
    """The first release stored this for an unnamed game that was inserted before an unnamed battle."""
    real = club.act("battle.report", **sheet("vex", 1))["action"]
    fork = club.fork("old", changes=[insert(real, "battle.report", battle="battle-1", **sheet("orla", 2))])
    assert fork.get("survivors/vex")["kills"] == 0
    fork.post("adopt")
    assert [club.get(f"battles/battle-{number}")["kills"] for number in (1, 2)] == [{"vex": 1}, {"orla": 2}]


def test_following_an_id_is_nobodys_edit(club):
    found = club.act("weapon.add", survivor="vex", weapon="lasgun")["action"]
    ran_out = club.act("weapon.run_out", survivor="vex", weapon="lasgun")["action"]
    story = club.story()
    fork = club.fork("other", changes=[replace(ran_out, "weapon.remove", survivor="vex", weapon="lasgun")])
    club.correct(insert(found, "weapon.add", survivor="vex", weapon="lasgun"))
    fork.post("adopt")
    assert list(club.get("survivors/vex")["weapons"]) == ["autogun", "lasgun"]
    assert club.all("actions")[-1]["request"]["weapon"] == "lasgun-2"
    for rewind in reversed(club.all("events", type="timeline.rewound")):
        club.correct({"op": "take_back", "correction": rewind["seq"]})
    assert club.story() == story
