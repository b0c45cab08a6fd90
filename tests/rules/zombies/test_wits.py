import pytest

from events.horde import TaskTried


def happened(events):
    return {event.TYPE for event in events}


@pytest.mark.rule("Z14")
@pytest.mark.parametrize(("faces", "passed"), [([1, 1], True), ([3, 4], True), ([4, 4], False)])
def test_a_fresh_zombie_manages_a_task_on_7_or_less(game, faces, passed):
    events = game.zombies(stage="fresh").do("zombies.task", zombies="mob", dice={"task": faces})
    assert events == [TaskTried("mob", "unlock a door", sum(faces), passed)]


@pytest.mark.rule("Z14")
@pytest.mark.parametrize("stage", ["necrotic", "putrid"])
def test_only_the_fresh_can_try_a_task_or_shoot(game, stage):
    game.survivor().zombies(stage=stage, weapons=["autogun"])
    assert game.refused("zombies.task", zombies="mob").rule == "Z14"
    assert game.refused("shoot", shooter="mob", weapon="autogun", target="vex", range=20).rule == "Z14"


@pytest.mark.rule("Z14")
def test_a_fresh_zombie_shoots_at_bs_2(game):
    game.survivor().zombies(stage="fresh", weapons=["autogun"])
    dice = {"to_hit": [5], "to_wound": [4]}
    events = game.do("shoot", shooter="mob", weapon="autogun", target="vex", range=20, dice=dice)
    assert (events[0].need, game["vex"].status) == (5, "dead")


@pytest.mark.rule("Z14")
@pytest.mark.parametrize(("stage", "armed"), [("fresh", ("mob",)), ("necrotic", ())])
def test_the_gm_is_told_who_can_still_shoot(street, stage, armed):
    assert street.zombies(stage=stage, weapons=["autogun"]).move(prey=[{"model": "vex"}]).armed == armed


def flame(game, **dice):
    dice = {"to_hit": [2], "to_wound": [1]} | dice
    return happened(
        game.do("shoot", shooter="mob", weapon="flamer", target="vex", range="short", dice=dice, spare=True)
    )


@pytest.mark.rule("Z14")
def test_a_zombie_that_fails_its_ld_drops_the_flamer_unfired(game):
    game.survivor().zombies(stage="fresh", weapons=["flamer"])
    assert "shot.fired" not in flame(game, leadership=[4, 4])
    assert game["mob"].weapons == {}


@pytest.mark.rule("Z14")
def test_a_zombie_that_passes_its_ld_does_not_test_again(game):
    game.survivor().zombies(stage="fresh", weapons=["flamer"])
    assert {"zombies.flamer_tried", "shot.fired"} <= flame(game, leadership=[4, 3])
    assert "zombies.flamer_tried" not in flame(game)
