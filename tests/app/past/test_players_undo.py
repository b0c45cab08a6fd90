"""What a player may take back."""

import pytest

from app.services.redoing import PendingRedo
from tests.support.past import bite, drop, replace, restore, status


def test_a_player_takes_back_only_their_own_last_table_rolled_action(club):
    ann = club.as_("player", "Ann")
    own = bite(ann)
    club.as_("player", "Bo").correct(drop(own), expect=403)
    ann.correct(replace(own, "note", text="Never mind"), expect=403)
    ann.correct(drop(own))
    ann.correct(restore(own), expect=403)

    rolled = ann.act("shoot", shooter="vex", weapon="autogun", target="mob", range=5)["action"]
    ann.correct(drop(rolled), expect=403)
    followed = bite(ann)
    club.act("note", text="Play goes on.")
    ann.correct(drop(followed), expect=403)


def test_play_in_another_battle_does_not_block_a_players_undo(club):
    ann = club.as_("player", "Ann")
    for id in ("vex", "orla"):
        club.act("battle.start", battle=id, survivors=[id])
    first, second = bite(ann), bite(ann)
    bite(club, "orla")
    ann.correct(drop(first), expect=403)
    ann.correct(drop(second))
    ann.correct(drop(first))
    assert (status(club), status(club, "orla")) == ("alive", "infected")


@pytest.mark.parametrize("at_the_lock", [False, True])
def test_a_player_cannot_revive_her_dead_by_taking_back_the_end_of_a_battle(club, monkeypatch, at_the_lock):
    ann, get_ready = club.as_("player", "Ann"), PendingRedo.get_ready
    club.act("battle.start", battle="docks", survivors=["vex"], scribes=["Ann"])
    end = ann.act("battle.end", battle="docks")["action"]

    def sheet():
        club.act("battle.report", rows=[{"survivor": "vex", "fate": "dead"}, {"survivor": "orla"}])

    if at_the_lock:
        monkeypatch.setattr(PendingRedo, "get_ready", lambda work: (get_ready(work), sheet()))
    else:
        sheet()
        ann.post("corrections", {"changes": [drop(end)]}, 403, query={"preview": "true"})
    ann.correct(drop(end), expect=403)
    assert status(club) == "dead"


def test_a_players_undo_may_not_change_who_was_free_for_a_later_battle(club):
    ann = club.as_("player", "Ann")
    club.act("battle.start", battle="docks", survivors=["vex"], scribes=["Ann"])
    end = ann.act("battle.end", battle="docks")["action"]
    later = club.act("battle.start", battle="mill")["action"]
    ann.correct(drop(end), expect=403)
    club.correct(replace(later, "battle.start", survivors=["orla"]))
    ann.correct(drop(end))


def test_a_players_undo_may_not_bring_back_someone_elses_skipped_action(club):
    ann = club.as_("player", "Ann")
    start = club.act("battle.start", battle="docks", survivors=["vex"], scribes=["Ann"])["action"]
    end = ann.act("battle.end", battle="docks")["action"]
    club.correct(drop(end))
    turn = club.act("turn.next", battle="docks")["action"]
    club.correct(restore(end), on_conflict="skip")
    ann.correct(drop(end), expect=403)
    assert [club.get(f"actions/{id}")["status"] for id in (start, turn)] == ["standing", "skipped"]
