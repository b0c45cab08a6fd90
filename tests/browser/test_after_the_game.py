"""A player walks through what a battle has left them to roll."""

from playwright.sync_api import expect

from tests.support.between_games import RULES


def test_a_phone_walks_through_an_injury_an_advance_and_loot(member, club):
    club.act("rules.set", house_rules=RULES)
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    ann = member("player", "Ann")
    ann.go("/c/aerni/main")
    club.act("battle.report", rows=[{"survivor": "vex", "fate": "out_of_action"}])
    ann.follow("Roll now")
    pad, result = ann.page.locator(".pad"), ann.page.locator("#result")

    def roll(title, *faces):
        ann.sees(title, ann.page.locator(".hand"))
        for face in faces:
            ann.tap(str(face), pad)

    roll("Vex: Injuries", 1, 2)
    ann.sees("Lost an eye", result)
    assert (ann.barriers(), ann.overflows()) == ([], False)
    ann.tap("Undo", result)
    roll("Vex: Injuries", 6)
    pad.get_by_role("button", name="6").dblclick()
    roll("Vex: Advances", 2, 5)
    ann.sees("25 on Advances", result)
    roll("Dockers: Loot", 3)
    ann.roll("1 die for Food", 4)
    ann.sees("Dockers gain 4 Food", result)
    expect(pad).to_have_count(0)
    assert [each["name"] for each in club.state()["survivors"]["vex"]["marks"]] == ["Keen"]

    ann.go("/c/aerni/main/party")
    ann.page.get_by_text("Food 9").click()
    ann.page.get_by_label("How much").fill("2")
    ann.page.get_by_label("What for").fill("A toll")
    ann.tap("Spend Food")
    ann.sees("Food 7")
