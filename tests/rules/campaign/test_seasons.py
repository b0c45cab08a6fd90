from events.campaign.seasons import AwardGiven, SeasonEnded
from projections.story import tell
from projections.views.standings import standings


def points(game):
    return {row.name: row.points for row in standings(game.campaign)}


def test_an_award_gives_its_points_to_whoever_is_named_and_needs_no_battle(game):
    game.survivor("vex", player="Ann", party="Dockers")
    game.do("award.give", title="Best Painted", player="ann", points=3)
    game.do("award.give", title="Bravest", survivor="vex", points=1)
    game.do("award.give", title="Best Banner", party="Dockers", points=2, season=1)

    assert points(game) == {"Ann": 3, "Dockers": 2, "Vex": 1}
    assert {row.battles for row in standings(game.campaign)} == {0}
    assert tell(game.last.facts[0]) == "The award “Best Banner” goes to Dockers, with 2 points."


def test_an_award_goes_to_exactly_one_who_is_there_in_a_season_that_has_begun(game):
    game.survivor("vex", player="Ann")
    for fields, why in (
        ({}, "one survivor, one player or one party"),
        ({"survivor": "vex", "player": "Ann"}, "one survivor, one player or one party"),
        ({"party": "Nobody"}, "no party called Nobody"),
        ({"player": "Ann", "season": 2}, "Season 2 has not begun"),
    ):
        assert why in str(game.refused("award.give", title="Best Painted", **fields))


def test_a_season_ends_with_its_awards_and_everyone_carries_on(game):
    game.survivor("vex", "autogun", player="Ann")
    before = game.state["survivors"]
    awards = [{"title": "Best Painted", "player": "Ann", "points": 2}]

    assert game.do("season.end", name="Winter", season=1, awards=awards) == [
        AwardGiven("Best Painted", 1, player="Ann", points=2),
        SeasonEnded(1, "Winter"),
    ]
    assert (game.campaign.season.number, game.state["survivors"]) == (2, before)
    assert "Season 1 has already ended" in str(game.refused("season.end", season=1, force=True))
    game.do("award.give", title="Best Story", survivor="vex", season=1)
    assert tell(game.last.facts[0]) == "The award “Best Story” for season 1 goes to Vex."
