"""Names, renaming, merging, leaving and coming back."""

import msgspec.inspect as mi
import pytest

from projections.views.standings import standings
from rules.action import ACTIONS
from rules.mode import MODES


@pytest.fixture
def game(game):
    return game.survivor("vex", player="Ann", party="Dock Rats").survivor("orla", player="Bob", party="Sump")


def table(game, kind):
    rows = (row for row in standings(game.campaign) if row.kind == kind)
    return {row.name: (row.points, row.battles, row.wins, row.kills) for row in rows}


def test_a_name_is_found_whatever_its_case_and_spacing_and_keeps_its_first_spelling(game):
    game.survivor("kell", player=" ANN", party="dock  rats")
    assert (game["kell"].player, game["kell"].party) == ("Ann", "Dock Rats")
    game.do("stash.add", party="DOCK RATS", item="Tinned food")
    game.do("stash.add", party="dock rats", item="tinned Food")
    assert game.campaign.world.stash("Dock Rats").items == {"Tinned food": 2}
    [started] = game.do("battle.start", battle="docks", party="dock rats", scribes=["bob"], entrants=["BOB"])
    assert (started.survivors, started.scribes, started.players) == (("vex", "kell"), ("Bob",), ("Bob",))
    game.do("battle.end", battle="docks", winners=["ann"], points={"dock rats": 2, "DOCK RATS": 1})
    assert table(game, "party")["Dock Rats"] == (3, 1, 1, 0)


def test_a_new_name_has_one_spelling_throughout_an_import(game):
    recruits = [{"id": id, "name": id, "party": party} for id, party in (("a", "Ash"), ("b", "ASH"))]
    game.do("roster.import", survivors=recruits)
    assert game["b"].party == "Ash"


def test_two_spellings_that_are_stored_stay_apart_until_they_are_merged(game):
    game.campaign.change_survivor("orla", player="ann")
    game.survivor("kell", player="ann")
    assert game["kell"].player == "ann"
    game.do("player.rename", player="ann", to="Ann")
    assert {each.player for each in game.campaign.survivors.values()} == {"Ann"}


def unmarked(kind, field=""):
    match kind:
        case mi.Metadata(extra={"names": _}):
            return
        case mi.StrType() if field in ("player", "party", "players", "parties", "scribes", "entrants"):
            yield field
        case mi.Metadata():
            yield from unmarked(kind.type, field)
        case mi.CollectionType():
            yield from unmarked(kind.item_type, field)
        case mi.UnionType():
            yield from (found for each in kind.types for found in unmarked(each, field))
        case mi.StructType():
            yield from (found for each in kind.fields for found in unmarked(each.type, each.name))


def test_every_field_that_names_a_player_or_a_party_says_so():
    kinds = [*ACTIONS.values(), *(mode.options for mode in MODES.values())]
    assert [(kind, field) for kind in kinds for field in unmarked(mi.type_info(kind))] == []


def test_a_party_takes_its_points_and_its_stash_along(game):
    game.do("stash.add", party="Sump", item="Food")
    game.do(
        "battle.report",
        survivors=[],
        rows=[{"survivor": "orla", "kills": 2}],
        result="Sump",
        points={"Sump": 3},
    )
    game.do("party.rename", party="sump", to="Deep")
    assert table(game, "party") == {"Deep": (3, 1, 1, 2), "Dock Rats": (0, 0, 0, 0)}
    assert list(game.campaign.world.stashes) == ["Deep"]


def test_a_spelling_can_be_mended_and_a_slip_is_refused(game):
    game.do("party.rename", party="Sump", to="SUMP")
    assert game["orla"].party == "SUMP"
    assert game.refused("party.rename", party="Nobody", to="Sump").field == "party"
    assert game.refused("party.rename", party="sump", to="SUMP").field == "to"


def test_a_merge_keeps_all_goods_and_counts_a_shared_game_once(game):
    game.survivor("kell", party="Ash")
    for party in ("Sump", "Dock Rats"):
        game.do("stash.add", party=party, weapon="autogun", count=2)
        game.do("stash.add", party=party, item="Food")
    rows = [{"survivor": id, "kills": 1} for id in ("vex", "orla", "kell")]
    game.do("battle.report", survivors=[], rows=rows, result="victory", points={"Sump": 3, "Dock Rats": 1})
    game.do("battle.report", survivors=[], rows=rows[:2], winners=["Sump"])
    game.do("battle.report", survivors=[], rows=rows[2:])
    game.do("party.rename", party="Sump", to="dock rats")
    assert table(game, "party")["Dock Rats"] == (4, 2, 2, 4)
    stash = game.campaign.world.stash("Dock Rats")
    assert (len(stash.weapons), stash.items) == (4, {"Food": 2})
    game.do("party.rename", party="Dock Rats", to="Ash")
    assert table(game, "party") == {"Ash": (4, 3, 2, 6)}


def test_scribes_entrants_and_sides_follow_a_player(game):
    options = {"lord": "ann"}
    game.do(
        "battle.start", battle="b", mode="living-damned", scribes=["Ann"], entrants=["Ann"], options=options
    )
    game.do("player.rename", player="Ann", to="Annie")
    battle = game.state["battles"]["b"]
    assert (battle["scribes"], battle["players"]) == (["Annie"], ["Annie"])
    assert [side.player for side in game.campaign.battles["b"].game.sides.values()] == ["Annie"]


def test_the_end_of_an_exhibition_does_not_bring_an_old_name_back(game):
    game.do("battle.start", battle="b", stakes="exhibition")
    game.do("player.rename", player="Ann", to="Annie")
    game.do("battle.end", battle="b")
    assert (game["vex"].player, set(table(game, "player"))) == ("Annie", {"Annie", "Bob"})


def test_survivors_retire_with_their_player_and_come_back_with_them(game):
    game.survivor("kell", player="Ann").do("survivor.retire", survivor="kell")
    game.do("player.leave", player="ann")
    assert game["vex"].status == "retired"
    assert "left already" in game.refused("player.leave", player="Ann").detail
    game.do("player.rename", player="Ann", to="Annie")
    game.do("player.return", player="Annie")
    assert (game["vex"].status, game["kell"].status) == ("alive", "retired")
    assert "has not left" in game.refused("player.return", player="Annie").detail


@pytest.mark.parametrize(("survivors", "player"), [(True, "Ann"), (False, "Rob")])
def test_survivors_are_handed_on_and_their_deeds_stay_with_who_played_them(game, survivors, player):
    game.do("battle.report", survivors=[], rows=[{"survivor": "vex", "kills": 2}])
    game.do("player.leave", player="Ann", to="bob")
    assert (game["vex"].player, table(game, "player")["Ann"]) == ("Bob", (0, 1, 0, 2))
    game.do("player.rename", player="Bob", to="Rob")
    game.do("player.return", player="Ann", survivors=survivors)
    assert (game["vex"].player, game["orla"].player) == (player, "Rob")


def test_nobody_retires_in_the_middle_of_a_battle(game):
    game.do("battle.start", name="The docks")
    assert "The docks" in game.refused("player.leave", player="Ann").detail
