"""Finding an entry, changing it, and reading what was corrected."""

from playwright.sync_api import expect

from tests.support.past import bite, drop, replace, wait

HOME = "/c/aerni/main"


def test_a_bite_is_found_in_the_log_and_its_turning_keeps_its_hour(owner, club):
    club.act("survivor.add", name="Vex", player="Ann")
    club.act("survivor.add", name="Orla")
    bitten = bite(club)
    wait(club, 6, 3, 1, decay=6)
    gm = owner("phone")

    gm.go(f"{HOME}/log")
    gm.page.get_by_role("combobox", name="Survivor").select_option("vex")
    gm.page.get_by_role("combobox", name="Kind").select_option(label="Bites")
    gm.submit("Find")
    expect(gm.page.locator(".log > li")).to_have_count(1)
    assert (gm.barriers(), gm.overflows()) == ([], False)
    gm.follow("Change")
    assert gm.page.url.endswith(bitten)

    gm.go(f"{HOME}/survivors/vex")
    gm.sees("day 1, 02:00", gm.page.get_by_role("listitem").filter(has_text="Vex has turned"))
    gm.go(f"{HOME}/standings")
    gm.sees("Infection dice and Leadership tests are left out")


def test_an_earlier_correction_is_still_seen_and_can_be_taken_back(owner, club):
    old, new = (club.act("note", text=text)["action"] for text in ("Rain.", "Fog."))
    club.correct(replace(new, "note", text="Smog."), reason="Misheard.")
    club.correct(drop(old), reason="Entered twice.")
    gm = owner("phone")

    gm.go(f"{HOME}/log")
    gm.sees("Misheard.", gm.page.get_by_role("listitem").filter(has_text="Was: Note: Fog."))
    gm.follow("all corrections")
    assert (gm.barriers(), gm.overflows()) == ([], False)
    gm.tap("Take it back", gm.card("Misheard."))
    preview = gm.dialog("Before you correct it")
    gm.sees("Now: Note: Fog.", preview)
    gm.tap("Correct it", preview)
    gm.sees("Correction taken back by owner")
    assert [each["text"] for each in club.all("actions")] == ["Note: Fog."]
