"""Every page at both sizes and in both themes, and on paper."""

import re

import pytest

from app.demo import add_demo
from tests.support.club import Club
from tests.support.pages import every_page

A4_LESS_MARGINS = 710


@pytest.fixture
def demo(app, tracker):
    demo = Club(app.test_client(), campaign=add_demo(tracker).id)
    demo.act("battle.start", battle="last-stand", force=True)
    demo.act("zombies.add", battle="last-stand", id="crowd", stage="putrid", count=9, at={"x": 0, "y": 9})
    return demo


@pytest.mark.parametrize(("size", "theme"), [("phone", "dark"), ("laptop", "light")])
def test_every_page_fits_and_axe_finds_nothing_serious(owner, demo, size, theme):
    gm = owner(size, color_scheme=theme)
    elsewhere = []
    gm.page.on(
        "request", lambda request: request.url.startswith(gm.server.url) or elsewhere.append(request.url)
    )
    what_if = demo.all(f"{demo.c}/branches")[-1]["id"]
    faults = {}
    for path in [*every_page(demo), f"/c/demo/{what_if}/compare", "/join", "/nothing-here"]:
        gm.go(path)
        if found := gm.barriers() + ["scrolls sideways"] * gm.overflows():
            faults[path] = found
    assert faults == {}
    assert elsewhere == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_references_rules_print_on_one_page(owner, demo, paper):
    gm = owner("laptop")
    gm.go("/c/demo/main/print/reference")
    gm.page.locator(".reference-arms").evaluate("arms => arms.remove()")
    assert len(re.findall(rb"/Type\s*/Page\b", gm.page.pdf(format=paper))) == 1


def test_no_survivors_card_is_split_by_a_page_break(owner, club):
    guns = ["autogun", "laspistol", "bow"]
    added = [{"type": "survivor.add", "name": f"No. {n}", "weapons": guns[: n % 4]} for n in range(24)]
    club.post("batches", {"actions": added})
    gm = owner("laptop")
    gm.go("/c/aerni/main/print/cards")
    gm.page.emulate_media(media="print")
    # Columns are broken by the same rules as pages, and can be measured.
    pieces = gm.page.evaluate(
        """width => {
            Object.assign(document.querySelector(".paper").style, {
                width: `${width}px`, height: "1000px", columnWidth: `${width}px`, columnFill: "auto"});
            const cards = [...document.querySelectorAll(".cut-out")];
            return cards.map(card => [...card.getClientRects()].map(box => box.x));
        }""",
        A4_LESS_MARGINS,
    )
    assert [len(each) for each in pieces] == [1] * 24
    assert pieces[-1][0] > 2 * A4_LESS_MARGINS
