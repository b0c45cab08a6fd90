import pytest

rule = pytest.mark.rule


def ruling(game, **fields):
    game.do("survivor.set", survivor="vex", reason="The GM says so.", **fields)
    return game.campaign.survivors["vex"]


@rule("C8")
def test_a_survivor_dies_with_the_last_wound_and_stays_dead(docks):
    docks.survivor(profile={"w": 2}).do("survivor.wound", survivor="vex")
    assert (docks["vex"].status, docks["vex"].wounds) == ("alive", 1)
    docks.do("survivor.wound", survivor="vex")
    assert docks.refused("survivor.heal", survivor="vex").rule == "C8"
    docks.do("battle.end", battle="docks")
    assert (docks["vex"].status, docks["vex"].wounds) == ("dead", 0)


@rule("C8")
def test_out_of_action_lasts_the_battle_and_ends_with_one_wound_and_any_infection(gentle_docks):
    docks = gentle_docks.survivor(profile={"w": 2}).zombies(count=2)
    docks.do("survivor.bite", survivor="vex")
    docks.fight(("mob", "vex"), dice={"to_hit:mob": [4, 4], "to_wound:mob": [4, 4]})
    docks.next_turn()
    assert docks["vex"].status == "out_of_action"
    docks.do("battle.end", battle="docks")
    assert (docks["vex"].status, docks["vex"].wounds) == ("infected", 1)


@rule("C8")
def test_a_recorded_death_overrides_the_house_rule(gentle_docks):
    gentle_docks.survivor().do("survivor.kill", survivor="vex")
    assert gentle_docks["vex"].status == "dead"


def test_healing_stops_at_the_profiles_wounds(game):
    game.survivor(profile={"w": 2}).do("survivor.wound", survivor="vex")
    game.do("survivor.heal", survivor="vex")
    assert game["vex"].wounds == 2
    assert "no wound to heal" in game.refused("survivor.heal", survivor="vex").detail


def test_a_new_survivor_has_the_default_profile_under_any_figures_given(game):
    game.do("survivor.add", name="Sergeant Öz", profile={"ws": 4, "save": 5}, weapons=["knife", "club"])
    added = game.state["survivors"]["sergeant-oz"]
    assert added["profile"] == {"ws": 4, "bs": 3, "s": 3, "t": 3, "w": 1, "i": 3, "a": 1, "ld": 7, "save": 5}
    assert list(added["weapons"]) == ["hand-weapon", "hand-weapon-2"]


def test_an_id_is_never_given_twice(game):
    game.survivor().do("survivor.add", name="Vex")
    assert list(game.state["survivors"]) == ["vex", "vex-2"]
    assert game.refused("survivor.add", id="vex", name="Other").code == "id_taken"


def test_an_update_changes_only_what_it_names(game):
    game.survivor(profile="leader", party="Dockers", player="Ann", gear=["respirator", "solvent"])
    game.do("survivor.update", survivor="vex", party=None, profile={"bs": 5}, gear=["solvent", "frenzy"])
    vex = game["vex"]
    assert (vex.party, vex.player, vex.profile.ws, vex.profile.bs) == (None, "Ann", 4, 5)
    assert vex.gear == ("solvent", "frenzy")
    assert game.refused("survivor.update", survivor="vex").field == "survivor"


@pytest.mark.parametrize(("w", "left"), [(5, 4), (1, 1)])
def test_a_new_profile_keeps_lost_wounds_lost_but_never_kills(game, w, left):
    game.survivor(profile={"w": 3}).do("survivor.wound", survivor="vex")
    game.do("survivor.update", survivor="vex", profile={"w": w})
    assert game["vex"].wounds == left


def test_the_retired_roll_no_more(game):
    game.survivor().do("survivor.bite", survivor="vex")
    game.do("survivor.retire", survivor="vex")
    game.do("clock.advance", hours=5)
    assert game["vex"].status == "retired"
    assert "has retired" in game.refused("survivor.wound", survivor="vex").detail


def test_a_ruling_cures(game):
    game.survivor().do("survivor.bite", survivor="vex")
    vex = ruling(game, status="alive")
    assert (vex.status, vex.bites, vex.infection) == ("alive", 0, None)


def test_a_ruling_infects_from_now(game):
    game.survivor().do("clock.advance", minutes=30)
    vex = ruling(game, bites=2)
    assert (vex.status, vex.bites, vex.infection.next_test_at) == ("infected", 2, 90)


def test_a_ruling_turns_and_another_takes_the_zombie_back(game):
    ruling(game.survivor(), status="turned", dice={"decay:vex": [1]})
    assert game.state["zombies"]["vex"]["necrotic_at"] == 3 * 24 * 60
    assert (ruling(game, status="alive").status, game.state["zombies"]) == ("alive", {})


@rule("C8")
def test_a_ruling_of_no_wounds_is_a_casualty_and_a_revival_gives_one_back(game):
    assert ruling(game.survivor(profile={"w": 3}), wounds=0).status == "dead"
    assert game.refused("survivor.set", survivor="vex", reason="No.", wounds=1).rule == "C8"
    assert ruling(game, status="alive").wounds == 1
    vex = ruling(game, wounds=3, kills=7)
    assert (vex.wounds, vex.kills) == (3, 7)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({}, "status"),
        ({"status": "alive", "bites": 1}, "bites"),
        ({"status": "alive", "wounds": 0}, "wounds"),
    ],
)
def test_a_ruling_that_says_nothing_or_contradicts_itself_names_the_field(game, fields, field):
    assert game.survivor().refused("survivor.set", survivor="vex", reason="Hm.", **fields).field == field


def test_a_ruling_on_the_fallen_stays_in_their_battle_when_it_is_redone(club):
    club.act("survivor.add", id="vex", name="Vex")
    note = club.act("note", text="Rain.")["action"]
    club.act("battle.start", battle="docks")
    club.act("survivor.kill", survivor="vex")
    club.act("survivor.set", survivor="vex", kills=2, reason="A recount.")
    club.correct({"op": "drop", "action": note})
    assert club.all("battles/docks/replay")[-1]["text"] == "Vex scores 2 kills."


@pytest.mark.rule("I3", "C8")
def test_a_ruling_sets_wounds_kills_and_bites_and_keeps_an_infections_hour(docks):
    docks.survivor(profile={"w": 3}).do("zombies.destroy", by="vex", count=2)
    docks.do("survivor.bite", survivor="vex")
    infection = docks["vex"].infection
    docks.do("survivor.set", survivor="vex", wounds=1, kills=5, bites=3, reason="Miscounted.")
    vex = docks["vex"]
    assert (vex.status, vex.wounds, vex.kills, vex.bites, vex.infection) == ("infected", 1, 5, 3, infection)
