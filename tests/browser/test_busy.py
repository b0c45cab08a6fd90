"""What a page does when its heavy work is put off."""

BUSY = {"status": 503, "headers": {"Retry-After": "0.01"}, "json": {"code": "busy", "detail": "Too much."}}


def test_a_page_asks_again_a_few_times_and_then_says_why_it_has_no_answer(club, owner):
    club.act("survivor.add", id="vex", name="Vex", weapons=["autogun"])
    club.act("battle.start", battle="docks")
    club.act("zombies.add", id="mob", stage="necrotic", battle="docks")
    laptop, asked = owner("laptop"), []

    laptop.page.route("**/odds", lambda route: route.fulfill(**BUSY), times=2)
    laptop.go("/c/aerni/main/act/shoot?shooter=vex&weapon=autogun&target=mob&range=6")
    laptop.sees("to kill")

    laptop.page.route("**/odds", lambda route: asked.append(route.fulfill(**BUSY)))
    laptop.page.reload()
    laptop.sees("Too much.")
    assert len(asked) == 4
