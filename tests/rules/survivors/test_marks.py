"""Marks, and the figures in force."""

import pytest

from tests.support.firing import told

FIGURES = {"ws": 3, "bs": 3, "t": 3, "w": 3, "save": 5}


@pytest.fixture
def game(game):
    return game.survivor("vex", "autogun", profile=FIGURES)


def mark(game, name, **profile):
    return game.do("mark.add", survivor="vex", name=name, profile=profile)


def figures(game, key):
    vex = game.state["survivors"]["vex"]
    return vex["profile"][key], vex["base_profile"][key]


def test_a_mark_changes_the_figures_in_force_until_it_is_removed(game):
    before = game["vex"]
    mark(game, "One eye", bs=-1)
    assert figures(game, "bs") == (2, 3)
    assert game.state["survivors"]["vex"]["marks"] == [{"name": "One eye", "profile": {"bs": -1}}]
    game.do("mark.remove", survivor="vex", name=" one  EYE")
    assert game["vex"] == before
    assert "no mark called One eye" in game.refused("mark.remove", survivor="vex", name="One eye").detail


def test_a_scar_turns_a_hit_into_a_miss(game):
    game.zombies("mob", 3)
    shot = {"shooter": "vex", "target": "mob", "weapon": "autogun", "range": "long", "dice": {"to_hit": [4]}}
    game.chance = lambda call: 1
    game.do("shoot", **shot)
    assert "to_wound" in game.last.record.dice
    mark(game, "One eye", bs=-1)
    game.do("shoot", **shot)
    assert "to_wound" not in game.last.record.dice


def test_a_mark_gained_twice_counts_twice_and_goes_one_at_a_time(game):
    mark(game, "Drilled", ws=1)
    mark(game, "drilled", ws=2)
    assert (figures(game, "ws"), len(game.last.warnings)) == ((6, 3), 1)
    game.do("mark.remove", survivor="vex", name="Drilled")
    assert figures(game, "ws") == (4, 3)


@pytest.mark.parametrize(
    ("key", "by", "limit"), [("bs", -9, 0), ("bs", 9, 10), ("t", -9, 1), ("save", -9, 2), ("save", 9, None)]
)
def test_writing_back_what_was_read_changes_nothing_even_at_a_limit(game, key, by, limit):
    mark(game, "Changed", **{key: by})
    marked = game["vex"]
    game.do("survivor.update", survivor="vex", profile=game.state["survivors"]["vex"]["profile"])
    assert (game["vex"], figures(game, key)) == (marked, (limit, FIGURES[key]))
    game.do("mark.remove", survivor="vex", name="Changed")
    assert figures(game, key) == (FIGURES[key], FIGURES[key])


def test_a_written_figure_is_the_one_in_force(game):
    mark(game, "One eye", bs=-1)
    game.do("survivor.update", survivor="vex", profile={"bs": 4})
    assert figures(game, "bs") == (4, 5)


def test_wounds_that_are_lost_stay_lost_and_a_mark_never_kills(game):
    game.do("survivor.wound", survivor="vex")
    mark(game, "Tough", w=1)
    assert (game["vex"].wounds, game["vex"].profile.w) == (3, 4)
    mark(game, "Broken", w=-9)
    assert (game["vex"].wounds, game["vex"].profile.w, game["vex"].status) == (1, 1, "alive")


def test_a_mark_on_the_save_stays_with_the_survivor_and_not_with_the_armour(game):
    game.survivor("orla", profile={"save": None})
    mark(game, "Leathery", save=-1)
    assert figures(game, "save") == (4, 5)
    game.do("armour.give", survivor="vex", to="orla")
    assert (figures(game, "save"), game["orla"].profile.save) == ((6, None), 5)


def test_a_zombie_has_none_of_its_survivors_marks(game):
    game.survivor("orla", profile=FIGURES)
    mark(game, "Giant", t=2, save=-1)
    for id in ("vex", "orla"):
        game.do("survivor.set", survivor=id, status="turned", reason="So.", dice={f"decay:{id}": [3]})
    assert game["vex"].profile == game["orla"].profile


def test_a_mark_reaches_a_model_in_a_further_game_before_it_is_fielded_or_after(game):
    mark(game, "One eye", bs=-1)
    game.do("battle.start", battle="b", mode="left-40k-dead", survivors=["vex"])
    game.do("team.add", battle="b", name="Dockers", models=[{"survivor": "vex"}], force=True)
    mark(game, "Stimmed", ws=2)
    [model] = game.campaign.battles["b"].game.units["vex"].members
    assert (model.profile.ws, model.profile.bs, model.profile.save) == (5, 2, None)


def test_the_figure_that_a_mark_moves_is_told(game):
    mark(game, "Limp", move=-1)
    assert 'Vex is now Move 5" WS3 ' in told(game)
    mark(game, "Lucky", invulnerable=-1)
    assert told(game).endswith("with a 5+ save and a 6+ invulnerable save.")
