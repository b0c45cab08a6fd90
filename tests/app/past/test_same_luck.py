"""No new luck: which die a redone action gets."""

from tests.support.past import bite, dice, drop, insert, replace, restore, rolls_of, status, wait

SHOT = {"shooter": "vex", "weapon": "autogun", "target": "mob", "range": 10, "headshot": True}
KILL = {"to_hit": [6], "to_wound": [5], "save": [2], "ammo": [3]}
ASK = {"missing_dice": "ask"}


def test_a_die_changed_and_changed_back_gives_the_original_story(club):
    shot = club.act("shoot", **SHOT, dice=KILL)["action"]
    original = club.story()
    club.correct(dice(shot, {"to_hit": [1]}), **ASK)
    assert club.state()["zombies"]["mob"]["count"] == 5
    assert club.all("actions")[-1]["request"]["dice"] == KILL | {"to_hit": [1]}
    club.correct(dice(shot, {"to_hit": [6]}), **ASK)
    assert club.story() == original


def test_a_die_that_was_given_and_never_used_is_there_for_a_redo(club):
    shot = club.act("shoot", **SHOT, dice=KILL | {"to_hit": [1]})["action"]
    assert club.correct(dice(shot, {"to_hit": [6]}))["new_dice"] == []
    assert club.get("survivors/vex")["kills"] == 1


def test_replace_keeps_the_id_and_the_dice_that_it_does_not_give(club):
    shot = club.act("shoot", **SHOT, dice=KILL)["action"]
    club.correct(replace(shot, "shoot", **SHOT | {"shooter": "orla"}, dice={"ammo": [4]}), **ASK)
    orla = club.get("survivors/orla")
    assert (orla["kills"], orla["weapons"]["autogun"]["status"]) == (1, "ready")
    assert club.all("actions")[-1]["id"] == shot


def test_a_server_die_is_still_the_servers_after_a_redo(club):
    note = club.act("note", text="Before")["action"]
    rolled = [event["dice"] for event in club.act("shoot", **SHOT)["events"]]
    head = club.head
    club.correct(drop(note))
    assert [event["dice"] for event in club.all("events", after=head)[2:]] == rolled
    assert rolled[0][0]["by"] == "server"


def test_an_infections_nth_test_gets_its_nth_die_whichever_advance_it_falls_in(club):
    bite(club)
    first = wait(club, 2, 2, 3)
    wait(club, 3, 4, 6)
    club.correct(replace(first, "clock.advance", hours=1), **ASK)
    assert rolls_of(club) == [(60, 2), (120, 3), (180, 4), (240, 6)]
    club.correct(drop(first), **ASK)
    assert rolls_of(club) == [(60, 2), (120, 3), (180, 4)]
    assert status(club) == "infected"


def test_a_die_left_in_an_action_before_the_change_is_still_found(club):
    bite(club)
    advance = wait(club, 2, 3, 1, decay=4)
    club.correct(replace(advance, "clock.advance", hours=1))
    club.correct(insert(None, "clock.advance", hours=1), **ASK)
    assert club.state()["zombies"]["vex"]["necrotic_at"] == 6 * 1440


def test_an_infection_is_known_by_any_of_its_bites(club):
    first = bite(club)
    wait(club, 1, 2)
    bite(club)
    wait(club, 2, 3, 6)
    club.correct(drop(first), **ASK)
    assert rolls_of(club) == [(120, 2), (180, 3)]


def test_a_later_infection_keeps_its_own_dice(club):
    first = bite(club)
    wait(club, 720, 5, 6)
    bite(club)
    wait(club, 1, 1, decay=3)
    club.correct(drop(first), **ASK)
    assert rolls_of(club) == [(721 * 60, 1)]


def test_infections_that_a_change_merged_come_apart_again(club):
    bite(club)
    first = wait(club, 1, 6)
    bite(club)
    wait(club, 9, 2, 3, 1, decay=3)
    original = club.story()
    club.correct(dice(first, {"infection:vex": [4]}))
    club.correct(dice(first, {"infection:vex": [6]}), **ASK)
    assert club.story() == original
    assert rolls_of(club) == [(60, 6), (120, 2), (180, 3), (240, 1)]


def test_an_inserted_advance_with_its_own_die_can_be_taken_back(club):
    bite(club)
    advance = wait(club, 1, 1, decay=2)
    original = club.story()
    [added] = club.correct(insert(advance, "clock.advance", hours=1, dice={"infection:vex": [6]}))["added"]
    assert status(club) == "alive"
    club.correct(drop(added["action"]), **ASK)
    assert club.story() == original


def test_an_advance_that_is_undone_and_played_again_keeps_its_new_dice(club):
    bitten = bite(club)
    undone = wait(club, 1, 1, decay=2)
    club.correct(drop(undone))
    wait(club, 1, 6)
    club.correct(insert(bitten, "note", text="Earlier"), **ASK)
    assert rolls_of(club) == [(60, 6)]


def test_a_die_whose_sides_changed_is_new_and_the_old_one_is_kept(club):
    kell = club.act("survivor.add", name="Kell")["action"]
    attacks = [{"attacker": "mob", "target": id, "models": 1} for id in ("vex", "orla", "kell")]
    club.act("fight", attacks=attacks, dice={"to_hit:mob": [6, 1, 1], "to_wound:mob": [6], "bite": [3]})
    needs = club.correct(drop(kell), expect=422, **ASK)["needs"]
    assert (needs["roll"], needs["sides"], needs["action"]) == ("bite", 2, club.all("actions")[-1]["id"])
    club.correct(drop(kell))
    club.correct(restore(kell), **ASK)
    assert [status(club, id) for id in ("vex", "orla", "kell")] == ["alive", "alive", "infected"]


def test_a_bite_moved_to_another_survivor_calls_for_that_survivors_own_dice(club):
    bitten = bite(club)
    advance = wait(club, 1, 1, decay=2)
    change = replace(bitten, "survivor.bite", survivor="orla")
    assert club.correct(change, expect=422, **ASK)["needs"]["roll"] == "infection:orla"
    club.correct(change, dice(advance, {"infection:orla": [6]}), **ASK)
    assert (status(club), rolls_of(club, "orla"), club.state()["zombies"].keys()) == (
        "alive",
        [(60, 6)],
        {"mob"},
    )


def test_a_previews_new_dice_make_the_correction_do_what_it_showed(club):
    changes = [insert(None, "survivor.bite", survivor="vex"), insert(None, "clock.advance", days=20)]
    shown = club.post("corrections", {"changes": changes}, 200, query={"preview": "true"})
    assert shown["new_dice"] and status(club) == "alive"
    assert club.correct(*changes, *shown["new_dice"], **ASK)["added"] == shown["added"]
    assert club.state() | {"seq": 0} == shown["state"] | {"seq": 0}


def test_an_infection_that_a_change_cut_in_two_has_its_own_dice_once_that_is_changed_back(club):
    bite(club)
    note = club.act("note", text="Quiet.")["action"]
    wait(club, 1, 2)
    bite(club)
    wait(club, 3, 4, 5, 1, decay=1)
    club.correct(replace(note, "clock.advance", until="change", dice={"infection:vex": [3, 3, 5, 6]}))
    club.correct(replace(note, "note", text="Quiet."), **ASK)
    assert [face for _, face in rolls_of(club)] == [2, 4, 5, 1]


def test_merged_infections_keep_their_die_while_their_survivor_is_out_of_the_story(club):
    bite(club)
    first = wait(club, 1, 6)
    bite(club)
    wait(club, 1, 2)
    club.correct(drop(first), **ASK)
    assert rolls_of(club) == [(60, 2)]
    [joined] = [each["id"] for each in club.all("actions", type="survivor.add", subject="vex")]
    club.correct(drop(joined), on_conflict="skip")
    club.correct(restore(joined), **ASK)
    assert rolls_of(club) == [(60, 2)]
