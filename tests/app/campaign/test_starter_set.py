"""The starter set, and the tick that adds it."""

import pytest

from app.files.starter_set import starter_set

PARTS = ("counters", "items", "tables", "after_battle")


def parts_of(club):
    rules = club.get(club.c)["house_rules"]
    return {part: rules[part] for part in PARTS}


def test_it_is_one_tick_or_later_one_action(club):
    assert not any(parts_of(club).values())
    assert club.act("rules.set", house_rules=starter_set())["warnings"] == []
    ticked = parts_of(club.new_campaign("ticked", starter_set=True))
    assert ticked == parts_of(club)
    assert len(ticked["items"]) == 12
    assert all(item["use"] for item in ticked["items"].values())


def test_a_new_campaigns_own_rules_are_laid_over_it(club):
    own = {
        "casualties": "out_of_action",
        "counters": {"food": {"start": 5}, "fuel": {"of": "party"}},
        "after_battle": [],
    }
    club = club.new_campaign("ticked", starter_set=True, house_rules=own)
    rules = club.get(club.c)["house_rules"]
    assert rules["casualties"] == "out_of_action"
    assert list(rules["counters"]) == ["xp", "food", "fuel"]
    assert (rules["counters"]["food"]["start"], rules["counters"]["food"]["when_out"]) == (5, "hunger")
    assert len(rules["after_battle"]) == 3


@pytest.mark.parametrize("own", [{"tables": {"hunger": None}}, {"counters": []}, {"items": {"medkit": 3}}])
def test_own_rules_that_do_not_fit_are_refused(club, own):
    club.post("/campaigns", {"name": "Ticked", "starter_set": True, "house_rules": own}, expect=422)
    club.get("/campaigns/ticked", expect=404)
