"""A player's own page on a phone, and pausing a table."""

HOME = "/c/aerni/main"


def test_a_player_edits_their_survivor_and_sees_news_arrive(member, club):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers", weapons=["autogun"])
    club.act("weapon.run_out", survivor="vex", weapon="autogun")
    ann = member("player", "Ann")
    ann.go(HOME)
    ann.follow("Edit Vex")
    ann.page.get_by_label("Notes").fill("Limps.")
    ann.submit("Save")
    ann.sees("Limps.", ann.card("Vex"))
    club.act("note", text="Sirens.")
    ann.sees("Sirens.")
    club.act("survivor.bite", survivor="vex")
    ann.sees("Vex is bitten.")
    ann.sees("Sirens.")
    assert (ann.barriers(), ann.overflows()) == ([], False)


def test_a_gm_pauses_from_the_refusal_to_pass_time_and_resumes_at_the_table(owner, club):
    club.act("survivor.add", name="Vex", weapons=["autogun"])
    club.act("battle.start", name="The docks")
    gm = owner("phone")
    gm.go(f"{HOME}/act/clock.advance")
    gm.tap("A day")
    gm.tap("Advance")
    gm.sees("The clock stands still")
    gm.submit("Pause The docks, and go on")
    assert club.state()["clock"] == 1440
    gm.follow("The docks: paused")
    gm.tap("Resume")
    gm.sees("The docks goes on.", gm.page.locator("#latest"))
    gm.page.wait_for_timeout(700)
    gm.tap("Pause")
    gm.sees("Time passes without this table.")
