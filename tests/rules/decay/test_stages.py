import pytest

from tests.support.game import Game

DAY = 1440


@pytest.mark.rule("I6")
@pytest.mark.parametrize(("face", "days"), [(1, 3), (6, 8)])
def test_a_fresh_group_goes_necrotic_d6_plus_2_days_later_on_one_die(game, face, days):
    game.do("clock.advance", minutes=7)
    game.zombies(count=5, stage="fresh", dice={"decay:mob": [face]})

    game.do("clock.advance", minutes=days * DAY - 1)
    assert game["mob"].stage == "fresh"
    game.do("clock.advance", minutes=1)

    assert (game["mob"].stage, game["mob"].count) == ("necrotic", 5)


@pytest.mark.rule("I6")
def test_a_turned_survivors_days_count_from_the_first_bite(game):
    game.survivor().do("clock.advance", minutes=100)
    game.do("survivor.bite", survivor="vex")
    game.do("clock.advance", hours=1, dice={"infection:vex": [3]})
    game.do("survivor.bite", survivor="vex")
    game.do("clock.advance", hours=2, dice={"infection:vex": [3, 1], "decay:vex": [2]})
    assert game["vex"].necrotic_at == 100 + 4 * DAY


@pytest.mark.rule("I6")
@pytest.mark.parametrize(
    ("ago", "stage"), [(3 * DAY - 1, "fresh"), (3 * DAY, "necrotic"), (9 * DAY, "necrotic")]
)
def test_a_placed_group_counts_from_its_infection_and_a_past_date_takes_effect_at_once(game, ago, stage):
    game.zombies(stage="fresh", infected_at=-ago, dice={"decay:mob": [1]})
    assert (game["mob"].stage, game["mob"].necrotic_at, game.campaign.clock) == (stage, 3 * DAY - ago, 0)


@pytest.mark.rule("I6")
def test_nobody_was_infected_in_the_future(game):
    assert game.refused("zombies.add", stage="fresh", infected_at=1).field == "infected_at"


@pytest.mark.rule("I6")
@pytest.mark.parametrize(("days", "faces", "due"), [("2D6-1", [2, 5], 6), (10, [], 10), ("d3-5", [3], 0)])
def test_a_club_sets_the_days_to_necrotic(days, faces, due):
    game = Game(necrotic_after_days=days).zombies(stage="fresh", dice={"decay:mob": faces})
    assert game["mob"].necrotic_at == due * DAY


@pytest.mark.rule("I6")
def test_a_date_that_was_rolled_outlasts_a_change_of_rule(game):
    game.zombies(stage="fresh", dice={"decay:mob": [1]})
    game.do("rules.set", house_rules={"necrotic_after_days": 30})
    game.do("clock.advance", days=3)
    assert game["mob"].stage == "necrotic"


@pytest.mark.rule("I7")
def test_by_default_the_necrotic_never_go_putrid(game):
    game.zombies().do("clock.advance", days=3000)
    assert (game["mob"].stage, game["mob"].next_change) == ("necrotic", None)


@pytest.mark.rule("I7", "Z1")
def test_days_to_putrid_count_from_going_necrotic_even_within_one_advance():
    game = Game(putrid_after_days="D6+10").zombies(stage="fresh", dice={"decay:mob": [2]})

    events = game.do("clock.advance", days=30, dice={"decay:mob": [3]})

    changes = [(event.stage, event.at) for event in events if event.TYPE == "zombies.decayed"]
    assert changes == [("necrotic", 4 * DAY), ("putrid", 17 * DAY)]
    assert game["mob"].profile.ws == 1


@pytest.mark.rule("I7")
def test_a_long_dead_group_passes_through_both_stages_as_it_is_placed():
    game = Game(putrid_after_days=2).zombies(stage="fresh", infected_at=-5 * DAY, dice={"decay:mob": [1]})
    assert (game["mob"].stage, game["mob"].putrid_at) == ("putrid", 0)


@pytest.mark.rule("I7")
def test_groups_that_were_already_necrotic_get_a_date_once_the_club_takes_up_the_rule(game):
    game.zombies().do("clock.advance", days=1)
    game.do("rules.set", house_rules={"putrid_after_days": "D6"})
    game.do("clock.advance", days=1, dice={"decay:mob": [4]})
    assert (game["mob"].stage, game["mob"].putrid_at) == ("necrotic", 4 * DAY)
