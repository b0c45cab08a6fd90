"""A turn of each further game, from a player's phone."""

import pytest
from playwright.sync_api import expect

from tests.support.skirmish import models

CONSOLE = "/c/aerni/main/battles/b"
SQUAD = [models("Guard", 1, "lasgun")]
LONERS = [models("Captain", leader=True), models("Guard", 4, "lasgun")]
MOB = [models("Nob", leader=True), models("Boy", 4)]
FIRST = {"roll_off": [6, 1], "seize": [1]}


@pytest.fixture
def start(club, member):
    """Ann's phone, at the console of a game in which her Reds play first."""

    def start(mode, reds, blues=None, dice=None, **options):
        club.act("battle.start", battle="b", mode=mode, options=options)
        club.act("team.add", name="Reds", player="Ann", models=reds)
        if blues:
            club.act("team.add", name="Blues", player="Bo", models=blues)
        club.act("game.begin", dice=dice or {})
        phone = member("player", "Ann")
        phone.go(CONSOLE)
        phone.sees("It is the turn of Reds.")
        return phone

    return start


def shoot(phone, unit, target, *rolls):
    """At 20", with the table's own dice. Each roll is its prompt and then its faces."""
    phone.page.get_by_role("radio", name=target).check()
    phone.open(f"Shoot with {unit}")
    phone.page.locator("input[name=range]").fill("20")
    phone.tap("Roll our dice")
    for each in rolls:
        phone.roll(*each)
    phone.is_back()


def game(club):
    return club.state()["battles"]["b"]["game"]


def test_a_turn_of_left_40k_dead(start, club):
    ann = start("left-40k-dead", [models("Zoe", 1, "smg"), models("Bill", 3)], antagonist="Bo")
    shoot(ann, "Zoe", "Infected 2", ("3+ to hit", 3), ("3+ to wound", 3))
    ann.sees("Infected 2: 1 killed, leaving 2.")
    ann.tap("Next turn")
    ann.sees("Inactive, for the antagonist to move by hand")
    assert (game(club)["pool"], game(club)["active"]) == (1, "infected")


def test_a_turn_of_the_living_damned(start, member, club):
    ann = start("living-damned", SQUAD, lord="Bo")
    shoot(
        ann,
        "Reds",
        "Horde 1",
        ("4+ to hit", 4),
        ("4+ to wound", 4),
        ("5+ to save", 4),
        ("feel no pain", 3),
    )
    ann.tap("Next turn")
    ann.sees("Move Horde 1 and Horde 2 towards the nearest enemy")
    assert game(club)["units"]["horde-1"]["count"] == 19

    # A tap that calls for a roll asks the table for it.
    bo = member("player", "Bo")
    bo.go(CONSOLE)
    bo.tap("Deal a wound (Horde 1)")
    bo.roll("for a victim to join Horde 1", 6)
    bo.sees("Horde 1 \u00d720")
    assert bo.taps == 2


def test_a_turn_of_zombie_night(start, club):
    ann = start("zombie-night", SQUAD)
    ann.open("Distance to helicopter with Reds")
    ann.page.locator("input[name=inches]").fill("66")
    ann.send("Place squad")
    ann.tap("Next turn")
    ann.roll("how far all the zombies move", 3, 5)
    ann.sees('Move every unengaged zombie squad 8" towards the nearest squad.')
    assert game(club)["positions"]["reds"]["inches"] == 66
    assert (ann.barriers(), ann.overflows()) == ([], False)


def test_a_turn_of_kill_team(start, club):
    ann = start("kill-team", LONERS, MOB, FIRST)
    shoot(ann, "Guard 2", "Boy 3", ("4+ to hit", 5), ("4+ to wound", 6))
    ann.tap("Next turn")
    ann.sees("It is the turn of Blues.")
    assert game(club)["kill_points"] == {"reds": 1, "blues": 0}


def test_a_wound_is_one_tap_and_so_is_its_undo(start, club):
    ann = start("kill-team", LONERS, MOB, FIRST)
    expect(ann.page.get_by_role("radio", checked=True)).to_have_count(0)
    ann.page.get_by_role("radio", name="Boy 3").check()
    ann.tap("Deal a wound (Guard 2)")
    expect(ann.page.get_by_role("radio", name="Boy 3")).to_have_count(0)
    expect(ann.page.get_by_role("radio", checked=True)).to_have_count(0)
    assert (ann.taps, game(club)["kill_points"]) == (1, {"reds": 1, "blues": 0})
    ann.sees("must test their nerve")
    expect(ann.page.get_by_role("button", name="Undo")).to_have_count(1)
    ann.tap("Undo")
    expect(ann.page.get_by_text("must test their nerve")).to_have_count(0)
    expect(ann.page.get_by_role("radio", name="Boy 3")).to_be_checked()
    assert (ann.taps, game(club)["kill_points"]) == (2, {"reds": 0, "blues": 0})
    assert (ann.barriers(), ann.overflows()) == ([], False)


def test_warnings_neither_pile_up_nor_cover_a_forms_button(start):
    ann = start("kill-team", LONERS, MOB, FIRST)
    for boy in ("Boy 2", "Boy 3", "Boy 4"):
        ann.page.get_by_role("radio", name=boy).check()
        ann.tap("Deal a wound (Guard 2)")
        ann.sees(f"{boy} must test their nerve")
    expect(ann.page.get_by_role("button", name="Keep it")).to_have_count(1)

    ann.go("/c/aerni/main/act/unit.shoot?battle=b")
    # Playwright refuses to click what would not itself take the tap.
    ann.page.get_by_role("button", name="Roll for me").click(trial=True)
    ann.page.get_by_text("2 earlier warnings").click()
    ann.tap("Keep them all")
    expect(ann.page.locator("#warnings > *")).to_have_count(0)
